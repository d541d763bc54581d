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

/** The claim that a signature is valid for a term. */
export interface Equation {
  readonly term: Term;
  readonly signature: AnyPoint;
  /** Its random weight, once it has been in a batch. */
  weight?: bigint;
  /** Its term times that weight, once it has needed a pairing of its own in a batch. */
  weightedTerm?: Term;
}

/** Sorts equations by the object that is their key (0) or their hash (1): those that share theirs, and the others. */
function sharing(equations: readonly Equation[], side: 0 | 1): { groups: Equation[][]; others: Equation[] } {
  const byPoint = new Map<AnyPoint, Equation[]>();
  for (const equation of equations) {
    const group = byPoint.get(equation.term[side]);
    if (group) group.push(equation);
    else byPoint.set(equation.term[side], [equation]);
  }
  const all = [...byPoint.values()];
  return { groups: all.filter(({ length }) => length > 1), others: all.filter(({ length }) => length === 1).flat() };
}

/**
 * Whether one or more equations all hold, by their sum with random weights. Equations on one message share a pairing,
 * and so do those under one key.
 */
export function allHold(suite: Suite, equations: readonly Equation[]): boolean {
  const { keyGroup, signatureGroup } = suite;
  const randomWeight = randomWeights(suite.curve);
  const weightOf = (equation: Equation): bigint => (equation.weight ??= randomWeight());
  const sumOf = (group: typeof keyGroup, some: readonly Equation[], point: (one: Equation) => AnyPoint): AnyPoint =>
    group.msm(some.map(point), some.map(weightOf));

  function ownTerm(equation: Equation): Term {
    const [key, hashed] = equation.term;
    // The weight goes on whichever point is in G1, where multiplying costs less.
    const weight = weightOf(equation);
    equation.weightedTerm ??= suite.keysInG1 ? [key.mulVartime(weight), hashed] : [key, hashed.mulVartime(weight)];
    return equation.weightedTerm;
  }

  const byMessage = sharing(equations, 1);
  const byKey = sharing(byMessage.others, 0);
  const firstOf = (group: Equation[]): Term => (group[0] as Equation).term;
  const terms = [
    ...byMessage.groups.map((group): Term => [sumOf(keyGroup, group, ({ term }) => term[0]), firstOf(group)[1]]),
    ...byKey.groups.map((group): Term => [firstOf(group)[0], sumOf(signatureGroup, group, ({ term }) => term[1])]),
    ...byKey.others.map(ownTerm),
  ];
  return suite.holds(
    terms,
    sumOf(signatureGroup, equations, ({ signature }) => signature),
  );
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
