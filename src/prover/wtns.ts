/** circom's `.wtns`: the length of r, r and a count in section 1, and the values in section 2. */
import { refuse } from '../input.js';
import type { AbortableCall } from '../pool/abortable.js';
import { Container, littleEndian, type Piece, wordAt } from '../protocols/groth16/container.js';
import { type Header, SCALAR_BYTES } from '../protocols/groth16/zkey.js';
import type { GivenFile } from './source.js';
import type { ProverCurveName, SnarkjsName } from './types.js';
import { bytesOf, isBelow, packScalars, SCALAR_WORDS, type Words } from './words.js';

const HEADER_BYTES = 8 + SCALAR_BYTES;

/** What snarkjs and circom call the curves. */
export const SNARKJS_NAMES: { readonly [N in ProverCurveName]: SnarkjsName<N> } = {
  bn254: 'bn128',
  bls12_381: 'bls12381',
};

/** Refuses a circuit or a witness whose field is not the key's. */
export function requirePrime({ r, curve }: Header, prime: bigint, what: string): void {
  if (prime === r) return;
  const hint = `For this key, compile the circuit with --prime ${SNARKJS_NAMES[curve]}`;
  refuse('curve-mismatch', what, `one for ${curve}, as the key is`, 'one for another curve', { hint });
}

/** Refuses a circuit or a witness that has more or fewer variables than the key. */
export function requireSize({ variableCount }: Header, size: number, what: string): void {
  if (size === variableCount) return;
  const hint = 'The key is for another circuit, or for another build of this one';
  refuse('length', what, `${variableCount} variables, as the key has`, `${size}`, { hint });
}

function checkHeader(header: Header, { bytes, sectionLength }: Piece, what: string): void {
  const width = bytes.length >= 4 ? wordAt(bytes, 0) : 0;
  if (sectionLength !== 8 + width) refuse('length', `${what}, section 1`, `${8 + width} bytes`, `${sectionLength}`);
  requirePrime(header, width === SCALAR_BYTES ? littleEndian(bytes.subarray(4, 4 + width)) : 0n, what);
  requireSize(header, wordAt(bytes, 4 + width), what);
}

/** Refuses values that are not a witness's: each is below r, and the first is 1. */
export function checkValues({ r }: Header, witness: Words, what: string): void {
  const order = packScalars([r]);
  for (let at = 0; at < witness.length; at += SCALAR_WORDS) {
    if (!isBelow(witness, at, order))
      refuse('range', `${what}, value ${at / SCALAR_WORDS}`, 'one below r', 'one that is not');
  }
  if (valueAt(witness, 0) !== 1n) refuse('range', `${what}, value 0`, 'the constant 1', 'another');
}

export function valueAt(witness: Words, index: number): bigint {
  return littleEndian(bytesOf(witness.subarray(index * SCALAR_WORDS, (index + 1) * SCALAR_WORDS)));
}

/** The values in a caller's file, which must fit the key. They are not yet checked. */
export async function readWtns(call: AbortableCall, header: Header, file: GivenFile): Promise<Words> {
  const { what } = file;
  const container = new Container('wtns', what, (id) => id <= 2);
  const witness = new Uint32Array(header.variableCount * SCALAR_WORDS);
  const missing = new Set([1, 2]);
  for await (const chunk of file.chunks(call)) {
    for (const piece of container.feed(chunk)) {
      missing.delete(piece.id);
      if (piece.id === 1) checkHeader(header, piece, what);
      if (piece.id !== 2) continue;
      if (piece.sectionLength % SCALAR_BYTES !== 0)
        refuse('length', `${what}, section 2`, `a multiple of ${SCALAR_BYTES} bytes`, `${piece.sectionLength}`);
      requireSize(header, piece.sectionLength / SCALAR_BYTES, what);
      bytesOf(witness).set(piece.bytes, piece.offset);
      piece.bytes.fill(0);
    }
  }
  container.end();
  for (const id of missing) refuse('encoding', what, `a section ${id}`, 'a file without one');
  return witness;
}

/** The file that circom's own calculator writes for these values. */
export function writeWtns(
  { r, variableCount }: Pick<Header, 'r' | 'variableCount'>,
  witness: Words,
): Uint8Array<ArrayBuffer> {
  const wtns = 0x736e7477;
  const head = [
    ...[wtns, 2, 2],
    ...[1, HEADER_BYTES, 0, SCALAR_BYTES, ...packScalars([r]), variableCount],
    ...[2, witness.byteLength, 0],
  ];
  const words = new Uint32Array(head.length + witness.length);
  words.set(head);
  words.set(witness, head.length);
  return bytesOf(words);
}
