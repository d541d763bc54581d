/** What the objects of one curve share. */
import { byteLength } from '../integers.js';
import type { Core } from '../runtime/core.js';
import type { Loader } from '../runtime/loader.js';
import type { Limbs } from '../runtime/scratch.js';
import type { GivenHashOptions } from './hash.js';
import type { AnyCurveName, GTFormat, PointFormat } from './types.js';

/** What TypeScript knows of a curve without loading it. It is plain data, which can be sent to a worker. */
export interface Declaration<N extends AnyCurveName = AnyCurveName> {
  readonly name: N;
  /** The base field's modulus. */
  readonly p: bigint;
  /** The group order. */
  readonly r: bigint;
  /** The default first. */
  readonly pointFormats: readonly [PointFormat<N>, ...PointFormat<N>[]];
  readonly gtFormats: readonly GTFormat<N>[];
  readonly defaultGTFormat: GTFormat<N>;
}

/** What a curve gains from the sets of calls that it has beside the base one. Each member is named after its set. */
export interface Extras {
  /** Hashes a message to G1 as Cloudflare's `HashG1` does. */
  readonly cloudflare?: (core: Core, message: unknown, options: GivenHashOptions, call: string) => Limbs;
}

/** One curve on one back end. Values mix only within a context. */
export interface Context<N extends AnyCurveName = AnyCurveName> {
  readonly declaration: Declaration<N>;
  readonly loader: Loader;
  readonly extras: Extras;
  /** The bytes in a scalar. */
  readonly scalarLength: number;
}

export function createContext<N extends AnyCurveName>(
  declaration: Declaration<N>,
  loader: Loader,
  extras: Extras = {},
): Context<N> {
  return { declaration, loader, extras, scalarLength: byteLength(declaration.r) };
}
