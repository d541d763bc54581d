/** Files and JSON from a caller, within the limits. */
import { copyOf, describe, isBytes, listLength, refuse, sizeOf, stringArgument, withinLimit } from '../input.js';
import { MAX_TEXT, MAX_VALUES } from '../limits.js';
import { parseJson, parseJsonSequence } from './parse-json.js';

/** The most levels of nesting in a document. Readers recurse, and this is far below what would overflow the stack. */
const MAX_DEPTH = 32;

/** A file's text, or a copy of its bytes. */
export function fileArgument(value: string | Uint8Array, what: string): string | Uint8Array {
  if (typeof value === 'string') return stringArgument(value, what);
  return copyOf(value, withinLimit(sizeOf(value), MAX_TEXT, what, 'bytes'), what);
}

function tooManyValues(what: string): never {
  return refuse('limit', what, `at most ${MAX_VALUES} values`, 'more');
}

/**
 * Refuses JSON text that would fill the heap when parsed: `{}` takes two characters, and dozens of bytes. Each value
 * inside another follows a comma or an opening bracket. Escapes count too, since each takes dozens of bytes as well.
 */
function requireFewValues(text: string, what: string): void {
  const marks = /[,[{\\]/g;
  for (let count = 1; marks.test(text); count++) if (count > MAX_VALUES) tooManyValues(what);
}

/** Parses JSON text, unless it has too many values. */
export function readJson(text: string, what: string): unknown {
  requireFewValues(text, what);
  return parseJson(text, what);
}

/** Parses JSON values that follow one another, unless they hold too many values. */
export function readJsonSequence(text: string, what: string): unknown[] {
  requireFewValues(text, what);
  return parseJsonSequence(text, what);
}

/** A copy of the arrays and plain objects in a value. One that appears twice counts twice, as it would in text. */
export function jsonArgument(value: unknown, what: string): unknown {
  let room = MAX_VALUES;

  function reserve(count: number): number {
    room -= count;
    return room >= 0 ? count : tooManyValues(what);
  }

  function copy(item: unknown, depth: number): unknown {
    if (depth > MAX_DEPTH) refuse('limit', what, `at most ${MAX_DEPTH} levels of nesting`, 'more');
    if (Array.isArray(item)) {
      const items = new Array(reserve(listLength(item, what, Number.POSITIVE_INFINITY)));
      for (let i = 0; i < items.length; i++) items[i] = copy(item[i], depth + 1);
      return items;
    }
    if (typeof item !== 'object' || isBytes(item) || describe(item) !== 'an object') return item;
    const keys = Object.keys(item as object);
    reserve(keys.length);
    return Object.fromEntries(keys.map((key) => [key, copy((item as Record<string, unknown>)[key], depth + 1)]));
  }

  return copy(value, 0);
}
