import { createCurve } from '../curve/create.js';
import { bls12_381 as declaration } from '../curve/declarations.js';
import type { Curve } from '../curve/types.js';
import { binaries } from '../generated/wasm/bls12-381.js';
import { wasmSource } from '../runtime/embedded.js';

/** BLS12-381, the curve of Zcash, Ethereum's consensus layer and drand. About 120 bits of security. */
export const bls12_381: Curve<'bls12_381'> = /* @__PURE__ */ createCurve(
  declaration,
  /* @__PURE__ */ wasmSource(binaries),
);
