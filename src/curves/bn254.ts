import { createCurve } from '../curve/create.js';
import { bn254 as declaration } from '../curve/declarations.js';
import type { Curve } from '../curve/types.js';
import { binaries } from '../generated/wasm/bn254.js';
import { wasmSource } from '../runtime/embedded.js';

/** BN254, also called alt_bn128: the curve of Ethereum's first precompiles and of circom. About 100 bits of security. */
export const bn254: Curve<'bn254'> = /* @__PURE__ */ createCurve(declaration, /* @__PURE__ */ wasmSource(binaries));
