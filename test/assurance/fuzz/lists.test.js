// Whole lists: one call must give what a loop of single calls gives.
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BULK_BACKENDS, BULK_CURVES, bulkOn } from '../../support/bulk.js';
import { encodePoint } from '../../support/formats.js';
import { CURVES, expectError, hex, utf8 } from '../../support/index.js';
import { edgeScalar } from './support/edges.js';
import { agreed, everywhere, fuzz, outcome } from './support/harness.js';
import { encodings, points } from './support/points.js';

/** Enough points to share their subgroup test. */
const LONG = 170;

const hexes = (list) => list.map((point) => point.toHex());

describe.each(CURVES)('%s', (name) => {
  const curves = everywhere(name);
  const [curve] = curves;

  describe.each(['G1', 'G2'])('%s', (group) => {
    const format = { bn256: 'go', fp254bnb: 'mcl' }[name] ?? 'gnark';
    const layout = { format, compressed: true };
    const model = points(curve, group);
    const members = Array.from({ length: LONG }, (_, i) => curve[group].generator.mul(BigInt(i % 50) + 1n));
    const encoded = members.map((point) => point.toBytes(layout));

    test('a list with odd items gives the points, or the error of its first bad item', () => {
      const item = fc.oneof(...[true, false].map((compressed) => encodings(curve, group, { format, compressed })));
      const changes = fc.array(fc.tuple(fc.nat(), item), { maxLength: 3 });
      const outcomes = ['accepted', 'not-on-curve', ...(model.hasCofactor ? ['not-in-subgroup'] : [])];
      return fuzz(6, outcomes, fc.tuple(fc.constantFrom(1, 2, 9, LONG), changes), ([length, replaced]) => {
        const list = encoded.slice(0, length);
        for (const [at, bytes] of replaced) list[at % length] = bytes;
        const singly = list.map((bytes, i) =>
          bytes === encoded[i]
            ? { value: members[i].toHex() }
            : agreed([curve], (on) => on[group].fromBytes(bytes, { format }).toHex()),
        );
        const bad = singly.findIndex(({ code }) => code);
        const result = agreed(curves, (on) => hexes(on[group].fromBytesBatch(list, { format })));
        expect(result).toEqual(bad < 0 ? { value: singly.map(({ value }) => value) } : singly[bad]);
        for (const method of bad < 0 ? [] : ['fromBytesBatch', 'randomCombination']) {
          expectError(() => curve[group][method](list, { format }), result.code, `${method}: list[${bad}]`);
        }
        return outcome(result);
      });
    });

    test.each([0, 1, 9, LONG])('a random combination of %i points is their sum with distinct weights', (length) => {
      const list = encoded
        .slice(0, length)
        .map((bytes, i) => (i === 5 ? curve[group].identity.toBytes(layout) : bytes));
      const seen = new Set();
      for (const on of curves) {
        const { sum, weights } = on[group].randomCombination(list, { format });
        const logarithm = weights.reduce((total, weight, i) => total + weight * BigInt(i === 5 ? 0 : (i % 50) + 1), 0n);
        expect(sum.toHex()).toBe(curve[group].generator.mul(logarithm).toHex());
        for (const weight of weights) if (weight >= 0n && weight < curve.Fr.order) seen.add(weight);
      }
      expect(seen.size).toBe(length * curves.length);
    });

    describe.runIf(model.hasCofactor)('outsiders whose parts of small order cancel', () => {
      /** Members, but for two whose sum is one too. */
      function spoilt() {
        const withTorsion = (at, times) => encodePoint(curve, model.withTorsion(members[at].toAffine(), times), layout);
        return encoded.with(40, withTorsion(40, 1n)).with(111, withTorsion(111, model.torsionOrder() - 1n));
      }

      test('are found each time, and the first is named', () => {
        const list = spoilt();
        for (const on of [...curves, ...curves]) {
          expectError(() => on[group].fromBytesBatch(list, { format }), 'not-in-subgroup', 'list[40]');
          expectError(() => on[group].randomCombination(list, { format }), 'not-in-subgroup', 'list[40]');
          if (!BULK_CURVES.includes(name) || on.backend === 'wide') continue;
          const bytes = Uint8Array.from(list.flatMap((item) => [...item]));
          expectError(() => bulkOn(on.backend, name)[group].vector(bytes, layout), 'not-in-subgroup', 'item 40 ');
        }
      });

      /** Replaces the generator for one test. */
      function withGenerator(fill) {
        const generator = vi.mocked(crypto.getRandomValues);
        const original = generator.getMockImplementation();
        onTestFinished(() => generator.mockImplementation(original));
        generator.mockImplementation(fill);
      }

      test('are found where there is no randomness', () => {
        withGenerator(() => {
          throw new Error('Disallowed operation called within global scope');
        });
        expectError(() => curve[group].fromBytesBatch(spoilt(), { format }), 'not-in-subgroup', 'list[40]');
        expect(hexes(curve[group].fromBytesBatch(encoded, { format }))).toEqual(hexes(members));
      });

      test('the control: they pass if each point gets the same coefficients', () => {
        withGenerator((bytes) => bytes.fill(0x5b));
        expect(curve[group].fromBytesBatch(spoilt(), { format })).toHaveLength(LONG);
      });
    });

    test('a batch of hashes is each hash', () =>
      fuzz(3, ['accepted'], fc.array(fc.string(), { maxLength: 70, size: 'max' }), (texts) => {
        const messages = texts.map(utf8);
        const value = hexes(messages.map((message) => curve[group].hashToCurve(message, { dst: 'tag' })));
        expect(agreed(curves, (on) => hexes(on[group].hashToCurveBatch(messages, { dst: 'tag' })))).toEqual({ value });
        return 'accepted';
      }));
  });

  test('a long product of pairings, with identities and prepared points, is the power of the generator', () => {
    const logarithm = fc.integer({ min: -3, max: 3 }).map(BigInt);
    const pair = fc.tuple(logarithm, logarithm, fc.nat(9));
    return fuzz(2, ['accepted'], fc.array(pair, { minLength: 45, maxLength: 70 }), (list) => {
      const exponent = list.reduce((sum, [a, b]) => sum + a * b, 0n);
      const result = agreed(curves, ({ G1, G2, pairingProduct }) => {
        const second = (b, kind) => (kind === 0 ? G2.generator.mulVartime(b).prepare() : G2.generator.mulVartime(b));
        return pairingProduct(list.map(([a, b, kind]) => [G1.generator.mulVartime(a), second(b, kind)])).toHex();
      });
      expect(result).toEqual({ value: curve.GT.generator.pow(exponent).toHex() });
      return 'accepted';
    });
  });
});

describe.each(BULK_CURVES)('vectors of %s', (name) => {
  const curves = [...new Set(['simd128', ...BULK_BACKENDS])].map((backend) => bulkOn(backend, name));
  const [curve] = curves;
  const { Fr } = curve;
  const scalar = edgeScalar(curve);
  const eight = (item) => fc.array(item, { minLength: 8, maxLength: 8 });

  test('edge scalars give what bigints give', () =>
    fuzz(40, ['accepted', 'range'], fc.tuple(eight(scalar), eight(scalar), scalar), ([a, b, x]) => {
      const horner = (at) => a.reduceRight((sum, c) => Fr.add(Fr.mul(sum, at), c), 0n);
      const exact = agreed(curves, (on) => on.Fr.vector(a).mul(on.Fr.vector(b)).sub(x).add(on.Fr.vector(a)).toArray());
      expect(exact.value).toEqual(a.map((item, i) => Fr.add(item * b[i] - x, item)));
      expect(agreed(curves, (on) => on.Fr.vector(a).evaluate(x)).value).toBe(horner(x));
      const inverses = agreed(curves, (on) => on.Fr.vector(a).inv().toArray());
      expect(inverses).toEqual(agreed([curve], () => Fr.invBatch(a)));
      const values = agreed(curves, (on) => on.Fr.vector(a).fft({ shift: x }).toArray());
      const onDomain = () => a.map((_, i) => horner(x * Fr.pow(Fr.rootOfUnity(8), BigInt(i))));
      expect(values).toEqual(x % Fr.order === 0n ? { code: 'range' } : { value: onDomain() });
      return [outcome(inverses), outcome(values)];
    }));

  test.each(['G1', 'G2'])('edge points of %s and edge scalars give the plain multiples', (group) => {
    const member = fc.option(points(curve, group).inside, { freq: 5 });
    const pool = fc.array(fc.tuple(member, scalar), { minLength: 1, maxLength: 3 });
    const picks = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.boolean()), { maxLength: 12 });
    return fuzz(8, ['accepted'], fc.tuple(pool, picks), ([terms, list]) => {
      const scalars = list.map(([, k]) => terms[k % terms.length][1]);
      const bases = (on) =>
        list.map(([p, , isNegated]) => on[group].fromAffine(terms[p % terms.length][0]).mul(isNegated ? -1n : 1n));
      const multiples = bases(curve).map((point, i) => point.mul(scalars[i]));
      const total = curve[group].sum(multiples).toHex();
      const result = agreed(curves, (on) => {
        const vector = on[group].vector(bases(on));
        const each = vector.mulEach(scalars);
        return [hex(each.toBytes()), ...hexes([each.sum(), vector.msm(scalars), vector.precompute().msm(scalars)])];
      });
      expect(result).toEqual({ value: [hexes(multiples).join(''), total, total, total] });
      return 'accepted';
    });
  });
});
