/** Between a coordinate as the public API writes it, and the list of integers that a call takes. */
import { bigintArgument, describe, refuse } from '../input.js';

/** One way of writing a coordinate, as a `C`. */
export interface CoordinateForm<C> {
  /** The integers in a coordinate. */
  readonly degree: number;
  /** The integers of a caller's coordinate, each checked to be below p. */
  toIntegers(value: unknown, what: string, p: bigint): bigint[];
  fromIntegers(integers: readonly bigint[]): C;
}

/** The named members of a caller's object, which is not an array. */
export function membersArgument(value: unknown, what: string, keys: readonly string[]): unknown[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    refuse('argument', what, `an object {${keys.join(', ')}}`, describe(value));
  }
  return keys.map((key) => (value as Record<string, unknown>)[key]);
}

function residueArgument(value: unknown, what: string, p: bigint): bigint {
  const integer = bigintArgument(value, what);
  if (integer >= 0n && integer < p) return integer;
  return refuse('range', what, 'a value from 0 to p − 1', integer < 0n ? 'a negative one' : 'a larger one');
}

/** An element of the base field, as a `bigint`. */
export const BASE_FIELD: CoordinateForm<bigint> = {
  degree: 1,
  toIntegers: (value, what, p) => [residueArgument(value, what, p)],
  fromIntegers: ([integer]) => integer as bigint,
};

/** An element of an extension field, as an object with a key for each coefficient. */
export function extensionField<Key extends string>(...keys: Key[]): CoordinateForm<Record<Key, bigint>> {
  return {
    degree: keys.length,
    toIntegers: (value, what, p) =>
      membersArgument(value, what, keys).map((member, i) => residueArgument(member, `${what}.${keys[i]}`, p)),
    fromIntegers: (integers) => Object.fromEntries(keys.map((key, i) => [key, integers[i]])) as Record<Key, bigint>,
  };
}
