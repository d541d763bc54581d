import { bls12_381, bn254 } from 'optate';
import { deposit } from 'optate/deposit';
import { describe, expect, test } from 'vitest';
import { ADDRESS, credentialsFor, depositEntry } from '../../support/deposits.js';
import { bytes, eachCurve, expectError, vectorTest } from '../../support/index.js';

eachCurve(
  (curve) => {
    const { verify, findProblems } = deposit(curve);
    const fields = (data) => findProblems(data).map(({ field }) => field);

    for (const [network, other] of [
      ['mainnet', 'holesky'],
      ['holesky', 'mainnet'],
    ]) {
      vectorTest(`bls-signatures/deposit_data/${network}.json`, (file) => {
        const [entry, second] = file;
        expect([verify(file), verify(entry), findProblems(file)]).toEqual([true, true, []]);
        for (const name of [network, `0x${entry.fork_version}`])
          expect(deposit(curve, { network: name }).verify(file)).toBe(true);
        expect(deposit(curve, { network: other }).findProblems(entry)).toMatchObject([
          { index: 0, field: 'fork_version' },
        ]);
        for (const amount of [BigInt(entry.amount), `${entry.amount}`])
          expect(verify({ ...entry, amount, pubkey: `0x${entry.pubkey.toUpperCase()}` })).toBe(true);

        // The stored roots and the signature still fit each other here, so a checker that trusts the roots passes these.
        const all = ['deposit_message_root', 'deposit_data_root', 'signature'];
        expect(fields({ ...entry, withdrawal_credentials: `01${'00'.repeat(11)}${'ee'.repeat(20)}` })).toEqual(all);
        expect(fields({ ...entry, amount: entry.amount - 1 })).toEqual(all);
        expect(fields({ ...entry, pubkey: second.pubkey })).toEqual(all);
        expect(fields({ ...entry, signature: second.signature })).toEqual(all.slice(1));
        for (const root of all.slice(0, 2)) expect(fields({ ...entry, [root]: second[root] })).toEqual([root]);
        for (const network_name of [other, ` ${other.toUpperCase()}`, 'gnosis'])
          expect(fields({ ...entry, network_name })).toEqual(['network_name']);
        expect(fields({ ...entry, amount: 999_999_999 })).toContain('amount');
        expect(fields({ ...entry, network_name: 'sepolia', fork_version: '90000069' })).toEqual(['signature']);
        expect(findProblems([entry, { ...second, pubkey: 'ff'.repeat(48) }]).map(({ index }) => index)).toEqual([
          1, 1, 1,
        ]);
      });
    }
  },
  ['bls12_381'],
);

test('a malformed file throws, and names the field', () => {
  const { verify } = deposit(bls12_381);
  const zeros = (length) => '00'.repeat(length);
  const roots = { deposit_message_root: zeros(32), deposit_data_root: zeros(32) };
  const entry = {
    pubkey: zeros(48),
    withdrawal_credentials: zeros(32),
    amount: 1,
    signature: zeros(96),
    fork_version: zeros(4),
    ...roots,
  };
  expect([verify(entry), verify([])]).toEqual([false, false]);
  for (const field of Object.keys(entry).filter((name) => !(name in roots)))
    expectError(() => verify([entry, { ...entry, [field]: undefined }]), 'argument', `data[1].${field}`);
  expectError(() => verify({ ...entry, pubkey: zeros(47) }), 'length', 'pubkey');
  for (const amount of [2 ** 53, 1.5, '32e9']) expectError(() => verify({ ...entry, amount }), 'argument', 'amount');
  for (const amount of [-1, 2n ** 64n]) expectError(() => verify({ ...entry, amount }), 'range', 'amount');
  expectError(() => verify('[]'), 'argument', 'Parse JSON first');
  expectError(() => deposit(bls12_381, { network: 'main' }), 'argument', "'mainnet'");
  expectError(() => deposit(bn254), 'curve-mismatch');
});

describe('a well-signed deposit', () => {
  const problems = (data, options) =>
    deposit(bls12_381, options)
      .findProblems(data)
      .map(({ field, message }) => `${field}: ${message}`);
  const expectProblem = (data, pattern, options) => {
    expect(problems(data, options)).toEqual([expect.stringMatching(pattern)]);
    expect(deposit(bls12_381, options).verify(data)).toBe(false);
  };
  const expectValid = (data, options) => {
    expect(problems(data, options)).toEqual([]);
    expect(deposit(bls12_381, options).verify(data)).toBe(true);
  };
  const address = ADDRESS.slice(2);
  const blsCredentials = `00${'ab'.repeat(31)}`;

  test.each([
    ['the address before its padding', `01${address}${'00'.repeat(11)}`, 'bytes 1 to 11'],
    ['a stray first byte', `0280${credentialsFor('02').slice(4)}`, 'bytes 1 to 11'],
    ['a stray last byte', `01${'00'.repeat(10)}01${address}`, 'bytes 1 to 11'],
    ['the prefix 03', credentialsFor('03'), 'prefix 03'],
    ['the prefix ff', credentialsFor('ff'), 'prefix ff'],
    ['the zero address', `01${'00'.repeat(31)}`, 'zero address'],
    ['the zero address, compounding', `02${'00'.repeat(31)}`, 'zero address'],
    ['an address under 00', credentialsFor('00'), 'padded address'],
    ['an address under 00, before its padding', `00${address}${'00'.repeat(11)}`, 'padded address'],
    ['only zeros', '00'.repeat(32), 'padded address'],
  ])('loses its ether with %s', (_, credentials, message) => {
    expectProblem(depositEntry({ credentials }), `^withdrawal_credentials: .*${message}`);
  });

  test.each([
    [blsCredentials, 32e9],
    [credentialsFor('01'), 32e9],
    [credentialsFor('02'), 2048e9],
  ])('under %s stakes at most %d gwei', (credentials, gwei) => {
    expectValid([depositEntry({ credentials, gwei }), depositEntry({ credentials, gwei: 1e9 })]);
    expectProblem(depositEntry({ credentials, gwei: gwei + 1 }), '^amount: .*at most');
  });

  test.each(['network_name', 'eth2_network_name'])('must be for the network in its %s', (field) => {
    const genesis = {
      holesky: '01017000',
      gnosis: '00000064',
      chiado: '0000006f',
      ephemery: '1000101b',
      goerli: '00001020',
    };
    for (const [name, fork] of Object.entries(genesis)) {
      expectValid(depositEntry({ fork, [field]: name }), { network: name });
      for (const other of ['mainnet', name === 'gnosis' ? 'chiado' : 'gnosis'])
        expectProblem(depositEntry({ fork, [field]: other }), '^network_name');
    }
    for (const [name, fork] of [
      ['prater', '00001020'],
      ['xdai', '00000064'],
      ['kurtosis', '10000038'],
    ])
      expectValid(depositEntry({ fork, [field]: name }));
  });

  test("must be for its network's genesis, and not a later fork", () => {
    for (const fork of ['01000000', '06000000', '90000074', '05017000', '60000910', '04000064', '0500006f', '03001020'])
      expectProblem(depositEntry({ fork }), '^fork_version: .*later fork');
    expectValid(depositEntry({ fork: '01020304' }));
    expectValid(depositEntry({ fork: '06000000' }), { network: '06000000' });
  });

  test('must pay the expected address', () => {
    for (const prefix of ['01', '02']) {
      const entry = depositEntry({ credentials: credentialsFor(prefix) });
      for (const withdrawalAddress of [ADDRESS, bytes(ADDRESS)]) expectValid(entry, { withdrawalAddress });
      // The address is one of EIP-55's examples, so this tests its checksum too.
      expectProblem(entry, `would pay ${ADDRESS}, and not 0x1111`, { withdrawalAddress: '11'.repeat(20) });
    }
    expectProblem(depositEntry({ credentials: blsCredentials }), 'BLS key', { withdrawalAddress: ADDRESS });
    expectError(() => deposit(bls12_381, { withdrawalAddress: credentialsFor('01') }), 'length', '20 bytes');
  });

  test('may repeat a key only as a top-up that was asked for', () => {
    const secretKey = '01'.repeat(32);
    const first = depositEntry({ secretKey });
    const topUp = { ...first, pubkey: `0x${first.pubkey.toUpperCase()}` };
    expectProblem([first, depositEntry(), topUp], '^pubkey: .*item 0 too');
    expectValid([first, topUp], { allowTopUps: true });
    expectProblem([first, depositEntry({ secretKey, credentials: credentialsFor('02') })], 'ignore', {
      allowTopUps: true,
    });
  });

  test('needs only four fields if the network is given', () => {
    const { pubkey, withdrawal_credentials, amount, signature } = depositEntry({ fork: '10000910' });
    const entry = { pubkey, withdrawal_credentials, amount, signature };
    expectValid(entry, { network: 'hoodi' });
    expectProblem(entry, '^signature', { network: 'mainnet' });
    expectError(() => problems(entry), 'argument', /fork_version.*option network/);
  });

  vectorTest('reports/ethdo-deposit.json', (entry) => {
    expectValid(entry, { network: '01020304' });
    expect(problems({ ...entry, value: 31e9 }, { network: '01020304' })).toHaveLength(2);
  });
});
