/** Reads a circuit's inputs, as people write them in input.json. They are secret, so no error shows a value. */
import { describe, isBytes, refuse, stringArgument, withinLimit } from '../input.js';
import { recordArgument } from '../protocols/arguments.js';
import { jsonArgument } from '../protocols/document.js';
import { packScalars, type Words } from './words.js';

/** The most characters in a name, with the names of the buses that hold it. */
const MAX_NAME = 256;

/** Signals by their full names, such as `segment.ends[1].x`. */
export interface FlatSignals {
  /** Each name, and how many values it has. */
  readonly sizes: readonly (readonly [name: string, size: number])[];
  /** All the values in that order, each below r. */
  readonly values: Words;
}

/** Reading an integer takes quadratic time, so its digits are limited. */
const INTEGER = /^([+-]?)(\d{1,256}|0x[\da-f]{1,256})$/i;

function integerOf(value: unknown, what: string): bigint {
  if (typeof value === 'bigint' || typeof value === 'boolean' || Number.isSafeInteger(value))
    return BigInt(value as bigint | boolean | number);
  const expected = 'an integer: a bigint, a safe number, at most 256 decimal digits, or hex with 0x';
  if (typeof value === 'number')
    refuse('argument', what, expected, 'a number with a fraction, or one so large that it may have been rounded');
  if (typeof value !== 'string') {
    const hint = isBytes(value) ? 'For a signal with a value for each byte, pass Array.from(bytes)' : undefined;
    refuse('argument', what, expected, describe(value), { hint });
  }
  const [, sign, digits] = INTEGER.exec(stringArgument(value, what).trim()) ?? [];
  if (digits === undefined) refuse('encoding', what, expected, 'another string');
  return sign === '-' ? -BigInt(digits) : BigInt(digits);
}

function isBus(value: unknown): value is object {
  return typeof value === 'object' && describe(value) === 'an object';
}

function holdsBus(value: unknown): boolean {
  return Array.isArray(value) ? value.some(holdsBus) : isBus(value);
}

/** A bus may be given whole, or by its fields. circom would count both, and leave another signal unset. */
function requireEachOnce(sizes: FlatSignals['sizes'], what: string): void {
  const names = new Set<string>();
  const twice = (name: string): never => refuse('argument', what, 'each signal once', `'${name}' twice`);
  for (const [name] of sizes) {
    if (names.has(name)) twice(name);
    names.add(name);
  }
  for (const name of names) {
    for (const { index } of name.matchAll(/[.[]/g)) if (names.has(name.slice(0, index))) twice(name);
  }
}

/** A copy of a caller's signals, with each value taken modulo r. */
export function signalsArgument(given: unknown, what: string, r: bigint): FlatSignals {
  const sizes: [string, number][] = [];
  const values: bigint[] = [];

  function addValues(value: unknown, path: string): void {
    if (Array.isArray(value)) for (const [i, item] of value.entries()) addValues(item, `${path}[${i}]`);
    else values.push(((integerOf(value, path) % r) + r) % r);
  }

  function addSignal(value: unknown, name: string): void {
    withinLimit(name.length, MAX_NAME, `${what}: a name`, 'characters');
    if (isBus(value)) {
      for (const [field, item] of Object.entries(value)) addSignal(item, `${name}.${field}`);
    } else if (holdsBus(value)) {
      for (const [i, item] of (value as unknown[]).entries()) addSignal(item, `${name}[${i}]`);
    } else {
      const before = values.length;
      addValues(value, `${what}.${name}`);
      sizes.push([name, values.length - before]);
    }
  }

  const copy = jsonArgument(recordArgument(given, what, 'an object with a field for each input'), what) as object;
  for (const [name, value] of Object.entries(copy)) addSignal(value, name);
  requireEachOnce(sizes, what);
  return { sizes, values: packScalars(values) };
}
