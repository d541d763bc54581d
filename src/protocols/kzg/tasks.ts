/** The tasks that `lists.ts` names, for a pool's workers. */
import type { BulkCurve } from '../../bulk/types.js';
import { OptateError, partsOf } from '../../errors.js';
import { once } from '../../once.js';
import type { PieceInput, Registration, TaskLabel } from '../../plan.js';
import { type BlobReader, blobReader } from './blobs.js';
import type { GivenCell } from './cells/arguments.js';
import { CellScheme } from './cells/scheme.js';
import { COMMIT, type GivenBlob, type Outcome, PROVE, type Recipe, VERIFY } from './lists.js';
import { setupOf } from './setup/index.js';

/** All that has been computed from one setup. */
interface Scheme {
  blobs(): BlobReader;
  cells(): CellScheme;
}

function schemeOf(curve: BulkCurve, source: unknown): Scheme {
  const setup = setupOf(curve, source);
  return { blobs: once(() => blobReader(curve, setup)), cells: once(() => new CellScheme(curve, setup)) };
}

/** How many setups a worker keeps decoded. */
const MOST_KEPT = 2;

/** By id, with the one that was used last at the end. */
const kept = new Map<number, Scheme>();

function restore(curve: BulkCurve, { id, source }: Recipe): Scheme {
  const scheme = kept.get(id) ?? schemeOf(curve, source);
  kept.delete(id);
  kept.set(id, scheme);
  for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
  return scheme;
}

function task<Item, T>({ name }: TaskLabel, work: (scheme: Scheme, items: readonly Item[]) => T[]): Registration {
  return {
    name,
    perform(curve, input): Outcome<T> {
      const { recipe, items } = input as PieceInput<Item, undefined>;
      try {
        return { results: work(restore(curve as BulkCurve, recipe as Recipe), items) };
      } catch (error) {
        if (!(error instanceof OptateError)) throw error;
        return { fault: { code: error.code, message: error.message, parts: partsOf(error) } };
      }
    },
  };
}

export const KZG_TASKS: readonly Registration[] = [
  task(COMMIT, (scheme, blobs: readonly GivenBlob[]) =>
    blobs.map(({ bytes, what }) => scheme.blobs()(bytes, what).commit(COMMIT.name).toBytes()),
  ),
  task(PROVE, (scheme, blobs: readonly GivenBlob[]) =>
    blobs.map(({ bytes, what }) => scheme.cells().cellsAndProofs(bytes, PROVE.name, what)),
  ),
  task(VERIFY, (scheme, cells: readonly GivenCell[]) => [scheme.cells().verify(cells)]),
];
