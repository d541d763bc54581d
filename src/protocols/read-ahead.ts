/** Decoding the points of a list together, for code that then checks them one by one. */
import type { PointFormat } from '../curve/types.js';
import { OptateError } from '../errors.js';
import { hexArgument, type ItemCheck, isBytes, listLength } from '../input.js';
import type { AnyGroup } from './arguments.js';

/** How many points are decoded together. */
const BLOCK = 4096;

/** No point has more hex than this, and a longer string is not worth converting twice. */
const LONGEST_HEX = 1024;

function isEncoding(value: unknown): value is Uint8Array | string {
  return isBytes(value) || (typeof value === 'string' && value.length <= LONGEST_HEX);
}

/** The values, with each encoding replaced by its point. If one of those is bad, none is replaced. */
function decodeBlock(group: AnyGroup, values: readonly unknown[], format: PointFormat | undefined): readonly unknown[] {
  const encodings = values.filter(isEncoding);
  if (encodings.length < 2) return values;
  try {
    const list = encodings.map((value) => (typeof value === 'string' ? hexArgument(value, 'hex') : value));
    const points = group.fromBytesBatch(list, { format }).values();
    return values.map((value) => (isEncoding(value) ? points.next().value : value));
  } catch (error) {
    if (error instanceof OptateError) return values;
    throw error;
  }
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

/** A copy of a caller's list, whose items are not yet checked. */
export function uncheckedList(list: unknown, what: string, length = listLength(list, what)): unknown[] {
  return Array.from({ length }, (_, index) => (list as unknown[])[index]);
}
