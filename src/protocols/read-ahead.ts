/** Decoding the points of a list together, for code that then checks them one by one. */
import type { Combination, PointFormat } from '../curve/types.js';
import { OptateError } from '../errors.js';
import { hexArgument, type ItemCheck, isBytes, listLength } from '../input.js';
import { type AnyGroup, type AnyPoint, type BytesOrHex, pointArgument } from './arguments.js';

/** How many points are decoded together. */
const BLOCK = 4096;

/** A random combination of fewer points than this saves nothing. */
const LEAST_COMBINED = 48;

/** No point has more hex than this, and a longer string is not worth converting twice. */
const LONGEST_HEX = 1024;

function isEncoding(value: unknown): value is BytesOrHex {
  return isBytes(value) || (typeof value === 'string' && value.length <= LONGEST_HEX);
}

/** What a call of the curve API makes of the encodings as bytes, or undefined if that refuses them. */
function unlessRefused<T>(encodings: readonly BytesOrHex[], call: (list: Uint8Array[]) => T): T | undefined {
  try {
    return call(encodings.map((value) => (typeof value === 'string' ? hexArgument(value, 'hex') : value)));
  } catch (error) {
    if (error instanceof OptateError) return undefined;
    throw error;
  }
}

/** The values, with each encoding replaced by its point. If one of those is bad, none is replaced. */
function decodeBlock(group: AnyGroup, values: readonly unknown[], format: PointFormat | undefined): readonly unknown[] {
  const encodings = values.filter(isEncoding);
  if (encodings.length < 2) return values;
  const points = unlessRefused(encodings, (list) => group.fromBytesBatch(list, { format }))?.values();
  return points ? values.map((value) => (isEncoding(value) ? points.next().value : value)) : values;
}

/** A random combination of a caller's points, if they are many, and all are valid bytes or hex. */
export function combineAhead(
  group: AnyGroup,
  values: readonly unknown[],
  format?: PointFormat,
): Combination<AnyPoint> | undefined {
  if (values.length < LEAST_COMBINED || !values.every(isEncoding)) return undefined;
  // A curve from an older copy of optate lacks the method.
  return unlessRefused(values, (list) => group.randomCombination?.(list, { format }));
}

/**
 * Makes a function that gives each of a caller's points, already decoded wherever it came as bytes or hex and its block
 * of the list holds nothing bad. Any other value comes back as it was. So the result must still go through the usual
 * check of one point, which then gives the same verdict and the same error as it would have.
 *
 * A block is decoded when one of its items is first asked for, so ask for them in order.
 */
export function readAhead(
  group: AnyGroup,
  values: readonly unknown[],
  format?: PointFormat,
): (index: number) => unknown {
  let start = 0;
  let block: readonly unknown[] = [];
  return (index) => {
    if (index < start || index >= start + block.length) {
      start = index;
      block = decodeBlock(group, values.slice(start, start + BLOCK), format);
    }
    return block[index - start];
  };
}

/** Checks each of a caller's points with `check`, after decoding them together. */
export function pointsOf<T>(
  group: AnyGroup,
  values: readonly unknown[],
  what: string,
  check: ItemCheck<T>,
  format?: PointFormat,
): T[] {
  const pointAt = readAhead(group, values, format);
  return values.map((_, index) => check(pointAt(index), `${what}[${index}]`));
}

/** Runs `check` on each item of a caller's list, and decodes what it gives. Whichever fails, the first bad item is named. */
export function checkedPoints(
  group: AnyGroup,
  list: unknown,
  length: number,
  what: string,
  check: ItemCheck<unknown>,
): AnyPoint[] {
  const passed: unknown[] = [];
  const decode = (): AnyPoint[] => pointsOf(group, passed, what, (item, at) => pointArgument(group, item, at));
  try {
    for (let index = 0; index < length; index++) passed.push(check((list as unknown[])[index], `${what}[${index}]`));
  } catch (error) {
    decode();
    throw error;
  }
  return decode();
}

/** A copy of a caller's list, whose items are not yet checked. */
export function uncheckedList(list: unknown, what: string): unknown[] {
  const length = listLength(list, what);
  const values: unknown[] = [];
  for (let index = 0; index < length; index++) values.push((list as unknown[])[index]);
  return values;
}
