/**
 * The calls into one engine. `rust/calls` is the other side.
 *
 * Each copies its arguments to the scratch area, makes one call (or one a chunk) and copies the result out.
 * Arguments must already be valid. Each then wipes the memory, except those for public data, and sums and
 * differences, which would take twice as long: what they leave goes with the next wipe.
 */
import type { ErrorCode } from '../errors.js';
import type { Calls, Code, Engine, Shape } from './engine.js';
import { type Limbs, outOfMemory, type RawScalar, Scratch } from './scratch.js';

export type { Limbs, RawScalar };

/** G1, G2 or GT. */
export type Kind = 0 | 1 | 2;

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

const STANDARD: Shape = { scalar: 32, integer: 48, encoding: 576, degree: 2 };

/** Items in one call. The MSM's chunks keep its working memory near 60 MB. */
const CHUNK = { pairs: 32, list: 128, msm: [65_536, 16_384] } as const;

export class Core {
  readonly shape: Shape;
  readonly #engine: Engine;
  readonly #scratch: Scratch;
  /** Of an element, by kind. */
  readonly #sizes: readonly [number, number, number];

  constructor(engine: Engine) {
    this.shape = engine.shape ?? STANDARD;
    this.#engine = engine;
    this.#scratch = new Scratch(engine, 4 * this.shape.encoding);
    this.#sizes = [engine.calls.size(0), engine.calls.size(1), engine.calls.size(2)];
  }

  get code(): Code {
    return this.#engine.code;
  }

  /** The integers in a coordinate. */
  degree(kind: 0 | 1): number {
    return kind === 0 ? 1 : this.shape.degree;
  }

  /** The elements one after another, to be moved to another thread. */
  pack(kind: Kind, elements: readonly Limbs[]): Float64Array<ArrayBuffer> | Int32Array<ArrayBuffer> {
    const length = this.#sizes[kind] / this.#scratch.word;
    const packed = new this.#engine.Words(elements.length * length);
    for (const [i, element] of elements.entries()) packed.set(element, i * length);
    return packed;
  }

  constant(name: 'identity' | 'generator', kind: Kind): Limbs {
    this.#scratch.reserve(this.#sizes[kind]);
    this.#engine.calls[name](kind);
    return this.#element(kind);
  }

  apply(name: 'neg' | 'double' | 'add' | 'sub', kind: Kind, a: Limbs, b?: Limbs): Limbs {
    this.#put(a, b);
    this.#engine.calls[name](kind);
    return this.#element(kind);
  }

  test(name: 'equals' | 'is_identity', kind: Kind, a: Limbs, b?: Limbs): boolean {
    return this.#scratch.wiping(() => {
      this.#put(a, b);
      return this.#engine.calls[name](kind) !== 0;
    });
  }

  multiply(name: 'mul' | 'mul_vartime' | 'table_mul', kind: Kind, elementOrTable: Limbs, scalar: RawScalar): Limbs {
    return this.#scratch.wiping(() => {
      this.#scratch.putInteger(scalar, 0, this.shape.scalar);
      this.#scratch.putLimbs(elementOrTable, (this.shape.scalar + 15) & ~15);
      this.#calls(kind)[name](kind);
      return this.#element(kind);
    });
  }

  table(kind: Kind, element: Limbs): Limbs {
    return this.#expand(element, this.#engine.calls.table_size(kind), (calls) => calls.table_build(kind));
  }

  prepare(point: Limbs): Limbs {
    return this.#expand(point, this.#engine.calls.prepared_size(), (calls) => calls.prepare());
  }

  sum(kind: 0 | 1, points: readonly Limbs[]): Limbs {
    return this.#scratch.wiping(() =>
      this.#total(kind, points.length, CHUNK.list, (start, end) => {
        this.#scratch.putList(points.slice(start, end));
        this.#engine.calls.sum(kind, end - start);
      }),
    );
  }

  msm(kind: 0 | 1, points: readonly Limbs[], scalars: readonly RawScalar[]): Limbs {
    const [scratch, width] = [this.#scratch, this.shape.integer];
    return this.#total(kind, points.length, CHUNK.msm[kind], (start, end) => {
      const count = end - start;
      scratch.reserve(count * (width + this.#sizes[kind]));
      for (let i = 0; i < count; i++) scratch.putInteger(scalars[start + i] as RawScalar, i * width, width);
      scratch.putList(points.slice(start, end), count * width);
      if (scratch.whileGrowing(() => this.#engine.deepCalls.msm(kind, count)) !== 0) throw outOfMemory();
    });
  }

  /** Takes the coordinates of one or two field elements. */
  map(kind: 0 | 1, coordinates: readonly bigint[]): Limbs {
    return this.#scratch.wiping(() => {
      this.#putIntegers(coordinates);
      this.#engine.calls.map(kind, coordinates.length / this.degree(kind));
      return this.#element(kind);
    });
  }

  /** On bn256 only. */
  mapCloudflare(t: bigint): Limbs {
    return this.#scratch.wiping(() => {
      this.#putIntegers([t]);
      this.#engine.calls.map_cloudflare();
      return this.#element(0);
    });
  }

  baseField(name: 'fp_divide' | 'fp_pow', operands: readonly bigint[]): bigint {
    this.#putIntegers(operands);
    this.#engine.calls[name]();
    return this.#scratch.integer(this.shape.integer);
  }

  divideScalars(a: bigint, b: bigint): bigint {
    this.#putScalars(a, b);
    this.#engine.calls.fr_divide();
    return this.#scratch.integer(this.shape.scalar);
  }

  /** For `reduce`, the operands are the high and the low half of one integer. */
  secret(name: 'add' | 'sub' | 'mul' | 'inv' | 'reduce', a: RawScalar, b: RawScalar): Uint8Array<ArrayBuffer> {
    return this.#scratch.wiping(() => {
      this.#putScalars(a, b);
      this.#engine.calls[`secret_${name}`]();
      return this.#scratch.bytes(this.shape.scalar);
    });
  }

  /** 0 if the format has no such form. */
  encodedLength(kind: Kind, format: number, compressed: boolean): number {
    return this.#engine.calls.encoded_length(kind, format, Number(compressed));
  }

  /** Empty if the format has no such form. */
  encode(kind: Kind, element: Limbs, format: number, compressed: boolean): Uint8Array<ArrayBuffer> {
    return this.#scratch.wiping(() => {
      this.#put(element);
      return this.#scratch.bytes(this.#engine.calls.encode(kind, format, Number(compressed)));
    });
  }

  decode(kind: Kind, encodings: readonly Uint8Array[], format: number, swapped = false): Limbs[] | Refusal {
    const [scratch, size, most] = [this.#scratch, this.#sizes[kind], this.shape.encoding];
    const record = most + 16;
    return scratch.wiping(() => {
      const elements: Limbs[] = [];
      for (let start = 0; start < encodings.length; start += CHUNK.list) {
        const chunk = encodings.slice(start, start + CHUNK.list);
        scratch.reserve(chunk.length * (size + record));
        for (const [i, bytes] of chunk.entries()) scratch.putRecord(bytes, chunk.length * size + i * record, most);
        const status = this.#engine.calls.decode(kind, format, Number(swapped), chunk.length);
        if (status !== 0) return refusal(status, start);
        for (let i = 0; i < chunk.length; i++) elements.push(scratch.element(size, i));
      }
      return elements;
    });
  }

  fromAffine(kind: 0 | 1, coordinates: readonly bigint[]): Limbs | Refusal {
    return this.#scratch.wiping(() => {
      this.#putIntegers(coordinates);
      const status = this.#engine.calls.from_affine(kind);
      return status === 0 ? this.#element(kind) : refusal(status, 0);
    });
  }

  /** The integers of x, and those of y. */
  toAffine(kind: 0 | 1, point: Limbs): bigint[][] {
    const { integer, degree } = this.shape;
    const coordinate = (start: number): bigint[] =>
      Array.from({ length: this.degree(kind) }, (_, i) => this.#scratch.integer(integer, start + i));
    return this.#scratch.wiping(() => {
      this.#put(point);
      this.#engine.calls.to_affine(kind);
      return [coordinate(0), coordinate(degree)];
    });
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
    return this.#scratch.wiping(() => {
      this.#put(a, b);
      this.#engine.deepCalls[name]();
      return this.#element(2);
    });
  }

  #millerChunk(pairs: readonly RawPair[], exponentiate: boolean): Limbs {
    const isPrepared = (q: Limbs): boolean => q.length * this.#scratch.word > this.#sizes[1];
    const mask = pairs.reduce((bits, [, q], i) => bits | (Number(isPrepared(q)) << i), 0);
    return this.#scratch.wiping(() => {
      this.#scratch.putList(pairs.flat());
      this.#engine.deepCalls.miller_loop(pairs.length, mask, Number(exponentiate));
      return this.#element(2);
    });
  }

  /** The table of `size` bytes that a call makes of an element. */
  #expand(element: Limbs, size: number, call: (calls: Calls) => void): Limbs {
    return this.#scratch.wiping(() => {
      this.#scratch.reserve(size);
      this.#put(element);
      call(this.#engine.deepCalls);
      return this.#scratch.table(size);
    });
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

  /** For a multiplication. */
  #calls(kind: Kind): Calls {
    return kind === 0 ? this.#engine.calls : this.#engine.deepCalls;
  }

  #put(a: Limbs, b?: Limbs): void {
    const end = this.#scratch.putLimbs(a);
    if (b) this.#scratch.putLimbs(b, end);
  }

  #putScalars(a: RawScalar, b: RawScalar): void {
    const width = this.shape.scalar;
    this.#scratch.putInteger(a, 0, width);
    this.#scratch.putInteger(b, width, width);
  }

  #putIntegers(values: readonly bigint[]): void {
    const width = this.shape.integer;
    for (const [i, value] of values.entries()) this.#scratch.putInteger(value, i * width, width);
  }

  #element(kind: Kind): Limbs {
    return this.#scratch.element(this.#sizes[kind]);
  }
}

function refusal(status: number, start: number): Refusal {
  return { code: CODES[(status & 0xff) - 1] as ErrorCode, index: start + (status >>> 8) };
}
