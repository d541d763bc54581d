/** EIP-196 and EIP-197, with the gas of EIP-1108. */
import type { Curve, G1Point } from '../../curve/types.js';
import { renaming } from '../arguments.js';
import { EVM, type Precompile, pairingCheck } from './precompile.js';

/** A slice of the input, as if zeros followed it. That is how addition and multiplication read theirs. */
function padded(input: Uint8Array, start: number, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, i) => input[start + i] ?? 0);
}

export function bn254Precompiles(curve: Curve): Readonly<Record<number, Precompile>> {
  const point = (input: Uint8Array, what: string, index: number): G1Point =>
    renaming(`${what}, point ${index}`, () => curve.G1.fromBytes(padded(input, 64 * index, 64), EVM));
  return {
    6: {
      prefix: 128,
      gas: () => 150,
      run(input, what) {
        const sum = point(input, what, 0).add(point(input, what, 1));
        return sum.toBytes(EVM);
      },
    },
    7: {
      prefix: 96,
      gas: () => 6000,
      run(input, what) {
        const product = point(input, what, 0).mulVartime(padded(input, 64, 32));
        return product.toBytes(EVM);
      },
    },
    8: pairingCheck(curve, { g1Size: 64, leastPairs: 0, baseGas: 45_000, gasPerPair: 34_000 }),
  };
}
