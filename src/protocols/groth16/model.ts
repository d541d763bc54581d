/** Keys and proofs once they are decoded, and the checks that all their formats share. */
import type { Curve, CurveName, G1Point, G2Point, GTElement } from '../../curve/types.js';
import { OptateError } from '../../errors.js';
import { refuse, withinLimit } from '../../input.js';

/** The libraries whose bytes are read. JSON is recognised by its fields. */
export type BinaryFormat = 'gnark' | 'arkworks';

/** A verification key. A proof is valid for the inputs x if e(A, B) = e(α, β)·e(IC₀ + Σ xᵢ·ICᵢ₊₁, γ)·e(C, δ). */
export interface Key {
  readonly alphaBeta: GTElement;
  readonly gamma: G2Point;
  readonly delta: G2Point;
  readonly ic: readonly G1Point[];
  /** Whether gnark wrote it, so that inputs may come as its JSON witness. */
  readonly isGnark: boolean;
}

export interface Proof {
  readonly a: G1Point;
  readonly b: G2Point;
  readonly c: G1Point;
}

/** Refuses a key or proof that is known to be for another curve. */
export function requireCurve(curve: Curve, found: CurveName | undefined, what: string): void {
  if (found !== undefined && found !== curve.name)
    refuse('curve-mismatch', what, `one for ${curve.name}`, `one for ${found}`);
}

/** The most public inputs. A key with this many is within the limits on a document in every format. */
const MAX_INPUTS = 2 ** 17;

/** Refuses too many inputs, before any of them or of their points is decoded. */
export function requireFewInputs(count: number, what: string): void {
  withinLimit(count, MAX_INPUTS, what, 'public inputs');
}

/** Refuses a key or proof that uses gnark's commitments. Ignoring them would accept proofs that gnark refuses. */
export function refuseCommitments(what: string): never {
  throw new OptateError(
    'unsupported',
    `${what}: it uses gnark's commitments, an extension of Groth16 that optate does not verify`,
    { argument: what },
  );
}
