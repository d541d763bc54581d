// The curves that have vectors.
import * as bulk from 'optate/bulk';
import * as native from 'optate/native';
import { describe } from 'vitest';
import { BACKENDS } from './index.js';

export const BULK_CURVES = ['bls12_381', 'bn254'];

/** `wide` has no vectors, so a run on it alone takes `simd128`, which every engine has. */
export const BULK_BACKENDS = [...new Set(BACKENDS.map((backend) => (backend === 'wide' ? 'simd128' : backend)))];

export const bulkOn = (backend, name) =>
  backend === 'native' ? { ...native }[name] : { ...bulk }[name].withBackend(backend);

/** Declares `suite(curve)` for each curve of `optate/bulk` on each back end. */
export function eachBulkCurve(suite, names = BULK_CURVES) {
  for (const name of names) {
    for (const backend of BULK_BACKENDS) describe(`bulk ${name} on ${backend}`, () => suite(bulkOn(backend, name)));
  }
}
