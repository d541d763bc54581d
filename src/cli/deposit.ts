import { bytesToHex } from '@noble/hashes/utils.js';
import { bls12_381 } from '../generated/full/bls12-381.js';
import { bytesOrHexArgument } from '../protocols/arguments.js';
import { type DepositData, examineEntry, networkArgument, problemFinder } from '../protocols/deposit-data.js';
import { type Command, inChunks } from './command.js';
import { Source } from './source.js';

/** What a valid entry deposits. */
interface Summary {
  readonly index: number;
  readonly gwei: string;
  readonly forkVersion: string;
  readonly withdrawalCredentials: string;
}

function summaryOf(entry: DepositData, index: number): Summary {
  const hex = (field: 'fork_version' | 'withdrawal_credentials'): string =>
    `0x${bytesToHex(bytesOrHexArgument(entry[field], field))}`;
  return {
    index,
    gwei: `${BigInt(entry.amount)}`,
    forkVersion: hex('fork_version'),
    withdrawalCredentials: hex('withdrawal_credentials'),
  };
}

function summaryLine({ index, gwei, forkVersion, withdrawalCredentials }: Summary): string {
  return `item ${index}: ${gwei} gwei on fork ${forkVersion}, withdrawal credentials ${withdrawalCredentials}`;
}

export const command: Command = {
  forms: ['FILE'],
  help: `Verifies an Ethereum deposit_data.json, recomputing both roots and the domain. It prints what each valid
entry deposits: check that the withdrawal credentials are yours.

  --network NAME  mainnet, sepolia, holesky, hoodi or a fork version in hex (default: the one each entry names)`,
  options: { network: { type: 'string' } },

  async run([path], flags) {
    const problemsOf = problemFinder(bls12_381);
    const network = networkArgument(flags.network, 'deposit: network');
    const source = await Source.open(path as string);
    const entries = source.items() as DepositData[];
    const problems = inChunks(entries, 'deposits', (chunk, start) => {
      const examined = chunk.map((entry, i) => {
        const what = `item ${start + i}`;
        return source.blame(() => examineEntry(entry, what, `${what} `, network));
      });
      return problemsOf(examined).map((problem) => ({ ...problem, index: start + problem.index }));
    });

    const failed = new Set(problems.map(({ index }) => index));
    const deposits = entries.flatMap((entry, index) => (failed.has(index) ? [] : [summaryOf(entry, index)]));
    const lines = [
      ...deposits.map(summaryLine),
      ...problems.map(({ index, field, message }) => `item ${index} ${field}: ${message}`),
    ];
    return { valid: problems.length === 0, lines, details: { count: entries.length, deposits, problems } };
  },
};
