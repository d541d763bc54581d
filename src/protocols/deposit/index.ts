/** Ethereum's `deposit_data.json`. Everything that the file states is recomputed. */
import type { Curve } from '../../curve/types.js';
import { describe, listArgument, optionsArgument, refuse } from '../../input.js';
import { bytesOrHexArgument, curveArgument } from '../arguments.js';
import {
  depositScheme,
  type ExaminedEntry,
  type Expectations,
  examineEntry,
  problemsOf,
  withRepeats,
} from './entry.js';
import { networkArgument } from './networks.js';
import type { Deposit, DepositOptions } from './types.js';

export type { Deposit, DepositData, DepositEntry, DepositOptions, DepositProblem } from './types.js';

function expectationsOf(options: unknown): Expectations {
  const given = optionsArgument(options, 'deposit', ['network', 'withdrawalAddress', 'allowTopUps']);
  const { withdrawalAddress: address, allowTopUps = false } = given;
  if (typeof allowTopUps !== 'boolean') refuse('argument', 'deposit: allowTopUps', 'a boolean', describe(allowTopUps));
  return {
    network: networkArgument(given.network, 'deposit: network'),
    networkOption: 'the option network',
    withdrawalAddress:
      address === undefined ? undefined : bytesOrHexArgument(address, 'deposit: withdrawalAddress', 20),
    allowTopUps,
  };
}

/** Verifies Ethereum staking deposits. */
export function deposit(curve: Curve<'bls12_381'>, options?: DepositOptions): Deposit {
  const scheme = depositScheme(curveArgument(curve, 'deposit: curve', ['bls12_381']));
  const expected = expectationsOf(options);

  function examineAll(data: unknown): ExaminedEntry[] {
    const examine = (entry: unknown, what: string): ExaminedEntry => examineEntry(entry, what, `${what}.`, expected);
    if (!Array.isArray(data)) return [examine(data, 'deposit: data')];
    return withRepeats(listArgument(data, 'deposit: data', examine), expected);
  }

  return Object.freeze<Deposit>({
    verify(data) {
      const entries = examineAll(data);
      return entries.every(({ problems }) => problems.length === 0) && scheme.verifyBatch(entries);
    },
    findProblems: (data) => problemsOf(scheme, examineAll(data)),
  });
}
