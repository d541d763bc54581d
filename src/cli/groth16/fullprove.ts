import { describeFile, startOf } from '../../protocols/groth16/container.js';
import type { Signals } from '../../prover/index.js';
import { type Command, printable, Unusable } from '../command.js';
import { Operand } from '../read.js';
import { Source } from '../source.js';
import { OPTIONS, OPTIONS_HELP, outputsOf, runJob } from './proving.js';

async function readSignals(operand: Operand): Promise<Signals> {
  const start = await operand.start();
  if (/^(zkey|wtns|\0asm)/.test(startOf(start))) {
    const message = `expected the signals in JSON, got ${describeFile(start)}. The order is INPUT CIRCUIT KEY`;
    throw new Unusable(message, 'encoding', operand.name);
  }
  return (await Source.read(operand)).json() as Signals;
}

export const command: Command = {
  forms: ['INPUT CIRCUIT KEY PROOF PUBLIC', 'INPUT CIRCUIT KEY'],
  help: `Makes a Groth16 proof on BN254 or BLS12-381, from the signals in input.json, circom's .wasm and a .zkey. What the
circuit logs goes to standard error.
${OPTIONS_HELP}`,
  options: OPTIONS,

  async run(operands, flags) {
    const outputs = outputsOf(operands, 3);
    const [input, circuit, key] = operands.slice(0, 3).map((path) => new Operand(path)) as [Operand, Operand, Operand];
    const signals = await readSignals(input);
    const log: string[] = [];
    const onLog = (line: string): unknown => log.push(line);
    try {
      return await runJob(
        {
          key,
          circuit,
          secretsName: input.name,
          outputs,
          prove: ({ prove }, options) => prove(signals, { ...options, onLog }),
        },
        flags,
      );
    } finally {
      for (const line of log) console.error(printable(line));
    }
  },
};
