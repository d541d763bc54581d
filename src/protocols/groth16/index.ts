/** Verification of Groth16 proofs. */
import type { Curve, Pair } from '../../curve/types.js';
import { choiceArgument, describe, listArgument, optionsArgument, refuse } from '../../input.js';
import { curveArgument, fieldsArgument } from '../arguments.js';
import { randomWeight } from '../batch.js';
import { type Calldata, readCalldata, type SnarkjsProof, writeCalldata } from './calldata.js';
import { prepareKey, proofHolds, requireSafeKey } from './equation.js';
import type { Proof } from './model.js';
import { readInputs, readKey, readProof } from './read.js';

export type { Calldata, SnarkjsProof };

/** A key or a proof: parsed JSON, its text, or a file's bytes; with a binary `format`, those bytes or their hex. */
export type Groth16Document = object | string | Uint8Array;

/** Public inputs: a list, `null` for none, or a document that holds them. */
export type Groth16Inputs = readonly (bigint | number | string | Uint8Array)[] | Groth16Document | null;

/** How to read a key. */
export interface Groth16Options {
  /** Which library wrote the key, proofs and inputs, if they are binary. JSON is recognised by its fields. */
  readonly format?: 'snarkjs' | 'gnark' | 'arkworks' | undefined;
  /** Accepts a key for which anyone can forge proofs, as one from an unfinished setup. For tests only. */
  readonly allowUnsafeKey?: boolean | undefined;
}

/**
 * One prepared key. Malformed input throws, and a well-formed wrong proof gives false.
 * You can destructure it: no member uses `this`.
 */
export interface Groth16 {
  /** How many public inputs a proof has. */
  readonly inputCount: number;
  /** Whether the proof is valid for these inputs. */
  verify(proof: Groth16Document, inputs: Groth16Inputs): boolean;
  /** Whether there are items and all are valid, faster than one by one. */
  verifyBatch(items: readonly { readonly proof: Groth16Document; readonly inputs: Groth16Inputs }[]): boolean;
  /** The arguments for a Solidity verifier, on bn254. It does not verify the proof. */
  toCalldata(proof: Groth16Document, inputs: Groth16Inputs): Calldata;
  /**
   * The proof and inputs in a Solidity verifier's arguments: an array, the text that snarkjs prints, or the ABI
   * encoding.
   */
  fromCalldata(calldata: readonly unknown[] | string | Uint8Array): { proof: SnarkjsProof; inputs: bigint[] };
}

/** Prepares a verification key, once for any number of proofs. */
export function groth16(
  curve: Curve<'bn254'> | Curve<'bls12_381'>,
  key: Groth16Document,
  options?: Groth16Options,
): Groth16 {
  const checked = curveArgument(curve, 'groth16: curve', ['bn254', 'bls12_381']);
  const { G1, pairingProduct } = checked;
  const settings = optionsArgument(options, 'groth16', ['format', 'allowUnsafeKey']);
  const { format: name = 'snarkjs', allowUnsafeKey = false } = settings;
  const chosen = choiceArgument(name, 'groth16: format', ['snarkjs', 'gnark', 'arkworks']);
  const format = chosen === 'snarkjs' ? undefined : chosen;
  if (typeof allowUnsafeKey !== 'boolean')
    refuse('argument', 'groth16: allowUnsafeKey', 'a boolean', describe(allowUnsafeKey));

  const parsed = readKey(checked, key, 'groth16: key', format);
  if (!allowUnsafeKey) requireSafeKey(parsed, 'groth16: key', 'set allowUnsafeKey');
  const prepared = prepareKey(parsed);
  const { alphaBeta, ic } = parsed;

  const read = (proof: unknown, inputs: unknown, prefix: string): Proof & { readonly inputs: bigint[] } => ({
    ...readProof(checked, proof, `${prefix}proof`, format),
    inputs: readInputs(checked, inputs, `${prefix}inputs`, format, parsed),
  });

  return Object.freeze<Groth16>({
    inputCount: prepared.bases.length,

    verify(proof, given) {
      const item = read(proof, given, 'verify: ');
      return proofHolds(checked, prepared, item, item.inputs);
    },

    verifyBatch(list) {
      // Each item's equation is raised to a random weight. In their product, all terms in γ merge into one, as do
      // those in δ. The weighted inputs are summed as they are read, with 1 as the input for IC₀, so none is kept.
      let icScalars = ic.map(() => 0n);
      const items = listArgument(list, 'verifyBatch: items', (item, what) => {
        const given = fieldsArgument(item, what, ['proof', 'inputs']);
        const { inputs, ...proof } = read(given.proof, given.inputs, `${what}.`);
        const weight = randomWeight();
        icScalars = icScalars.map((sum, j) => sum + weight * (inputs[j - 1] ?? 1n));
        return { ...proof, weight };
      });
      const pairs = items.map(({ a, b, weight }): Pair => [a.mulVartime(weight), b]);
      const weights = items.map(({ weight }) => weight);
      const cPoints = items.map(({ c }) => c);
      pairs.push([G1.msm(ic, icScalars), prepared.minusGamma], [G1.msm(cPoints, weights), prepared.minusDelta]);
      return items.length > 0 && pairingProduct(pairs).equals(alphaBeta.pow(icScalars[0] as bigint));
    },

    toCalldata(proof, inputs) {
      requireEvm(checked, 'toCalldata');
      const item = read(proof, inputs, 'toCalldata: ');
      return writeCalldata(item, item.inputs);
    },

    fromCalldata(calldata) {
      requireEvm(checked, 'fromCalldata');
      const { proof, inputs } = readCalldata(checked, calldata, 'fromCalldata: calldata');
      return { proof, inputs: readInputs(checked, inputs, 'fromCalldata: inputs', format, parsed) };
    },
  });
}

function requireEvm(curve: Curve, call: string): void {
  if (curve.name !== 'bn254')
    refuse('unsupported', call, "bn254, the curve of snarkjs's Solidity verifiers", curve.name);
}
