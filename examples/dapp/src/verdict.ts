import { OptateError } from 'optate';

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

/** optate's messages name the field, what was expected and what came, after the name of the call. */
export function fault(error: unknown, blame: Role): Verdict {
  const detail = (error as Error).message.replace(/^(groth16|drand|verify): /, '');
  if (!(error instanceof OptateError)) return { kind: 'fault', title: 'Cannot use', detail, blame };
  // Only the message tells an engine that optate cannot run on from a document that it does not support.
  if (detail.startsWith('optate ')) return { kind: 'fault', title: 'This browser cannot verify', detail };
  return { kind: 'fault', title: 'Cannot use', detail, blame, facts: [['Error code', error.code]] };
}
