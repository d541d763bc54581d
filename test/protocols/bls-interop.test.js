import blst from '@chainsafe/blst';
import { bls12_381 as noble } from '@noble/curves/bls12-381.js';
import { bn254 as nobleBn } from '@noble/curves/bn254.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import fc from 'fast-check';
import { OptateError } from 'optate';
import { bls } from 'optate/bls';
import { expect, test } from 'vitest';
import { bigEndian, bytes, eachCurve, hex, property, utf8, vectorTest } from '../support/index.js';

const seeds = fc.uint8Array({ minLength: 32, maxLength: 64 });

eachCurve(
  (curve) => {
    const { Fr, G1, G2 } = curve;
    const ethereum = bls(curve, { keys: 'G1', variant: 'pop' });

    const orNull = (call) => {
      try {
        return call();
      } catch (error) {
        expect(error).toBeInstanceOf(OptateError);
        return null;
      }
    };
    const coordinate = ({ c0, c1 }) => [c0, c1].map((c) => `0x${hex(curve.Fp.toBytes(c))}`).join(',');
    const handlers = {
      sign: ({ privkey, message }) => orNull(() => `0x${hex(ethereum.sign(privkey, bytes(message)))}`),
      verify: ({ pubkey, message, signature }) => ethereum.verify(pubkey, bytes(message), signature),
      aggregate: (signatures) => orNull(() => `0x${hex(ethereum.aggregate(signatures))}`),
      fast_aggregate_verify: ({ pubkeys, message, signature }) =>
        ethereum.fastAggregateVerify(pubkeys, bytes(message), signature),
      aggregate_verify: ({ pubkeys, messages, signature }) =>
        ethereum.aggregateVerify(pubkeys, messages.map(bytes), signature),
      batch_verify: ({ pubkeys, messages, signatures }) =>
        ethereum.verifyBatch(
          pubkeys.map((publicKey, i) => ({ publicKey, message: bytes(messages[i]), signature: signatures[i] })),
        ),
      deserialization_G1: ({ pubkey }) => orNull(() => G1.fromHex(pubkey)) !== null,
      deserialization_G2: ({ signature }) => orNull(() => G2.fromHex(signature)) !== null,
      hash_to_G2({ msg }) {
        const { x, y } = G2.hashToCurve(utf8(msg), {
          dst: 'QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_',
        }).toAffine();
        return { x: coordinate(x), y: coordinate(y) };
      },
    };
    for (const [handler, run] of Object.entries(handlers)) {
      vectorTest(`bls-signatures/ethereum/${handler}.json`, (cases) => {
        expect(cases.length).toBeGreaterThan(1);
        for (const { name, input, output } of cases) expect(run(input), name).toEqual(output);
      });
    }

    for (const [file, keys, count] of [
      ['sign_g1', 'G2', 128],
      ['sign_g2', 'G1', 559],
    ]) {
      vectorTest(`bls-signatures/basic/${file}.txt`, (contents) => {
        const { sign, verify, publicKey } = bls(curve, { keys, variant: 'basic' });
        const lines = contents.toString().trim().split('\n');
        expect(lines).toHaveLength(count);
        for (const [key, message, signature] of lines.map((line) => line.trim().split(':').map(bytes))) {
          expect(sign(Fr.secret.reduce(key), message)).toEqual(signature);
          expect(verify(publicKey(Fr.secret.reduce(key)), message, signature)).toBe(true);
        }
      });
    }

    for (const file of ['eip2333', 'eip2333_intermediate']) {
      vectorTest(`bls-signatures/${file}.json`, (cases) => {
        for (const { seed, master_SK, child_index, child_SK } of [cases].flat()) {
          const [master, child] = [master_SK, child_SK].map((key) => Fr.toBytes(BigInt(key)));
          expect(ethereum.keygen(bytes(seed))).toEqual(master);
          expect(ethereum.deriveChild(master, child_index)).toEqual(child);
          expect(ethereum.derivePath(bytes(seed), `m/${child_index}`)).toEqual(child);
        }
      });
    }

    test.runIf(blst)("keys, derived keys and signatures equal blst's", () =>
      property(12, seeds, fc.uint8Array(), fc.uint8Array(), fc.nat(2 ** 32 - 1), (seed, info, message, index) => {
        const theirs = blst.SecretKey.fromKeygen(seed, info);
        const key = ethereum.keygen(seed, info);
        expect([key, ethereum.publicKey(key), ethereum.sign(key, message)].map(hex)).toEqual(
          [theirs, theirs.toPublicKey(), theirs.sign(message)].map((value) => hex(value.toBytes())),
        );
        const derived = blst.SecretKey.deriveMasterEip2333(seed).deriveChildEip2333(12381).deriveChildEip2333(index);
        expect(hex(ethereum.derivePath(seed, `m/12381/${index}`))).toBe(hex(derived.toBytes()));
      }),
    );

    test.each([
      ['G1', noble.longSignatures, 'G2'],
      ['G2', noble.shortSignatures, 'G1'],
    ])("with keys in %s, every variant equals noble's", (keys, peer, other) =>
      property(3, seeds, fc.uint8Array(), (seed, message) => {
        const key = ethereum.keygen(seed);
        const publicKey = peer.getPublicKey(key).toBytes();
        const theirs = (signed, kind, tag) =>
          peer.sign(peer.hash(signed, `BLS_${kind}_BLS12381${other}_XMD:SHA-256_SSWU_RO_${tag}_`), key).toBytes();
        const [basic, aug, pop] = ['basic', 'aug', 'pop'].map((variant) => bls(curve, { keys, variant }));
        expect(basic.publicKey(key)).toEqual(publicKey);
        expect(basic.sign(key, message)).toEqual(theirs(message, 'SIG', 'NUL'));
        expect(aug.sign(key, message)).toEqual(theirs(Uint8Array.of(...publicKey, ...message), 'SIG', 'AUG'));
        expect(pop.sign(key, message)).toEqual(theirs(message, 'SIG', 'POP'));
        expect(pop.provePossession(key)).toEqual(theirs(publicKey, 'POP', 'POP'));
      }),
    );

    test('a signature that libraries disagreed on is valid in one variant only', () => {
      const signed = [
        '93a2c542bd455386a15a0f1c39e0c49c35248938ab56a64f560c4233100e5ba821fef9fd43fcd0e2d591949ab7ff76fe',
        bytes('ae1738463cd0a4e2ce2289b338dd2c6f56bf7c576ae110b6f6315a297d4352cc'),
        '8ee17b62fb7a528774be685d9aa01e13167f14450fb5832a8003129291a739643c3362a033024a43c0ac6ef7476892a41438ac18ef2451ffa8679c0e7af6b88e64151b403149db0c9301648e0eb84a8b897b6659f0d8fb050ba8627c9c1c278a',
      ];
      expect(bls(curve, { keys: 'G1', variant: 'basic' }).verify(...signed)).toBe(true);
      expect(ethereum.verify(...signed)).toBe(false);
    });

    test('a tag of over 255 bytes follows the oversize rule', () => {
      const [dst, key, peer] = ['long tag '.repeat(40), ethereum.keygen(), noble.longSignatures];
      expect(bls(curve, { keys: 'G1', variant: 'basic', dst }).sign(key, utf8('m'))).toEqual(
        peer.sign(peer.hash(utf8('m'), dst), key).toBytes(),
      );
    });
  },
  ['bls12_381'],
);

eachCurve(
  (curve) => {
    const solidity = bls(curve, { keys: 'G2', variant: 'basic', hash: keccak_256, format: 'evm' });

    vectorTest(
      'drand/dev_beacons.json',
      (beacons) => {
        const onChain = beacons.filter(({ schemeID }) => schemeID === 'bls-bn254-unchained-on-g1');
        expect(onChain).toHaveLength(3);
        for (const { public_key, round, signature } of onChain) {
          expect(solidity.verify(public_key, keccak_256(bigEndian(round, 8)), signature)).toBe(true);
        }
      },
      "the standard Keccak suite verifies bls-solidity's signatures",
    );

    test("a signature passes EIP-197's check, from its 32-byte words", () => {
      const [key, message] = [solidity.keygen(), utf8('on chain')];
      const words = (encoding) =>
        hex(encoding)
          .match(/.{64}/g)
          .map((word) => BigInt(`0x${word}`));
      const g1 = ([x, y]) => nobleBn.G1.Point.fromAffine({ x, y });
      const [x1, x0, y1, y0] = words(solidity.publicKey(key));
      const hashed = curve.G1.hashToCurve(message, {
        dst: 'BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_',
        hash: keccak_256,
      });
      const product = nobleBn.pairingBatch([
        { g1: g1(words(solidity.sign(key, message))), g2: nobleBn.G2.Point.BASE.negate() },
        {
          g1: g1(Object.values(hashed.toAffine())),
          g2: nobleBn.G2.Point.fromAffine({ x: { c0: x0, c1: x1 }, y: { c0: y0, c1: y1 } }),
        },
      ]);
      expect(product).toEqual(nobleBn.fields.Fp12.ONE);
    });
  },
  ['bn254'],
);
