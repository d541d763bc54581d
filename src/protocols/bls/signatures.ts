/** Signing, aggregation and verification, as the IETF's BLS signature draft defines them. */
import { type ItemCheck, messageArgument, refuse } from '../../input.js';
import { runHere } from '../../plan.js';
import { type AnyGroup, type AnyPoint, secretKeyArgument, summandArgument, unlessBad } from '../arguments.js';
import { pointsOf, uncheckedList } from '../read-ahead.js';
import { requireKey, type Term } from '../suite.js';
import { aggregateVerify, findInvalid, verifyBatch } from './lists.js';
import type { Scheme } from './scheme.js';
import type { Bls, KeyDerivation } from './types.js';

type Signatures = Omit<Bls<unknown, unknown>, keyof KeyDerivation | 'splitKey' | 'thresholdKey'>;

export function signatures(scheme: Scheme): Signatures {
  const { curve, keyGroup, signatureGroup } = scheme;
  const secret = (value: unknown, call: string): Uint8Array => secretKeyArgument(curve, value, `${call}: secretKey`);
  const readKey = scheme.key.bind(scheme);
  const readSignature = scheme.signature.bind(scheme);
  const summands = (group: AnyGroup, list: unknown, what: string, read: ItemCheck<AnyPoint>): AnyPoint[] =>
    pointsOf(
      group,
      uncheckedList(list, what),
      what,
      (item, at) => summandArgument(group, item, at, read),
      scheme.options.format,
    );
  const keyList = (value: unknown, call: string): AnyPoint[] =>
    summands(keyGroup, value, `${call}: publicKeys`, readKey);
  const nonEmpty = <T>(list: T[], what: string): T[] =>
    list.length > 0 ? list : refuse('length', what, 'at least one', 'none');
  const sumOfKeys = (keys: AnyPoint[], call: string): AnyPoint =>
    requireKey(keyGroup.sum(nonEmpty(keys, `${call}: publicKeys`)), `${call}: the sum of the keys`);

  /** Whether a signature is valid for one term. `term` may throw for bad data, and that means false. */
  function verifyTerm(call: string, signature: unknown, term: () => Term): boolean {
    const point = unlessBad(() => scheme.signature(signature, `${call}: signature`));
    const checked = unlessBad(term);
    return point !== undefined && checked !== undefined && scheme.holds([checked], point);
  }

  const termFor = (key: AnyPoint, message: Uint8Array): Term => [key, scheme.target(() => key, message)];

  return {
    publicKey: (secretKey) => scheme.encode(keyGroup.generator.mul(secret(secretKey, 'publicKey'))),

    sign(secretKey, message) {
      const scalar = secret(secretKey, 'sign');
      const target = scheme.target(() => keyGroup.generator.mul(scalar), messageArgument(message, 'sign: message'));
      return scheme.encode(target.mul(scalar));
    },

    verify(publicKey, message, signature) {
      const bytes = messageArgument(message, 'verify: message');
      return verifyTerm('verify', signature, () => termFor(scheme.key(publicKey, 'verify: publicKey'), bytes));
    },

    aggregate(list) {
      const what = 'aggregate: signatures';
      const points = summands(signatureGroup, list, what, readSignature);
      return scheme.encode(signatureGroup.sum(nonEmpty(points, what)));
    },

    aggregateVerify: (publicKeys, messages, signature) =>
      runHere((runner) => aggregateVerify(runner, scheme, publicKeys, messages, signature)),

    verifyBatch: (items) => runHere((runner) => verifyBatch(runner, scheme, items)),

    findInvalid: (items) => runHere((runner) => findInvalid(runner, scheme, items)),

    provePossession(secretKey) {
      scheme.requirePop('provePossession');
      const scalar = secret(secretKey, 'provePossession');
      return scheme.encode(scheme.proofTarget(keyGroup.generator.mul(scalar)).mul(scalar));
    },

    verifyPossession(publicKey, proof) {
      scheme.requirePop('verifyPossession');
      return verifyTerm('verifyPossession', proof, () => {
        const key = scheme.key(publicKey, 'verifyPossession: publicKey');
        return [key, scheme.proofTarget(key)];
      });
    },

    aggregateKeys(publicKeys) {
      scheme.requirePop('aggregateKeys');
      return scheme.encode(sumOfKeys(keyList(publicKeys, 'aggregateKeys'), 'aggregateKeys'));
    },

    fastAggregateVerify(publicKeys, message, signature) {
      const call = 'fastAggregateVerify';
      scheme.requirePop(call);
      const bytes = messageArgument(message, `${call}: message`);
      return verifyTerm(call, signature, () => termFor(sumOfKeys(keyList(publicKeys, call), call), bytes));
    },

    blind(publicKey, message) {
      const [, target] = termFor(scheme.key(publicKey, 'blind: publicKey'), messageArgument(message, 'blind: message'));
      const factor = curve.Fr.secret.random();
      return { blinded: scheme.encode(target.mul(factor)), factor };
    },

    signBlinded: (secretKey, blinded) =>
      scheme.encode(scheme.signature(blinded, 'signBlinded: blinded').mul(secret(secretKey, 'signBlinded'))),

    unblind(blindSignature, factor) {
      const inverse = curve.Fr.secret.inv(secretKeyArgument(curve, factor, 'unblind: factor'));
      return scheme.encode(scheme.signature(blindSignature, 'unblind: blindSignature').mul(inverse));
    },
  };
}
