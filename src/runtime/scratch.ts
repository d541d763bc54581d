/** The area through which arguments and results pass, and how each kind of value is laid out in it. */
import { OptateError } from '../errors.js';
import { readBigint, writeBigint } from '../integers.js';
import type { Engine } from './engine.js';

/**
 * A value in the back end's own representation: doubles, or 32-bit halves of limbs. Never changed, and never shown to users.
 * Elements are plain arrays, which engines allocate several times faster than typed ones; tables are typed.
 */
export type Limbs = ArrayLike<number>;

/** Big-endian bytes of the length of r, or a `bigint` that fits them. */
export type RawScalar = bigint | Uint8Array;

/** Enough for any call that takes no list. The largest argument is a table for GT. */
const LEAST = 2 ** 18;

export function outOfMemory(): OptateError {
  return new OptateError('limit', 'optate ran out of memory: pass fewer items in one call');
}

export class Scratch {
  /** The bytes in one number of `Limbs`. */
  readonly word: number;
  readonly #engine: Engine;
  /** 0 while the views may be void, so that whatever cuts a call short, the next one renews them. */
  #capacity = 0;
  /** How much calls have had since the area was wiped. */
  #dirty = 0;
  /** Enough for any result but a table, lines or a list. */
  readonly #result: number;
  #bytes!: Uint8Array;
  #words!: Float64Array | Int32Array;
  #view!: DataView;

  constructor(engine: Engine, result: number) {
    this.#result = result;
    this.#engine = engine;
    this.word = engine.Words.BYTES_PER_ELEMENT;
    this.reserve(this.#result);
  }

  /** Growing may lose the contents, so a call that takes a list reserves all that it needs before it writes. */
  reserve(length: number): void {
    if (length > this.#capacity) this.#resize(Math.max(length, LEAST));
    if (length > this.#dirty) this.#dirty = length;
  }

  /** Makes a call that may grow the memory, which detaches the views. */
  whileGrowing(call: () => number): number {
    const capacity = this.#capacity;
    this.#capacity = 0;
    const status = call();
    this.#resize(capacity);
    return status;
  }

  /** Returns what `work` does, and leaves nothing of it, or of any earlier call, here or on the stack. */
  wiping<T>(work: () => T): T {
    try {
      return work();
    } finally {
      this.reserve(this.#result);
      this.#bytes.fill(0, 0, this.#dirty);
      this.#dirty = 0;
      this.#engine.wipeStack();
    }
  }

  /** Returns the offset after the value. */
  putLimbs(limbs: Limbs, offset = 0): number {
    const end = offset + limbs.length * this.word;
    this.reserve(end);
    const words = this.#words;
    const start = offset / this.word;
    if (Array.isArray(limbs)) for (let i = 0; i < limbs.length; i++) words[start + i] = limbs[i];
    else words.set(limbs, start);
    return end;
  }

  putList(values: readonly Limbs[], start = 0): void {
    this.reserve(values.reduce((end, value) => end + value.length * this.word, start));
    values.reduce((offset: number, value) => this.putLimbs(value, offset), start);
  }

  /** Big-endian, in `width` bytes. */
  putInteger(value: RawScalar, offset: number, width: number): void {
    this.reserve(offset + width);
    if (typeof value === 'bigint') writeBigint(this.#view, offset, width, value);
    else this.#bytes.fill(0, offset, offset + width).set(value, offset + width - value.length);
  }

  /** Room for `most` bytes, and then their number. Any more are left out, and counted as one more. */
  putRecord(bytes: Uint8Array, offset: number, most: number): void {
    const { length } = bytes;
    if (length > 0 && length <= most) this.#bytes.set(bytes, offset);
    this.#view.setUint32(offset + most, Math.min(length, most + 1), true);
  }

  /** The value at this index, in a list of values of `size` bytes. */
  element(size: number, index = 0): Limbs {
    const words = this.#words;
    const length = size / this.word;
    const limbs = new Array<number>(length);
    for (let i = 0; i < length; i++) limbs[i] = words[index * length + i] as number;
    return limbs;
  }

  table(size: number): Limbs {
    return this.#words.slice(0, size / this.word);
  }

  integer(width: number, index = 0): bigint {
    return readBigint(this.#view, index * width, width);
  }

  bytes(length: number): Uint8Array<ArrayBuffer> {
    return this.#bytes.slice(0, length);
  }

  #resize(length: number): void {
    this.#capacity = 0;
    const bytes = this.#engine.scratch(length);
    if (!bytes) throw outOfMemory();
    const { buffer, byteOffset } = bytes;
    this.#words = new this.#engine.Words(buffer as ArrayBuffer, byteOffset, length / this.word);
    this.#view = new DataView(buffer, byteOffset, length);
    this.#bytes = bytes;
    this.#capacity = length;
  }
}
