/** EIP-196 and EIP-197, with the gas of EIP-1108. */
import type { Curve, G1Point } from '../../curve/types.js';
import { renaming } from '../arguments.js';
import { EVM, type Precompile, pairingCheck } from './precompile.js';

/** Addition and multiplication read their input as if zeros followed it, and ignore any surplus. */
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
      run: (input, what) =>
        point(input, what, 0)
          .add(point(input, what, 1))
          .toBytes(EVM),
    },
    7: {
      prefix: 96,
      gas: () => 6000,
      run: (input, what) =>
        point(input, what, 0)
          .mulVartime(padded(input, 64, 32))
          .toBytes(EVM),
    },
    8: pairingCheck(curve, 64, 0, 45_000, 34_000),
  };
}
