/** A prover's circuit, on the caller's side: compiling it, and asking its calculator for witnesses. */
import { OptateError } from '../errors.js';
import { describe, refuse, withinLimit } from '../input.js';
import { MAX_BYTES } from '../limits.js';
import type { AbortableCall } from '../pool/abortable.js';
import { joined } from '../protocols/arguments.js';
import { describeFile, startOf } from '../protocols/groth16/container.js';
import type { Header } from '../protocols/groth16/zkey.js';
import { POLICY_HINT } from '../runtime/features.js';
import type { Calculator } from './calculator.js';
import { EXPORT_NAMES } from './exports.js';
import type { Helper } from './helper.js';
import type { FlatSignals } from './signals.js';
import { openFile } from './source.js';
import type { Team } from './team.js';
import type { Words } from './words.js';
import { requireFit } from './wtns.js';

const WHAT = 'prover: circuit';
const EXPECTED = 'the .wasm that circom 2 writes';

async function readAll(call: AbortableCall, source: unknown): Promise<Uint8Array<ArrayBuffer>> {
  let bytes = new Uint8Array();
  let length = 0;
  for await (const chunk of (await openFile(call, source, WHAT)).chunks) {
    const end = withinLimit(length + chunk.length, MAX_BYTES, WHAT, 'bytes');
    if (end > bytes.length) bytes = joined(WHAT, bytes, new Uint8Array(Math.max(end - bytes.length, bytes.length)));
    bytes.set(chunk, length);
    length = end;
  }
  return bytes.subarray(0, length);
}

async function compile(call: AbortableCall, source: unknown): Promise<WebAssembly.Module> {
  if (describe(source) === 'a WebAssembly.Module') return source as WebAssembly.Module;
  const bytes = await readAll(call, source);
  if (!startOf(bytes).startsWith('\0asm')) refuse('encoding', WHAT, EXPECTED, describeFile(bytes));
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    if (!WebAssembly.validate(bytes)) refuse('encoding', WHAT, EXPECTED, 'WebAssembly that is cut short or damaged');
    const hint = `${POLICY_HINT}. Where only imports are compiled, as in workerd, pass the imported module`;
    throw new OptateError('unsupported', `${WHAT}: it could not be compiled. ${hint}`, { cause, argument: WHAT, hint });
  }
}

function requireCalculator(module: WebAssembly.Module): void {
  const exported = WebAssembly.Module.exports(module);
  const has = (wanted: string): boolean =>
    exported.some(({ name, kind }) => name === wanted && kind === (name === 'memory' ? 'memory' : 'function'));
  if (EXPORT_NAMES.every(has)) return;
  const hint = 'Compile the circuit with a current circom';
  if (has('getFrLen')) refuse('unsupported', WHAT, EXPECTED, 'one from circom 1', { hint });
  if (has('setInputSignal')) refuse('unsupported', WHAT, EXPECTED, 'one from an early circom 2.0', { hint });
  refuse('encoding', WHAT, EXPECTED, 'other WebAssembly');
}

export class Circuit {
  readonly #team: Team;
  readonly #module: WebAssembly.Module;
  #calculator: Helper<Calculator> | undefined;

  private constructor(team: Team, module: WebAssembly.Module) {
    this.#team = team;
    this.#module = module;
  }

  /** Compiles a caller's circuit, and checks that it fits the key whose header is on its way. */
  static async load(call: AbortableCall, team: Team, source: unknown, header: Promise<Header>): Promise<Circuit> {
    const module = await call.race(compile(call, source));
    requireCalculator(module);
    const circuit = new Circuit(team, module);
    const { prime, size } = await circuit.#use(call, (calculator) => calculator.ask(call, 'shape'));
    requireFit(await call.race(header), prime, size, WHAT);
    return circuit;
  }

  /** The witness for these signals. `onLog` gets the circuit's log afterwards, whether or not it failed. */
  async compute(
    call: AbortableCall,
    signals: FlatSignals,
    size: number,
    onLog: ((line: string) => void) | undefined,
  ): Promise<Words> {
    const [outcome, lines] = await this.#use(call, async (calculator) => {
      const witness = calculator.ask(call, 'compute', signals, size, call.name, onLog !== undefined);
      return [witness, await calculator.ask(call, 'takeLog')] as const;
    });
    for (const line of lines) onLog?.(line);
    return outcome;
  }

  /** If the work is aborted or its worker dies, the next use starts a new calculator. */
  async #use<T>(call: AbortableCall, work: (calculator: Helper<Calculator>) => Promise<T>): Promise<T> {
    call.check();
    this.#calculator ??= this.#team.startCalculator(this.#module);
    try {
      return await call.race(work(this.#calculator));
    } catch (error) {
      this.#team.dismiss(this.#calculator);
      this.#calculator = undefined;
      throw error;
    }
  }
}
