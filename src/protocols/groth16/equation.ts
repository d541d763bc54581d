/** Groth16's verification equation, and the keys for which it proves nothing. */
import type { Curve, G1Point, GTElement, PreparedG2 } from '../../curve/types.js';
import { OptateError } from '../../errors.js';
import type { Key, Proof } from './model.js';

/** A key with the work done that every proof shares. */
export interface PreparedKey {
  readonly alphaBeta: GTElement;
  /** IC₀, which no input multiplies. */
  readonly constant: G1Point;
  /** The rest of IC: one point for each public input. */
  readonly bases: readonly G1Point[];
  readonly minusGamma: PreparedG2;
  readonly minusDelta: PreparedG2;
}

/** Why anyone can forge proofs for a key, or undefined if it has no such flaw. */
function weakness({ alphaBeta, gamma, delta }: Key): string | undefined {
  if (alphaBeta.isIdentity() || gamma.isIdentity() || delta.isIdentity())
    return 'one of alpha, beta, gamma and delta is the identity';
  if (gamma.equals(delta) || gamma.equals(delta.neg()))
    return "gamma equals ±delta, as it does when the setup's second phase had no contribution";
  return undefined;
}

/** Refuses a key for which proofs can be forged. `override` tells the caller how to accept it all the same. */
export function requireSafeKey(key: Key, what: string, override: string): void {
  const reason = weakness(key);
  if (reason === undefined) return;
  const hint = `To use it in tests, ${override}`;
  const message = `${what}: proofs can be forged, since ${reason}. ${hint}`;
  throw new OptateError('unsafe-key', message, { argument: what, received: reason, hint });
}

export function prepareKey({ alphaBeta, gamma, delta, ic }: Key): PreparedKey {
  const [constant, ...bases] = ic as [G1Point, ...G1Point[]];
  return { alphaBeta, constant, bases, minusGamma: gamma.neg().prepare(), minusDelta: delta.neg().prepare() };
}

/** Whether e(A, B)·e(IC₀ + Σ xᵢ·ICᵢ₊₁, −γ)·e(C, −δ) = e(α, β), for the public inputs x. */
export function proofHolds(curve: Curve, key: PreparedKey, { a, b, c }: Proof, inputs: readonly bigint[]): boolean {
  const inputTerm = key.constant.add(curve.G1.msm(key.bases, inputs));
  const product = curve.pairingProduct([
    [a, b],
    [inputTerm, key.minusGamma],
    [c, key.minusDelta],
  ]);
  return product.equals(key.alphaBeta);
}
