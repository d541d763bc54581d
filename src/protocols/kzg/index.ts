/** KZG commitments to blobs, as EIP-4844 defines them. */
import { sha256 } from '@noble/hashes/sha2.js';
import { type Bytes, bigEndian, concat } from '../../bytes.js';
import type { Curve, G1Point, PreparedG2 } from '../../curve/types.js';
import { isBytes, listLength, optionsArgument, refuse, utf8 } from '../../input.js';
import { toBigint } from '../../integers.js';
import { type AnyGroup, bytesOrHexArgument, curveArgument, pointArgument, renaming } from '../arguments.js';
import { randomWeights } from '../batch.js';
import { checkedPoints } from '../read-ahead.js';
import { type BlobReader, blobReader, type Polynomial } from './blobs.js';
import { forEthereumJs } from './ethereumjs.js';
import { WIDTH } from './polynomial.js';
import { Setup } from './setup.js';
import type { Kzg, KzgOptions } from './types.js';

export type { EthereumJsKzg, Kzg, KzgOptions, KzgPoint } from './types.js';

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

/** The 48 bytes of a point that came as bytes or hex. Any other value is returned as it is. */
function compressedArgument(value: unknown, what: string): unknown {
  return typeof value === 'string' || isBytes(value) ? bytesOrHexArgument(value, what, 48) : value;
}

/** KZG on BLS12-381, for Ethereum's mainnet unless another setup is given. It does no work until it is used. */
export function kzg(curve: Curve<'bls12_381'>, options?: KzgOptions): Kzg {
  const checked = curveArgument(curve, 'kzg: curve', ['bls12_381']);
  const { Fr, G1, G2, pairingCheck } = checked;
  const setup = new Setup(checked, optionsArgument(options, 'kzg', ['setup']).setup);
  let readBlob: BlobReader | undefined;
  let prepared: readonly [minusGenerator: PreparedG2, secret: PreparedG2] | undefined;

  const scalar = (value: unknown, what: string): bigint =>
    renaming(what, () => Fr.fromBytes(bytesOrHexArgument(value, what, 32)));

  function point(value: unknown, what: string): G1Point {
    return pointArgument(G1 as unknown as AnyGroup, compressedArgument(value, what), what) as unknown as G1Point;
  }

  function blobArgument(value: unknown, what: string): Blob {
    const bytes = bytesOrHexArgument(value, what, 32 * WIDTH);
    readBlob ??= blobReader(checked, setup);
    return { bytes, polynomial: readBlob(bytes, what) };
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
    prepared ??= [G2.generator.neg().prepare(), setup.secretInG2().prepare()];
    const randomWeight = randomWeights(checked);
    const weighted = openings.map((opening, i) => ({ ...opening, weight: i === 0 ? 1n : randomWeight() }));
    const [minusGenerator, secret] = prepared;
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

  const functions: Kzg = Object.freeze<Kzg>({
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

    ethereumjs() {
      // The EVM takes any exception for a failed call, so a curve or a setup that cannot load must fail here.
      setup.secretInG2();
      return forEthereumJs(functions);
    },
  });
  return functions;
}
