/** `optate/prover`: Groth16 proofs from circom's files. `docs/internals.md` follows one through these modules. */
import type { BulkCurve } from '../bulk/types.js';
import type { Curve } from '../curve/types.js';
import { copyOf, optionsArgument, refuse, sizeOf, withinLimit } from '../input.js';
import { AbortableCall, callbackArgument } from '../pool/abortable.js';
import { ownContext, workersArgument } from '../pool/setup.js';
import { curveArgument } from '../protocols/arguments.js';
import { MAX_ROWS, SCALAR_BYTES } from '../protocols/groth16/zkey.js';
import { Circuit } from './circuit.js';
import { type KeyOutline, loadKey, type ProvingKey } from './key.js';
import { prove, verificationKeyOf } from './prove.js';
import { Queue } from './queue.js';
import { signalsArgument } from './signals.js';
import { bytesIn, GivenFile } from './source.js';
import { Team } from './team.js';
import type { Prover, ProverCurveName, ProverOptions, WitnessOptions } from './types.js';
import { discard, type Words } from './words.js';
import { readWtns, writeWtns } from './wtns.js';

export type { CallOptions } from '../plan.js';
export type { SnarkjsProof } from '../protocols/groth16/types.js';
export type {
  FileSource,
  ProofAndInputs,
  Prover,
  ProverCurveName,
  ProverOptions,
  Signals,
  SignalValue,
  SnarkjsVerificationKey,
  WitnessOptions,
} from './types.js';

/** The most bytes in a `.wtns`: the largest witness, and room for the other sections. */
const MAX_WTNS = MAX_ROWS * SCALAR_BYTES + 2 ** 16;

function provingCurve(value: unknown): Curve {
  const what = 'prover: curve';
  const curve = curveArgument(value, what, ['bn254', 'bls12_381']);
  ownContext(curve, what, 'optate/prover');
  if ('vector' in curve.Fr) return curve;
  const hint = `Import ${curve.name} from 'optate/bulk' or 'optate/native'`;
  return refuse('unsupported', what, 'a curve that has vectors', 'one without', { hint });
}

function assemble(curve: Curve, queue: Queue, key: ProvingKey, circuit: Circuit | undefined): Prover {
  const { header } = key;

  /** Runs a call that takes signals. `work` gets the function that computes their witness. */
  async function withSignals<T>(
    name: string,
    signals: unknown,
    options: unknown,
    work: (call: AbortableCall, compute: () => Promise<Words>) => Promise<T>,
  ): Promise<T> {
    const given = optionsArgument(options, name, ['signal', 'onProgress', 'onLog']);
    const onLog = callbackArgument<WitnessOptions['onLog']>(given.onLog, `${name}: onLog`);
    const call = new AbortableCall(name, given);
    return queue.run(call, () => {
      const hint = "Pass circom's .wasm to prover() as `circuit`, or a .wtns to proveWitness";
      if (!circuit) refuse('argument', name, 'a prover that has a circuit', 'one without', { hint });
      const flat = signalsArgument(signals, `${name}: signals`, header.r);
      return () => work(call, () => circuit.compute(call, flat, onLog));
    });
  }

  return Object.freeze<Prover>({
    verificationKey: verificationKeyOf(key),

    prove: (signals, options) =>
      withSignals('prove', signals, options, (call, compute) => prove(call, curve, key, 'signals', compute)),

    async proveWitness(wtns, options) {
      const what = 'proveWitness: wtns';
      const bytes = bytesIn(wtns);
      const copy = bytes && copyOf(bytes, withinLimit(sizeOf(bytes), MAX_WTNS, what, 'bytes'), what);
      const file = new GivenFile(copy ?? wtns, what);
      try {
        const given = optionsArgument(options, 'proveWitness', ['signal', 'onProgress']);
        const call = new AbortableCall('proveWitness', given);
        return await queue.run(call, () => () => prove(call, curve, key, 'wtns', () => readWtns(call, header, file)));
      } finally {
        file.close();
        copy?.fill(0);
      }
    },

    witness: (signals, options) =>
      withSignals('witness', signals, options, async (call, compute) => {
        const witness = await compute();
        const file = writeWtns(header, witness);
        discard(witness);
        call.onProgress?.(header.variableCount, header.variableCount);
        return file;
      }),

    close: () => queue.close(),
  });
}

/** Reads both files at once. The circuit is checked against the key as soon as that has its header. */
async function load(
  call: AbortableCall,
  curve: Curve,
  team: Team,
  key: GivenFile,
  circuit?: GivenFile,
): Promise<Prover> {
  const queue = new Queue(team);

  function readBoth(): Promise<[ProvingKey, Circuit | undefined]> {
    let loaded!: Promise<ProvingKey>;
    const outline = new Promise<KeyOutline>((onOutline) => {
      loaded = loadKey(call, curve, team, key, onOutline);
    });
    return Promise.all([loaded, circuit && Circuit.load(call, team, circuit, outline)]);
  }

  try {
    return assemble(curve, queue, ...(await queue.run(call, () => readBoth)));
  } catch (error) {
    queue.close();
    throw error;
  }
}

/**
 * Loads a Groth16 key from snarkjs, once for any number of proofs. The key and the circuit must be trusted. An idle prover
 * keeps no process alive.
 */
export async function prover<N extends ProverCurveName>(
  curve: BulkCurve<N>,
  options: ProverOptions,
): Promise<Prover<N>> {
  const given = optionsArgument(options, 'prover', ['key', 'circuit', 'workers', 'signal', 'onProgress']);
  const key = new GivenFile(given.key, 'prover: key');
  const circuit = given.circuit === undefined ? undefined : new GivenFile(given.circuit, 'prover: circuit');
  try {
    const checked = provingCurve(curve);
    const team = new Team(checked, workersArgument(given.workers, 'prover: workers', 0));
    return (await load(new AbortableCall('prover', given), checked, team, key, circuit)) as Prover<N>;
  } finally {
    key.close();
    circuit?.close();
  }
}
