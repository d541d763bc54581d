/** snarkjs's `.zkey`: a proving key, whose first sections are the verification key. `docs/prover.md` gives the format. */
import { concat } from '../../bytes.js';
import type { Curve, G1Point, G2Point } from '../../curve/types.js';
import { refuse, withinLimit } from '../../input.js';
import { renaming } from '../arguments.js';
import { Container, littleEndian, type Piece, startOf, wordAt } from './container.js';
import { type Key, keyOf, requireCurve, requireFewInputs } from './model.js';

/** The ids of the sections. Proving needs neither `B1` nor the ceremony's record, which is section 10. */
export enum Section {
  System = 1,
  Header,
  IC,
  Entries,
  A,
  B1,
  B2,
  C,
  H,
}

/** The most variables in a circuit, and the most rows in its domain. */
export const MAX_ROWS = 2 ** 25;

/** The bytes in a scalar, on both curves. */
export const SCALAR_BYTES = 32;

/** The bytes in an entry of a matrix: three u32 and a scalar. */
export const ENTRY_BYTES = 12 + SCALAR_BYTES;

/** The curve whose coordinates have this many bytes. */
const CURVES: Readonly<Record<number, Header['curve']>> = { 32: 'bn254', 48: 'bls12_381' };

/** The other proof systems that snarkjs writes such files for. */
const SYSTEMS: Readonly<Record<number, string>> = { 2: 'a PLONK key', 10: 'an fflonk key' };

/** Where the header's points start, counted in coordinates. β and δ are each in G1 too, just before their points in G2. */
const PLACES = { alpha: 0, beta: 4, gamma: 8, delta: 14, end: 18 } as const;

/** The second section. Its counts are within the limits. */
export interface Header {
  readonly curve: 'bn254' | 'bls12_381';
  readonly p: bigint;
  readonly r: bigint;
  /** The bytes in an element of Fp. */
  readonly width: number;
  /** The values in a witness. The first is 1, and the public inputs follow it. */
  readonly variableCount: number;
  readonly inputCount: number;
  /** The size of the domain: a power of two. */
  readonly rowCount: number;
  /** Those of {@link PLACES}. */
  readonly points: Uint8Array;
}

/** Whether a file calls itself a key. */
export function isZkey(bytes: Uint8Array): boolean {
  return startOf(bytes).startsWith('zkey');
}

function requireGroth16({ bytes, sectionLength }: Piece, what: string): void {
  if (sectionLength !== 4) refuse('length', `${what}, section 1`, '4 bytes', `${sectionLength}`);
  const system = wordAt(bytes, 0);
  if (system !== 1) refuse('unsupported', what, 'a Groth16 key', SYSTEMS[system] ?? 'one for another proof system');
}

function readHeader({ bytes, sectionLength }: Piece, what: string): Header {
  const width = bytes.length >= 4 ? wordAt(bytes, 0) : 0;
  const curve = CURVES[width] ?? refuse('curve-mismatch', what, 'one for bn254 or bls12_381', 'one for neither');
  const countsAt = 8 + width + SCALAR_BYTES;
  const length = countsAt + 12 + PLACES.end * width;
  if (sectionLength !== length) refuse('length', `${what}, section 2`, `${length} bytes`, `${sectionLength}`);

  const variableCount = withinLimit(wordAt(bytes, countsAt), MAX_ROWS, what, 'variables');
  const inputCount = wordAt(bytes, countsAt + 4);
  const rowCount = withinLimit(wordAt(bytes, countsAt + 8), MAX_ROWS, what, 'rows');
  requireFewInputs(inputCount, what);
  if (inputCount >= variableCount)
    refuse('length', what, `more variables than its ${inputCount} public inputs`, `${variableCount}`);
  if (rowCount === 0 || (rowCount & (rowCount - 1)) !== 0)
    refuse('length', what, 'a domain whose size is a power of two', `${rowCount}`);
  const p = littleEndian(bytes.subarray(4, 4 + width));
  const r = littleEndian(bytes.subarray(8 + width, countsAt));
  return { curve, p, r, width, variableCount, inputCount, rowCount, points: bytes.subarray(countsAt + 12) };
}

/** The length that the header gives each section of points. */
function pointSections({ width, variableCount, inputCount, rowCount }: Header): Map<Section, number> {
  const g1 = 2 * width;
  return new Map([
    [Section.IC, g1 * (inputCount + 1)],
    [Section.A, g1 * variableCount],
    [Section.B1, g1 * variableCount],
    [Section.B2, 2 * g1 * variableCount],
    [Section.C, g1 * (variableCount - inputCount - 1)],
    [Section.H, g1 * rowCount],
  ]);
}

/** The length of the section of entries, by the count with which it starts. */
function entriesLength({ bytes }: Piece): number {
  return 4 + (bytes.length >= 4 ? ENTRY_BYTES * wordAt(bytes, 0) : 0);
}

/** Refuses a key for another curve. */
export function requireKeyCurve(curve: Curve, header: Header, what: string): void {
  const hasItsPrimes = header.p === curve.Fp.order && header.r === curve.Fr.order;
  requireCurve(curve, header.curve, what);
  if (!hasItsPrimes) refuse('curve-mismatch', what, `one for ${curve.name}`, 'one for an unknown curve');
}

/** The parts of a file that verifying needs. */
export class VerifyingPart {
  constructor(
    readonly header: Header,
    readonly ic: Uint8Array,
  ) {}

  /** Decodes the points, and checks each one. */
  decode(curve: Curve, what: string): Key {
    const { width, points, inputCount } = this.header;
    const { Fp, G1, G2 } = curve;
    requireKeyCurve(curve, this.header, what);
    // A coordinate is stored in Montgomery's form.
    const inverseRadix = Fp.inv((1n << BigInt(8 * width)) % Fp.order);

    /** `count` coordinates from this one on, or null if they are the zeros that stand for the identity. */
    function coordinates(bytes: Uint8Array, first: number, count: number, name: string): bigint[] | null {
      const stored = Array.from({ length: count }, (_, i) =>
        littleEndian(bytes.subarray((first + i) * width, (first + i + 1) * width)),
      );
      if (stored.some((value) => value >= Fp.order)) refuse('range', name, 'coordinates below p', 'one that is not');
      return stored.some(Boolean) ? stored.map((value) => (value * inverseRadix) % Fp.order) : null;
    }

    function g1(bytes: Uint8Array, first: number, name: string): G1Point {
      const c = coordinates(bytes, first, 2, name) as [bigint, bigint] | null;
      return renaming(name, () => G1.fromAffine(c && { x: c[0], y: c[1] }));
    }

    function g2(first: number, name: string): G2Point {
      const c = coordinates(points, first, 4, name) as [bigint, bigint, bigint, bigint] | null;
      return renaming(name, () => G2.fromAffine(c && { x: { c0: c[0], c1: c[1] }, y: { c0: c[2], c1: c[3] } }));
    }

    return keyOf(
      curve,
      g1(points, PLACES.alpha, `${what}.alpha`),
      g2(PLACES.beta, `${what}.beta`),
      g2(PLACES.gamma, `${what}.gamma`),
      g2(PLACES.delta, `${what}.delta`),
      Array.from({ length: inputCount + 1 }, (_, i) => g1(this.ic, 2 * i, `${what}.IC[${i}]`)),
    );
  }
}

/** Reads one key, as its bytes arrive. */
export class ZkeyReader {
  /** Set before the first piece is given out. */
  header: Header | undefined;
  readonly #what: string;
  readonly #wanted: readonly Section[];
  readonly #container: Container;
  /** The length that each section has claimed. */
  readonly #lengths = new Map<number, number>();
  /** The pieces that cannot be checked until the first two sections have come. */
  readonly #waiting: Piece[] = [];
  readonly #ic: Uint8Array[] = [];

  /** `wanted` are the sections to give out, beside those of the verification key. */
  constructor(what: string, wanted: readonly Section[] = []) {
    this.#what = what;
    this.#wanted = wanted;
    this.#container = new Container('zkey', what, (id) => id <= Section.IC || wanted.includes(id));
  }

  /** How many bytes it has read. */
  get position(): number {
    return this.#container.position;
  }

  /** About how long the file is, by what it has said so far. */
  get likelyLength(): number {
    const lengths = new Map([...(this.header ? pointSections(this.header) : []), ...this.#lengths]);
    return [...lengths.values()].reduce((sum, length) => sum + 12 + length, 12);
  }

  /** The pieces of the wanted sections that the next chunk of the file makes ready. Their lengths are checked. */
  *feed(chunk: Uint8Array): Generator<Piece> {
    for (const piece of this.#container.feed(chunk)) {
      this.#lengths.set(piece.id, piece.sectionLength);
      if (piece.id === Section.System) requireGroth16(piece, this.#what);
      if (this.header) {
        yield* this.#accept(this.header, piece);
        continue;
      }
      this.#waiting.push({ ...piece, bytes: piece.bytes.slice() });
      if (!this.#lengths.has(Section.System) || !this.#lengths.has(Section.Header)) continue;
      this.header = readHeader(this.#waiting.find(({ id }) => id === Section.Header) as Piece, this.#what);
      for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) yield* this.#accept(this.header, next);
    }
  }

  /** Reads a chunk, where no section is wanted. */
  skim(chunk: Uint8Array): void {
    // It has nothing to yield, so one step runs it to its end.
    this.feed(chunk).next();
  }

  /** Throws unless the whole key has come. */
  end(): VerifyingPart {
    this.#container.end();
    const missing = [Section.System, Section.Header, Section.IC, ...this.#wanted].find((id) => !this.#lengths.has(id));
    if (missing) refuse('encoding', this.#what, `a section ${missing}`, 'a file without one');
    return new VerifyingPart(this.header as Header, concat(...this.#ic));
  }

  *#accept(header: Header, piece: Piece): Generator<Piece> {
    if (piece.offset === 0) this.#checkLength(header, piece);
    if (piece.id === Section.IC) this.#ic.push(piece.bytes.slice());
    else if (this.#wanted.includes(piece.id)) yield piece;
  }

  #checkLength(header: Header, first: Piece): void {
    const hasCount = first.id === Section.Entries && this.#wanted.includes(first.id);
    const expected = hasCount ? entriesLength(first) : pointSections(header).get(first.id);
    if (expected === undefined || expected === first.sectionLength) return;
    refuse(
      'length',
      `${this.#what}, section ${first.id}`,
      `${expected} bytes, by its counts`,
      `${first.sectionLength}`,
    );
  }
}

/** The verification key's part of a whole file. The other sections are not copied. */
export function skimZkey(bytes: Uint8Array, what: string): VerifyingPart {
  const reader = new ZkeyReader(what);
  reader.skim(bytes);
  return reader.end();
}
