/** Shamir's secret sharing with Feldman's commitments: share i is f(i), and the key is f(0). */
import type { Bytes } from '../../bytes.js';
import { listArgument, messageArgument, optionsArgument, refuse, withinLimit } from '../../input.js';
import { type AnyPoint, integerArgument, secretKeyArgument, unlessBad } from '../arguments.js';
import { failures, firstFailure, randomWeights, type Tests } from '../batch.js';
import { Interpolation, MAX_SHARES, type Part, partArgument, polynomialArgument, requireQuorum } from './polynomial.js';
import type { Scheme } from './scheme.js';
import type { Bls, ThresholdKey } from './types.js';

/** A batch of parts shares one pairing and one evaluation of the polynomial, so a further part adds little. */
const COST_PER_PART = 0.05;

export function splitKey(scheme: Scheme, secretKey: unknown, options: unknown): ReturnType<Bls['splitKey']> {
  const { secret } = scheme.curve.Fr;
  const given = optionsArgument(options, 'splitKey', ['threshold', 'count']);
  const count = integerArgument(given.count, 'splitKey: count', 1);
  withinLimit(count, MAX_SHARES, 'splitKey: count', 'shares');
  const threshold = integerArgument(given.threshold, 'splitKey: threshold', 1, count);

  const coefficients = [
    secretKeyArgument(scheme.curve, secretKey, 'splitKey: secretKey'),
    ...Array.from({ length: threshold - 1 }, secret.random),
  ];
  const ids = Array.from({ length: count }, (_, i) => BigInt(i + 1));
  return {
    shares: secret.evaluate(coefficients, ids).map((value, i) => ({ id: i + 1, secretKey: value })),
    commitments: coefficients.map((c) => scheme.encode(scheme.keyGroup.generator.mul(c))),
  };
}

export function thresholdKey(scheme: Scheme, description: unknown): ThresholdKey<unknown> {
  const { curve, keyGroup, signatureGroup } = scheme;
  const { threshold, wholeKey, keyOf, weightedKey } = polynomialArgument(scheme, description);

  const target = (message: unknown, call: string): AnyPoint =>
    scheme.target(() => wholeKey, messageArgument(message, `${call}: message`));
  const share = (item: unknown, what: string): Part<Bytes> =>
    partArgument(item, what, 'secretKey', (value, at) => secretKeyArgument(curve, value, at));
  const partial = (item: unknown, what: string): Part<AnyPoint> =>
    partArgument(item, what, 'signature', (value, at) => scheme.signature(value, at));

  function sumOfShares(parts: readonly Part<Bytes>[], weights: readonly bigint[]): Bytes {
    const { add, mul } = curve.Fr.secret;
    return parts.reduce((sum: Bytes, { value }, i) => add(sum, mul(value, weights[i] as bigint)), new Uint8Array(32));
  }

  function sumOfPartials(parts: readonly Part<AnyPoint>[], weights: readonly bigint[]): AnyPoint {
    const signatures = parts.map(({ value }) => value);
    return signatureGroup.msm(signatures, weights);
  }

  /** The tests for shares or for partial signatures. Both are linear: a weighted sum of them fits that sum of keys. */
  function testsOf<T>(
    fits: (key: AnyPoint, value: T) => boolean,
    sum: (parts: readonly Part<T>[], weights: readonly bigint[]) => T,
  ): Tests<Part<T>> {
    return {
      one: ({ id, value }) => fits(keyOf(id), value),
      all(parts) {
        const ids = parts.map(({ id }) => id);
        const weights = parts.map(randomWeights(curve));
        return fits(weightedKey(ids, weights), sum(parts, weights));
      },
      costPerItem: COST_PER_PART,
      firstGroup: MAX_SHARES,
    };
  }

  const isKeyOf = (key: AnyPoint, secret: Bytes): boolean => keyGroup.generator.mul(secret).equals(key);
  const shareTests = testsOf(isKeyOf, sumOfShares);
  const partialTests = (hashed: AnyPoint): Tests<Part<AnyPoint>> =>
    testsOf((key, signature) => scheme.holds([[key, hashed]], signature), sumOfPartials);

  /** Reads a list whose ids must be distinct, and returns its first `threshold` items. */
  function quorum<T>(items: unknown, what: string, read: (item: unknown, what: string) => Part<T>): Part<T>[] {
    const parts = listArgument(items, what, read);
    requireQuorum(parts, threshold, what);
    return parts.slice(0, threshold);
  }

  /** Throws an error that names the first wrong part, among parts whose combination is wrong. */
  function blame<T>(parts: readonly Part<T>[], what: string, tests: Tests<Part<T>>): never {
    const wrong = firstFailure(parts, tests);
    const index = parts.indexOf(wrong);
    return refuse('argument', `${what}[${index}]`, "one that fits its id's key", `a wrong one for id ${wrong.id}`);
  }

  return Object.freeze<ThresholdKey<unknown>>({
    threshold,
    get publicKey() {
      return scheme.encode(wholeKey);
    },
    shareKey: (id) => scheme.encode(keyOf(integerArgument(id, 'shareKey: id', 1))),
    verifyShare: (item) => unlessBad(() => shareTests.one(share(item, 'verifyShare: share'))) ?? false,

    sign(item, message) {
      const { id, value } = share(item, 'sign: share');
      return { id, signature: scheme.encode(target(message, 'sign').mul(value)) };
    },

    verifyPartial(message, item) {
      const tests = partialTests(target(message, 'verifyPartial'));
      return unlessBad(() => tests.one(partial(item, 'verifyPartial: partial'))) ?? false;
    },

    findInvalid(message, items) {
      const tests = partialTests(target(message, 'findInvalid'));
      const parts = listArgument(items, 'findInvalid: partials', (item, what) => unlessBad(() => partial(item, what)));
      const candidates = parts.flatMap((part) => (part && !part.value.isIdentity() ? [part] : []));
      const valid = new Set<unknown>(candidates);
      for (const part of failures(candidates, tests)) valid.delete(part);
      return parts.flatMap((part, index) => (valid.has(part) ? [] : [index]));
    },

    combine(message, items) {
      const hashed = target(message, 'combine');
      const parts = quorum(items, 'combine: partials', partial);
      const signature = sumOfPartials(parts, new Interpolation(curve.Fr, parts).at(0));
      if (!scheme.holds([[wholeKey, hashed]], signature)) blame(parts, 'combine: partials', partialTests(hashed));
      return scheme.encode(signature);
    },

    recoverKey(items) {
      const parts = quorum(items, 'recoverKey: shares', share);
      const key = sumOfShares(parts, new Interpolation(curve.Fr, parts).at(0));
      return isKeyOf(wholeKey, key) ? key : blame(parts, 'recoverKey: shares', shareTests);
    },
  });
}
