/** What the calls need of WebAssembly or of the addon. */
import type { Exports } from '../generated/exports.js';

/** What another thread needs to start the same engine: a compiled module, or the addon's file. */
export type Code = WebAssembly.Module | string;

/** One curve on one back end. */
export interface Engine {
  readonly code: Code;
  /** The array that holds this back end's limbs without loss. */
  readonly Words: Float64ArrayConstructor | Int32ArrayConstructor;
  /** Readies the engine for one call that needs little stack, so that there is little to wipe afterwards. */
  withShallowStack(): Exports;
  /** Readies the engine for one call that may use the whole stack. */
  withDeepStack(): Exports;
  /** Gives the scratch area this length, and returns it, or undefined if memory ran out. Earlier views are void. */
  scratch(length: number): Uint8Array | undefined;
  /** Zeroes what calls have left on the stack, where that is ours. */
  wipeStack(): void;
}

/** A build of the core. */
export type BackendName = WasmBackend | 'native';

/** `relaxed` needs relaxed SIMD with a fused multiply-add, `wide` wide arithmetic, and `simd128` plain SIMD. */
export type WasmBackend = 'relaxed' | 'wide' | 'simd128';

/** Where a curve's engines come from. Each method throws an `OptateError` if it cannot. */
export interface Source {
  /** The back end, if it runs here; without one, the fastest that does. */
  choose(backend?: BackendName): BackendName;
  load(backend: BackendName): Engine;
  loadInBackground(backend: BackendName): Promise<Engine>;
}
