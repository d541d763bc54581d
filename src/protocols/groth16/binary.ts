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

/** An unsigned count, which is exact if it could be a length. */
function countAt(bytes: Uint8Array, offset: number, format: BinaryFormat): number {
  const field =
    format === 'gnark'
      ? bytes.subarray(offset, offset + 4)
      : Uint8Array.from(bytes.subarray(offset, offset + 8)).reverse();
  return field.reduce((count, byte) => 256 * count + byte, 0);
}

/** Where a key's IC starts and ends. Before it come α, β, γ and δ, in gnark's also β and δ in G1, and a count. */
function icSpan(bytes: Uint8Array, format: BinaryFormat, size: number): [number, number] {
  const [offset, width] = format === 'gnark' ? [9 * size, 4] : [7 * size, 8];
  return [offset + width, offset + width + size * countAt(bytes, offset, format)];
}

/** The shape under which the key's count best fits its length. gnark's key goes on after IC. */
export function keyShape(bytes: Uint8Array, format: BinaryFormat): Shape | undefined {
  const tail = ({ size }: Shape): number => {
    const [start, end] = icSpan(bytes, format, size);
    return end > start ? bytes.length - end : -1;
  };
  return SHAPES.filter((shape) => tail(shape) === 0 || (tail(shape) > 0 && format === 'gnark')).sort(
    (a, b) => tail(a) - tail(b),
  )[0];
}

/** gnark's proof may go on with a count of commitments, the commitments, and one more point. */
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
    // Then a count of committed lists, and by gnark's version either a count of commitment keys or one unused key.
    const tail = bytes.length - end;
    if (countAt(bytes, end, format) > 0 || (tail === 8 && countAt(bytes, end + 4, format) > 0)) refuseCommitments(what);
    if (![0, 4, 8, 4 + 4 * reader.size].includes(tail))
      refuse('length', what, "the end of gnark's key after IC", `${tail} more bytes`);
  }
  const alpha = reader.g1('.alpha');
  if (format === 'gnark') reader.g1('.beta in G1');
  const [beta, gamma] = [reader.g2('.beta'), reader.g2('.gamma')];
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

/** arkworks' prepared key, as four compressed fields. */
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

/** Inputs one after another, bare or behind a header: gnark's counts of public, secret and all values, or arkworks' one. */
export function readBinaryInputs(bytes: Uint8Array, format: BinaryFormat, what: string, expected: number): bigint[] {
  const [header, count] = [bytes.length % 32, Math.floor(bytes.length / 32)];
  const counts = format === 'gnark' ? [count, 0, count] : [count];
  if (header === 12 && format === 'gnark' && countAt(bytes, 4, format) > 0)
    refuse('argument', what, 'the public witness', 'the full one, with secrets');
  if (
    header > 0 &&
    (header !== (format === 'gnark' ? 12 : 8) || counts.some((n, i) => countAt(bytes, 4 * i, format) !== n))
  ) {
    refuse(
      'length',
      what,
      `values of 32 bytes, bare or behind ${format}'s header`,
      `${bytes.length} bytes that are not`,
    );
  }
  if (count !== expected) refuse('length', what, `the key's ${expected} inputs`, `${count}`);
  return Array.from({ length: count }, (_, i) =>
    readBinaryInput(bytes.subarray(header + 32 * i, header + 32 * (i + 1)), format),
  );
}
