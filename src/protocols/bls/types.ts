/** The public types of `optate/bls`. */
import type { Bytes } from '../../bytes.js';
import type { CurveName, G1Point, G2Point, Hash, PointFormat } from '../../curve/types.js';
import type { BytesOrHex } from '../arguments.js';
import type { KeyGroup } from '../suite.js';

/** A point of G1 or G2 as bytes, as hex, or already decoded. Decoding once saves validating it on every call. */
export type PointInput<N extends CurveName, G extends KeyGroup> =
  BytesOrHex | (G extends 'G1' ? G1Point<N> : G2Point<N>);

/** A point of the group that is not `G`, as bytes, as hex, or already decoded. */
export type OppositeInput<N extends CurveName, G extends KeyGroup> = PointInput<N, G extends 'G1' ? 'G2' : 'G1'>;

/** Selects a ciphersuite. Signers and verifiers must agree on all of it. */
export interface BlsOptions<N extends CurveName = CurveName, G extends KeyGroup = KeyGroup> {
  /** The group of the public keys. Signatures are in the other. */
  readonly keys: G;
  /** The defence against rogue keys: distinct messages, signing the key too, or proofs of possession. */
  readonly variant: 'basic' | 'aug' | 'pop';
  /** Replaces the standard domain separation tag. */
  readonly dst?: string | Uint8Array | undefined;
  /** The hash function, SHA-256 if absent. Any other than SHA-256 or Keccak-256 needs a `dst`. */
  readonly hash?: Hash | undefined;
  /** The byte format of keys and signatures; the curve's default if absent. */
  readonly format?: PointFormat<N> | undefined;
  /** The salt for keys from seeds, and for derived keys. If absent, the SHA-256 of `BLS-SIG-KEYGEN-SALT-`. */
  readonly keygenSalt?: string | Uint8Array | undefined;
}

/** One signature to verify. */
export interface SignedMessage<Key, Signature> {
  /** The signer's key. */
  readonly publicKey: Key;
  /** What was signed. */
  readonly message: Uint8Array;
  /** The signature. */
  readonly signature: Signature;
}

/** One holder's part of a split key. Its `id` is at least 1. */
export interface KeyShare<Secret = Bytes> {
  /** The holder's number: the point at which the secret polynomial was evaluated. */
  readonly id: number;
  /** The holder's secret: the polynomial's value at `id`. */
  readonly secretKey: Secret;
}

/** One holder's part of a signature. */
export interface PartialSignature<Signature = Bytes> {
  /** The id of the share that signed. */
  readonly id: number;
  /** The share's signature. */
  readonly signature: Signature;
}

/** A split key, for a system that publishes its shares' public keys and no commitments. */
export interface ShareKeys<Key = BytesOrHex> {
  /** How many shares it takes to sign. */
  readonly threshold: number;
  /** The public keys of at least that many shares. Any more are checked against the others. */
  readonly shareKeys: readonly { readonly id: number; readonly publicKey: Key }[];
}

/** The operations on one split key. */
export interface ThresholdKey<Signature = BytesOrHex> {
  /** How many shares it takes to sign. */
  readonly threshold: number;
  /** The public key of the whole key. */
  readonly publicKey: Bytes;
  /** The public key of one share. */
  shareKey(id: number): Bytes;
  /** Whether the share is the one for its id. */
  verifyShare(share: KeyShare<BytesOrHex>): boolean;
  /** One holder's part of the signature. */
  sign(share: KeyShare<BytesOrHex>, message: Uint8Array): PartialSignature;
  /** Whether the part was made with the share of its id. */
  verifyPartial(message: Uint8Array, partial: PartialSignature<Signature>): boolean;
  /** The indices of the parts that `verifyPartial` would refuse, much faster if those are few. */
  findInvalid(message: Uint8Array, partials: readonly PartialSignature<Signature>[]): number[];
  /** The whole key's signature, from the first `threshold` parts. If it is not valid, the error names a bad part. */
  combine(message: Uint8Array, partials: readonly PartialSignature<Signature>[]): Bytes;
  /** The whole secret key, from the first `threshold` shares. If it is not right, the error names a bad share. */
  recoverKey(shares: readonly KeyShare<BytesOrHex>[]): Bytes;
}

/** Secret keys: 32 big-endian bytes, from 1 to r − 1. */
export interface KeyDerivation {
  /** A random key. */
  keygen(): Bytes;
  /** The standard's KeyGen, which is EIP-2333's master key, from a seed of at least 32 bytes. */
  keygen(seed: Uint8Array, info?: Uint8Array): Bytes;
  /** EIP-2333's child key, for an index below 2³². */
  deriveChild(secretKey: BytesOrHex, index: number): Bytes;
  /** The key at a path from a seed, such as `m/12381/3600/0/0/0`. */
  derivePath(seed: Uint8Array, path: string): Bytes;
}

/**
 * BLS signatures. Verification returns false for a key or signature that does not decode.
 * You can destructure it: no member uses `this`.
 */
export interface Bls<Key = BytesOrHex, Signature = BytesOrHex> extends KeyDerivation {
  /** The public key of a secret key. */
  publicKey(secretKey: BytesOrHex): Bytes;
  /** Signs a message. The same key and message always give the same signature. */
  sign(secretKey: BytesOrHex, message: Uint8Array): Bytes;
  /** Whether the key signed the message. */
  verify(publicKey: Key, message: Uint8Array, signature: Signature): boolean;
  /** Adds signatures into one aggregate signature. */
  aggregate(signatures: readonly Signature[]): Bytes;
  /** Whether each key signed its message. In the `basic` variant, false if two messages are the same. */
  aggregateVerify(publicKeys: readonly Key[], messages: readonly Uint8Array[], signature: Signature): boolean;
  /** Whether there are items and all are valid, faster than one by one. */
  verifyBatch(items: readonly SignedMessage<Key, Signature>[]): boolean;
  /** The indices of the items that are not valid. It costs about as much as `verifyBatch` if there are none. */
  findInvalid(items: readonly SignedMessage<Key, Signature>[]): number[];
  /** `pop` only: proves that the holder knows the secret key. */
  provePossession(secretKey: BytesOrHex): Bytes;
  /** `pop` only: checks a proof of possession. Do so for every key before it is aggregated. */
  verifyPossession(publicKey: Key, proof: Signature): boolean;
  /** `pop` only: adds public keys into one, under which their aggregate signature of one message verifies. */
  aggregateKeys(publicKeys: readonly Key[]): Bytes;
  /** `pop` only: whether all the keys signed the one message. */
  fastAggregateVerify(publicKeys: readonly Key[], message: Uint8Array, signature: Signature): boolean;
  /** Splits a key into `count` secret shares, any `threshold` of which can sign, and public commitments to them. */
  splitKey(
    secretKey: BytesOrHex,
    options: { readonly threshold: number; readonly count: number },
  ): { shares: KeyShare[]; commitments: Bytes[] };
  /** The split key that these shares' public keys describe. They must lie on one polynomial. */
  thresholdKey(keys: ShareKeys<Key>): ThresholdKey<Signature>;
  /** The split key that these commitments describe. */
  thresholdKey(commitments: readonly Key[]): ThresholdKey<Signature>;
  /** Hides a message from the signer. Send `blinded`, and keep `factor` secret. */
  blind(publicKey: Key, message: Uint8Array): { blinded: Bytes; factor: Bytes };
  /** Signs without seeing the message. */
  signBlinded(secretKey: BytesOrHex, blinded: Signature): Bytes;
  /** Turns a blind signature into an ordinary one. That is valid only if the signer was honest, so `verify` it. */
  unblind(blindSignature: Signature, factor: BytesOrHex): Bytes;
}
