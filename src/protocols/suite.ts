/** What signatures and identity-based encryption share: public keys in one group, and hashes in the other. */
import type { Bytes } from '../bytes.js';
import type {
  Combination,
  Curve,
  G1Point,
  G2Point,
  GTElement,
  Hash,
  Pair,
  PointFormat,
  PreparedG2,
} from '../curve/types.js';
import { refuse } from '../input.js';
import { type AnyGroup, type AnyPoint, pointArgument } from './arguments.js';
import { identifiersOf } from './identifiers.js';
import { combineAhead, readAhead } from './read-ahead.js';

/** The group that holds public keys. Signatures and private keys of identities are in the other. */
export type KeyGroup = 'G1' | 'G2';

/** RFC 9380's name for hashing to the group opposite `keys`, such as `BLS12381G2_XMD:SHA-256_SSWU_RO_`. */
export function hashSuiteId(curve: Curve, keys: KeyGroup, hashName: string): string {
  const { curveId, mapId } = identifiersOf(curve.name);
  return `${curveId}${keys === 'G1' ? 'G2' : 'G1'}_XMD:${hashName}_${mapId}_RO_`;
}

export interface SuiteOptions {
  readonly keys: KeyGroup;
  readonly dst: string | Uint8Array;
  readonly hash?: Hash | undefined;
  readonly format?: PointFormat | undefined;
}

/** A public key, and the hash of what it signed. */
export type Term = readonly [key: AnyPoint, hashed: AnyPoint];

/** A curve with the choice of which group holds the keys, how to hash to the other, and how to write points. */
export class Suite {
  readonly curve: Curve;
  readonly keysInG1: boolean;
  readonly keyGroup: AnyGroup;
  readonly signatureGroup: AnyGroup;
  readonly options: SuiteOptions;
  #minusGenerator: AnyPoint | PreparedG2 | undefined;

  constructor(curve: Curve, options: SuiteOptions) {
    this.curve = curve;
    this.keysInG1 = options.keys === 'G1';
    this.keyGroup = curve[options.keys] as unknown as AnyGroup;
    this.signatureGroup = curve[this.keysInG1 ? 'G2' : 'G1'] as unknown as AnyGroup;
    this.options = options;
  }

  /** Hashes a message to the signatures' group. */
  hash(message: Uint8Array, dst = this.options.dst): AnyPoint {
    return this.signatureGroup.hashToCurve(message, { dst, hash: this.options.hash });
  }

  /** Hashes each message to the signatures' group. */
  hashAll(messages: readonly Uint8Array[]): AnyPoint[] {
    const { dst, hash } = this.options;
    // A curve from an older copy of optate lacks the batch.
    return this.signatureGroup.hashToCurveBatch?.(messages, { dst, hash }) ?? messages.map((one) => this.hash(one));
  }

  /** {@link readAhead} for a caller's keys. */
  keysAhead(values: readonly unknown[]): (index: number) => unknown {
    return readAhead(this.keyGroup, values, this.options.format);
  }

  /** {@link readAhead} for a caller's signatures. */
  signaturesAhead(values: readonly unknown[]): (index: number) => unknown {
    return readAhead(this.signatureGroup, values, this.options.format);
  }

  /** {@link combineAhead} for a caller's signatures. */
  signaturesCombined(values: readonly unknown[]): Combination<AnyPoint> | undefined {
    return combineAhead(this.signatureGroup, values, this.options.format);
  }

  encode(point: AnyPoint): Bytes {
    return point.toBytes({ format: this.options.format });
  }

  /** A point of the keys' group, which may be the identity. */
  keyPoint(value: unknown, what: string): AnyPoint {
    return pointArgument(this.keyGroup, value, what, this.options.format);
  }

  /** A public key: a point of the keys' group other than the identity. */
  key(value: unknown, what: string): AnyPoint {
    return requireKey(this.keyPoint(value, what), what);
  }

  /** A point of the signatures' group, which may be the identity. */
  signature(value: unknown, what: string): AnyPoint {
    return pointArgument(this.signatureGroup, value, what, this.options.format);
  }

  /** The pairing of a point of each group. */
  pairing(key: AnyPoint, hashed: AnyPoint): GTElement {
    return this.curve.pairing(...this.#pair(key, hashed));
  }

  /** Whether the signature is the sum of the terms' signatures, by one product of pairings. */
  holds(terms: readonly Term[], signature: AnyPoint): boolean {
    return !signature.isIdentity() && this.curve.pairingCheck([...this.pairs(terms), this.signaturePair(signature)]);
  }

  /** The pairs e(key, hash) that the signers contribute to a verification's product of pairings. */
  pairs(terms: readonly Term[]): Pair[] {
    return terms.map(([key, hashed]) => this.#pair(key, hashed));
  }

  /** The pair e(−generator, signature), which cancels the signers' pairs if the signature is valid. */
  signaturePair(signature: AnyPoint): Pair {
    this.#minusGenerator ??= this.keysInG1 ? this.keyGroup.generator.neg() : this.curve.G2.generator.neg().prepare();
    return this.#pair(this.#minusGenerator, signature);
  }

  #pair(key: unknown, hashed: unknown): Pair {
    return this.keysInG1 ? [key as G1Point, hashed as G2Point] : [hashed as G1Point, key as G2Point];
  }
}

/** Refuses the identity as a public key. Its secret key is zero, so anyone could sign and decrypt for it. */
export function requireKey(point: AnyPoint, what: string): AnyPoint {
  return point.isIdentity()
    ? refuse('unsafe-key', what, 'a public key other than the identity', 'the identity')
    : point;
}
