/** Keys and proofs once they are decoded, and the checks that all their layouts share. */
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
  /** α and β. Sui's keys hold only their pairing. */
  readonly factors?: readonly [alpha: G1Point, beta: G2Point];
  /** Set if gnark wrote it, so that inputs may come as its JSON witness. */
  readonly isGnark?: true;
  /** The key's file, if that is in gnark's binary format. */
  readonly gnarkBytes?: Uint8Array;
}

/** A proof's three points, and whatever else its file says. */
export interface Proof {
  readonly a: G1Point;
  readonly b: G2Point;
  readonly c: G1Point;
  /** A document with all the public inputs, not yet read, and what errors call it. */
  readonly ownInputs?: { readonly document: unknown; readonly what: string };
  /** The values that the public inputs must end with. */
  readonly lastInputs?: readonly bigint[];
  /** The four bytes by which a zkVM's proof names its verifier. */
  readonly selector?: Uint8Array;
}

/** The key with these points. */
export function keyOf(curve: Curve, alpha: G1Point, beta: G2Point, gamma: G2Point, delta: G2Point, ic: G1Point[]): Key {
  return { alphaBeta: curve.pairing(alpha, beta), factors: [alpha, beta], gamma, delta, ic };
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

/** Why anyone can forge proofs for a key, and what mends that. Undefined if it has no such flaw. */
function weakness({ alphaBeta, gamma, delta }: Key): { reason: string; remedy: string } | undefined {
  if (alphaBeta.isIdentity() || gamma.isIdentity() || delta.isIdentity())
    return { reason: 'one of alpha, beta, gamma and delta is the identity', remedy: 'Run the setup again' };
  if (!gamma.equals(delta) && !gamma.equals(delta.neg())) return undefined;
  return {
    reason: "gamma equals ±delta, as it does when the setup's second phase had no contribution",
    remedy: 'Make a phase-2 contribution, as with `snarkjs zkey contribute`, and export the key again',
  };
}

/**
 * Refuses a key for which proofs can be forged. `override` tells the caller how to accept it all the same. The error's
 * hint is the remedy alone.
 */
export function requireSafeKey(key: Key, what: string, override: string): void {
  const found = weakness(key);
  if (!found) return;
  const { reason, remedy } = found;
  const message = `${what}: proofs can be forged, since ${reason}. ${remedy}. To use it in tests, ${override}`;
  throw new OptateError('unsafe-key', message, { argument: what, received: reason, hint: remedy });
}
