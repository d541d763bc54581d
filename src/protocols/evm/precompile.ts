/** What the precompiles of both curves share. */
import { type Bytes, bigEndian } from '../../bytes.js';
import type { Curve, Pair } from '../../curve/types.js';
import { refuse } from '../../input.js';
import { renaming } from '../arguments.js';

/** `what` names the input in errors. */
export interface Precompile {
  /** How many bytes it reads, if it ignores any others. */
  readonly prefix?: number;
  gas(length: number): number;
  run(input: Uint8Array, what: string): Bytes;
}

export const EVM = { format: 'evm' } as const;

/** Reads each record of an input that is a whole number of them, and at least `least`. */
export function records<T>(
  input: Uint8Array,
  what: string,
  size: number,
  least: 0 | 1,
  read: (record: Uint8Array, what: string) => T,
): T[] {
  if (input.length % size !== 0 || input.length < least)
    refuse('length', what, `a ${least ? 'positive ' : ''}multiple of ${size} bytes`, `${input.length}`);
  return Array.from({ length: input.length / size }, (_, i) =>
    read(input.subarray(i * size, (i + 1) * size), `${what}, item ${i}`),
  );
}

export function exactly(input: Uint8Array, what: string, length: number): Uint8Array {
  return input.length === length ? input : refuse('length', what, `${length} bytes`, `${input.length}`);
}

/** The pairing check on pairs of a G1 point of `size` bytes and a G2 point. */
export function pairingCheck(curve: Curve, size: number, least: 0 | 1, baseGas: number, pairGas: number): Precompile {
  const pair = (record: Uint8Array, what: string): Pair => [
    renaming(`${what}, G1`, () => curve.G1.fromBytes(record.subarray(0, size), EVM)),
    renaming(`${what}, G2`, () => curve.G2.fromBytes(record.subarray(size), EVM)),
  ];
  return {
    gas: (length) => baseGas + pairGas * Math.floor(length / (3 * size)),
    run: (input, what) => bigEndian(Number(curve.pairingCheck(records(input, what, 3 * size, least, pair))), 32),
  };
}
