/** Witnesses from circuits, which are kept apart from any key. */
import { refuse } from '../../input.js';
import { AbortableCall } from '../../pool/abortable.js';
import { recordArgument } from '../../protocols/arguments.js';
import { Calculator } from '../../prover/calculator.js';
import { compileCircuit } from '../../prover/circuit.js';
import { type Helper, LocalHelper, ThreadHelper } from '../../prover/helper.js';
import { signalsArgument } from '../../prover/signals.js';
import { GivenFile } from '../../prover/source.js';
import { discard } from '../../prover/words.js';
import { writeWtns } from '../../prover/wtns.js';
import { Cache } from './cache.js';
import type { OpenFile } from './files.js';
import { integersArgument } from './integers.js';

interface LoadedCircuit {
  readonly calculator: Helper<Calculator>;
  /** The order of its field. */
  readonly r: bigint;
  readonly variableCount: number;
  /** How many calls wait for it. Its thread keeps the process alive only for those. */
  calls: number;
}

const circuits = /* @__PURE__ */ new Cache<LoadedCircuit>({ count: 4, size: 2 ** 28 }, ({ calculator }) =>
  calculator.stop(),
);

/** A copy of a caller's signals. */
export function inputArgument(value: unknown, what: string): unknown {
  return integersArgument(recordArgument(value, what, 'an object with a field for each input'), what);
}

async function load(contents: unknown, what: string, hasThread: boolean): Promise<LoadedCircuit> {
  const calculator = hasThread
    ? new ThreadHelper<Calculator>().assign(null)
    : new LocalHelper<Calculator>([new Calculator()]);
  const file = new GivenFile(contents, what);
  try {
    const module = await compileCircuit(new AbortableCall(what, {}), file);
    const { prime, size } = await calculator.ask(undefined, 'open', module);
    if (prime === 0n) refuse('unsupported', what, 'a circuit whose prime has 32 bytes', 'one with another');
    return { calculator, r: prime, variableCount: size, calls: 0 };
  } catch (error) {
    calculator.stop();
    throw error;
  } finally {
    file.close();
  }
}

async function compute(circuit: LoadedCircuit, input: unknown, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const { calculator, r, variableCount } = circuit;
  circuit.calls++;
  try {
    calculator.setBusy(true);
    const signals = signalsArgument(input, `${name}: input`, r);
    const computed = calculator.ask(undefined, 'compute', signals, variableCount, name, true);
    // snarkjs prints what the circuit logs.
    for (const line of await calculator.ask(undefined, 'takeLog')) console.log(line);
    const witness = await computed;
    const file = writeWtns(circuit, witness);
    discard(witness);
    return file;
  } finally {
    calculator.setBusy(--circuit.calls > 0);
  }
}

/** The bytes of the `.wtns` for the result of {@link inputArgument}. `name` is that of the call. */
export function witnessOf(
  file: OpenFile,
  input: unknown,
  name: string,
  workers: number | undefined,
): Promise<Uint8Array<ArrayBuffer>> {
  const hasThread = workers !== 0;
  return circuits.use(
    file,
    hasThread,
    (kept) => load(file.contents(kept), file.what, hasThread),
    (circuit) => {
      file.close();
      return compute(circuit, input, name);
    },
  );
}
