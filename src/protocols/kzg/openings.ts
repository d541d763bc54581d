/** The functions of EIP-4844, which commit to a blob and open it at one point. */
import { sha256 } from '@noble/hashes/sha2.js';
import { type Bytes, bigEndian, concat } from '../../bytes.js';
import type { Curve, G1Point } from '../../curve/types.js';
import { listLength, refuse, utf8 } from '../../input.js';
import { toBigint } from '../../integers.js';
import { once } from '../../once.js';
import { type AnyGroup, bytesOrHexArgument, renaming } from '../arguments.js';
import { randomWeights } from '../batch.js';
import { checkedPoints } from '../read-ahead.js';
import { blobBytes, compressedArgument, g1Argument } from './arguments.js';
import { blobReader, type Polynomial } from './blobs.js';
import { WIDTH } from './polynomial.js';
import type { Setup } from './setup/index.js';
import type { Kzg } from './types.js';

export type BlobFunctions = Omit<Kzg, 'ethereumjs'>;

/** The claim that the committed polynomial has the value y at z. */
interface Opening {
  readonly commitment: G1Point;
  readonly z: bigint;
  readonly y: bigint;
  readonly proof: G1Point;
}

interface Blob {
  readonly bytes: Uint8Array;
  readonly polynomial: Polynomial;
}

export function blobFunctions(curve: Curve, setup: () => Setup): BlobFunctions {
  const { Fr, G1, G2, pairingCheck } = curve;
  const reader = once(() => blobReader(curve, setup));
  const prepared = once(() => [G2.generator.neg().prepare(), setup().secretInG2().prepare()] as const);

  const scalar = (value: unknown, what: string): bigint =>
    renaming(what, () => Fr.fromBytes(bytesOrHexArgument(value, what, 32)));

  const point = (value: unknown, what: string): G1Point => g1Argument(curve, value, what);

  function blobArgument(value: unknown, what: string): Blob {
    const bytes = blobBytes(value, what);
    return { bytes, polynomial: reader()(bytes, what) };
  }

  /** The Fiat-Shamir challenge: the point z at which a blob's proof opens it. */
  const challenge = ({ bytes }: Blob, commitment: G1Point): bigint =>
    toBigint(sha256(concat(utf8('FSBLOBVERIFY_V1_'), bigEndian(WIDTH, 16), bytes, commitment.toBytes()))) % Fr.order;

  function blobOpening(blob: Blob, commitment: G1Point, proof: G1Point): Opening {
    const z = challenge(blob, commitment);
    return { commitment, z, y: blob.polynomial.evaluate(z), proof };
  }

  /**
   * Whether e(C − y·G + z·π, H) = e(π, s·H) for each opening. The equations are summed with random weights, and the
   * first can have the weight 1.
   */
  function holds(openings: readonly Opening[]): boolean {
    const [minusGenerator, secret] = prepared();
    const randomWeight = randomWeights(curve);
    const weighted = openings.map((opening, i) => ({ ...opening, weight: i === 0 ? 1n : randomWeight() }));
    const weightedY = weighted.reduce((sum, { y, weight }) => sum + weight * y, 0n);
    const left = G1.msm(
      [G1.generator, ...weighted.flatMap(({ commitment, proof }) => [commitment, proof])],
      [-weightedY, ...weighted.flatMap(({ z, weight }) => [weight, weight * z])],
    );
    const right = G1.msm(
      weighted.map(({ proof }) => proof),
      weighted.map(({ weight }) => weight),
    );
    return pairingCheck([
      [left, minusGenerator],
      [right, secret],
    ]);
  }

  function prove({ polynomial }: Blob, z: bigint, call: string): [proof: Bytes, y: Bytes] {
    const y = polynomial.evaluate(z);
    return [polynomial.prove(z, y, call).toBytes(), Fr.toBytes(y)];
  }

  function verifyKzgProof(commitment: unknown, z: unknown, y: unknown, proof: unknown): boolean {
    const at = 'verifyKzgProof: ';
    return holds([
      {
        commitment: point(commitment, `${at}commitment`),
        z: scalar(z, `${at}z`),
        y: scalar(y, `${at}y`),
        proof: point(proof, `${at}proof`),
      },
    ]);
  }

  return {
    verifyKzgProof,
    verifyProof: verifyKzgProof,

    verifyBlobKzgProof(blob, commitment, proof) {
      const at = 'verifyBlobKzgProof: ';
      return holds([
        blobOpening(blobArgument(blob, `${at}blob`), point(commitment, `${at}commitment`), point(proof, `${at}proof`)),
      ]);
    },

    verifyBlobKzgProofBatch(blobs, commitments, proofs) {
      const at = 'verifyBlobKzgProofBatch: ';
      const count = listLength(blobs, `${at}blobs`);
      const pointForEachBlob = (list: unknown, what: string): G1Point[] => {
        const length = listLength(list, what);
        if (length !== count) refuse('length', what, `${count}, one for each blob`, `${length}`);
        return checkedPoints(G1 as unknown as AnyGroup, list, count, what, compressedArgument) as unknown as G1Point[];
      };
      const commitmentPoints = pointForEachBlob(commitments, `${at}commitments`);
      const proofPoints = pointForEachBlob(proofs, `${at}proofs`);
      const openings = commitmentPoints.map((commitment, i) =>
        blobOpening(blobArgument(blobs[i], `${at}blobs[${i}]`), commitment, proofPoints[i] as G1Point),
      );
      return holds(openings);
    },

    blobToKzgCommitment: (blob) =>
      blobArgument(blob, 'blobToKzgCommitment: blob').polynomial.commit('blobToKzgCommitment').toBytes(),

    computeKzgProof: (blob, z) =>
      prove(blobArgument(blob, 'computeKzgProof: blob'), scalar(z, 'computeKzgProof: z'), 'computeKzgProof'),

    computeBlobKzgProof(given, commitment) {
      const blob = blobArgument(given, 'computeBlobKzgProof: blob');
      const z = challenge(blob, point(commitment, 'computeBlobKzgProof: commitment'));
      const [proof] = prove(blob, z, 'computeBlobKzgProof');
      return proof;
    },
  };
}
