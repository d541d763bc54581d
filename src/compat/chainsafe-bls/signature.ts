import type { G2Point } from '../../curve/types.js';
import { hexArgument, listArgument } from '../../input.js';
import { fieldsArgument } from '../../protocols/arguments.js';
import type { SignedMessage } from '../../protocols/bls/types.js';
import { uncheckedList } from '../../protocols/read-ahead.js';
import type { CoordType } from './constants.js';
import { scheme } from './ethereum.js';
import { factorArgument, keys, PointObject, signatures } from './point.js';
import type { PublicKeyArg } from './public-key.js';

/** A signature, or its bytes. */
export type SignatureArg = Signature | Uint8Array;

/** One signature of a batch. */
export interface SignatureSet {
  /** What was signed. */
  message: Uint8Array;
  /** The signer's key. */
  publicKey: PublicKeyArg;
  /** The signature. */
  signature: SignatureArg;
}

/** A copy of a caller's batch, with points in place of objects. Bytes stay, since a batch decodes them fastest itself. */
export function setsArgument(sets: unknown): SignedMessage<unknown, unknown>[] {
  return listArgument(sets, 'verifyMultipleSignatures: sets', (set, what) => {
    const { publicKey, message, signature } = fieldsArgument(set, what, ['publicKey', 'message', 'signature']);
    return {
      publicKey: keys.unwrap(publicKey, `${what}.publicKey`),
      message: message as Uint8Array,
      signature: signatures.unwrap(signature, `${what}.signature`),
    };
  });
}

/** A signature: a point of G2. Its verifiers throw for a key that does not decode. The `async` ones run on this thread too. */
export class Signature extends PointObject<G2Point<'bls12_381'>> {
  /** Decodes a signature, compressed or not. It is always validated. The identity decodes, and never verifies. */
  static fromBytes(bytes: Uint8Array, _type?: CoordType, _validate?: boolean): Signature {
    return new Signature(signatures.one(bytes, 'Signature.fromBytes: bytes'));
  }

  /** Decodes a signature from hex, with or without `0x`. */
  static fromHex(hex: string): Signature {
    const what = 'Signature.fromHex: hex';
    return new Signature(signatures.one(hexArgument(hex, what), what));
  }

  /** One signature that stands for all of them. */
  static aggregate(list: readonly SignatureArg[]): Signature {
    return new Signature(signatures.sum(list, 'Signature.aggregate: signatures'));
  }

  /** Whether there are sets and all are valid, faster than one by one. */
  static verifyMultipleSignatures(sets: readonly SignatureSet[]): boolean {
    const items = setsArgument(sets);
    if (scheme().verifyBatch(items)) return true;
    // `verifyBatch` also gives false for bytes that do not decode. This method must throw for those, so it decodes them now.
    keys.decodeAll(
      items.map(({ publicKey }) => publicKey),
      'verifyMultipleSignatures: the keys of sets',
    );
    signatures.decodeAll(
      items.map(({ signature }) => signature),
      'verifyMultipleSignatures: the signatures of sets',
    );
    return false;
  }

  /** `verifyMultipleSignatures`, as a promise. */
  static async asyncVerifyMultipleSignatures(sets: readonly SignatureSet[]): Promise<boolean> {
    return Signature.verifyMultipleSignatures(sets);
  }

  /** Whether the key signed the message. */
  verify(publicKey: PublicKeyArg, message: Uint8Array): boolean {
    return scheme().verify(keys.one(publicKey, 'verify: publicKey'), message, this.value);
  }

  /** Whether all the keys signed the one message. Each must have come with a proof of possession. */
  verifyAggregate(publicKeys: readonly PublicKeyArg[], message: Uint8Array): boolean {
    return scheme().fastAggregateVerify(keys.all(publicKeys, 'verifyAggregate: publicKeys'), message, this.value);
  }

  /** Whether each key signed its message. False if the lists differ in length. */
  verifyMultiple(publicKeys: readonly PublicKeyArg[], messages: readonly Uint8Array[]): boolean {
    const points = keys.all(publicKeys, 'verifyMultiple: publicKeys');
    const signed = uncheckedList(messages, 'verifyMultiple: messages') as Uint8Array[];
    return points.length === signed.length && scheme().aggregateVerify(points, signed, this.value);
  }

  /** `verify`, as a promise. */
  async asyncVerify(publicKey: PublicKeyArg, message: Uint8Array): Promise<boolean> {
    return this.verify(publicKey, message);
  }

  /** `verifyAggregate`, as a promise. */
  async asyncVerifyAggregate(publicKeys: readonly PublicKeyArg[], message: Uint8Array): Promise<boolean> {
    return this.verifyAggregate(publicKeys, message);
  }

  /** `verifyMultiple`, as a promise. */
  async asyncVerifyMultiple(publicKeys: readonly PublicKeyArg[], messages: readonly Uint8Array[]): Promise<boolean> {
    return this.verifyMultiple(publicKeys, messages);
  }

  /** The signature times an integer of up to 32 little-endian bytes. */
  multiplyBy(bytes: Uint8Array): Signature {
    return new Signature(this.value.mul(factorArgument(bytes, 'multiplyBy: bytes')));
  }
}
