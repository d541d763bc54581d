/** A file from a caller, in whichever form it is held, as chunks of bytes. */
import { OptateError } from '../errors.js';
import { describe, isBytes, refuse, viewOf } from '../input.js';
import type { AbortableCall } from '../pool/abortable.js';

/** A file that is being read. */
export interface OpenFile {
  /** Its length, if that is known, or else 0. A server's claim may be wrong, so this is only for progress. */
  readonly likelyLength: number;
  /** Each must be read before the next is asked for, and only once. A loop that ends early cancels the stream. */
  readonly chunks: AsyncIterable<Uint8Array>;
}

interface Reader {
  read(): PromiseLike<{ readonly done?: boolean | undefined; readonly value?: unknown }>;
  cancel(): unknown;
}

type Holder = Partial<Blob & Response & ReadableStream & AsyncIterable<unknown>>;

function readerOfIterator(iterator: Iterator<unknown> | AsyncIterator<unknown>): Reader {
  return { read: async () => iterator.next(), cancel: () => iterator.return?.() };
}

function readerOfResponse({ ok, status, headers, body, bodyUsed }: Response, what: string): Reader {
  if (!ok) {
    body?.cancel().catch(() => {});
    const page = headers.get('content-type')?.includes('html') ? ', and an HTML error page' : '';
    refuse('argument', what, 'a response that holds the file', `the status ${status}${page}`);
  }
  if (bodyUsed) refuse('argument', what, 'a response that holds the file', 'one that has been read');
  return readerOf(body ?? new Uint8Array(), what);
}

function readerOf(value: unknown, what: string): Reader {
  if (describe(value) === 'an ArrayBuffer') return readerOf(new Uint8Array(value as ArrayBuffer), what);
  if (isBytes(value)) return readerOfIterator([value].values());
  const holder: Holder = typeof value === 'object' && value !== null ? value : {};
  if (typeof holder.getReader === 'function') return holder.getReader();
  if (typeof holder.stream === 'function') return holder.stream().getReader();
  if (typeof holder.ok === 'boolean') return readerOfResponse(holder as Response, what);
  if (Symbol.asyncIterator in holder)
    return readerOfIterator((holder as AsyncIterable<unknown>)[Symbol.asyncIterator]());
  const isAddress = typeof value === 'string' || describe(value) === 'a URL';
  const hint = isAddress
    ? "For a URL, pass fetch(url). For a path, pass createReadStream(path) from 'node:fs'"
    : undefined;
  return refuse('argument', what, 'bytes, a Blob, a Response or a stream', describe(value), { hint });
}

function likelyLengthOf(value: unknown): number {
  const { byteLength, size, headers } = value as Holder & Partial<ArrayBuffer>;
  const length = Number(byteLength ?? size ?? headers?.get?.('content-length'));
  return Number.isSafeInteger(length) ? length : 0;
}

/** Runs a step that depends on the caller's stream or promise. If that fails, the error says which file it was. */
async function reading<T>(call: AbortableCall, what: string, step: () => T | PromiseLike<T>): Promise<T> {
  try {
    return await call.race(step());
  } catch (cause) {
    call.check();
    if (cause instanceof OptateError) throw cause;
    const reason = (cause as Error | undefined)?.message ?? describe(cause);
    throw new OptateError('argument', `${what}: reading it failed: ${reason}`, { cause, argument: what });
  }
}

async function* chunksOf(call: AbortableCall, reader: Reader, what: string): AsyncGenerator<Uint8Array> {
  try {
    for (;;) {
      const { done, value } = await reading(call, what, () => reader.read());
      if (done) return;
      yield isBytes(value)
        ? viewOf(value, what)
        : refuse('argument', what, 'a stream of bytes', `${describe(value)} in it`);
    }
  } finally {
    // A stream that has stalled may never answer, so nothing waits for this.
    (async () => reader.cancel())().catch(() => {});
  }
}

/** Opens a caller's file, or the one that a promise gives. */
export async function openFile(call: AbortableCall, given: unknown, what: string): Promise<OpenFile> {
  const value = await reading(call, what, () => given);
  const reader = await reading(call, what, () => readerOf(value, what));
  return { likelyLength: likelyLengthOf(value), chunks: chunksOf(call, reader, what) };
}
