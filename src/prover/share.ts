/** One worker's share of a key, and its steps of a proof. Each public method is a task. */
import { unlessOutOfMemory } from '../bulk/chunks.js';
import { pointItemSize, scalarItemSize } from '../generated/calls/bulk.js';
import * as calls from '../generated/calls/prover.js';
import { GroupId, type PointGroupId } from '../generated/numbers.js';
import { refuse } from '../input.js';
import { ENTRY_BYTES, SCALAR_BYTES, Section } from '../protocols/groth16/zkey.js';
import type { Core } from '../runtime/core.js';
import type { Limbs, Packed } from '../runtime/scratch.js';
import type { Layout } from './layout.js';
import { bytesOf, copyWords, discard, release, SCALAR_WORDS, type Words } from './words.js';

/** The three points of a proof. Each is a sum over points of the key. */
export type Sum = 'a' | 'b' | 'c';

export const GROUPS: Readonly<Record<Sum, PointGroupId>> = { a: GroupId.G1, b: GroupId.G2, c: GroupId.G1 };

/** The sum that each section of points is for. C and H make one list, since a longer list costs less for each point. */
export const SUMS = { [Section.A]: 'a', [Section.B2]: 'b', [Section.C]: 'c', [Section.H]: 'c' } as const;

export type PointSection = keyof typeof SUMS;

export const ENTRY_WORDS = ENTRY_BYTES / 4;

/** About the most points in one call, which then needs 30 MB and under a second. */
const BATCH_POINTS: Readonly<Record<PointGroupId, number>> = { [GroupId.G1]: 2 ** 17, [GroupId.G2]: 2 ** 16 };

/** About the most entries in one call. */
const BATCH_ENTRIES = 2 ** 17;

/** The rows, and the points, of a rehearsal. */
const REHEARSED = 128;

/** Some points or entries of the key, each of which is multiplied by one scalar. */
interface Terms {
  readonly factors: Packed | Words;
  /** Where each one's scalar is. */
  readonly indices: Words;
  /** Whether that is among the scalars for H, or else in the witness. */
  readonly isOfRows: boolean;
}

/** The scalars of one block, or the same columns of every block: one array for each block. */
export type Slices = Packed[];

function countOf(list: readonly Terms[]): number {
  return list.reduce((count, { indices }) => count + indices.length, 0);
}

/** Cuts a list into batches of about equal size, and of about `most` terms at most. */
function batchesOf(list: readonly Terms[], most: number): Terms[][] {
  const total = countOf(list);
  const batches = Array.from({ length: Math.ceil(total / most) }, (): Terms[] => []);
  let before = 0;
  for (const terms of list) {
    batches[Math.floor((before * batches.length) / total)]?.push(terms);
    before += terms.indices.length;
  }
  return batches;
}

export class Share {
  readonly #core: Core;
  readonly #layout: Layout;
  readonly #points: Readonly<Record<Sum, Terms[]>> = { a: [], b: [], c: [] };
  /** The entries of each block. Only this worker's blocks have any. */
  readonly #entries: Terms[][];
  #witness: Words = new Uint32Array();
  /** The scalars for H: those of this worker's blocks, one block after another. */
  #rows: Words = new Uint32Array();

  constructor(core: Core, layout: Layout) {
    this.#core = core;
    this.#layout = layout;
    this.#entries = Array.from({ length: layout.blockCount }, () => []);
  }

  /** Keeps points of the file, none of which is the identity. `indices` has the variable or the row of each. */
  addPoints(section: PointSection, records: Words, indices: Words): void {
    const sum = SUMS[section];
    const factors = this.#allocate(indices.length * pointItemSize(this.#core, GROUPS[sum]));
    const refusal = calls.keyDecode(this.#core, GROUPS[sum], bytesOf(records), factors);
    release(records);
    const isOfRows = section === Section.H;
    if (refusal) {
      const what = `prover: key, section ${section}, ${isOfRows ? 'row' : 'variable'} ${indices[refusal.index]}`;
      refuse(refusal.code, what, 'a point of the curve', 'other bytes', { hint: 'The file is damaged' });
    }
    this.#points[sum].push({
      factors,
      indices: isOfRows ? indices.map((row) => this.#placeOf(row)) : indices,
      isOfRows,
    });
  }

  /** Keeps entries of the file, which are in range, for some of this worker's blocks. */
  addEntries(blocks: readonly (readonly [block: number, records: Words])[]): void {
    for (const [block, factors] of blocks) {
      const indices = new Uint32Array(factors.length / ENTRY_WORDS).map(
        (_, i) => factors[i * ENTRY_WORDS + 2] as number,
      );
      this.#entries[block]?.push({ factors, indices, isOfRows: false });
    }
  }

  /** How many points are in each batch of a sum. */
  batchSizes(sum: Sum): number[] {
    return this.#batches(sum).map(countOf);
  }

  /** Makes each call of a proof on a little made-up data, so that the engine has optimised them by the first proof. */
  rehearse(): void {
    const core = this.#core;
    const block = [this.#allocate(3 * REHEARSED * scalarItemSize(core))];
    const scalars = new Uint8Array(REHEARSED * SCALAR_BYTES);
    calls.blockInterpolate(core, block, 0, 1);
    calls.blockEvaluate(core, block, 0, 1, scalars);
    // Any large scalars will do.
    for (let i = 0; i < scalars.length; i++) if ((i + 1) % SCALAR_BYTES !== 0) scalars[i] = Math.random() * 256;
    for (const sum of ['a', 'b'] as const) {
      const [terms] = this.#points[sum];
      if (!terms) continue;
      const count = Math.min(REHEARSED, terms.indices.length);
      const points = terms.factors.subarray(0, (terms.factors.length / terms.indices.length) * count);
      calls.keyMsm(core, GROUPS[sum], [points], scalars.subarray(0, count * SCALAR_BYTES));
    }
  }

  /** Starts a proof. */
  begin(witness: Words): void {
    const { blockCount, blockSize, workerCount } = this.#layout;
    this.#witness = witness;
    this.#rows = new Uint32Array(Math.ceil(blockCount / workerCount) * blockSize * SCALAR_WORDS);
  }

  /** The first step for a block. Slice k of the result goes to the worker of block k. */
  interpolate(block: number): Slices {
    const { blockCount, blockSize } = this.#layout;
    const sliceBytes = ((3 * blockSize) / blockCount) * scalarItemSize(this.#core);
    const slices = Array.from({ length: blockCount }, () => this.#allocate(sliceBytes));
    for (const batch of batchesOf(this.#entries[block] as Terms[], BATCH_ENTRIES)) {
      this.#multiply(batch, (entries, values) =>
        calls.blockAccumulate(this.#core, slices, blockCount, entries, values),
      );
    }
    unlessOutOfMemory(calls.blockInterpolate(this.#core, slices, block, blockCount));
    return slices;
  }

  /** The second step, on one slice of each block. Each then goes back to its block's worker. */
  shift(slices: Slices): Slices {
    unlessOutOfMemory(calls.columnsShift(this.#core, slices, this.#layout.blockCount));
    return slices;
  }

  /** The last step for a block. It keeps the scalars for the block's H points. */
  evaluate(block: number, slices: Slices): void {
    const { blockCount, blockSize } = this.#layout;
    const start = this.#placeOf(block) * SCALAR_WORDS;
    const scalars = bytesOf(this.#rows.subarray(start, start + blockSize * SCALAR_WORDS));
    unlessOutOfMemory(calls.blockEvaluate(this.#core, slices, block, blockCount, scalars));
    for (const slice of slices) discard(slice);
  }

  /** One batch's part of a sum. For `c`, this worker's blocks must have been evaluated. */
  multiply(sum: Sum, batch: number): Limbs {
    return this.#multiply(this.#batches(sum)[batch] as Terms[], (points, values) =>
      unlessOutOfMemory(calls.keyMsm(this.#core, GROUPS[sum], points, values)),
    );
  }

  /** Ends a proof, finished or not. Each call has wiped the engine's memory already. */
  forget(): void {
    discard(this.#witness);
    discard(this.#rows);
    this.#witness = new Uint32Array();
    this.#rows = new Uint32Array();
  }

  #batches(sum: Sum): Terms[][] {
    return batchesOf(this.#points[sum], BATCH_POINTS[GROUPS[sum]]);
  }

  /** Where a row of one of this worker's blocks is in `#rows`. */
  #placeOf(row: number): number {
    const { blockCount, blockSize, workerCount } = this.#layout;
    return Math.floor((row % blockCount) / workerCount) * blockSize + Math.floor(row / blockCount);
  }

  #allocate(bytes: number): Packed {
    const { Words } = this.#core.engine;
    return new Words(bytes / Words.BYTES_PER_ELEMENT);
  }

  /** Makes a call on the factors of a batch, and on the scalar of each. */
  #multiply<T>(batch: readonly Terms[], call: (factors: ArrayBufferView[], scalars: Uint8Array) => T): T {
    const scalars = new Uint32Array(countOf(batch) * SCALAR_WORDS);
    let at = 0;
    for (const { indices, isOfRows } of batch) {
      const source = isOfRows ? this.#rows : this.#witness;
      for (let i = 0; i < indices.length; i++, at += SCALAR_WORDS) {
        copyWords(scalars, at, source, (indices[i] as number) * SCALAR_WORDS, SCALAR_WORDS);
      }
    }
    try {
      return call(
        batch.map(({ factors }) => factors),
        bytesOf(scalars),
      );
    } finally {
      discard(scalars);
    }
  }
}
