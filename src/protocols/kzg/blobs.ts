/** A blob's polynomial, in the form that the curve computes on fastest: a vector if it has them, and else a list. */
import type { BulkCurve, PointVector, ScalarVector } from '../../bulk/types.js';
import type { Curve, CurveName, G1Point } from '../../curve/types.js';
import { refuse } from '../../input.js';
import { readBigint } from '../../integers.js';
import { unlessBad } from '../arguments.js';
import { Domain, WIDTH } from './polynomial.js';
import type { Setup } from './setup.js';

/** The polynomial whose values a blob holds. An error about the setup says that `call` needs one. */
export interface Polynomial {
  evaluate(z: bigint): bigint;
  commit(call: string): G1Point;
  /** The commitment to (f(X) − y)/(X − z), where y = f(z). */
  prove(z: bigint, y: bigint, call: string): G1Point;
}

/** Reads a blob of the right length. It refuses an element that is not below r, and calls the blob `what`. */
export type BlobReader = (bytes: Uint8Array, what: string) => Polynomial;

function listReader({ Fr, G1 }: Curve, setup: Setup, domain: Domain): BlobReader {
  return (bytes, what) => {
    const view = new DataView(bytes.buffer);
    const values = Array.from({ length: WIDTH }, (_, i) => readBigint(view, 32 * i, 32));
    const index = values.findIndex((element) => element >= Fr.order);
    if (index >= 0) refuse('range', `${what}, element ${index}`, 'a value below the group order r', 'one that is not');
    return {
      evaluate: (z) => domain.evaluate(values, z),
      commit: (call) => G1.msm(setup.lagrange(call, domain.roots), values),
      prove: (z, y, call) => G1.msm(setup.lagrange(call, domain.roots), domain.quotient(values, z, y)),
    };
  };
}

/** The two rare cases go to the reader of lists: a bad element, and a z that is one of the roots. */
function vectorReader({ Fr, G1 }: BulkCurve, setup: Setup, domain: Domain, readList: BlobReader): BlobReader {
  const roots = Fr.vector(domain.roots);
  let bases: PointVector<CurveName, G1Point> | undefined;

  function commit(values: ScalarVector, call: string): G1Point {
    bases ??= G1.vector(setup.lagrange(call, domain.roots));
    return bases.msm(values);
  }

  /** zⁿ − 1, which is zero at the roots. */
  const vanishing = (z: bigint): bigint => Fr.sub(Fr.pow(z, BigInt(WIDTH)), 1n);

  return (bytes, what) => {
    const values = unlessBad(() => Fr.vector(bytes));
    if (!values) return readList(bytes, what);
    return {
      // The barycentric formula, (1 − zⁿ)/n · Σ fᵢ·ωᵢ/(ωᵢ − z). Each term is fᵢ + z·fᵢ/(ωᵢ − z), and a vector's
      // value at 1 is the sum of its items.
      evaluate(z) {
        if (vanishing(z) === 0n) return readList(bytes, what).evaluate(z);
        const sum = values.evaluate(1n) + z * roots.sub(z).inv().mul(values).evaluate(1n);
        return Fr.div(-vanishing(z) * sum, BigInt(WIDTH));
      },
      commit: (call) => commit(values, call),
      prove: (z, y, call) =>
        vanishing(z) === 0n
          ? readList(bytes, what).prove(z, y, call)
          : commit(values.sub(y).mul(roots.sub(z).inv()), call),
    };
  };
}

export function blobReader(curve: Curve, setup: Setup): BlobReader {
  const domain = new Domain(curve.Fr);
  const readList = listReader(curve, setup, domain);
  return 'vector' in curve.Fr ? vectorReader(curve as BulkCurve, setup, domain, readList) : readList;
}
