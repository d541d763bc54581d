/** A chain's info: its signature scheme, its key and its clock. */
import { sha256 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, type CHash } from '@noble/hashes/utils.js';
import { bigEndian, equalBytes } from '../../bytes.js';
import type { CurveName } from '../../curve/types.js';
import { alternatives, describe, isBytes, refuse, stringArgument, utf8 } from '../../input.js';
import { type AnyPoint, bytesOrHexArgument, curveArgument, integerArgument, joined, unlessBad } from '../arguments.js';
import { Suite, type SuiteOptions } from '../suite.js';
import { documentFields, integerField } from './fields.js';

interface Scheme extends SuiteOptions {
  readonly curve: CurveName;
  /** Hashes a round's message, and then hashes that to the curve. SHA-256 if absent. */
  readonly hash?: CHash;
  /** Whether a round's message includes the signature of the round before. */
  readonly chained?: true;
}

const G2_TAG = 'BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_';

const SCHEMES: Readonly<Record<string, Scheme>> = {
  'pedersen-bls-chained': { curve: 'bls12_381', keys: 'G1', dst: G2_TAG, chained: true },
  'pedersen-bls-unchained': { curve: 'bls12_381', keys: 'G1', dst: G2_TAG },
  // This scheme hashes to G1, yet with the tag of G2.
  'bls-unchained-on-g1': { curve: 'bls12_381', keys: 'G2', dst: G2_TAG },
  'bls-unchained-g1-rfc9380': { curve: 'bls12_381', keys: 'G2', dst: 'BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_' },
  'bls-bn254-unchained-on-g1': {
    curve: 'bn254',
    keys: 'G2',
    dst: 'BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_',
    hash: keccak_256,
    format: 'evm',
  },
};

/** Whether a key's bytes are laid out as a point of G2. On BLS12-381 the first bit marks a compressed point. */
function isInG2(key: unknown): boolean {
  const bytes = typeof key === 'string' || isBytes(key) ? unlessBad(() => bytesOrHexArgument(key, 'key')) : undefined;
  return bytes?.length === 128 || (bytes?.length === 96 && (bytes[0] as number) >= 0x80);
}

type NamedScheme = Scheme & { readonly id: string };

/** The scheme that a chain's info names. Errors call the info `infoName`. */
export function schemeOf(info: Readonly<Record<string, unknown>>, infoName: string): NamedScheme {
  const what = `${infoName}.schemeID`;
  // Chains from before there were several schemes name none.
  const named = info.schemeID ?? info.scheme ?? undefined;
  if (named === undefined && isInG2(info.public_key)) {
    const hint =
      "The schemeID is missing, and the key is in G2, so it is not 'pedersen-bls-chained'. Copy it from the chain's /info";
    refuse('argument', what, "the scheme's name", 'none', { hint });
  }
  const id = named ?? 'pedersen-bls-chained';
  if (typeof id !== 'string') refuse('argument', what, 'a name', describe(id));
  if (!Object.hasOwn(SCHEMES, id)) refuse('unsupported', what, alternatives(Object.keys(SCHEMES)), 'another');
  return { ...(SCHEMES[id] as Scheme), id };
}

const INFO_FIELDS = [
  'public_key',
  'period',
  'genesis_time',
  'schemeID',
  'hash',
  'groupHash',
  'metadata',
  'scheme',
  'chain_hash',
  'genesis_seed',
  'beacon_id',
] as const;

/**
 * The milliseconds of a `Date` from any realm, ignoring methods that it overrides. Any other value is returned as it
 * is.
 */
function timeIn(date: unknown): unknown {
  try {
    return Date.prototype.getTime.call(date);
  } catch {
    return date;
  }
}

/** The latest time that a `Date` holds, in milliseconds. */
const END_OF_TIME = 8.64e15;

/** The chains whose keys were destroyed, by hash. */
const STOPPED: Readonly<Record<string, { readonly name: string; readonly lastDay: string }>> = {
  dbd506d6ef76e5f386f41c651dcb808c5bcbd75471cc4eafa3f4df7ad4e4c493: { name: 'fastnet', lastDay: '2024-11-06' },
};

export class Chain {
  readonly scheme: NamedScheme;
  readonly suite: Suite;
  /** The chain's public key, or undefined if the info's bytes are not a valid key. */
  readonly key: AnyPoint | undefined;
  /** The info's `public_key` as it was given, so that a later call can say why it is not valid. */
  readonly keyInput: unknown;
  /** The chain's hash in hex, if the info has one. */
  readonly hash: string | undefined;
  /** The time between rounds and the time of round 1, in seconds, if the info has them. */
  readonly #clock: { readonly period: number; readonly genesis: number } | undefined;

  /** Takes the field names of both versions of drand's HTTP API. Errors call the info `what`. */
  constructor(curve: unknown, chainInfo: unknown, what: string) {
    const info = documentFields(chainInfo, what, INFO_FIELDS, "a chain's info");
    this.scheme = schemeOf(info, what);
    this.suite = new Suite(
      curveArgument(curve, `drand: curve for ${this.scheme.id}`, [this.scheme.curve]),
      this.scheme,
    );
    if (info.public_key === undefined) refuse('argument', `${what}.public_key`, 'bytes or hex', 'none');
    this.keyInput = isBytes(info.public_key)
      ? bytesOrHexArgument(info.public_key, `${what}.public_key`)
      : info.public_key;
    this.key = unlessBad(() => this.suite.key(this.keyInput, `${what}.public_key`));

    if (info.period !== undefined || info.genesis_time !== undefined) {
      const period = integerField(info.period, `${what}.period`, 1, 2 ** 32 - 1);
      const genesis = integerField(info.genesis_time, `${what}.genesis_time`, 0, END_OF_TIME / 1000);
      this.#clock = { period, genesis };
    }

    const given = info.hash ?? info.chain_hash;
    if (given === undefined) return;
    const hash = bytesOrHexArgument(given, `${what}.hash`, 32);
    this.hash = bytesToHex(hash);
    // Without a key nothing verifies. With one, a hash that cannot be checked must not be trusted.
    if (!this.key) return;
    const { period, genesis } = this.#requireClock(what);
    const seed = bytesOrHexArgument(info.groupHash ?? info.genesis_seed, `${what}.groupHash`);
    const name = (info.metadata as { beaconID?: unknown } | undefined)?.beaconID ?? info.beacon_id ?? 'default';
    if (typeof name !== 'string') refuse('argument', `${what}.metadata.beaconID`, 'a string', describe(name));
    const nameBytes = utf8(name === 'default' ? '' : stringArgument(name, `${what}.metadata.beaconID`));
    const keyBytes = this.suite.encode(this.key);
    const computed = sha256(joined(what, bigEndian(period, 4), bigEndian(genesis, 8), keyBytes, seed, nameBytes));
    if (!equalBytes(computed, hash))
      refuse('argument', `${what}.hash`, `${bytesToHex(computed)}, the hash of its other fields`, this.hash);
  }

  /** The bytes in a beacon's signature. */
  get signatureLength(): number {
    return this.suite.encode(this.suite.signatureGroup.identity).length;
  }

  /** The message that the chain signs in a round. */
  message(round: number, previousSignature: Uint8Array = new Uint8Array()): Uint8Array {
    const digest = this.scheme.hash ?? sha256;
    return digest(joined('drand: previous_signature', previousSignature, bigEndian(round, 8)));
  }

  /** The point that the chain signs in a round of an unchained scheme. */
  target(round: number): AnyPoint {
    return this.suite.hash(this.message(round));
  }

  roundAt(date: unknown): number {
    const { period, genesis } = this.#requireClock('roundAt: chainInfo');
    const time = timeIn(date);
    if (typeof time !== 'number')
      refuse('argument', 'roundAt: date', 'a Date or milliseconds since 1970', describe(date));
    if (!(time >= 1000 * genesis && time <= END_OF_TIME)) {
      const got = Math.abs(time) <= END_OF_TIME ? new Date(time).toISOString() : `${time}`;
      const start = new Date(1000 * genesis).toISOString();
      refuse('range', 'roundAt: date', `a valid date from the chain's start, ${start}, on`, got);
    }
    const step = BigInt(1000 * period);
    const elapsed = BigInt(Math.ceil(time) - 1000 * genesis);
    // The division rounds up, so that a timelock never opens early.
    return Number((elapsed + step - 1n) / step) + 1;
  }

  timeOf(round: unknown): Date {
    const { period, genesis } = this.#requireClock('timeOf: chainInfo');
    const last = Math.floor((END_OF_TIME / 1000 - genesis) / period) + 1;
    const roundsBefore = integerArgument(round, 'timeOf: round', 1, last) - 1;
    return new Date(1000 * (genesis + roundsBefore * period));
  }

  /** Refuses a round that will never come, because the chain has stopped. */
  requireRunning(round: number, what: string): void {
    const stopped = STOPPED[this.hash ?? ''];
    if (!stopped) return;
    const { name, lastDay } = stopped;
    const last = this.roundAt(Date.parse(`${lastDay}T24:00Z`)) - 1;
    const hint = `The keys of ${name} were destroyed on ${lastDay}, so the file could never be opened. Use quicknet`;
    if (round > last) refuse('range', what, `at most ${last}, for a chain that has stopped`, `${round}`, { hint });
  }

  #requireClock(what: string): { readonly period: number; readonly genesis: number } {
    return this.#clock ?? refuse('argument', what, 'its period and genesis_time', 'neither');
  }
}
