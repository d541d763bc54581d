// Split keys from other systems, and finding the bad items of a list.
import fc from 'fast-check';
import { bls } from 'optate/bls';
import { expect, test } from 'vitest';
import { bigEndian, bytes, eachCurve, expectError, hex, property, utf8, vectorTest } from '../support/index.js';

const SUITE = { keys: 'G1', variant: 'pop' };
const message = utf8('message');

eachCurve(
  (curve) => {
    const scheme = bls(curve, SUITE);
    const { thresholdKey } = scheme;

    vectorTest('reports/share-keys.json', ({ publicKey, message, signature, commitments, shares }) => {
      const shareKeys = shares.map(({ id, publicShare }) => ({ id, publicKey: publicShare }));
      for (const description of [
        commitments,
        { threshold: 3, shareKeys },
        { threshold: 3, shareKeys: shareKeys.slice(1).reverse() },
      ]) {
        const key = thresholdKey(description);
        expect([key.threshold, hex(key.publicKey), hex(key.shareKey(1))]).toEqual([
          3,
          publicKey,
          shares[0].publicShare,
        ]);
        expect([hex(key.combine(bytes(message), shares)), key.findInvalid(bytes(message), shares)]).toEqual([
          signature,
          [],
        ]);
      }
      expectError(
        () => thresholdKey(shares.map(({ publicShare }) => publicShare)),
        'argument',
        'Pass {threshold, shareKeys',
      );
      expectError(() => thresholdKey({ threshold: 2, shareKeys }), 'argument', 'one polynomial of degree 1');
      expectError(() => thresholdKey({ threshold: 4, shareKeys }), 'unsafe-key', 'a lower one');
      expectError(() => thresholdKey({ threshold: 5, shareKeys }), 'length');
    });

    const secretKey = scheme.keygen();
    const { shares, commitments } = scheme.splitKey(secretKey, { threshold: 70, count: 80 });
    const shareKeys = shares.map(({ id, secretKey }) => ({ id, publicKey: scheme.publicKey(secretKey) }));

    test('every share key is checked against the polynomial, even if errors cancel', () => {
      const shifted = (i, by) => ({ id: i + 1, publicKey: curve.G1.fromBytes(shareKeys[i].publicKey).add(by) });
      const error = curve.G1.random();
      for (const i of [0, 69, 70, 79])
        expectError(() => thresholdKey({ threshold: 70, shareKeys: shareKeys.with(i, shifted(i, error)) }), 'argument');
      // The first and the last id have opposite weights.
      const both = shareKeys.with(0, shifted(0, error)).with(79, shifted(79, error));
      expectError(() => thresholdKey({ threshold: 70, shareKeys: both }), 'argument');
      expectError(
        () => thresholdKey({ threshold: 70, shareKeys: shareKeys.with(5, shareKeys[4]) }),
        'argument',
        '5 again',
      );
      expectError(
        () => thresholdKey({ threshold: 70, shareKeys: shareKeys.with(0, { ...shareKeys[0], id: 0 }) }),
        'range',
      );
    });

    test("an example's coefficients are not taken for share keys", () => {
      const keys = [1n, 2n, 3n].map((k) => scheme.publicKey(bigEndian(k, 32)));
      expect(thresholdKey(keys).shareKey(2)).toEqual(scheme.publicKey(bigEndian(17n, 32)));
    });

    test.each([
      ['commitments', commitments],
      ['share keys', { threshold: 70, shareKeys: shareKeys.slice(3, 77) }],
    ])('from %s, wrong partials and shares are found', (_, description) => {
      const key = thresholdKey(description);
      const partials = shares.map((share) => key.sign(share, message));
      expect([key.combine(message, partials), key.recoverKey(shares)]).toEqual([
        scheme.sign(secretKey, message),
        secretKey,
      ]);
      for (const i of [0, 34, 69]) {
        const named = RegExp(`\\[${i}\\].*for id ${i + 1}$`);
        expectError(() => key.combine(message, partials.with(i, { ...partials[79], id: i + 1 })), 'argument', named);
        expectError(() => key.recoverKey(shares.with(i, { ...shares[79], id: i + 1 })), 'argument', named);
      }
      const error = curve.G2.random();
      const shifted = (i, by) => ({ id: i + 1, signature: curve.G2.fromBytes(partials[i].signature).add(by) });
      const spoilt = partials
        .with(2, shifted(2, error))
        .with(3, shifted(3, error.neg()))
        .with(40, { id: 41, signature: 'ff' })
        .with(41, { id: 42, signature: curve.G2.identity })
        .with(79, { ...partials[79], id: 0 });
      expect([key.findInvalid(message, spoilt), key.findInvalid(message, [])]).toEqual([[2, 3, 40, 41, 79], []]);
    });

    test('findInvalid gives exactly the bad items, in few more pairing checks than there are items', () => {
      let checks = 0;
      const { findInvalid } = bls({ ...curve, pairingCheck: (pairs) => ++checks && curve.pairingCheck(pairs) }, SUITE);
      const good = {
        publicKey: curve.G1.generator.mul(secretKey),
        message,
        signature: curve.G2.fromBytes(scheme.sign(secretKey, message)),
      };
      const check = (areBad) => {
        checks = 0;
        const items = areBad.map((isBad) => (isBad ? { ...good, signature: curve.G2.generator } : good));
        expect(findInvalid(items)).toEqual(areBad.flatMap((isBad, i) => (isBad ? [i] : [])));
        return checks;
      };
      property(
        8,
        fc.array(
          fc.nat(5).map((k) => k === 0),
          { maxLength: 40, size: 'max' },
        ),
        (areBad) => void check(areBad),
      );
      expect(check(Array(100).fill(true))).toBeLessThan(110);
      expect(check(Array(100).fill(false))).toBe(1);
    });
  },
  ['bls12_381'],
);
