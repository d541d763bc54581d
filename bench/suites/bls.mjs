// Ethereum's BLS signatures. Every contender starts from bytes, unless a row says that its keys are decoded, and checks
// the subgroup of each key and signature.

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
 * The functions of `optate/bls`, and those for the rows that take or give decoded keys.
 * @type {(curve: import('optate').Curve) => object}
 */
function optateBls(curve) {
  const scheme = bls(curve, OPTIONS);
  return {
    name: `optate ${curve.backend}`,
    ...scheme,
    decodeKeys: (keys) => curve.G1.fromBytesBatch(keys),
    fastAggregateVerifyDecoded: scheme.fastAggregateVerify,
    verifyOneMessage: (keys, message, signatures) =>
      scheme.verifyBatch(keys.map((publicKey, i) => ({ publicKey, message, signature: signatures[i] }))),
  };
}

/**
 * With `isNative`, only the addon and the native peer, and no rows if the addon is not built.
 * @type {(isNative: boolean, lineup: import('../lineup.mjs').Lineup) => Promise<import('../measure.mjs').Case[]>}
 */
export async function blsCases(isNative, lineup) {
  const curves = isNative ? addon(bls12_381) : backends(bls12_381);
  if (curves.length === 0) return [];
  const ours = curves.map(optateBls);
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

  const onOneMessage = (items) => items.map(({ secretKey }) => sign(secretKey, items[0].message));
  const committee = (items) => [column(items, 'publicKey'), items[0].message, aggregate(onOneMessage(items))];
  const READERS = { sign: bytesToHex, decodeKeys: (keys) => keys.map((key) => bytesToHex(key.toBytes())) };

  /**
   * With `hasDecodedKeys`, each contender decodes the first argument beforehand.
   * @type {(name: string, method: string, count: number, argumentsOf: (items: any[]) => any[], hasDecodedKeys?: boolean) => import('../measure.mjs').Case}
   */
  const row = (name, method, count, argumentsOf, hasDecodedKeys = false) => ({
    ...(count === 1 ? { name } : sized(name, count, 'signature')),
    contenders() {
      const [first, ...rest] = argumentsOf(signers(count));
      return libraries
        .filter((library) => library[method])
        .map((library) => {
          const own = hasDecodedKeys ? library.decodeKeys(first) : first;
          return { name: library.name, run: () => library[method](own, ...rest), read: READERS[method] ?? mustBeTrue };
        });
    },
  });

  return [
    row('sign', 'sign', 1, ([item]) => [item.secretKey, item.message]),
    row('verify', 'verify', 1, ([item]) => [item.publicKey, item.message, item.signature]),
    ...[10, 128, 1000].flatMap((count) => [
      row('aggregate verify', 'aggregateVerify', count, (items) => [
        column(items, 'publicKey'),
        column(items, 'message'),
        aggregate(column(items, 'signature')),
      ]),
      row('batch verify', 'verifyBatch', count, (items) => [items]),
    ]),
    ...[10, 128, 512].map((count) => row('fast aggregate verify', 'fastAggregateVerify', count, committee)),
    row('fast aggregate verify, decoded keys', 'fastAggregateVerifyDecoded', 512, committee, true),
    row(
      'batch verify on one message, decoded keys',
      'verifyOneMessage',
      128,
      (items) => [column(items, 'publicKey'), items[0].message, onOneMessage(items)],
      true,
    ),
    row('decode keys', 'decodeKeys', 512, (items) => [column(items, 'publicKey')]),
  ];
}
