/** Decodes text files as editors and shells save them. */
import { textCodec } from '../runtime/node.js';

function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // Without a byte order mark, UTF-16 shows in the zero beside an ASCII first character.
  if (first !== 0 && second === 0 && third) return 'utf-16le';
  return first === 0 && second ? 'utf-16be' : 'utf-8';
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  // A single NUL after UTF-16 is half a character, which would decode as U+FFFD.
  const hasOddNul = encoding !== 'utf-8' && bytes.length % 2 === 1 && bytes.at(-1) === 0;
  return new (textCodec('TextDecoder'))(encoding).decode(hasOddNul ? bytes.subarray(0, -1) : bytes);
}

/**
 * The text of a file in UTF-8 or UTF-16, without trailing space and NULs. Leading space stays, so that an error can
 * give the right line.
 */
export function readText(content: string | Uint8Array): string {
  const text = typeof content === 'string' ? content : decode(content);
  let end = text.length;
  // DOS tools end a file with Ctrl-Z.
  while (end > 0 && ' \t\r\n\0\x1a'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end).trimEnd();
}

/**
 * Whether text starts as a JSON array, object or string does, or is `null`. A bare number could be hex, so it is not.
 */
export function looksLikeJson(text: string): boolean {
  return /^([[{"]|null$)/.test(text.trimStart());
}
