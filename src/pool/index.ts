import { groupTypeOf } from '../curve/element.js';
import type { Curve, CurveName } from '../curve/types.js';
import { OptateError } from '../errors.js';
import { optionsArgument } from '../input.js';
import { curveArgument, integerArgument } from '../protocols/arguments.js';
import { poolBls } from './bls.js';
import { Call, type Start } from './call.js';
import { msm, pairingProduct } from './curve.js';
import type { Setup } from './messages.js';
import { Scheduler } from './scheduler.js';
import { processorCount } from './threads.js';
import type { Pool, PoolGroup, PoolOptions } from './types.js';

export type { CallOptions, Pool, PoolBls, PoolGroup, PoolOptions } from './types.js';

const MOST_WORKERS = 256;

function setupOf(curve: Curve): Setup {
  const { loader, scalarLength: _, hashCloudflare: __, ...declaration } = groupTypeOf(curve.G1).context;
  return { declaration, backend: loader.backend, code: loader.core.code } as Setup;
}

/** Runs a curve's long operations on worker threads. Workers start when needed, and idle ones keep no process alive. */
export function createPool<N extends CurveName>(curve: Curve<N>, options?: PoolOptions): Pool<N> {
  const checked = curveArgument(curve, 'createPool: curve');
  const given = optionsArgument(options, 'createPool', ['workers']).workers ?? Math.min(processorCount(), MOST_WORKERS);
  const workers = integerArgument(given, 'createPool: workers', 1, MOST_WORKERS);
  const scheduler = new Scheduler(workers, () => setupOf(checked));
  const calls = new Set<Call>();
  let isOpen = true;

  const closed = (name: string): OptateError => new OptateError('argument', `${name}: the pool is closed`);

  const start: Start = async (name, options, body) => {
    const call = new Call(name, options, scheduler, workers);
    calls.add(call);
    try {
      // Reading the options may have closed it.
      if (!isOpen) throw closed(name);
      const result = await body(call);
      call.check();
      return result;
    } finally {
      calls.delete(call);
      call.end();
    }
  };

  const group = (kind: 0 | 1): PoolGroup<unknown> =>
    Object.freeze<PoolGroup<unknown>>({
      msm: (points, scalars, options) =>
        start(`G${kind + 1}.msm`, options, (call) => msm(call, checked, kind, points, scalars)),
    });

  return Object.freeze({
    workers,
    G1: group(0),
    G2: group(1),
    pairingProduct: (pairs: unknown, options: unknown) =>
      start('pairingProduct', options, (call) => pairingProduct(call, checked, pairs)),
    pairingCheck: (pairs: unknown, options: unknown) =>
      start('pairingCheck', options, async (call) => (await pairingProduct(call, checked, pairs)).isIdentity()),
    bls: (options: unknown) => poolBls(checked, options, start),
    close(): void {
      isOpen = false;
      // The newest first, so that no waiting call is given a worker on the way.
      for (const call of [...calls].reverse()) call.abort(closed(call.name));
      scheduler.stop();
    },
  }) as Pool<N>;
}
