/** The public types of `optate/deposit`. */
import type { BytesOrHex } from '../arguments.js';

/** One entry of the file that Ethereum's deposit tool writes, as parsed JSON. */
export interface DepositData {
  /** The validator's public key: 48 bytes. */
  readonly pubkey: BytesOrHex;
  /** Who may withdraw: 32 bytes. */
  readonly withdrawal_credentials: BytesOrHex;
  /** In gwei: a safe integer, a `bigint` or a decimal string. */
  readonly amount: number | bigint | string;
  /** The validator's signature: 96 bytes. */
  readonly signature: BytesOrHex;
  /** The SSZ root of the key, the credentials and the amount. It is recomputed. */
  readonly deposit_message_root: BytesOrHex;
  /** The SSZ root of the key, the credentials, the amount and the signature. It is recomputed. */
  readonly deposit_data_root: BytesOrHex;
  /** The network's genesis fork version: 4 bytes. */
  readonly fork_version: BytesOrHex;
  /** Checked against `fork_version` if present. */
  readonly network_name?: string;
}

/**
 * An entry from any tool. It may lack the roots, and `fork_version` too if the option `network` is given. ethdo calls
 * the amount `value`, and older files call the network `eth2_network_name`.
 */
export type DepositEntry = Pick<DepositData, 'pubkey' | 'withdrawal_credentials' | 'signature'> &
  Partial<DepositData> & { readonly value?: DepositData['amount']; readonly eth2_network_name?: string };

/** Why one entry is not valid. */
export interface DepositProblem {
  /** The entry's position in the file. */
  readonly index: number;
  /** The field at fault, by its name in {@link DepositData}. */
  readonly field: keyof DepositData;
  /** What is wrong with it. */
  readonly message: string;
}

/** What the deposits must be. */
export interface DepositOptions {
  /** A name such as `mainnet`, or a genesis fork version in hex. If absent, the one that each entry names. */
  readonly network?: string | undefined;
  /** The address that every entry must pay its withdrawals to: 20 bytes. */
  readonly withdrawalAddress?: BytesOrHex | undefined;
  /** Accepts a key that appears again with the same credentials, which adds ether to the same validator. */
  readonly allowTopUps?: boolean | undefined;
}

/**
 * Checks on a file or on one entry. A missing or malformed field throws.
 * You can destructure it: no member uses `this`.
 */
export interface Deposit {
  /** Whether there are entries, and all are valid. */
  verify(data: DepositData | DepositEntry | readonly (DepositData | DepositEntry)[]): boolean;
  /** Everything that is wrong, in the order of the entries. */
  findProblems(data: DepositData | DepositEntry | readonly (DepositData | DepositEntry)[]): DepositProblem[];
}
