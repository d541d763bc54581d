/** The verifiers of `lists.ts`, as methods that run on a pool. */
import type { Curve } from '../../curve/types.js';
import type { RunOnPool } from '../../plan.js';
import type { PoolBls } from '../pooled-types.js';
import { aggregateVerify, findInvalid, verifyBatch } from './lists.js';
import { Scheme } from './scheme.js';

export function pooledBls(curve: Curve, options: unknown, run: RunOnPool): PoolBls<unknown, unknown> {
  const scheme = new Scheme(curve, options);
  // This throws now for a hash that workers lack, and not at the first call.
  scheme.recipe();
  return Object.freeze<PoolBls<unknown, unknown>>({
    aggregateVerify: (publicKeys, messages, signature, options) =>
      run('aggregateVerify', options, (runner) => aggregateVerify(runner, scheme, publicKeys, messages, signature)),
    verifyBatch: (items, options) => run('verifyBatch', options, (runner) => verifyBatch(runner, scheme, items)),
    findInvalid: (items, options) => run('findInvalid', options, (runner) => findInvalid(runner, scheme, items)),
  });
}
