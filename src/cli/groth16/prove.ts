import type { Command } from '../command.js';
import { Operand } from '../read.js';
import { OPTIONS, OPTIONS_HELP, outputsOf, runJob } from './proving.js';

export const command: Command = {
  forms: ['KEY WITNESS PROOF PUBLIC', 'KEY WITNESS'],
  help: `Makes a Groth16 proof on BN254 or BLS12-381, from a .zkey and a .wtns.
${OPTIONS_HELP}`,
  options: OPTIONS,

  async run(operands, flags) {
    const outputs = outputsOf(operands, 2);
    const [key, witness] = operands.slice(0, 2).map((path) => new Operand(path)) as [Operand, Operand];
    return runJob(
      { key, secretsName: witness.name, outputs, prove: ({ proveWitness }, options) => proveWitness(witness, options) },
      flags,
    );
  },
};
