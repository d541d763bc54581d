/** Checking many equations at once. */
import { secureRandom } from '../bytes.js';
import type { Curve } from '../curve/types.js';

/** How many weights are drawn from the generator at once. */
const WEIGHTS_PER_DRAW = 64;

/**
 * Makes a function that gives a fresh weight for each equation. Errors that would cancel in a plain sum cancel in a
 * weighted one with probability 2⁻¹²⁸, provided that whoever chose the equations cannot know the weights.
 *
 * A weight is a + b·λ modulo r, for signed a and b of 64 bits. An endomorphism multiplies points by λ = −p², so such a
 * weight takes half the doublings of another. The 2¹²⁸ weights are distinct: as λ² + λ + 1 = 0, a difference c + d·λ that
 * is zero modulo r makes r divide c² − c·d + d². That is below 2¹³⁰, so it is zero, and then so are c and d.
 */
export function randomWeights({ Fp, Fr }: Curve): () => bigint {
  const lambda = Fr.neg(Fr.mul(Fp.order, Fp.order));
  let halves = new BigInt64Array();
  let used = 0;
  return () => {
    if (used === halves.length) {
      halves = new BigInt64Array(secureRandom(16 * WEIGHTS_PER_DRAW).buffer);
      used = 0;
    }
    return Fr.add(halves[used++] as bigint, (halves[used++] as bigint) * lambda);
  };
}

/** How to test the items of a list. Costs are in units of one item's test. */
export interface Tests<T> {
  one(item: T): boolean;
  /** Whether two or more items are all valid. */
  all(items: readonly T[]): boolean;
  /** `all` costs at most 1, and this much for each item. */
  readonly costPerItem: number;
  /** How many items to test together at first. */
  readonly firstGroup: number;
}

/** What tests of groups may waste for each item of the list. It can be spent from the start. */
const ADVANCE = 0.1;

/** What they may waste on top of that for each item that is settled. */
const BONUS = 0.05;

/**
 * The items that fail, in order.
 *
 * It tests a group from the front of the list. A group that holds is followed by one twice as long, and one that fails
 * is halved until its first bad item is found. Where many items are bad, that alone would cost more than testing each,
 * so a group is tested only if earlier savings cover its cost. Whatever is bad, n items then cost at most 1.15·n and
 * the first group.
 */
export function* failures<T>(items: readonly T[], { one, all, costPerItem, firstGroup }: Tests<T>): Generator<T> {
  const cost = (count: number): number => (count === 1 ? 1 : 1 + costPerItem * count);
  let groupSize = Math.min(firstGroup, items.length);
  let credit = cost(groupSize) + ADVANCE * items.length;
  /** The first item that is not settled. */
  let start = 0;
  /** How many items from `start` on are known to include a bad one, or 0. */
  let suspects = 0;

  while (start < items.length) {
    if (suspects === 1) {
      yield items[start++] as T;
      credit += 1 + BONUS;
      groupSize = 1;
      suspects = 0;
      continue;
    }
    const wanted = suspects > 0 ? suspects >> 1 : Math.min(groupSize, items.length - start);
    const affordable = Math.floor((credit - 1) / costPerItem);
    const count = Math.max(1, Math.min(wanted, affordable));
    credit -= cost(count);
    if (count === 1 ? one(items[start] as T) : all(items.slice(start, start + count))) {
      start += count;
      credit += count * (1 + BONUS);
      groupSize = 2 * count;
      suspects = Math.max(suspects - count, 0);
    } else {
      suspects = count;
    }
  }
}

/** The first item that fails, in a list that is known to hold one. It halves the list, so it tests about n items. */
export function firstFailure<T>(items: readonly T[], { one, all }: Tests<T>): T {
  let suspects = items;
  while (suspects.length > 1) {
    const front = suspects.slice(0, suspects.length >> 1);
    const holds = front.length === 1 ? one(front[0] as T) : all(front);
    suspects = holds ? suspects.slice(front.length) : front;
  }
  return suspects[0] as T;
}
