/** snarkjs's functions that take circom's files. */
import type { FileSource, Prover } from '../../prover/types.js';
import { type OpenFile, outputArgument, withFile } from './files.js';
import { readVerificationKey, withProver } from './keys.js';
import { withWorkers } from './settings.js';
import type { ProofAndSignals } from './types.js';
import { inputArgument, witnessOf } from './witness.js';

function ignore(): void {}

/** Proves a `.wtns`, in any form that a prover takes. If it is a promise, the key loads meanwhile. */
async function proveWith(zkey: OpenFile, witness: unknown, workers: number | undefined): Promise<ProofAndSignals> {
  const { proof, inputs } = await withProver(
    zkey,
    workers,
    // A prover runs its calls in turn, so it must not be the one to wait for a slow circuit.
    async ({ proveWitness }) => proveWitness((await witness) as FileSource),
  );
  return { proof, publicSignals: inputs };
}

export async function fullProve(
  input: unknown,
  wasm: unknown,
  zkey: unknown,
  _logger?: unknown,
  _witnessOptions?: unknown,
  options?: unknown,
): Promise<ProofAndSignals> {
  const name = 'groth16.fullProve';
  const signals = inputArgument(input, `${name}: input`);
  return withWorkers(options, async (workers) => {
    const witness = withFile(wasm, `${name}: wasm`, (circuit) => witnessOf(circuit, signals, name, workers));
    // If the key fails first, nothing awaits this.
    witness.catch(ignore);
    try {
      return await withFile(zkey, `${name}: zkey`, (key) => proveWith(key, witness, workers));
    } finally {
      witness.then((bytes) => bytes.fill(0), ignore);
    }
  });
}

export function prove(zkey: unknown, wtns: unknown, _logger?: unknown, options?: unknown): Promise<ProofAndSignals> {
  return withWorkers(options, (workers) =>
    withFile(zkey, 'groth16.prove: zkey', (key) =>
      withFile(wtns, 'groth16.prove: wtns', (witness) => proveWith(key, witness.contents(), workers)),
    ),
  );
}

export async function calculate(input: unknown, wasm: unknown, wtns: unknown): Promise<void> {
  const name = 'wtns.calculate';
  const signals = inputArgument(input, `${name}: input`);
  const write = outputArgument(wtns, `${name}: wtns`);
  const compute = (workers: number | undefined): Promise<Uint8Array> =>
    withFile(wasm, `${name}: wasm`, (circuit) => witnessOf(circuit, signals, name, workers));
  await write(await withWorkers(undefined, compute));
}

export function exportVerificationKey(zkey: unknown): Promise<Prover['verificationKey']> {
  return withFile(zkey, 'zKey.exportVerificationKey: zkey', readVerificationKey);
}
