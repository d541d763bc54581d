/** The type for code that is written once, for the named curves and for PBC's. */
import type {
  AnyCurveName,
  BackendName,
  Field,
  Fp2,
  Group,
  GTElement,
  GTFormat,
  MillerValue,
  Point,
  PointGroup,
  ScalarField,
} from './types.js';

/** A coordinate on some curve: a `bigint`, or two or three of them. */
type AnyCoordinate = bigint | Fp2 | (Fp2 & { readonly c2: bigint });

/** A point of G1 on some curve. */
interface AnyG1Point extends Point<AnyCurveName, 'G1' | 'G2', AnyCoordinate, AnyG1Point> {}

/** A point of G2 on some curve. In a symmetric pairing, its `group` is `'G1'`. */
interface AnyG2Point extends Point<AnyCurveName, 'G1' | 'G2', AnyCoordinate, AnyG2Point> {
  /** The part of a pairing that depends on this point alone, for pairing it many times. */
  prepare(): { readonly point: AnyG2Point };
}

/** The arguments of one pairing on some curve. */
type AnyPair = readonly [AnyG1Point, AnyG2Point | ReturnType<AnyG2Point['prepare']>];

/**
 * Any named curve, or one from `optate/pbc`. Its points have the types `AnyCurve['G1']['generator']` and
 * `AnyCurve['G2']['generator']`. They do not say which curve they are on, so mixing curves throws only at run time.
 */
export interface AnyCurve {
  /** The name that it is exported under, or `'pbc'`. */
  readonly name: AnyCurveName;
  /** The build of the core that it runs on. */
  readonly backend: BackendName;
  /** The scalars, modulo the group order r. */
  readonly Fr: ScalarField;
  /** The base field. */
  readonly Fp: Field;
  /** The group of a pairing's first argument. */
  readonly G1: PointGroup<AnyCurveName, AnyG1Point, AnyCoordinate>;
  /** The group of a pairing's second argument. */
  readonly G2: PointGroup<AnyCurveName, AnyG2Point, AnyCoordinate>;
  /** The target group. */
  readonly GT: Group<GTElement<AnyCurveName>, GTFormat<AnyCurveName>>;
  /** Compiles the WebAssembly in the background. */
  ready(): Promise<void>;
  /** This curve on one back end, as a separate object. */
  withBackend(backend: BackendName): AnyCurve;
  /** e(P, Q). */
  pairing(p: AnyPair[0], q: AnyPair[1]): GTElement<AnyCurveName>;
  /** The product of the pairings, with one final exponentiation. */
  pairingProduct(pairs: readonly AnyPair[]): GTElement<AnyCurveName>;
  /** Whether the product of the pairings is 1. */
  pairingCheck(pairs: readonly AnyPair[]): boolean;
  /** The product of the pairings, before its final exponentiation. */
  millerLoop(pairs: readonly AnyPair[]): MillerValue<AnyCurveName>;
}
