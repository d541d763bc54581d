/** The rounds that an age file is locked to. Its header has them in the clear. */
import { describe, givenBytes, refuse, sizeOf } from '../../input.js';
import { readText } from '../text.js';

/** The most of a file that is searched for the end of its header: room for thousands of recipients. */
const MAX_HEADER = 2 ** 20;

const ARMOUR = '-----BEGIN AGE ENCRYPTED FILE-----';

/** One `tlock` stanza's arguments. */
export interface Lock {
  readonly round: number;
  /** The chain's hash, in hex. */
  readonly chain: string;
}

/** The start of a file, as text. What follows a header is binary, and comes out garbled. */
function startOf(file: unknown, what: string): string {
  if (typeof file === 'string') return file.slice(0, MAX_HEADER);
  const bytes = givenBytes(file, what, '');
  return readText(Uint8Array.from({ length: Math.min(sizeOf(bytes), MAX_HEADER) }, (_, at) => bytes[at] as number));
}

/** The text itself, or if it is in ASCII armour, as much as it encodes. */
function withoutArmour(text: string): string {
  const trimmed = text.trimStart();
  if (!trimmed.startsWith(ARMOUR)) return text;
  const [base64 = ''] =
    trimmed
      .slice(ARMOUR.length)
      .replace(/\s/g, '')
      .match(/^[A-Za-z0-9+/]*/) ?? [];
  return atob(base64.slice(0, base64.length - (base64.length % 4)));
}

export function locksOf(file: unknown, what: string): Lock[] {
  const text = withoutArmour(startOf(file, what));
  const end = text.indexOf('\n---');
  if (!text.startsWith('age-encryption.org/v1\n'))
    refuse('encoding', what, 'an age file', `${describe(file)} that is not one`);
  if (end < 0)
    refuse('encoding', what, `a header that ends within ${MAX_HEADER} bytes`, 'one that is cut short or longer');
  const stanzas = text.slice(0, end).matchAll(/^-> tlock ([1-9]\d{0,14}) ([0-9a-f]{64})$/gm);
  return Array.from(stanzas, ([, round, chain]) => ({ round: Number(round), chain: chain as string }));
}
