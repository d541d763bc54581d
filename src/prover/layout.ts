/**
 * How a key is shared among workers.
 *
 * The rows are cut into blocks, as `rust/core/src/prover/quotient.rs` explains, and the blocks are dealt in turn. A
 * block's worker keeps its entries of the matrices, and its H points. The points of the variables are dealt in runs.
 */
import type { Header } from '../protocols/groth16/zkey.js';

/** The most rows in a block. This bounds a worker's working memory, and the time between two reports of progress. */
const LARGEST_BLOCK = 2 ** 16;

/** Each block sends a slice to each other one. With fewer rows in a slice, the messages would cost more than they save. */
const SMALLEST_SLICE = 32;

export interface Layout {
  /** At most as many as there are blocks. */
  readonly workerCount: number;
  /** A power of two. Row i is in block i modulo this. */
  readonly blockCount: number;
  /** The rows in each block. */
  readonly blockSize: number;
}

function powerOfTwoFrom(least: number): number {
  return 2 ** Math.ceil(Math.log2(least));
}

/** The layout for at most this many workers. */
export function layoutOf({ rowCount }: Header, workers: number): Layout {
  // Where the blocks cannot be dealt evenly, each worker gets several, so that one more makes little difference.
  const even = powerOfTwoFrom(workers) === workers ? workers : powerOfTwoFrom(4 * workers);
  const most = 2 ** Math.floor(Math.log2(rowCount / SMALLEST_SLICE) / 2);
  const blockCount = Math.max(1, Math.min(even, most), rowCount / LARGEST_BLOCK);
  return { workerCount: Math.min(workers, blockCount), blockCount, blockSize: rowCount / blockCount };
}
