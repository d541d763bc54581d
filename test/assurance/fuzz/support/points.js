// Coordinates in and out of the groups, made and judged with noble's generic arithmetic.
import { tower12 } from '@noble/curves/abstract/tower.js';
import { weierstrass } from '@noble/curves/abstract/weierstrass.js';
import fc from 'fast-check';
import { encodePoint } from '../../../support/formats.js';
import { curvePoint } from '../../../support/outsiders.js';
import { edgeResidue, edgeScalar } from './edges.js';

const XI = { bls12_381: 1n, bn254: 9n, bn256: 3n, fp254bnb: 1n };
const BLS_U = -0xd201000000010000n;

export const tower = ({ name, Fp }) =>
  tower12({ ORDER: Fp.order, X_LEN: 64, FP2_NONRESIDUE: [XI[name], 1n], Fp2mulByB() {}, Fp12finalExponentiate() {} });

function cofactor({ name, Fp, Fr }, group) {
  if (name !== 'bls12_381') return group === 'G1' ? 1n : 2n * Fp.order - Fr.order;
  if (group === 'G1') return (BLS_U - 1n) ** 2n / 3n;
  return [1n, -4n, 5n, 0n, -4n, 6n, -4n, -4n, 13n].reduce((sum, c) => sum * BLS_U + c) / 9n;
}

/** The textbook's multiplication, for anything with `add` and `double`. */
export const ladder = (identity, x, k) =>
  [...k.toString(2)].reduce((sum, bit) => (bit === '1' ? sum.double().add(x) : sum.double()), identity);

const once = (make) => {
  let value;
  return () => (value ??= make());
};

function build(curve, group) {
  const [p, r, h] = [curve.Fp.order, curve.Fr.order, cofactor(curve, group)];
  const F = tower(curve)[group === 'G1' ? 'Fp' : 'Fp2'];
  const { x: Gx, y: Gy } = curve[group].generator.toAffine();
  const b = F.sub(F.sqr(Gy), F.pow(Gx, 3n));
  const Point = weierstrass({ p: F.ORDER, n: r, h, a: F.ZERO, b, Gx, Gy }, { Fp: F });
  const times = (point, k) => ladder(Point.ZERO, Point.fromAffine(point), k);
  const ySquared = (x) => F.add(F.pow(x, 3n), b);
  const element = (integer) => (group === 'G1' ? integer : fc.record({ c0: integer, c1: integer }));

  function lift(x) {
    const square = ySquared(x);
    const isSquare = curve.Fp.sqrt(group === 'G1' ? square : square.c0 ** 2n + square.c1 ** 2n) !== null;
    return isSquare ? { x, y: F.sqrt(square) } : lift(F.sub(x, F.ONE));
  }

  /** Its order is a power of the cofactor's least prime: 3, 13 or 10069. */
  const small = once(() => {
    let [prime, rest] = [3n, h];
    while (h % prime !== 0n) prime++;
    while (rest % prime === 0n) rest /= prime;
    for (let start = curvePoint(curve, group); ; start = lift(F.neg(F.sqr(start.y)))) {
      const point = times(start, rest * r);
      if (!point.is0()) return point.toAffine();
    }
  });

  const multiple = edgeScalar(curve).map((k) => curve[group].generator.mul(k).toAffine() ?? { x: Gx, y: Gy });
  const lifted = element(edgeResidue(p)).map(lift);
  const tainted = multiple.map((point) => Point.fromAffine(point).add(Point.fromAffine(small())).toAffine());
  const inside = h === 1n ? fc.oneof(multiple, lifted) : multiple;
  const outside = h === 1n ? [] : [lifted, tainted, fc.constant(0).map(small)];
  const offCurve = fc
    .record({ x: element(edgeResidue(p)), y: element(edgeResidue(p)) })
    .filter(({ x, y }) => !F.eql(F.sqr(y), ySquared(x)) && !F.is0(y));
  const labelled = (kind) => (points) => points.map((coordinates) => ({ coordinates, kind }));

  return {
    /** Of members other than the identity. */
    inside,
    /** Coordinates, and as their `kind` either `accepted` or the code that refuses them. */
    any: fc.oneof(
      { arbitrary: labelled('accepted')(inside), weight: 3 },
      labelled('not-on-curve')(offCurve),
      ...outside.map(labelled('not-in-subgroup')),
    ),
    hasCofactor: h > 1n,
    /** The coordinates of a member, plus a multiple of one point of small order. */
    withTorsion: (point, times) =>
      Point.fromAffine(point)
        .add(ladder(Point.ZERO, Point.fromAffine(small()), times))
        .toAffine(),
    /** The order of that point. */
    torsionOrder() {
      const step = Point.fromAffine(small());
      let order = 1n;
      for (let multiple = step; !multiple.is0(); multiple = multiple.add(step)) order++;
      return order;
    },
  };
}

const models = new Map();

/** Arbitraries of the coordinates of G1 or G2. */
export function points(curve, group) {
  const key = curve.name + group;
  if (!models.has(key)) models.set(key, build(curve, group));
  return models.get(key);
}

/** The bytes of the identity, or of any coordinates. */
export const encodings = (curve, group, layout) =>
  fc.oneof(fc.constant(curve[group].identity.toBytes(layout)), {
    arbitrary: points(curve, group).any.map(({ coordinates }) => encodePoint(curve, coordinates, layout)),
    weight: 6,
  });
