/** The layouts of keys and proofs in gnark's and arkworks' bytes. Each is recognised by its length and its counts. */
import type { Curve, CurveName, G1Point, G2Point } from '../../curve/types.js';
import { refuse } from '../../input.js';
import { toBigint } from '../../integers.js';
import { renaming } from '../arguments.js';
import {
  type BinaryFormat,
  type Key,
  keyOf,
  type Proof,
  refuseCommitments,
  requireCurve,
  requireFewInputs,
} from './model.js';

/** A curve, and whether its points are compressed. */
interface Shape {
  readonly curve: CurveName;
  /** The bytes in a coordinate of G1. */
  readonly width: number;
  /** The bytes in a point of G1. One of G2 has twice as many. */
  readonly size: number;
}

const RAW_BN254: Shape = { curve: 'bn254', width: 32, size: 64 };

const SHAPES: readonly Shape[] = [
  { curve: 'bn254', width: 32, size: 32 },
  RAW_BN254,
  { curve: 'bls12_381', width: 48, size: 48 },
  { curve: 'bls12_381', width: 48, size: 96 },
];

/**
 * Reads a count: 4 big-endian bytes for gnark, 8 little-endian for arkworks. Only one too large for any array is
 * rounded.
 */
export function countAt(bytes: Uint8Array, offset: number, format: BinaryFormat): number {
  const field =
    format === 'gnark'
      ? bytes.subarray(offset, offset + 4)
      : Uint8Array.from(bytes.subarray(offset, offset + 8)).reverse();
  return field.reduce((count, byte) => 256 * count + byte, 0);
}

/** Reads points one after another. */
export class PointReader {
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
      this.curve.G1.fromBytes(this.take(this.size), { format: this.format }),
    );
  }

  g2(name: string): G2Point {
    return renaming(`${this.what}${name}`, () =>
      this.curve.G2.fromBytes(this.take(2 * this.size), { format: this.format }),
    );
  }

  /** Reads G1 points up to the offset `end`. */
  ic(name: string, end: number): G1Point[] {
    requireFewInputs(Math.ceil((end - this.offset) / this.size) - 1, `${this.what}${name}`);
    const points: G1Point[] = [];
    while (this.offset < end) points.push(this.g1(`${name}[${points.length}]`));
    return points;
  }

  /** Reads A, B and C. */
  proof(): Proof {
    return { a: this.g1('.A'), b: this.g2('.B'), c: this.g1('.C') };
  }

  take(length: number): Uint8Array {
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }
}

/** One way to write a key or a proof. */
interface BinaryLayout<T> {
  readonly format: BinaryFormat;
  /** The length that the bytes' own counts imply, if they have this layout and shape. NaN if they cannot. */
  length(bytes: Uint8Array, shape: Shape): number;
  /** Set if more bytes may follow that length. The shape that leaves the fewest is then taken. */
  readonly hasTail?: true;
  read(reader: PointReader, shape: Shape): T;
}

/** Where IC ends, given the offset of its count. NaN if it is empty. */
function icEnd(bytes: Uint8Array, format: BinaryFormat, size: number, countOffset: number): number {
  const count = countAt(bytes, countOffset, format);
  return count > 0 ? countOffset + (format === 'gnark' ? 4 : 8) + size * count : Number.NaN;
}

/** α, β in both groups, γ, δ in both groups, a count, IC, and then what describes the commitments. */
const GNARK_KEY: BinaryLayout<Key> = {
  format: 'gnark',
  length: (bytes, { size }) => icEnd(bytes, 'gnark', size, 9 * size),
  hasTail: true,
  read(reader, shape) {
    const { bytes, what } = reader;
    const end = GNARK_KEY.length(bytes, shape);
    // After IC comes a count of committed lists. Depending on gnark's version, a count of commitment keys or one
    // unused key follows that.
    const tail = bytes.length - end;
    if (countAt(bytes, end, 'gnark') > 0 || (tail === 8 && countAt(bytes, end + 4, 'gnark') > 0))
      refuseCommitments(what);
    if (![0, 4, 8, 4 + 4 * shape.size].includes(tail))
      refuse('length', what, "the end of gnark's key after IC", `${tail} more bytes`);

    const alpha = reader.g1('.alpha');
    reader.g1('.beta in G1');
    const beta = reader.g2('.beta');
    const gamma = reader.g2('.gamma');
    reader.g1('.delta in G1');
    const delta = reader.g2('.delta');
    reader.take(4);
    const key = keyOf(reader.curve, alpha, beta, gamma, delta, reader.ic('.IC', end));
    return { ...key, isGnark: true, gnarkBytes: bytes };
  },
};

/** α, β, γ, δ, a count and IC. */
const ARKWORKS_KEY: BinaryLayout<Key> = {
  format: 'arkworks',
  length: (bytes, { size }) => icEnd(bytes, 'arkworks', size, 7 * size),
  read(reader, shape) {
    const alpha = reader.g1('.alpha');
    const beta = reader.g2('.beta');
    const gamma = reader.g2('.gamma');
    const delta = reader.g2('.delta');
    reader.take(8);
    return keyOf(reader.curve, alpha, beta, gamma, delta, reader.ic('.IC', ARKWORKS_KEY.length(reader.bytes, shape)));
  },
};

/**
 * arkworks' `PreparedVerifyingKey`: the plain key, e(α, β), and the lines of −γ and of −δ. Each list of lines is a
 * count, three elements of Fp2 for each line, and a flag. The lines are not read, since optate prepares its own.
 */
const ARKWORKS_PREPARED_KEY: BinaryLayout<Key> = {
  format: 'arkworks',
  length(bytes, shape) {
    const afterLines = (start: number): number => start + 8 + 6 * shape.width * countAt(bytes, start, 'arkworks') + 1;
    return afterLines(afterLines(ARKWORKS_KEY.length(bytes, shape) + 12 * shape.width));
  },
  read(reader, shape) {
    const key = ARKWORKS_KEY.read(reader, shape);
    const what = `${reader.what}.alpha_g1_beta_g2`;
    const bytes = reader.take(12 * shape.width);
    const stated = renaming(what, () => reader.curve.GT.fromBytes(bytes, { format: 'arkworks' }));
    return stated.equals(key.alphaBeta) ? key : refuse('encoding', what, 'the pairing of alpha and beta', 'another');
  },
};

/** A, B and C. */
function bareProof(format: BinaryFormat): BinaryLayout<Proof> {
  return { format, length: (_, { size }) => 4 * size, read: (reader) => reader.proof() };
}

/** A, B, C, a count of commitments, the commitments, and a proof of knowledge of them. */
const GNARK_PROOF: BinaryLayout<Proof> = {
  format: 'gnark',
  length: (bytes, { size }) => 5 * size + 4 + size * countAt(bytes, 4 * size, 'gnark'),
  read(reader) {
    const proof = reader.proof();
    if (countAt(reader.take(4), 0, 'gnark') > 0 || !reader.g1('.CommitmentPok').isIdentity())
      refuseCommitments(reader.what);
    return proof;
  },
};

/** A zkVM's proof: a selector of 4 bytes, the last `inputCount` public inputs, and then A, B and C uncompressed. */
function zkvmProof(inputCount: number): BinaryLayout<Proof> {
  return {
    format: 'gnark',
    length: (_, shape) => (shape === RAW_BN254 ? 4 + 32 * inputCount + 256 : Number.NaN),
    read(reader) {
      const selector = reader.take(4);
      const lastInputs = Array.from({ length: inputCount }, () => toBigint(reader.take(32)));
      return { ...reader.proof(), selector, lastInputs };
    },
  };
}

const KEYS: readonly BinaryLayout<Key>[] = [GNARK_KEY, ARKWORKS_KEY, ARKWORKS_PREPARED_KEY];

const PROOFS: readonly BinaryLayout<Proof>[] = [
  /* @__PURE__ */ bareProof('arkworks'),
  /* @__PURE__ */ bareProof('gnark'),
  GNARK_PROOF,
  // RISC Zero, and SP1 up to version 5.
  /* @__PURE__ */ zkvmProof(0),
  // SP1 6 adds its exit code, the root of its keys and a nonce.
  /* @__PURE__ */ zkvmProof(3),
];

/** The layout and the shape that fit the bytes, if any do. */
function recognise<T>(
  layouts: readonly BinaryLayout<T>[],
  bytes: Uint8Array,
  format: BinaryFormat,
): { layout: BinaryLayout<T>; shape: Shape } | undefined {
  const candidates = layouts
    .filter((layout) => layout.format === format)
    .flatMap((layout) => SHAPES.map((shape) => ({ layout, shape, tail: bytes.length - layout.length(bytes, shape) })));
  const fitting = candidates.filter(({ layout, tail }) => tail === 0 || (layout.hasTail && tail > 0));
  return fitting.sort((a, b) => a.tail - b.tail)[0];
}

/** The curve of the key that the bytes are laid out as, or undefined if they are no key. */
export function curveOfBinaryKey(bytes: Uint8Array, format: BinaryFormat): CurveName | undefined {
  return recognise(KEYS, bytes, format)?.shape.curve;
}

export function isBinaryProof(bytes: Uint8Array, format: BinaryFormat): boolean {
  return recognise(PROOFS, bytes, format) !== undefined;
}

/** Bytes, and the library that wrote them. */
export interface Binary {
  readonly bytes: Uint8Array;
  readonly format: BinaryFormat;
}

function read<T>(layouts: readonly BinaryLayout<T>[], role: string, curve: Curve, binary: Binary, what: string): T {
  const { bytes, format } = binary;
  const found = recognise(layouts, bytes, format);
  if (!found) {
    const other = format === 'gnark' ? 'arkworks' : 'gnark';
    const hint = recognise(layouts, bytes, other) && `They have the length of one in the ${other} format`;
    const received = `${bytes.length} bytes that are not laid out as one`;
    return refuse('length', what, `a Groth16 ${role} in the ${format} format`, received, { hint });
  }
  const { layout, shape } = found;
  requireCurve(curve, shape.curve, what);
  return layout.read(new PointReader(curve, bytes, format, shape.size, what), shape);
}

export function readBinaryKey(curve: Curve, binary: Binary, what: string): Key {
  return read(KEYS, 'key', curve, binary, what);
}

export function readBinaryProof(curve: Curve, binary: Binary, what: string): Proof {
  return read(PROOFS, 'proof', curve, binary, what);
}
