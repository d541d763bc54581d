/**
 * Makes a proof from the sums over the key's points.
 *
 * The sums give a proof with no blinding: A₀ = α + Σ wᵢAᵢ, B₀ = β + Σ wᵢBᵢ and C₀ = Σ wᵢCᵢ + Σ hⱼHⱼ. For fresh t and s,
 *
 *     A = t·A₀        B = (B₀ + s·δ)/t        C = C₀ + s·A₀
 *
 * is a proof too, since e(A, B) and e(C, δ) both gain the factor e(A₀, δ)ˢ. If neither A₀ nor δ is the identity, A and
 * B are uniform and independent, and the verification equation then fixes C. So the proof is distributed as Groth's is,
 * and shows nothing of the witness. Baghery, Kohlweiss, Siim and Volkhov prove this for any valid proof (ePrint 2020/811).
 *
 * Groth's own blinding adds a multiple of δ to A, which needs B in G1 as well: one more sum, over all the variables.
 */
import { typesOf } from '../curve/internals.js';
import type { PointType } from '../curve/point.js';
import type { Curve, G1Point, G2Point } from '../curve/types.js';
import * as calls from '../generated/calls/base.js';
import { refuse } from '../input.js';
import { type AnyGroup, type AnyPoint, unlessBad } from '../protocols/arguments.js';
import type { Proof } from '../protocols/groth16/model.js';
import type { Limbs } from '../runtime/scratch.js';
import type { ProvingKey } from './key.js';
import type { Sum } from './share.js';

/** The sum of the parts. The key's points are known only to be on the curve, so decoding checks it for the group. */
function checkedSum(group: unknown, type: PointType, parts: readonly Limbs[], call: string): AnyPoint {
  const { core, id } = type;
  const unchecked = type.wrap(parts.reduce((sum, part) => calls.add(core, id, sum, part), calls.identity(core, id)));
  const point = unlessBad(() => (group as AnyGroup).fromBytes((unchecked as AnyPoint).toBytes({ compressed: false })));
  const hint = 'The file is damaged, or was made to leak the witness';
  return point ?? refuse('not-in-subgroup', `${call}: key`, `points of ${type.name}`, 'one outside it', { hint });
}

/** The secrets that blind one proof. They do not depend on the witness, so they are made while that is computed. */
export class Blinding {
  readonly #curve: Curve;
  readonly #key: ProvingKey['key'];
  readonly #t: Uint8Array;
  readonly #s: Uint8Array;
  readonly #inverse: Uint8Array;
  /** β + s·δ. */
  readonly #startOfB: G2Point;

  constructor(curve: Curve, { key }: ProvingKey) {
    const { random, inv } = curve.Fr.secret;
    this.#curve = curve;
    this.#key = key;
    this.#t = random();
    this.#s = random();
    this.#inverse = inv(this.#t);
    this.#startOfB = key.factors[1].add(key.delta.mul(this.#s));
  }

  /** The proof for the parts of these sums. It is not yet verified. */
  apply(parts: Readonly<Record<Sum, readonly Limbs[]>>, call: string): Proof {
    const { G1, G2 } = this.#curve;
    const { g1, g2 } = typesOf(this.#curve);
    const a = this.#key.factors[0].add(checkedSum(G1, g1, parts.a, call) as G1Point);
    const b = this.#startOfB.add(checkedSum(G2, g2, parts.b, call) as G2Point);
    const c = checkedSum(G1, g1, parts.c, call) as G1Point;
    if (a.isIdentity()) refuse('unsafe-key', `${call}: key`, 'one that can blind this proof', 'one that cannot');
    return { c: c.add(a.mul(this.#s)), a: a.mul(this.#t), b: b.mul(this.#inverse) };
  }

  /** Zeroes the secrets, and all that the engine has left of them. */
  wipe(): void {
    for (const secret of [this.#t, this.#s, this.#inverse]) secret.fill(0);
    typesOf(this.#curve).g1.core.wipe();
  }
}
