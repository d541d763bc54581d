/** The default export of `@chainsafe/bls`: its classes, and its functions on bytes. */
import { meansInvalid } from '../verdict.js';
import { scheme } from './ethereum.js';
import { PublicKey, type PublicKeyArg } from './public-key.js';
import { SecretKey } from './secret-key.js';
import { Signature, type SignatureArg, type SignatureSet, setsArgument } from './signature.js';

/** The name of an implementation. Asking for any of them gives optate's. */
export type Implementation = 'herumi' | 'blst-native' | 'optate';

/** The classes and the functions. For a bad argument, these verifiers return false, while the methods of `Signature` throw. */
export interface IBls {
  /** `'optate'`. */
  implementation: Implementation;
  /** The class of secret keys. */
  SecretKey: typeof SecretKey;
  /** The class of public keys. */
  PublicKey: typeof PublicKey;
  /** The class of signatures. */
  Signature: typeof Signature;
  /** The compressed public key of a secret key. */
  secretKeyToPublicKey(secretKey: Uint8Array): Uint8Array;
  /** The compressed signature of a message. */
  sign(secretKey: Uint8Array, message: Uint8Array): Uint8Array;
  /** The sum of the keys, compressed. */
  aggregatePublicKeys(publicKeys: readonly PublicKeyArg[]): Uint8Array;
  /** The sum of the signatures, compressed. */
  aggregateSignatures(signatures: readonly SignatureArg[]): Uint8Array;
  /** Whether the key signed the message. */
  verify(publicKey: PublicKeyArg, message: Uint8Array, signature: SignatureArg): boolean;
  /** Whether all the keys signed the one message. Each must have come with a proof of possession. */
  verifyAggregate(publicKeys: readonly PublicKeyArg[], message: Uint8Array, signature: SignatureArg): boolean;
  /** Whether each key signed its message. */
  verifyMultiple(keys: readonly PublicKeyArg[], messages: readonly Uint8Array[], signature: SignatureArg): boolean;
  /** Whether there are sets and all are valid, faster than one by one. */
  verifyMultipleSignatures(sets: readonly SignatureSet[]): boolean;
  /** `verify`, as a promise. It runs on this thread, as do the other three. */
  asyncVerify(...args: Parameters<IBls['verify']>): Promise<boolean>;
  /** `verifyAggregate`, as a promise. */
  asyncVerifyAggregate(...args: Parameters<IBls['verifyAggregate']>): Promise<boolean>;
  /** `verifyMultiple`, as a promise. */
  asyncVerifyMultiple(...args: Parameters<IBls['verifyMultiple']>): Promise<boolean>;
  /** `verifyMultipleSignatures`, as a promise. */
  asyncVerifyMultipleSignatures(sets: readonly SignatureSet[]): Promise<boolean>;
}

/** The result of a check, or false if it throws for a bad argument. */
function verdict(check: () => boolean): boolean {
  try {
    return check();
  } catch (error) {
    if (meansInvalid(error)) return false;
    throw error;
  }
}

function decoded(signature: SignatureArg): Signature {
  return signature instanceof Signature ? signature : Signature.fromBytes(signature);
}

const verify: IBls['verify'] = (key, message, signature) => verdict(() => decoded(signature).verify(key, message));

const verifyAggregate: IBls['verifyAggregate'] = (keys, message, signature) =>
  verdict(() => decoded(signature).verifyAggregate(keys, message));

const verifyMultiple: IBls['verifyMultiple'] = (keys, messages, signature) =>
  verdict(() => decoded(signature).verifyMultiple(keys, messages));

const verifyMultipleSignatures: IBls['verifyMultipleSignatures'] = (sets) =>
  verdict(() => scheme().verifyBatch(setsArgument(sets)));

/** The whole interface, which is also the default export. You can destructure it: no member uses `this`. */
export const bls: IBls = {
  implementation: 'optate',
  SecretKey,
  PublicKey,
  Signature,
  secretKeyToPublicKey: (secretKey) => SecretKey.fromBytes(secretKey).toPublicKey().toBytes(),
  sign: (secretKey, message) => SecretKey.fromBytes(secretKey).sign(message).toBytes(),
  aggregatePublicKeys: (publicKeys) => PublicKey.aggregate(publicKeys).toBytes(),
  aggregateSignatures: (signatures) => Signature.aggregate(signatures).toBytes(),
  verify,
  verifyAggregate,
  verifyMultiple,
  verifyMultipleSignatures,
  asyncVerify: async (...args) => verify(...args),
  asyncVerifyAggregate: async (...args) => verifyAggregate(...args),
  asyncVerifyMultiple: async (...args) => verifyMultiple(...args),
  asyncVerifyMultipleSignatures: async (sets) => verifyMultipleSignatures(sets),
};
