/** The curves of snarkjs's keys. Both are imported statically, since a service worker cannot load a chunk later. */
import type { BulkCurve } from '../../bulk/types.js';
import { bls12_381 } from '../../generated/bulk/bls12-381.js';
import { bn254 } from '../../generated/bulk/bn254.js';
import { bls12_381 as nativeBls12_381, bn254 as nativeBn254 } from '../../generated/native/index.js';
import type { ProverCurveName } from '../../prover/types.js';
import { fastest } from '../fastest.js';

export const CURVES: { readonly [N in ProverCurveName]: () => BulkCurve<N> } = {
  bn254: /* @__PURE__ */ fastest(nativeBn254, bn254),
  bls12_381: /* @__PURE__ */ fastest(nativeBls12_381, bls12_381),
};
