/** The KZG functions under the names that ethereumjs calls them by, with results in hex. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { OptateError } from '../../errors.js';
import type { EthereumJsKzg, Kzg } from './types.js';

function refuseCells(): never {
  throw new OptateError('unsupported', "optate has EIP-4844's functions, and not EIP-7594's on cells");
}

export function forEthereumJs(functions: Kzg): EthereumJsKzg {
  const hex = (bytes: Uint8Array): string => `0x${bytesToHex(bytes)}`;
  return Object.freeze<EthereumJsKzg>({
    blobToKzgCommitment: (blob) => hex(functions.blobToKzgCommitment(blob)),
    computeBlobProof: (blob, commitment) => hex(functions.computeBlobKzgProof(blob, commitment)),
    verifyProof: functions.verifyKzgProof,
    verifyBlobProofBatch: functions.verifyBlobKzgProofBatch,
    computeCells: refuseCells,
    computeCellsAndProofs: refuseCells,
    recoverCellsAndProofs: refuseCells,
    verifyCellKzgProofBatch: refuseCells,
  });
}
