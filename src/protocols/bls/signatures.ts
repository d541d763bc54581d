/** Signing, aggregation and verification, as the IETF's BLS signature draft defines them. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { givenMessage, itemsOf, listArgument, messageArgument, pairedLength, refuse } from '../../input.js';
import { type AnyPoint, fieldsArgument, secretKeyArgument, summandArgument, unlessBad } from '../arguments.js';
import { failures, randomWeight } from '../batch.js';
import { requireKey, type Term } from '../suite.js';
import type { Scheme } from './scheme.js';
import type { Bls, KeyDerivation } from './types.js';

type Signatures = Omit<Bls<unknown, unknown>, keyof KeyDerivation | 'splitKey' | 'thresholdKey'>;

/** The fields of an item of a batch. */
export const SIGNED_MESSAGE = ['publicKey', 'message', 'signature'] as const;

/** One item of a batch, whose term is already multiplied by its weight. */
interface Weighted {
  readonly term: Term;
  readonly signature: AnyPoint;
  readonly weight: bigint;
}

export function signatures(scheme: Scheme): Signatures {
  const { curve, keyGroup, signatureGroup } = scheme;
  const secret = (value: unknown, call: string): Uint8Array => secretKeyArgument(curve, value, `${call}: secretKey`);
  const [readKey, readSignature] = [scheme.key.bind(scheme), scheme.signature.bind(scheme)];
  const keyList = (value: unknown, call: string): AnyPoint[] =>
    listArgument(value, `${call}: publicKeys`, (item, what) => summandArgument(keyGroup, item, what, readKey));
  const nonEmpty = <T>(list: T[], what: string): T[] =>
    list.length > 0 ? list : refuse('length', what, 'at least one', 'none');
  const sumOfKeys = (keys: AnyPoint[], call: string): AnyPoint =>
    requireKey(keyGroup.sum(nonEmpty(keys, `${call}: publicKeys`)), `${call}: the sum of the keys`);

  /** `terms` may throw for bad data, and that means false. */
  function verifyTerms(call: string, signature: unknown, terms: () => readonly Term[]): boolean {
    const point = unlessBad(() => scheme.signature(signature, `${call}: signature`));
    const checked = unlessBad(terms);
    return point !== undefined && checked !== undefined && checked.length > 0 && scheme.holds(checked, point);
  }

  const termFor = (key: AnyPoint, message: Uint8Array): Term => [key, scheme.target(() => key, message)];

  /** Undefined for an item that does not decode. Each distinct message is hashed once. */
  function weigh(items: unknown, call: string): (Weighted | undefined)[] {
    const hashes = new Map<string, AnyPoint>();
    return listArgument(items, `${call}: items`, (item, what) => {
      const given = fieldsArgument(item, what, SIGNED_MESSAGE);
      const message = messageArgument(given.message, `${what}.message`);
      const key = unlessBad(() => scheme.key(given.publicKey, `${what}.publicKey`));
      const signature = unlessBad(() => scheme.signature(given.signature, `${what}.signature`));
      if (!key || !signature) return undefined;

      const bytes = scheme.signedBytes(() => key, message);
      const [id, weight] = [fingerprint(bytes), randomWeight()];
      const hashed = hashes.get(id) ?? scheme.hash(bytes);
      hashes.set(id, hashed);
      // The weight goes on whichever is in G1.
      return {
        term: scheme.keysInG1 ? [key.mulVartime(weight), hashed] : [key, hashed.mulVartime(weight)],
        signature,
        weight,
      };
    });
  }

  function batchHolds(items: readonly Weighted[]): boolean {
    const signature = signatureGroup.msm(
      items.map((item) => item.signature),
      items.map((item) => item.weight),
    );
    return scheme.holds(
      items.map((item) => item.term),
      signature,
    );
  }

  return {
    publicKey: (secretKey) => scheme.encode(keyGroup.generator.mul(secret(secretKey, 'publicKey'))),

    sign(secretKey, message) {
      const scalar = secret(secretKey, 'sign');
      return scheme.encode(
        scheme.target(() => keyGroup.generator.mul(scalar), messageArgument(message, 'sign: message')).mul(scalar),
      );
    },

    verify(publicKey, message, signature) {
      const bytes = messageArgument(message, 'verify: message');
      return verifyTerms('verify', signature, () => [termFor(scheme.key(publicKey, 'verify: publicKey'), bytes)]);
    },

    aggregate(list) {
      const what = 'aggregate: signatures';
      return scheme.encode(
        signatureGroup.sum(
          nonEmpty(
            listArgument(list, what, (item, at) => summandArgument(signatureGroup, item, at, readSignature)),
            what,
          ),
        ),
      );
    },

    aggregateVerify(publicKeys, messages, signature) {
      const call = 'aggregateVerify';
      const [keysName, textsName] = [`${call}: publicKeys`, `${call}: messages`];
      const length = pairedLength([publicKeys, keysName], [messages, textsName], 'key');
      const texts = itemsOf(messages, length, textsName, givenMessage);
      const given = itemsOf(publicKeys, length, keysName, (item) => item);
      return verifyTerms(call, signature, () => aggregateTerms(scheme, given, texts));
    },

    verifyBatch(items) {
      const weighted = weigh(items, 'verifyBatch');
      return weighted.length > 0 && weighted.every((item) => item !== undefined) && batchHolds(weighted);
    },

    findInvalid(items) {
      const weighted = weigh(items, 'findInvalid');
      const failed = new Set([
        undefined,
        ...failures(
          weighted.filter((item) => item !== undefined),
          batchHolds,
        ),
      ]);
      return weighted.flatMap((item, index) => (failed.has(item) ? [index] : []));
    },

    provePossession(secretKey) {
      scheme.requirePop('provePossession');
      const scalar = secret(secretKey, 'provePossession');
      return scheme.encode(scheme.proofTarget(keyGroup.generator.mul(scalar)).mul(scalar));
    },

    verifyPossession(publicKey, proof) {
      scheme.requirePop('verifyPossession');
      return verifyTerms('verifyPossession', proof, () => {
        const key = scheme.key(publicKey, 'verifyPossession: publicKey');
        return [[key, scheme.proofTarget(key)]];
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
      return verifyTerms(call, signature, () => [termFor(sumOfKeys(keyList(publicKeys, call), call), bytes)]);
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

/** A term for each distinct message, or none if the variant forbids a repeat that there is. Throws for a bad key. */
export function aggregateTerms(
  scheme: Scheme,
  publicKeys: readonly unknown[],
  messages: readonly Uint8Array[],
): Term[] {
  // Keys that signed the same bytes share one pairing, and must not cancel.
  const groups = new Map<string, { hashed: AnyPoint; keys: AnyPoint[] }>();
  for (const [i, message] of messages.entries()) {
    const key = scheme.key(publicKeys[i], `aggregateVerify: publicKeys[${i}]`);
    // One copy at a time: a long message may be in the list many times.
    const bytes = scheme.signedBytes(() => key, messageArgument(message, `aggregateVerify: messages[${i}]`));
    const id = fingerprint(bytes);
    if (scheme.variant === 'basic' && groups.has(id)) return [];
    const group = groups.get(id) ?? { hashed: scheme.hash(bytes), keys: [] };
    group.keys.push(key);
    groups.set(id, group);
  }
  const sum = (keys: AnyPoint[]): AnyPoint => requireKey(scheme.keyGroup.sum(keys), 'aggregateVerify: a sum of keys');
  return [...groups.values()].map(({ hashed, keys }) => [sum(keys), hashed]);
}

/** A key for a map. Engines hash only the start or the length of a long string, so a digest stands for the bytes. */
export function fingerprint(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}
