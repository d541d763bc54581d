import fc from 'fast-check';
import { expect, test } from 'vitest';
import { below, bigEndian, eachCurve, expectError, hex, property, sample } from '../support/index.js';

eachCurve(({ Fr }) => {
  const { add, sub, mul, inv, reduce, random, isValid } = Fr.secret;
  const r = Fr.order;

  test('secret arithmetic equals that of bigints, on any 32 bytes', () =>
    property(300, below(2n ** 256n), below(2n ** 256n), (a, b) => {
      const [x, y] = [bigEndian(a, 32), bigEndian(b, 32)];
      expect([add(x, y), sub(x, y), mul(x, y), mul(x, -b)]).toEqual([a + b, a - b, a * b, -a * b].map(Fr.toBytes));
      expect(isValid(x)).toBe(a > 0n && a < r);
      if (a % r !== 0n) expect(inv(x)).toEqual(Fr.toBytes(Fr.inv(a)));
    }));

  test('evaluate equals a sum of powers, across its chunks', () => {
    for (const [degree, count] of [
      [0, 1],
      [1, 0],
      [3, 64],
      [64, 65],
      [130, 2],
    ]) {
      const coefficients = sample(below(2n ** 256n), degree);
      const points = sample(below(r), count + 1).slice(1);
      const valueAt = (x) => Fr.toBytes(coefficients.reduce((sum, c, j) => sum + c * x ** BigInt(j), 0n));
      expect(
        Fr.secret.evaluate(
          coefficients.map((c) => bigEndian(c, 32)),
          points,
        ),
      ).toEqual(points.map(valueAt));
    }
  });

  test('reduce takes up to 64 bytes', () => {
    property(200, fc.uint8Array({ maxLength: 64, size: 'max' }), (bytes) => {
      expect(reduce(bytes)).toEqual(Fr.toBytes(BigInt(`0x0${hex(bytes)}`)));
    });
    expect(reduce(new Uint8Array(64).fill(0xff))).toEqual(Fr.toBytes(2n ** 512n - 1n));
    expectError(() => reduce(new Uint8Array(65)), 'length');
  });

  test('the ends of the range', () => {
    expect([0n, 1n, r - 1n, r, r + 1n].map((k) => isValid(bigEndian(k, 32)))).toEqual([
      false,
      true,
      true,
      false,
      false,
    ]);
    expect(isValid(bigEndian(1n, 31))).toBe(false);
    expectError(() => inv(bigEndian(r, 32)), 'range');
    const values = Array.from({ length: 200 }, random).map(Fr.fromBytes);
    expect(new Set(values.map((value) => (4n * value) / r))).toEqual(new Set([0n, 1n, 2n, 3n]));
  });
});
