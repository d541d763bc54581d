/** MSM on packed points and scalars of any length, for a vector's method and for a pool's workers. */
import { total } from '../curve/chunks.js';
import * as calls from '../generated/calls/bulk.js';
import { GroupId, type PointGroupId } from '../generated/numbers.js';
import type { Core } from '../runtime/core.js';
import { pointCount } from '../runtime/kinds.js';
import { Refusal } from '../runtime/refusal.js';
import { type Limbs, outOfMemory, type Packed } from '../runtime/scratch.js';

/** The terms in one call of `pointsMsm`. These keep its working memory near 60 MB. */
export const MSM_CHUNK: Readonly<Record<PointGroupId, number>> = { [GroupId.G1]: 2 ** 18, [GroupId.G2]: 2 ** 17 };

/** The result of a call that refuses only if memory runs out. */
export function unlessOutOfMemory<T>(result: T | Refusal): T {
  if (result instanceof Refusal) throw outOfMemory();
  return result;
}

/** Some of the `length` items that are packed in an array. */
function itemsIn(packed: Packed, length: number, start: number, end: number): Packed {
  const words = packed.length / length;
  return packed.subarray(start * words, end * words);
}

/** The sum of each point times its scalar, in variable time. */
export function packedMsm(core: Core, group: PointGroupId, points: Packed, scalars: Packed): Limbs {
  const length = pointCount(core, group, points);
  // Equal chunks, since a short last one would have narrow windows.
  const chunk = Math.ceil(length / Math.ceil(length / MSM_CHUNK[group]));
  return total(core, group, length, chunk, (start, end) =>
    unlessOutOfMemory(
      calls.pointsMsm(core, group, itemsIn(points, length, start, end), itemsIn(scalars, length, start, end)),
    ),
  );
}
