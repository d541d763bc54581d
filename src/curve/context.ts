import type { Core, Kind, Limbs } from '../runtime/core.js';
import type { Loader } from '../runtime/loader.js';
import type { hashCloudflare } from './cloudflare.js';
import type { AnyCurveName, GTFormat, PointFormat } from './types.js';

/** What TypeScript needs to know of a curve without loading its core. */
export interface Declaration<N extends AnyCurveName = AnyCurveName> {
  readonly name: N;
  /** The base field's modulus. */
  readonly p: bigint;
  /** The group order. */
  readonly r: bigint;
  /** The default first. */
  readonly pointFormats: readonly [PointFormat<N>, ...PointFormat<N>[]];
  readonly defaultGTFormat: GTFormat<N>;
  /** Whether G2 is G1. */
  readonly isSymmetric?: boolean;
  /** For a curve whose core holds no generators. */
  readonly deriveGenerator?: (core: Core, kind: Kind) => Limbs;
}

/** One curve on one back end. Values mix only within a context. */
export interface Context extends Declaration {
  readonly loader: Loader;
  /** The bytes in a scalar. */
  readonly scalarLength: number;
  /** On the curve that has this suite. */
  readonly hashCloudflare: typeof hashCloudflare | undefined;
}
