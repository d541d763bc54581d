/** What vectors of scalars and of points share. As in `curve/element.ts`, parameters are checked at run time. */
import type { Context } from '../curve/context.js';
import type { CurveName } from '../curve/types.js';
import { limbsOf, typeOf, Value, type ValueType } from '../curve/value.js';
import { describe, givenBytes, outOfMemory, refuse, sizeOf, viewOf, withinLimit } from '../input.js';
import { MAX_LIST } from '../limits.js';
import type { Core } from '../runtime/core.js';
import type { Refusal } from '../runtime/refusal.js';
import type { Packed } from '../runtime/scratch.js';
import { type Domain, domainArgument, refuseDomain } from './domain.js';

/** The items in one call that works on each item alone. The scratch area then stays in the cache. */
export const CHUNK = 2048;

/** Calls `visit` with the bounds of each chunk of a list. */
export function forEachChunk(length: number, chunk: number, visit: (start: number, end: number) => void): void {
  for (let start = 0; start < length; start += chunk) visit(start, Math.min(start + chunk, length));
}

/** The result of `allocate`, or an error that says what there was no memory for. */
export function allocating<T>(what: string, allocate: () => T): T {
  try {
    return allocate();
  } catch (cause) {
    throw outOfMemory(what, cause);
  }
}

/** A view of a caller's encodings that follow each other, with `stride` bytes in each. */
export function encodingsArgument(value: unknown, what: string, stride: number, context?: string): Uint8Array {
  const bytes = givenBytes(value, what, '');
  const size = sizeOf(bytes);
  if (size % stride !== 0) refuse('length', what, `a multiple of ${stride} bytes`, `${size}`, { context });
  withinLimit(size / stride, MAX_LIST, what, 'items');
  return viewOf(bytes, what);
}

/** The type of the vectors `V` of one context whose items are `Item`, and their memory. */
export abstract class VectorType<N extends CurveName, Item, V> implements ValueType<N> {
  readonly context: Context<N>;
  readonly label: string;
  #itemWords: number | undefined;

  constructor(context: Context<N>, label: string) {
    this.context = context;
    this.label = label;
  }

  /** The vector around these limbs, which nothing may change afterwards. */
  abstract wrap(packed: Packed): V;

  /** The items of one chunk. */
  abstract unpack(packed: Packed): Item[];

  /** The Fourier transform, or its inverse, in place. */
  abstract transform(packed: Packed, domain: Domain, isInverse: boolean): Refusal | undefined;

  /** The most items in a transform. */
  abstract readonly longestTransform: number;

  /** The bytes in the limbs of an item. */
  protected abstract itemSize(): number;

  get core(): Core {
    return this.context.loader.core;
  }

  /** The numbers in the limbs of an item. */
  get itemWords(): number {
    this.#itemWords ??= this.itemSize() / this.core.engine.Words.BYTES_PER_ELEMENT;
    return this.#itemWords;
  }

  lengthOf(packed: Packed): number {
    return packed.length / this.itemWords;
  }

  /** Room for this many items. */
  allocate(length: number, what: string): Packed {
    const { Words } = this.core.engine;
    const words = length * this.itemWords;
    return allocating(what, () => new Words(words));
  }

  /** A view of some of the items. */
  part(packed: Packed, start: number, end: number): Packed {
    return packed.subarray(start * this.itemWords, end * this.itemWords);
  }

  /** A new vector, made by changing each chunk of a copy in place. */
  changed(packed: Packed, what: string, change: (part: Packed, start: number, end: number) => void): V {
    const copy = allocating(what, () => packed.slice());
    forEachChunk(this.lengthOf(copy), CHUNK, (start, end) => change(this.part(copy, start, end), start, end));
    return this.wrap(copy);
  }
}

/** The type and the limbs of `this`, which must be an instance of `Type`. A call for vectors would misread other limbs. */
export function open<T extends ValueType>(
  value: Value<T>,
  Type: abstract new (...args: never[]) => unknown,
): [type: T, packed: Packed] {
  const type = typeOf(value);
  if (type instanceof Type) return [type, limbsOf(value) as Packed];
  return refuse('argument', 'this', 'the vector that the method belongs to', describe(value));
}

function indexArgument(value: unknown, what: string): number {
  if (Number.isInteger(value)) return value as number;
  return refuse('argument', what, 'an integer', typeof value === 'number' ? `${value}` : describe(value));
}

/** The methods of every vector. `V` is the subclass. */
export class VectorValue<N extends CurveName, Item, V, T extends VectorType<N, Item, V>> extends Value<T> {
  get length(): number {
    const [type, packed] = open(this, VectorType);
    return type.lengthOf(packed);
  }

  at(index: unknown): Item {
    const [type, packed] = open(this, VectorType);
    const length = type.lengthOf(packed);
    const given = indexArgument(index, 'at: index');
    const position = given < 0 ? given + length : given;
    if (position < 0 || position >= length) refuse('range', 'at: index', `one of ${length} items`, `${given}`);
    return type.unpack(type.part(packed, position, position + 1))[0] as Item;
  }

  slice(start: unknown = 0, end?: unknown): V {
    const [type, packed] = open(this, VectorType);
    const last = end === undefined ? type.lengthOf(packed) : indexArgument(end, 'slice: end');
    return type.wrap(type.part(packed, indexArgument(start, 'slice: start'), last));
  }

  toArray(): Item[] {
    return [...items(this)];
  }

  [Symbol.iterator](): Iterator<Item> {
    return items(this);
  }

  fft(options?: unknown): V {
    return transformed(this, options, 'fft');
  }

  ifft(options?: unknown): V {
    return transformed(this, options, 'ifft');
  }

  override toString(): string {
    return `${super.toString()} of ${this.length}`;
  }

  /** Without this, `JSON.stringify` would write an empty object, and lose the items in silence. */
  toJSON(): never {
    return refuse('unsupported', 'toJSON', 'a value that JSON can hold', describe(this), { hint: 'Use toBytes' });
  }
}

function* items<Item>(vector: Value<VectorType<CurveName, Item, unknown>>): Generator<Item> {
  const [type, packed] = open(vector, VectorType);
  for (let start = 0; start < type.lengthOf(packed); start += CHUNK) {
    yield* type.unpack(type.part(packed, start, start + CHUNK));
  }
}

function transformed<V>(vector: Value<VectorType<CurveName, unknown, V>>, options: unknown, call: 'fft' | 'ifft'): V {
  const [type, packed] = open(vector, VectorType);
  const length = withinLimit(type.lengthOf(packed), type.longestTransform, `${call}: the vector`, 'items');
  const domain = domainArgument(length, options, call, type.context);
  const copy = allocating(call, () => packed.slice());
  const refusal = type.transform(copy, domain, call === 'ifft');
  return refusal ? refuseDomain(refusal, call) : type.wrap(copy);
}
