/** Keys, proofs and inputs in the bytes of gnark and arkworks, compressed or not. */
import type { Curve, CurveName, G1Point, G2Point } from '../../curve/types.js';
import { refuse } from '../../input.js';
import { toBigint } from '../../integers.js';
import { bytesOrHexArgument, renaming } from '../arguments.js';
import { type BinaryFormat, type Key, type Proof, refuseCommitments, requireCurve, requireFewInputs } from './model.js';

/** A curve, and the bytes in one of its G1 points. A G2 point has twice as many. */
interface Shape {
  readonly curve: CurveName;
  readonly size: number;
}

const SHAPES: readonly Shape[] = [
  { curve: 'bn254', size: 32 },
  { curve: 'bn254', size: 64 },
  { curve: 'bls12_381', size: 48 },
  { curve: 'bls12_381', size: 96 },
];

/** The bytes in the header that may come before the public inputs. */
export const INPUTS_HEADER_SIZE: Readonly<Record<BinaryFormat, number>> = { gnark: 12, arkworks: 8 };

/**
 * Reads a count: 4 big-endian bytes for gnark, 8 little-endian for arkworks. Only one too large for any array is
 * rounded.
 */
function countAt(bytes: Uint8Array, offset: number, format: BinaryFormat): number {
  const field =
    format === 'gnark'
      ? bytes.subarray(offset, offset + 4)
      : Uint8Array.from(bytes.subarray(offset, offset + 8)).reverse();
  return field.reduce((count, byte) => 256 * count + byte, 0);
}

/** Where a key's IC starts and ends. Before it come α, β, γ, δ and a count. gnark's key has β and δ in G1 as well. */
function icSpan(bytes: Uint8Array, format: BinaryFormat, size: number): [number, number] {
  const countOffset = (format === 'gnark' ? 9 : 7) * size;
  const start = countOffset + (format === 'gnark' ? 4 : 8);
  return [start, start + size * countAt(bytes, countOffset, format)];
}

/**
 * The shape that leaves the fewest bytes after a key's IC, or undefined if none fits. Only gnark's key may have any.
 */
export function keyShape(bytes: Uint8Array, format: BinaryFormat): Shape | undefined {
  const bytesAfterIc = ({ size }: Shape): number => {
    const [start, end] = icSpan(bytes, format, size);
    return end > start ? bytes.length - end : -1;
  };
  const fitting = SHAPES.filter((shape) => (format === 'gnark' ? bytesAfterIc(shape) >= 0 : bytesAfterIc(shape) === 0));
  return fitting.sort((a, b) => bytesAfterIc(a) - bytesAfterIc(b))[0];
}

/**
 * The shape that fits a proof's length, or undefined if none does. After A, B and C, gnark's proof may have a count of
 * commitments, the commitments, and one more point.
 */
export function proofShape(bytes: Uint8Array, format: BinaryFormat): Shape | undefined {
  const hasTail = (size: number): boolean =>
    format === 'gnark' && bytes.length === 5 * size + 4 + size * countAt(bytes, 4 * size, format);
  return SHAPES.find(({ size }) => bytes.length === 4 * size || hasTail(size));
}

/** Reads points one after another. */
class Reader {
  offset = 0;

  constructor(
    readonly curve: Curve,
    readonly bytes: Uint8Array,
    readonly format: BinaryFormat,
    readonly size: number,
    readonly what: string,
  ) {}

  g1(name: string): G1Point {
    return renaming(`${this.what}${name}`, () =>
      this.curve.G1.fromBytes(this.#take(this.size), { format: this.format }),
    );
  }

  g2(name: string): G2Point {
    return renaming(`${this.what}${name}`, () =>
      this.curve.G2.fromBytes(this.#take(2 * this.size), { format: this.format }),
    );
  }

  /** Reads G1 points up to the offset `end`. */
  ic(name: string, end: number): G1Point[] {
    requireFewInputs(Math.ceil((end - this.offset) / this.size) - 1, `${this.what}${name}`);
    const points: G1Point[] = [];
    while (this.offset < end) points.push(this.g1(`${name}[${points.length}]`));
    return points;
  }

  #take(length: number): Uint8Array {
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }
}

/** A reader for a key or a proof, once its length has shown that it is one, and for this curve. */
function open(curve: Curve, bytes: Uint8Array, format: BinaryFormat, what: string, role: 'key' | 'proof'): Reader {
  const shapeOf = role === 'key' ? keyShape : proofShape;
  const shape = shapeOf(bytes, format);
  if (!shape) {
    const other = format === 'gnark' ? 'arkworks' : 'gnark';
    const hint = shapeOf(bytes, other) && `They have the length of one in the ${other} format`;
    const received = `${bytes.length} bytes that are not laid out as one`;
    refuse('length', what, `a Groth16 ${role} in the ${format} format`, received, { hint });
  }
  requireCurve(curve, shape.curve, what);
  return new Reader(curve, bytes, format, shape.size, what);
}

export function readBinaryKey(curve: Curve, bytes: Uint8Array, format: BinaryFormat, what: string): Key {
  const reader = open(curve, bytes, format, what, 'key');
  const [start, end] = icSpan(bytes, format, reader.size);
  if (format === 'gnark') {
    // After IC comes a count of committed lists. Depending on gnark's version, a count of commitment keys or one
    // unused key follows that.
    const tail = bytes.length - end;
    if (countAt(bytes, end, format) > 0 || (tail === 8 && countAt(bytes, end + 4, format) > 0)) refuseCommitments(what);
    if (![0, 4, 8, 4 + 4 * reader.size].includes(tail))
      refuse('length', what, "the end of gnark's key after IC", `${tail} more bytes`);
  }
  const alpha = reader.g1('.alpha');
  if (format === 'gnark') reader.g1('.beta in G1');
  const beta = reader.g2('.beta');
  const gamma = reader.g2('.gamma');
  if (format === 'gnark') reader.g1('.delta in G1');
  const delta = reader.g2('.delta');
  reader.offset = start;
  return {
    alphaBeta: curve.pairing(alpha, beta),
    gamma,
    delta,
    ic: reader.ic('.IC', end),
    isGnark: format === 'gnark',
  };
}

/** The curve of arkworks' prepared key, by the length of its element of GT. */
export function curveOfPreparedKey(json: Readonly<Record<string, unknown>>, what: string): CurveName {
  return bytesOrHexArgument(json.alpha_g1_beta_g2, `${what}.alpha_g1_beta_g2`).length === 576 ? 'bls12_381' : 'bn254';
}

/** Reads arkworks' prepared key, given as an object with four compressed fields. */
export function readPreparedKey(curve: Curve, json: Readonly<Record<string, unknown>>, what: string): Key {
  requireCurve(curve, curveOfPreparedKey(json, what), what);
  const field = (name: string): Uint8Array => bytesOrHexArgument(json[name], `${what}.${name}`);
  const negated = (name: string): G2Point =>
    renaming(`${what}.${name}`, () => curve.G2.fromBytes(field(name), { format: 'arkworks' }).neg());
  const ic = field('gamma_abc_g1');
  return {
    alphaBeta: renaming(`${what}.alpha_g1_beta_g2`, () =>
      curve.GT.fromBytes(field('alpha_g1_beta_g2'), { format: 'arkworks' }),
    ),
    isGnark: false,
    gamma: negated('gamma_g2_neg'),
    delta: negated('delta_g2_neg'),
    ic: new Reader(curve, ic, 'arkworks', curve.Fp.toBytes(0n).length, what).ic('.gamma_abc_g1', ic.length),
  };
}

export function readBinaryProof(curve: Curve, bytes: Uint8Array, format: BinaryFormat, what: string): Proof {
  const reader = open(curve, bytes, format, what, 'proof');
  const proof = { a: reader.g1('.A'), b: reader.g2('.B'), c: reader.g1('.C') };
  if (reader.offset < bytes.length) {
    if (countAt(bytes, reader.offset, format) > 0) refuseCommitments(what);
    reader.offset += 4;
    if (!reader.g1('.CommitmentPok').isIdentity()) refuseCommitments(what);
  }
  return proof;
}

/** One input of 32 bytes: big-endian for gnark, and little-endian for arkworks. */
export function readBinaryInput(bytes: Uint8Array, format: BinaryFormat | undefined): bigint {
  return toBigint(format === 'arkworks' ? Uint8Array.from(bytes).reverse() : bytes);
}

/**
 * Reads inputs that follow one another, with or without a header. gnark's header counts the public values, the secret
 * values and all of them. That of arkworks is one count.
 */
export function readBinaryInputs(bytes: Uint8Array, format: BinaryFormat, what: string, expected: number): bigint[] {
  const headerSize = bytes.length % 32;
  const count = Math.floor(bytes.length / 32);
  const hasHeader = headerSize === INPUTS_HEADER_SIZE[format];
  if (hasHeader && format === 'gnark' && countAt(bytes, 4, format) > 0)
    refuse('argument', what, 'the public witness', 'the full one, with secrets');
  const counts = format === 'gnark' ? [count, 0, count] : [count];
  const isHeaderRight = hasHeader && counts.every((n, i) => countAt(bytes, 4 * i, format) === n);
  if (headerSize > 0 && !isHeaderRight) {
    const layout = `values of 32 bytes, bare or behind ${format}'s header`;
    refuse('length', what, layout, `${bytes.length} bytes that are not`);
  }
  if (count !== expected) refuse('length', what, `the key's ${expected} inputs`, `${count}`);
  const values = bytes.subarray(headerSize);
  return Array.from({ length: count }, (_, i) => readBinaryInput(values.subarray(32 * i, 32 * (i + 1)), format));
}
