/** The public types of `optate/kzg`. */
import type { Bytes } from '../../bytes.js';
import type { G1Point } from '../../curve/types.js';
import type { BytesOrHex } from '../arguments.js';

/** A commitment or a proof: 48 bytes, their hex, or a decoded point. */
export type KzgPoint = BytesOrHex | G1Point<'bls12_381'>;

/** Where the trusted setup comes from. */
export interface KzgOptions {
  /**
   * The contents of `trusted_setup.txt` or of its JSON form, or that JSON parsed. Only committing and proving need it.
   */
  readonly setup?:
    | string
    | Uint8Array
    | { readonly g1_lagrange: readonly BytesOrHex[]; readonly g2_monomial: readonly BytesOrHex[] }
    | undefined;
}

/**
 * The functions of EIP-4844. A blob has 131,072 bytes; z and y have 32, big-endian. Malformed input throws, and a
 * well-formed wrong proof gives false. You can destructure it: no member uses `this`.
 */
export interface Kzg {
  /** Whether the committed polynomial has the value y at z. */
  verifyKzgProof(commitment: KzgPoint, z: BytesOrHex, y: BytesOrHex, proof: KzgPoint): boolean;
  /** Whether the commitment is to this blob. */
  verifyBlobKzgProof(blob: BytesOrHex, commitment: KzgPoint, proof: KzgPoint): boolean;
  /** Whether each commitment is to its blob, faster than one by one. True for no blobs, as the EIP says. */
  verifyBlobKzgProofBatch(
    blobs: readonly BytesOrHex[],
    commitments: readonly KzgPoint[],
    proofs: readonly KzgPoint[],
  ): boolean;
  /** The commitment to a blob. */
  blobToKzgCommitment(blob: BytesOrHex): Bytes;
  /** The proof of the blob's value at z, and that value. */
  computeKzgProof(blob: BytesOrHex, z: BytesOrHex): [proof: Bytes, y: Bytes];
  /** The proof for `verifyBlobKzgProof`. */
  computeBlobKzgProof(blob: BytesOrHex, commitment: KzgPoint): Bytes;
  /** `verifyKzgProof`, under the name that ethereumjs's EVM calls it by. */
  verifyProof(commitment: KzgPoint, z: BytesOrHex, y: BytesOrHex, proof: KzgPoint): boolean;
  /** These functions as ethereumjs's `Common` takes them, in `customCrypto.kzg`. */
  ethereumjs(): EthereumJsKzg;
}

/** ethereumjs's `KZG` interface, for `customCrypto.kzg`. The functions on cells throw `unsupported`. */
export interface EthereumJsKzg {
  /** The commitment to a blob. */
  blobToKzgCommitment(blob: string): string;
  /** `computeBlobKzgProof`. */
  computeBlobProof(blob: string, commitment: string): string;
  /** `verifyKzgProof`, which the precompile 0x0a calls. */
  verifyProof(commitment: string, z: string, y: string, proof: string): boolean;
  /** `verifyBlobKzgProofBatch`. */
  verifyBlobProofBatch(blobs: string[], commitments: string[], proofs: string[]): boolean;
  /** EIP-7594's cells of a blob. */
  computeCells(blob: string): string[];
  /** EIP-7594's cells of a blob, and their proofs. */
  computeCellsAndProofs(blob: string): [string[], string[]];
  /** All the cells and proofs, from half of the cells. */
  recoverCellsAndProofs(indices: number[], cells: string[]): [string[], string[]];
  /** Whether each cell is that of its commitment and index. */
  verifyCellKzgProofBatch(commitments: string[], indices: number[], cells: string[], proofs: string[]): boolean;
}
