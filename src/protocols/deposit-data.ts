/** The checks on the entries of a `deposit_data.json`, which `optate/deposit` and the command line share. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { type Bytes, bigEndian, concat, equalBytes } from '../bytes.js';
import type { Curve } from '../curve/types.js';
import { alternatives, describe, refuse, stringArgument } from '../input.js';
import { type BytesOrHex, bytesOrHexArgument, fieldsArgument } from './arguments.js';
import { bls } from './bls/index.js';
import type { SignedMessage } from './bls/types.js';

/** One entry of the file, as parsed JSON. */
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

/** Why one entry is not valid. */
export interface DepositProblem {
  /** The entry's position in the file. */
  readonly index: number;
  /** The field at fault. */
  readonly field: keyof DepositData;
  /** What is wrong with it. */
  readonly message: string;
}

type EntryProblem = Omit<DepositProblem, 'index'>;

/** An entry with everything checked but its signature. `message` is what that signature must be over. */
export interface ExaminedEntry extends SignedMessage<Uint8Array, Uint8Array> {
  readonly problems: readonly EntryProblem[];
}

/** In hex, by the network's name. */
const GENESIS_FORK_VERSIONS: ReadonlyMap<unknown, string> = /* @__PURE__ */ new Map([
  ['mainnet', '00000000'],
  ['sepolia', '90000069'],
  ['holesky', '01017000'],
  ['hoodi', '10000910'],
]);

const FIELDS = [
  'pubkey',
  'withdrawal_credentials',
  'amount',
  'signature',
  'deposit_message_root',
  'deposit_data_root',
  'fork_version',
  'network_name',
] as const;

const MINIMUM_GWEI = 1_000_000_000n;
const DOMAIN_DEPOSIT = [3, 0, 0, 0];

const WRONG_SIGNATURE: EntryProblem = {
  field: 'signature',
  message: "it is not the key's signature of this deposit on this fork",
};

/** SSZ's Merkle root of bytes that are padded with zeros to `chunks` chunks of 32 bytes. `chunks` is a power of two. */
function merkleRoot(bytes: Uint8Array, chunks: number): Bytes {
  if (chunks === 1) return concat(bytes, new Uint8Array(32 - bytes.length));
  const half = chunks / 2;
  const left = merkleRoot(bytes.subarray(0, 32 * half), half);
  const right = merkleRoot(bytes.subarray(32 * half), half);
  return sha256(concat(left, right));
}

function amountArgument(value: unknown, what: string): bigint {
  const isExact =
    typeof value === 'bigint' || Number.isSafeInteger(value) || (typeof value === 'string' && /^\d{1,20}$/.test(value));
  if (!isExact)
    refuse('argument', what, 'whole gwei, as a safe integer, a bigint or a decimal string', describe(value));
  const amount = BigInt(value as number | bigint | string);
  if (amount === BigInt.asUintN(64, amount)) return amount;
  return refuse('range', what, 'a value from 0 to 2^64 − 1', amount < 0n ? 'a negative one' : 'a larger one');
}

/**
 * The genesis fork version, in hex, of a network that is given by name or by that version. Undefined if none is given.
 */
export function networkArgument(value: unknown, what: string): string | undefined {
  if (value === undefined || GENESIS_FORK_VERSIONS.has(value)) return GENESIS_FORK_VERSIONS.get(value);
  if (typeof value === 'string' && /^(0x)?[0-9a-f]{8}$/i.test(value)) return value.slice(-8).toLowerCase();
  const names = alternatives([...GENESIS_FORK_VERSIONS.keys()] as string[]);
  const received = typeof value === 'string' ? 'another string' : describe(value);
  return refuse('argument', what, `${names}, or a fork version of 8 hex digits`, received);
}

/** Whether a network of this name can have this fork version. */
function nameFitsVersion(name: string, version: string): boolean {
  const namedVersion = GENESIS_FORK_VERSIONS.get(name.trim().toLowerCase());
  if (namedVersion !== undefined) return namedVersion === version;
  // An unknown name is another network's, so it cannot have the fork version of a known one.
  return ![...GENESIS_FORK_VERSIONS.values()].includes(version);
}

/**
 * Reads an entry, and checks all but its signature. `network` is the fork version that it must have, if any.
 * Errors call the entry `what`, and a field `prefix` followed by the field's name.
 */
export function examineEntry(entry: unknown, what: string, prefix: string, network: string | undefined): ExaminedEntry {
  const given = fieldsArgument(entry, what, FIELDS, 'an object');
  const field = (name: keyof DepositData, length: number): Uint8Array =>
    bytesOrHexArgument(given[name], prefix + name, length);
  const publicKey = field('pubkey', 48);
  const signature = field('signature', 96);
  const version = bytesToHex(field('fork_version', 4));
  const gwei = amountArgument(given.amount, `${prefix}amount`);
  const amount = bigEndian(gwei, 8).reverse();
  const leaves = concat(merkleRoot(publicKey, 2), field('withdrawal_credentials', 32), merkleRoot(amount, 1));
  const roots = {
    deposit_message_root: merkleRoot(leaves, 4),
    deposit_data_root: merkleRoot(concat(leaves, merkleRoot(signature, 4)), 4),
  };

  const problems: EntryProblem[] = [];
  for (const name of ['deposit_message_root', 'deposit_data_root'] as const) {
    if (!equalBytes(field(name, 32), roots[name]))
      problems.push({ field: name, message: `the entry's fields give ${bytesToHex(roots[name])}` });
  }
  if (gwei < MINIMUM_GWEI)
    problems.push({ field: 'amount', message: 'the deposit contract refuses less than 1 ether' });
  if (typeof given.network_name === 'string') {
    const name = stringArgument(given.network_name, `${prefix}network_name`);
    if (!nameFitsVersion(name, version))
      problems.push({ field: 'network_name', message: `the fork version ${version} is not that network's` });
  }
  if (network !== undefined && network !== version)
    problems.push({ field: 'fork_version', message: `the network asked for has ${network}, not ${version}` });

  // A deposit is valid before genesis too, so its domain takes a validators' root of zeros.
  const forkDataRoot = merkleRoot(hexToBytes(version), 2);
  const domain = Uint8Array.of(...DOMAIN_DEPOSIT, ...forkDataRoot.subarray(0, 28));
  return { publicKey, message: sha256(concat(roots.deposit_message_root, domain)), signature, problems };
}

/** Makes a function that verifies the entries' signatures in one batch, and lists all their problems in order. */
export function problemFinder(curve: Curve): (entries: readonly ExaminedEntry[]) => DepositProblem[] {
  const { findInvalid } = bls(curve, { keys: 'G1', variant: 'pop' });
  return (entries) => {
    const wronglySigned = new Set(findInvalid(entries));
    return entries.flatMap(({ problems }, index) => {
      const all = wronglySigned.has(index) ? [...problems, WRONG_SIGNATURE] : problems;
      return all.map((problem) => ({ index, ...problem }));
    });
  };
}
