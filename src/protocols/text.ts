/** Decodes text files as editors and shells save them. */
import { textCodec } from '../runtime/node.js';

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 shows in the zero beside an ASCII first character.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0 && bytes[2])) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8';
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const hasOddNul = encoding !== 'utf-8' && bytes.length % 2 === 1 && bytes.at(-1) === 0;
  return new (textCodec('TextDecoder'))(encoding).decode(hasOddNul ? bytes.subarray(0, -1) : bytes);
}

/** UTF-8 or UTF-16, without a byte order mark, or the space and NULs around it. */
export function readText(content: string | Uint8Array): string {
  const text = typeof content === 'string' ? content : decode(content);
  let end = text.length;
  // DOS tools end a file with Ctrl-Z.
  while (end > 0 && ' \t\r\n\0\x1a'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end).trim();
}

export function looksLikeJson(text: string): boolean {
  return /^([[{"]|null$)/.test(text);
}
