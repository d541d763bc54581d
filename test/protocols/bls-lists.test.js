// Lists that are long enough to share their subgroup tests, their hashing and their Miller loops.
import { bls12_381 as noble } from '@noble/curves/bls12-381.js';
import { bls } from 'optate/bls';
import { describe, expect, test } from 'vitest';
import { points } from '../assurance/fuzz/support/points.js';
import { encodePoint } from '../support/formats.js';
import { bigEndian, eachCurve, expectError, hex, utf8 } from '../support/index.js';

const LONG = 170;
const range = (length) => Array.from({ length }, (_, i) => i);
const numberOf = (i) => BigInt(i) * 0x9e3779b97f4a7c15n + 1n;
const secretOf = (i) => bigEndian(numberOf(i), 32);
const changed = (items, changes) => items.map((item, i) => ({ ...item, ...changes[i] }));
const column = (items, field) => items.map((item) => item[field]);

eachCurve(
  (curve) => {
    describe.each(['G1', 'G2'])('keys in %s', (keys) => {
      const scheme = bls(curve, { keys, variant: 'pop' });
      const Signatures = keys === 'G1' ? curve.G2 : curve.G1;
      const itemOf = (signer, text) => ({
        publicKey: scheme.publicKey(secretOf(signer)),
        message: utf8(text),
        signature: scheme.sign(secretOf(signer), utf8(text)),
      });
      const shifted = ({ signature }, k) => Signatures.fromBytes(signature).add(Signatures.generator.mul(k)).toBytes();

      // Items 0 to 9 share a message and 10 to 19 a key. Items 20 and 21 are equal, and the rest share nothing.
      const signer = (i) => (i >= 10 && i < 20 ? 10 : i === 21 ? 20 : i);
      const items = range(64).map((i) => itemOf(signer(i), `${i < 10 ? 0 : i === 21 ? 20 : i}`));

      test('a batch with shared messages and keys holds, and so does its aggregate', () => {
        expect(scheme.verifyBatch(items)).toBe(true);
        const [publicKeys, messages] = [column(items, 'publicKey'), column(items, 'message')];
        const signature = scheme.aggregate(column(items, 'signature'));
        expect(scheme.aggregateVerify(publicKeys, messages, signature)).toBe(true);
        expect(scheme.aggregateVerify(publicKeys, messages.with(63, utf8('other')), signature)).toBe(false);
      });

      test.each([
        ['on one message', 2, 7],
        ['under one key', 11, 19],
        ['that are equal', 20, 21],
        ['that share nothing', 30, 63],
      ])('errors that cancel in two items %s are found', (_, i, j) => {
        const spoilt = changed(items, {
          [i]: { signature: shifted(items[i], 5n) },
          [j]: { signature: shifted(items[j], -5n) },
        });
        expect([scheme.verifyBatch(spoilt), scheme.findInvalid(spoilt)]).toEqual([false, [i, j]]);
      });

      test('a long batch takes hex and points, and is judged like a short one if an item is bad', () => {
        const verdict = (changes) => scheme.verifyBatch(changed(items, changes));
        expect(verdict({ 2: { signature: hex(items[2].signature) } })).toBe(true);
        expect(verdict({ 2: { signature: Signatures.fromBytes(items[2].signature) } })).toBe(true);
        for (const signature of ['zz', Signatures.identity.toBytes(), items[50].signature.subarray(1)]) {
          expect(verdict({ 50: { signature } })).toBe(false);
        }
        expect(verdict({ 50: { publicKey: curve[keys].identity } })).toBe(false);
        expectError(() => verdict({ 3: { publicKey: 'zz' }, 60: { message: 5 } }), 'argument', 'items[60].message');
      });

      test('items that do not decode are found among points, hex and bytes', () => {
        const mixed = changed(items.slice(0, 12), {
          1: { signature: Signatures.fromBytes(items[1].signature) },
          2: { publicKey: hex(items[2].publicKey), signature: `0x${hex(items[2].signature)}` },
        });
        expect(scheme.verifyBatch(mixed)).toBe(true);
        const spoilt = changed(mixed, { 4: { publicKey: 'zz' }, 9: { signature: items[9].signature.subarray(1) } });
        expect([scheme.verifyBatch(spoilt), scheme.findInvalid(spoilt)]).toEqual([false, [4, 9]]);
        expectError(() => scheme.verifyBatch(changed(spoilt, { 11: { signature: 5 } })), 'argument', 'items[11]');
        for (const check of [scheme.verifyBatch, scheme.findInvalid]) {
          expectError(() => check([{ ...items[0], message: 'text' }, items[1], null]), 'argument', 'items[0].message');
        }
      });
    });

    describe.runIf(curve.name === 'bls12_381')('a committee', () => {
      const scheme = bls(curve, { keys: 'G1', variant: 'pop' });
      const message = utf8('block');
      const publicKeys = range(LONG).map((i) => scheme.publicKey(secretOf(i)));
      const total = range(LONG).reduce((sum, i) => sum + numberOf(i), 0n);
      const signature = scheme.sign(bigEndian(total, 32), message);

      test("has the key of its secrets' sum, as noble computes it", () => {
        expect(hex(scheme.aggregateKeys(publicKeys))).toBe(noble.G1.Point.BASE.multiply(total).toHex());
        expect(scheme.fastAggregateVerify(publicKeys, message, signature)).toBe(true);
        expect(scheme.fastAggregateVerify(publicKeys.slice(1), message, signature)).toBe(false);
      });

      test('is refused if two keys have parts of order 3 that cancel', () => {
        const { Point } = noble.G1;
        const torsion = Point.fromAffine({ x: 0n, y: 2n });
        const tainted = (i, part) =>
          encodePoint(curve, Point.fromBytes(publicKeys[i]).add(part).toAffine(), {
            format: 'gnark',
            compressed: true,
          });
        const spoilt = publicKeys.with(33, tainted(33, torsion)).with(140, tainted(140, torsion.negate()));
        expect(scheme.fastAggregateVerify(spoilt, message, signature)).toBe(false);
        expect(scheme.aggregateVerify(spoilt, Array(LONG).fill(message), signature)).toBe(false);
        expectError(() => scheme.aggregateKeys(spoilt), 'not-in-subgroup', 'publicKeys[33]');
      });

      test('has its batch refused if two signatures have parts of order 13 that cancel', () => {
        const items = range(64).map((i) => ({
          publicKey: publicKeys[i],
          message,
          signature: scheme.sign(secretOf(i), message),
        }));
        const model = points(curve, 'G2');
        expect(model.torsionOrder()).toBe(13n);
        const tainted = (i, times) => {
          const point = model.withTorsion(curve.G2.fromBytes(items[i].signature).toAffine(), times);
          return { signature: encodePoint(curve, point, { format: 'gnark', compressed: true }) };
        };
        const spoilt = changed(items, { 7: tainted(7, 1n), 40: tainted(40, 12n) });
        expect([items, spoilt].map(scheme.verifyBatch)).toEqual([true, false]);
        expect(scheme.findInvalid(spoilt)).toEqual([7, 40]);
      });

      test('is refused at its first bad key, whatever is wrong with a later one', () => {
        const spoilt = publicKeys.with(60, curve.G1.identity.toBytes()).with(61, new Uint8Array(48));
        expectError(() => scheme.aggregateKeys(spoilt), 'unsafe-key', 'publicKeys[60]');
      });
    });
  },
  ['bls12_381', 'bn254'],
);
