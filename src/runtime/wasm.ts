/** An engine on WebAssembly, wherever the binary comes from. */
import { OptateError } from '../errors.js';
import type { Exports } from '../generated/exports.js';
import type { BackendName, Engine, WasmBackend } from './engine.js';
import { BACKENDS, POLICY_HINT } from './features.js';

/** wasm-bindgen declares this import for passing JavaScript objects. We pass only numbers, so it is never called. */
export const IMPORTS: WebAssembly.Imports = { './core_bg.js': { __wbindgen_init_externref_table: (): void => {} } };

/** The calls that get this much stack need at most 20 KB. It grows down to address 0, where an overflow traps. */
const SHALLOW_STACK = 3 * 2 ** 14;

/** What a binary exports beside its calls. */
interface Instance extends Exports {
  readonly memory: WebAssembly.Memory;
  readonly __stack_pointer: WebAssembly.Global;
  /** The address of the scratch area. */
  scratch(): number;
  /** Sets the length of the scratch area. Returns 0 if the memory cannot grow. */
  reserve(length: number): number;
}

/** The array that holds each back end's limbs. */
const WORDS: Readonly<Record<WasmBackend, Engine['Words']>> = {
  relaxed: Float64Array,
  wide: Int32Array,
  simd128: Float64Array,
};

export class WasmEngine implements Engine {
  readonly code: WebAssembly.Module;
  readonly Words: Engine['Words'];
  readonly #exports: Instance;
  readonly #stackPointer: WebAssembly.Global;
  readonly #stackTop: number;
  #stack = new Uint8Array();
  /** How much of the stack calls have had since it was wiped. */
  #dirty = 0;

  constructor(
    backend: WasmBackend,
    module: WebAssembly.Module,
    { exports } = new WebAssembly.Instance(module, IMPORTS),
  ) {
    this.code = module;
    this.Words = WORDS[backend];
    this.#exports = exports as unknown as Instance;
    this.#stackPointer = this.#exports.__stack_pointer;
    this.#stackTop = this.#stackPointer.value;
  }

  withShallowStack(): Exports {
    return this.#withStack(SHALLOW_STACK);
  }

  withDeepStack(): Exports {
    return this.#withStack(this.#stackTop);
  }

  scratch(length: number): Uint8Array | undefined {
    const { memory, reserve, scratch } = this.#exports;
    if (!reserve(length)) return undefined;
    this.#stack = new Uint8Array(memory.buffer, 0, this.#stackTop);
    return new Uint8Array(memory.buffer, scratch(), length);
  }

  wipeStack(): void {
    this.#stack.fill(0, 0, this.#dirty);
    this.#dirty = 0;
  }

  /**
   * Starts the next call's stack at this address. Setting the pointer each time also mends it after a call that was cut
   * short, by a timeout or by the caller's stack overflowing.
   */
  #withStack(length: number): Exports {
    this.#stackPointer.value = length;
    if (length > this.#dirty) this.#dirty = length;
    return this.#exports;
  }
}

/** The back end that is wanted, or else the fastest. `obstacle` says why one cannot run, or gives null if it can. */
export function chooseBackend(obstacle: (backend: WasmBackend) => string | null, wanted?: BackendName): BackendName {
  const backend = wanted ?? BACKENDS.find((name) => obstacle(name) === null) ?? 'simd128';
  const reason = backend === 'native' ? "its curves come from 'optate/native'" : obstacle(backend);
  if (reason !== null) throw new OptateError('unsupported', `optate cannot run its ${backend} back end: ${reason}`);
  return backend;
}

/** What to throw when compiling or instantiating has thrown `cause`. */
export function loadFailure(cause: unknown): OptateError {
  if (cause instanceof RangeError) return new OptateError('limit', 'optate could not allocate its memory', { cause });
  return new OptateError('unsupported', `optate could not compile its WebAssembly. ${POLICY_HINT}`, { cause });
}
