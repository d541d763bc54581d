/** One call of a pool: its options, and its work on this thread and on the workers. */
import { copyOf, isBytes, optionsArgument, sizeOf, stringArgument, withinLimit } from '../input.js';
import { MAX_BYTES } from '../limits.js';
import { AbortableCall } from './abortable.js';
import type { Collect, Parcel, Piece, Scheduler } from './scheduler.js';

type Holder = Record<PropertyKey, unknown>;

/** Visits each field of each record. */
function forEachField(
  holders: readonly object[],
  visit: (field: unknown, holder: Holder, key: PropertyKey) => void,
): void {
  for (const holder of holders as Holder[]) {
    for (const key of Object.keys(holder)) visit(holder[key], holder, key);
  }
}

export class Call extends AbortableCall {
  readonly #scheduler: Scheduler;
  readonly #workers: number;

  constructor(name: string, options: unknown, scheduler: Scheduler, workers: number) {
    super(name, optionsArgument(options, name, ['signal', 'onProgress']));
    this.#scheduler = scheduler;
    this.#workers = workers;
  }

  /**
   * Replaces with copies the bytes that these records hold. It comes before the first `await`: the caller could
   * change its own bytes later, and posting a view would send all its buffer.
   */
  copyBytes(holders: readonly object[]): void {
    let total = 0;
    forEachField(holders, (field) => {
      if (typeof field === 'string') total += stringArgument(field, `${this.name}: hex`).length;
      else if (isBytes(field)) total += sizeOf(field);
    });
    withinLimit(total, MAX_BYTES, `${this.name}: the arguments together`, 'bytes');
    const what = `${this.name}: an item`;
    forEachField(holders, (field, holder, key) => {
      if (isBytes(field)) holder[key] = copyOf(field, sizeOf(field), what);
    });
  }

  /** Like an array's `map`, but lets other events run in between. It looks at the clock once in `stride` items. */
  async map<T, U>(items: readonly T[], convert: (item: T, index: number) => U, stride = 64): Promise<U[]> {
    const results: U[] = [];
    for (let index = 0; index < items.length; index++) {
      results.push(convert(items[index] as T, index));
      if (index % stride === 0 && this.isOverdue) await this.pause();
    }
    return results;
  }

  /**
   * Cuts `length` items into pieces of at most `largest`, so that each worker gets as many pieces. A cut moves up to
   * the next place that `canCut` allows.
   */
  split(
    length: number,
    largest: number,
    parcel: (start: number, end: number) => Parcel,
    canCut?: (at: number) => boolean,
  ): Piece[] {
    const rounds = Math.ceil(length / (this.#workers * largest));
    const size = Math.ceil(length / (this.#workers * rounds));
    const pieces: Piece[] = [];
    for (let end = 0; end < length; ) {
      const start = end;
      end = Math.min(start + size, length);
      while (end < length && canCut?.(end) === false) end++;
      pieces.push({ start, size: end - start, parcel: parcel.bind(null, start, end) });
    }
    return pieces;
  }

  /** Runs the pieces, and passes each output to `collect` as it comes. */
  run(pieces: readonly Piece[], collect: Collect): Promise<void> {
    const total = pieces.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    const receive: Collect = (output, piece) => {
      const state = collect(output, piece);
      done = state === 'settled' ? total : done + piece.size;
      this.onProgress?.(done, total);
      return state;
    };
    return this.#scheduler.run(pieces, receive, this.signal);
  }
}
