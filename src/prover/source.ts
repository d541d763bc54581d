/** A file from a caller, in whichever form it is held, as chunks of bytes. */
import { OptateError } from '../errors.js';
import { describe, isBytes, refuse, viewOf, withinLimit } from '../input.js';
import { MAX_BYTES } from '../limits.js';
import type { AbortableCall } from '../pool/abortable.js';
import { joined } from '../protocols/arguments.js';
import { PIECE_BYTES } from '../protocols/groth16/container.js';

/** The members by which each form is known. The last two are those of Node's streams. */
type AnySource = Partial<
  Blob &
    Response &
    ReadableStream &
    AsyncIterable<unknown> & { on(event: 'error', listener: () => void): void; destroy(): void }
>;

interface Reader {
  read(): PromiseLike<{ readonly done?: boolean | undefined; readonly value?: unknown }>;
  cancel(): unknown;
}

function ignore(): void {}

/** The bytes of a `Uint8Array` or an `ArrayBuffer`, or undefined for anything else. */
export function bytesIn(value: unknown): Uint8Array | undefined {
  if (isBytes(value)) return value;
  const isBuffer = describe(value) === 'an ArrayBuffer';
  // A buffer that has been transferred has no bytes, and allows no view.
  return isBuffer ? new Uint8Array((value as ArrayBuffer).byteLength ? (value as ArrayBuffer) : []) : undefined;
}

function readerOfIterator(iterator: Iterator<unknown> | AsyncIterator<unknown>): Reader {
  return { read: async () => iterator.next(), cancel: () => iterator.return?.() };
}

/** A stream of bytes can fill one buffer again and again. Otherwise its chunks would pile up until they are collected. */
function readerOfStream(stream: ReadableStream): Reader {
  let reader: ReadableStreamBYOBReader;
  try {
    reader = stream.getReader({ mode: 'byob' });
  } catch {
    return stream.getReader();
  }
  let buffer = new ArrayBuffer(PIECE_BYTES);
  let end = ignore;
  // A source that closes without answering the last request leaves that read waiting for ever.
  reader.closed.then(() => setTimeout(() => end()), ignore);
  return {
    read: () =>
      new Promise((resolve, reject) => {
        end = () => resolve({ done: true });
        reader.read(new Uint8Array(buffer)).then((result) => {
          buffer = result.value?.buffer ?? buffer;
          resolve(result);
        }, reject);
      }),
    cancel: () => reader.cancel(),
  };
}

function readerOfResponse({ ok, status, headers, body, bodyUsed }: Response, what: string): Reader {
  if (!ok) {
    const page = headers.get('content-type')?.includes('html') ? ', and an HTML error page' : '';
    refuse('argument', what, 'a response that holds the file', `the status ${status}${page}`);
  }
  if (bodyUsed) refuse('argument', what, 'a response that holds the file', 'one that has been read');
  return readerOf(body ?? new Uint8Array(), what);
}

function readerOf(value: unknown, what: string): Reader {
  const bytes = bytesIn(value);
  if (bytes) return readerOfIterator([bytes].values());
  const source: AnySource = typeof value === 'object' && value !== null ? value : {};
  if (typeof source.getReader === 'function') return readerOfStream(source as ReadableStream);
  if (typeof source.stream === 'function') return readerOfStream(source.stream());
  if (typeof source.ok === 'boolean') return readerOfResponse(source as Response, what);
  if (Symbol.asyncIterator in source)
    return readerOfIterator((source as AsyncIterable<unknown>)[Symbol.asyncIterator]());
  const isAddress = typeof value === 'string' || describe(value) === 'a URL';
  const hint = isAddress
    ? "For a URL, pass fetch(url). For a path, pass createReadStream(path) from 'node:fs'"
    : undefined;
  return refuse('argument', what, 'bytes, a Blob, a Response or a stream', describe(value), { hint });
}

/** A file that a call has been given. From then on the call answers for its promise and its stream, and must close it. */
export class GivenFile {
  /** What errors call it. */
  readonly what: string;
  /** Once reading has begun, its length if that is known. A server's claim may be wrong, so this is only for progress. */
  likelyLength = 0;
  readonly #source: Promise<AnySource | undefined>;
  #reader: Reader | undefined;

  constructor(given: unknown, what: string) {
    this.what = what;
    this.#source = Promise.resolve(given as AnySource | undefined);
    // A failure that nothing listens for would end a Node process. Reading finds it later.
    this.#source.then((source) => source?.on?.('error', ignore)).catch(ignore);
  }

  /** What the caller gave, or what its promise gives. */
  source(call: AbortableCall): Promise<AnySource | undefined> {
    return this.#reading(call, () => this.#source);
  }

  /** Each chunk must be read before the next is asked for, and only once. */
  async *chunks(call: AbortableCall): AsyncGenerator<Uint8Array> {
    const source = await this.source(call);
    const length = Number(bytesIn(source)?.length ?? source?.size ?? source?.headers?.get?.('content-length'));
    if (Number.isSafeInteger(length)) this.likelyLength = length;
    for (;;) {
      const { done, value } = await this.#reading(call, () => {
        this.#reader ??= readerOf(source, this.what);
        return this.#reader.read();
      });
      if (done) return;
      if (!isBytes(value)) refuse('argument', this.what, 'a stream of bytes', `${describe(value)} in it`);
      yield viewOf(value, this.what);
    }
  }

  /** A copy of the whole file. */
  async readAll(call: AbortableCall): Promise<Uint8Array<ArrayBuffer>> {
    let bytes = new Uint8Array();
    let length = 0;
    for await (const chunk of this.chunks(call)) {
      const end = withinLimit(length + chunk.length, MAX_BYTES, this.what, 'bytes');
      if (end > bytes.length)
        bytes = joined(this.what, bytes, new Uint8Array(Math.max(end - bytes.length, bytes.length)));
      bytes.set(chunk, length);
      length = end;
    }
    return bytes.subarray(0, length);
  }

  /** Cancels its stream, now or when that arrives. A stream that has stalled may never answer, so nothing waits. */
  close(): void {
    const cancel = (source: AnySource | undefined): unknown => {
      // An iterator's `return` waits for a read that is under way, and this does not.
      source?.destroy?.();
      return (this.#reader ?? source?.body ?? source)?.cancel?.();
    };
    this.#source.then(cancel).catch(ignore);
  }

  /** Runs a step that depends on the caller's stream or promise. If that fails, the error says which file it was. */
  async #reading<T>(call: AbortableCall, step: () => PromiseLike<T>): Promise<T> {
    try {
      call.check();
      return await call.race(step());
    } catch (cause) {
      call.check();
      if (cause instanceof OptateError) throw cause;
      const reason = (cause as Error | undefined)?.message ?? describe(cause);
      throw new OptateError('argument', `${this.what}: reading it failed: ${reason}`, { cause, argument: this.what });
    }
  }
}
