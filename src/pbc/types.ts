/** The public types of `optate/pbc`. A file's type is known only at run time, so G1 and G2 share theirs. */
import type { BackendName, Curve, Fp2, Group, GTElement, MillerValue, Point, PointGroup } from '../curve/types.js';

/** The element `c0 + c1·t + c2·t²` of Fq3. */
export interface Fq3 extends Fp2 {
  /** The coefficient of t². */
  readonly c2: bigint;
}

/** A coordinate: a `bigint` in G1. In G2 it is `{c0, c1}` for type f and `{c0, c1, c2}` for type d. */
export type PbcCoordinate = bigint | Fp2 | Fq3;

/** A point of G1 or G2. In type a, its `group` is always `'G1'`. */
export interface PbcPoint extends Point<'pbc', 'G1' | 'G2', PbcCoordinate, PbcPoint> {
  /** Prepares a point of G2, or any point in type a. It saves no time, and is here for code that serves any curve. */
  prepare(): PbcPrepared;
}

/** A point that `prepare` has wrapped, to pass as the second argument of a pairing. */
export interface PbcPrepared {
  /** The point that was prepared. */
  readonly point: PbcPoint;
}

/** The arguments of one pairing. */
export type PbcPair = readonly [PbcPoint, PbcPoint | PbcPrepared];

/** A curve from a PBC parameter file, with the members of a {@link Curve}. */
export interface PbcCurve extends Pick<Curve, 'backend' | 'Fr' | 'Fp' | 'ready'> {
  /** Always `'pbc'`, whatever the parameter file. */
  readonly name: 'pbc';
  /** The group over Fq. */
  readonly G1: PointGroup<'pbc', PbcPoint, PbcCoordinate>;
  /** The group on the twist. In type a it is the same object as `G1`. */
  readonly G2: PointGroup<'pbc', PbcPoint, PbcCoordinate>;
  /** The target group. */
  readonly GT: Group<GTElement<'pbc'>, 'pbc'>;
  /** A separate object for this curve. Its one back end is `simd128`. */
  withBackend(backend: BackendName): PbcCurve;
  /** The reduced Tate pairing, as PBC computes it. It is 1 if either point is the identity. */
  pairing(p: PbcPoint, q: PbcPoint | PbcPrepared): GTElement<'pbc'>;
  /** The product of the pairings, with one final exponentiation. It is 1 for an empty list. */
  pairingProduct(pairs: readonly PbcPair[]): GTElement<'pbc'>;
  /** Whether the product of the pairings is 1. */
  pairingCheck(pairs: readonly PbcPair[]): boolean;
  /** The product of the pairings, before its final exponentiation. */
  millerLoop(pairs: readonly PbcPair[]): MillerValue<'pbc'>;
}

/** The type and the size of parameters to generate. */
export type ParameterOptions =
  | {
      /** A symmetric pairing, on a supersingular curve. */
      readonly type: 'a';
      /** The bits in the group order: from 32 to 1024. */
      readonly rBits: number;
      /** The bits in the field's prime: from `rBits` + 32 to 2048. */
      readonly qBits: number;
    }
  | {
      /** An asymmetric pairing, on a Barreto-Naehrig curve. */
      readonly type: 'f';
      /** The bits in the field's prime and in the group order: from 64 to 1024. */
      readonly bits: number;
    };
