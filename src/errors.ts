/** What kind of failure an {@link OptateError} reports. */
export type ErrorCode =
  | 'length'
  | 'encoding'
  | 'range'
  | 'not-on-curve'
  | 'not-in-subgroup'
  | 'curve-mismatch'
  | 'argument'
  | 'unsafe-key'
  | 'decryption'
  | 'limit'
  | 'unsupported';

/** Every failure in optate. The message names the argument, what was expected and what came; never a secret. */
export class OptateError extends Error {
  /** Tells it from other errors where `instanceof` cannot, as with two copies of the package. */
  override readonly name = 'OptateError';
  /** The kind of failure. Programs should test this, since messages may change. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
