/** Reading a file or standard input, no further than a limit. */
import { createReadStream, statSync } from 'node:fs';
import { Unusable } from './command.js';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

const START_BYTES = 12;

/** The error for a file that the system would not read or write. */
function fileError(error: unknown, verb: 'read' | 'write', name: string): Unusable {
  if (error instanceof Unusable) return error;
  if (error instanceof RangeError) return new Unusable('there is not enough memory for it', 'limit', name);
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Unusable(`cannot ${verb} it: ${REASONS[code] ?? message}`, 'file', name);
}

/** Runs a step on a file. If the system refuses it, the error names the file. */
export function onFile<T>(name: string, verb: 'read' | 'write', step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw fileError(error, verb, name);
  }
}

/** A file, or for the path `-` standard input. It can be read once. */
export class Operand implements AsyncIterable<Uint8Array> {
  /** What errors call it. */
  readonly name: string;
  readonly #path: string;
  readonly #rest = this.#chunks();
  /** The chunks that `peek` has read. */
  readonly #seen: Uint8Array[] = [];

  constructor(path: string) {
    this.#path = path;
    this.name = path === '-' ? 'standard input' : path;
  }

  /** Shows chunks to `isEnough` until it says so or they end. They are still there to be read afterwards. */
  async peek(isEnough: (chunk: Uint8Array) => boolean): Promise<void> {
    for (let index = 0; ; index++) {
      const chunk = this.#seen[index] ?? (await this.#rest.next()).value;
      if (!chunk) return;
      this.#seen[index] = chunk;
      if (isEnough(chunk)) return;
    }
  }

  /** The first bytes: enough to tell what kind of file it is. They are still there to be read afterwards. */
  async start(): Promise<Uint8Array> {
    let length = 0;
    await this.peek((chunk) => {
      length += chunk.length;
      return length >= START_BYTES;
    });
    return Buffer.concat(this.#seen, Math.min(length, START_BYTES));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    for (let chunk = this.#seen.shift(); chunk; chunk = this.#seen.shift()) yield chunk;
    yield* this.#rest;
  }

  /** The whole contents. It counts as it reads: a pipe or a device may never end. */
  async bytes(most: number): Promise<Uint8Array> {
    const tooLong = new Unusable(`expected at most ${most} bytes, got more`, 'limit', this.name);
    const chunks: Uint8Array[] = [];
    let size = 0;
    try {
      if (this.#path !== '-' && statSync(this.#path).size > most) throw tooLong;
      for await (const chunk of this) {
        size += chunk.length;
        if (size > most) throw tooLong;
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    } catch (error) {
      throw fileError(error, 'read', this.name);
    }
  }

  async *#chunks(): AsyncGenerator<Uint8Array, undefined> {
    try {
      yield* this.#path === '-' ? process.stdin : createReadStream(this.#path, { highWaterMark: 2 ** 20 });
    } catch (error) {
      throw fileError(error, 'read', this.name);
    }
  }
}
