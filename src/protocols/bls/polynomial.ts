/** The public side of a split key: the secret polynomial f, times the generator of the keys' group. */
import type { Field } from '../../curve/types.js';
import { describe, listArgument, optionsArgument, refuse } from '../../input.js';
import { type AnyGroup, type AnyPoint, fieldsArgument, integerArgument } from '../arguments.js';
import { requireKey } from '../suite.js';
import type { Scheme } from './scheme.js';

/** The most shares of one key. Splitting takes time in proportion to `threshold` times `count`. */
export const MAX_SHARES = 4096;

/** Ids are small, so multiplying by one costs much less than reducing modulo r. Several products share a reduction. */
const PRODUCTS_PER_REDUCTION = 8;

/** What one holder has or sends, once it is decoded. */
export interface Part<T> {
  readonly id: number;
  readonly value: T;
}

export interface PublicPolynomial {
  /** One more than the degree of f. */
  readonly threshold: number;
  /** The public key of f(0). */
  readonly wholeKey: AnyPoint;
  /** The public key of f(id). */
  keyOf(id: number): AnyPoint;
  /** The sum of these ids' keys, each times its weight. */
  weightedKey(ids: readonly number[], weights: readonly bigint[]): AnyPoint;
}

/** Reads an `{id, [field]}` object. The id 0 is refused, since that share would be the whole secret. */
export function partArgument<T>(
  item: unknown,
  what: string,
  field: string,
  read: (value: unknown, what: string) => T,
): Part<T> {
  const given = fieldsArgument(item, what, ['id', field]);
  return { id: integerArgument(given.id, `${what}.id`, 1), value: read(given[field], `${what}.${field}`) };
}

/** Refuses a list that repeats an id, or has fewer than `threshold` items. */
export function requireQuorum(parts: readonly Part<unknown>[], threshold: number, what: string): void {
  const seen = new Set<number>();
  for (const [i, { id }] of parts.entries()) {
    if (seen.has(id)) refuse('argument', `${what}[${i}].id`, 'distinct ids', `${id} again`);
    seen.add(id);
  }
  if (parts.length < threshold) refuse('length', what, `at least the threshold, ${threshold}`, `${parts.length}`);
}

/** Lagrange's interpolation from a polynomial's values at distinct ids, in its barycentric form. */
export class Interpolation {
  readonly #Fr: Field;
  readonly #ids: readonly bigint[];
  /** 1/∏(xᵢ − xⱼ) over all j ≠ i. The values' sum with these weights is the coefficient of the highest power. */
  readonly weights: readonly bigint[];

  constructor(Fr: Field, parts: readonly Part<unknown>[]) {
    const ids = parts.map(({ id }) => BigInt(id));
    const denominator = (id: bigint): bigint =>
      ids.reduce((product, other) => (other === id ? product : (product * (id - other)) % Fr.order), 1n);
    this.#Fr = Fr;
    this.#ids = ids;
    this.weights = Fr.invBatch(ids.map(denominator));
  }

  /** The coefficients that take the values to the value at x, which is none of the ids. */
  at(x: number): bigint[] {
    const { mul, invBatch } = this.#Fr;
    const distances = this.#ids.map((id) => BigInt(x) - id);
    const product = distances.reduce((all, distance) => mul(all, distance));
    return invBatch(distances).map((inverse, i) => mul(mul(product, inverse), this.weights[i] as bigint));
  }
}

/**
 * Whether the points are the keys of shares 1, 2, 3 and so on, with more of them than the threshold. For n such keys,
 * the finite difference of order n − 1 is zero. For commitments to random coefficients it is not.
 */
function areShareKeys(group: AnyGroup, points: readonly AnyPoint[]): boolean {
  if (points.length < 3) return false;
  const order = BigInt(points.length - 1);
  const signedBinomials = [1n];
  for (let i = 0n; i < order; i++) signedBinomials.push((-(signedBinomials.at(-1) as bigint) * (order - i)) / (i + 1n));
  if (!group.msm(points, signedBinomials).isIdentity()) return false;

  // It can be zero for toy coefficients too, such as 1, 2 and 3. They are told apart by their tiny secret key.
  const [first] = points as [AnyPoint];
  let multiple = group.identity;
  for (let secret = 1; secret <= 2 ** 16 && !multiple.equals(first); secret++) multiple = multiple.add(group.generator);
  return !multiple.equals(first);
}

/** The polynomial from Feldman's commitments, which are the public keys of its coefficients. */
function fromCommitments(scheme: Scheme, list: unknown): PublicPolynomial {
  const { keyGroup } = scheme;
  const { order } = scheme.curve.Fr;
  const name = 'thresholdKey: commitments';
  const commitments = listArgument(list, name, (item, what) => scheme.keyPoint(item, what), MAX_SHARES);
  const threshold = commitments.length;
  if (threshold === 0) refuse('length', name, 'at least one', 'none');
  const wholeKey = requireKey(commitments[0] as AnyPoint, `${name}[0]`);
  // Otherwise the polynomial's degree is lower, and fewer shares than promised can sign.
  requireKey(commitments.at(-1) as AnyPoint, `${name}[${threshold - 1}]`);
  if (areShareKeys(keyGroup, commitments)) {
    const hint = 'Pass {threshold, shareKeys: [{id, publicKey}]}';
    refuse('argument', name, "the public keys of the polynomial's coefficients", 'those of its shares', { hint });
  }

  return {
    threshold,
    wholeKey,
    // Horner's rule.
    keyOf: (id) => commitments.reduceRight((sum, c) => sum.mulVartime(BigInt(id)).add(c)),
    weightedKey(ids, weights) {
      // Commitment j counts Σ weightᵢ·idᵢʲ times.
      const scalars = commitments.map(() => 0n);
      for (const [i, id] of ids.map(BigInt).entries()) {
        let term = weights[i] as bigint;
        for (let j = 0; j < threshold; j++) {
          scalars[j] = (scalars[j] as bigint) + term;
          term *= id;
          if (j % PRODUCTS_PER_REDUCTION === 0) term %= order;
        }
      }
      return keyGroup.msm(commitments, scalars);
    },
  };
}

/**
 * Whether n keys lie on a polynomial of degree below the threshold t. If they do, its product with (x + ρ)ⁿ⁻ᵗ⁻¹ has no
 * term in xⁿ⁻¹. If they do not, that term's coefficient is a polynomial in ρ that is not zero and has degree below n, so
 * a random ρ misses the fault with a probability below n/r.
 */
function lieOnOnePolynomial({ curve, keyGroup }: Scheme, keys: readonly Part<AnyPoint>[], threshold: number): boolean {
  if (keys.length === threshold) return true;
  const { Fr } = curve;
  const rho = Fr.random();
  const exponent = BigInt(keys.length - threshold - 1);
  const { weights } = new Interpolation(Fr, keys);
  const scalars = keys.map(({ id }, i) => Fr.mul(weights[i] as bigint, Fr.pow(BigInt(id) + rho, exponent)));
  const points = keys.map(({ value }) => value);
  return keyGroup.msm(points, scalars).isIdentity();
}

/** The polynomial from the public keys of at least `threshold` shares. */
function fromShareKeys(scheme: Scheme, options: unknown): PublicPolynomial {
  const { curve, keyGroup } = scheme;
  const given = optionsArgument(options, 'thresholdKey', ['threshold', 'shareKeys']);
  const threshold = integerArgument(given.threshold, 'thresholdKey: threshold', 1);
  const name = 'thresholdKey: shareKeys';
  const readKey = (item: unknown, what: string): Part<AnyPoint> =>
    partArgument(item, what, 'publicKey', (value, at) => scheme.key(value, at));
  const keys = listArgument(given.shareKeys, name, readKey, MAX_SHARES);
  requireQuorum(keys, threshold, name);
  if (!lieOnOnePolynomial(scheme, keys, threshold)) {
    const hint = 'A key or its id is wrong, or the threshold is higher';
    refuse('argument', name, `keys on one polynomial of degree ${threshold - 1}`, 'keys that are not', { hint });
  }

  const quorum = keys.slice(0, threshold);
  const points = quorum.map(({ value }) => value);
  const interpolation = new Interpolation(curve.Fr, quorum);
  if (keyGroup.msm(points, interpolation.weights).isIdentity())
    refuse('unsafe-key', name, `keys for the threshold ${threshold}`, 'keys for a lower one');
  const known = new Map(keys.map(({ id, value }) => [id, value]));
  const keyOf = (id: number): AnyPoint => known.get(id) ?? keyGroup.msm(points, interpolation.at(id));
  return {
    threshold,
    wholeKey: requireKey(keyOf(0), `${name}: the whole key`),
    keyOf,
    weightedKey(ids, weights) {
      // A key that was not given is a weighted sum of the quorum's keys, so it adds to their scalars and needs no term.
      const bases = [...points];
      const scalars = points.map(() => 0n);
      for (const [i, id] of ids.entries()) {
        const weight = weights[i] as bigint;
        const key = known.get(id);
        if (key) {
          bases.push(key);
          scalars.push(weight);
          continue;
        }
        for (const [j, coefficient] of interpolation.at(id).entries())
          scalars[j] = (scalars[j] as bigint) + weight * coefficient;
      }
      return keyGroup.msm(bases, scalars);
    },
  };
}

/** Reads the argument of `thresholdKey`. */
export function polynomialArgument(scheme: Scheme, value: unknown): PublicPolynomial {
  return describe(value) === 'an object' ? fromShareKeys(scheme, value) : fromCommitments(scheme, value);
}
