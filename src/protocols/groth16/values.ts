/**
 * The integers and points in JSON. Every array and plain object here is a copy that `jsonArgument` made, so reading it
 * runs no code of the caller's.
 */
import { concat } from '../../bytes.js';
import type { Curve, CurveName, G1Point, G2Point } from '../../curve/types.js';
import { describe, itemsOf, listArgument, listLength, refuse, stringArgument } from '../../input.js';
import { fromBigint } from '../../integers.js';
import { recordArgument, renaming } from '../arguments.js';
import { type Proof, requireFewInputs } from './model.js';

/**
 * An integer that is not negative: a `bigint`, a safe number, or a string in decimal or in hex with `0x`. A string has
 * at most 256 digits, since reading it takes quadratic time.
 */
export function naturalArgument(value: unknown, what: string): bigint {
  const text = typeof value === 'string' ? stringArgument(value, what).trim() : '';
  if (typeof value === 'bigint' || Number.isSafeInteger(value) || /^(-?\d{1,256}|0x[0-9a-f]{1,256})$/i.test(text)) {
    const integer = BigInt(value as bigint | number | string);
    return integer >= 0n ? integer : refuse('range', what, 'a value that is not negative', 'a negative one');
  }
  const expected = 'an integer: a bigint, a safe number, decimal digits, or hex with 0x';
  if (typeof value === 'number') refuse('argument', what, expected, `${value}, which may have been rounded`);
  if (typeof value !== 'string') refuse('argument', what, expected, describe(value));
  const received = /^[0-9a-f]+$/i.test(text) ? 'hex without 0x, or too many digits' : 'another string';
  return refuse('encoding', what, expected, received);
}

/** An integer that fits in a word of 32 bytes. */
export function wordArgument(value: unknown, what: string): bigint {
  const word = naturalArgument(value, what);
  return word >> 256n === 0n ? word : refuse('range', what, 'a word below 2^256', 'a larger one');
}

/** Checks that a value is an array with one of these lengths. */
export function tupleArgument(value: unknown, what: string, ...lengths: readonly number[]): readonly unknown[] {
  const expected = `an array of ${lengths.join(' or ')}`;
  if (!Array.isArray(value)) refuse('argument', what, expected, describe(value));
  return lengths.includes(value.length) ? value : refuse('length', what, expected, `one of ${value.length}`);
}

/** The integers of one coordinate: `[c0, c1]` for snarkjs and ZoKrates, and `{A0, A1}` for gnark. */
function coordinate(value: unknown, what: string, degree: 1 | 2): bigint[] {
  if (degree === 1) return [naturalArgument(value, what)];
  if (Array.isArray(value))
    return tupleArgument(value, what, 2).map((half, i) => naturalArgument(half, `${what}[${i}]`));
  return ['A0', 'A1'].map((half) => naturalArgument(recordArgument(value, what, 'a pair')[half], `${what}.${half}`));
}

/**
 * The integers of x and then y, or null for the identity: `[x, y, z]` for snarkjs, `[x, y]` for ZoKrates, and `{X, Y}`
 * for gnark.
 */
export function affine(value: unknown, what: string, degree: 1 | 2): bigint[] | null {
  if (!Array.isArray(value)) {
    const integers = ['X', 'Y'].flatMap((name) =>
      coordinate(recordArgument(value, what, 'a point')[name], `${what}.${name}`, degree),
    );
    return integers.some((c) => c !== 0n) ? integers : null;
  }
  const coordinates = tupleArgument(value, what, 3, 2).map((c, i) => coordinate(c, `${what}[${i}]`, degree));
  const [x = [], y = [], z = [1n]] = coordinates;
  const [z0, z1 = 0n] = z;
  if (z0 === 1n && z1 === 0n) return [...x, ...y];
  if (z0 === 0n && z1 === 0n && x.every((c) => c === 0n)) return null;
  return refuse('encoding', `${what}[2]`, 'z = 1, or x = z = 0 for the identity', 'another value');
}

/** The curve that the size of a G2 point's coordinates points to, or undefined if that is not clear. */
export function curveBySize(point: unknown): CurveName | undefined {
  let integers: bigint[] | null;
  try {
    integers = affine(point, 'a point', 2);
  } catch {
    return undefined;
  }
  // BN254's coordinates fit in 256 bits, and those of BLS12-381 almost never do.
  if (integers?.every((c) => c >> 256n === 0n)) return 'bn254';
  return integers?.every((c) => c >> 256n > 0n) ? 'bls12_381' : undefined;
}

/** Whether a value calls itself one of optate's points. Adding it to the identity checks that, and copies it. */
function isDecoded(value: unknown): boolean {
  return describe(value).endsWith(' point');
}

/** A point of G1, from its coordinates or already decoded. */
export function g1({ G1 }: Curve, value: unknown, what: string): G1Point {
  if (isDecoded(value)) return renaming(what, () => G1.identity.add(value as G1Point));
  const c = affine(value, what, 1) as [bigint, bigint] | null;
  return renaming(what, () => G1.fromAffine(c && { x: c[0], y: c[1] }));
}

/** A point of G2, from its coordinates with the real half of each first, or already decoded. */
export function g2({ G2 }: Curve, value: unknown, what: string): G2Point {
  if (isDecoded(value)) return renaming(what, () => G2.identity.add(value as G2Point));
  const c = affine(value, what, 2) as [bigint, bigint, bigint, bigint] | null;
  return renaming(what, () => G2.fromAffine(c && { x: { c0: c[0], c1: c[1] }, y: { c0: c[2], c1: c[3] } }));
}

export function icPoints(curve: Curve, list: unknown, what: string): G1Point[] {
  const length = listLength(list, what);
  requireFewInputs(length - 1, what);
  return itemsOf(list, length, what, (item, at) => g1(curve, item, at));
}

/** The proof in a contract's eight words. Each coordinate of B has its imaginary half first, as the precompile wants. */
export function proofOfWords({ G1, G2 }: Curve, words: readonly bigint[], what: string): Proof {
  const bytes = (start: number, end: number): Uint8Array =>
    concat(...words.slice(start, end).map((word) => fromBigint(word, 32)));
  return {
    a: renaming(`${what}: a`, () => G1.fromBytes(bytes(0, 2), { format: 'evm' })),
    b: renaming(`${what}: b`, () => G2.fromBytes(bytes(2, 6), { format: 'evm' })),
    c: renaming(`${what}: c`, () => G1.fromBytes(bytes(6, 8), { format: 'evm' })),
  };
}

/** Reads an array of `count` words. */
export function wordsArgument(value: unknown, what: string, count: number): bigint[] {
  return listArgument(tupleArgument(value, what, count), what, wordArgument);
}

/** The eight words in a contract's arguments `uint[2] a, uint[2][2] b, uint[2] c`, with which a list starts. */
export function wordsOfPoints([a, b, c]: readonly unknown[], what: string): bigint[] {
  const [bx, by] = tupleArgument(b, `${what}[1]`, 2);
  return [
    ...wordsArgument(a, `${what}[0]`, 2),
    ...wordsArgument(bx, `${what}[1][0]`, 2),
    ...wordsArgument(by, `${what}[1][1]`, 2),
    ...wordsArgument(c, `${what}[2]`, 2),
  ];
}
