// A pool of two workers beside the same calls on the caller's thread.
import { bls12_381 } from 'optate';
import { createPool } from 'optate/pool';
import { mustBeTrue } from '../measure.mjs';
import { backends } from '../peers/optate.mjs';
import { listsOn, OPTIONS } from './lists.mjs';

/**
 * Both contenders run on the fastest back end that is wanted.
 * @type {(lineup: import('../lineup.mjs').Lineup) => import('../measure.mjs').Case[]}
 */
export function poolCases(lineup) {
  const curve = backends(bls12_381).find(({ backend }) => lineup.wants(`optate ${backend}`)) ?? bls12_381;
  const { operations, lists } = listsOn(curve);
  const pool = createPool(curve, { workers: 2 });
  const pooled = { msm: pool.G1.msm, pairingProduct: pool.pairingProduct, ...pool.bls(OPTIONS) };
  return [
    ['aggregateVerify', 1000],
    ['verifyBatch', 1000],
    ['pairingProduct', 1000],
    ['msm', 65_536],
  ].map(([method, length]) => ({
    name: `${method} ${length}`,
    note: `Both ran on ${curve.backend}, the fastest of the back ends that were picked.`,
    contenders() {
      const args = lists[method](length);
      const read = (result) => (typeof result === 'boolean' ? mustBeTrue(result) : result);
      return [
        { name: 'optate/pool', run: () => pooled[method](...args), read, isAsync: true },
        { name: 'one thread', run: () => operations[method](...args), read },
      ];
    },
  }));
}
