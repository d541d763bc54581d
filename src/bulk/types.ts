/** The public types of `optate/bulk`. */
import type {
  BackendName,
  Curve,
  CurveName,
  EncodeOptions,
  G1Point,
  G2Point,
  PointFormat,
  Scalar,
  ScalarField,
} from '../curve/types.js';

/** Which roots of unity are meant. */
export interface RootOptions {
  /** A scalar that is not a square. By default 5 on BN254 and 7 on BLS12-381. */
  readonly generator?: Scalar | undefined;
}

/** The points of a transform: shift·ωⁱ, where ω is `Fr.rootOfUnity(length, {generator})`. */
export interface TransformOptions extends RootOptions {
  /** A scalar other than zero. By default 1. */
  readonly shift?: Scalar | undefined;
}

/** An immutable list that is packed in one typed array. `Self` is its own type. */
export interface Vector<N extends CurveName, Item, Self> extends Iterable<Item> {
  /** The curve's name. */
  readonly curve: N;
  /** The number of items. */
  readonly length: number;
  /** One item. A negative index counts from the end. Throws `range` if there is no such item. */
  at(index: number): Item;
  /** A part, as an array's `slice` picks it. It shares this vector's memory. */
  slice(start?: number, end?: number): Self;
  /** All the items. */
  toArray(): Item[];
  /** The values at shift·ωⁱ of the polynomial with these coefficients. Both are in natural order. */
  fft(options?: TransformOptions): Self;
  /** Undoes `fft` with the same options. */
  ifft(options?: TransformOptions): Self;
}

/** A vector of scalars. An operand is a vector of the same length, or one scalar for all the items. */
export interface ScalarVector<N extends CurveName = CurveName> extends Vector<N, bigint, ScalarVector<N>> {
  /** The sums. */
  add(other: ScalarVector<N> | Scalar): ScalarVector<N>;
  /** The differences. */
  sub(other: ScalarVector<N> | Scalar): ScalarVector<N>;
  /** The products. */
  mul(other: ScalarVector<N> | Scalar): ScalarVector<N>;
  /** The inverses. Throws `range` if an item is zero. */
  inv(): ScalarVector<N>;
  /** The value at x of the polynomial with these coefficients. Its constant term comes first. */
  evaluate(x: Scalar): bigint;
  /** 32 big-endian bytes for each item. */
  toBytes(): Uint8Array<ArrayBuffer>;
}

/** A vector of points, which are `P`. It is for public data: its methods are not constant time. */
export interface PointVector<N extends CurveName, P> extends Vector<N, P, PointVector<N, P>> {
  /** The sum of the points. */
  sum(): P;
  /** The sum of each point times its scalar. */
  msm(scalars: ScalarVector<N> | readonly Scalar[]): P;
  /** Each point times its scalar, or all of them times one scalar. */
  mulEach(scalars: ScalarVector<N> | readonly Scalar[] | Scalar): PointVector<N, P>;
  /** A table for using these points with many lists of scalars. */
  precompute(): FixedBases<N, P>;
  /** The encodings, one after another. */
  toBytes(options?: EncodeOptions<PointFormat<N>>): Uint8Array<ArrayBuffer>;
}

/** Points with precomputed multiples. */
export interface FixedBases<N extends CurveName, P> {
  /** The number of points. */
  readonly length: number;
  /** The sum of each point times its scalar. For public data: it is not constant time. */
  msm(scalars: ScalarVector<N> | readonly Scalar[]): P;
}

/** The field of scalars, with vectors. */
export interface BulkScalarField<N extends CurveName = CurveName> extends ScalarField {
  /** A vector of these scalars, or of the values below r in these bytes: 32 for each, big-endian. */
  vector(scalars: readonly Scalar[] | Uint8Array | ScalarVector<N>): ScalarVector<N>;
  /** generator^((r − 1)/n), whose order is n. That must be a power of two that divides r − 1. */
  rootOfUnity(n: number, options?: RootOptions): bigint;
}

/** What G1 and G2 gain on a curve with vectors. */
export interface BulkPointGroup<N extends CurveName, P> {
  /**
   * A vector of these points, or of the encodings that follow each other in these bytes. `options` gives their form, with
   * the defaults of `toBytes`. Each is checked as by `fromBytes`, and an error names the first that is refused.
   */
  vector(
    points: readonly P[] | Uint8Array | PointVector<N, P>,
    options?: EncodeOptions<PointFormat<N>>,
  ): PointVector<N, P>;
}

/** A curve with vectors. You can destructure it: no member uses `this`. */
export interface BulkCurve<N extends CurveName = CurveName> extends Curve<N> {
  /** The scalars, modulo the group order r. */
  readonly Fr: BulkScalarField<N>;
  /** The group over Fp. */
  readonly G1: Curve<N>['G1'] & BulkPointGroup<N, G1Point<N>>;
  /** The group over Fp2. */
  readonly G2: Curve<N>['G2'] & BulkPointGroup<N, G2Point<N>>;
  /** This curve on one back end, as a separate object whose values do not mix with this one's. */
  withBackend(backend: BackendName): BulkCurve<N>;
}
