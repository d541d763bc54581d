/** Verifying one round's beacon. */
import { sha256 } from '@noble/hashes/sha2.js';
import { type Bytes, equalBytes } from '../../bytes.js';
import { OptateError } from '../../errors.js';
import { refuse } from '../../input.js';
import { type AnyPoint, bytesOrHexArgument, isBadData } from '../arguments.js';
import type { Chain } from './chain.js';
import { documentFields, integerField } from './fields.js';

const BEACON_FIELDS = ['round', 'signature', 'previous_signature', 'randomness'] as const;

export type BeaconFields = Readonly<Record<(typeof BEACON_FIELDS)[number], unknown>>;

/** A beacon that the chain is known to have made. */
export interface VerifiedBeacon {
  readonly round: number;
  readonly signature: AnyPoint;
  readonly randomness: Bytes;
}

/** The bytes in the signatures of drand's schemes. */
const SIGNATURE_LENGTHS = [48, 64, 96];

export function beaconFields(beacon: unknown, what: string): BeaconFields {
  return documentFields(beacon, what, BEACON_FIELDS, 'a beacon');
}

/** Why a beacon cannot be this chain's, going by its shape alone. Undefined if it can be. */
export function otherChainHint(chain: Chain, beacon: BeaconFields, signature: Uint8Array): string | undefined {
  const { length } = signature;
  const expected = chain.signatureLength;
  if (length !== expected && SIGNATURE_LENGTHS.includes(length))
    return `The beacon is of another chain than the info: its signature has ${length} bytes, and not ${expected}`;
  if (chain.scheme.chained && beacon.previous_signature === undefined)
    return 'The beacon has no previous_signature. It may be of another chain than the info, whose scheme is chained';
  return undefined;
}

function checkBeacon(chain: Chain, fields: BeaconFields, prefix: string): VerifiedBeacon | string {
  const { suite, key, scheme } = chain;
  const round = integerField(fields.round, `${prefix}round`, 1);
  const bytes = bytesOrHexArgument(fields.signature, `${prefix}signature`);
  const hint = otherChainHint(chain, fields, bytes);
  if (scheme.chained && fields.previous_signature === undefined)
    refuse('argument', `${prefix}previous_signature`, 'bytes or hex', 'none', { hint });
  const previous = scheme.chained
    ? bytesOrHexArgument(fields.previous_signature, `${prefix}previous_signature`)
    : undefined;
  if (hint) return hint;
  if (!key) return "The info's public_key is not a valid key";

  const signature = suite.signature(bytes, `${prefix}signature`);
  const randomness = sha256(bytes);
  // Another encoding of the same point would give other randomness.
  if (!equalBytes(suite.encode(signature), bytes)) return 'Its signature is not in the encoding that the chain uses';
  const statedRandomness = bytesOrHexArgument(fields.randomness ?? randomness, `${prefix}randomness`);
  if (!suite.holds([[key, chain.target(round, previous)]], signature))
    return `Its signature is not this chain's for round ${round}. It may be of another chain than the info`;
  if (!equalBytes(statedRandomness, randomness))
    return 'Its signature is right, but its randomness is not the hash of that';
  return { round, signature, randomness };
}

/**
 * The decoded beacon, or a sentence that says why the chain did not make it. A field of the wrong type throws, and the
 * error calls it `prefix` followed by the field's name.
 */
export function verifyBeacon(chain: Chain, fields: BeaconFields, prefix: string): VerifiedBeacon | string {
  try {
    return checkBeacon(chain, fields, prefix);
  } catch (error) {
    if (error instanceof OptateError && isBadData(error)) return error.message;
    throw error;
  }
}
