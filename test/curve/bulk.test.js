import { FFT, rootsOfUnity } from '@noble/curves/abstract/fft.js';
import { Field } from '@noble/curves/abstract/modular.js';
import { bls12_381 as nobleBls } from '@noble/curves/bls12-381.js';
import { bn254 as nobleBn } from '@noble/curves/bn254.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bulkOn, eachBulkCurve } from '../support/bulk.js';
import { BACKENDS, below, bigEndian, expectError, expectSame, hex, on, property, sample } from '../support/index.js';

const NOBLE = { bls12_381: nobleBls, bn254: nobleBn };
const GENERATORS = { bls12_381: 7n, bn254: 5n };
const joined = (parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const hexes = (points) => points.map((point) => point.toHex());

eachBulkCurve((curve) => {
  const { Fr, G1, G2 } = curve;
  const F = Field(Fr.order);
  const scalars = (count) => sample(below(Fr.order), count);
  const dot = (a, b) => F.create(a.reduce((sum, x, i) => sum + x * b[i], 0n));

  /** The values at shift·ωⁱ, by noble's transform. */
  function nobleFft(coefficients, { generator = GENERATORS[curve.name], shift = 1n } = {}) {
    const powers = [1n];
    while (powers.length < coefficients.length) powers.push(F.mul(powers.at(-1), shift));
    const shifted = coefficients.map((c, i) => F.mul(F.create(c), powers[i]));
    return FFT(rootsOfUnity(F, generator), F).direct(shifted);
  }

  describe('scalars', () => {
    test('come from bigints, from scalars as bytes, and from packed bytes', () => {
      const vector = Fr.vector([0n, -1n, Fr.order + 2n, bigEndian(2n ** 256n - 1n, 32)]);
      const expected = [0n, Fr.order - 1n, 2n, (2n ** 256n - 1n) % Fr.order];
      expect([vector.length, vector.curve, vector.toArray()]).toEqual([4, curve.name, expected]);
      expect(hex(vector.toBytes())).toBe(hex(joined(expected.map(Fr.toBytes))));
      expect(Fr.vector(vector.toBytes()).toArray()).toEqual(expected);
      expect(Array.from(Fr.vector(vector))).toEqual(expected);
      expect([Fr.vector([]).length, Fr.vector(new Uint8Array()).toArray()]).toEqual([0, []]);
    });

    test('`at` and `slice` pick what an array does', () => {
      const list = scalars(9);
      const vector = Fr.vector(list);
      const index = fc.option(fc.integer({ min: -12, max: 12 }), { nil: undefined });
      property(100, index, index, (start, end) => {
        expect(vector.slice(start, end).toArray()).toEqual(list.slice(start, end));
        if (list.at(start ?? 0) === undefined) expectError(() => vector.at(start), 'range', /one of 9 items/);
        else expect(vector.at(start ?? 0)).toBe(list.at(start ?? 0));
      });
      expect(vector.slice(1, 5).slice(1).mul(2n).toArray()).toEqual(list.slice(2, 5).map((x) => F.mul(x, 2n)));
    });

    // The longest spans several calls.
    test.each([0, 1, 2, 3, 4099])('arithmetic on %i items is that of noble, and changes no operand', (length) => {
      const all = scalars(2 * length + 1).map((x) => x || 1n);
      const [a, b, k] = [all.slice(0, length), all.slice(length, -1), all.at(-1)];
      const [x, y] = [a, b].map((list) => Fr.vector(list));
      for (const name of ['add', 'sub', 'mul']) {
        expect(x[name](y).toArray()).toEqual(a.map((item, i) => F[name](item, b[i])));
        for (const one of [k, Fr.toBytes(k)]) expect(x[name](one).toArray()).toEqual(a.map((item) => F[name](item, k)));
      }
      expect(x.inv().toArray()).toEqual(F.invertBatch(a));
      expect(x.evaluate(k)).toBe(a.reduceRight((sum, c) => F.add(F.mul(sum, k), c), 0n));
      expect([x.toArray(), y.toArray()]).toEqual([a, b]);
    });

    test.each([1, 2, 4, 8, 64, 8192])("the transform of %i is noble's, and `ifft` undoes it", (length) => {
      const list = scalars(length);
      const vector = Fr.vector(list);
      for (const options of [undefined, { shift: 25n }, { generator: curve.name === 'bn254' ? 7n : 5n, shift: -3n }]) {
        const values = vector.fft(options);
        expect(values.toArray()).toEqual(nobleFft(list, options && { ...options, shift: F.create(options.shift) }));
        expect(values.ifft(options).toArray()).toEqual(list);
      }
      expect(vector.fft().at(-1)).toBe(vector.evaluate(Fr.inv(Fr.rootOfUnity(length))));
    });

    test('roots of unity are those of gnark, arkworks and c-kzg, up to the highest order', () => {
      const [log, root] = {
        bls12_381: [32, 0x16a2a19edfe81f20d09b681922c813b4b63683508c2280b93829971f439f0d2bn],
        bn254: [28, 19103219067921713944291392827692070036145651957329286315305642004821462161904n],
      }[curve.name];
      expect([1, 2, 2 ** log].map((n) => Fr.rootOfUnity(n))).toEqual([1n, Fr.order - 1n, root]);
      expect(Fr.rootOfUnity(16, { generator: 5n })).toBe(F.pow(5n, Fr.order / 16n));
      expectError(() => Fr.rootOfUnity(2 ** (log + 1)), 'range', `at most ${2 ** log}, the highest`);
    });

    test('each mistake is named', () => {
      const [three, four] = [3, 4].map((length) => Fr.vector(scalars(length)));
      const packed = joined([...Array(3000).fill(Fr.toBytes(1n)), bigEndian(Fr.order, 32)]);
      expectError(() => Fr.vector(packed), 'range', /^Fr.vector: scalars, item 3000: .*below Fr.order/);
      expectError(() => Fr.vector(new Uint8Array(33)), 'length', /a multiple of 32 bytes.* 33/);
      expectError(() => Fr.vector([1n, 2]), 'argument', /scalars\[1\].*Write 5n/);
      expectError(() => Fr.vector('00'), 'argument', /a string/);
      expectError(() => four.add(three), 'length', /^add: other: expected 4, one for each item.* 3/);
      expectError(() => four.mul(2), 'argument', /^mul: other/);
      expectError(() => four.sub(G1.vector([])), 'argument', /scalar vector.*G1 vector/);
      expectError(() => Fr.vector([...Array(2500).fill(1n), 0n, 0n]).inv(), 'range', /^inv: item 2500: /);
      expectError(() => three.fft(), 'length', /a power of two.* 3/);
      expectError(() => Fr.vector([]).ifft(), 'length', /^ifft: .*a power of two.* 0/);
      expectError(() => four.fft({ shift: Fr.order }), 'range', /^fft: shift/);
      for (const generator of [0n, 1n, 4n]) expectError(() => four.fft({ generator }), 'range', /not a square/);
      expectError(() => Fr.rootOfUnity(4, { generator: 9n }), 'range', /not a square/);
      expectError(() => four.fft({ offset: 5n }), 'argument', /'shift' or 'generator'/);
      for (const n of [0, -4, 6, 0.5, Number.NaN]) expectError(() => Fr.rootOfUnity(n), 'range', /a power of two/);
      expectError(() => Fr.rootOfUnity(4n), 'argument', /a number/);
      expectError(() => four.at(0.5), 'argument', /an integer/);
      expectError(() => four.toBytes({ format: 'gnark' }), 'argument', /one format/);
      expectError(() => JSON.stringify(four), 'unsupported', /toBytes/);
      expectError(() => four.inv.call(G1.vector([G1.generator])), 'argument', /^this/);
      expectError(() => four.at.call(G1.generator, 0), 'argument', /^this/);
      expect(`${four}`).toBe(`${curve.name} scalar vector of 4`);
    });
  });

  describe.each(['G1', 'G2'])('%s', (name) => {
    const group = curve[name];
    const theirs = NOBLE[curve.name][name].Point;
    const pointsFor = (logarithms) => logarithms.map((k) => group.generator.mul(k));
    /** noble's multiple of the generator, as our point. */
    const expected = (k) => group.fromAffine(k === 0n ? null : theirs.BASE.multiply(k).toAffine());
    // Few, so that sums meet equal points, opposite points and the identity.
    const few = [0n, 1n, -1n, 2n, -2n, ...scalars(3)];
    const fewPoints = pointsFor(few);
    const picks = (length) => sample(fc.nat(few.length - 1), length);

    test('a vector holds its points, and its bytes are theirs in each form', () => {
      const vector = group.vector(fewPoints);
      expect([vector.length, hexes(vector.toArray())]).toEqual([8, hexes(fewPoints)]);
      expectSame(vector.at(-1), fewPoints[7]);
      expect(hexes(vector.slice(0, 2).toArray())).toEqual(hexes(fewPoints.slice(0, 2)));
      const forms = ['gnark', 'arkworks', 'mcl'].flatMap((format) => [{ format }, { format, compressed: false }]);
      for (const options of [undefined, { format: 'evm' }, ...forms]) {
        const bytes = vector.toBytes(options);
        expect(hex(bytes)).toBe(fewPoints.map((point) => point.toHex(options)).join(''));
        expect(hexes(group.vector(bytes, options).toArray())).toEqual(hexes(fewPoints));
      }
    });

    test.each([0, 1, 2, 9, 200, 3000])("the sum and the MSM of %i are noble's multiple", (length) => {
      const [indices, factors] = [picks(length), scalars(length)];
      const logarithms = indices.map((i) => few[i]);
      const vector = group.vector(indices.map((i) => fewPoints[i]));
      expectSame(vector.sum(), expected(dot(logarithms, Array(length).fill(1n))));
      const bases = vector.precompute();
      expect(bases.length).toBe(length);
      for (const given of [factors, Fr.vector(factors)]) {
        expectSame(vector.msm(given), expected(dot(logarithms, factors)));
        expectSame(bases.msm(given), expected(dot(logarithms, factors)));
      }
      // Short and equal scalars, as in a witness.
      const bits = factors.map((k) => k & 1n);
      for (const from of [vector, bases]) expectSame(from.msm(bits), expected(dot(logarithms, bits)));
    });

    test('`mulEach` takes a scalar for each point, or one for all', () => {
      const factors = [...scalars(5), 0n, 1n, Fr.order - 1n].reverse();
      const vector = group.vector(fewPoints);
      const products = (list) => hexes(few.map((k, i) => expected(F.create(k * list[i]))));
      expect(hexes(vector.mulEach(factors).toArray())).toEqual(products(factors));
      expect(hexes(vector.slice(1).mulEach(Fr.vector(factors).slice(1)).toArray())).toEqual(products(factors).slice(1));
      expect(hexes(vector.mulEach(factors[7]).toArray())).toEqual(products(Array(8).fill(factors[7])));
    });

    test.each([1, 2, 16])('the transform of %i points is that of their logarithms', (length) => {
      const logarithms = picks(length).map((i) => few[i]);
      const vector = group.vector(pointsFor(logarithms));
      for (const options of [undefined, { shift: 3n, generator: curve.name === 'bn254' ? 7n : 5n }]) {
        const values = vector.fft(options);
        expect(hexes(values.toArray())).toEqual(hexes(pointsFor(nobleFft(logarithms, options))));
        expect(hex(values.ifft(options).toBytes())).toBe(hex(vector.toBytes()));
      }
    });

    test('each mistake is named', () => {
      const vector = group.vector(fewPoints.slice(0, 3));
      const other = name === 'G1' ? G2 : G1;
      const bytes = group.vector(Array(9000).fill(group.generator)).toBytes({ format: 'evm' });
      bytes[bytes.length - 1] ^= 1;
      expectError(
        () => group.vector(bytes, { format: 'evm' }),
        'not-on-curve',
        /points, uncompressed item 8999 .*evm format/,
      );
      expectError(() => group.vector(bytes.subarray(1)), 'length', /, compressed.*a multiple of \d+ bytes/);
      expectError(() => group.vector(bytes, { format: 'evm', compressed: true }), 'unsupported', /no compressed/);
      expectError(() => vector.toBytes({ format: 'go' }), 'unsupported', /format/);
      expectError(() => group.vector([group.generator, other.generator]), 'argument', /points\[1\]/);
      expectError(() => group.vector([group.generator.toBytes()]), 'argument', /Decode it first/);
      expectError(() => group.vector(other.vector([])), 'argument', /vector/);
      for (const call of [(s) => vector.msm(s), (s) => vector.mulEach(s), vector.precompute().msm]) {
        expectError(() => call([1n]), 'length', /scalars: expected 3, one for each item.* 1/);
        expectError(() => call(Fr.vector([1n, 2n])), 'length', /expected 3/);
        expectError(() => call(vector), 'argument', /scalar vector/);
      }
      expectError(() => vector.msm(2n), 'argument', /an array or a vector/);
      expectError(() => vector.fft(), 'length', /a power of two/);
    });
  });

  test("another curve's vector is refused", () => {
    const foreign = bulkOn(curve.backend, curve.name === 'bn254' ? 'bls12_381' : 'bn254').Fr.vector([1n]);
    expectError(() => Fr.vector([1n]).add(foreign), 'curve-mismatch');
    expectError(() => G1.vector([G1.generator]).msm(foreign), 'curve-mismatch');
  });
});

describe.runIf(BACKENDS.includes('native'))("the addon's other curves", () => {
  test.each([
    ['bn256', 32, 7n],
    ['fp254bnb', 4, 2n],
  ])('%s has transforms up to %i', (name, most, generator) => {
    const { Fr, G1 } = on('native', name);
    const F = Field(Fr.order);
    const list = sample(below(Fr.order), most);
    const values = FFT(rootsOfUnity(F, generator), F).direct(list);
    expect(Fr.vector(list).fft().toArray()).toEqual(values);
    const points = G1.vector(Array(most).fill(G1.generator)).mulEach(list);
    expect(hexes(points.fft().toArray())).toEqual(hexes(values.map((k) => G1.generator.mul(k))));
    expectError(() => Fr.vector([...list, ...list]).fft(), 'length', `at most ${most}, the highest`);
  });

  test("Go's one-byte identity of G2 is padded with zeros", () => {
    const { G2 } = on('native', 'bn256');
    const options = { compressed: false };
    const bytes = G2.vector([G2.identity, G2.generator]).toBytes(options);
    expect(hex(bytes)).toBe('00'.repeat(129) + G2.generator.toHex(options));
    expect(hexes(G2.vector(bytes, options).toArray())).toEqual(hexes([G2.identity, G2.generator]));
  });
});
