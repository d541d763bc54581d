/** Reads and verifies statements, for one key. */
import type { Curve, Pair } from '../../curve/types.js';
import { refuse } from '../../input.js';
import { randomWeights } from '../batch.js';
import { Equation } from './equation.js';
import { type ByteOrder, byteReversed, type Input, readInputs, requireInRange } from './inputs.js';
import type { BinaryFormat, Key, Proof } from './model.js';
import type { ProofQueue } from './postponed.js';
import { proofReader } from './read.js';
import { requireSelector } from './selector.js';

/** A proof, with the inputs that it is to be verified for. */
export interface Statement {
  readonly proof: Proof;
  readonly inputs: readonly Input[];
  /** What errors call the inputs. */
  readonly inputsName: string;
  /** Whether the proof's own file states other inputs. The proof is then not valid. */
  readonly isContradicted: boolean;
}

/**
 * Stands for the inputs in the proof's own file. `undefined` does not: a caller whose inputs are missing by mistake must
 * not get a verdict on inputs that the prover chose.
 */
export const OWN_INPUTS: unique symbol = Symbol('own inputs');

export function valuesOf(inputs: readonly Input[]): bigint[] {
  return inputs.map(({ value }) => value);
}

function endsWith(values: readonly bigint[], last: readonly bigint[]): boolean {
  return last.every((value, i) => value === values[values.length - last.length + i]);
}

/** What to tell a caller whose inputs verify with their bytes reversed, by the order that they were read in. */
const BYTE_ORDER_HINTS: Readonly<Record<ByteOrder, string>> = {
  'big-endian':
    "The proof verifies if the inputs are little-endian. Reverse their bytes, or with the format 'arkworks' pass " +
    'them as bytes: in a list, a string with 0x is always a big-endian number',
  'little-endian':
    "The proof verifies if the inputs are big-endian, but the format 'arkworks' reads bytes as little-endian. " +
    'Reverse their bytes, or pass a list of numbers',
};

export class Verifier {
  readonly #curve: Curve;
  readonly #key: Key;
  readonly #format: BinaryFormat | undefined;
  readonly #equation: Equation;

  /** Does the work that every proof shares. */
  constructor(curve: Curve, key: Key, format: BinaryFormat | undefined) {
    this.#curve = curve;
    this.#key = key;
    this.#format = format;
    this.#equation = new Equation(curve, key);
  }

  get inputCount(): number {
    return this.#key.ic.length - 1;
  }

  /**
   * Reads a proof and its inputs. Errors call the two `prefix` followed by `proof` or `inputs`. With a queue, the
   * proof's points are decoded later, together with the others in it.
   */
  read(proofDocument: unknown, inputsDocument: unknown, prefix: string, queue?: ProofQueue): Statement {
    const readList = (document: unknown, what: string): Input[] =>
      readInputs(this.#curve, document, what, this.#format, this.#key);
    const reader = proofReader(proofDocument, `${prefix}proof`, this.#format);
    const proof = queue ? queue.add(reader) : reader(this.#curve);
    const { ownInputs, lastInputs = [], selector } = proof;
    const what = `${prefix}inputs`;
    const wantsOwn = inputsDocument === OWN_INPUTS;
    if (wantsOwn && !ownInputs && this.inputCount > 0) {
      const hint = "The proof's file holds no inputs, so give them beside it";
      refuse('length', what, `the key's ${this.inputCount} inputs`, 'none', { hint });
    }
    const chosen = wantsOwn ? (ownInputs ?? { document: null, what }) : { document: inputsDocument, what };

    const inputs = readList(chosen.document, chosen.what);
    const values = valuesOf(inputs);
    requireInRange(this.#curve, values, chosen.what, () => this.#byteOrderHint(proof, inputs));
    if (selector) requireSelector(selector, this.#key, values, `${prefix}proof`);
    const ownValues = ownInputs && ownInputs !== chosen ? valuesOf(readList(ownInputs.document, ownInputs.what)) : [];
    const isContradicted = !endsWith(values, lastInputs) || !endsWith(values, ownValues);
    return { proof, inputs, inputsName: chosen.what, isContradicted };
  }

  /** Whether the proof is valid. If it is not, but would be with the inputs' bytes reversed, this throws. */
  verify(statement: Statement): boolean {
    if (this.holds(statement)) return true;
    this.requireByteOrder(statement);
    return false;
  }

  holds({ proof, inputs, isContradicted }: Statement): boolean {
    return !isContradicted && this.#equation.holds(proof, valuesOf(inputs));
  }

  /** Throws if a proof is valid for its inputs with their bytes reversed. */
  requireByteOrder({ proof, inputs, inputsName }: Statement): void {
    const hint = this.#byteOrderHint(proof, inputs);
    if (hint) refuse('encoding', inputsName, 'bytes in the order that they are read in', 'the other order', { hint });
  }

  /**
   * Whether there are statements and all hold. Each one's equation is raised to a random weight. In their product, all
   * terms in γ merge into one, as do those in δ.
   */
  allHold(statements: Iterable<Statement>): boolean {
    const { G1, pairingProduct } = this.#curve;
    const { ic, alphaBeta } = this.#key;
    const { minusGamma, minusDelta } = this.#equation;
    const terms: { proof: Proof; weight: bigint }[] = [];
    const randomWeight = randomWeights(this.#curve);
    let isContradicted = false;
    // The weighted inputs are summed as they are read, with 1 as the input for IC₀, so none is kept.
    let icScalars = ic.map(() => 0n);
    for (const statement of statements) {
      const { a, b, c } = statement.proof;
      const weight = randomWeight();
      icScalars = icScalars.map((sum, j) => sum + weight * (statement.inputs[j - 1]?.value ?? 1n));
      terms.push({ proof: { a, b, c }, weight });
      isContradicted ||= statement.isContradicted;
    }
    if (terms.length === 0 || isContradicted) return false;

    const pairs = terms.map(({ proof, weight }): Pair => [proof.a.mulVartime(weight), proof.b]);
    const weights = terms.map(({ weight }) => weight);
    const cPoints = terms.map(({ proof }) => proof.c);
    pairs.push([G1.msm(ic, icScalars), minusGamma], [G1.msm(cPoints, weights), minusDelta]);
    return pairingProduct(pairs).equals(alphaBeta.pow(icScalars[0] as bigint));
  }

  /** Advice, if some inputs came as bytes and the proof is valid with those reversed. It only ever explains a refusal. */
  #byteOrderHint(proof: Proof, inputs: readonly Input[]): string | undefined {
    const readAs = inputs.find(({ order }) => order)?.order;
    if (!readAs) return undefined;
    const reversed = inputs.map(({ value, order }) => (order === readAs ? byteReversed(value) : value));
    const isOther = reversed.some((value, i) => value !== inputs[i]?.value);
    const isInRange = reversed.every((value) => value < this.#curve.Fr.order);
    return isOther && isInRange && this.#equation.holds(proof, reversed) ? BYTE_ORDER_HINTS[readAs] : undefined;
  }
}
