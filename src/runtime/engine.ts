/** What the core needs of WebAssembly or of the addon. */
import type { Exports } from '../generated/wasm/exports.js';

/** The calls that `rust/calls` defines. */
export type Calls = Omit<Exports, 'memory' | 'scratch' | 'reserve' | `__${string}`>;

/** What another thread needs to start the same engine: a compiled module, or the addon's file. */
export type Code = WebAssembly.Module | string;

/** The sizes on which the calls agree. */
export interface Shape {
  /** The bytes in a scalar. */
  readonly scalar: number;
  /** The room for any other integer, and for any encoding: multiples of 16 bytes. */
  readonly integer: number;
  readonly encoding: number;
  /** The integers in a coordinate of G2. */
  readonly degree: number;
}

/** One curve on one back end. */
export interface Engine {
  /** If it is not that of `rust/calls`. */
  readonly shape?: Shape;
  readonly code: Code;
  /** The calls, ready for one to be made. It may use little stack, since all that it may use gets wiped. */
  readonly calls: Calls;
  /** The same with the whole stack: for pairings, lists, and multiplications in G2 and GT. */
  readonly deepCalls: Calls;
  /** The array that holds this back end's limbs without loss. */
  readonly Words: Float64ArrayConstructor | Int32ArrayConstructor;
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
