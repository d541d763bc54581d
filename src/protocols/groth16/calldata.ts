/** The arguments of a Solidity verifier's `verifyProof`. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { concat } from '../../bytes.js';
import type { Curve } from '../../curve/types.js';
import { hexArgument, isBytes, listArgument, refuse } from '../../input.js';
import { fromBigint, toBigint } from '../../integers.js';
import { bytesOrHexArgument } from '../arguments.js';
import { fileArgument, jsonArgument, readJson } from '../document.js';
import { looksLikeJson, readText } from '../text.js';
import { type Proof, requireFewInputs } from './model.js';
import { snarkjsProof } from './snarkjs.js';
import type { CalldataProofs, SnarkjsProof, Word } from './types.js';
import { proofOfWords, tupleArgument, wordArgument, wordsArgument, wordsOfPoints } from './values.js';

export type ProofType = keyof CalldataProofs;

/** A word in 64 hex digits. */
export function hexWord(word: bigint): Word {
  return `0x${bytesToHex(fromBigint(word, 32))}`;
}

function wordsOfBytes(bytes: Uint8Array): bigint[] {
  return Array.from({ length: bytes.length / 32 }, (_, i) => toBigint(bytes.subarray(32 * i, 32 * (i + 1))));
}

/** For each type that a contract gives a proof, its arguments. `write` makes a word into one. */
const WRITERS: Readonly<Record<ProofType, (bytes: Uint8Array, write: (word: bigint) => unknown) => unknown[]>> = {
  points(bytes, write) {
    const [ax, ay, bx1, bx0, by1, by0, cx, cy] = wordsOfBytes(bytes).map(write);
    const b = [
      [bx1, bx0],
      [by1, by0],
    ];
    return [[ax, ay], b, [cx, cy]];
  },
  'uint256[8]': (bytes, write) => [wordsOfBytes(bytes).map(write)],
  bytes: (bytes) => [`0x${bytesToHex(bytes)}`],
};

export const PROOF_TYPES = /* @__PURE__ */ Object.keys(WRITERS) as ProofType[];

/** A contract's arguments: those of the proof, and then the inputs. `write` makes a word into one. */
export function writeCalldata(
  { a, b, c }: Proof,
  inputs: readonly bigint[],
  proofType: ProofType,
  write: (word: bigint) => unknown,
): unknown[] {
  const bytes = concat(...[a, b, c].map((point) => point.toBytes({ format: 'evm' })));
  return [...WRITERS[proofType](bytes, write), inputs.map(write)];
}

/** The eight words of a proof that is one argument: `bytes`, `uint256[8]`, or the structure `(a, b, c)` of ZoKrates. */
function wordsOfProof(value: unknown, what: string): bigint[] {
  if (!Array.isArray(value)) return wordsOfBytes(bytesOrHexArgument(value, what, 256));
  return tupleArgument(value, what, 8, 3).length === 8 ? wordsArgument(value, what, 8) : wordsOfPoints(value, what);
}

/** The proof's eight words and then the inputs, from `[a, b, c, inputs]`, `[a, b, c]` or `[proof, inputs]`. */
function wordsOfArguments(value: unknown, what: string): bigint[] {
  const list = tupleArgument(value, what, 4, 3, 2);
  const proof = list.length === 2 ? wordsOfProof(list[0], `${what}[0]`) : wordsOfPoints(list, what);
  const inputsIndex = list.length === 2 ? 1 : 3;
  return proof.concat(listArgument(list[inputsIndex] ?? [], `${what}[${inputsIndex}]`, wordArgument));
}

/** The proof's eight words and then the inputs, from the ABI's encoding for a key with `inputCount` inputs. */
function wordsOfEncoding(bytes: Uint8Array, what: string, inputCount: number): bigint[] {
  const selectorSize = bytes.length % 32;
  if (bytes.length < 256 || (selectorSize !== 0 && selectorSize !== 4)) {
    refuse('length', what, 'at least 8 words of 32 bytes, with or without a selector', `${bytes.length} bytes`);
  }
  const count = (bytes.length - selectorSize) / 32;
  const mayHaveBytes = count === inputCount + 10;
  if (!mayHaveBytes) requireFewInputs(count - 8, what);
  const words = wordsOfBytes(bytes.subarray(selectorSize));
  // A proof of the type `bytes` leaves its offset in its place, and comes last, behind its length.
  const hasBytes = mayHaveBytes && words[0] === BigInt(32 * (inputCount + 1)) && words[inputCount + 1] === 256n;
  return hasBytes ? words.slice(-8).concat(words.slice(1, inputCount + 1)) : words;
}

/** The words in order, from the arguments, their text as snarkjs prints it, or their ABI encoding. */
function wordsOf(value: unknown, what: string, inputCount: number): bigint[] {
  if (typeof value !== 'string' && !isBytes(value)) return wordsOfArguments(jsonArgument(value, what), what);
  const given = fileArgument(value, what);
  const text = typeof given === 'string' ? readText(given).trimStart() : '';
  if (looksLikeJson(text)) {
    // snarkjs prints the arguments without brackets around them.
    const parsed = readJson(`[${text}]`, what) as unknown[];
    return wordsOfArguments(parsed.length === 1 && Array.isArray(parsed[0]) ? parsed[0] : parsed, what);
  }
  return wordsOfEncoding(typeof given === 'string' ? hexArgument(given, what) : given, what, inputCount);
}

export function readCalldata(
  curve: Curve,
  value: unknown,
  what: string,
  inputCount: number,
): { proof: SnarkjsProof; inputs: bigint[] } {
  const words = wordsOf(value, what, inputCount);
  return { proof: snarkjsProof(proofOfWords(curve, words, what), 'bn128'), inputs: words.slice(8) };
}

export function requireEvm(curve: Curve, call: string): void {
  if (curve.name !== 'bn254') refuse('unsupported', call, 'bn254, the curve of Solidity verifiers', curve.name);
}
