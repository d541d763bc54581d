/** Ethereum's `deposit_data.json`. Everything that the file states is recomputed. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { type Bytes, bigEndian, concat, equalBytes } from '../bytes.js';
import type { Curve } from '../curve/types.js';
import { alternatives, describe, listArgument, optionsArgument, refuse, stringArgument } from '../input.js';
import { type BytesOrHex, bytesOrHexArgument, curveArgument, fieldsArgument } from './arguments.js';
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
  /** The root of the key, the credentials and the amount. It is recomputed. */
  readonly deposit_message_root: BytesOrHex;
  /** The same with the signature. */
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

/** Which network the deposits must be for. */
export interface DepositOptions {
  /** A name such as `mainnet`, or a genesis fork version in hex. If absent, the one that each entry names. */
  readonly network?: string | undefined;
}

/** Checks on a file or on one entry. A missing or malformed field throws. Members work detached. */
export interface Deposit {
  /** Whether there are entries, and all are valid. */
  verify(data: DepositData | readonly DepositData[]): boolean;
  /** Everything that is wrong, in the order of the entries. */
  findProblems(data: DepositData | readonly DepositData[]): DepositProblem[];
}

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

/** SSZ's Merkle root of bytes that are padded with zeros to a power of two of 32-byte chunks. */
function merkleRoot(bytes: Uint8Array, chunks: number): Bytes {
  if (chunks === 1) return concat(bytes, new Uint8Array(32 - bytes.length));
  return sha256(
    concat(merkleRoot(bytes.subarray(0, 16 * chunks), chunks / 2), merkleRoot(bytes.subarray(16 * chunks), chunks / 2)),
  );
}

function amountArgument(value: unknown, what: string): bigint {
  const isExact =
    typeof value === 'bigint' || Number.isSafeInteger(value) || (typeof value === 'string' && /^\d{1,20}$/.test(value));
  if (!isExact)
    refuse('argument', what, 'whole gwei, as a safe integer, a bigint or a decimal string', describe(value));
  const amount = BigInt(value as number | bigint | string);
  return amount === BigInt.asUintN(64, amount)
    ? amount
    : refuse('range', what, 'a value from 0 to 2^64 − 1', amount < 0n ? 'a negative one' : 'a larger one');
}

function networkArgument(value: unknown): string | undefined {
  if (value === undefined || GENESIS_FORK_VERSIONS.has(value)) return GENESIS_FORK_VERSIONS.get(value);
  if (typeof value === 'string' && /^(0x)?[0-9a-f]{8}$/i.test(value)) return value.slice(-8).toLowerCase();
  const names = alternatives([...GENESIS_FORK_VERSIONS.keys()] as string[]);
  return refuse(
    'argument',
    'deposit: network',
    `${names}, or a fork version of 8 hex digits`,
    typeof value === 'string' ? 'another string' : describe(value),
  );
}

interface Examined extends SignedMessage<Uint8Array, Uint8Array> {
  readonly problems: Omit<DepositProblem, 'index'>[];
}

/** Checks all but the signature, and gives what that must be over. */
function examine(entry: unknown, what: string, network: string | undefined): Examined {
  const given = fieldsArgument(entry, what, FIELDS, 'an object');
  const field = (name: keyof DepositData, length: number): Uint8Array =>
    bytesOrHexArgument(given[name], `${what}.${name}`, length);
  const [publicKey, signature, version] = [
    field('pubkey', 48),
    field('signature', 96),
    bytesToHex(field('fork_version', 4)),
  ];
  const gwei = amountArgument(given.amount, `${what}.amount`);
  const amount = bigEndian(gwei, 8).reverse();
  const leaves = concat(merkleRoot(publicKey, 2), field('withdrawal_credentials', 32), merkleRoot(amount, 1));
  const roots = {
    deposit_message_root: merkleRoot(leaves, 4),
    deposit_data_root: merkleRoot(concat(leaves, merkleRoot(signature, 4)), 4),
  };

  const problems: Examined['problems'] = [];
  for (const name of ['deposit_message_root', 'deposit_data_root'] as const) {
    if (!equalBytes(field(name, 32), roots[name]))
      problems.push({ field: name, message: `the entry's fields give ${bytesToHex(roots[name])}` });
  }
  if (gwei < MINIMUM_GWEI)
    problems.push({ field: 'amount', message: 'the deposit contract refuses less than 1 ether' });
  if (typeof given.network_name === 'string') {
    const named = GENESIS_FORK_VERSIONS.get(
      stringArgument(given.network_name, `${what}.network_name`).trim().toLowerCase(),
    );
    // A name that we do not know is another network's, so it cannot have a fork version that we do know.
    if (named ? named !== version : [...GENESIS_FORK_VERSIONS.values()].includes(version)) {
      problems.push({ field: 'network_name', message: `the fork version ${version} is not that network's` });
    }
  }
  if ((network ?? version) !== version)
    problems.push({ field: 'fork_version', message: `the network asked for has ${network}, not ${version}` });

  // A deposit is valid before genesis too, so its domain takes a validators' root of zeros.
  const domain = Uint8Array.of(...DOMAIN_DEPOSIT, ...merkleRoot(hexToBytes(version), 2).subarray(0, 28));
  return { publicKey, message: sha256(concat(roots.deposit_message_root, domain)), signature, problems };
}

/** Verifies Ethereum staking deposits. */
export function deposit(curve: Curve<'bls12_381'>, options?: DepositOptions): Deposit {
  const { findInvalid } = bls(curveArgument(curve, 'deposit: curve', ['bls12_381']), { keys: 'G1', variant: 'pop' });
  const network = networkArgument(optionsArgument(options, 'deposit', ['network']).network);

  /** The problems of each entry. */
  function examineAll(data: unknown): Examined['problems'][] {
    const read = (entry: unknown, what: string): Examined => examine(entry, what, network);
    const entries = Array.isArray(data) ? listArgument(data, 'deposit: data', read) : [read(data, 'deposit: data')];
    for (const index of findInvalid(entries)) {
      entries[index]?.problems.push({
        field: 'signature',
        message: "it is not the key's signature of this deposit on this fork",
      });
    }
    return entries.map(({ problems }) => problems);
  }

  return Object.freeze<Deposit>({
    verify(data) {
      const entries = examineAll(data);
      return entries.length > 0 && entries.every((problems) => problems.length === 0);
    },
    findProblems: (data) =>
      examineAll(data).flatMap((problems, index) => problems.map((problem) => ({ index, ...problem }))),
  });
}
