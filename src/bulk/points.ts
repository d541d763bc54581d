/** Vectors of points. */
import { decodeRandomness, SHARED_TEST_CHUNK, total } from '../curve/chunks.js';
import type { ListForm } from '../curve/codec.js';
import type { PointType } from '../curve/point.js';
import type { CurveName } from '../curve/types.js';
import { isValue, unwrap } from '../curve/value.js';
import * as calls from '../generated/calls/bulk.js';
import type { PointGroupId } from '../generated/numbers.js';
import { describe, isBytes, listLength, refuse } from '../input.js';
import { MAX_LIST } from '../limits.js';
import type { Refusal } from '../runtime/refusal.js';
import { outOfMemory, type Packed } from '../runtime/scratch.js';
import { MSM_CHUNK, packedMsm, unlessOutOfMemory } from './chunks.js';
import type { Domain } from './domain.js';
import type { ScalarVectorType } from './scalars.js';
import type { FixedBases } from './types.js';
import { allocating, CHUNK, encodingsArgument, forEachChunk, open, VectorType, VectorValue } from './vector.js';

/** The most points in a transform. It takes a multiplication for each point and level, so this many take half an hour. */
const LONGEST_TRANSFORM = 2 ** 21;

/** The points in one call of `pointsSum`. Each call ends with a few additions that have an inversion to themselves. */
const SUM_CHUNK = 2 ** 14;

export class PointVectorType<N extends CurveName, P> extends VectorType<N, P, PointVectorValue<N, P>> {
  readonly longestTransform = LONGEST_TRANSFORM;
  readonly group: PointType<N, PointGroupId, unknown, P>;
  readonly scalars: ScalarVectorType<N>;

  constructor(group: PointType<N, PointGroupId, unknown, P>, scalars: ScalarVectorType<N>) {
    super(group.context, `${group.name} vector`);
    this.group = group;
    this.scalars = scalars;
  }

  protected itemSize(): number {
    return calls.pointItemSize(this.core, this.group.id);
  }

  wrap(packed: Packed): PointVectorValue<N, P> {
    return new PointVectorValue(this, packed);
  }

  unpack(packed: Packed): P[] {
    return calls.pointsUnpack(this.core, this.group.id, packed).map((limbs) => this.group.wrap(limbs));
  }

  transform(packed: Packed, { generator, shift }: Domain, isInverse: boolean): Refusal | undefined {
    return calls.pointsTransform(this.core, this.group.id, packed, generator, shift, isInverse);
  }

  /** The vector for a caller's list, bytes or vector. */
  from(value: unknown, options: unknown): PointVectorValue<N, P> {
    const call = `${this.group.name}.vector`;
    const what = `${call}: points`;
    const form = this.group.codec.listForm(options, call);
    return this.wrap(isBytes(value) ? this.#decode(value, form, what) : this.listArgument(value, what));
  }

  /** The limbs of a caller's vector or list. */
  listArgument(value: unknown, what: string): Packed {
    if (isValue(value)) return unwrap(value, what, this) as Packed;
    if (!Array.isArray(value)) refuse('argument', what, 'an array or a vector of points', describe(value));
    return this.#pack(value, what);
  }

  #pack(list: readonly unknown[], what: string): Packed {
    const length = listLength(list, what, MAX_LIST);
    const packed = this.allocate(length, what);
    forEachChunk(length, CHUNK, (start, end) => {
      const points = Array.from({ length: end - start }, (_, i) =>
        unwrap(list[start + i], `${what}[${start + i}]`, this.group),
      );
      calls.pointsPack(this.core, this.group.id, points, this.part(packed, start, end));
    });
    return packed;
  }

  #decode(value: Uint8Array, { format, compressed, stride }: ListForm, what: string): Packed {
    const { core, id, codec } = this.group;
    const form = compressed ? 'compressed' : 'uncompressed';
    const bytes = encodingsArgument(value, what, stride, `${format} format, ${form}`);
    const packed = this.allocate(bytes.length / stride, what);
    forEachChunk(bytes.length / stride, SHARED_TEST_CHUNK, (start, end) => {
      const encodings = bytes.slice(start * stride, end * stride);
      const random = decodeRandomness(core, id, end - start);
      const refusal = calls.pointsDecode(
        core,
        id,
        format,
        compressed,
        encodings,
        random,
        this.part(packed, start, end),
      );
      if (!refusal) return;
      if (refusal.code === 'limit') throw outOfMemory();
      const { index } = refusal;
      codec.refuse(
        refusal,
        encodings.subarray(index * stride, (index + 1) * stride),
        format,
        `${what}, ${form} item ${start + index}`,
      );
    });
    return packed;
  }
}

export class PointVectorValue<N extends CurveName, P> extends VectorValue<
  N,
  P,
  PointVectorValue<N, P>,
  PointVectorType<N, P>
> {
  sum(): P {
    const [type, packed] = open(this, PointVectorType);
    const { core, id } = type.group;
    return type.group.wrap(
      total(core, id, type.lengthOf(packed), SUM_CHUNK, (start, end) =>
        unlessOutOfMemory(calls.pointsSum(core, id, type.part(packed, start, end))),
      ),
    );
  }

  msm(scalars: unknown): P {
    const [type, packed] = open(this, PointVectorType);
    const factors = type.scalars.listArgument(scalars, 'msm: scalars', type.lengthOf(packed));
    return type.group.wrap(packedMsm(type.core, type.group.id, packed, factors));
  }

  mulEach(scalars: unknown): PointVectorValue<N, P> {
    const [type, packed] = open(this, PointVectorType);
    const factors = type.scalars.operandsArgument(scalars, 'mulEach: scalars', type.lengthOf(packed));
    return type.changed(packed, 'mulEach', (part, start, end) =>
      unlessOutOfMemory(calls.pointsMul(type.core, type.group.id, part, factors(start, end))),
    );
  }

  precompute(): FixedBases<N, P> {
    const [type, packed] = open(this, PointVectorType);
    const { core, id } = type.group;
    const length = type.lengthOf(packed);
    const tableLength = length <= MSM_CHUNK[id] ? calls.basesLength(core, id, length) : length;
    // A table has a bounded size, so that of a long vector would hold nothing but the points.
    const table = tableLength > length ? type.allocate(tableLength, 'precompute') : undefined;
    if (table) unlessOutOfMemory(calls.basesBuild(core, id, packed, table));

    function msm(scalars: unknown): P {
      const factors = type.scalars.listArgument(scalars, 'msm: scalars', length);
      return type.group.wrap(
        table ? unlessOutOfMemory(calls.basesMsm(core, id, table, factors)) : packedMsm(core, id, packed, factors),
      );
    }
    return Object.freeze({ length, msm });
  }

  toBytes(options?: unknown): Uint8Array<ArrayBuffer> {
    const [type, packed] = open(this, PointVectorType);
    const { core, id, codec } = type.group;
    const { format, compressed, stride } = codec.listForm(options, 'toBytes');
    const length = type.lengthOf(packed);
    const bytes = allocating('toBytes', () => new Uint8Array(length * stride));
    forEachChunk(length, CHUNK, (start, end) => {
      const room = bytes.subarray(start * stride, end * stride);
      calls.pointsEncode(core, id, type.part(packed, start, end), format, compressed, room);
    });
    return bytes;
  }
}
