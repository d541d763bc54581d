/** Ethereum's `deposit_data.json`. Everything that the file states is recomputed. */
import type { Curve } from '../curve/types.js';
import { listArgument, optionsArgument } from '../input.js';
import { curveArgument } from './arguments.js';
import {
  type DepositData,
  type DepositProblem,
  type ExaminedEntry,
  examineEntry,
  networkArgument,
  problemFinder,
} from './deposit-data.js';

export type { DepositData, DepositProblem };

/** Which network the deposits must be for. */
export interface DepositOptions {
  /** A name such as `mainnet`, or a genesis fork version in hex. If absent, the one that each entry names. */
  readonly network?: string | undefined;
}

/**
 * Checks on a file or on one entry. A missing or malformed field throws.
 * You can destructure it: no member uses `this`.
 */
export interface Deposit {
  /** Whether there are entries, and all are valid. */
  verify(data: DepositData | readonly DepositData[]): boolean;
  /** Everything that is wrong, in the order of the entries. */
  findProblems(data: DepositData | readonly DepositData[]): DepositProblem[];
}

/** Verifies Ethereum staking deposits. */
export function deposit(curve: Curve<'bls12_381'>, options?: DepositOptions): Deposit {
  const problemsOf = problemFinder(curveArgument(curve, 'deposit: curve', ['bls12_381']));
  const network = networkArgument(optionsArgument(options, 'deposit', ['network']).network, 'deposit: network');

  function examineAll(data: unknown): ExaminedEntry[] {
    const examine = (entry: unknown, what: string): ExaminedEntry => examineEntry(entry, what, `${what}.`, network);
    return Array.isArray(data) ? listArgument(data, 'deposit: data', examine) : [examine(data, 'deposit: data')];
  }

  return Object.freeze<Deposit>({
    verify(data) {
      const entries = examineAll(data);
      return entries.length > 0 && problemsOf(entries).length === 0;
    },
    findProblems: (data) => problemsOf(examineAll(data)),
  });
}
