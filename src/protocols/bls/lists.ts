/** The verifiers that take lists. Each is a plan, so that its rules hold alike on the caller's thread and on a pool. */
import type { MillerValue } from '../../curve/types.js';
import { givenMessage, isBytes, itemsOf, listLength, messageArgument, pairedLength } from '../../input.js';
import type { Plan, Runner, Task } from '../../plan.js';
import { type AnyGroup, type AnyPoint, fieldsArgument, pointArgument, unlessBad } from '../arguments.js';
import { allHold, failingEquations, fingerprint, MessageHashes, weightedSumHolds } from '../equations.js';
import { requireKey, type Term } from '../suite.js';
import type { Scheme } from './scheme.js';

/** The most items that a worker gets at once. Longer lists gain little more, and progress would be seen less often. */
const LARGEST_PIECE = 127;

/** A key and the message that it signed, as the caller gave them. */
interface Signer {
  readonly publicKey: unknown;
  readonly message: unknown;
}

/** An item of a batch, as the caller gave it. */
interface BatchItem extends Signer {
  readonly signature: unknown;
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
  const list = [...signers];
  const keyAt = scheme.keysAhead(list.map(({ publicKey }) => publicKey));
  const hashes = new MessageHashes(scheme);
  /** The keys that signed each distinct message. */
  const groups: AnyPoint[][] = [];
  for (const [index, { message }] of list.entries()) {
    const key = scheme.key(keyAt(index), `aggregateVerify: publicKeys[${index}]`);
    const bytes = messageArgument(message, `aggregateVerify: messages[${index}]`);
    const group = groups[hashes.add(scheme.signedBytes(() => key, bytes))];
    if (group && scheme.forbidsRepeats) return [];
    if (group) group.push(key);
    else groups.push([key]);
  }
  const sum = (keys: AnyPoint[]): AnyPoint =>
    keys.length === 1 ? (keys[0] as AnyPoint) : requireKey(scheme.keyGroup.sum(keys), 'aggregateVerify: a sum of keys');
  return groups.map((keys, number) => [sum(keys), hashes.get(number)]);
}

/**
 * The Miller value of some signers, or null if no signature is valid for them. The first piece also pairs the signature,
 * which is null if it is bad.
 */
export const PAIR_SIGNERS: Task<Scheme, Signer, MillerValue | null, AnyPoint | null> = {
  name: 'bls.pairSigners',
  largestPiece: LARGEST_PIECE,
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

/** Collects the items. If one is not an object, the earlier ones are checked first, so that the error is the first. */
function allItems(scheme: Scheme, given: Iterable<BatchItem>, call: string): BatchItem[] {
  const items: BatchItem[] = [];
  try {
    for (const item of given) items.push(item);
  } catch (error) {
    for (const [index, item] of items.entries()) checkItemTypes(scheme, item, `${call}: items[${index}]`);
    throw error;
  }
  return items;
}

/** Gives what a batch needs of an item's signature. It throws for a bad one, which it calls `what`. */
type SignatureReader<S> = (index: number, what: string) => S;

function signatureDecoder(scheme: Scheme, items: readonly BatchItem[]): SignatureReader<{ signature: AnyPoint }> {
  const signatureAt = scheme.signaturesAhead(items.map(({ signature }) => signature));
  return (index, what) => ({ signature: scheme.signature(signatureAt(index), what) });
}

/**
 * For each item, its term and the fields that `readSignature` gives, or undefined if its data is bad. With `stopsAtBad`,
 * every item after a bad one is undefined too, since the answer is settled. A wrong type in those still throws.
 */
function readItems<S extends object>(
  scheme: Scheme,
  items: readonly BatchItem[],
  call: string,
  stopsAtBad: boolean,
  readSignature: SignatureReader<S>,
): ((S & { term: Term }) | undefined)[] {
  const keyAt = scheme.keysAhead(items.map(({ publicKey }) => publicKey));
  const hashes = new MessageHashes(scheme);
  let hasStopped = false;
  const decoded = items.map((item, index) => {
    const what = `${call}: items[${index}]`;
    if (hasStopped) return void checkItemTypes(scheme, item, what);
    const message = messageArgument(item.message, `${what}.message`);
    const key = unlessBad(() => scheme.key(keyAt(index), `${what}.publicKey`));
    const rest = unlessBad(() => readSignature(index, `${what}.signature`));
    if (key && rest) return { key, rest, number: hashes.add(scheme.signedBytes(() => key, message)) };
    hasStopped = stopsAtBad;
    return undefined;
  });
  return decoded.map((item) => item && { term: [item.key, hashes.get(item.number)], ...item.rest });
}

/** Whether there are items, and all are valid. Each piece is a batch of its own, with its own weights. */
export const VERIFY_BATCH: Task<Scheme, BatchItem, boolean> = {
  name: 'bls.verifyBatch',
  largestPiece: LARGEST_PIECE,
  perform(scheme, given) {
    const items = allItems(scheme, given, 'verifyBatch');
    const combination = scheme.signaturesCombined(items.map(({ signature }) => signature));
    if (combination) {
      const { weights, sum } = combination;
      const terms = readItems(scheme, items, 'verifyBatch', true, (index) => ({ weight: weights[index] as bigint }));
      return terms.every((one) => one !== undefined) && weightedSumHolds(scheme, terms, sum);
    }
    const equations = readItems(scheme, items, 'verifyBatch', true, signatureDecoder(scheme, items));
    return equations.length > 0 && equations.every((one) => one !== undefined) && allHold(scheme, equations);
  },
};

/** The positions in a piece of the items that are not valid. */
export const FIND_INVALID: Task<Scheme, BatchItem, number[]> = {
  name: 'bls.findInvalid',
  largestPiece: LARGEST_PIECE,
  perform(scheme, given) {
    const items = allItems(scheme, given, 'findInvalid');
    const equations = readItems(scheme, items, 'findInvalid', false, signatureDecoder(scheme, items));
    const failed = failingEquations(
      scheme,
      equations.filter((equation) => equation !== undefined),
    );
    return equations.flatMap((equation, index) => (equation === undefined || failed.has(equation) ? [index] : []));
  },
};

/** The fields of each item of a caller's list. */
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
