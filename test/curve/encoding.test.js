import { runInNewContext } from 'node:vm';
import { bls12_381 as nobleBls } from '@noble/curves/bls12-381.js';
import { bn254 as nobleBn } from '@noble/curves/bn254.js';
import fc from 'fast-check';
import { OptateError } from 'optate';
import { describe, expect, test } from 'vitest';
import { encodePoint, GT_FORMATS, layouts, POINT_FORMATS } from '../support/formats.js';
import {
  below,
  bigEndian,
  bytes,
  eachCurve,
  expectError,
  expectSame,
  hex,
  property,
  sample,
} from '../support/index.js';
import { curvePoint } from '../support/outsiders.js';

/** Whatever is accepted encodes back to itself, and whatever is not gets an OptateError. */
function expectCanonicalOrRefused(group, input, format) {
  let value;
  try {
    value = group.fromBytes(input, { format });
  } catch (error) {
    return expect(error).toBeInstanceOf(OptateError);
  }
  const forms = (format === 'evm' ? [false] : [true, false]).map((compressed) => value.toHex({ format, compressed }));
  expect(forms).toContain(hex(input));
}

eachCurve((curve) => {
  const { Fr, Fp, GT } = curve;
  const p = Fp.order;

  describe.each(['G1', 'G2'])('%s', (name) => {
    const group = curve[name];
    const points = () => sample(below(Fr.order), 12).map((k) => group.generator.mul(k));
    const shift = (c, by) => (name === 'G1' ? c + by : { c0: c.c0 + by, c1: c.c1 });

    describe.each(layouts(curve))('$format, compressed: $compressed', (layout) => {
      const { format } = layout;
      const decode = (affine) => () => group.fromBytes(encodePoint(curve, affine, layout), { format });

      test('writes and reads the described bytes', () => {
        for (const point of points()) {
          expect(point.toBytes(layout)).toEqual(encodePoint(curve, point.toAffine(), layout));
          expectSame(decode(point.toAffine())(), point);
        }
        expect(group.fromBytes(group.generator.mul(0n).toBytes(layout), { format }).isIdentity()).toBe(true);
      });

      test('refuses another length', () => {
        const valid = group.generator.toBytes(layout);
        for (const input of [[], valid.subarray(1), [...valid, 0], new Uint8Array(100_000)]) {
          expectError(() => group.fromBytes(Uint8Array.from(input), { format }), 'length', `got ${input.length}`);
        }
      });

      test('refuses p, and x + p and y + p where they fit', () => {
        const affines = points().map((point) => point.toAffine());
        const shifted = affines.flatMap(({ x, y }) => [
          { x: shift(x, p), y },
          ...(layout.compressed ? [] : [{ x, y: shift(y, p) }]),
        ]);
        const exact =
          name === 'G1'
            ? [p]
            : [
                { c0: p, c1: 0n },
                { c0: 0n, c1: p },
              ];
        for (const x of exact) expectError(decode({ x, y: affines[0].y }), 'range');
        for (const affine of shifted.filter((affine) => encodePoint(curve, affine, layout)))
          expectError(decode(affine), 'range');
      });

      test('refuses points off the curve and outside the subgroup', () => {
        const { x, y } = curvePoint(curve, name);
        if (name === 'G2' || curve.name === 'bls12_381') expectError(decode({ x, y }), 'not-in-subgroup');
        // About half of all x have no point.
        const codes = Array.from({ length: 24 }, (_, i) => {
          try {
            return decode({ x: shift(x, BigInt(i + 1)), y })() && 'valid';
          } catch (error) {
            return error.code;
          }
        });
        expect(codes).toContain('not-on-curve');
        if (!layout.compressed) expect(new Set(codes).size).toBe(1);
      });

      test('accepts no second encoding of a point or of the identity', () => {
        for (const valid of [group.identity.toBytes(layout), points()[0].toBytes(layout)]) {
          for (const index of [0, valid.length - 1, valid.length >> 1]) {
            for (let bit = 0; bit < 8; bit++)
              expectCanonicalOrRefused(group, valid.with(index, valid[index] ^ (1 << bit)), format);
          }
        }
        const length = group.generator.toBytes(layout).length;
        for (const fill of [0, 0xff]) expectCanonicalOrRefused(group, new Uint8Array(length).fill(fill), format);
        property(30, fc.uint8Array({ minLength: length, maxLength: length }), (input) => {
          expectCanonicalOrRefused(group, input, format);
        });
      });

      if (name === 'G2' && !layout.compressed)
        test('says when the Fp2 halves are swapped', () => {
          const swap = ({ c0, c1 }) => ({ c0: c1, c1: c0 });
          // arkworks' sign flag follows the half that is written last, so take a y whose halves agree.
          const { x, y } = points()
            .map((point) => point.toAffine())
            .find(({ y }) => y.c0 > p / 2n === y.c1 > p / 2n);
          expectError(decode({ x: swap(x), y: swap(y) }), 'not-on-curve', /halves.*swapped/);
        });
    });

    test('is compressed in the default format unless asked', () => {
      const [point] = points();
      expect(point.toHex()).toBe(hex(point.toBytes({ format: POINT_FORMATS[curve.name][0], compressed: true })));
      expectSame(group.fromHex(JSON.parse(JSON.stringify(point))), point);
    });

    test('coordinates are checked like bytes', () => {
      const [point] = points();
      const { x, y } = point.toAffine();
      expectSame(group.fromAffine({ x, y }), point);
      expect(group.fromAffine(group.identity.toAffine())).toBe(group.identity);
      expectError(() => group.fromAffine({ x: shift(x, p), y }), 'range', 'fromAffine: x');
      expectError(() => group.fromAffine({ x, y: shift(y, -p) }), 'range', 'fromAffine: y');
      expectError(() => group.fromAffine({ x, y: shift(y, 1n) }), 'not-on-curve');
      expectError(() => group.fromAffine([x, y]), 'argument', '{x, y}');
      if (name === 'G1') return expectError(() => group.fromAffine({ x: 0n, y: 0n }), 'not-on-curve', 'pass null');
      expectError(() => group.fromAffine(curvePoint(curve, name)), 'not-in-subgroup');
      expectError(() => group.fromAffine({ x: [x.c0, x.c1], y }), 'argument', '{c0, c1}');
      expectError(
        () => group.fromAffine({ x: { c0: x.c1, c1: x.c0 }, y: { c0: y.c1, c1: y.c0 } }),
        'not-on-curve',
        'swapped',
      );
    });

    test('a batch is read in order, and names the first bad item', () => {
      const pool = [group.identity, ...points()];
      const list = Array.from({ length: 300 }, (_, i) => pool[i % pool.length].toBytes({ compressed: i % 5 === 0 }));
      expect(group.fromBytesBatch(list).map((point, i) => point.equals(pool[i % pool.length]))).toEqual(
        list.map(() => true),
      );
      for (const index of [0, 127, 128, 298]) {
        expectError(
          () => group.fromBytesBatch(list.with(index, new Uint8Array(7)).with(299, new Uint8Array(8))),
          'length',
          `list[${index}]`,
        );
      }
      expect(group.fromBytesBatch([])).toEqual([]);
    });

    test('takes bytes and hex in the forms that programs hold them', () => {
      const [point] = points();
      const valid = point.toBytes();
      const foreign = runInNewContext('Uint8Array').from(valid);
      for (const input of [Buffer.from(valid), Uint8Array.of(9, ...valid, 9).subarray(1, -1), foreign])
        expectSame(group.fromBytes(input), point);
      for (const text of [`0x${hex(valid)}`, ` 0X${hex(valid).toUpperCase()}\r\n`])
        expectSame(group.fromHex(text), point);
      expectError(() => group.fromHex(`${hex(valid)}0`), 'length', 'even');
      expectError(() => group.fromHex(`zz${hex(valid)}`), 'encoding');
      expectError(() => group.fromBytes(hex(valid)), 'argument', 'fromHex');
    });
  });

  describe('GT', () => {
    const width = Fp.toBytes(0n).length;
    const element = () => GT.generator.pow(sample(below(Fr.order), 1)[0]);
    const chunks = (text) => text.match(new RegExp(`.{${2 * width}}`, 'g'));
    const little = (text) => hex(bytes(text).reverse());

    test('each format orders the coefficients as described', () => {
      for (const compressed of [false, true]) {
        const tower = chunks(element().toHex({ format: 'tower', compressed }));
        const expected = {
          gnark: tower.toReversed(),
          go: tower.toReversed(),
          arkworks: tower.map(little),
          mcl: tower.map(little),
          blst: [0, 1, 6, 7, 2, 3, 8, 9, 4, 5, 10, 11].flatMap((i) => tower[i] ?? []),
        };
        expect(tower).toHaveLength(compressed ? 6 : 12);
        for (const [format, parts] of Object.entries(expected))
          expect(element().toHex({ format, compressed })).toBe(parts.join(''));
      }
      const format = { bls12_381: 'tower', bn254: 'gnark', bn256: 'go', fp254bnb: 'mcl' }[curve.name];
      expect(element().toJSON()).toBe(element().toHex({ format, compressed: false }));
    });

    test.each(GT_FORMATS)('%s round-trips, and refuses what is not in GT', (format) => {
      for (const compressed of [false, true]) {
        const encodings = [element(), GT.identity].map((value) => value.toBytes({ format, compressed }));
        const [first, second] = GT.fromBytesBatch(encodings, { format });
        expectSame(first, element());
        expectSame(second, GT.identity);

        const [valid] = encodings;
        const modulus = ['arkworks', 'mcl'].includes(format) ? bigEndian(p, width).reverse() : bigEndian(p, width);
        expectError(() => GT.fromBytes(valid.subarray(1), { format }), 'length', `${6 * width} or ${12 * width} bytes`);
        expectError(() => GT.fromBytes(Uint8Array.of(...valid.subarray(0, -width), ...modulus), { format }), 'range');
        // Compressed, these bytes are still a unitary element.
        expectError(() => GT.fromBytes(valid.with(9, valid[9] ^ 1), { format }), 'not-in-subgroup');
      }
      expect(GT.identity.toBytes({ format, compressed: true })).toEqual(new Uint8Array(6 * width));
      expectError(() => GT.fromBytes(new Uint8Array(12 * width), { format }), 'not-in-subgroup');
    });

    test('says which format refused bytes are in', () => {
      expectError(
        () => GT.fromBytes(element().toBytes({ format: 'blst' }), { format: 'tower' }),
        'not-in-subgroup',
        "format 'blst'",
      );
      const swapped = chunks(element().toHex({ format: 'tower' })).map((_, i, all) => all[i ^ 1]);
      expectError(() => GT.fromHex(swapped.join(''), { format: 'tower' }), 'not-in-subgroup', 'swapped');
    });

    const noble = { bls12_381: nobleBls, bn254: nobleBn }[curve.name]?.fields;
    if (noble)
      test('compression is (C0 + 1)/C1, and a cyclotomic outsider is refused', () => {
        const { Fp6, Fp12 } = noble;
        const { c0, c1 } = Fp12.fromBytes(element().toBytes({ format: 'tower' }));
        expect(element().toHex({ format: 'tower', compressed: true })).toBe(
          hex(Fp6.toBytes(Fp6.div(Fp6.add(c0, Fp6.ONE), c1))),
        );
        const unitary = Fp12.div({ c0: c1, c1: Fp6.ONE }, { c0: c1, c1: Fp6.neg(Fp6.ONE) });
        const cyclotomic = Fp12.mul(Fp12.frobeniusMap(unitary, 2), unitary);
        expectError(() => GT.fromBytes(Fp12.toBytes(cyclotomic), { format: 'tower' }), 'not-in-subgroup');
      });
  });
});

eachCurve(
  ({ G1, G2 }) => {
    test('known points outside G1 are refused on every path', () => {
      const x =
        1850443652098619803069679949935703490545934817616361671487073351271435645926537537028144222559542259604367871156773n;
      const y =
        1776970151258755586951871078535415548807448204545244204542330019247278385570277860229537378843413568111354158837149n;
      const uncompressed = Uint8Array.of(...bigEndian(x, 48), ...bigEndian(y, 48));
      expectError(() => G1.fromAffine({ x, y }), 'not-in-subgroup');
      expectError(() => G1.fromBytes(uncompressed), 'not-in-subgroup');
      expectError(() => G1.fromBytesBatch([uncompressed]), 'not-in-subgroup');
      expectError(() => G1.fromBytes(bigEndian(x | (1n << 383n), 48)), 'not-in-subgroup');
      expectError(() => G1.fromHex('80'.padEnd(96, '0')), 'not-in-subgroup');
    });

    test('stray flag bits are an encoding error', () => {
      for (const text of [
        'e0'.padEnd(96, '0'),
        `${'c0'.padEnd(95, '0')}1`,
        '40'.padEnd(96, '0'),
        'c0'.padEnd(192, '0'),
        '60'.padEnd(192, '0'),
      ]) {
        expectError(() => G1.fromHex(text), 'encoding');
      }
    });

    test('bytes of another format or group are refused with its name', () => {
      const P = G1.generator.mul(987654321n);
      expectError(() => G1.fromBytes(P.toBytes({ format: 'evm' })), 'length', /48 or 96 bytes, got 128.*format 'evm'/);
      expectError(
        () => G1.fromBytes(P.toBytes(), { format: 'evm' }),
        'length',
        "format 'zcash', 'gnark' or 'arkworks'",
      );
      expectError(() => G1.fromBytes(G2.generator.toBytes()), 'encoding', 'valid G2 point');
      const Q = G2.generator.mul(12345n).toHex();
      expectError(() => G2.fromHex(Q.slice(96) + Q.slice(0, 96)), 'encoding', 'swapped');
    });

    test('formats that do not exist here are refused', () => {
      expect(G1.generator.toBytes({ format: 'evm' })).toHaveLength(128);
      expectError(() => G1.generator.toBytes({ format: 'evm', compressed: true }), 'unsupported');
      expectError(() => G1.generator.toBytes({ format: 'go' }), 'unsupported', 'bls12_381');
      expectError(() => G1.generator.toBytes({ format: 'constructor' }), 'argument', "'zcash'");
      expectError(() => G1.generator.toBytes({ compresed: false }), 'argument', "'compresed'");
      expectError(() => G1.generator.toBytes({ compressed: 0 }), 'argument');
      expectError(() => G1.generator.toBytes(false), 'argument', 'got a boolean');
    });
  },
  ['bls12_381'],
);

eachCurve(
  ({ G1, G2 }) =>
    test("Go's lengths and identities, without its leniency", () => {
      expect([G1.generator.toBytes().length, G2.generator.toBytes().length]).toEqual([33, 65]);
      expect([G1.identity.toHex(), G2.identity.toHex({ compressed: false })]).toEqual(['00'.repeat(33), '00']);
      expectError(() => G1.fromBytes(G1.generator.toBytes().with(32, 2)), 'encoding');
      expectError(() => G2.fromBytes(G2.generator.toBytes({ compressed: false }).with(0, 2)), 'encoding');
      expectError(() => G2.fromBytes(new Uint8Array(129)), 'encoding');
      expectError(
        () => G2.fromBytes(G2.generator.toBytes({ compressed: false }).subarray(1)),
        'length',
        'leading byte 1',
      );
    }),
  ['bn256'],
);
