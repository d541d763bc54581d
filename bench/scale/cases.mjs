// The rows of `npm run bench:scale`. Each checks its result.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { join } from 'node:path';
import { bls12_381 } from 'optate/bls12-381';
import * as bulk from 'optate/bulk';
import { createPool } from 'optate/pool';
import { root } from '../../scripts/shell.mjs';
import { depositEntry } from '../../test/support/deposits.js';
import { listsOn, OPTIONS } from '../suites/lists.mjs';
import { randomPointBytes, randomScalars } from '../suites/vectors.mjs';

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {number} length
 * @property {number} [warmUpLength]
 * @property {string} [referenceName] What `reference` does.
 * @property {(length: number) => Prepared} prepare Makes the arguments, which is not timed.
 *
 * @typedef {{ run: () => unknown, reference?: () => unknown }} Prepared
 */

const { Fr, G1 } = bls12_381;
const { operations, lists } = listsOn(bls12_381);
const pool = createPool(bls12_381, { workers: 2 });
const MESSAGE = Uint8Array.of(1);

/** @type {(method: string, lengths: number[]) => Case[]} */
const growth = (method, lengths) =>
  lengths.map((length) => ({
    name: method,
    length,
    prepare(count) {
      const args = lists[method](count);
      return { run: () => assert.notEqual(operations[method](...args), false) };
    },
  }));

/** @type {(name: string, msm: Function, length: number) => Case} */
const msmOfBytes = (name, msm, length) => ({
  name,
  length,
  prepare(count) {
    // The caller's own lists repeat a few objects, so that the memory is nearly all the call's.
    const logarithms = Array.from({ length: 4099 }, Fr.random);
    const factors = Array.from({ length: 4093 }, Fr.random);
    const cycle = (items) => new Array(count).fill(null).map((_, i) => items[i % items.length]);
    const points = cycle(logarithms.map((k) => G1.generator.mul(k)));
    const scalars = cycle(factors.map((k) => Fr.toBytes(k)));
    const total = points.reduce((sum, _, i) => sum + logarithms[i % 4099] * factors[i % 4093], 0n);
    return { run: async () => assert((await msm(points, scalars)).equals(G1.generator.mul(total))) };
  },
});

/**
 * What `make` gives, once the bytes that it was made from are freed.
 * @type {<T>(make: () => T) => Promise<T>}
 */
async function withoutGarbage(make) {
  const value = make();
  await globalThis.gc({ execution: 'async' });
  return value;
}

/** @type {(length: number) => Case} */
const msmOnVectors = (length) => ({
  name: 'msm on vectors',
  length,
  async prepare(count) {
    const curve = bulk.bls12_381;
    const points = await withoutGarbage(() => curve.G1.vector(randomPointBytes(curve, count)));
    const scalars = await withoutGarbage(() => randomScalars(curve, count));
    return { run: () => assert(!points.msm(scalars).isIdentity()) };
  },
});

/** @type {(length: number) => Case} */
const transform = (length) => ({
  name: 'fft of scalars',
  length,
  warmUpLength: 4096,
  prepare(count) {
    const scalars = randomScalars(bulk.bls12_381, count);
    return { run: () => assert.equal(scalars.fft().length, count) };
  },
});

/** @type {(threshold: number) => Case} */
const combineWithWrongPartial = (threshold) => ({
  name: 'combine, the last partial wrong',
  length: threshold,
  referenceName: 'a success',
  prepare(count) {
    const { shares, commitments } = operations.splitKey(operations.keygen(), { threshold: count, count });
    const key = operations.thresholdKey(commitments);
    const partials = shares.map((share) => key.sign(share, MESSAGE));
    const spoilt = partials.with(-1, { ...partials[0], id: count });
    return {
      run: () => assert.throws(() => key.combine(MESSAGE, spoilt), new RegExp(`for id ${count}$`)),
      reference: () => key.combine(MESSAGE, partials),
    };
  },
});

/** @type {(percent: number) => Case} */
const findInvalid = (percent) => ({
  name: `findInvalid, ${percent}% bad`,
  length: 2000,
  referenceName: 'a loop of verify',
  prepare(count) {
    const [good] = lists.verifyBatch(count);
    const items = good.map((item) => (100 * Math.random() < percent ? { ...item, message: MESSAGE } : item));
    const bad = items.flatMap(({ message }, i) => (message === MESSAGE ? [i] : []));
    return {
      run: () => assert.deepEqual(operations.findInvalid(items), bad),
      reference: () =>
        items.map(({ publicKey, message, signature }) => operations.verify(publicKey, message, signature)),
    };
  },
});

/** @type {Case[]} */
export const CASES = [
  ...growth('msm', [10_000, 100_000, 1_000_000]),
  msmOnVectors(2 ** 20),
  transform(2 ** 20),
  ...growth('pairingProduct', [1000, 10_000, 100_000]),
  ...growth('aggregateVerify', [200, 2000, 20_000]),
  ...growth('verifyBatch', [200, 2000, 20_000]),
  msmOfBytes('msm, scalars as bytes', G1.msm, 2 ** 22),
  msmOfBytes('msm, scalars as bytes', G1.msm, 2 ** 24),
  msmOfBytes('msm, scalars as bytes, on a pool', pool.G1.msm, 2 ** 22),
  ...[0, 5, 100].map(findInvalid),
  ...[667, 2731].map(combineWithWrongPartial),
  {
    name: 'splitKey, two thirds to sign',
    length: 4096,
    prepare: (count) => ({
      run: () => operations.splitKey(operations.keygen(), { threshold: Math.ceil((2 * count) / 3), count }),
    }),
  },
  {
    name: 'deposit verify, a field missing in the last',
    length: 3000,
    referenceName: 'the whole file',
    warmUpLength: 1,
    prepare(count) {
      const entries = Array.from({ length: count }, () => depositEntry());
      const command = [join(root, 'dist/esm/cli/main.js'), 'deposit', 'verify', '-', '--network', 'mainnet'];
      const statusFor = (data) =>
        spawnSync(process.execPath, command, { input: JSON.stringify(data), stdio: ['pipe', 'ignore', 'ignore'] })
          .status;
      return {
        run: () => assert.equal(statusFor(entries.with(-1, { ...entries[0], signature: undefined })), 2),
        reference: () => assert.equal(statusFor(entries), 0),
      };
    },
  },
  {
    name: 'verifyBatch on a pool, the first item wrong',
    length: 3000,
    referenceName: 'a valid batch',
    prepare(count) {
      const [items] = lists.verifyBatch(count);
      const { verifyBatch } = pool.bls(OPTIONS);
      return {
        run: async () => assert.equal(await verifyBatch(items.with(0, { ...items[0], message: MESSAGE })), false),
        reference: async () => assert.equal(await verifyBatch(items), true),
      };
    },
  },
  {
    name: 'pool calls that share one listener on a signal',
    length: 20,
    prepare: (count) => ({
      run() {
        const { signal } = new AbortController();
        const calls = Array.from({ length: count }, () => pool.G1.msm([G1.generator], [2n], { signal }));
        assert.equal(getEventListeners(signal, 'abort').length, 1);
        return Promise.all(calls);
      },
    }),
  },
];
