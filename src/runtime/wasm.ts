/** An engine on WebAssembly, wherever the binary comes from. */
import { OptateError } from '../errors.js';
import type { Exports } from '../generated/wasm/exports.js';
import type { BackendName, Calls, Engine, WasmBackend } from './engine.js';
import { BACKENDS, POLICY_HINT } from './features.js';

/** wasm-bindgen declares this import for passing JavaScript objects. We pass only numbers, so it is never called. */
export const IMPORTS: WebAssembly.Imports = { './core_bg.js': { __wbindgen_init_externref_table: (): void => {} } };

/** Over twice the 20 KB that any call that gets it needs. The stack grows down to address 0, where an overflow traps. */
const SHALLOW_STACK = 3 * 2 ** 14;

export class WasmEngine implements Engine {
  readonly code: WebAssembly.Module;
  readonly Words: Engine['Words'];
  readonly #exports: Exports;
  readonly #stackPointer: WebAssembly.Global;
  readonly #stackTop: number;
  #stack = new Uint8Array();
  /** How much of the stack calls have had since it was wiped. */
  #dirty = 0;

  constructor(
    backend: BackendName,
    module: WebAssembly.Module,
    { exports } = new WebAssembly.Instance(module, IMPORTS),
  ) {
    this.code = module;
    this.Words = backend === 'wide' ? Int32Array : Float64Array;
    this.#exports = exports as unknown as Exports;
    this.#stackPointer = exports.__stack_pointer as WebAssembly.Global;
    this.#stackTop = this.#stackPointer.value;
  }

  get calls(): Calls {
    return this.#withStack(SHALLOW_STACK);
  }

  get deepCalls(): Calls {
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

  /** This also mends the pointer after a call that was cut short, by a timeout or by the caller's stack overflowing. */
  #withStack(length: number): Calls {
    this.#stackPointer.value = length;
    if (length > this.#dirty) this.#dirty = length;
    return this.#exports;
  }
}

/** A source's `choose`, given why each back end cannot run, or null for one that can. */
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
