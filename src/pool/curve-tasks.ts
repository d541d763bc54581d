/** What a worker does for the curve's own operations. Their inputs and outputs are bare limbs. */
import { packedMsm } from '../bulk/chunks.js';
import * as chunks from '../curve/chunks.js';
import { typesOf } from '../curve/internals.js';
import type { ScalarList } from '../curve/scalar-list.js';
import type { PointGroupId } from '../generated/numbers.js';
import type { Registration } from '../plan.js';
import type { Pair } from '../runtime/kinds.js';
import type { Packed } from '../runtime/scratch.js';

export interface MsmInput {
  readonly group: PointGroupId;
  /** The limbs of the points, one after another. */
  readonly points: Packed;
  readonly scalars: ScalarList;
}

/** Takes an {@link MsmInput}, and gives a point. */
export const MSM: Registration = {
  name: 'msm',
  perform(curve, input) {
    const { group, points, scalars } = input as MsmInput;
    const length = points.length / scalars.integers.length;
    const bases = scalars.integers.map((_, i) => points.subarray(i * length, (i + 1) * length));
    return chunks.msm(typesOf(curve).gt.core, group, bases, scalars);
  },
};

/** A part of a vector of points, and the same part of a vector of scalars. */
export interface VectorMsmInput {
  readonly group: PointGroupId;
  readonly points: Packed;
  readonly scalars: Packed;
}

/** Takes a {@link VectorMsmInput}, and gives a point. */
export const VECTOR_MSM: Registration = {
  name: 'vectorMsm',
  perform(curve, input) {
    const { group, points, scalars } = input as VectorMsmInput;
    return packedMsm(typesOf(curve).gt.core, group, points, scalars);
  },
};

/** Takes pairs, and gives a Miller value. */
export const MILLER_LOOP: Registration = {
  name: 'millerLoop',
  perform: (curve, pairs) => chunks.millerLoop(typesOf(curve).gt.core, pairs as Pair[]),
};
