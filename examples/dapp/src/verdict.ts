import { type ErrorParts, OptateError } from 'optate/lite';

/** What a document is for. */
export type Role = 'key' | 'proof' | 'inputs' | 'chain' | 'beacon';

export interface Verdict {
  /** `invalid` is for well-formed documents that do not verify, and `fault` for one that cannot be used. */
  readonly kind: 'valid' | 'invalid' | 'fault' | 'waiting';
  readonly title: string;
  readonly detail: string;
  readonly facts?: readonly (readonly [name: string, value: string])[];
  /** The document at fault. */
  readonly blame?: Role;
  /** Something to copy. */
  readonly output?: string;
}

/** The field of a document that an error blames, without the name of the call before it. */
export const fieldOf = ({ argument }: OptateError): string | undefined => argument?.split(': ').at(-1);

/** A sentence made of an error's parts, some of which the page may have replaced. */
export function explain(error: OptateError, replaced: ErrorParts = {}): string {
  const { argument = fieldOf(error), expected = error.expected, received = error.received } = replaced;
  if (expected === undefined) return error.message;
  const context = error.context ? ` (${error.context})` : '';
  return `${argument}${context}: expected ${expected}, got ${received}${error.hint ? `. ${error.hint}` : ''}`;
}

/** The verdict for an error that came while a document was read. `word` says what optate refused. */
export function fault(error: unknown, blame: Role, word: (error: OptateError) => string = explain): Verdict {
  if (!(error instanceof OptateError))
    return { kind: 'fault', title: 'Cannot use', detail: (error as Error).message, blame };
  // An error that blames no argument is about the engine.
  if (error.argument === undefined)
    return { kind: 'fault', title: 'This browser cannot verify', detail: error.message };
  return { kind: 'fault', title: 'Cannot use', detail: word(error), blame, facts: [['Error code', error.code]] };
}
