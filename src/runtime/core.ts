/** A loaded engine with its scratch area: the first argument of every stub in `generated/calls`. */
import { GroupId, type PointGroupId } from '../generated/numbers.js';
import type { Engine } from './engine.js';
import { Scratch } from './scratch.js';

/** What an engine says of its own values. `rust/calls` documents the call behind each. */
export interface Sizes {
  /** The bytes in the limbs of an element of each group. */
  readonly element: Readonly<Record<GroupId, number>>;
  /** The bytes in the limbs of a table in each group. */
  readonly table: Readonly<Record<GroupId, number>>;
  /** The integers in a coordinate. */
  readonly degree: Readonly<Record<PointGroupId, number>>;
  /** The bytes in the limbs of a prepared point. */
  readonly prepared: number;
  /** The bytes in a scalar. */
  readonly scalar: number;
  /** The room for any other integer. */
  readonly integer: number;
  /** The room for any encoding. */
  readonly encoding: number;
  /** The most pairs in one call. */
  readonly pairs: number;
}

/** The stubs need these sizes, so the exports are called directly. None of them uses the scratch area. */
function sizesOf(engine: Engine): Sizes {
  const { G1, G2, GT } = GroupId;
  const calls = engine.withShallowStack();
  return {
    element: { [G1]: calls.size(G1), [G2]: calls.size(G2), [GT]: calls.size(GT) },
    table: { [G1]: calls.table_size(G1), [G2]: calls.table_size(G2), [GT]: calls.table_size(GT) },
    degree: { [G1]: calls.degree(G1), [G2]: calls.degree(G2) },
    prepared: calls.prepared_size(G1),
    scalar: calls.scalar_size(G1),
    integer: calls.integer_size(G1),
    encoding: calls.encoding_size(G1),
    pairs: calls.most_pairs(G1),
  };
}

export class Core {
  readonly engine: Engine;
  readonly scratch: Scratch;
  readonly sizes: Sizes;

  constructor(engine: Engine) {
    this.engine = engine;
    this.scratch = new Scratch(engine);
    this.sizes = sizesOf(engine);
  }

  /** Zeroes all that calls have left in the scratch area and on the stack since the last wipe. */
  wipe(): void {
    this.scratch.wipe();
    this.engine.wipeStack();
  }
}
