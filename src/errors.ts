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

/** The parts from which the message of a refused argument is made. */
export interface ErrorParts {
  /** The call and the argument, such as `'verify: publicKey'` or `'G1.msm: points[3]'`. */
  readonly argument?: string | undefined;
  /** How the argument was read, such as `'bn254, gnark format'`. */
  readonly context?: string | undefined;
  /** What would have been accepted. */
  readonly expected?: string | undefined;
  /** What kind of value came. It never shows a secret. */
  readonly received?: string | undefined;
  /** What to try instead. */
  readonly hint?: string | undefined;
}

/**
 * Every failure in optate. The message names the argument, what was expected and what came; never a secret.
 * Those parts are fields too, where an argument is to blame. Like the message, their wording may change.
 */
export class OptateError extends Error implements ErrorParts {
  /** `'OptateError'`, in every copy and version of the package. */
  override readonly name = 'OptateError';
  /** The kind of failure. Programs should test this, since messages may change. */
  readonly code: ErrorCode;
  /** The call and the argument, such as `'verify: publicKey'` or `'G1.msm: points[3]'`. */
  declare readonly argument?: string | undefined;
  /** How the argument was read, such as `'bn254, gnark format'`. */
  declare readonly context?: string | undefined;
  /** What would have been accepted. */
  declare readonly expected?: string | undefined;
  /** What kind of value came. It never shows a secret. */
  declare readonly received?: string | undefined;
  /** What to try instead. */
  declare readonly hint?: string | undefined;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown } & ErrorParts) {
    super(message, options);
    this.code = code;
    Object.assign(this, partsOf(options ?? {}));
  }

  /** Makes `instanceof` true also for the errors of another installed copy of optate. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this method, and must keep the usual test
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    // biome-ignore lint/complexity/noThisInStatic: only this class itself takes another copy's errors
    if (this !== OptateError || Object.prototype.toString.call(value) !== '[object Error]') return false;
    const { name, code } = value as OptateError;
    return name === 'OptateError' && typeof code === 'string';
  }
}

const PART_NAMES = ['argument', 'context', 'expected', 'received', 'hint'] as const;

/** A plain copy of the parts that an error has, for passing to another thread or into a new error. */
export function partsOf(error: ErrorParts): ErrorParts {
  const present = PART_NAMES.filter((name) => error[name] !== undefined);
  return Object.fromEntries(present.map((name) => [name, error[name]]));
}

/** The error for a refused argument. Its message is `argument (context): expected …, got …. hint`. */
export function refusal(code: ErrorCode, parts: ErrorParts): OptateError {
  const { argument, context, expected, received, hint } = parts;
  const subject = context ? `${argument} (${context})` : argument;
  return new OptateError(code, `${subject}: expected ${expected}, got ${received}${hint ? `. ${hint}` : ''}`, parts);
}
