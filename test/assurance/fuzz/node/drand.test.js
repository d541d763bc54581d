import { sha256 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import fc from 'fast-check';
import { drand } from 'optate/drand';
import { describe, expect, test } from 'vitest';
import { bigEndian, hex, utf8 } from '../../../support/index.js';
import { byteChange, changed, join } from '../support/bytes.js';
import { agreed, everywhere, fuzz, outcome } from '../support/harness.js';
import { decimalChange, hexChange, hexOf, shapeChange } from '../support/json.js';
import { encodings } from '../support/points.js';

const BLS = { name: 'bls12_381', hash: sha256, layout: { format: 'zcash', compressed: true } };
const SCHEMES = {
  'pedersen-bls-chained': { ...BLS, groups: ['G1', 'G2'], suite: 'BLS12381G2_XMD:SHA-256_SSWU', isChained: true },
  'pedersen-bls-unchained': { ...BLS, groups: ['G1', 'G2'], suite: 'BLS12381G2_XMD:SHA-256_SSWU' },
  'bls-unchained-g1-rfc9380': { ...BLS, groups: ['G2', 'G1'], suite: 'BLS12381G1_XMD:SHA-256_SSWU' },
  'bls-bn254-unchained-on-g1': {
    name: 'bn254',
    hash: keccak_256,
    layout: { format: 'evm', compressed: false },
    groups: ['G2', 'G1'],
    suite: 'BN254G1_XMD:KECCAK-256_SVDW',
  },
};

const FIELDS = {
  hash: [undefined],
  period: [0, 3],
  schemeID: [...Object.keys(SCHEMES), 'bls-unchained-on-g1', 'another'],
  ...Object.fromEntries(['scheme', 'beacon_id', 'chain_hash', 'genesis_seed'].map((name) => [name, ['default', '00']])),
};

describe.each(Object.keys(SCHEMES))('%s', (schemeID) => {
  const { name, hash, layout, groups, suite, isChained } = SCHEMES[schemeID];
  const curves = everywhere(name);
  const [curve] = curves;
  const [secret, round, period, genesis_time] = [curve.Fr.random(), 1000, 30, 1_600_000_000];

  const [key, seed] = [curve[groups[0]].generator.mul(secret).toBytes(layout), sha256(utf8('seed'))];
  const info = {
    schemeID,
    public_key: hex(key),
    period,
    genesis_time,
    groupHash: hex(seed),
    metadata: { beaconID: 'fuzz' },
    hash: hex(sha256(join(bigEndian(period, 4), bigEndian(genesis_time, 8), key, seed, utf8('fuzz')))),
  };
  const previous = isChained ? curve.G2.random().toBytes() : new Uint8Array();
  const message = hash(join(previous, bigEndian(round, 8)));
  const target = curve[groups[1]].hashToCurve(message, { dst: `BLS_SIG_${suite}_RO_NUL_`, hash });
  const signature = target.mul(secret).toBytes(layout);
  const beacon = {
    round,
    signature: hex(signature),
    randomness: hex(sha256(signature)),
    ...(isChained && { previous_signature: hex(previous) }),
  };

  const chains = curves.map((on) => drand(on, info));
  const donors = groups.map((group) => encodings(curve, group, layout));
  const ofBytes = byteChange({ width: curve.Fp.toBytes(0n).length, modulus: curve.Fp.order, donors });
  const damaged = (...values) =>
    changed(fc.constantFrom(...values), fc.oneof(hexChange(ofBytes), decimalChange(2n ** 32n), shapeChange(FIELDS)));

  test('damaged chain info verifies only with the same key, and under its hash only with the same clock', () =>
    fuzz(40, ['true', 'false', 'argument', 'length', 'range'], damaged(info, { ...info, hash: undefined }), (given) => {
      const result = agreed(curves, (on) => drand(on, given).verify(beacon));
      if (result.value) {
        expect(curve[groups[0]].fromHex(hexOf(given.public_key), { format: layout.format }).toHex(layout)).toBe(
          hex(key),
        );
        if (given.hash) expect(drand(curve, given).timeOf(round)).toEqual(chains[0].timeOf(round));
      }
      return outcome(result);
    }));

  test('a damaged beacon verifies only if it still says the same', () =>
    fuzz(40, ['true', 'false', 'argument'], damaged(beacon), (given) => {
      const result = agreed(chains, ({ verify }) => verify(given));
      if (result.value) {
        const { round: _, ...fields } = beacon;
        const stated = { ...given, randomness: given.randomness ?? beacon.randomness };
        for (const field of Object.keys(fields)) expect(hexOf(stated[field])).toBe(fields[field]);
        expect(given.round).toBe(round);
      }
      return outcome(result);
    }));

  if (isChained || name === 'bn254') return;

  test('damaged tlock stanzas give the file key only if one of them is whole, and never another key', () => {
    const fileKey = seed.subarray(0, 16);
    const [{ args, body }] = chains[0].recipient(round).wrapFileKey(fileKey);
    const identities = chains.map(({ identity }) => identity(beacon));
    const whole = { args, body: hex(body) };
    return fuzz(60, ['accepted', 'not ours', 'decryption', 'argument'], damaged([whole]), (stanzas) => {
      const result = agreed(identities, ({ unwrapFileKey }) => unwrapFileKey(stanzas));
      if (result.value) {
        expect(result.value).toEqual(fileKey);
        const stanza = stanzas.find(
          (item) =>
            item.args?.[0] === 'tlock' &&
            item.args[1] === args[1] &&
            item.args[2] === args[2] &&
            item.args.length === 3,
        );
        expect(hexOf(stanza.body)).toBe(whole.body);
      }
      return result.value === null ? 'not ours' : outcome(result);
    });
  });
});
