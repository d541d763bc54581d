import { hexWord, PROOF_TYPES, requireEvm, writeCalldata } from '../../protocols/groth16/calldata.js';
import { valuesOf } from '../../protocols/groth16/verifier.js';
import { type Command, choiceFlag } from '../command.js';
import type { Source } from '../source.js';
import { reasonFor } from './batch.js';
import { documentsOf, loadKey, OPTIONS, OPTIONS_HELP, verifyOne } from './files.js';
import { openFiles } from './key-file.js';

export const command: Command = {
  forms: ['KEY PUBLIC PROOF', 'KEY PROOF'],
  help: `Verifies a Groth16 proof on BN254, and if it is valid prints the arguments of a Solidity verifier's verifyProof.
Without PUBLIC, the proof's file must hold its inputs.

  --proof-type TYPE        the proof's type in the contract: points (snarkjs, the default), uint256[8] (Semaphore,
                           gnark before 0.15) or bytes (gnark)
${OPTIONS_HELP}`,
  options: { ...OPTIONS, 'proof-type': { type: 'string' } },

  async run(operands, flags) {
    const proofType = choiceFlag(flags, 'proof-type', PROOF_TYPES, 'points');
    const sources = await openFiles(operands, flags);
    const key = await loadKey(sources, flags);
    requireEvm(key.curve, 'key');
    const [, second, third] = sources as [Source, Source, Source?];
    const { statement, valid } = verifyOne(key, third ? documentsOf(key, third, second) : documentsOf(key, second));
    if (!valid) return { valid, lines: [`There is no calldata, since ${reasonFor(statement)}`], details: {} };

    const calldata = writeCalldata(statement.proof, valuesOf(statement.inputs), proofType, hexWord);
    // The output is the arguments alone, with no brackets around them, as snarkjs prints them.
    return { lines: [JSON.stringify(calldata).slice(1, -1)], details: { valid, calldata } };
  },
};
