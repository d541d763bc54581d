/** The errors of `@chainsafe/bls`, with its messages. Each is an `OptateError` too. */
import { OptateError } from '../../errors.js';

/** Never thrown, since optate needs no initialisation. */
export class NotInitializedError extends OptateError {
  constructor(implementation: string) {
    super('unsupported', `NOT_INITIALIZED: ${implementation}`);
  }
}

/** A secret key is zero. */
export class ZeroSecretKeyError extends OptateError {
  constructor() {
    super('range', 'ZERO_SECRET_KEY');
  }
}

/** A public key is the identity. */
export class ZeroPublicKeyError extends OptateError {
  constructor() {
    super('unsafe-key', 'ZERO_PUBLIC_KEY');
  }
}

/** Never thrown: the identity decodes as a signature, and does not verify. */
export class ZeroSignatureError extends OptateError {
  constructor() {
    super('range', 'ZERO_SIGNATURE');
  }
}

/** A list to aggregate is empty. */
export class EmptyAggregateError extends OptateError {
  constructor() {
    super('length', 'EMPTY_AGGREGATE_ARRAY');
  }
}

/** Never thrown: a point outside its group gives an `OptateError` with the code `not-in-subgroup`. */
export class InvalidOrderError extends OptateError {
  constructor() {
    super('not-in-subgroup', 'INVALID_ORDER');
  }
}

/** A key or a signature has the wrong number of bytes. */
export class InvalidLengthError extends OptateError {
  constructor(argument: string, length: number) {
    super('length', `INVALID_LENGTH: ${argument} - ${length} bytes`, { argument });
  }
}
