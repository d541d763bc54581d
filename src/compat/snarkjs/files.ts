/** Files, in each form that snarkjs takes. */
import { OptateError } from '../../errors.js';
import {
  copyOf,
  describe,
  fieldsOf,
  givenBytes,
  listArgument,
  refuse,
  sizeOf,
  stringArgument,
  viewOf,
} from '../../input.js';
import { AbortableCall } from '../../pool/abortable.js';
import { bytesIn, GivenFile } from '../../prover/source.js';
import { builtin } from '../../runtime/node.js';
import type { Origin } from './cache.js';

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
export interface OpenFile extends Origin {
  /** What errors call it. */
  readonly what: string;
  /** Its contents, as a prover takes them. Ask only once. */
  contents(): unknown;
  /** Drops a download that has not been read. */
  close?(): void;
}

/** The file system and the path in it, or undefined if the place is to be fetched. */
function onDisk(place: string): [FileSystem, Place] | undefined {
  const fs = builtin<FileSystem>('node:fs');
  if (!fs || /^(https?|blob|data):/i.test(place)) return undefined;
  return [fs, /^file:\/\//i.test(place) ? new URL(place) : place];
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

/** `bytes` are ours alone, and start their buffer. */
function fileOf(bytes: Uint8Array<ArrayBuffer>, what: string): OpenFile {
  return { what, fingerprint: bytes, size: bytes.length, contents: () => bytes };
}

function fileOfCopy(bytes: Uint8Array, what: string): OpenFile {
  const size = sizeOf(bytes);
  if (size > LARGEST_COPIED) return { what, fingerprint: undefined, size, contents: () => bytes };
  return fileOf(copyOf(bytes, size, what), what);
}

async function* streamOf(pages: readonly Uint8Array[]): AsyncGenerator<Uint8Array> {
  yield* pages;
}

async function openPath(fs: FileSystem, path: Place, what: string): Promise<OpenFile> {
  const stats = await fs.promises.stat(path, { bigint: true });
  const size = Number(stats.size);
  if (stats.isFile() && size <= LARGEST_COMPARED) return fileOfCopy(await fs.promises.readFile(path), what);
  const fingerprint = stats.isFile() ? [stats.dev, stats.ino, size, stats.mtimeNs, stats.ctimeNs].join() : undefined;
  return { what, fingerprint, size, contents: () => fs.createReadStream(path, { highWaterMark: 2 ** 20 }) };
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
  return { what, fingerprint, size, contents: () => response, close: () => file.close() };
}

async function openFile(value: unknown, what: string): Promise<OpenFile> {
  const { place, type, data } = formOf(value, what);
  if (place !== undefined) {
    const local = onDisk(place);
    return accessing(what, 'reading', () => (local ? openPath(...local, what) : openUrl(place, what)));
  }
  if (type === 'bigMem') {
    const pages = listArgument(data, `${what}.data`, (page, at) => viewOf(givenBytes(page, at, ''), at));
    const size = pages.reduce((sum, { length }) => sum + length, 0);
    return { what, fingerprint: undefined, size, contents: () => streamOf(pages) };
  }
  const bytes = type === 'mem' || type === 'bytes' ? bytesIn(data) : undefined;
  if (bytes) return fileOfCopy(bytes, what);
  const received = type === 'mem' ? 'one with no bytes in its data' : describe(value);
  return refuse('argument', what, "a path, a URL, bytes or {type: 'mem', data}", received);
}

/** Finds a caller's file, runs `work` on it, and closes it. */
export async function withFile<T>(value: unknown, what: string, work: (file: OpenFile) => Promise<T>): Promise<T> {
  const file = await openFile(value, what);
  try {
    return await work(file);
  } finally {
    file.close?.();
  }
}

/** Checks where a caller wants a file, and gives the function that writes it there. */
export function outputArgument(value: unknown, what: string): (bytes: Uint8Array) => Promise<void> {
  const { place, type } = formOf(value, what);
  const local = place === undefined ? undefined : onDisk(place);
  if (local) return (bytes) => accessing(what, 'writing', () => local[0].promises.writeFile(local[1], bytes));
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
