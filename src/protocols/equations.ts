/** Many signatures in one product of pairings. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { AnyPoint } from './arguments.js';
import { failures, randomWeights } from './batch.js';
import type { Suite, Term } from './suite.js';

/** Messages wait to be hashed together until they are this many, or hold this many bytes. */
const MOST_WAITING = 64;
const MOST_WAITING_BYTES = 2 ** 20;

/** A key for a map. Engines hash only the start or the length of a long string, so a digest stands for the bytes. */
export function fingerprint(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

/** Hashes messages to the signatures' group: each distinct one once, and several in one call. */
export class MessageHashes {
  readonly #suite: Suite;
  readonly #numbers = new Map<string, number>();
  readonly #points: AnyPoint[] = [];
  #waiting: Uint8Array[] = [];
  #waitingBytes = 0;

  constructor(suite: Suite) {
    this.#suite = suite;
  }

  /** Takes a message that nothing will change, and gives its number. Distinct messages are numbered from 0 in order. */
  add(message: Uint8Array): number {
    const id = fingerprint(message);
    const known = this.#numbers.get(id);
    if (known !== undefined) return known;
    this.#numbers.set(id, this.#numbers.size);
    this.#waiting.push(message);
    this.#waitingBytes += message.length;
    if (this.#waiting.length >= MOST_WAITING || this.#waitingBytes >= MOST_WAITING_BYTES) this.#hashWaiting();
    return this.#numbers.size - 1;
  }

  /** The hash of the message with this number. It is the same object each time. */
  get(number: number): AnyPoint {
    if (number >= this.#points.length) this.#hashWaiting();
    return this.#points[number] as AnyPoint;
  }

  #hashWaiting(): void {
    this.#points.push(...this.#suite.hashAll(this.#waiting));
    this.#waiting = [];
    this.#waitingBytes = 0;
  }
}

/** The signer's side of an equation in a batch. */
export interface WeightedTerm {
  readonly term: Term;
  readonly weight: bigint;
  /** The term times the weight, once it has needed a pairing of its own. */
  product?: Term;
}

/** The claim that a signature is valid for a term. */
export interface Equation {
  readonly term: Term;
  readonly signature: AnyPoint;
  /** Its term with a random weight, once it has been in a batch. */
  weighted?: WeightedTerm;
}

/** Sorts terms by the object that is their key (0) or their hash (1): those that share theirs, and the others. */
function sharing(terms: readonly WeightedTerm[], side: 0 | 1): { groups: WeightedTerm[][]; others: WeightedTerm[] } {
  const byPoint = new Map<AnyPoint, WeightedTerm[]>();
  for (const one of terms) {
    const group = byPoint.get(one.term[side]);
    if (group) group.push(one);
    else byPoint.set(one.term[side], [one]);
  }
  const all = [...byPoint.values()];
  return { groups: all.filter(({ length }) => length > 1), others: all.filter(({ length }) => length === 1).flat() };
}

/**
 * Whether a signature is the weighted sum of the terms' signatures. Terms on one message share a pairing, and so do those
 * under one key.
 */
export function weightedSumHolds(suite: Suite, terms: readonly WeightedTerm[], signature: AnyPoint): boolean {
  const sumOf = (group: readonly WeightedTerm[], side: 0 | 1): AnyPoint =>
    (side === 0 ? suite.keyGroup : suite.signatureGroup).msm(
      group.map(({ term }) => term[side]),
      group.map(({ weight }) => weight),
    );

  function productOf(one: WeightedTerm): Term {
    const [key, hashed] = one.term;
    // The weight goes on whichever point is in G1, where multiplying costs less.
    one.product ??= suite.keysInG1 ? [key.mulVartime(one.weight), hashed] : [key, hashed.mulVartime(one.weight)];
    return one.product;
  }

  const byMessage = sharing(terms, 1);
  const byKey = sharing(byMessage.others, 0);
  const firstOf = (group: WeightedTerm[]): Term => (group[0] as WeightedTerm).term;
  const paired = [
    ...byMessage.groups.map((group): Term => [sumOf(group, 0), firstOf(group)[1]]),
    ...byKey.groups.map((group): Term => [firstOf(group)[0], sumOf(group, 1)]),
    ...byKey.others.map(productOf),
  ];
  return suite.holds(paired, signature);
}

/** Whether one or more equations all hold, by their sum with random weights. */
export function allHold(suite: Suite, equations: readonly Equation[]): boolean {
  const randomWeight = randomWeights(suite.curve);
  const terms = equations.map((one) => (one.weighted ??= { term: one.term, weight: randomWeight() }));
  const sum = suite.signatureGroup.msm(
    equations.map(({ signature }) => signature),
    terms.map(({ weight }) => weight),
  );
  return weightedSumHolds(suite, terms, sum);
}

/** How many equations to test together at first, when looking for those that fail. */
const FIRST_GROUP = 127;

/** The equations that do not hold. */
export function failingEquations(suite: Suite, equations: readonly Equation[]): Set<Equation> {
  return new Set(
    failures(equations, {
      one: ({ term, signature }) => suite.holds([term], signature),
      all: (some) => allHold(suite, some),
      // An item in a batch saves the final exponentiation and one of its two Miller loops.
      costPerItem: 0.5,
      firstGroup: FIRST_GROUP,
    }),
  );
}
