/** Text and JSON as people really save them. */
import { refuse } from '../input.js';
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

/** Counted from 1. */
function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/**
 * JSON that cannot be read two ways. No number is rounded: one that is not a plain, short integer becomes a string.
 * No key is repeated, since a person reads the first and the parser keeps the last.
 */
export function parseJson(text: string, what: string): unknown {
  try {
    JSON.parse(text);
  } catch (error) {
    // The engine's message quotes the text, which may hold a secret.
    const position = (error as Error).message.match(/position (\d+)/)?.[1];
    const token = (error as Error).message.match(/token ('.')/)?.[1];
    let where = token === undefined ? '' : ` at an unexpected ${token}`;
    if (position !== undefined) where = ` at line ${lineAt(text, Number(position))}`;
    refuse('encoding', what, 'JSON', text === '' ? 'nothing' : `a syntax error${where}`);
  }
  const objects: Set<string>[] = [];
  const exact = text.replace(
    /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]|-?\d[\d.eE+-]*/g,
    (token, string?: string, colon?: string) => {
      if (token === '{') objects.push(new Set());
      else if (token === '}') objects.pop();
      else if (string === undefined)
        return /^-?\d{1,15}(\.0+)?$/.test(token) ? token : `"${token.replace(/^(\d+)\.0+$/, '$1')}"`;
      else if (colon !== undefined) {
        const [key, seen] = [JSON.parse(string) as string, objects.at(-1) as Set<string>];
        if (seen.has(key)) refuse('encoding', what, 'each key once', `${string.slice(0, 40)} twice`);
        seen.add(key);
      }
      return token;
    },
  );
  return JSON.parse(exact);
}
