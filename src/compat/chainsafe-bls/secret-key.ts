import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, isZero } from '../../bytes.js';
import { copyOf, givenBytes, hexArgument, messageArgument, sizeOf } from '../../input.js';
import { secretKeyArgument } from '../../protocols/arguments.js';
import { SECRET_KEY_LENGTH } from './constants.js';
import { InvalidLengthError, ZeroSecretKeyError } from './errors.js';
import { curve, scheme } from './ethereum.js';
import { PublicKey } from './public-key.js';
import { Signature } from './signature.js';

/** The tag of Ethereum's signatures. `sign` uses it directly, since the scheme's own `sign` gives bytes and not a point. */
const DST = 'BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_';

/** A secret key. Printing the object does not show it. */
export class SecretKey {
  readonly #bytes: Bytes;

  private constructor(bytes: Bytes) {
    this.#bytes = bytes;
  }

  /** The key in 32 big-endian bytes, from 1 to r − 1. */
  static fromBytes(bytes: Uint8Array): SecretKey {
    const what = 'SecretKey.fromBytes: bytes';
    const size = sizeOf(givenBytes(bytes, what, 'For hex, call SecretKey.fromHex'));
    if (size !== SECRET_KEY_LENGTH) throw new InvalidLengthError('SecretKey', SECRET_KEY_LENGTH);
    const copy = copyOf(bytes, size, what);
    if (isZero(copy)) throw new ZeroSecretKeyError();
    return new SecretKey(secretKeyArgument(curve(), copy, what));
  }

  /** The key in hex, with or without `0x`. Hex is not read in constant time. */
  static fromHex(hex: string): SecretKey {
    return SecretKey.fromBytes(hexArgument(hex, 'SecretKey.fromHex: hex'));
  }

  /** A random key, or the standard's KeyGen of at least 32 secret bytes. The same bytes always give the same key. */
  static fromKeygen(entropy?: Uint8Array): SecretKey {
    return new SecretKey(entropy === undefined || entropy === null ? scheme().keygen() : scheme().keygen(entropy));
  }

  /** Signs a message. */
  sign(message: Uint8Array): Signature {
    const hashed = curve().G2.hashToCurve(messageArgument(message, 'sign: message'), { dst: DST });
    return new Signature(hashed.mul(this.#bytes));
  }

  /** Its public key. */
  toPublicKey(): PublicKey {
    return new PublicKey(curve().G1.generator.mul(this.#bytes));
  }

  /** A copy of its 32 bytes. */
  toBytes(): Uint8Array {
    return this.#bytes.slice();
  }

  /** Its bytes in hex, with `0x`. Hex is not written in constant time. */
  toHex(): string {
    return `0x${bytesToHex(this.#bytes)}`;
  }
}
