/** The text of a parameter file: lines of `key value`, or as JPBC also has them, `key=value` or `key: value`. */
import { bytesArgument, givenBytes, refuse, sizeOf, withinLimit } from '../input.js';
import { readText } from '../protocols/text.js';

/** The most characters or bytes in a file: ten times what the largest field needs. */
const MAX_FILE = 2 ** 17;

/** What errors call the file. */
export const WHAT = 'pbc: parameters';

const quote = (text: string): string => `'${text.slice(0, 24)}'`;

export class ParameterFile {
  readonly #values = new Map<string, string>();

  constructor(given: unknown) {
    const size = typeof given === 'string' ? given.length : sizeOf(givenBytes(given, `${WHAT}, as text or bytes`, ''));
    withinLimit(size, MAX_FILE, WHAT, 'characters or bytes');
    const text = readText(typeof given === 'string' ? given : bytesArgument(given, WHAT, '', size));
    if (!/[\s#]/.test(text) && /[./\\]/.test(text))
      refuse('encoding', WHAT, 'a key and a value', 'one word', { hint: "Pass a file's contents, not its name" });
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      const words = line
        .replace(/#.*/s, '')
        .trim()
        .replace(/^([^\s=:]+)\s*[=:]/, '$1 ')
        .trim();
      const [key = '', value, extra] = words.split(/\s+/);
      const where = `${WHAT}, line ${index + 1}`;
      if (key === '') continue;
      if (value === undefined || extra !== undefined)
        refuse('encoding', where, 'a key and a value', value === undefined ? 'one word' : 'more words');
      if (this.#values.has(key)) refuse('encoding', where, 'each key once', `${quote(key)} again`);
      this.#values.set(key, value);
    }
  }

  get type(): 'a' | 'd' | 'f' {
    const type = this.#text('type');
    return type === 'a' || type === 'd' || type === 'f'
      ? type
      : refuse('unsupported', WHAT, 'type a, d or f', `type ${quote(type)}`);
  }

  has(key: string): boolean {
    return this.#values.has(key);
  }

  integer(key: string): bigint {
    const text = this.#text(key);
    if (!/^[-+]?\d+$/.test(text)) refuse('encoding', `${WHAT}: ${key}`, 'a decimal integer', quote(text));
    withinLimit(text.length, 4000, `${WHAT}: ${key}`, 'digits');
    return BigInt(text);
  }

  #text(key: string): string {
    return this.#values.get(key) ?? refuse('encoding', WHAT, `a line for ${key}`, 'none');
  }
}

/** The text of a parameter file with these values. */
export function writeFile(values: Readonly<Record<string, string | number | bigint>>): string {
  return Object.entries(values)
    .map(([key, value]) => `${key} ${value}\n`)
    .join('');
}
