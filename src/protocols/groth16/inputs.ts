/** Reads a proof's public inputs. */
import type { Curve } from '../../curve/types.js';
import { describe, isBytes, listArgument, refuse } from '../../input.js';
import { fromBigint, toBigint } from '../../integers.js';
import { bytesOrHexArgument } from '../arguments.js';
import { type Binary, countAt } from './binary.js';
import { mayBeWitness, roleOf } from './json.js';
import type { BinaryFormat, Key } from './model.js';
import { contentOf } from './read.js';
import { naturalArgument } from './values.js';

export type ByteOrder = 'big-endian' | 'little-endian';

/** One input. It may not be below r. */
export interface Input {
  readonly value: bigint;
  /** The order that it was read in, if it came as 32 bytes or as their hex. */
  readonly order?: ByteOrder;
}

/** The bytes in the header that may come before the public inputs. */
export const INPUTS_HEADER_SIZE: Readonly<Record<BinaryFormat, number>> = { gnark: 12, arkworks: 8 };

/** The integer whose 32 bytes are those of this one, in the other order. */
export function byteReversed(value: bigint): bigint {
  return toBigint(fromBigint(value, 32).reverse());
}

/** One input of 32 bytes: little-endian for arkworks, and big-endian otherwise. */
function binaryInput(bytes: Uint8Array, format: BinaryFormat | undefined): Input {
  const value = toBigint(bytes);
  return format === 'arkworks'
    ? { value: byteReversed(value), order: 'little-endian' }
    : { value, order: 'big-endian' };
}

/**
 * Reads inputs that follow one another, with or without a header. gnark's header counts the public values, the secret
 * values and all of them. That of arkworks is one count.
 */
function binaryInputs({ bytes, format }: Binary, what: string, expected: number): Input[] {
  const headerSize = bytes.length % 32;
  const count = Math.floor(bytes.length / 32);
  const hasHeader = headerSize === INPUTS_HEADER_SIZE[format];
  if (hasHeader && format === 'gnark' && countAt(bytes, 4, format) > 0)
    refuse('argument', what, 'the public witness', 'the full one, with secrets');
  const counts = format === 'gnark' ? [count, 0, count] : [count];
  const isHeaderRight = hasHeader && counts.every((n, i) => countAt(bytes, 4 * i, format) === n);
  if (headerSize > 0 && !isHeaderRight) {
    const layout = `values of 32 bytes, bare or behind ${format}'s header`;
    refuse('length', what, layout, `${bytes.length} bytes that are not`);
  }
  requireCount(count, expected, what);
  const values = bytes.subarray(headerSize);
  return Array.from({ length: count }, (_, i) => binaryInput(values.subarray(32 * i, 32 * (i + 1)), format));
}

function listedInput(item: unknown, what: string, format: BinaryFormat | undefined): Input {
  if (isBytes(item)) return binaryInput(bytesOrHexArgument(item, what, 32), format);
  const value = naturalArgument(item, what);
  return typeof item === 'string' && /^0x[0-9a-f]{64}$/i.test(item) ? { value, order: 'big-endian' } : { value };
}

/** The values of gnark's JSON witness, depth first in the file's order. */
function witnessValues(curve: Curve, value: unknown, what: string): Input[] {
  const inner = (item: unknown, at: string): Input[] => witnessValues(curve, item, at);
  // A public witness has null in the place of each secret in an array.
  if (value === null) return [];
  if (Array.isArray(value)) return listArgument(value, what, inner).flat();
  // gnark writes the last 65,535 elements of the field as negative numbers.
  if (typeof value === 'number' && Number.isInteger(value) && value < 0 && value >= -0xffff)
    return [{ value: curve.Fr.order + BigInt(value) }];
  if (describe(value) !== 'an object') return [{ value: naturalArgument(value, what) }];
  return Object.entries(value as object).flatMap(([name, item]) => {
    // JavaScript moves such keys to the front, so the file's order is lost.
    if (/^\d+$/.test(name)) refuse('argument', what, 'names, or an array', `the numeric key ${name.slice(0, 24)}`);
    return inner(item, `${what}.${name.slice(0, 24)}`);
  });
}

function jsonInputs(curve: Curve, json: unknown, what: string, format: BinaryFormat | undefined, key: Key): Input[] {
  // rapidsnark writes null for no inputs.
  if (json === null || json === undefined) return [];
  // A key does not hold its inputs' names, so names cannot be checked. An object is accepted only because gnark writes
  // one.
  if (key.isGnark && mayBeWitness(json)) return witnessValues(curve, json, what);
  const role = roleOf(json);
  if (role) refuse('argument', what, 'the public inputs', `a ${role}`);
  return listArgument(json, what, (item, at) => listedInput(item, at, format));
}

function requireCount(count: number, expected: number, what: string): void {
  if (count !== expected) refuse('length', what, `the key's ${expected} inputs`, `${count}`);
}

/** Reads as many inputs as the key has. */
export function readInputs(
  curve: Curve,
  value: unknown,
  what: string,
  format: BinaryFormat | undefined,
  key: Key,
): Input[] {
  const content = contentOf(value, what, format);
  const expected = key.ic.length - 1;
  if ('bytes' in content) return binaryInputs(content, what, expected);
  const inputs = jsonInputs(curve, content.json, what, format, key);
  requireCount(inputs.length, expected, what);
  return inputs;
}

/** Refuses an input that is not below r. Reducing it instead would let a proof stand for two statements. */
export function requireInRange(
  { Fr }: Curve,
  values: readonly bigint[],
  what: string,
  hint?: () => string | undefined,
): void {
  const index = values.findIndex((value) => value >= Fr.order);
  if (index < 0) return;
  refuse('range', `${what}[${index}]`, 'a value below the group order r', 'one that is not', { hint: hint?.() });
}
