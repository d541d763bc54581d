/** Vectors of scalars. */
import type { Context } from '../curve/context.js';
import type { CurveName } from '../curve/types.js';
import { isValue, scalarArgument, unwrap } from '../curve/value.js';
import * as calls from '../generated/calls/bulk.js';
import { describe, isBytes, listLength, refuse } from '../input.js';
import { readBigint, toBigint } from '../integers.js';
import { MAX_LIST } from '../limits.js';
import type { Refusal } from '../runtime/refusal.js';
import { outOfMemory, type Packed, type RawInteger } from '../runtime/scratch.js';
import type { Domain } from './domain.js';
import { allocating, CHUNK, encodingsArgument, forEachChunk, open, VectorType, VectorValue } from './vector.js';

export class ScalarVectorType<N extends CurveName> extends VectorType<N, bigint, ScalarVectorValue<N>> {
  readonly longestTransform = MAX_LIST;

  constructor(context: Context<N>) {
    super(context, 'scalar vector');
  }

  protected itemSize(): number {
    return calls.scalarItemSize(this.core);
  }

  wrap(packed: Packed): ScalarVectorValue<N> {
    return new ScalarVectorValue(this, packed);
  }

  unpack(packed: Packed): bigint[] {
    const width = this.context.scalarLength;
    const view = new DataView(this.encode(packed).buffer);
    return Array.from({ length: this.lengthOf(packed) }, (_, i) => readBigint(view, i * width, width));
  }

  transform(packed: Packed, { generator, shift }: Domain, isInverse: boolean): Refusal | undefined {
    return calls.scalarsTransform(this.core, packed, generator, shift, isInverse);
  }

  encode(packed: Packed): Uint8Array<ArrayBuffer> {
    const width = this.context.scalarLength;
    const length = this.lengthOf(packed);
    const bytes = allocating('toBytes', () => new Uint8Array(length * width));
    forEachChunk(length, CHUNK, (start, end) =>
      calls.scalarsEncode(this.core, this.part(packed, start, end), bytes.subarray(start * width, end * width)),
    );
    return bytes;
  }

  /** The vector for a caller's list, bytes or vector. */
  from(value: unknown, what: string): ScalarVectorValue<N> {
    return this.wrap(isBytes(value) ? this.#decode(value, what) : this.listArgument(value, what));
  }

  /** The limbs of a caller's vector or list, which has this length if one is given. */
  listArgument(value: unknown, what: string, length?: number): Packed {
    const vector = isValue(value) ? (unwrap(value, what, this) as Packed) : undefined;
    if (!vector && !Array.isArray(value)) refuse('argument', what, 'an array or a vector of scalars', describe(value));
    const found = vector ? this.lengthOf(vector) : listLength(value, what, MAX_LIST);
    if (length !== undefined && found !== length) refuse('length', what, `${length}, one for each item`, `${found}`);
    return (
      vector ?? this.#reduce(found, what, (i) => scalarArgument((value as unknown[])[i], `${what}[${i}]`, this.context))
    );
  }

  /** A function from a chunk's bounds to its operands. A caller gives one for each of `length` items, or one for all. */
  operandsArgument(value: unknown, what: string, length: number): (start: number, end: number) => Packed {
    if (typeof value !== 'object' || value === null || isBytes(value)) {
      const one = this.#reduce(1, what, () => scalarArgument(value, what, this.context));
      return () => one;
    }
    const all = this.listArgument(value, what, length);
    return (start, end) => this.part(all, start, end);
  }

  #reduce(length: number, what: string, integerAt: (index: number) => RawInteger): Packed {
    const packed = this.allocate(length, what);
    forEachChunk(length, CHUNK, (start, end) => {
      const integers = Array.from({ length: end - start }, (_, i) => integerAt(start + i));
      calls.scalarsReduce(this.core, integers, this.part(packed, start, end));
    });
    return packed;
  }

  #decode(value: Uint8Array, what: string): Packed {
    const width = this.context.scalarLength;
    const bytes = encodingsArgument(value, what, width);
    const packed = this.allocate(bytes.length / width, what);
    forEachChunk(bytes.length / width, CHUNK, (start, end) => {
      const refusal = calls.scalarsDecode(
        this.core,
        bytes.subarray(start * width, end * width),
        this.part(packed, start, end),
      );
      if (!refusal) return;
      refuse('range', `${what}, item ${start + refusal.index}`, 'a big-endian value below Fr.order', 'one that is not');
    });
    return packed;
  }
}

/** Applies a call to each item of a vector and its operand. */
function itemwise<N extends CurveName>(
  vector: ScalarVectorValue<N>,
  other: unknown,
  name: string,
  call: typeof calls.scalarsAdd,
): ScalarVectorValue<N> {
  const [type, packed] = open(vector, ScalarVectorType);
  const operands = type.operandsArgument(other, `${name}: other`, type.lengthOf(packed));
  return type.changed(packed, name, (part, start, end) => call(type.core, part, operands(start, end)));
}

export class ScalarVectorValue<N extends CurveName> extends VectorValue<
  N,
  bigint,
  ScalarVectorValue<N>,
  ScalarVectorType<N>
> {
  add(other: unknown): ScalarVectorValue<N> {
    return itemwise(this, other, 'add', calls.scalarsAdd);
  }

  sub(other: unknown): ScalarVectorValue<N> {
    return itemwise(this, other, 'sub', calls.scalarsSub);
  }

  mul(other: unknown): ScalarVectorValue<N> {
    return itemwise(this, other, 'mul', calls.scalarsMul);
  }

  inv(): ScalarVectorValue<N> {
    const [type, packed] = open(this, ScalarVectorType);
    return type.changed(packed, 'inv', (part, start) => {
      const refusal = calls.scalarsInvert(type.core, part);
      if (refusal?.code === 'limit') throw outOfMemory();
      if (refusal) refuse('range', `inv: item ${start + refusal.index}`, 'a value that has an inverse', 'zero');
    });
  }

  /** Horner's rule from the top chunk down. The value so far is one more coefficient on top of the next chunk. */
  evaluate(x: unknown): bigint {
    const [type, packed] = open(this, ScalarVectorType);
    const point = scalarArgument(x, 'evaluate: x', type.context);
    let value: RawInteger = 0n;
    for (let end = type.lengthOf(packed); end > 0; end -= CHUNK) {
      value = calls.scalarsEvaluate(type.core, type.part(packed, Math.max(end - CHUNK, 0), end), value, point);
    }
    return typeof value === 'bigint' ? value : toBigint(value);
  }

  toBytes(options?: unknown): Uint8Array<ArrayBuffer> {
    const [type, packed] = open(this, ScalarVectorType);
    if (options !== undefined)
      refuse('argument', 'toBytes: options', 'none, as scalars have one format', describe(options));
    return type.encode(packed);
  }
}
