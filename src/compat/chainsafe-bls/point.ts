/** What public keys and signatures share: each is an object around a point, and its bytes may stand in its place. */
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from '../../bytes.js';
import type { G1Point, G2Point } from '../../curve/types.js';
import { bytesArgument, describe, isBytes, refuse, sizeOf } from '../../input.js';
import { type AnyGroup, type AnyPoint, pointArgument, summandArgument } from '../../protocols/arguments.js';
import { pointsOf, uncheckedList } from '../../protocols/read-ahead.js';
import { PointFormat, PUBLIC_KEY_LENGTH_COMPRESSED, SIGNATURE_LENGTH_COMPRESSED } from './constants.js';
import { EmptyAggregateError, InvalidLengthError, ZeroPublicKeyError } from './errors.js';
import { curve } from './ethereum.js';

/** A public key or a signature. */
export class PointObject<P extends G1Point<'bls12_381'> | G2Point<'bls12_381'>> {
  /** The point. It is on the addon's curve where that is installed, and otherwise on the curve of `optate/lite`. */
  readonly value: P;

  constructor(value: P) {
    this.value = value;
  }

  /** Its bytes, by default compressed. */
  toBytes(format?: PointFormat): Uint8Array {
    return this.value.toBytes({ compressed: format !== PointFormat.uncompressed });
  }

  /** Its bytes in hex, with `0x`. */
  toHex(format?: PointFormat): string {
    return `0x${bytesToHex(this.toBytes(format))}`;
  }
}

/** Reads a caller's public keys, or signatures. */
export class Reader<P> {
  readonly #name: 'PublicKey' | 'Signature';

  constructor(name: 'PublicKey' | 'Signature') {
    this.#name = name;
  }

  /** For an object, gives its point. For bytes, checks their length and gives them back undecoded. */
  unwrap(value: unknown, what: string): unknown {
    if (value instanceof PointObject) return value.value;
    if (!isBytes(value)) refuse('argument', what, `a ${this.#name} or its bytes`, describe(value));
    const compressed = this.#name === 'PublicKey' ? PUBLIC_KEY_LENGTH_COMPRESSED : SIGNATURE_LENGTH_COMPRESSED;
    const size = sizeOf(value);
    if (size !== compressed && size !== 2 * compressed) throw new InvalidLengthError(this.#name, size);
    return value;
  }

  one(value: unknown, what: string): P {
    return this.#decode(this.unwrap(value, what), what) as P;
  }

  all(list: unknown, what: string): P[] {
    const values = uncheckedList(list, what).map((item, i) => this.unwrap(item, `${what}[${i}]`));
    return this.decodeAll(values, what);
  }

  /** The points of what {@link unwrap} gave. Any bytes among them are decoded together. */
  decodeAll(values: readonly unknown[], what: string): P[] {
    const group = this.#group;
    const decode = (item: unknown, at: string): AnyPoint => this.#decode(item, at);
    return pointsOf(group, values, what, (item, at) => summandArgument(group, item, at, decode)) as P[];
  }

  sum(list: unknown, what: string): P {
    const points = this.all(list, what) as AnyPoint[];
    if (points.length === 0) throw new EmptyAggregateError();
    return this.#group.sum(points) as P;
  }

  get #group(): AnyGroup {
    return curve()[this.#name === 'PublicKey' ? 'G1' : 'G2'] as unknown as AnyGroup;
  }

  #decode(value: unknown, what: string): AnyPoint {
    const point = pointArgument(this.#group, value, what);
    if (this.#name === 'PublicKey' && point.isIdentity()) throw new ZeroPublicKeyError();
    return point;
  }
}

export const keys: Reader<G1Point<'bls12_381'>> = /* @__PURE__ */ new Reader('PublicKey');
export const signatures: Reader<G2Point<'bls12_381'>> = /* @__PURE__ */ new Reader('Signature');

/** A factor of up to 32 little-endian bytes, as a scalar. */
export function factorArgument(value: unknown, what: string): Bytes {
  const bytes = bytesArgument(value, what, '');
  if (bytes.length > 32) refuse('length', what, 'at most 32 bytes', `${bytes.length}`);
  const padded = new Uint8Array(32);
  padded.set(bytes);
  return curve().Fr.secret.reduce(padded.reverse());
}
