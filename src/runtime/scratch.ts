/** The area through which arguments and results pass. Offsets and sizes are in bytes. */
import { OptateError } from '../errors.js';
import { readBigint, writeBigint } from '../integers.js';
import type { Engine } from './engine.js';

/**
 * A value in the back end's own representation: doubles, or 32-bit halves of limbs. It is never changed, and never
 * shown to users. Elements are plain arrays, which engines allocate several times faster than typed ones. Tables are typed.
 */
export type Limbs = ArrayLike<number>;

/** The limbs of many values, one after another. */
export type Packed = Float64Array<ArrayBuffer> | Int32Array<ArrayBuffer>;

/** A `bigint` that is not negative, or its big-endian bytes. */
export type RawInteger = bigint | Uint8Array;

/** The area is never shorter than this, so that it seldom has to grow. */
const LEAST_CAPACITY = 2 ** 18;

export function outOfMemory(): OptateError {
  return new OptateError('limit', 'optate ran out of memory: pass fewer items in one call');
}

export class Scratch {
  /** The bytes in one number of `Limbs`. */
  readonly #wordSize: number;
  readonly #engine: Engine;
  /** 0 while the views may be void, so that whatever cuts a call short, the next one renews them. */
  #capacity = 0;
  /** How much of the area calls have had since it was wiped. */
  #dirty = 0;
  #bytes!: Uint8Array;
  #words!: Float64Array | Int32Array;
  #view!: DataView;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#wordSize = engine.Words.BYTES_PER_ELEMENT;
    this.#resize(LEAST_CAPACITY);
  }

  /** Makes room for one call. Growing may lose the contents, so this comes before the call's first write. */
  reserve(size: number): void {
    if (size > this.#capacity) this.#resize(Math.max(size, LEAST_CAPACITY));
    if (size > this.#dirty) this.#dirty = size;
  }

  /** Makes a call that may grow the memory, which detaches the views. */
  whileGrowing(call: () => number): number {
    const capacity = this.#capacity;
    this.#capacity = 0;
    const reply = call();
    if (this.#bytes.length > 0) this.#capacity = capacity;
    else this.#resize(capacity);
    return reply;
  }

  wipe(): void {
    if (this.#capacity === 0) this.#resize(LEAST_CAPACITY);
    this.#bytes.fill(0, 0, this.#dirty);
    this.#dirty = 0;
  }

  writeWord(at: number, word: number): void {
    this.#view.setUint32(at, word, true);
  }

  readWord(at: number): number {
    return this.#view.getUint32(at, true);
  }

  writeLimbs(at: number, limbs: Limbs): void {
    const words = this.#words;
    const start = at / this.#wordSize;
    if (Array.isArray(limbs)) for (let i = 0; i < limbs.length; i++) words[start + i] = limbs[i];
    else words.set(limbs, start);
  }

  /** A copy in a plain array. */
  readLimbs(at: number, size: number): Limbs {
    const words = this.#words;
    const start = at / this.#wordSize;
    const length = size / this.#wordSize;
    const limbs = new Array<number>(length);
    for (let i = 0; i < length; i++) limbs[i] = words[start + i] as number;
    return limbs;
  }

  /** A copy in a typed array, which is quicker for a table. */
  readManyLimbs(at: number, size: number): Limbs {
    return this.#words.slice(at / this.#wordSize, (at + size) / this.#wordSize);
  }

  /** Fills an array of limbs. */
  readPacked(at: number, packed: Packed): void {
    const start = at / this.#wordSize;
    packed.set(this.#words.subarray(start, start + packed.length));
  }

  /** Writes it big-endian, with leading zeros to fill `size` bytes. */
  writeInteger(at: number, size: number, value: RawInteger): void {
    if (typeof value === 'bigint') writeBigint(this.#view, at, size, value);
    else this.#bytes.fill(0, at, at + size).set(value, at + size - value.length);
  }

  readInteger(at: number, size: number): bigint {
    return readBigint(this.#view, at, size);
  }

  writeBytes(at: number, bytes: Uint8Array): void {
    this.#bytes.set(bytes, at);
  }

  readBytes(at: number, size: number): Uint8Array<ArrayBuffer> {
    return this.#bytes.slice(at, at + size);
  }

  /** Fills an array of bytes. */
  readBytesInto(at: number, bytes: Uint8Array): void {
    bytes.set(this.#bytes.subarray(at, at + bytes.length));
  }

  #resize(size: number): void {
    this.#capacity = 0;
    const bytes = this.#engine.scratch(size);
    if (!bytes) throw outOfMemory();
    const { buffer, byteOffset } = bytes;
    this.#words = new this.#engine.Words(buffer as ArrayBuffer, byteOffset, size / this.#wordSize);
    this.#view = new DataView(buffer, byteOffset, size);
    this.#bytes = bytes;
    this.#capacity = size;
  }
}
