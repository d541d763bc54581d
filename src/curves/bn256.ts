import { hashCloudflare } from '../curve/cloudflare.js';
import { createCurve } from '../curve/create.js';
import { bn256 as declaration } from '../curve/declarations.js';
import type { Curve } from '../curve/types.js';
import { binaries } from '../generated/wasm/bn256.js';
import { wasmSource } from '../runtime/embedded.js';

/** The curve of Cloudflare's bn256 package for Go, not go-ethereum's. About 100 bits of security. */
export const bn256: Curve<'bn256'> = /* @__PURE__ */ createCurve(
  declaration,
  /* @__PURE__ */ wasmSource(binaries),
  hashCloudflare,
);
