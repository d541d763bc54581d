/** One call of a pool: its options, and its work on this thread and on the workers. */
import { copyOf, describe, isBytes, optionsArgument, refuse, sizeOf, stringArgument, withinLimit } from '../input.js';
import { MAX_BYTES } from '../limits.js';
import type { Task } from './messages.js';
import type { Piece, Scheduler } from './scheduler.js';
import type { CallOptions } from './types.js';

/** The longest that a call holds this thread while it reads a list. */
const SLICE_MS = 15;

export class Call {
  readonly name: string;
  readonly #scheduler: Scheduler;
  readonly #workers: number;
  readonly #controller = new AbortController();
  readonly #signal: AbortSignal | undefined;
  readonly #onProgress: CallOptions['onProgress'];
  readonly #forward = (): void => this.abort(this.#signal?.reason);
  #sliceEnd = performance.now() + SLICE_MS;

  constructor(name: string, options: unknown, scheduler: Scheduler, workers: number) {
    const { signal, onProgress } = optionsArgument(options, name, ['signal', 'onProgress']) as CallOptions;
    if (
      signal !== undefined &&
      (typeof signal?.addEventListener !== 'function' || typeof signal.removeEventListener !== 'function')
    ) {
      refuse('argument', `${name}: signal`, 'an AbortSignal', describe(signal));
    }
    if (onProgress !== undefined && typeof onProgress !== 'function') {
      refuse('argument', `${name}: onProgress`, 'a function', describe(onProgress));
    }
    if (signal?.aborted) throw signal.reason;
    signal?.addEventListener('abort', this.#forward);
    [this.name, this.#signal, this.#onProgress] = [name, signal, onProgress];
    [this.#scheduler, this.#workers] = [scheduler, workers];
  }

  abort(reason: unknown): void {
    this.#controller.abort(reason);
  }

  end(): void {
    this.#signal?.removeEventListener('abort', this.#forward);
  }

  /** Throws if the call has been aborted. */
  check(): void {
    this.#controller.signal.throwIfAborted();
  }

  /** A copy of a list argument of a known length, to be taken before the first `await`. */
  list(value: unknown, length: number): unknown[] {
    const items = new Array(length);
    for (let index = 0; index < length; index++) items[index] = (value as unknown[])[index];
    return items;
  }

  /**
   * Replaces the bytes in these lists with copies, before the first `await`. The caller could change its own later,
   * and posting a view would send all its buffer.
   */
  copyBytes(...lists: readonly unknown[][]): void {
    const what = `${this.name}: the arguments together`;
    let total = 0;
    for (const list of lists) {
      for (const item of list) {
        if (typeof item === 'string') total += stringArgument(item, `${this.name}: hex`).length;
        else if (isBytes(item)) total += sizeOf(item);
      }
    }
    withinLimit(total, MAX_BYTES, what, 'bytes');
    for (const list of lists) {
      list.forEach((item, i) => {
        if (isBytes(item)) list[i] = copyOf(item, sizeOf(item), `${this.name}: item ${i}`);
      });
    }
  }

  /** Like `map`, but lets other events run in between. It looks at the clock once in `stride` items. */
  async map<T, U>(items: readonly T[], convert: (item: T, index: number) => U, stride = 64): Promise<U[]> {
    const results: U[] = [];
    for (let index = 0; index < items.length; index++) {
      results.push(convert(items[index] as T, index));
      if (index % stride !== 0 || performance.now() < this.#sliceEnd) continue;
      await new Promise((resolve) => setTimeout(resolve));
      this.check();
      this.#sliceEnd = performance.now() + SLICE_MS;
    }
    return results;
  }

  /**
   * Cuts `length` items into pieces of at most `largest`, as many for each worker. A cut moves up to the next
   * place that `canCut` allows.
   */
  split(
    length: number,
    largest: number,
    task: (start: number, end: number) => Task,
    canCut?: (at: number) => boolean,
  ): Piece[] {
    const size = Math.ceil(length / (this.#workers * Math.ceil(length / (this.#workers * largest))));
    const pieces: Piece[] = [];
    for (let end = 0; end < length; ) {
      const start = end;
      end = Math.min(start + size, length);
      while (end < length && canCut?.(end) === false) end++;
      pieces.push({ start, size: end - start, task: task.bind(null, start, end) });
    }
    return pieces;
  }

  /** Runs the pieces, and passes each result to `collect` as it comes. */
  run<T>(pieces: readonly Piece[], collect: (result: T, piece: Piece) => void): Promise<void> {
    const total = pieces.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    const receive = (result: unknown, piece: Piece): void => {
      collect(result as T, piece);
      done += piece.size;
      this.#onProgress?.(done, total);
    };
    return this.#scheduler.run(pieces, receive, this.#controller.signal);
  }
}

/** Runs the body of a call, once the pool is known to be open. */
export type Start = <T>(name: string, options: unknown, body: (call: Call) => Promise<T>) => Promise<T>;
