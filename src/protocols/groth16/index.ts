/** Verification of Groth16 proofs. */
import type { Curve } from '../../curve/types.js';
import { choiceArgument, describe, listLength, optionsArgument, refuse } from '../../input.js';
import { curveArgument, integerArgument, recordArgument } from '../arguments.js';
import { hexWord, PROOF_TYPES, readCalldata, requireEvm, writeCalldata } from './calldata.js';
import { readInputs, requireInRange } from './inputs.js';
import { requireSafeKey } from './model.js';
import { ProofQueue } from './postponed.js';
import { INPUTS_FIELDS, readKey } from './read.js';
import type { Groth16, Groth16Document, Groth16Options } from './types.js';
import { OWN_INPUTS, type Statement, Verifier, valuesOf } from './verifier.js';

export type {
  Calldata,
  CalldataOptions,
  Groth16,
  Groth16Document,
  Groth16Inputs,
  Groth16Options,
  SnarkjsProof,
} from './types.js';

/** The most proofs of a batch whose points are decoded together. */
const BLOCK_PROOFS = 1024;

/** Such a block holds its proofs' public inputs too, so it ends once it has this many. */
const BLOCK_INPUTS = 2 ** 16;

/** An item uses its proof's own inputs only if `proof` is its one field. Any other could be a misspelt `inputs`. */
function inputsOfItem(item: Readonly<Record<string, unknown>>): unknown {
  const field = INPUTS_FIELDS.find((name) => name in item);
  if (field) return item[field];
  return Object.keys(item).length === 1 ? OWN_INPUTS : undefined;
}

/** Prepares a verification key, once for any number of proofs. */
export function groth16(
  curve: Curve<'bn254'> | Curve<'bls12_381'>,
  key: Groth16Document,
  options?: Groth16Options,
): Groth16 {
  const checked = curveArgument(curve, 'groth16: curve', ['bn254', 'bls12_381']);
  const settings = optionsArgument(options, 'groth16', ['format', 'allowUnsafeKey']);
  const { format: name = 'snarkjs', allowUnsafeKey = false } = settings;
  const chosen = choiceArgument(name, 'groth16: format', ['snarkjs', 'gnark', 'arkworks']);
  const format = chosen === 'snarkjs' ? undefined : chosen;
  if (typeof allowUnsafeKey !== 'boolean')
    refuse('argument', 'groth16: allowUnsafeKey', 'a boolean', describe(allowUnsafeKey));

  const parsed = readKey(checked, key, 'groth16: key', format);
  if (!allowUnsafeKey) requireSafeKey(parsed, 'groth16: key', 'set allowUnsafeKey');
  const verifier = new Verifier(checked, parsed, format);
  const { inputCount } = verifier;

  function verifyBatch(list: unknown): boolean {
    const length = listLength(list, 'verifyBatch: items');
    let first: Statement | undefined;

    function readBlock(start: number, end: number): Statement[] {
      const queue = new ProofQueue(checked);
      try {
        return Array.from({ length: end - start }, (_, i) => {
          const what = `verifyBatch: items[${start + i}]`;
          const item = recordArgument((list as unknown[])[start + i], what, 'an object {proof, inputs}');
          return verifier.read(item.proof, inputsOfItem(item), `${what}.`, queue);
        });
      } finally {
        // If an earlier proof has a bad point, this throws its error in place of a later item's.
        queue.decode();
      }
    }

    function* statements(): Generator<Statement> {
      const size = Math.ceil(Math.min(BLOCK_PROOFS, BLOCK_INPUTS / (inputCount + 1)));
      for (let start = 0; start < length; start += size) {
        const block = readBlock(start, Math.min(start + size, length));
        first ??= block[0];
        yield* block;
      }
    }

    if (verifier.allHold(statements())) return true;
    // A caller who has the byte order wrong has it wrong throughout.
    if (first) verifier.requireByteOrder(first);
    return false;
  }

  function toCalldata(proof: unknown, inputs: unknown, contract?: unknown): unknown[] {
    requireEvm(checked, 'toCalldata');
    const statement = verifier.read(proof, inputs === undefined ? OWN_INPUTS : inputs, 'toCalldata: ');
    const values = valuesOf(statement.inputs);
    if (contract === undefined) return writeCalldata(statement.proof, values, 'points', hexWord);

    const given = optionsArgument(contract, 'toCalldata', ['proofType', 'inputCount']);
    const proofType = choiceArgument(given.proofType, 'toCalldata: proofType', PROOF_TYPES);
    const count = integerArgument(given.inputCount ?? inputCount, 'toCalldata: inputCount', 0);
    if (count !== inputCount) refuse('length', 'toCalldata: inputCount', `the key's ${inputCount}`, `${count}`);
    return writeCalldata(statement.proof, values, proofType, (word) => word);
  }

  return Object.freeze<Groth16>({
    inputCount,
    verify: (proof: unknown, ...rest: unknown[]) =>
      verifier.verify(verifier.read(proof, rest.length > 0 ? rest[0] : OWN_INPUTS, 'verify: ')),
    verifyBatch,
    // The options decide the result's shape, as the overloads say.
    toCalldata: toCalldata as Groth16['toCalldata'],

    fromCalldata(calldata) {
      requireEvm(checked, 'fromCalldata');
      const { proof, inputs: words } = readCalldata(checked, calldata, 'fromCalldata: calldata', inputCount);
      const inputs = valuesOf(readInputs(checked, words, 'fromCalldata: inputs', format, parsed));
      requireInRange(checked, inputs, 'fromCalldata: inputs');
      return { proof, inputs };
    },
  });
}
