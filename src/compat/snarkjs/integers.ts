/** The ways to write an integer that snarkjs takes, and the rest of optate does not. */
import { jsonArgument } from '../../protocols/document.js';

/** Binary, octal, and nothing for zero. */
const OTHER_TEXT = /^(0b[01]{1,256}|0o[0-7]{1,256})?$/i;

function convert(item: unknown): unknown {
  if (Array.isArray(item)) return item.map(convert);
  if (Number.isInteger(item) || typeof item === 'boolean' || (typeof item === 'string' && OTHER_TEXT.test(item.trim())))
    return BigInt(item as number | boolean | string);
  if (Object.getPrototypeOf(item ?? 0) !== Object.prototype) return item;
  return Object.fromEntries(Object.entries(item as object).map(([name, field]) => [name, convert(field)]));
}

/** A copy of a caller's arrays and objects, with bigints in place of integral numbers, booleans and such text. */
export function integersArgument(value: unknown, what: string): unknown {
  return convert(jsonArgument(value, what));
}
