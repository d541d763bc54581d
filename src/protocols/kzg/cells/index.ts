/** The functions of EIP-7594. `extension.ts` says what a cell is. */
import type { Curve } from '../../../curve/types.js';
import { once } from '../../../once.js';
import { blobBytes, requireVectors } from '../arguments.js';
import type { Setup } from '../setup/index.js';
import type { Kzg, KzgWithCells } from '../types.js';
import { givenCells, knownCells } from './arguments.js';
import { CellScheme } from './scheme.js';

type CellFunctions = Omit<KzgWithCells, keyof Kzg | 'ethers' | 'ox'>;

/** On a curve without vectors, each throws `unsupported`. */
export function cellFunctions(curve: Curve, setup: () => Setup): CellFunctions {
  const scheme = once((call: string) => new CellScheme(requireVectors(curve, call), setup));
  return {
    computeCells(blob) {
      const what = 'computeCells: blob';
      return scheme('computeCells').cells(blobBytes(blob, what), what);
    },

    computeCellsAndKzgProofs(blob) {
      const call = 'computeCellsAndKzgProofs';
      return scheme(call).cellsAndProofs(blobBytes(blob, `${call}: blob`), call, `${call}: blob`);
    },

    recoverCellsAndKzgProofs(indices, cells) {
      const call = 'recoverCellsAndKzgProofs';
      return scheme(call).recover(knownCells(requireVectors(curve, call), indices, cells, call), call);
    },

    verifyCellKzgProofBatch: (commitments, indices, cells, proofs) =>
      scheme('verifyCellKzgProofBatch').verify(givenCells(curve, commitments, indices, cells, proofs)),
  };
}
