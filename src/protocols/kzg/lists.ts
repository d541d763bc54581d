/** The work on several blobs, as plans for a pool. `tasks.ts` is the workers' side. */
import type { Bytes } from '../../bytes.js';
import type { Curve } from '../../curve/types.js';
import { type ErrorCode, type ErrorParts, OptateError } from '../../errors.js';
import { listArgument } from '../../input.js';
import { once } from '../../once.js';
import type { Plan, PoolRunner, Shared, TaskLabel } from '../../plan.js';
import { blobBytes } from './arguments.js';
import { givenCells, MAX_BLOBS } from './cells/arguments.js';
import { CELL_COUNT } from './polynomial.js';
import { plainSetupOf } from './setup/index.js';
import type { CellsAndProofs } from './types.js';

/** A setup as a worker gets it. A worker keeps what it has decoded under `id`. */
export interface Recipe {
  readonly id: number;
  readonly source: unknown;
}

let lastId = 0;

/** What the calls on one setup share. */
export function sharedSetup(option: unknown): Shared {
  const source = plainSetupOf(option);
  return { recipe: once((): Recipe => ({ source: source(), id: ++lastId })) };
}

interface Fault {
  readonly code: ErrorCode;
  readonly message: string;
  readonly parts: ErrorParts;
}

/** A task's error is an output like any other, so that the first bad item is named whichever piece ends first. */
export type Outcome<T> = { readonly results: T[] } | { readonly fault: Fault };

/** The results of all the pieces in order. The items are optate's own copies. */
function* perform<T>(runner: PoolRunner, shared: Shared, task: TaskLabel, items: readonly object[]): Plan<T[]> {
  // This reads the setup now, before the caller can change it.
  shared.recipe();
  // There is nothing more to copy, so this only waits for the curve to load.
  yield* runner.keep();
  const pieces = yield* runner.run({
    task,
    shared,
    items,
    check() {},
    initial: [] as { start: number; outcome: Outcome<T> }[],
    combine: (earlier, outcome: Outcome<T>, start) => [...earlier, { start, outcome }],
  });
  return pieces
    .sort((a, b) => a.start - b.start)
    .flatMap(({ outcome }) => {
      if ('results' in outcome) return outcome.results;
      throw new OptateError(outcome.fault.code, outcome.fault.message, outcome.fault.parts);
    });
}

/** A blob, and what an error calls it. */
export interface GivenBlob {
  readonly bytes: Bytes;
  readonly what: string;
}

function givenBlobs(blobs: unknown, call: string): GivenBlob[] {
  return listArgument(blobs, `${call}: blobs`, (blob, what) => ({ bytes: blobBytes(blob, what), what }), MAX_BLOBS);
}

/** Each task has the name of its method. */
export const COMMIT: TaskLabel = { name: 'blobToKzgCommitmentBatch', largestPiece: 1 };
export const PROVE: TaskLabel = { name: 'computeCellsAndKzgProofsBatch', largestPiece: 1 };
export const VERIFY: TaskLabel = { name: 'verifyCellKzgProofBatch', largestPiece: 16 * CELL_COUNT };

export function commitAll(runner: PoolRunner, setup: Shared, blobs: unknown): Plan<Bytes[]> {
  return perform(runner, setup, COMMIT, givenBlobs(blobs, COMMIT.name));
}

export function proveAll(runner: PoolRunner, setup: Shared, blobs: unknown): Plan<CellsAndProofs[]> {
  return perform(runner, setup, PROVE, givenBlobs(blobs, PROVE.name));
}

/** A wrong cell does not end the call, since a malformed one after it must throw. */
export function* verifyAll(
  runner: PoolRunner,
  setup: Shared,
  curve: Curve,
  ...lists: [commitments: unknown, indices: unknown, cells: unknown, proofs: unknown]
): Plan<boolean> {
  const verdicts = yield* perform<boolean>(runner, setup, VERIFY, givenCells(curve, ...lists));
  return verdicts.every(Boolean);
}
