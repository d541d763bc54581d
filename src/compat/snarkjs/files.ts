/** Files, in each form that snarkjs takes. */
import { OptateError } from '../../errors.js';
import { describe, fieldsOf, givenBytes, listArgument, refuse, stringArgument, viewOf } from '../../input.js';
import { AbortableCall } from '../../pool/abortable.js';
import { bytesIn, GivenFile } from '../../prover/source.js';
import { builtin } from '../../runtime/node.js';
import type { Fingerprint, Origin } from './cache.js';

/** Up to this size, a file at a path or a URL is read on every call and known by its bytes. Timestamps can miss a change. */
const LARGEST_COMPARED = 2 ** 25;

/** Up to this size, a file in memory is known by a copy of its bytes. What is made from a larger one is not kept. */
const LARGEST_COPIED = 2 ** 28;

/** The bytes in each page of a `bigMem` file. */
const PAGE_BYTES = 2 ** 22;

/** The members that we use of `node:fs`. */
interface FileSystem {
  createReadStream(path: Place, options: { highWaterMark: number }): AsyncIterable<Uint8Array>;
  promises: {
    stat(path: Place, options: { bigint: true }): Promise<Stats>;
    readFile(path: Place): Promise<Uint8Array>;
    writeFile(path: Place, bytes: Uint8Array): Promise<void>;
  };
}

type Stats = Record<'dev' | 'ino' | 'size' | 'mtimeNs' | 'ctimeNs', bigint> & { isFile(): boolean };

/** A path or a URL. */
type Place = string | URL;

/** A file that has been found. It may not have to be read. */
export class OpenFile implements Origin {
  /** What errors call it. */
  readonly what: string;
  readonly size: number;
  fingerprint: Fingerprint;
  /** Gives what a prover takes, unless the fingerprint is the file itself. */
  readonly #open: (() => unknown) | undefined;
  readonly #cancel: (() => void) | undefined;

  constructor(what: string, size: number, fingerprint: Fingerprint, open?: () => unknown, cancel?: () => void) {
    this.what = what;
    this.size = size;
    this.fingerprint = fingerprint;
    this.#open = open;
    this.#cancel = cancel;
  }

  /** The file, as a prover takes it. Ask only once. `kept` is a cache's copy of the fingerprint. */
  contents(kept: Fingerprint = this.fingerprint): unknown {
    return this.#open ? this.#open() : kept;
  }

  /** Lets go of its bytes or its download. Many calls may be waiting for one key, and none should hold a copy of it. */
  close(): void {
    this.fingerprint = undefined;
    this.#cancel?.();
  }
}

/** The file system that holds this place, or undefined if it is to be fetched. */
function fileSystemOf(place: string): FileSystem | undefined {
  return /^(https?|blob|data):/i.test(place) ? undefined : builtin<FileSystem>('node:fs');
}

function pathOf(place: string): Place {
  return /^file:\/\//i.test(place) ? new URL(place) : place;
}

/** What an argument says of its file. `place` is the path or the URL that it names, if it names one. */
function formOf(value: unknown, what: string): { place: string | undefined; type?: unknown; data?: unknown } {
  if (typeof value === 'string') return { place: stringArgument(value, what) };
  if (bytesIn(value)) return { place: undefined, type: 'bytes', data: value };
  const { type, data, fileName, href } = fieldsOf(Object(value), ['type', 'data', 'fileName', 'href']);
  const place = type === 'file' ? fileName : href;
  return { place: typeof place === 'string' ? stringArgument(place, what) : undefined, type, data };
}

/** Runs a step that uses the disk or the network. If that fails, the error says which argument it was for. */
async function accessing<T>(what: string, verb: string, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    if (cause instanceof OptateError) throw cause;
    throw new OptateError('argument', `${what}: ${verb} it failed: ${(cause as Error).message}`, {
      cause,
      argument: what,
    });
  }
}

function fileOf(bytes: Uint8Array, what: string): OpenFile {
  const view = viewOf(bytes, what);
  const { length } = view;
  return length > LARGEST_COPIED ? new OpenFile(what, length, undefined, () => view) : new OpenFile(what, length, view);
}

async function* streamOf(pages: readonly Uint8Array[]): AsyncGenerator<Uint8Array> {
  yield* pages;
}

async function openPath(fs: FileSystem, path: Place, what: string): Promise<OpenFile> {
  const stats = await fs.promises.stat(path, { bigint: true });
  const size = Number(stats.size);
  if (stats.isFile() && size <= LARGEST_COMPARED) return fileOf(await fs.promises.readFile(path), what);
  const fingerprint = stats.isFile() ? [stats.dev, stats.ino, size, stats.mtimeNs, stats.ctimeNs].join() : undefined;
  return new OpenFile(what, size, fingerprint, () => fs.createReadStream(path, { highWaterMark: 2 ** 20 }));
}

async function openUrl(url: string, what: string): Promise<OpenFile> {
  const response = await fetch(url);
  const file = new GivenFile(response, what);
  const size = Number(response.headers.get('content-length'));
  if (!response.ok || !(size > LARGEST_COMPARED)) {
    return fileOf(await file.readAll(new AbortableCall(what, {})).finally(() => file.close()), what);
  }
  const version = response.headers.get('etag') ?? response.headers.get('last-modified');
  const fingerprint = version === null ? undefined : JSON.stringify([response.url, version, size]);
  return new OpenFile(
    what,
    size,
    fingerprint,
    () => response,
    () => file.close(),
  );
}

async function openFile(value: unknown, what: string): Promise<OpenFile> {
  const { place, type, data } = formOf(value, what);
  if (place !== undefined) {
    const fs = fileSystemOf(place);
    return accessing(what, 'reading', () => (fs ? openPath(fs, pathOf(place), what) : openUrl(place, what)));
  }
  if (type === 'bigMem') {
    const pages = listArgument(data, `${what}.data`, (page, at) => viewOf(givenBytes(page, at, ''), at));
    const size = pages.reduce((sum, { length }) => sum + length, 0);
    return new OpenFile(what, size, undefined, () => streamOf(pages));
  }
  const bytes = type === 'mem' || type === 'bytes' ? bytesIn(data) : undefined;
  if (bytes) return fileOf(bytes, what);
  const received = type === 'mem' ? 'one with no bytes in its data' : describe(value);
  return refuse('argument', what, "a path, a URL, bytes or {type: 'mem', data}", received);
}

/** Finds a caller's file, runs `work` on it, and closes it. */
export async function withFile<T>(value: unknown, what: string, work: (file: OpenFile) => Promise<T>): Promise<T> {
  const file = await openFile(value, what);
  try {
    return await work(file);
  } finally {
    file.close();
  }
}

/** Checks where a caller wants a file, and gives the function that writes it there. */
export function outputArgument(value: unknown, what: string): (bytes: Uint8Array) => Promise<void> {
  const { place, type } = formOf(value, what);
  const fs = place && fileSystemOf(place);
  if (fs) return (bytes) => accessing(what, 'writing', () => fs.promises.writeFile(pathOf(place), bytes));
  if (type !== 'mem' && type !== 'bigMem') {
    const received = place === undefined ? describe(value) : 'a URL, which cannot be written';
    refuse('argument', what, "{type: 'mem'}, or a path where there is a file system", received);
  }
  return async (bytes) => {
    const page = (_: unknown, i: number): Uint8Array => bytes.subarray(i * PAGE_BYTES, (i + 1) * PAGE_BYTES);
    (value as { data?: unknown }).data =
      type === 'mem' ? bytes : Array.from({ length: Math.ceil(bytes.length / PAGE_BYTES) }, page);
  };
}
