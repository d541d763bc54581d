/** The checks on the entries of a `deposit_data.json`, which `optate/deposit` and the command line share. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { type Bytes, bigEndian, concat, equalBytes } from '../../bytes.js';
import type { Curve } from '../../curve/types.js';
import { describe, refuse, stringArgument } from '../../input.js';
import { bytesOrHexArgument, fieldsArgument } from '../arguments.js';
import { bls } from '../bls/index.js';
import type { Bls, SignedMessage } from '../bls/types.js';
import { amountProblem, credentialsProblem } from './credentials.js';
import { laterForkProblem, nameFitsVersion } from './networks.js';
import type { DepositData, DepositProblem } from './types.js';

type EntryProblem = Omit<DepositProblem, 'index'>;

/** What the caller asks of every entry. */
export interface Expectations {
  /** A genesis fork version, in hex. */
  readonly network: string | undefined;
  /** How the caller names a network, for an error. */
  readonly networkOption: string;
  readonly withdrawalAddress: Uint8Array | undefined;
  readonly allowTopUps: boolean;
}

/** An entry with everything checked but its signature. `message` is what that signature must be over. */
export interface ExaminedEntry extends SignedMessage<Uint8Array, Uint8Array> {
  readonly credentials: Uint8Array;
  readonly gwei: bigint;
  /** In hex. */
  readonly forkVersion: string;
  readonly problems: readonly EntryProblem[];
}

const FIELDS = [
  'pubkey',
  'withdrawal_credentials',
  'amount',
  'value',
  'signature',
  'deposit_message_root',
  'deposit_data_root',
  'fork_version',
  'network_name',
  'eth2_network_name',
] as const;

type Fields = Readonly<Record<(typeof FIELDS)[number], unknown>>;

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

/** The entry's own fork version, or else that of the network that was asked for. */
function forkVersionOf({ fork_version }: Fields, what: string, { network, networkOption }: Expectations): string {
  if (fork_version !== undefined) return bytesToHex(bytesOrHexArgument(fork_version, what, 4));
  return (
    network ?? refuse('argument', what, 'bytes or hex', 'none', { hint: `Name the network with ${networkOption}` })
  );
}

/** A problem with a field, if there is a message. */
function problemWith(field: keyof DepositData, message: string | undefined): EntryProblem[] {
  return message === undefined ? [] : [{ field, message }];
}

function networkProblems(given: Fields, prefix: string, version: string, network: string | undefined): EntryProblem[] {
  const isMisnamed = (['network_name', 'eth2_network_name'] as const).some((field) => {
    const name = given[field];
    return typeof name === 'string' && !nameFitsVersion(stringArgument(name, prefix + field), version);
  });
  const mismatch = network === version ? undefined : `the network asked for has ${network}, not ${version}`;
  return [
    ...problemWith('network_name', isMisnamed ? `the fork version ${version} is not that network's` : undefined),
    ...problemWith('fork_version', network === undefined ? laterForkProblem(version) : mismatch),
  ];
}

/**
 * Reads an entry, and checks all that needs neither a pairing nor the other entries. Errors call the entry `what`, and a
 * field `prefix` followed by the field's name.
 */
export function examineEntry(entry: unknown, what: string, prefix: string, expected: Expectations): ExaminedEntry {
  const given = fieldsArgument(entry, what, FIELDS, 'an object');
  const field = (name: keyof DepositData, length: number): Uint8Array =>
    bytesOrHexArgument(given[name], prefix + name, length);
  const publicKey = field('pubkey', 48);
  const signature = field('signature', 96);
  const forkVersion = forkVersionOf(given, `${prefix}fork_version`, expected);
  const amountField = given.amount === undefined && given.value !== undefined ? 'value' : 'amount';
  const gwei = amountArgument(given[amountField], prefix + amountField);
  const credentials = field('withdrawal_credentials', 32);

  const leaves = concat(merkleRoot(publicKey, 2), credentials, merkleRoot(bigEndian(gwei, 8).reverse(), 1));
  const messageRoot = merkleRoot(leaves, 4);
  const dataRoot = merkleRoot(concat(leaves, merkleRoot(signature, 4)), 4);
  function rootProblems(name: 'deposit_message_root' | 'deposit_data_root', root: Uint8Array): EntryProblem[] {
    const isRight = given[name] === undefined || equalBytes(field(name, 32), root);
    return problemWith(name, isRight ? undefined : `the entry's fields give ${bytesToHex(root)}`);
  }
  const problems = [
    ...rootProblems('deposit_message_root', messageRoot),
    ...rootProblems('deposit_data_root', dataRoot),
    ...problemWith('withdrawal_credentials', credentialsProblem(credentials, expected.withdrawalAddress)),
    ...problemWith('amount', amountProblem(gwei, credentials)),
    ...networkProblems(given, prefix, forkVersion, expected.network),
  ];

  // A deposit is valid before genesis too, so its domain takes a validators' root of zeros.
  const forkDataRoot = merkleRoot(hexToBytes(forkVersion), 2);
  const domain = Uint8Array.of(...DOMAIN_DEPOSIT, ...forkDataRoot.subarray(0, 28));
  const message = sha256(concat(messageRoot, domain));
  return { publicKey, message, signature, credentials, gwei, forkVersion, problems };
}

/** The entries, with a problem added to each that has none yet but whose key is that of an earlier one. */
export function withRepeats(entries: readonly ExaminedEntry[], { allowTopUps }: Expectations): ExaminedEntry[] {
  const firsts = new Map<string, number>();
  return entries.map((entry, index) => {
    const key = bytesToHex(entry.publicKey);
    const first = firsts.get(key);
    if (first === undefined) {
      firsts.set(key, index);
      return entry;
    }
    const isTopUp = equalBytes((entries[first] as ExaminedEntry).credentials, entry.credentials);
    if (entry.problems.length > 0 || (isTopUp && allowTopUps)) return entry;
    const effect = isTopUp
      ? 'this only adds ether to that validator'
      : 'the chain would ignore these other credentials';
    const repeat: EntryProblem = { field: 'pubkey', message: `it is the key of item ${first} too, so ${effect}` };
    return { ...entry, problems: [repeat] };
  });
}

/** The signatures that deposits have. */
export function depositScheme(curve: Curve): Bls {
  return bls(curve, { keys: 'G1', variant: 'pop' });
}

/** Verifies the entries' signatures in one batch, and lists all their problems in order. */
export function problemsOf({ findInvalid }: Bls, entries: readonly ExaminedEntry[]): DepositProblem[] {
  const wronglySigned = new Set(findInvalid(entries));
  return entries.flatMap(({ problems }, index) => {
    const all = wronglySigned.has(index) ? [...problems, WRONG_SIGNATURE] : problems;
    return all.map((problem) => ({ index, ...problem }));
  });
}
