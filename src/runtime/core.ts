/**
 * The calls into one engine, and the only code that knows its scratch area.
 *
 * Each copies its arguments to the scratch area, makes one call (or one a chunk) and copies the result out.
 * Arguments must already be valid. `rust/calls` is the other side.
 */
import { type ErrorCode, OptateError } from '../errors.js';
import { readBigint, writeBigint } from '../integers.js';
import type { Code, Engine } from './engine.js';

/** G1, G2 or GT. */
export type Kind = 0 | 1 | 2;

/**
 * A value in the back end's own representation: doubles, or 32-bit halves of limbs. Never changed, and never shown to users.
 * Elements are plain arrays, which engines allocate several times faster than typed ones; tables are typed.
 */
export type Limbs = ArrayLike<number>;

/** A `bigint` in [0, 2²⁵⁶), or 32 big-endian bytes. */
export type RawScalar = bigint | Uint8Array;

/** A G1 point with a G2 point, or with its prepared lines. */
export type RawPair = readonly [Limbs, Limbs];

/** Why the input at `index` was refused. */
export interface Refusal {
  readonly code: ErrorCode;
  readonly index: number;
}

/** By status, from 1. */
const CODES: readonly ErrorCode[] = [
  'length',
  'encoding',
  'range',
  'not-on-curve',
  'not-in-subgroup',
  'unsupported',
  'limit',
];

const SCALAR = 32;
const INTEGER = 48;
const MAX_ENCODING = 576;
const RECORD = MAX_ENCODING + 16;

/** Always reserved: enough for any call that takes no list. The largest argument is a table for GT. */
const SCRATCH = 2 ** 18;

/** Items in one call. The MSM's chunks keep its working memory near 60 MB. */
const CHUNK = { pairs: 32, list: 128, msm: [65_536, 16_384] } as const;

export class Core {
  readonly #engine: Engine;
  /** The bytes in one number of `Limbs`. */
  readonly #word: number;
  /** Of an element, by kind. */
  readonly #sizes: readonly [number, number, number];
  #capacity = 0;
  #bytes!: Uint8Array;
  #words!: Float64Array | Int32Array;
  #view!: DataView;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#word = engine.Words.BYTES_PER_ELEMENT;
    this.#resize(SCRATCH);
    this.#sizes = [engine.calls.size(0), engine.calls.size(1), engine.calls.size(2)];
  }

  get code(): Code {
    return this.#engine.code;
  }

  /** The elements one after another, to be moved to another thread. */
  pack(kind: Kind, elements: readonly Limbs[]): Float64Array<ArrayBuffer> | Int32Array<ArrayBuffer> {
    const length = this.#sizes[kind] / this.#word;
    const packed = new this.#engine.Words(elements.length * length);
    for (const [i, element] of elements.entries()) packed.set(element, i * length);
    return packed;
  }

  constant(name: 'identity' | 'generator', kind: Kind): Limbs {
    this.#engine.calls[name](kind);
    return this.#element(kind);
  }

  apply(name: 'neg' | 'double' | 'add' | 'sub', kind: Kind, a: Limbs, b?: Limbs): Limbs {
    this.#put(a, b);
    this.#engine.calls[name](kind);
    return this.#element(kind);
  }

  test(name: 'equals' | 'is_identity', kind: Kind, a: Limbs, b?: Limbs): boolean {
    this.#put(a, b);
    return this.#engine.calls[name](kind) !== 0;
  }

  multiply(name: 'mul' | 'mul_vartime' | 'table_mul', kind: Kind, elementOrTable: Limbs, scalar: RawScalar): Limbs {
    this.#putInteger(scalar, 0, SCALAR);
    this.#putLimbs(elementOrTable, SCALAR);
    this.#engine.calls[name](kind);
    return this.#element(kind);
  }

  table(kind: Kind, element: Limbs): Limbs {
    this.#put(element);
    this.#engine.calls.table_build(kind);
    return this.#words.slice(0, this.#engine.calls.table_size(kind) / this.#word);
  }

  sum(kind: 0 | 1, points: readonly Limbs[]): Limbs {
    return this.#total(kind, points.length, CHUNK.list, (start, end) => {
      this.#putList(points.slice(start, end), 0);
      this.#engine.calls.sum(kind, end - start);
    });
  }

  msm(kind: 0 | 1, points: readonly Limbs[], scalars: readonly RawScalar[]): Limbs {
    return this.#total(kind, points.length, CHUNK.msm[kind], (start, end) => {
      const count = end - start;
      this.#reserve(count * (INTEGER + this.#sizes[kind]));
      for (let i = 0; i < count; i++) this.#putInteger(scalars[start + i] as RawScalar, i * INTEGER, INTEGER);
      this.#putList(points.slice(start, end), count * INTEGER);
      const status = this.#engine.calls.msm(kind, count);
      this.#resize(this.#capacity);
      if (status !== 0) throw outOfMemory();
    });
  }

  /** Takes the coordinates of one or two field elements. */
  map(kind: 0 | 1, coordinates: readonly bigint[]): Limbs {
    this.#putIntegers(coordinates);
    this.#engine.calls.map(kind, coordinates.length / (kind + 1));
    return this.#element(kind);
  }

  /** On bn256 only. */
  mapCloudflare(t: bigint): Limbs {
    this.#putIntegers([t]);
    this.#engine.calls.map_cloudflare();
    return this.#element(0);
  }

  baseField(name: 'fp_divide' | 'fp_pow', operands: readonly bigint[]): bigint {
    this.#putIntegers(operands);
    this.#engine.calls[name]();
    return this.#integer(0);
  }

  divideScalars(a: bigint, b: bigint): bigint {
    this.#putInteger(a, 0, SCALAR);
    this.#putInteger(b, SCALAR, SCALAR);
    this.#engine.calls.fr_divide();
    return this.#integer(0, SCALAR);
  }

  /** For `reduce`, the operands are the high and the low half of one integer. */
  secret(name: 'add' | 'sub' | 'mul' | 'inv' | 'reduce', a: RawScalar, b: RawScalar): Uint8Array<ArrayBuffer> {
    this.#putInteger(a, 0, SCALAR);
    this.#putInteger(b, SCALAR, SCALAR);
    this.#engine.calls[`secret_${name}`]();
    return this.#bytes.slice(0, SCALAR);
  }

  /** 0 if the format has no such form. */
  encodedLength(kind: Kind, format: number, compressed: boolean): number {
    return this.#engine.calls.encoded_length(kind, format, Number(compressed));
  }

  /** Empty if the format has no such form. */
  encode(kind: Kind, element: Limbs, format: number, compressed: boolean): Uint8Array<ArrayBuffer> {
    this.#put(element);
    return this.#bytes.slice(0, this.#engine.calls.encode(kind, format, Number(compressed)));
  }

  decode(kind: Kind, encodings: readonly Uint8Array[], format: number, swapped = false): Limbs[] | Refusal {
    const size = this.#sizes[kind];
    const elements: Limbs[] = [];
    for (let start = 0; start < encodings.length; start += CHUNK.list) {
      const chunk = encodings.slice(start, start + CHUNK.list);
      this.#reserve(chunk.length * (size + RECORD));
      for (const [i, bytes] of chunk.entries()) {
        const record = chunk.length * size + i * RECORD;
        if (bytes.length > 0 && bytes.length <= MAX_ENCODING) this.#bytes.set(bytes, record);
        this.#view.setUint32(record + MAX_ENCODING, Math.min(bytes.length, MAX_ENCODING + 1), true);
      }
      const status = this.#engine.calls.decode(kind, format, Number(swapped), chunk.length);
      if (status !== 0) return refusal(status, start);
      for (let i = 0; i < chunk.length; i++) elements.push(this.#element(kind, i));
    }
    return elements;
  }

  fromAffine(kind: 0 | 1, coordinates: readonly bigint[]): Limbs | Refusal {
    this.#putIntegers(coordinates);
    const status = this.#engine.calls.from_affine(kind);
    return status === 0 ? this.#element(kind) : refusal(status, 0);
  }

  /** x.c0, x.c1, y.c0 and y.c1. */
  toAffine(kind: 0 | 1, point: Limbs): [bigint, bigint, bigint, bigint] {
    this.#put(point);
    this.#engine.calls.to_affine(kind);
    return [this.#integer(0), this.#integer(1), this.#integer(2), this.#integer(3)];
  }

  prepare(point: Limbs): Limbs {
    this.#put(point);
    this.#engine.calls.prepare();
    return this.#words.slice(0, this.#engine.calls.prepared_size() / this.#word);
  }

  /** A Miller value, or the element of GT if `exponentiate`. */
  millerLoop(pairs: readonly RawPair[], exponentiate: boolean): Limbs {
    if (pairs.length <= CHUNK.pairs) return this.#millerChunk(pairs, exponentiate);
    let value = this.#millerChunk(pairs.slice(0, CHUNK.pairs), false);
    for (let start = CHUNK.pairs; start < pairs.length; start += CHUNK.pairs) {
      value = this.miller('miller_mul', value, this.#millerChunk(pairs.slice(start, start + CHUNK.pairs), false));
    }
    return exponentiate ? this.miller('final_exponentiation', value) : value;
  }

  miller(name: 'miller_mul' | 'final_exponentiation', a: Limbs, b?: Limbs): Limbs {
    this.#put(a, b);
    this.#engine.calls[name]();
    return this.#element(2);
  }

  #millerChunk(pairs: readonly RawPair[], exponentiate: boolean): Limbs {
    const prepared = pairs.reduce((mask, [, q], i) => mask | (Number(q.length * this.#word > this.#sizes[1]) << i), 0);
    this.#putList(pairs.flat(), 0);
    this.#engine.calls.miller_loop(pairs.length, prepared, Number(exponentiate));
    return this.#element(2);
  }

  /** Adds up the element that `work` leaves for each chunk. */
  #total(kind: Kind, length: number, chunk: number, work: (start: number, end: number) => void): Limbs {
    let total: Limbs | undefined;
    for (let start = 0; start < length; start += chunk) {
      work(start, Math.min(start + chunk, length));
      const part = this.#element(kind);
      total = total ? this.apply('add', kind, total, part) : part;
    }
    return total ?? this.constant('identity', kind);
  }

  #reserve(length: number): void {
    if (length > this.#capacity) this.#resize(length);
  }

  /** Also renews the views, which a call that allocates may have detached. */
  #resize(length: number): void {
    const bytes = this.#engine.scratch(length);
    if (!bytes) throw outOfMemory();
    const { buffer, byteOffset } = bytes;
    this.#words = new this.#engine.Words(buffer as ArrayBuffer, byteOffset, length / this.#word);
    this.#view = new DataView(buffer, byteOffset, length);
    this.#bytes = bytes;
    this.#capacity = length;
  }

  #put(a: Limbs, b?: Limbs): void {
    const end = this.#putLimbs(a, 0);
    if (b) this.#putLimbs(b, end);
  }

  /** Returns the offset after the value. */
  #putLimbs(limbs: Limbs, offset: number): number {
    const words = this.#words;
    const start = offset / this.#word;
    if (Array.isArray(limbs)) for (let i = 0; i < limbs.length; i++) words[start + i] = limbs[i];
    else words.set(limbs, start);
    return offset + limbs.length * this.#word;
  }

  #putList(values: readonly Limbs[], start: number): void {
    this.#reserve(values.reduce((end, value) => end + value.length * this.#word, start));
    values.reduce((offset, value) => this.#putLimbs(value, offset), start);
  }

  #putInteger(value: RawScalar, offset: number, width: number): void {
    if (typeof value !== 'bigint') {
      this.#bytes.fill(0, offset, offset + width - SCALAR).set(value, offset + width - SCALAR);
      return;
    }
    writeBigint(this.#view, offset, width, value);
  }

  #putIntegers(values: readonly bigint[]): void {
    for (const [i, value] of values.entries()) this.#putInteger(value, i * INTEGER, INTEGER);
  }

  #integer(index: number, width = INTEGER): bigint {
    return readBigint(this.#view, index * width, width);
  }

  #element(kind: Kind, index = 0): Limbs {
    const words = this.#words;
    const length = this.#sizes[kind] / this.#word;
    const limbs = new Array<number>(length);
    for (let i = 0; i < length; i++) limbs[i] = words[index * length + i] as number;
    return limbs;
  }
}

function refusal(status: number, start: number): Refusal {
  return { code: CODES[(status & 0xff) - 1] as ErrorCode, index: start + (status >>> 8) };
}

function outOfMemory(): OptateError {
  return new OptateError('limit', 'optate ran out of memory: pass fewer items in one call');
}
