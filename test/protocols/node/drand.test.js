import { sha256 } from '@noble/hashes/sha2.js';
import { armor, Decrypter, Encrypter } from 'age-encryption';
import { bls12_381, bn254 } from 'optate';
import { bls } from 'optate/bls';
import { drand } from 'optate/drand';
import { timelockDecrypt, timelockEncrypt } from 'tlock-js';
import { describe, expect, test, vi } from 'vitest';
import { BACKENDS, bigEndian, bytes, expectError, hex, on, readVector, utf8, vectorTest } from '../../support/index.js';

const TIMELOCK_SCHEMES = {
  'pedersen-bls-unchained': { keys: 'G1' },
  'bls-unchained-on-g1': { keys: 'G2', dst: 'BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_' },
  'bls-unchained-g1-rfc9380': { keys: 'G2' },
};

/** A chain whose secret key is ours, and a client for tlock-js that serves it from memory. */
function localChain(schemeID = 'bls-unchained-g1-rfc9380', seed = 1) {
  const { keygen, publicKey, sign } = bls(bls12_381, { ...TIMELOCK_SCHEMES[schemeID], variant: 'basic' });
  const key = keygen(new Uint8Array(32).fill(seed));
  const [period, genesis_time, groupHash] = [3, 1_700_000_000, '11'.repeat(32)];
  const hash = hex(
    sha256(
      Buffer.concat([
        bigEndian(period, 4),
        bigEndian(genesis_time, 8),
        publicKey(key),
        bytes(groupHash),
        utf8('local'),
      ]),
    ),
  );
  const info = {
    public_key: hex(publicKey(key)),
    period,
    genesis_time,
    groupHash,
    hash,
    schemeID,
    metadata: { beaconID: 'local' },
  };
  const beacon = (round) => {
    const signature = sign(key, sha256(bigEndian(round, 8)));
    return { round, signature: hex(signature), randomness: hex(sha256(signature)) };
  };
  return {
    info,
    beacon,
    client: { options: {}, chain: () => ({ info: async () => info }), get: async (round) => beacon(round) },
  };
}

async function lock(recipient, text) {
  const encrypter = new Encrypter();
  encrypter.addRecipient(recipient);
  return armor.encode(await encrypter.encrypt(text));
}

function open(identity, armored) {
  const decrypter = new Decrypter();
  decrypter.addIdentity(identity);
  return decrypter.decrypt(armor.decode(armored), 'text');
}

describe.each(BACKENDS)('on %s', (backend) => {
  const chainOf = (info) => drand(on(backend, info.schemeID?.includes('bn254') ? 'bn254' : 'bls12_381'), info);

  vectorTest('drand/chains.json', (chains) => {
    expect(new Set(chains.map(({ info }) => info.schemeID)).size).toBe(5);
    for (const { info, beacons } of chains) {
      const { verify, randomness } = chainOf(info);
      for (const { randomness: stated, ...beacon } of beacons) {
        expect([verify(beacon), verify({ ...beacon, randomness: stated }), hex(randomness(beacon))]).toEqual([
          true,
          true,
          stated,
        ]);
        expect([
          verify({ ...beacon, round: beacon.round + 1 }),
          verify({ ...beacon, randomness: '00'.repeat(32) }),
        ]).toEqual([false, false]);
        if (info.schemeID !== 'pedersen-bls-chained') continue;
        expect(verify({ ...beacon, previous_signature: beacon.signature })).toBe(false);
        expectError(() => verify({ ...beacon, previous_signature: undefined }), 'argument', 'previous_signature');
      }
      if (!TIMELOCK_SCHEMES[info.schemeID]) expectError(() => chainOf(info).recipient(5), 'unsupported', info.schemeID);
    }
  });

  vectorTest('drand/dev_beacons.json', (beacons) => {
    expect(beacons.map(({ round, signature, ...info }) => chainOf(info).verify({ round, signature }))).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  vectorTest('drand/tlock.json', async (cases) => {
    expect(cases).toHaveLength(3);
    for (const { chain, round, signature, age_armored, plaintext } of cases) {
      const { info } = readVector('drand/chains.json').find(({ name }) => name === chain);
      const identity = chainOf(info).identity({ round, signature });
      expect(await open(identity, age_armored)).toBe(plaintext);
      expect(await open(identity, await lock(chainOf(info).recipient(round), 'ours'))).toBe('ours');
    }
  });

  test.each(Object.keys(TIMELOCK_SCHEMES))('tlock-js opens our files, and we open its: %s', async (schemeID) => {
    vi.spyOn(console, 'log').mockImplementation(() => {});
    const { info, beacon, client } = localChain(schemeID);
    const chain = chainOf(info);
    for (const round of [1, 2, 3, 4, 1_000_000]) {
      expect(`${await timelockDecrypt(await lock(chain.recipient(round), 'from optate'), client)}`).toBe('from optate');
      expect(
        await open(chain.identity(beacon(round)), await timelockEncrypt(round, Buffer.from('from tlock'), client)),
      ).toBe('from tlock');
    }
  });
});

describe('a local chain', () => {
  const { info, beacon } = localChain();
  const chain = drand(bls12_381, info);
  const genesis = 1000 * info.genesis_time;

  test('the scheme decides the tag', () => {
    expect(chain.verify(beacon(7))).toBe(true);
    expect(drand(bls12_381, { ...info, schemeID: 'bls-unchained-on-g1' }).verify(beacon(7))).toBe(false);
    expectError(() => drand(bls12_381, { ...info, schemeID: 'toString' }), 'unsupported', 'bls-unchained-g1-rfc9380');
    expectError(() => drand(bn254, info), 'curve-mismatch', 'expected bls12_381, got bn254');
  });

  test('what does not decode is false, as is a second encoding that would change the randomness', () => {
    const { G1, G2 } = bls12_381;
    const uncompressed = G1.fromHex(beacon(7).signature).toHex({ compressed: false });
    for (const signature of [uncompressed, 'ff'.repeat(48), 'xyz', G1.identity.toHex()])
      expect(chain.verify({ round: 7, signature })).toBe(false);
    for (const round of [0, 7.5, Number.NaN, 2 ** 64 + 7]) expect(chain.verify({ ...beacon(7), round })).toBe(false);
    for (const [public_key, code] of [
      ['ff', 'length'],
      [G2.identity.toHex(), 'unsafe-key'],
    ]) {
      const broken = drand(bls12_381, { ...info, public_key });
      expect([broken.verify(beacon(7)), broken.verify({ round: 7, signature: G1.identity.toHex() })]).toEqual([
        false,
        false,
      ]);
      expectError(() => broken.recipient(7), code, 'public_key');
    }
    expectError(() => chain.verify([beacon(7)]), 'argument', 'a beacon');
    expectError(() => chain.randomness({ ...beacon(7), round: 8 }), 'argument');
  });

  test("the chain's hash must be that of its info", () => {
    const changes = [
      { public_key: localChain(undefined, 2).info.public_key },
      { period: 4 },
      { genesis_time: 1 },
      { metadata: {} },
    ];
    for (const change of changes)
      expectError(() => drand(bls12_381, { ...info, ...change }), 'argument', 'chainInfo.hash');
    expectError(() => drand(bls12_381, { ...info, groupHash: undefined }), 'argument', 'groupHash');
    const { public_key, period, genesis_time, groupHash, hash, schemeID } = info;
    const v2 = {
      public_key,
      period,
      genesis_time,
      genesis_seed: groupHash,
      chain_hash: hash,
      scheme: schemeID,
      beacon_id: 'local',
    };
    expect(drand(bls12_381, v2).verify(beacon(7))).toBe(true);
    expectError(() => drand(bls12_381, { public_key, schemeID }).recipient(7), 'argument', 'hash');
    expectError(() => drand(bls12_381, { public_key, schemeID }).roundAt(genesis), 'argument', 'period');
  });

  test('a round is never earlier than the date asked for', () => {
    expect([0, 0.5, 1, 3000, 3001].map((ms) => chain.roundAt(genesis + ms))).toEqual([1, 2, 2, 2, 3]);
    for (const date of [new Date('2031-02-03T04:05:06.789Z'), new Date('+200000-01-01T00:00:00.001Z')]) {
      const round = chain.roundAt(date);
      expect([chain.timeOf(round - 1) < date, chain.timeOf(round) >= date]).toEqual([true, true]);
    }
    for (const date of [Number.NaN, new Date('soon'), Infinity, 1e30, 8.64e15 + 1, genesis - 1, info.genesis_time])
      expectError(() => chain.roundAt(date), 'range');
    expectError(() => chain.roundAt('2031-01-01'), 'argument');
    for (const round of [0, -1, 1.5, Number.NaN, 2 ** 53]) {
      expectError(() => chain.recipient(round), 'range');
      expectError(() => chain.timeOf(round), 'range');
    }
  });

  test("a file opens with its round's beacon alone, and only unchanged", async () => {
    await expect(open(chain.identity(beacon(8)), await lock(chain.recipient(9), 'later'))).rejects.toThrow(
      'no identity matched',
    );
    expectError(() => chain.identity({ ...beacon(8), round: 9 }), 'decryption');

    const fileKey = new Uint8Array(16).fill(5);
    const [{ args, body }] = chain.recipient(9).wrapFileKey(fileKey);
    const { unwrapFileKey } = chain.identity(beacon(9));
    expect(
      unwrapFileKey([
        { args: ['X25519', 'x'], body: fileKey },
        { args, body },
      ]),
    ).toEqual(fileKey);
    expect(unwrapFileKey([{ args: args.with(2, '00'.repeat(32)), body }])).toBeNull();
    const changed = [
      body.subarray(1),
      Uint8Array.of(...body, 0),
      ...Array.from(body, (byte, i) => body.with(i, byte ^ 0x20)),
    ];
    for (const other of changed) expectError(() => unwrapFileKey([{ args, body: other }]), 'decryption');
  });
});

describe('what people paste', () => {
  const chainOf = (schemeID) => {
    const found = readVector('drand/chains.json').find(({ info }) => (info.schemeID ?? info.scheme) === schemeID);
    return { ...found, chain: drand(bls12_381, found.info) };
  };
  const QUICKNET = 'bls-unchained-g1-rfc9380';

  vectorTest('reports/drand-without-scheme.json', ({ info, beacon }) => {
    for (const curve of [bls12_381, bn254]) expectError(() => drand(curve, info), 'argument', 'schemeID is missing');
    const whole = { ...info, schemeID: QUICKNET, metadata: { beaconID: 'quicknet' } };
    const { verify } = drand(
      bls12_381,
      JSON.stringify({ ...whole, period: '3', genesis_time: `${info.genesis_time}` }),
    );
    expect(
      [beacon, JSON.stringify(beacon), { ...beacon, round: '123' }, { ...beacon, round: '124' }].map(verify),
    ).toEqual([true, true, true, false]);
    expectError(() => verify({ ...beacon, round: '0x7b' }), 'argument', 'round');
    expectError(() => verify(`{"round": 5, ${JSON.stringify(beacon).slice(1)}`), 'encoding', 'twice');
  });

  vectorTest(
    'drand/chains.json',
    () => {
      const quicknet = chainOf(QUICKNET);
      const chained = chainOf('pedersen-bls-chained');
      const fastnet = chainOf('bls-unchained-on-g1');
      for (const other of [chained, fastnet]) {
        expect(quicknet.chain.verify(other.beacons[0])).toBe(false);
        expectError(() => quicknet.chain.randomness(other.beacons[0]), 'argument', 'of another chain than the info');
        expectError(() => quicknet.chain.identity(other.beacons[0]), 'decryption', 'of another chain than the info');
      }
      expectError(() => chained.chain.verify(quicknet.beacons[0]), 'argument', 'is of another chain than the info');
    },
    'a beacon of another chain is called so',
  );

  vectorTest(
    'drand/chains.json',
    () => {
      const { chain } = chainOf('bls-unchained-on-g1');
      const last = chain.roundAt(new Date('2024-11-07')) - 1;
      expect(chain.recipient(last).wrapFileKey(new Uint8Array(16))).toHaveLength(1);
      for (const round of [last + 1, chain.roundAt(new Date('2030-01-01'))])
        expectError(() => chain.recipient(round), 'range', /fastnet were destroyed on 2024-11-06/);
    },
    'fastnet takes no timelock after its end',
  );

  vectorTest('reports/round-12041125.age', (file) => {
    const { roundOf } = chainOf(QUICKNET).chain;
    for (const form of [file, `${file}`, `\n${file}`.replaceAll('\n', '\r\n'), armor.decode(`${file}`)])
      expect(roundOf(form)).toBe(12_041_125);
    expectError(() => chainOf('bls-unchained-on-g1').chain.roundOf(file), 'argument', 'one for the chain 52db9ba7');
    expectError(() => roundOf(file.subarray(0, 200)), 'encoding', 'cut short');
    expectError(() => roundOf('hello'), 'encoding', 'an age file');
  });

  test("a file's round is the earliest of its chain's", async () => {
    const [ours, other] = [1, 2].map((seed) => drand(bls12_381, localChain(undefined, seed).info));
    const encrypter = new Encrypter();
    for (const recipient of [other.recipient(3), ours.recipient(9), ours.recipient(7)])
      encrypter.addRecipient(recipient);
    const file = await encrypter.encrypt(new Uint8Array(2_000_000));
    expect([ours.roundOf(file), other.roundOf(armor.encode(file))]).toEqual([7, 3]);
  });
});
