/** drand's beacons and timelock encryption. Nothing here touches the network. */
import type { Bytes } from '../../bytes.js';
import type { Curve, CurveName } from '../../curve/types.js';
import { type ErrorCode, OptateError } from '../../errors.js';
import { listArgument, refuse } from '../../input.js';
import { type BytesOrHex, bytesOrHexArgument, fieldsArgument, integerArgument } from '../arguments.js';
import { beaconFields, type VerifiedBeacon, verifyBeacons } from './beacon.js';
import { Chain } from './chain.js';
import { locksOf } from './header.js';
import { FILE_KEY_BYTES, unwrap, wrap } from './tlock.js';

/** A chain's `/info`, as parsed JSON. */
export interface ChainInfo {
  /** The key that the chain's beacons verify under. */
  readonly public_key: BytesOrHex;
  /** The signature scheme, `pedersen-bls-chained` if absent. */
  readonly schemeID?: string;
  /** The seconds between rounds. Needed for dates, and to check `hash`. */
  readonly period?: number;
  /** The time of round 1, in seconds since 1970. Needed for dates, and to check `hash`. */
  readonly genesis_time?: number;
  /** The chain's hash, which is checked against the other fields. Needed to encrypt. */
  readonly hash?: BytesOrHex;
  /** The chain's genesis seed. Needed to check `hash`. */
  readonly groupHash?: BytesOrHex;
  /** The chain's name, which is part of `hash` too. */
  readonly metadata?: { readonly beaconID?: string };
  /** `schemeID` in the v2 API. */
  readonly scheme?: string;
  /** `hash` in the v2 API. */
  readonly chain_hash?: BytesOrHex;
  /** `groupHash` in the v2 API. */
  readonly genesis_seed?: BytesOrHex;
  /** `metadata.beaconID` in the v2 API. */
  readonly beacon_id?: string;
}

/** One round's beacon, as parsed JSON. */
export interface Beacon {
  /** The round's number, from 1. */
  readonly round: number;
  /** The chain's signature on the round. */
  readonly signature: BytesOrHex;
  /** The signature of the round before. Needed on a chained scheme. */
  readonly previous_signature?: BytesOrHex;
  /** The SHA-256 of the signature. Checked if present. */
  readonly randomness?: BytesOrHex;
}

/** A beacon as parsed JSON, where the round may be in a string, or as JSON text. */
export type BeaconInput = Beacon | (Omit<Beacon, 'round'> & { readonly round: number | string }) | string;

/** A stanza of an age header. */
export interface Stanza {
  /** The stanza's type, and then its arguments. */
  readonly args: string[];
  /** The wrapped file key. */
  readonly body: Uint8Array;
}

/** One drand chain. You can destructure it: no member uses `this`. */
export interface Drand {
  /** Whether the chain made this beacon. False if its key or the signature does not decode. */
  verify(beacon: BeaconInput): boolean;
  /** The 32 random bytes of a beacon. Unless it verifies, this throws `argument` and says why. */
  randomness(beacon: BeaconInput): Bytes;
  /** The first round that is published at or after a date, or a time in milliseconds. */
  roundAt(date: Date | number): number;
  /** When a round is published. */
  timeOf(round: number): Date;
  /** A recipient for `age-encryption`: anyone can decrypt once the round is published, and nobody before. */
  recipient(round: number): { wrapFileKey(fileKey: Uint8Array): Stanza[] };
  /** The round whose beacon opens a timelocked file, which may be in ASCII armour. */
  roundOf(file: Uint8Array | string): number;
  /** An identity for `age-encryption`, which opens files that were locked to this beacon's round. */
  identity(beacon: BeaconInput): { unwrapFileKey(stanzas: readonly Stanza[]): Bytes | null };
}

/** Reads and verifies the `beacon` argument of a call. A string says why it is not valid. */
function verified(chain: Chain, beacon: unknown, call: string): VerifiedBeacon | string {
  const what = `${call}: beacon`;
  return verifyBeacons(chain, [beaconFields(beacon, what)], () => `${what}.`)[0] as VerifiedBeacon | string;
}

function requireVerified(chain: Chain, beacon: unknown, call: string, code: ErrorCode): VerifiedBeacon {
  const result = verified(chain, beacon, call);
  if (typeof result !== 'string') return result;
  return refuse(code, `${call}: beacon`, 'a beacon of this chain', 'one that does not verify', { hint: result });
}

/** The earliest round of this chain that a file is locked to. */
function roundOf({ hash }: Chain, file: unknown): number {
  const what = 'roundOf: file';
  const locks = locksOf(file, what);
  const rounds = locks.filter(({ chain }) => hash === undefined || chain === hash).map(({ round }) => round);
  if (rounds.length > 0) return rounds.reduce((earliest, round) => Math.min(earliest, round));
  const received = locks[0] ? `one for the chain ${locks[0].chain}` : 'one with no timelock';
  return refuse('argument', what, 'a file that is timelocked on this chain', received);
}

function requireTimelock({ scheme }: Chain, call: string): void {
  if (scheme.chained || scheme.curve !== 'bls12_381') {
    refuse(
      'unsupported',
      `${call}: chainInfo`,
      'an unchained scheme on bls12_381, such as that of quicknet',
      scheme.id,
    );
  }
}

/**
 * The chain that `chainInfo` describes, as parsed JSON or as its text. The curve is `bn254` for evmnet's scheme, and
 * `bls12_381` for the others.
 */
export function drand<N extends CurveName>(curve: Curve<N>, chainInfo: ChainInfo | string): Drand {
  const chain = new Chain(curve, chainInfo, 'drand: chainInfo');
  const { suite } = chain;

  return Object.freeze<Drand>({
    verify: (beacon) => typeof verified(chain, beacon, 'verify') !== 'string',
    randomness: (beacon) => requireVerified(chain, beacon, 'randomness', 'argument').randomness,
    roundAt: (date) => chain.roundAt(date),
    timeOf: (round) => chain.timeOf(round),
    roundOf: (file) => roundOf(chain, file),

    recipient(round) {
      requireTimelock(chain, 'recipient');
      const target = chain.target(integerArgument(round, 'recipient: round', 1));
      const key = chain.key ?? suite.key(chain.keyInput, 'recipient: chainInfo.public_key');
      const hash =
        chain.hash ?? refuse('argument', 'recipient: chainInfo', 'its hash, which goes into the file', 'none');
      chain.requireRunning(round, 'recipient: round');
      return {
        wrapFileKey(fileKey) {
          const body = wrap(suite, key, target, bytesOrHexArgument(fileKey, 'wrapFileKey: fileKey', FILE_KEY_BYTES));
          return [{ args: ['tlock', `${round}`, hash], body }];
        },
      };
    },

    identity(beacon) {
      requireTimelock(chain, 'identity');
      const { round, signature } = requireVerified(chain, beacon, 'identity', 'decryption');
      const isOurs = ({ args }: { readonly args: unknown }): boolean =>
        Array.isArray(args) &&
        args.length === 3 &&
        args[0] === 'tlock' &&
        args[1] === `${round}` &&
        (chain.hash === undefined || args[2] === chain.hash);
      return {
        unwrapFileKey(stanzas) {
          const all = listArgument(stanzas, 'unwrapFileKey: stanzas', (item, what) =>
            fieldsArgument(item, what, ['args', 'body']),
          );
          const stanza = all.find(isOurs);
          if (!stanza) return null;
          const fileKey = unwrap(suite, signature, bytesOrHexArgument(stanza.body, 'unwrapFileKey: body'));
          if (fileKey) return fileKey;
          throw new OptateError(
            'decryption',
            `the file's tlock stanza for round ${round} was changed, or is for another chain`,
            { argument: 'unwrapFileKey: stanzas' },
          );
        },
      };
    },
  });
}
