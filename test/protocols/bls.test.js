import { sha512 } from '@noble/hashes/sha2.js';
import { bls12_381, bn254 } from 'optate';
import { bls } from 'optate/bls';
import { describe, expect, test } from 'vitest';
import { bigEndian, eachCurve, expectError, hex, utf8 } from '../support/index.js';

const SUITES = ['G1', 'G2'].flatMap((keys) => ['basic', 'aug', 'pop'].map((variant) => ({ keys, variant })));
const range = (length) => Array.from({ length }, (_, i) => i);

eachCurve((curve) =>
  describe.each(SUITES)('keys in $keys, $variant', (options) => {
    const scheme = bls(curve, options);
    const { keygen, publicKey, sign, verify, aggregate, aggregateVerify, verifyBatch, findInvalid } = scheme;
    const [Keys, Signatures] = options.keys === 'G1' ? [curve.G1, curve.G2] : [curve.G2, curve.G1];
    const secrets = range(9).map((i) => keygen(new Uint8Array(32).fill(i)));
    const keys = secrets.map(publicKey);
    const messages = range(9).map((i) => utf8('m'.repeat(i)));
    const items = secrets.map((secret, i) => ({
      publicKey: keys[i],
      message: messages[i],
      signature: sign(secret, messages[i]),
    }));
    const signatures = items.map((item) => item.signature);
    const [noKey, noSignature] = [Keys.identity.toBytes(), Signatures.identity.toBytes()];

    test('a signature verifies for its key and message alone, in every form of input', () => {
      expect(verify(keys[1], messages[1], signatures[1])).toBe(true);
      expect(verify(hex(keys[0]), messages[0], `0x${hex(signatures[0])}`)).toBe(true);
      expect(verify(Keys.fromBytes(keys[1]), messages[1], Signatures.fromBytes(signatures[1]))).toBe(true);
      expect([verify(keys[2], messages[1], signatures[1]), verify(keys[1], messages[2], signatures[1])]).toEqual([
        false,
        false,
      ]);
      const variant = options.variant === 'basic' ? 'pop' : 'basic';
      expect(bls(curve, { ...options, variant }).verify(keys[1], messages[1], signatures[1])).toBe(false);
    });

    test('what does not decode is false, and so are the identity and the empty list', () => {
      for (const junk of [new Uint8Array(3), keys[0].map(() => 0xff), signatures[0].map(() => 0xff), 'zz', '']) {
        expect([verify(junk, messages[0], signatures[0]), verify(keys[0], messages[0], junk)]).toEqual([false, false]);
        expect(aggregateVerify([junk], [messages[0]], signatures[0])).toBe(false);
      }
      expect([
        verify(noKey, messages[0], noSignature),
        verify(Keys.identity, messages[0], Signatures.identity),
      ]).toEqual([false, false]);
      expect(aggregateVerify([keys[0], noKey], messages.slice(0, 2), signatures[0])).toBe(false);
      expect([aggregateVerify([], [], noSignature), aggregateVerify([], [], signatures[0]), verifyBatch([])]).toEqual([
        false,
        false,
        false,
      ]);
      expect(verifyBatch([items[0], { publicKey: noKey, message: messages[1], signature: noSignature }])).toBe(false);
      expectError(() => aggregate([]), 'length');
    });

    test('an aggregate verifies for exactly its signers', () => {
      const all = aggregate(signatures);
      expect(aggregateVerify(keys, messages, all)).toBe(true);
      expect(aggregateVerify(keys.slice(1), messages.slice(1), all)).toBe(false);
      expect(aggregateVerify(keys.toReversed(), messages, all)).toBe(false);
      expectError(() => aggregateVerify(keys, messages.slice(1), all), 'length');
      const same = aggregate(secrets.map((secret) => sign(secret, messages[3])));
      expect(
        aggregateVerify(
          keys,
          keys.map(() => messages[3]),
          same,
        ),
      ).toBe(options.variant !== 'basic');
    });

    test('a key and its negative vouch for nothing', () => {
      const pair = [keys[0], Keys.fromBytes(keys[0]).neg()];
      expect(aggregateVerify(pair, [messages[5], messages[5]], noSignature)).toBe(false);
      expect(aggregateVerify([...pair, keys[1]], [messages[5], messages[5], messages[1]], signatures[1])).toBe(false);
    });

    test('a batch finds exactly its bad items', () => {
      expect([verifyBatch(items), findInvalid(items), findInvalid([])]).toEqual([true, [], []]);
      expect(
        verifyBatch([
          items[1],
          items[1],
          { ...items[2], message: messages[1], signature: sign(secrets[2], messages[1]) },
        ]),
      ).toBe(true);
      for (const bad of [[0], [8], [3, 4], range(9)]) {
        const batch = items.map((item, i) =>
          bad.includes(i) ? { ...item, signature: i === 3 ? 'ff' : signatures[(i + 1) % 9] } : item,
        );
        expect([verifyBatch(batch), findInvalid(batch)]).toEqual([false, bad]);
      }
    });

    test('two wrong signatures whose errors cancel fail as a batch', () => {
      const error = Signatures.random();
      const forged = [Signatures.fromBytes(signatures[0]).add(error), Signatures.fromBytes(signatures[1]).sub(error)];
      expect(aggregateVerify(keys.slice(0, 2), messages.slice(0, 2), aggregate(forged))).toBe(true);
      const batch = forged.map((signature, i) => ({ ...items[i], signature }));
      expect([verifyBatch(batch), findInvalid(batch)]).toEqual([false, [0, 1]]);
    });

    test('keys aggregate only with proofs of possession, which a rogue key lacks', () => {
      const { aggregateKeys, fastAggregateVerify, provePossession, verifyPossession } = scheme;
      const message = messages[4];
      const together = aggregate(secrets.map((secret) => sign(secret, message)));
      if (options.variant !== 'pop') {
        const calls = [
          () => aggregateKeys(keys),
          () => fastAggregateVerify(keys, message, together),
          () => provePossession(secrets[0]),
        ];
        for (const call of [...calls, () => verifyPossession(keys[0], together)])
          expectError(call, 'unsupported', "'pop'");
        return;
      }
      expect([fastAggregateVerify(keys, message, together), verify(aggregateKeys(keys), message, together)]).toEqual([
        true,
        true,
      ]);
      const cancelling = [keys[0], Keys.fromBytes(keys[0]).neg()];
      for (const list of [keys.slice(1), [...keys, noKey]])
        expect(fastAggregateVerify(list, message, together)).toBe(false);
      for (const list of [[], cancelling]) expect(fastAggregateVerify(list, message, noSignature)).toBe(false);
      for (const list of [cancelling, [keys[0], noKey]]) expectError(() => aggregateKeys(list), 'unsafe-key');
      expectError(() => aggregateKeys([]), 'length');

      expect(verifyPossession(keys[0], provePossession(secrets[0]))).toBe(true);
      expect([verifyPossession(keys[0], sign(secrets[0], keys[0])), verifyPossession(noKey, noSignature)]).toEqual([
        false,
        false,
      ]);
      const rogue = Keys.fromBytes(keys[1]).sub(Keys.fromBytes(keys[0]));
      expect(fastAggregateVerify([keys[0], rogue], message, sign(secrets[1], message))).toBe(true);
      expect(verifyPossession(rogue, provePossession(secrets[1]))).toBe(false);
    });

    test('any quorum of shares makes the very signature of the whole key', () => {
      for (const [threshold, count] of [
        [1, 1],
        [2, 3],
        [3, 5],
        [4, 4],
      ]) {
        const { shares, commitments } = scheme.splitKey(secrets[2], { threshold, count });
        const key = scheme.thresholdKey(commitments);
        const partials = shares.map((share) => key.sign(share, messages[2]));
        expect([key.threshold, key.publicKey, shares.map(({ id }) => id)]).toEqual([
          threshold,
          keys[2],
          range(count).map((i) => i + 1),
        ]);
        expect(shares.map(({ id }) => key.shareKey(id))).toEqual(shares.map(({ secretKey }) => publicKey(secretKey)));
        expect(
          shares.every(key.verifyShare) && partials.every((partial) => key.verifyPartial(messages[2], partial)),
        ).toBe(true);
        for (const pick of [(list) => list, (list) => list.toReversed().slice(0, threshold)]) {
          expect(key.combine(messages[2], pick(partials))).toEqual(signatures[2]);
          expect(key.recoverKey(pick(shares))).toEqual(secrets[2]);
        }
      }
    });

    test('share 0, repeated ids, too few shares and wrong shares are refused', () => {
      const { shares, commitments } = scheme.splitKey(secrets[2], { threshold: 3, count: 4 });
      const key = scheme.thresholdKey(commitments);
      const [message, [a, b, c]] = [messages[2], shares.map((share) => key.sign(share, messages[2]))];
      const [zeroShare, zeroPartial] = [
        { id: 0, secretKey: secrets[2] },
        { id: 0, signature: signatures[2] },
      ];
      expect([key.verifyShare(zeroShare), key.verifyPartial(message, zeroPartial)]).toEqual([false, false]);
      expectError(() => key.sign(zeroShare, message), 'range', 'share.id');
      expectError(() => key.combine(message, [zeroPartial, a, b]), 'range', 'partials[0].id');
      expectError(() => key.recoverKey([shares[0], shares[1], zeroShare]), 'range', 'shares[2].id');
      expectError(() => key.combine(message, [a, b, c, a]), 'argument', 'partials[3].id: expected distinct ids');
      expectError(() => key.recoverKey([shares[0], shares[0], shares[1]]), 'argument', 'distinct');
      expectError(() => key.combine(message, [a, b]), 'length', 'threshold, 3, got 2');
      expectError(() => key.recoverKey(shares.slice(2)), 'length');

      expect([
        key.verifyShare({ ...shares[0], id: 2 }),
        key.verifyPartial(message, { ...a, id: 2 }),
        key.verifyPartial(messages[1], a),
      ]).toEqual([false, false, false]);
      expectError(() => key.combine(message, [a, { ...b, id: 4 }, c]), 'argument', /partials\[1\].*id 4/);
      expectError(
        () => key.recoverKey([shares[0], shares[1], { ...shares[2], secretKey: secrets[0] }]),
        'argument',
        'shares[2]',
      );
      expectError(() => scheme.thresholdKey(commitments.with(0, noKey)), 'unsafe-key');
      expectError(() => scheme.thresholdKey([...commitments, noKey]), 'unsafe-key', 'commitments[3]');
    });

    test('a blind signature unblinds to the ordinary one', () => {
      const [first, second] = [0, 1].map(() => scheme.blind(keys[3], messages[3]));
      expect(first.blinded).not.toEqual(second.blinded);
      const signed = scheme.signBlinded(secrets[3], first.blinded);
      expect(scheme.unblind(signed, first.factor)).toEqual(signatures[3]);
      expect(
        [signed, scheme.unblind(signed, second.factor)].map((signature) => verify(keys[3], messages[3], signature)),
      ).toEqual([false, false]);
    });
  }),
);

test("a program's mistakes throw, and name the argument", () => {
  const options = { keys: 'G1', variant: 'pop' };
  const { keygen, sign, verify, aggregate, verifyBatch, splitKey, thresholdKey, deriveChild, derivePath } = bls(
    bls12_381,
    options,
  );
  const [key, message] = [keygen(), utf8('m')];
  const signature = sign(key, message);

  expectError(() => bls(bls12_381, { keys: 'G1' }), 'argument', "variant: expected 'basic', 'aug' or 'pop'");
  expectError(() => bls(options), 'argument', 'bls: curve');
  expectError(() => bls(bls12_381, { ...options, dst: '' }), 'length', 'bls: dst');
  expectError(() => bls(bls12_381, { ...options, format: 'go' }), 'unsupported', 'bls: format');
  expectError(() => bls(bls12_381, { ...options, hash: 'sha256' }), 'argument', 'bls: hash');
  expectError(() => bls(bls12_381, { ...options, hash: sha512 }), 'argument', 'bls: dst');
  expectError(() => sign(key, 'm'), 'argument', 'sign: message');
  expectError(() => sign(5n, message), 'argument', 'sign: secretKey');
  expectError(() => sign(key.subarray(1), message), 'length');
  for (const k of [0n, bls12_381.Fr.order]) expectError(() => sign(bigEndian(k, 32), message), 'range');
  expectError(
    () => verify(bn254.G1.generator, message, signature),
    'curve-mismatch',
    /^verify: publicKey: expected a bls12_381 G1/,
  );
  expectError(() => verify(bls12_381.G2.generator, message, 'ff'), 'argument', /^verify: publicKey/);
  expectError(() => verify('ff', message, undefined), 'argument', /^verify: signature/);
  expectError(
    () => aggregate([signature, signature.subarray(1)]),
    'length',
    /^aggregate: signatures\[1\] \(bls12_381, zcash format\)/,
  );
  expectError(() => verifyBatch([{ pubkey: 'ff', message, signature }]), 'argument', 'items[0].publicKey');
  expectError(() => keygen(undefined), 'argument', 'seed');
  expectError(() => keygen(new Uint8Array(31)), 'length', 'at least 32');
  expectError(() => deriveChild(key, 2 ** 32), 'range');
  for (const path of ["m/44'/0", '12381/0', 'm/', 'm/-1', 7])
    expectError(() => derivePath(key, path), 'argument', 'path');
  expectError(() => derivePath(key, 'm/4294967296'), 'range');
  for (const threshold of [0, 4, 1.5]) expectError(() => splitKey(key, { threshold, count: 3 }), 'range', 'threshold');
  expectError(() => splitKey(key, { threshold: 2, count: 4097 }), 'limit');
  expectError(() => thresholdKey([]), 'length');
  expect(keygen()).not.toEqual(key);
});
