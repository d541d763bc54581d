/** The public types of `optate/pool`. */
import type { PointVector, ScalarVector } from '../bulk/types.js';
import type { CurveName, G1Point, G2Point, GTElement, Pair, Scalar } from '../curve/types.js';
import type { CallOptions } from '../plan.js';
import type { PooledProtocols } from '../protocols/pooled-types.js';

/** The options of `createPool`. */
export interface PoolOptions {
  /** The most workers to start, from 1 to 256. By default, one for each processor. */
  readonly workers?: number | undefined;
}

/** G1 or G2 on a pool. */
export interface PoolGroup<P> {
  /**
   * The sum of `scalars[i]` times `points[i]`. Either may be a vector, on a curve that has them. For public data: it is not
   * constant time.
   */
  msm(
    points: readonly P[] | PointVector<CurveName, P>,
    scalars: readonly Scalar[] | ScalarVector,
    options?: CallOptions,
  ): Promise<P>;
}

/** Long operations of one curve, on other threads. Values are those of the curve object that it was made with. */
export interface Pool<N extends CurveName = CurveName> extends PooledProtocols<N> {
  /** The most workers that it starts. */
  readonly workers: number;
  /** The group over Fp. */
  readonly G1: PoolGroup<G1Point<N>>;
  /** The group over Fp2. */
  readonly G2: PoolGroup<G2Point<N>>;
  /** The product of the pairings. It is 1 for an empty list. */
  pairingProduct(pairs: readonly Pair<N>[], options?: CallOptions): Promise<GTElement<N>>;
  /** Whether the product of the pairings is 1. */
  pairingCheck(pairs: readonly Pair<N>[], options?: CallOptions): Promise<boolean>;
  /** Stops the workers, and rejects the calls that are not finished and any later ones. */
  close(): void;
}
