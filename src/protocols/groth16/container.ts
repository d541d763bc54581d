/**
 * The container that circom's `.zkey` and `.wtns` files share, read as its bytes arrive.
 *
 * A file is four letters, a u32 version and a u32 count of sections. A section is a u32 id, a u64 length and its bytes.
 * Sections come in any order, and every integer is little-endian.
 */
import { refuse, withinLimit } from '../../input.js';
import { toBigint } from '../../integers.js';

/** The most bytes in a file. */
export const MAX_FILE = 2 ** 35;

/** A Groth16 key has 10 sections, and those of other proof systems fewer than 20. */
const MAX_SECTIONS = 64;

/** About a megabyte, and a multiple of the size of every record: 32, 44, 64, 96, 128 or 192 bytes. */
export const PIECE_BYTES = 4224 * 256;

/** The latest version of each kind of file. */
const VERSIONS = { zkey: 1, wtns: 2 } as const;

/** Some bytes of a section. Only the first piece of a section is short, so each ends where a record does. */
export interface Piece {
  readonly id: number;
  /** The length that the whole section claims. Nothing has checked it. */
  readonly sectionLength: number;
  /** Where the piece starts in its section. */
  readonly offset: number;
  /** An aligned copy, which the next piece of its section overwrites. A section that is skipped has one empty piece. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** What people pass by mistake, by how it starts. */
const KNOWN_FILES: readonly (readonly [start: RegExp, name: string])[] = [
  [/^$/, 'an empty file'],
  [/^zkey/, 'a .zkey file'],
  [/^wtns/, 'a .wtns file'],
  [/^r1cs/, 'a .r1cs file'],
  [/^ptau/, 'a .ptau file'],
  [/^\0asm/, 'WebAssembly'],
  [/^.\x8b/s, 'gzip data'],
  [/^version http/, 'a Git LFS pointer, in place of the file itself'],
  [/^(\xef\xbb\xbf)?\s*</, "HTML, such as a server's error page"],
  [/^(\xef\xbb\xbf)?\s*[[{]/, 'JSON'],
  [/^[\s -~]*$/, "text, such as a server's error message"],
];

/** The first bytes of a file, one character for each. */
export function startOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 12));
}

/** Says what a file is, for an error. */
export function describeFile(bytes: Uint8Array): string {
  const start = startOf(bytes);
  return KNOWN_FILES.find(([pattern]) => pattern.test(start))?.[1] ?? 'other bytes';
}

/** The u32 at this offset, which is within the bytes. */
export function wordAt(bytes: Uint8Array, at: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
}

/** The unsigned integer that these little-endian bytes hold. */
export function littleEndian(bytes: Uint8Array): bigint {
  return toBigint(bytes.slice().reverse());
}

/** Reads one file. It allocates no more than a piece ahead of the bytes that have come. */
export class Container {
  /** How many bytes it has read. */
  position = 0;
  readonly #kind: keyof typeof VERSIONS;
  readonly #what: string;
  readonly #isWanted: (id: number) => boolean;
  readonly #start = new Uint8Array(12);
  /** Yields undefined when it needs the next chunk. */
  readonly #steps = this.#file();
  #unread: Uint8Array = new Uint8Array();
  /** Where the section that is being read ends. */
  #sectionEnd = 0;
  #isWhole = false;

  constructor(kind: keyof typeof VERSIONS, what: string, isWanted: (id: number) => boolean) {
    this.#kind = kind;
    this.#what = what;
    this.#isWanted = isWanted;
  }

  /** The pieces that the next chunk of the file completes. */
  *feed(chunk: Uint8Array): Generator<Piece> {
    this.#unread = chunk;
    for (let piece = this.#steps.next().value; piece; piece = this.#steps.next().value) yield piece;
    if (this.#unread.length > 0)
      refuse('length', this.#what, `${this.position} bytes, where its last section ends`, 'more');
  }

  /** Throws unless the whole file has come. */
  end(): void {
    if (this.#isWhole) return;
    this.#requireKind();
    const least = Math.max(this.#sectionEnd, this.position + 1);
    refuse('length', this.#what, `at least ${least} bytes`, `${this.position}`, { hint: 'The file is cut short' });
  }

  #requireKind(): void {
    const start = this.#start.subarray(0, this.position);
    if (!startOf(start).startsWith(this.#kind))
      refuse('encoding', this.#what, `a .${this.#kind} file`, describeFile(start));
  }

  *#file(): Generator<Piece | undefined, undefined> {
    yield* this.#take(this.#start.length, this.#start);
    this.#requireKind();
    const version = wordAt(this.#start, 4);
    const latest = VERSIONS[this.#kind];
    if (version > latest) refuse('unsupported', this.#what, `at most version ${latest}`, `version ${version}`);
    const count = withinLimit(wordAt(this.#start, 8), MAX_SECTIONS, this.#what, 'sections');
    const ids = new Set<number>();
    while (ids.size < count) {
      const head = new Uint8Array(12);
      yield* this.#take(head.length, head);
      const id = wordAt(head, 0);
      if (ids.has(id)) refuse('encoding', this.#what, 'each section once', `section ${id} twice`);
      ids.add(id);
      yield* this.#section(id, Number(littleEndian(head.subarray(4))));
    }
    this.#isWhole = true;
  }

  *#section(id: number, sectionLength: number): Generator<Piece | undefined> {
    this.#sectionEnd = withinLimit(this.position + sectionLength, MAX_FILE, this.#what, 'bytes');
    if (sectionLength === 0 || !this.#isWanted(id)) {
      yield { id, sectionLength, offset: 0, bytes: new Uint8Array() };
      return yield* this.#take(sectionLength);
    }
    const room = new Uint8Array(Math.min(sectionLength, PIECE_BYTES));
    for (let offset = 0; offset < sectionLength; ) {
      const length = (sectionLength - offset) % PIECE_BYTES || PIECE_BYTES;
      const bytes = room.subarray(0, length);
      yield* this.#take(length, bytes);
      yield { id, sectionLength, offset, bytes };
      offset += length;
    }
  }

  /** Copies the next bytes to `into`, or skips them. */
  *#take(length: number, into?: Uint8Array): Generator<undefined> {
    for (let at = 0; at < length; ) {
      while (this.#unread.length === 0) yield;
      const part = this.#unread.subarray(0, length - at);
      into?.set(part, at);
      at += part.length;
      this.position += part.length;
      this.#unread = this.#unread.subarray(part.length);
    }
  }
}
