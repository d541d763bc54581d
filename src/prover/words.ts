/** Lists of fixed-size records as arrays of 32-bit words, in which JavaScript moves them fastest. */
import { SCALAR_BYTES } from '../protocols/groth16/zkey.js';
import type { Packed } from '../runtime/scratch.js';

export type Words = Uint32Array<ArrayBuffer>;

/** The words in a scalar. They are little-endian, as in circom's files. */
export const SCALAR_WORDS = SCALAR_BYTES / 4;

/** A view of bytes that are aligned, and are whole words. */
export function wordsOf({ buffer, byteOffset, length }: Uint8Array<ArrayBuffer>): Words {
  return new Uint32Array(buffer, byteOffset, length / 4);
}

/** A view of words as bytes. */
export function bytesOf({ buffer, byteOffset, byteLength }: Words): Uint8Array<ArrayBuffer> {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** The words of scalars that are not negative, one after another. */
export function packScalars(scalars: readonly bigint[]): Words {
  const halves = new BigUint64Array(scalars.length * 4);
  for (const [i, scalar] of scalars.entries()) {
    for (let j = 0; j < 4; j++) halves[4 * i + j] = scalar >> BigInt(64 * j);
  }
  return new Uint32Array(halves.buffer);
}

/** Whether the scalar that starts at word `at` is below the modulus. */
export function isBelow(words: Words, at: number, modulus: Words): boolean {
  let i = SCALAR_WORDS - 1;
  while (i > 0 && words[at + i] === modulus[i]) i--;
  return (words[at + i] as number) < (modulus[i] as number);
}

/** Copies a few words. For so few, `set` would spend longer on making a view. */
export function copyWords(to: Words, toAt: number, from: Words, fromAt: number, count: number): void {
  for (let i = 0; i < count; i++) to[toAt + i] = from[fromAt + i] as number;
}

/** Frees an array's buffer now, where the engine can. A worker makes little other garbage, so it is slow to collect. */
export function release({ buffer }: ArrayBufferView): void {
  (buffer as { transfer?(length: number): unknown }).transfer?.(0);
}

/** Zeroes an array, and frees its buffer. */
export function discard(secrets: Words | Packed): void {
  secrets.fill(0);
  release(secrets);
}
