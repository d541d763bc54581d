/** EIP-2537's additions take any points of the curve, which no G1 or G2 value can hold. So they work on coordinates. */
import type { Field, Fp2 } from '../../curve/types.js';
import { refuse } from '../../input.js';

/** An affine point, or (0, 0) for the identity. On G1's curve, every c1 is zero. */
export type Coordinates = readonly [x: Fp2, y: Fp2];

const ZERO: Fp2 = { c0: 0n, c1: 0n };
const isZero = ({ c0, c1 }: Fp2): boolean => c0 === 0n && c1 === 0n;

/** The sum of two points of y² = x³ + b. */
export function addOnCurve(Fp: Field, b: Fp2, points: readonly Coordinates[], what: string): Coordinates {
  const add = (u: Fp2, v: Fp2): Fp2 => ({ c0: Fp.add(u.c0, v.c0), c1: Fp.add(u.c1, v.c1) });
  const sub = (u: Fp2, v: Fp2): Fp2 => ({ c0: Fp.sub(u.c0, v.c0), c1: Fp.sub(u.c1, v.c1) });
  const mul = (u: Fp2, v: Fp2): Fp2 => ({ c0: Fp.sub(u.c0 * v.c0, u.c1 * v.c1), c1: Fp.add(u.c0 * v.c1, u.c1 * v.c0) });
  const div = (u: Fp2, { c0, c1 }: Fp2): Fp2 => mul(mul(u, { c0, c1: -c1 }), { c0: Fp.inv(c0 * c0 + c1 * c1), c1: 0n });

  for (const [i, [x, y]] of points.entries()) {
    if (isZero(x) && isZero(y)) continue;
    const xCubed = mul(mul(x, x), x);
    if (!isZero(sub(mul(y, y), add(xCubed, b)))) {
      refuse('not-on-curve', `${what}, point ${i}`, 'a point on the curve', 'coordinates that are not on it');
    }
  }
  // No point of these curves has y = 0, so this drops only the identity.
  const [first, second] = points.filter(([, y]) => !isZero(y));
  if (!first || !second) return first ?? [ZERO, ZERO];

  const [x1, y1] = first;
  const [x2, y2] = second;
  const isTangent = isZero(sub(x1, x2));
  if (isTangent && isZero(add(y1, y2))) return [ZERO, ZERO];
  const slope = isTangent ? div(mul(x1, add(x1, add(x1, x1))), add(y1, y1)) : div(sub(y2, y1), sub(x2, x1));
  const x = sub(mul(slope, slope), add(x1, x2));
  return [x, sub(mul(slope, sub(x1, x)), y1)];
}
