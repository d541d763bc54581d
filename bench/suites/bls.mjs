// Ethereum's BLS signatures. Every contender starts from bytes, and checks the subgroup of each key and signature.

import { bytesToHex } from '@noble/hashes/utils.js';
import { bls12_381 } from 'optate';
import { bls } from 'optate/bls';
import { mustBeTrue, sized } from '../measure.mjs';
import { importInNode } from '../node-only.mjs';
import { addon, backends } from '../peers/optate.mjs';

const OPTIONS = { keys: 'G1', variant: 'pop' };

/** Each has the functions of `optate/bls`. */
const PORTABLE_PEERS = {
  'bls-eth-wasm': async () => (await import('../peers/bls-eth-wasm.mjs')).blsEthWasm(),
  noble: async () => (await import('../peers/noble.mjs')).nobleBls(),
};
const NATIVE_PEERS = { '@chainsafe/blst': async () => (await importInNode('./peers/blst.mjs')).nativeBlst() };

/**
 * With `isNative`, only the addon and the native peer, and no rows if the addon is not built.
 * @type {(isNative: boolean, lineup: import('../lineup.mjs').Lineup) => Promise<import('../measure.mjs').Case[]>}
 */
export async function blsCases(isNative, lineup) {
  const curves = isNative ? addon(bls12_381) : backends(bls12_381);
  if (curves.length === 0) return [];
  const ours = curves.map((curve) => ({ name: `optate ${curve.backend}`, ...bls(curve, OPTIONS) }));
  const libraries = [
    ...ours,
    ...(isNative ? [] : await lineup.peers(PORTABLE_PEERS)),
    ...(globalThis.process ? await lineup.peers(NATIVE_PEERS) : []),
  ];
  const [{ keygen, publicKey, sign, aggregate }] = ours;

  const signers = (count) =>
    Array.from({ length: count }, () => {
      const [secretKey, message] = [keygen(), keygen()];
      return { secretKey, publicKey: publicKey(secretKey), message, signature: sign(secretKey, message) };
    });
  const column = (items, field) => items.map((item) => item[field]);

  /** @type {(name: string, method: string, count: number, argumentsOf: (items: any[]) => any[]) => import('../measure.mjs').Case} */
  const row = (name, method, count, argumentsOf) => ({
    ...(count === 1 ? { name } : sized(name, count, 'signature')),
    contenders() {
      const args = argumentsOf(signers(count));
      const read = method === 'sign' ? bytesToHex : mustBeTrue;
      return libraries
        .filter((library) => library[method])
        .map((library) => ({ name: library.name, run: () => library[method](...args), read }));
    },
  });

  return [
    row('sign', 'sign', 1, ([item]) => [item.secretKey, item.message]),
    row('verify', 'verify', 1, ([item]) => [item.publicKey, item.message, item.signature]),
    ...[10, 100, 1000].flatMap((count) => [
      row('aggregate verify', 'aggregateVerify', count, (items) => [
        column(items, 'publicKey'),
        column(items, 'message'),
        aggregate(column(items, 'signature')),
      ]),
      row('fast aggregate verify', 'fastAggregateVerify', count, (items) => [
        column(items, 'publicKey'),
        items[0].message,
        aggregate(items.map(({ secretKey }) => sign(secretKey, items[0].message))),
      ]),
      row('batch verify', 'verifyBatch', count, (items) => [items]),
    ]),
  ];
}
