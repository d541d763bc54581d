import { createDecipheriv, hkdfSync } from 'node:crypto';
import { bls12_381 as noble } from '@noble/curves/bls12-381.js';
import { bls12_381, bn254 } from 'optate';
import { ibe } from 'optate/ibe';
import { describe, expect, test } from 'vitest';
import { eachCurve, expectError, hex, utf8 } from '../../support/index.js';

eachCurve((curve) =>
  describe.each(['G1', 'G2'])('keys in %s', (keys) => {
    const { setup, publicKey: publicKeyOf, extract, encrypt, decrypt } = ibe(curve, { keys });
    const { masterKey, publicKey } = setup();
    const key = extract(masterKey, 'alice@example.com');
    const message = utf8('meet at noon');
    const ciphertext = encrypt(publicKey, 'alice@example.com', message);

    test('messages of any length come back', () => {
      for (const length of [0, 1, 31, 32, 33, 64, 100_000]) {
        const plain = Uint8Array.from({ length }, (_, i) => i * 7);
        const sealed = encrypt(curve[keys].fromBytes(publicKey), utf8('alice@example.com'), plain);
        expect(sealed.length - length).toBe(7 + publicKey.length + 48);
        expect(hex(decrypt(hex(key), Buffer.concat([Buffer.of(0), sealed]).subarray(1)))).toBe(hex(plain));
      }
      expect(publicKeyOf(masterKey)).toEqual(publicKey);
      expect(encrypt(publicKey, 'alice@example.com', message)).not.toEqual(ciphertext);
    });

    test('a change to any byte, or to the length, is a decryption error', () => {
      for (const [i, byte] of ciphertext.entries()) {
        expectError(() => decrypt(key, ciphertext.with(i, byte ^ (1 << (i % 8)))), 'decryption');
        expectError(() => decrypt(key, ciphertext.subarray(0, i)), 'decryption');
      }
      expectError(() => decrypt(key, Uint8Array.of(...ciphertext, 0)), 'decryption');
      for (const point of [
        curve[keys].identity,
        curve[keys].fromBytes(ciphertext.subarray(7, 7 + publicKey.length)).neg(),
      ]) {
        const changed = ciphertext.slice();
        changed.set(point.toBytes(), 7);
        expectError(() => decrypt(key, changed), 'decryption');
      }
    });

    test('a wrong key, or wrong associated data, is a decryption error', () => {
      const others = [
        extract(masterKey, 'bob@example.com'),
        extract(setup().masterKey, 'alice@example.com'),
        curve[keys === 'G1' ? 'G2' : 'G1'].identity,
      ];
      for (const other of others) expectError(() => decrypt(other, ciphertext), 'decryption');
      const bound = encrypt(publicKey, 'alice@example.com', message, { associatedData: utf8('a') });
      expect(decrypt(key, bound, { associatedData: utf8('a') })).toEqual(message);
      for (const options of [undefined, { associatedData: utf8('b') }])
        expectError(() => decrypt(key, bound, options), 'decryption');
    });

    test('refuses the identity as a public key, and ambiguous input', () => {
      expectError(() => encrypt(curve[keys].identity.toBytes(), 'alice', message), 'unsafe-key');
      expectError(() => encrypt(publicKey, 'alice', 'text'), 'argument', 'encrypt: message');
      expectError(() => extract(masterKey, 'alice\ud800'), 'encoding');
      expectError(() => extract(new Uint8Array(32), 'alice'), 'range');
      expect(extract(masterKey, 'alice🔑')).toEqual(extract(masterKey, utf8('alice🔑')));
    });
  }),
);

test('the header says what a foreign ciphertext is', () => {
  const [ours, theirs] = [ibe(bls12_381), ibe(bn254, { keys: 'G2' })];
  const { masterKey, publicKey } = ours.setup();
  const key = ours.extract(masterKey, 'a');
  expectError(
    () => ours.decrypt(key, theirs.encrypt(theirs.setup().publicKey, 'a', utf8(''))),
    'decryption',
    'bn254 with keys in G2',
  );
  expectError(
    () => ours.decrypt(key, ours.encrypt(publicKey, 'a', utf8('')).with(4, 2)),
    'decryption',
    'format version 2',
  );
});

test("the documented format opens with noble and Node's own cryptography", () => {
  const { setup, encrypt } = ibe(bls12_381);
  const { masterKey, publicKey } = setup();
  const sealed = Buffer.from(encrypt(publicKey, 'alice', utf8('by the book'), { associatedData: utf8('data') }));
  const [header, U, V, body, tag] = [[0, 7], [7, 55], [55, 87], [87, -16], [-16]].map((span) =>
    sealed.subarray(...span),
  );
  expect(header.toString('latin1')).toBe('OIBE\x01\x01\x01');

  const kdf = (secret, label, parts, length) =>
    Buffer.from(hkdfSync('sha256', secret, header, Buffer.concat([utf8(label), ...parts]), length));
  const key = noble.G2.hashToCurve(utf8('alice'), {
    DST: 'OPTATE-IBE-V01-with-BLS12381G2_XMD:SHA-256_SSWU_RO_',
  }).multiply(BigInt(`0x${hex(masterKey)}`));
  const shared = noble.fields.Fp12.toBytes(noble.pairing(noble.G1.Point.fromBytes(U), key));
  const seed = kdf(shared, 'mask', [U], 32).map((byte, i) => byte ^ V[i]);
  expect(
    noble.G1.Point.BASE.multiply(BigInt(`0x${hex(kdf(seed, 'scalar', [], 64))}`) % bls12_381.Fr.order).toHex(),
  ).toBe(hex(U));
  const cipher = createDecipheriv('chacha20-poly1305', kdf(seed, 'key', [U, V], 32), Buffer.alloc(12), {
    authTagLength: 16,
  });
  cipher.setAAD(utf8('data')).setAuthTag(tag);
  expect(`${cipher.update(body)}${cipher.final()}`).toBe('by the book');
});
