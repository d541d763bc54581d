/**
 * What passes between a pool and its workers. Values cross as limbs, unchecked: both sides run the same binary.
 */
import type { Declaration } from '../curve/context.js';
import type { CurveName, PointFormat } from '../curve/types.js';
import type { ErrorCode } from '../errors.js';
import type { HashName } from '../protocols/bls/scheme.js';
import type { Limbs, RawPair, RawScalar } from '../runtime/core.js';
import type { BackendName, Code } from '../runtime/engine.js';

/** The first message to a worker. */
export interface Setup {
  readonly declaration: Declaration<CurveName>;
  readonly backend: BackendName;
  readonly code: Code;
}

/** The options of `bls`, with the hash by name. */
export interface SchemeOptions {
  readonly keys: unknown;
  readonly variant: unknown;
  readonly dst: Uint8Array;
  readonly hash: HashName;
  readonly format: PointFormat | undefined;
}

/** A key or signature: bytes or hex that are yet to be checked, or a point's limbs. */
export type SentPoint = Uint8Array | string | { readonly limbs: Limbs };

export interface SentItem {
  readonly publicKey: SentPoint;
  readonly message: Uint8Array;
  readonly signature: SentPoint;
}

export type Task =
  /** The points are packed. Gives a point. */
  | {
      readonly name: 'msm';
      readonly kind: 0 | 1;
      readonly points: Float64Array<ArrayBuffer> | Int32Array<ArrayBuffer>;
      readonly scalars: readonly RawScalar[];
    }
  /** Gives a Miller value. */
  | { readonly name: 'millerLoop'; readonly pairs: readonly RawPair[] }
  /** Gives the Miller value of the signers' side of the equation, or null if no signature can be valid. */
  | {
      readonly name: 'aggregate';
      readonly scheme: SchemeOptions;
      readonly signers: readonly Omit<SentItem, 'signature'>[];
    }
  /** Each gives what the method of `bls` does. */
  | {
      readonly name: 'verifyBatch' | 'findInvalid';
      readonly scheme: SchemeOptions;
      readonly items: readonly SentItem[];
    };

/** A worker answers `Setup` with 'ready', and each task with its outcome. */
export type Reply =
  'ready' | { readonly result: unknown } | { readonly error: { readonly code: ErrorCode; readonly message: string } };
