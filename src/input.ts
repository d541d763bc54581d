/** Checks on the plain arguments of the public API. `what` names the call and the argument. */
import { hexToBytes } from '@noble/hashes/utils.js';
import { type ErrorCode, OptateError } from './errors.js';
import { textCodec } from './runtime/node.js';

/** The longest list that any call takes. */
export const MAX_LIST = 2 ** 24;

export function refuse(code: ErrorCode, what: string, expected: string, got: string): never {
  throw new OptateError(code, `${what}: expected ${expected}, got ${got}`);
}

/** The kind of a value, without its contents. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value !== 'object') return `a ${typeof value}`;
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  const kind = tag === 'Object' || tag === 'Array' ? tag.toLowerCase() : tag;
  return `${/^[aeio]/i.test(kind) ? 'an' : 'a'} ${kind}`;
}

/** True also for a Buffer and for another realm's array, which fail `instanceof` under jsdom. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === 'Uint8Array';
}

/** The same bytes as an array of this realm. */
export function bytesArgument(value: unknown, what: string, hintForString: string): Uint8Array {
  if (!isBytes(value)) {
    refuse('argument', what, 'a Uint8Array', describe(value) + (typeof value === 'string' ? `. ${hintForString}` : ''));
  }
  if (value instanceof Uint8Array) return value;
  const { buffer, byteOffset, length } = value as Uint8Array;
  return length === 0 ? new Uint8Array() : new Uint8Array(buffer, byteOffset, length);
}

export function messageArgument(value: unknown, what: string): Uint8Array {
  return bytesArgument(value, what, 'A string could be text or hex: for text, pass new TextEncoder().encode(string)');
}

/** Hex in either case, with or without `0x`, with space around it. */
export function hexArgument(value: unknown, what: string): Uint8Array {
  if (typeof value !== 'string') refuse('argument', what, 'a hex string', describe(value));
  const digits = value.trim().replace(/^0x/i, '');
  const stray = digits.search(/[^0-9a-f]/i);
  if (stray >= 0) refuse('encoding', what, 'only hex digits', `another character after ${stray} of them`);
  if (digits.length % 2 === 1) refuse('length', what, 'an even number of hex digits', `${digits.length}`);
  return hexToBytes(digits);
}

export function bigintArgument(value: unknown, what: string): bigint {
  if (typeof value === 'bigint') return value;
  return refuse(
    'argument',
    what,
    'a bigint',
    describe(value) + (typeof value === 'number' ? '. Write 5n or BigInt(5)' : ''),
  );
}

/** The length of an array that is within the limit. */
export function listLength(value: unknown, what: string): number {
  if (!Array.isArray(value)) refuse('argument', what, 'an array', describe(value));
  const length = value.length;
  if (length > MAX_LIST) refuse('limit', what, `at most ${MAX_LIST} items`, `${length}`);
  return length;
}

/** Checks each item into a new array, so that later changes to the caller's cannot matter. */
export function listArgument<T>(value: unknown, what: string, check: (item: unknown, what: string) => T): T[] {
  const length = listLength(value, what);
  const items: T[] = [];
  for (let index = 0; index < length; index++) items.push(check((value as unknown[])[index], `${what}[${index}]`));
  return items;
}

/** An options object, which may be absent. A misspelt key would change the result silently, so it is refused. */
export function optionsArgument<K extends string>(
  value: unknown,
  what: string,
  keys: readonly K[],
): { [_ in K]?: unknown } {
  if (value === undefined) return {};
  const expected = (): string => `an object with ${alternatives(keys)}`;
  if (describe(value) !== 'an object') refuse('argument', `${what}: options`, expected(), describe(value));
  const unknown = Object.keys(value as object).find((key) => !keys.includes(key as K));
  if (unknown !== undefined) refuse('argument', `${what}: options`, expected(), `the key ${quote(unknown)}`);
  return value as object;
}

export function choiceArgument<T extends string>(value: unknown, what: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  return refuse('argument', what, alternatives(choices), typeof value === 'string' ? quote(value) : describe(value));
}

/** A name, unless it is long enough to be a key in the wrong place. */
function quote(name: string): string {
  return name.length <= 24 ? `'${name}'` : `a string of ${name.length} characters`;
}

/** `'a', 'b' or 'c'`. */
export function alternatives(names: readonly string[]): string {
  return names
    .map((name) => `'${name}'`)
    .join(', ')
    .replace(/, ([^,]*)$/, ' or $1');
}

let encoder: TextEncoder | undefined;

export function utf8(text: string): Uint8Array {
  encoder ??= new (textCodec('TextEncoder'))();
  return encoder.encode(text);
}

/** UTF-8 turns every lone surrogate into one character, which would give different strings the same bytes. */
export function textArgument(text: string, what: string): Uint8Array {
  return /\p{Surrogate}/u.test(text) ? refuse('encoding', what, 'well-formed text', 'a lone surrogate') : utf8(text);
}
