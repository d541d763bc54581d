/** A blob's polynomial, in the form that the curve computes on fastest: a vector if it has them, and else a list. */
import type { BulkCurve, ScalarVector } from '../../bulk/types.js';
import type { Curve, G1Point } from '../../curve/types.js';
import { once } from '../../once.js';
import { unlessBad } from '../arguments.js';
import { hasVectors, readElements } from './arguments.js';
import { Domain, WIDTH } from './polynomial.js';
import type { Setup } from './setup/index.js';

/** The polynomial whose values a blob holds. An error about the setup says that `call` needs one. */
export interface Polynomial {
  evaluate(z: bigint): bigint;
  commit(call: string): G1Point;
  /** The commitment to (f(X) − y)/(X − z), where y = f(z). */
  prove(z: bigint, y: bigint, call: string): G1Point;
}

/** Reads a blob of the right length. It refuses an element that is not below r, and calls the blob `what`. */
export type BlobReader = (bytes: Uint8Array, what: string) => Polynomial;

/** Gives the setup's Lagrange points. */
type Lagrange = Setup['lagrange'];

function listReader({ Fr, G1 }: Curve, lagrange: Lagrange, domain: Domain): BlobReader {
  return (bytes, what) => {
    const values = readElements(Fr, bytes, what);
    return {
      evaluate: (z) => domain.evaluate(values, z),
      commit: (call) => G1.msm(lagrange(call), values),
      prove: (z, y, call) => G1.msm(lagrange(call), domain.quotient(values, z, y)),
    };
  };
}

/** The two rare cases go to the reader of lists: a bad element, and a z that is one of the roots. */
function vectorReader({ Fr, G1 }: BulkCurve, lagrange: Lagrange, domain: Domain, readList: BlobReader): BlobReader {
  const roots = Fr.vector(domain.roots);
  const bases = once((call: string) => G1.vector(lagrange(call)));
  const commit = (values: ScalarVector, call: string): G1Point => bases(call).msm(values);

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

export function blobReader(curve: Curve, setup: () => Setup): BlobReader {
  const lagrange = once((call: string) => setup().lagrange(call));
  const domain = new Domain(curve.Fr);
  const readList = listReader(curve, lagrange, domain);
  return hasVectors(curve) ? vectorReader(curve, lagrange, domain, readList) : readList;
}
