/** Keeps what was made from the files that were used last. */
import { WorkerError } from '../../prover/helper.js';

/**
 * Tells one file from another: its bytes, or a text that changes whenever they do. A file that has none is never taken for
 * an earlier one.
 */
export type Fingerprint = Uint8Array | string | undefined;

/** What a value is made from. */
export interface Origin {
  readonly fingerprint: Fingerprint;
  /** In bytes, or characters. */
  readonly size: number;
}

/** How much stays between calls. */
export interface Bounds {
  readonly count: number;
  /** Of all the origins together. */
  readonly size: number;
}

/** Makes a value. If the fingerprint is bytes, it must use this copy of them, which cannot change. */
type Maker<T> = (kept: Fingerprint) => Promise<T>;

interface Entry<T> extends Origin {
  readonly variant: unknown;
  readonly value: Promise<T>;
  users: number;
  /** Whether it could not be made, or has lost a worker. */
  isSpoilt: boolean;
}

function isSame(a: Fingerprint, b: Fingerprint): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a !== undefined && a === b;
  if (a.length !== b.length) return false;
  const wordsOfA = new DataView(a.buffer, a.byteOffset);
  const wordsOfB = new DataView(b.buffer, b.byteOffset);
  const end = a.length - (a.length % 4);
  for (let at = 0; at < end; at += 4) if (wordsOfA.getInt32(at, true) !== wordsOfB.getInt32(at, true)) return false;
  return a.subarray(end).every((byte, i) => byte === b[end + i]);
}

function entryFor<T>({ fingerprint, size }: Origin, variant: unknown, make: Maker<T>): Entry<T> {
  const kept = typeof fingerprint === 'object' ? new Uint8Array(fingerprint) : fingerprint;
  const entry = { fingerprint: kept, size, variant, value: make(kept), users: 0, isSpoilt: false };
  entry.value.catch(() => {
    entry.isSpoilt = true;
  });
  return entry;
}

export class Cache<T> {
  readonly #bounds: Bounds;
  readonly #free: (value: T) => void;
  /** In the order of their last use. */
  readonly #entries = new Set<Entry<T>>();

  constructor(bounds: Bounds, free: (value: T) => void = () => {}) {
    this.#bounds = bounds;
    this.#free = free;
  }

  /**
   * Runs `work` on the value for this origin, which `make` makes unless it is kept. `variant` is a setting that the value
   * depends on too. No value is freed while it is in use.
   */
  async use<R>(origin: Origin, variant: unknown, make: Maker<T>, work: (value: T) => R | Promise<R>): Promise<R> {
    const entry = this.#find(origin, variant) ?? entryFor(origin, variant, make);
    this.#entries.delete(entry);
    this.#entries.add(entry);
    entry.users++;
    this.#trim();
    try {
      return await work(await entry.value);
    } catch (error) {
      if (error instanceof WorkerError) entry.isSpoilt = true;
      throw error;
    } finally {
      entry.users--;
      this.#trim();
    }
  }

  #find({ fingerprint }: Origin, variant: unknown): Entry<T> | undefined {
    return [...this.#entries].find(
      (entry) => !entry.isSpoilt && entry.variant === variant && isSame(entry.fingerprint, fingerprint),
    );
  }

  /** Keeps the latest entries that fit, and frees the others once they are idle. */
  #trim(): void {
    let { count, size } = this.#bounds;
    for (const entry of [...this.#entries].reverse()) {
      if (!entry.isSpoilt && entry.fingerprint !== undefined && count > 0 && entry.size <= size) {
        count--;
        size -= entry.size;
      } else if (entry.users === 0) {
        this.#entries.delete(entry);
        entry.value.then(this.#free, () => {});
      }
    }
  }
}
