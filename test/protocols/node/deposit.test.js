import { bls12_381, bn254 } from 'optate';
import { deposit } from 'optate/deposit';
import { expect, test } from 'vitest';
import { eachCurve, expectError, vectorTest } from '../../support/index.js';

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
        expect(fields({ ...entry, amount: entry.amount + 1 })).toEqual(all);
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
  for (const field of Object.keys(entry))
    expectError(() => verify([entry, { ...entry, [field]: undefined }]), 'argument', `data[1].${field}`);
  expectError(() => verify({ ...entry, pubkey: zeros(47) }), 'length', 'pubkey');
  for (const amount of [2 ** 53, 1.5, '32e9']) expectError(() => verify({ ...entry, amount }), 'argument', 'amount');
  for (const amount of [-1, 2n ** 64n]) expectError(() => verify({ ...entry, amount }), 'range', 'amount');
  expectError(() => verify('[]'), 'argument', 'Parse JSON first');
  expectError(() => deposit(bls12_381, { network: 'main' }), 'argument', "'mainnet'");
  expectError(() => deposit(bn254), 'curve-mismatch');
});
