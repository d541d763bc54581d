/** Groth16's verification equation, for one key. */
import type { Curve, G1Point, PreparedG2 } from '../../curve/types.js';
import type { Key, Proof } from './model.js';

export class Equation {
  readonly minusGamma: PreparedG2;
  readonly minusDelta: PreparedG2;
  readonly #curve: Curve;
  readonly #key: Key;
  /** IC₀, which no input multiplies. */
  readonly #constant: G1Point;
  /** The rest of IC: one point for each public input. */
  readonly #bases: readonly G1Point[];

  /** Does the work that every proof shares. */
  constructor(curve: Curve, key: Key) {
    this.#curve = curve;
    this.#key = key;
    this.#constant = key.ic[0] as G1Point;
    this.#bases = key.ic.slice(1);
    this.minusGamma = key.gamma.neg().prepare();
    this.minusDelta = key.delta.neg().prepare();
  }

  /** Whether e(A, B)·e(IC₀ + Σ xᵢ·ICᵢ₊₁, −γ)·e(C, −δ) = e(α, β), for the public inputs x. */
  holds({ a, b, c }: Proof, values: readonly bigint[]): boolean {
    const inputTerm = this.#constant.add(this.#curve.G1.msm(this.#bases, values));
    const product = this.#curve.pairingProduct([
      [a, b],
      [inputTerm, this.minusGamma],
      [c, this.minusDelta],
    ]);
    return product.equals(this.#key.alphaBeta);
  }
}
