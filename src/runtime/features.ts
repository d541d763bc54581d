/** Which back ends this engine runs correctly. */
import type { WasmBackend } from './engine.js';

/** The WebAssembly back ends, fastest first. */
export const BACKENDS: readonly WasmBackend[] = ['relaxed', 'wide', 'simd128'];

/** A module that exports `f(x, y, z: f64): f64`: lane 0 of a vector instruction on the three, each in both lanes. */
function probe(instruction: readonly number[]): Uint8Array<ArrayBuffer> {
  const splat = (parameter: number): number[] => [0x20, parameter, 0xfd, 0x14];
  const body = [0, ...splat(0), ...splat(1), ...splat(2), ...instruction, 0xfd, 0x21, 0, 0x0b];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, 8, 1, 0x60, 3, 0x7c, 0x7c, 0x7c, 1, 0x7c];
  const functions = [3, 2, 1, 0];
  const exports = [7, 5, 1, 1, 0x66, 0, 0];
  return new Uint8Array([...header, ...types, ...functions, ...exports, 10, body.length + 2, 1, body.length, ...body]);
}

const BITSELECT = [0xfd, 0x52];
/** Multiplies 0 by 0 into two words, drops them, and ends with `BITSELECT`. */
const MUL_WIDE = [0x42, 0, 0x42, 0, 0xfc, 0x16, 0x1a, 0x1a, ...BITSELECT];
const RELAXED_MADD = [0xfd, 0x87, 0x02];

/** The remedy for a page that may not compile WebAssembly. */
export const POLICY_HINT = "A Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src";

/** The binary for {@link fusionObstacle}. */
export function multiplyAddProbe(): Uint8Array<ArrayBuffer> {
  return probe(RELAXED_MADD);
}

/** Why this machine's multiply-add will not do for `relaxed`, or null if it will. */
export function fusionObstacle(multiplyAdd: WebAssembly.Module): string | null {
  const f = new WebAssembly.Instance(multiplyAdd).exports.f as (x: number, y: number, z: number) => number;
  // (2³⁰ + 1)² needs 61 bits. Unless the operation is fused, its last 1 is rounded away.
  const x = 2 ** 30 + 1;
  return f(x, x, -(2 ** 60 + 2 ** 31)) === 1 ? null : "this machine's relaxed multiply-add is not fused";
}

function relaxedObstacle(): string | null {
  if (!WebAssembly.validate(multiplyAddProbe())) {
    return 'this engine has no relaxed SIMD (Node 20 needs --experimental-wasm-relaxed-simd)';
  }
  try {
    return fusionObstacle(new WebAssembly.Module(multiplyAddProbe()));
  } catch {
    return `this environment does not allow compiling WebAssembly. ${POLICY_HINT}`;
  }
}

/** Why each back end cannot run in an engine that has SIMD, or null if it can. */
const TESTS: Readonly<Record<WasmBackend, () => string | null>> = {
  relaxed: relaxedObstacle,
  wide: () => (WebAssembly.validate(probe(MUL_WIDE)) ? null : 'this engine has no wide arithmetic'),
  simd128: () => null,
};

function findObstacle(backend: WasmBackend): string | null {
  if (typeof WebAssembly === 'undefined') return 'this engine has no WebAssembly';
  if (!WebAssembly.validate(probe(BITSELECT))) return 'this engine has no WebAssembly SIMD';
  return TESTS[backend]();
}

const obstacles: { [_ in WasmBackend]?: string | null } = {};

/** Why a back end cannot run here, or null if it can. */
export function obstacle(backend: WasmBackend): string | null {
  if (obstacles[backend] === undefined) obstacles[backend] = findObstacle(backend);
  return obstacles[backend];
}
