/** drand's beacons and timelock encryption. Nothing here touches the network. */
import type { Bytes } from '../../bytes.js';
import type { Curve, CurveName } from '../../curve/types.js';
import { OptateError } from '../../errors.js';
import { listArgument, refuse } from '../../input.js';
import { type BytesOrHex, bytesOrHexArgument, fieldsArgument, integerArgument } from '../arguments.js';
import { BEACON_FIELDS, type VerifiedBeacon, verifyBeacon } from './beacon.js';
import { Chain } from './chain.js';
import { FILE_KEY_BYTES, unwrap, wrap } from './tlock.js';

/** A chain's `/info`, as parsed JSON. The field names of drand's v2 API are read too. */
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
  verify(beacon: Beacon): boolean;
  /** The 32 random bytes of a beacon. Throws `argument` unless it verifies. */
  randomness(beacon: Beacon): Bytes;
  /** The first round that is published at or after a date, or a time in milliseconds. */
  roundAt(date: Date | number): number;
  /** When a round is published. */
  timeOf(round: number): Date;
  /** A recipient for `age-encryption`: anyone can decrypt once the round is published, and nobody before. */
  recipient(round: number): { wrapFileKey(fileKey: Uint8Array): Stanza[] };
  /** An identity for `age-encryption`, which opens files that were locked to this beacon's round. */
  identity(beacon: Beacon): { unwrapFileKey(stanzas: readonly Stanza[]): Bytes | null };
}

/** Reads and verifies the `beacon` argument of a call. */
function verified(chain: Chain, beacon: unknown, call: string): VerifiedBeacon | undefined {
  const what = `${call}: beacon`;
  return verifyBeacon(chain, fieldsArgument(beacon, what, BEACON_FIELDS, 'an object'), `${what}.`);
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

/** The chain that `chainInfo` describes. The curve is `bn254` for evmnet's scheme, and `bls12_381` for the others. */
export function drand<N extends CurveName>(curve: Curve<N>, chainInfo: ChainInfo): Drand {
  const chain = new Chain(curve, chainInfo, 'drand: chainInfo');
  const { suite } = chain;

  return Object.freeze<Drand>({
    verify: (beacon) => verified(chain, beacon, 'verify') !== undefined,
    randomness: (beacon) =>
      verified(chain, beacon, 'randomness')?.randomness ??
      refuse('argument', 'randomness: beacon', 'a beacon of this chain', 'one that does not verify'),
    roundAt: (date) => chain.roundAt(date),
    timeOf: (round) => chain.timeOf(round),

    recipient(round) {
      requireTimelock(chain, 'recipient');
      const target = chain.target(integerArgument(round, 'recipient: round', 1));
      const key = chain.key ?? suite.key(chain.keyInput, 'recipient: chainInfo.public_key');
      const hash =
        chain.hash ?? refuse('argument', 'recipient: chainInfo', 'its hash, which goes into the file', 'none');
      return {
        wrapFileKey(fileKey) {
          const body = wrap(suite, key, target, bytesOrHexArgument(fileKey, 'wrapFileKey: fileKey', FILE_KEY_BYTES));
          return [{ args: ['tlock', `${round}`, hash], body }];
        },
      };
    },

    identity(beacon) {
      requireTimelock(chain, 'identity');
      const { round, signature } =
        verified(chain, beacon, 'identity') ??
        refuse('decryption', 'identity: beacon', 'a beacon of this chain', 'one that does not verify');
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
