/** What the precompiles of both curves share. */
import { type Bytes, bigEndian } from '../../bytes.js';
import type { Curve, Pair } from '../../curve/types.js';
import { refuse } from '../../input.js';
import { renaming } from '../arguments.js';

/** One precompiled contract. */
export interface Precompile {
  /** How many bytes it reads, if it ignores any others. */
  readonly prefix?: number;
  /** The price of a call whose input has this many bytes. */
  gas(length: number): number;
  /** The output. `what` names the input in errors. */
  run(input: Uint8Array, what: string): Bytes;
}

export const EVM = { format: 'evm' } as const;

/**
 * Cuts the input into records of `size` bytes, and reads each. There must be at least `least`, and no bytes left over.
 */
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

/** Returns the input, or throws unless it has exactly this length. */
export function exactly(input: Uint8Array, what: string, length: number): Uint8Array {
  return input.length === length ? input : refuse('length', what, `${length} bytes`, `${input.length}`);
}

interface PairingCheckRules {
  /** The bytes in a G1 point. A G2 point has twice as many. */
  readonly g1Size: number;
  readonly leastPairs: 0 | 1;
  readonly baseGas: number;
  readonly gasPerPair: number;
}

/** The precompile that says whether a product of pairings is 1. */
export function pairingCheck(curve: Curve, { g1Size, leastPairs, baseGas, gasPerPair }: PairingCheckRules): Precompile {
  const pairSize = 3 * g1Size;
  const pair = (record: Uint8Array, what: string): Pair => [
    renaming(`${what}, G1`, () => curve.G1.fromBytes(record.subarray(0, g1Size), EVM)),
    renaming(`${what}, G2`, () => curve.G2.fromBytes(record.subarray(g1Size), EVM)),
  ];
  return {
    gas: (length) => baseGas + gasPerPair * Math.floor(length / pairSize),
    run(input, what) {
      const pairs = records(input, what, pairSize, leastPairs, pair);
      return bigEndian(curve.pairingCheck(pairs) ? 1 : 0, 32);
    },
  };
}
