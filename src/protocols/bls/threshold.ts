/** Shamir's secret sharing with Feldman's commitments: share i is f(i), and the key is f(0). */
import type { Bytes } from '../../bytes.js';
import type { Field } from '../../curve/types.js';
import { listArgument, messageArgument, optionsArgument, refuse, withinLimit } from '../../input.js';
import { type AnyPoint, fieldsArgument, integerArgument, secretKeyArgument, unlessBad } from '../arguments.js';
import { requireKey } from '../suite.js';
import type { Scheme } from './scheme.js';
import type { Bls, ThresholdKey } from './types.js';

/** The most shares of one key. Splitting takes time in proportion to `threshold` times `count`. */
const MAX_SHARES = 4096;

/** A share or a partial signature that has been decoded, with its holder's id. */
interface Part<T> {
  readonly id: number;
  readonly value: T;
}

/** The Lagrange coefficients that take a polynomial's values at these distinct ids to its value at 0. */
function lagrangeCoefficients(Fr: Field, parts: readonly Part<unknown>[]): bigint[] {
  const ids = parts.map(({ id }) => BigInt(id));
  const product = ids.reduce((all, id) => Fr.mul(all, id));
  const denominators = ids.map((id) => ids.reduce((all, other) => Fr.mul(all, other === id ? id : other - id), 1n));
  return Fr.invBatch(denominators).map((inverse) => Fr.mul(product, inverse));
}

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
  const valueAt = (id: number): Bytes =>
    coefficients.reduceRight((sum, c) => secret.add(secret.mul(sum, BigInt(id)), c), new Uint8Array(32));
  return {
    shares: Array.from({ length: count }, (_, i) => ({ id: i + 1, secretKey: valueAt(i + 1) })),
    commitments: coefficients.map((c) => scheme.encode(scheme.keyGroup.generator.mul(c))),
  };
}

export function thresholdKey(scheme: Scheme, list: unknown): ThresholdKey<unknown> {
  const { curve, keyGroup, signatureGroup } = scheme;
  const name = 'thresholdKey: commitments';
  const commitments = listArgument(list, name, (item, what) => scheme.keyPoint(item, what), MAX_SHARES);
  const threshold = commitments.length;
  if (threshold === 0) refuse('length', name, 'at least one', 'none');
  const wholeKey = requireKey(commitments[0] as AnyPoint, `${name}[0]`);
  // Otherwise the polynomial's degree is lower, and fewer shares than promised can sign.
  requireKey(commitments.at(-1) as AnyPoint, `${name}[${threshold - 1}]`);

  /** The public key of a share: the committed polynomial at its id, by Horner's rule. */
  const keyOf = (id: number): AnyPoint => commitments.reduceRight((sum, c) => sum.mulVartime(BigInt(id)).add(c));
  const target = (message: unknown, call: string): AnyPoint =>
    scheme.target(() => wholeKey, messageArgument(message, `${call}: message`));

  /** Reads an `{id, [field]}` object. The id 0 is refused, since that share would be the whole secret. */
  function part<T>(item: unknown, what: string, field: string, read: (value: unknown, what: string) => T): Part<T> {
    const given = fieldsArgument(item, what, ['id', field]);
    return { id: integerArgument(given.id, `${what}.id`, 1), value: read(given[field], `${what}.${field}`) };
  }
  const share = (item: unknown, what: string): Part<Bytes> =>
    part(item, what, 'secretKey', (value, at) => secretKeyArgument(curve, value, at));
  const partial = (item: unknown, what: string): Part<AnyPoint> =>
    part(item, what, 'signature', (value, at) => scheme.signature(value, at));
  const isValidShare = ({ id, value }: Part<Bytes>): boolean => keyGroup.generator.mul(value).equals(keyOf(id));
  const isValidPartial = ({ id, value }: Part<AnyPoint>, hashed: AnyPoint): boolean =>
    scheme.holds([[keyOf(id), hashed]], value);

  /** Reads a list whose ids must be distinct, and returns its first `threshold` items. */
  function quorum<T>(items: unknown, what: string, read: (item: unknown, what: string) => Part<T>): Part<T>[] {
    const parts = listArgument(items, what, read);
    const seen = new Set<number>();
    for (const [i, { id }] of parts.entries()) {
      if (seen.has(id)) refuse('argument', `${what}[${i}].id`, 'distinct ids', `${id} again`);
      seen.add(id);
    }
    if (parts.length < threshold) refuse('length', what, `at least the threshold, ${threshold}`, `${parts.length}`);
    return parts.slice(0, threshold);
  }

  /** Throws an error that names the first part that is not valid. */
  function blame<T>(parts: readonly Part<T>[], what: string, isValid: (part: Part<T>) => boolean): never {
    const index = parts.findIndex((item) => !isValid(item));
    return refuse(
      'argument',
      `${what}[${index}]`,
      'one that fits the commitments',
      `a wrong one for id ${parts[index]?.id}`,
    );
  }

  return Object.freeze<ThresholdKey<unknown>>({
    threshold,
    get publicKey() {
      return scheme.encode(wholeKey);
    },
    shareKey: (id) => scheme.encode(keyOf(integerArgument(id, 'shareKey: id', 1))),
    verifyShare: (item) => unlessBad(() => isValidShare(share(item, 'verifyShare: share'))) ?? false,

    sign(item, message) {
      const { id, value } = share(item, 'sign: share');
      return { id, signature: scheme.encode(target(message, 'sign').mul(value)) };
    },

    verifyPartial(message, item) {
      const hashed = target(message, 'verifyPartial');
      return unlessBad(() => isValidPartial(partial(item, 'verifyPartial: partial'), hashed)) ?? false;
    },

    combine(message, items) {
      const hashed = target(message, 'combine');
      const parts = quorum(items, 'combine: partials', partial);
      const signature = signatureGroup.msm(
        parts.map(({ value }) => value),
        lagrangeCoefficients(curve.Fr, parts),
      );
      if (!scheme.holds([[wholeKey, hashed]], signature))
        blame(parts, 'combine: partials', (item) => isValidPartial(item, hashed));
      return scheme.encode(signature);
    },

    recoverKey(items) {
      const { add, mul } = curve.Fr.secret;
      const parts = quorum(items, 'recoverKey: shares', share);
      const weights = lagrangeCoefficients(curve.Fr, parts);
      const key = parts.reduce(
        (sum: Bytes, { value }, i) => add(sum, mul(value, weights[i] as bigint)),
        new Uint8Array(32),
      );
      if (!keyGroup.generator.mul(key).equals(wholeKey)) blame(parts, 'recoverKey: shares', isValidShare);
      return key;
    },
  });
}
