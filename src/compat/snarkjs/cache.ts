/** Keeps what was made from the files that were used last. */

/**
 * Tells one file from another: its bytes, which nothing else may change, or a text that changes whenever they do.
 * A file that has none is never taken for an earlier one.
 */
export type Fingerprint = Uint8Array<ArrayBuffer> | string | undefined;

/** What a value is made from. */
export interface Origin {
  readonly fingerprint: Fingerprint;
  /** In bytes, or characters. */
  readonly size: number;
  /** A setting that the value depends on too. */
  readonly variant?: unknown;
}

/** How much stays between calls. */
export interface Bounds {
  readonly count: number;
  /** Of all the origins together. */
  readonly size: number;
}

interface Entry<T> extends Origin {
  readonly value: Promise<T>;
  users: number;
  isSpoilt: boolean;
}

/** Both start at the start of their buffers, so they can be compared by words. */
function isSame(a: Fingerprint, b: Fingerprint): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a !== undefined && a === b;
  if (a.length !== b.length) return false;
  const count = Math.floor(a.length / 4);
  const wordsOfA = new Int32Array(a.buffer, 0, count);
  const wordsOfB = new Int32Array(b.buffer, 0, count);
  for (let i = 0; i < count; i++) if (wordsOfA[i] !== wordsOfB[i]) return false;
  return a.subarray(4 * count).every((byte, i) => byte === b[4 * count + i]);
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

  /** Runs `work` on the value for this origin, which `make` makes unless it is kept. No value is freed while in use. */
  async use<R>(origin: Origin, make: () => Promise<T>, work: (value: T) => R | Promise<R>): Promise<R> {
    const entry = this.#find(origin) ?? Cache.#start(origin, make);
    this.#entries.delete(entry);
    this.#entries.add(entry);
    entry.users++;
    this.#trim();
    try {
      return await work(await entry.value);
    } catch (error) {
      // A worker that has died gives this code, and would fail every later call.
      if ((error as { code?: unknown } | undefined)?.code === 'limit') entry.isSpoilt = true;
      throw error;
    } finally {
      entry.users--;
      this.#trim();
    }
  }

  #find({ fingerprint, variant }: Origin): Entry<T> | undefined {
    return [...this.#entries].find(
      (entry) => !entry.isSpoilt && entry.variant === variant && isSame(entry.fingerprint, fingerprint),
    );
  }

  static #start<T>({ fingerprint, size, variant }: Origin, make: () => Promise<T>): Entry<T> {
    const entry = { fingerprint, size, variant, value: make(), users: 0, isSpoilt: false };
    entry.value.catch(() => {
      entry.isSpoilt = true;
    });
    return entry;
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
