/** The work of a proof: three sums over the key's points, which its workers compute in parts. */
import { allocating } from '../bulk/vector.js';
import { GroupId } from '../generated/numbers.js';
import type { AbortableCall } from '../pool/abortable.js';
import type { Limbs } from '../runtime/scratch.js';
import type { ProvingKey } from './key.js';
import { GROUPS, type Slices, type Sum } from './share.js';
import type { Shareholder } from './team.js';
import type { Words } from './words.js';

/** About how long each step takes for one point or one row, for reports of progress. */
const COSTS = { [GroupId.G1]: 10, [GroupId.G2]: 24, interpolate: 4, shift: 1, evaluate: 3 } as const;

/** Above this many bytes, other events run between the copies of the witness for two workers. */
const LARGE_WITNESS = 2 ** 20;

/** The units of work that {@link computeSums} reports in all. */
export function costOfSums({ header, batches }: ProvingKey): number {
  const costOf = (sum: Sum): number => batches[sum].flat().reduce((cost, size) => cost + size * COSTS[GROUPS[sum]], 0);
  return costOf('a') + costOf('b') + costOf('c') + header.rowCount * (COSTS.interpolate + COSTS.shift + COSTS.evaluate);
}

/** A copy that all threads can read, where the host allows that. A page does only if it is cross-origin isolated. */
function sharedCopy(witness: Words): Words | undefined {
  if (typeof SharedArrayBuffer === 'undefined' || globalThis.crossOriginIsolated === false) return undefined;
  const copy = new Uint32Array(allocating('a witness', () => new SharedArrayBuffer(witness.byteLength)));
  copy.set(witness);
  return copy as unknown as Words;
}

/** List k of the result has slice k of each list. */
function transposed(lists: readonly Slices[]): Slices[] {
  return lists.map((_, k) => lists.map((slices) => slices[k] as Slices[number]));
}

/** The parts of each sum. `advance` hears of each step that is done, and must not throw. */
export async function computeSums(
  call: AbortableCall,
  { layout, shares, batches }: ProvingKey,
  witness: Words,
  advance: (cost: number) => void,
): Promise<Record<Sum, Limbs[]>> {
  const ownerOf = (block: number): Shareholder => shares[block % shares.length] as Shareholder;

  /** Any failure ends the whole call, whichever step is being awaited. */
  function track<T>(step: Promise<T>, cost: number): Promise<T> {
    step.then(
      () => advance(cost),
      (error) => call.abort(error),
    );
    return step;
  }

  const all = <T>(steps: readonly Promise<T>[]): Promise<T[]> => call.race(Promise.all(steps));

  const multiply = (sum: Sum): Promise<Limbs>[] =>
    shares.flatMap((share, worker) =>
      (batches[sum][worker] as number[]).map((size, batch) =>
        track(share.ask(call, 'multiply', sum, batch), size * COSTS[GROUPS[sum]]),
      ),
    );

  const eachBlock = <T>(cost: number, step: (owner: Shareholder, block: number) => Promise<T>): Promise<T>[] =>
    Array.from({ length: layout.blockCount }, (_, block) =>
      track(step(ownerOf(block), block), layout.blockSize * cost),
    );

  try {
    const common = shares.length > 1 ? sharedCopy(witness) : undefined;
    for (const share of shares) {
      const begun = track(share.ask(call, 'begin', common ?? witness.slice()), 0);
      if (!common && witness.byteLength > LARGE_WITNESS) await call.race(begun);
    }
    // The blocks exchange slices twice. Each worker has A to go on with during the first exchange, and B in the second.
    const interpolated = eachBlock(COSTS.interpolate, (owner, block) => owner.ask(call, 'interpolate', block));
    const a = multiply('a');
    const columns = transposed(await all(interpolated));
    const shifted = eachBlock(COSTS.shift, (owner, block) => owner.ask(call, 'shift', columns[block] as Slices));
    const b = multiply('b');
    const blocks = transposed(await all(shifted));
    eachBlock(COSTS.evaluate, (owner, block) => owner.ask(call, 'evaluate', block, blocks[block] as Slices));
    const c = multiply('c');
    return { a: await all(a), b: await all(b), c: await all(c) };
  } finally {
    for (const share of shares) share.ask(undefined, 'forget');
  }
}
