import { OptateError } from 'optate/bulk';

/** What a document is for. */
export type Role = 'key' | 'proof' | 'inputs' | 'chain' | 'beacon' | 'signals';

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

/** optate speaks to programmers. These are a visitor's words for what it expected or received. */
const PLAIN_WORDS = new Map<string | undefined, string>([
  [
    'an integer: a bigint, a safe number, decimal digits, or hex with 0x',
    'a whole number, in decimal or in hex with 0x',
  ],
  ['bytes or hex', 'hex'],
  ['a hex string', 'hex'],
  ["JSON, or else the format 'gnark' or 'arkworks' to read binary", 'JSON'],
  ['neither', 'other text'],
  ['undefined', 'nothing'],
  ['null', 'nothing'],
  ['a string', 'text'],
  ['another string', 'other text'],
  ['a boolean', 'true or false'],
  ['an array', 'a list'],
]);

/** The hints that say what to write in a program. */
const FOR_PROGRAMMERS = /\b(pass|parse|decode)\b/i;

/** A sentence made of an error's parts. */
function explain(error: OptateError): string {
  if (error.code === 'unsafe-key' && error.expected === undefined)
    return `key: proofs can be forged, since ${error.received}. ${error.hint}.`;
  if (error.expected === undefined) return error.message;
  const [expected, received] = [error.expected, error.received].map((part) => PLAIN_WORDS.get(part) ?? part);
  const context = error.context ? ` (${error.context})` : '';
  const hint = error.hint && !FOR_PROGRAMMERS.test(error.hint) ? `. ${error.hint}` : '';
  return `${fieldOf(error)}${context}: expected ${expected}, got ${received}${hint}`;
}

/** The verdict for an error that came while a document was read. */
export function fault(error: unknown, blame: Role): Verdict {
  if (!(error instanceof OptateError))
    return { kind: 'fault', title: 'Cannot use', detail: (error as Error).message, blame };
  // An error that blames no argument is about the engine.
  if (error.argument === undefined)
    return { kind: 'fault', title: 'This browser cannot verify', detail: error.message };
  return { kind: 'fault', title: 'Cannot use', detail: explain(error), blame, facts: [['Error code', error.code]] };
}
