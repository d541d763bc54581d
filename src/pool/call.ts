/** One call of a pool: its options, and its work on this thread and on the workers. */
import { describe, isBytes, listLength, optionsArgument, refuse } from '../input.js';
import type { Task } from './messages.js';
import type { Piece, Scheduler } from './scheduler.js';
import type { CallOptions } from './types.js';

/** The longest that a call holds this thread while it reads a list. */
const SLICE_MS = 15;

/** A copy of bytes or of a pair, which the caller could change later. Posting a view would also send all its buffer. */
export function snapshot(value: unknown): unknown {
  if (isBytes(value)) return value.length > 0 ? new Uint8Array(value) : new Uint8Array();
  return Array.isArray(value) ? value.slice() : value;
}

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
    if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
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

  /** A copy of a list argument and of its items, to be taken before the first `await`. */
  list(value: unknown, argument: string, copy: (item: unknown) => unknown = snapshot): unknown[] {
    const items = new Array(listLength(value, `${this.name}: ${argument}`));
    for (let index = 0; index < items.length; index++) items[index] = copy((value as unknown[])[index]);
    return items;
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
