import { Field, FpLegendre } from '@noble/curves/abstract/modular.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bigEndian, eachCurve, expectError, property } from '../support/index.js';

eachCurve((curve) =>
  describe.each(['Fr', 'Fp'])('%s', (name) => {
    const { order, add, sub, neg, mul, div, inv, invBatch, pow, sqrt, random, fromBytes, toBytes } = curve[name];
    const noble = Field(order);
    const width = noble.BYTES;
    const integer = fc.oneof(fc.bigInt(0n, order - 1n), fc.bigInt(-3n * order, 3n * order));

    test("arithmetic on any integers equals noble's", () =>
      property(200, integer, integer, (x, y) => {
        const [a, b] = [noble.create(x), noble.create(y)];
        expect([add(x, y), sub(x, y), neg(x), mul(x, y)]).toEqual([
          noble.add(a, b),
          noble.sub(a, b),
          noble.neg(a),
          noble.mul(a, b),
        ]);
        expect(toBytes(x)).toEqual(bigEndian(a, width));
        expect(fromBytes(toBytes(x))).toBe(a);
        fc.pre(b !== 0n);
        expect([inv(y), div(x, y)]).toEqual([noble.inv(b), noble.div(a, b)]);
        expect(pow(y, x)).toBe(x < 0n ? noble.pow(noble.inv(b), -x) : noble.pow(b, x));
      }));

    test('sqrt gives the smaller root, or null', () =>
      property(60, integer, (x) => {
        const a = noble.create(x);
        expect(sqrt(x * x)).toBe(a > order / 2n ? order - a : a);
        expect(sqrt(x) === null).toBe(FpLegendre(noble, a) === -1);
      }));

    test('invBatch inverts each value', () =>
      property(20, fc.array(fc.bigInt(1n, order - 1n)), (values) => {
        expect(invBatch(values)).toEqual(values.map((value) => noble.inv(value)));
      }));

    test('zero has powers and a root, but no inverse', () => {
      expect([pow(0n, 0n), pow(0n, order - 1n), pow(order, 5n), sqrt(0n), invBatch([])]).toEqual([1n, 0n, 0n, 0n, []]);
      expectError(() => inv(order), 'range', `${name}.inv: a`);
      expectError(() => div(1n, 0n), 'range', `${name}.div: b`);
      expectError(() => pow(0n, -1n), 'range');
      expectError(() => invBatch([1n, 2n, 0n]), 'range', new RegExp(`^${name}.invBatch: values\\[2\\]`));
    });

    test('refuses other lengths, values and types', () => {
      expectError(() => fromBytes(new Uint8Array(width - 1)), 'length', `expected ${width} bytes, got ${width - 1}`);
      expectError(() => fromBytes(bigEndian(order, width)), 'range');
      expectError(() => fromBytes('00'), 'argument');
      expectError(() => add(1n, 2), 'argument', /add: b: expected a bigint, got a number/);
      expectError(() => mul('1', 2n), 'argument');
      expectError(() => invBatch(1n), 'argument');
    });

    test('random values cover the field', () => {
      const values = Array.from({ length: 200 }, random);
      expect(new Set(values).size).toBe(200);
      expect(new Set(values.map((value) => (4n * value) / order))).toEqual(new Set([0n, 1n, 2n, 3n]));
    });
  }),
);
