import { describe, expect, test } from 'vitest';
import { below, bigEndian, curves, eachCurve, expectSame, property, sample } from '../support/index.js';

/** The three groups in additive terms. */
const POINT = { add: 'add', sub: 'sub', neg: 'neg', double: 'double', mul: 'mul' };
const OPERATIONS = { G1: POINT, G2: POINT, GT: { add: 'mul', sub: 'div', neg: 'inv', double: 'square', mul: 'pow' } };

eachCurve((curve) => {
  const { Fr, Fp, G1, G2, GT, pairing, pairingProduct, pairingCheck, millerLoop } = curve;
  const r = Fr.order;

  describe.each(Object.keys(OPERATIONS))('%s', (name) => {
    const { add, sub, neg, double, mul } = OPERATIONS[name];
    const group = curve[name];
    const times = (k) => group.generator[mul](k);
    const bitByBit = (x, k) =>
      [...k.toString(2)].reduce((sum, bit) => (bit === '1' ? sum[double]()[add](x) : sum[double]()), group.identity);

    test('follows the arithmetic of its exponents', () =>
      property(25, below(r), below(r), (a, b) => {
        const [x, y] = [times(a), times(b)];
        expectSame(x[add](y), times(a + b));
        expectSame(x[sub](y), times(a - b));
        expectSame(x[neg](), times(-a));
        expectSame(x[add](x), times(2n * a));
        expectSame(x[double](), times(2n * a));
        expectSame(x[mul](b), times(a * b));
        expect([x.equals(y), x.isIdentity()]).toEqual([a === b, a === 0n]);
      }));

    test('accepts the identity and zero everywhere', () => {
      const [x, zero] = [times(5n), group.identity];
      for (const result of [
        x[mul](0n),
        x[sub](x),
        zero[mul](7n),
        zero[double](),
        zero[neg](),
        zero[add](zero),
        zero.precompute()[mul](3n),
      ]) {
        expect(result.isIdentity()).toBe(true);
        expectSame(result, zero);
        expectSame(result[add](x), x);
      }
    });

    test('multiplies edge scalars by every method', () => {
      // Powers of the endomorphisms' eigenvalues, and the halfway points where a split's rounding turns.
      const lambdas = [1n, 2n, 3n, 4n].map((n) => Fr.pow(Fp.order, n));
      const edges = [
        1n,
        r,
        r / 2n,
        2n ** 64n,
        2n ** 128n,
        2n ** 256n - 2n,
        ...lambdas.flatMap((l) => [l, r - l, l / 2n, r / l, r / (2n * l) + 1n]),
      ];
      const x = times(12345n);
      const table = x.precompute();
      for (const k of edges.flatMap((edge) => [edge - 1n, edge, edge + 1n]).filter((k) => k >= 0n)) {
        const expected = bitByBit(x, k);
        const results = [k, k - 2n * r, bigEndian(k, 32)].flatMap((scalar) => [
          x[mul](scalar),
          table[mul](scalar),
          x.mulVartime?.(scalar) ?? expected,
        ]);
        results.push(times(k * 12345n), x[mul](-k)[neg]());
        expect(
          results.map((result) => result.equals(expected)),
          `k = ${k}`,
        ).not.toContain(false);
      }
    });

    test('splits a thousand random scalars correctly', () => {
      const scalars = sample(below(2n ** 256n), 1000);
      const x = times(3n);
      const total = scalars.reduce(
        (sum, k, i) => sum[add](x[i % 2 && name !== 'GT' ? 'mulVartime' : mul](bigEndian(k, 32))),
        group.identity,
      );
      expectSame(total, bitByBit(x, scalars.reduce((sum, k) => sum + k) % r));
    });

    test('random elements differ', () => {
      expect(group.random().equals(group.random())).toBe(false);
    });
  });

  test('the pairing is bilinear and not degenerate', () => {
    expect(GT.generator.isIdentity()).toBe(false);
    property(20, below(r), below(r), (a, b) => {
      const [P, Q] = [G1.generator.mul(a), G2.generator.mul(b)];
      const expected = GT.generator.pow(a * b);
      expectSame(pairing(P, Q), expected);
      expectSame(pairing(P, Q.prepare()), expected);
      expectSame(pairing(P, Q.neg()), expected.inv());
      expectSame(pairing(P.neg(), Q.neg().prepare()), expected);
    });
  });

  test('an identity makes its own pairing 1, and leaves the others alone', () => {
    const [P, Q] = [G1.generator, G2.generator];
    const zeros = [
      [G1.identity, Q],
      [P, G2.identity],
      [P.sub(P), Q.sub(Q)],
      [G1.identity, Q.prepare()],
      [P, G2.identity.prepare()],
    ];
    for (const pair of zeros) {
      expectSame(pairing(...pair), GT.identity);
      expectSame(pairingProduct([pair, [P, Q], pair]), GT.generator);
    }
    expectSame(pairingProduct([]), GT.identity);
    expectSame(millerLoop([]).finalExponentiation(), GT.identity);
    expect(pairingCheck([])).toBe(true);
    expect(
      pairingCheck([
        [G1.identity, Q.neg()],
        [P.neg(), Q],
      ]),
    ).toBe(false);
    expect(
      pairingCheck([
        [P, Q.neg()],
        [P, Q],
      ]),
    ).toBe(true);
  });

  test('products of 0 to 70 pairs equal the product of the pairings', () => {
    const scalars = sample(below(r), 4);
    const [ps, qs] = [G1, G2].map(({ generator }) => [...scalars, -scalars[0], 0n].map((k) => generator.mul(k)));
    const seconds = [...qs, qs[1].prepare()];
    const pairs = Array.from({ length: 70 }, (_, i) => [ps[i % ps.length], seconds[i % seconds.length]]);
    let expected = GT.identity;
    for (let length = 0; length <= 70; length++) {
      expectSame(pairingProduct(pairs.slice(0, length)), expected);
      if (length < 70) expected = expected.mul(pairing(...pairs[length]));
    }
    expectSame(
      millerLoop(pairs.slice(0, 33))
        .mul(millerLoop(pairs.slice(33)))
        .finalExponentiation(),
      expected,
    );
    expect(seconds.at(-1).point).toBe(qs[1]);
  });
});

eachCurve(
  ({ G2 }) =>
    test("a scalar that broke another library's endomorphism split", () => {
      const k = 0x7b17fcc286b01af79176aa7da3a8615020eacda89a90e4ff5d0a085483f0448n;
      const copy = G2.generator.add(G2.identity);
      for (const point of [G2.generator.mul(k), copy.mul(k), copy.mulVartime(k), G2.msm([copy], [k])]) {
        expect(point.toAffine().x).toEqual({
          c0: 0x28db7ef9fac3d226c67bafd9880ac93890588e5213dce4d0ccbf116ef14ee800n,
          c1: 0x2feb1698e5d8a7a483e5c914642f3b8f5d5f006f9ee9a56c69204e3947568779n,
        });
      }
    }),
  ['bn254'],
);

test('four curves interleave without disturbing each other', () => {
  const all = Object.values(curves);
  const alone = all.map(({ GT }) => GT.generator.pow(35n).toHex());
  const ps = all.map(({ G1 }) => G1.generator.mul(5n));
  const qs = all.map(({ G2 }) => G2.generator.mul(7n).prepare());
  const loops = all.map(({ millerLoop }, i) => millerLoop([[ps[i], qs[i]]]));
  expect(loops.map((loop) => loop.finalExponentiation().toHex())).toEqual(alone);
  expect(new Set(alone).size).toBe(4);
});
