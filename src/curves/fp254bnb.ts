import { createCurve } from '../curve/create.js';
import { fp254bnb as declaration } from '../curve/declarations.js';
import type { Curve } from '../curve/types.js';
import { binaries } from '../generated/wasm/fp254bnb.js';
import { wasmSource } from '../runtime/embedded.js';

/** Fp254BNb, which mcl calls BN254. About 100 bits of security. */
export const fp254bnb: Curve<'fp254bnb'> = /* @__PURE__ */ createCurve(
  declaration,
  /* @__PURE__ */ wasmSource(binaries),
);
