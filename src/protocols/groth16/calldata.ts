/** The arguments of a Solidity verifier's `verifyProof(uint[2] a, uint[2][2] b, uint[2] c, uint[n] inputs)`. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { concat } from '../../bytes.js';
import type { Curve, G1Point, G2Point } from '../../curve/types.js';
import { hexArgument, isBytes, listArgument, refuse } from '../../input.js';
import { fromBigint, toBigint } from '../../integers.js';
import { renaming } from '../arguments.js';
import { fileArgument, jsonArgument, readJson } from '../document.js';
import { looksLikeJson, readText } from '../text.js';
import { naturalArgument, tupleArgument } from './json.js';
import { type Proof, requireFewInputs } from './model.js';

/** A word of 32 bytes. */
export type Word = `0x${string}`;

/**
 * A Solidity verifier's arguments: a, b, c and the inputs. Each pair in b has its imaginary half first, as the pairing
 * precompile wants.
 */
export type Calldata = [[Word, Word], [[Word, Word], [Word, Word]], [Word, Word], Word[]];

/** A proof as snarkjs writes it. */
export interface SnarkjsProof {
  /** The point A, in decimal projective coordinates. */
  pi_a: string[];
  /** The point B, with the real half of each coordinate first. */
  pi_b: string[][];
  /** The point C, in decimal projective coordinates. */
  pi_c: string[];
  /** The proof system. */
  protocol: 'groth16';
  /** snarkjs's name for BN254. */
  curve: 'bn128';
}

const EVM = { format: 'evm' } as const;

export function writeCalldata({ a, b, c }: Proof, inputs: readonly bigint[]): Calldata {
  const words = (bytes: Uint8Array): Word[] =>
    (bytesToHex(bytes).match(/.{64}/g) ?? []).map((word): Word => `0x${word}`);
  const bWords = words(b.toBytes(EVM));
  const inputWords = inputs.flatMap((input) => words(fromBigint(input, 32)));
  return [words(a.toBytes(EVM)), [bWords.slice(0, 2), bWords.slice(2)], words(c.toBytes(EVM)), inputWords] as Calldata;
}

/** The words in order, from the four arguments, their text as snarkjs prints it, or their ABI encoding. */
function wordsOf(value: unknown, what: string): bigint[] {
  if (typeof value !== 'string' && !isBytes(value)) return wordsOfArguments(jsonArgument(value, what), what);
  const given = fileArgument(value, what);
  const text = typeof given === 'string' ? readText(given) : '';
  if (looksLikeJson(text)) {
    // snarkjs prints the four arguments without brackets around them.
    const parsed = readJson(`[${text}]`, what) as unknown[];
    return wordsOfArguments(parsed.length === 1 && Array.isArray(parsed[0]) ? parsed[0] : parsed, what);
  }
  const bytes = typeof given === 'string' ? hexArgument(given, what) : given;
  const selectorSize = bytes.length % 32;
  if (bytes.length < 256 || (selectorSize !== 0 && selectorSize !== 4)) {
    refuse('length', what, 'at least 8 words of 32 bytes, with or without a selector', `${bytes.length} bytes`);
  }
  const words = bytes.subarray(selectorSize);
  const count = words.length / 32;
  requireFewInputs(count - 8, what);
  return Array.from({ length: count }, (_, i) => toBigint(words.subarray(32 * i, 32 * (i + 1))));
}

function wordsOfArguments(value: unknown, what: string): bigint[] {
  const [a, b, c, inputs = []] = tupleArgument(value, what, 4, 3);
  const pair = (item: unknown, at: string): bigint[] => listArgument(tupleArgument(item, at, 2), at, naturalArgument);
  const bWords = listArgument(tupleArgument(b, `${what}[1]`, 2), `${what}[1]`, pair).flat();
  return [
    ...pair(a, `${what}[0]`),
    ...bWords,
    ...pair(c, `${what}[2]`),
    ...listArgument(inputs, `${what}[3]`, naturalArgument),
  ];
}

export function readCalldata(
  { G1, G2 }: Curve,
  value: unknown,
  what: string,
): { proof: SnarkjsProof; inputs: bigint[] } {
  const words = wordsOf(value, what);
  if (words.some((word) => word >> 256n > 0n)) refuse('range', what, 'words below 2^256', 'a larger one');
  const bytes = (start: number, end: number): Uint8Array =>
    concat(...words.slice(start, end).map((word) => fromBigint(word, 32)));
  const a = renaming(`${what}: a`, () => G1.fromBytes(bytes(0, 2), EVM));
  const b = renaming(`${what}: b`, () => G2.fromBytes(bytes(2, 6), EVM));
  const c = renaming(`${what}: c`, () => G1.fromBytes(bytes(6, 8), EVM));
  return {
    proof: { pi_a: snarkjsG1(a), pi_b: snarkjsG2(b), pi_c: snarkjsG1(c), protocol: 'groth16', curve: 'bn128' },
    inputs: words.slice(8),
  };
}

function snarkjsG1(point: G1Point): string[] {
  const affine = point.toAffine();
  return (affine ? [affine.x, affine.y, 1n] : [0n, 1n, 0n]).map(String);
}

function snarkjsG2(point: G2Point): string[][] {
  const affine = point.toAffine();
  const zero = { c0: 0n, c1: 0n };
  const one = { c0: 1n, c1: 0n };
  return (affine ? [affine.x, affine.y, one] : [zero, one, zero]).map(({ c0, c1 }) => [`${c0}`, `${c1}`]);
}
