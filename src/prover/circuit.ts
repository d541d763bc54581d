/** A prover's circuit, on the caller's side: compiling it, and asking its calculator for witnesses. */
import { OptateError } from '../errors.js';
import { describe, refuse } from '../input.js';
import type { AbortableCall } from '../pool/abortable.js';
import { describeFile, startOf } from '../protocols/groth16/container.js';
import { POLICY_HINT } from '../runtime/features.js';
import type { Calculator } from './calculator.js';
import { EXPORT_NAMES } from './exports.js';
import type { Helper } from './helper.js';
import type { KeyOutline } from './key.js';
import type { FlatSignals } from './signals.js';
import type { GivenFile } from './source.js';
import type { Team } from './team.js';
import type { WitnessOptions } from './types.js';
import type { Words } from './words.js';
import { requirePrime, requireSize } from './wtns.js';

const EXPECTED = 'the .wasm that circom 2 writes';

async function compile(call: AbortableCall, file: GivenFile): Promise<WebAssembly.Module> {
  const { what } = file;
  const source = await file.source(call);
  if (describe(source) === 'a WebAssembly.Module') return source as WebAssembly.Module;
  const bytes = await file.readAll(call);
  if (!startOf(bytes).startsWith('\0asm')) refuse('encoding', what, EXPECTED, describeFile(bytes));
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    if (!WebAssembly.validate(bytes)) refuse('encoding', what, EXPECTED, 'WebAssembly that is cut short or damaged');
    const hint = `${POLICY_HINT}. Where only imports are compiled, as in workerd, pass the imported module`;
    throw new OptateError('unsupported', `${what}: it could not be compiled. ${hint}`, { cause, argument: what, hint });
  }
}

function checkedCalculator(module: WebAssembly.Module, what: string): WebAssembly.Module {
  const exported = WebAssembly.Module.exports(module);
  const has = (wanted: string): boolean =>
    exported.some(({ name, kind }) => name === wanted && kind === (name === 'memory' ? 'memory' : 'function'));
  if (EXPORT_NAMES.every(has)) return module;
  const hint = 'Compile the circuit with a current circom, or compute a .wtns with its own tools and prove that';
  if (has('getFrLen')) refuse('unsupported', what, EXPECTED, 'one from circom 1', { hint });
  if (has('setInputSignal')) refuse('unsupported', what, EXPECTED, 'one from an early circom 2.0', { hint });
  return refuse('encoding', what, EXPECTED, 'other WebAssembly');
}

/** Compiles a caller's circuit, and checks that it is one from circom 2. */
export async function compileCircuit(call: AbortableCall, file: GivenFile): Promise<WebAssembly.Module> {
  return checkedCalculator(await call.race(compile(call, file)), file.what);
}

export class Circuit {
  readonly #team: Team;
  readonly #module: WebAssembly.Module;
  readonly #size: number;
  /** A worker that has a share of the key too. */
  readonly #resident: Helper<Calculator>;
  /** A running circuit can be stopped only with its thread. So a call that may be aborted gets one that has no share. */
  #stoppable: Helper<Calculator> | undefined;

  private constructor(team: Team, module: WebAssembly.Module, size: number, resident: Helper<Calculator>) {
    this.#team = team;
    this.#module = module;
    this.#size = size;
    this.#resident = resident;
  }

  /** Compiles a caller's circuit, and checks that it fits the key that is being loaded. */
  static async load(call: AbortableCall, team: Team, file: GivenFile, key: Promise<KeyOutline>): Promise<Circuit> {
    const module = await compileCircuit(call, file);
    const { header, shares } = await call.race(key);
    const resident = shares[0] as Helper<Calculator>;
    const { prime, size } = await call.race(resident.ask(call, 'open', module));
    requirePrime(header, prime, file.what);
    requireSize(header, size, file.what);
    return new Circuit(team, module, size, resident);
  }

  /** The witness for these signals. `onLog` gets the circuit's log afterwards, whether or not it failed. */
  async compute(call: AbortableCall, signals: FlatSignals, onLog: WitnessOptions['onLog']): Promise<Words> {
    const calculator = call.hasSignal && this.#team.hasThreads ? this.#startStoppable() : this.#resident;
    const witness = calculator.ask(call, 'compute', signals, this.#size, call.name, onLog !== undefined);
    const lines = await call.race(calculator.ask(call, 'takeLog')).catch((error) => {
      if (calculator === this.#stoppable) this.#stop(calculator);
      throw error;
    });
    for (const line of lines) onLog?.(line);
    return witness;
  }

  #startStoppable(): Helper<Calculator> {
    if (this.#stoppable) return this.#stoppable;
    this.#stoppable = this.#team.startCalculator();
    this.#stoppable.ask(undefined, 'open', this.#module);
    return this.#stoppable;
  }

  #stop(calculator: Helper<Calculator>): void {
    this.#team.dismiss(calculator);
    this.#stoppable = undefined;
  }
}
