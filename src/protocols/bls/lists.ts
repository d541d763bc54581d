/** The verifiers that take lists. Each is a plan, so that its rules hold alike on the caller's thread and on a pool. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { MillerValue } from '../../curve/types.js';
import { givenMessage, isBytes, itemsOf, listLength, messageArgument, pairedLength } from '../../input.js';
import type { Plan, Runner, Task } from '../../plan.js';
import { type AnyGroup, type AnyPoint, fieldsArgument, pointArgument, unlessBad } from '../arguments.js';
import { failures, randomWeight, type Tests } from '../batch.js';
import { requireKey, type Term } from '../suite.js';
import type { Scheme } from './scheme.js';

/** A key and the message that it signed, as the caller gave them. */
interface Signer {
  readonly publicKey: unknown;
  readonly message: unknown;
}

/** An item of a batch, as the caller gave it. */
interface BatchItem extends Signer {
  readonly signature: unknown;
}

/** A key for a map. Engines hash only the start or the length of a long string, so a digest stands for the bytes. */
function fingerprint(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

/** Throws unless the value is bytes, hex or a point of the group. It decodes nothing. */
function checkPointType(group: AnyGroup, value: unknown, what: string): void {
  if (typeof value !== 'string' && !isBytes(value)) pointArgument(group, value, what);
}

/**
 * One term for each distinct message, or none if the variant forbids a repeat that there is. Throws for a bad key.
 *
 * The keys that signed the same bytes share one pairing, and must not cancel: a key and its negative would vouch for any
 * message. Both rules need all the signers of a message in one list.
 */
function termsOf(scheme: Scheme, signers: Iterable<Signer>): Term[] {
  const groups = new Map<string, { hashed: AnyPoint; keys: AnyPoint[] }>();
  let index = 0;
  for (const { publicKey, message } of signers) {
    const key = scheme.key(publicKey, `aggregateVerify: publicKeys[${index}]`);
    // One copy at a time: a long message may be in the list many times.
    const bytes = scheme.signedBytes(() => key, messageArgument(message, `aggregateVerify: messages[${index}]`));
    const id = fingerprint(bytes);
    if (scheme.forbidsRepeats && groups.has(id)) return [];
    const group = groups.get(id) ?? { hashed: scheme.hash(bytes), keys: [] };
    group.keys.push(key);
    groups.set(id, group);
    index++;
  }
  const sum = (keys: AnyPoint[]): AnyPoint => requireKey(scheme.keyGroup.sum(keys), 'aggregateVerify: a sum of keys');
  return [...groups.values()].map(({ hashed, keys }) => [sum(keys), hashed]);
}

/**
 * The Miller value of some signers, or null if no signature is valid for them. The first piece also pairs the signature,
 * which is null if it is bad.
 */
export const PAIR_SIGNERS: Task<Scheme, Signer, MillerValue | null, AnyPoint | null> = {
  name: 'bls.pairSigners',
  largestPiece: 32,
  perform(scheme, signers, signature) {
    const terms = unlessBad(() => termsOf(scheme, signers));
    if (!terms?.length || signature === null) return null;
    const pairs = scheme.pairs(terms);
    if (signature) pairs.push(scheme.signaturePair(signature));
    return scheme.curve.millerLoop(pairs);
  },
};

export function* aggregateVerify(
  runner: Runner,
  scheme: Scheme,
  publicKeys: unknown,
  messages: unknown,
  signature: unknown,
): Plan<boolean> {
  const keysName = 'aggregateVerify: publicKeys';
  const messagesName = 'aggregateVerify: messages';
  const length = pairedLength([publicKeys, keysName], [messages, messagesName], 'key');
  const givenMessages = itemsOf(messages, length, messagesName, givenMessage);
  const givenSigners = givenMessages.map(
    (message, i): Signer => ({ publicKey: (publicKeys as unknown[])[i], message }),
  );
  const [signers, [kept]] = yield* runner.keep(givenSigners, [{ signature }]);

  const point = unlessBad(() => scheme.signature(kept?.signature, 'aggregateVerify: signature'));
  const validPoint = point === undefined || point.isIdentity() ? null : point;
  const product = yield* runner.run({
    task: PAIR_SIGNERS,
    shared: scheme,
    items: signers,
    extra: validPoint,
    check: ({ publicKey }, i) => checkPointType(scheme.keyGroup, publicKey, `${keysName}[${i}]`),
    // In the `aug` variant only equal keys sign the same bytes, and those cannot cancel.
    groupKey: scheme.variant === 'aug' ? undefined : ({ message }) => fingerprint(message as Uint8Array),
    failsOnRepeat: scheme.forbidsRepeats,
    hasFailed: validPoint === null,
    initial: undefined as MillerValue | null | undefined,
    combine: (soFar, part) => (soFar === undefined ? part : soFar && part && soFar.mul(part)),
    isSettled: (soFar) => soFar === null,
  });
  return product?.finalExponentiation().isIdentity() ?? false;
}

/** Throws unless each field of a batch's item has the right type. It decodes nothing. */
function checkItemTypes(scheme: Scheme, { publicKey, message, signature }: BatchItem, what: string): void {
  givenMessage(message, `${what}.message`);
  checkPointType(scheme.keyGroup, publicKey, `${what}.publicKey`);
  checkPointType(scheme.signatureGroup, signature, `${what}.signature`);
}

/** One item of a batch, decoded. */
interface Equation {
  readonly term: Term;
  readonly signature: AnyPoint;
  /** Its random weight, and its term times that, once it has been in a batch. */
  weighted?: { readonly weight: bigint; readonly term: Term };
}

/** Makes a function that decodes an item, or gives undefined for bad data. It hashes each distinct message once. */
function equationReader(scheme: Scheme): (item: BatchItem, what: string) => Equation | undefined {
  const hashes = new Map<string, AnyPoint>();
  return (item, what) => {
    const message = messageArgument(item.message, `${what}.message`);
    const key = unlessBad(() => scheme.key(item.publicKey, `${what}.publicKey`));
    const signature = unlessBad(() => scheme.signature(item.signature, `${what}.signature`));
    if (!key || !signature) return undefined;

    const bytes = scheme.signedBytes(() => key, message);
    const id = fingerprint(bytes);
    const hashed = hashes.get(id) ?? scheme.hash(bytes);
    hashes.set(id, hashed);
    return { term: [key, hashed], signature };
  };
}

function weigh(scheme: Scheme, [key, hashed]: Term): NonNullable<Equation['weighted']> {
  // The weight goes on whichever point is in G1, where multiplying costs less.
  const weight = randomWeight();
  return { weight, term: scheme.keysInG1 ? [key.mulVartime(weight), hashed] : [key, hashed.mulVartime(weight)] };
}

function allHold(scheme: Scheme, equations: readonly Equation[]): boolean {
  const weighted = equations.map((equation) => (equation.weighted ??= weigh(scheme, equation.term)));
  const signatures = equations.map(({ signature }) => signature);
  const weights = weighted.map(({ weight }) => weight);
  const terms = weighted.map(({ term }) => term);
  return scheme.holds(terms, scheme.signatureGroup.msm(signatures, weights));
}

/** With the sum of its signatures, a piece of this many items fills two Miller loops of 32 pairs. */
const BATCH_PIECE = 63;

/** Whether there are items, and all are valid. Each piece is a batch of its own, with its own weights. */
export const VERIFY_BATCH: Task<Scheme, BatchItem, boolean> = {
  name: 'bls.verifyBatch',
  largestPiece: BATCH_PIECE,
  perform(scheme, items) {
    const read = equationReader(scheme);
    const equations: Equation[] = [];
    let hasBadItem = false;
    let index = 0;
    for (const item of items) {
      const what = `verifyBatch: items[${index++}]`;
      // One bad item settles the answer, but a wrong type after it must still throw.
      if (hasBadItem) {
        checkItemTypes(scheme, item, what);
        continue;
      }
      const equation = read(item, what);
      if (equation) equations.push(equation);
      else hasBadItem = true;
    }
    return !hasBadItem && equations.length > 0 && allHold(scheme, equations);
  },
};

/** The positions in a piece of the items that are not valid. */
export const FIND_INVALID: Task<Scheme, BatchItem, number[]> = {
  name: 'bls.findInvalid',
  largestPiece: BATCH_PIECE,
  perform(scheme, items) {
    const read = equationReader(scheme);
    const equations = Array.from(items, (item, index) => read(item, `findInvalid: items[${index}]`));
    const decoded = equations.filter((equation) => equation !== undefined);
    const tests: Tests<Equation> = {
      one: ({ term, signature }) => scheme.holds([term], signature),
      all: (some) => allHold(scheme, some),
      // An item in a batch saves the final exponentiation and one of its two Miller loops.
      costPerItem: 0.5,
      firstGroup: BATCH_PIECE,
    };
    const failed = new Set(failures(decoded, tests));
    return equations.flatMap((equation, index) => (equation === undefined || failed.has(equation) ? [index] : []));
  },
};

/** The fields of each item of a caller's list, read when that item's turn comes. */
function* batchItems(list: unknown, what: string): Generator<BatchItem> {
  const length = listLength(list, what);
  for (let i = 0; i < length; i++) {
    yield fieldsArgument((list as unknown[])[i], `${what}[${i}]`, ['publicKey', 'message', 'signature']);
  }
}

/** The items of a caller's batch, and the check on their types, as a job takes them. */
function* batchOf(
  runner: Runner,
  scheme: Scheme,
  list: unknown,
  what: string,
): Plan<{ shared: Scheme; items: Iterable<BatchItem>; check: (item: BatchItem, index: number) => void }> {
  const [items] = yield* runner.keep(batchItems(list, what));
  return { shared: scheme, items, check: (item, index) => checkItemTypes(scheme, item, `${what}[${index}]`) };
}

export function* verifyBatch(runner: Runner, scheme: Scheme, items: unknown): Plan<boolean> {
  const holds = yield* runner.run({
    task: VERIFY_BATCH,
    ...(yield* batchOf(runner, scheme, items, 'verifyBatch: items')),
    initial: undefined as boolean | undefined,
    combine: (soFar, part) => soFar !== false && part,
    isSettled: (soFar) => soFar === false,
  });
  return holds ?? false;
}

export function* findInvalid(runner: Runner, scheme: Scheme, items: unknown): Plan<number[]> {
  const indices = yield* runner.run({
    task: FIND_INVALID,
    ...(yield* batchOf(runner, scheme, items, 'findInvalid: items')),
    initial: [] as number[],
    combine(found, positions, start) {
      for (const position of positions) found.push(start + position);
      return found;
    },
  });
  return indices.sort((a, b) => a - b);
}
