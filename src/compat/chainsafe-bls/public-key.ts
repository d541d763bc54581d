import type { G1Point } from '../../curve/types.js';
import { hexArgument } from '../../input.js';
import type { CoordType } from './constants.js';
import { factorArgument, keys, PointObject } from './point.js';

/** A public key, or its bytes. */
export type PublicKeyArg = PublicKey | Uint8Array;

/** A public key: a point of G1. */
export class PublicKey extends PointObject<G1Point<'bls12_381'>> {
  /** Decodes a key, compressed or not. It is always validated, and the identity is refused. */
  static fromBytes(bytes: Uint8Array, _type?: CoordType, _validate?: boolean): PublicKey {
    return new PublicKey(keys.one(bytes, 'PublicKey.fromBytes: bytes'));
  }

  /** Decodes a key from hex, with or without `0x`. */
  static fromHex(hex: string): PublicKey {
    const what = 'PublicKey.fromHex: hex';
    return new PublicKey(keys.one(hexArgument(hex, what), what));
  }

  /** The sum of the keys. Each must have come with a proof of possession. */
  static aggregate(publicKeys: readonly PublicKeyArg[]): PublicKey {
    return new PublicKey(keys.sum(publicKeys, 'PublicKey.aggregate: publicKeys'));
  }

  /** The key times an integer of up to 32 little-endian bytes. */
  multiplyBy(bytes: Uint8Array): PublicKey {
    return new PublicKey(this.value.mul(factorArgument(bytes, 'multiplyBy: bytes')));
  }
}
