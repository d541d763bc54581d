/** One call that waits for other threads: its signal, its progress, and its use of this thread. */
import { describe, refuse } from '../input.js';
import type { CallOptions } from '../plan.js';
import { watch } from './signals.js';

/** The longest that a call holds this thread, where it can pause. */
const SLICE_MS = 15;

/** Checks that an option is a function, if it is given. */
export function callbackArgument<F>(value: unknown, what: string): F | undefined {
  if (value === undefined || typeof value === 'function') return value as F | undefined;
  return refuse('argument', what, 'a function', describe(value));
}

export class AbortableCall {
  readonly name: string;
  readonly onProgress: CallOptions['onProgress'];
  readonly #controller = new AbortController();
  readonly #stopWatching: (() => void) | undefined;
  #sliceEnd = performance.now() + SLICE_MS;

  /** `options` is a copy of the caller's. */
  constructor(name: string, options: { readonly signal?: unknown; readonly onProgress?: unknown }) {
    const signal = options.signal as CallOptions['signal'];
    if (
      signal !== undefined &&
      (typeof signal?.addEventListener !== 'function' || typeof signal.removeEventListener !== 'function')
    ) {
      refuse('argument', `${name}: signal`, 'an AbortSignal', describe(signal));
    }
    this.onProgress = callbackArgument(options.onProgress, `${name}: onProgress`);
    if (signal?.aborted) throw signal.reason;
    this.#stopWatching = signal && watch(signal, () => this.abort(signal.reason));
    this.name = name;
  }

  /** Whether the caller has given a signal. */
  get hasSignal(): boolean {
    return this.#stopWatching !== undefined;
  }

  /** Is aborted when the call is, by its caller or from within. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  abort(reason: unknown): void {
    this.#controller.abort(reason);
  }

  end(): void {
    this.#stopWatching?.();
  }

  /** Throws if the call has been aborted. */
  check(): void {
    this.signal.throwIfAborted();
  }

  /** Whether the call has held this thread for long enough to {@link pause}. */
  get isOverdue(): boolean {
    return performance.now() >= this.#sliceEnd;
  }

  /** Lets other events run. */
  async pause(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.check();
    this.#sliceEnd = performance.now() + SLICE_MS;
  }

  /** Settles as the promise does, or rejects as soon as the call is aborted. */
  race<T>(promise: T | PromiseLike<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(this.signal.reason);
      if (this.signal.aborted) abort();
      Promise.resolve(promise).then(resolve, reject).finally(watch(this.signal, abort));
    });
  }
}
