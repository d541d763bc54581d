/** Verifying the beacons of rounds. */
import { sha256 } from '@noble/hashes/sha2.js';
import { type Bytes, equalBytes } from '../../bytes.js';
import { OptateError } from '../../errors.js';
import { refuse } from '../../input.js';
import { type AnyPoint, bytesOrHexArgument, isBadData } from '../arguments.js';
import { type Equation, failingEquations } from '../equations.js';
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

/** A beacon that is well formed, and whose signature is yet to be verified. */
interface Claim extends VerifiedBeacon {
  readonly message: Uint8Array;
  readonly statedRandomness: Uint8Array;
}

/** `decoded` is the beacon's signature as `readAhead` gave it. */
function readClaim(chain: Chain, fields: BeaconFields, prefix: string, decoded: unknown): Claim | string {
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

  const signature = suite.signature(decoded === fields.signature ? bytes : decoded, `${prefix}signature`);
  const randomness = sha256(bytes);
  // Another encoding of the same point would give other randomness.
  if (!equalBytes(suite.encode(signature), bytes)) return 'Its signature is not in the encoding that the chain uses';
  const statedRandomness = bytesOrHexArgument(fields.randomness ?? randomness, `${prefix}randomness`);
  return { round, signature, randomness, statedRandomness, message: chain.message(round, previous) };
}

function verdictOn(
  { round, signature, randomness, statedRandomness }: Claim,
  isSigned: boolean,
): VerifiedBeacon | string {
  if (!isSigned)
    return `Its signature is not this chain's for round ${round}. It may be of another chain than the info`;
  if (!equalBytes(statedRandomness, randomness))
    return 'Its signature is right, but its randomness is not the hash of that';
  return { round, signature, randomness };
}

/**
 * For each beacon, its decoded form or a sentence that says why the chain did not make it. The signatures are verified
 * together, and one alone needs no randomness. A field of the wrong type throws, and the error calls it `prefixOf(index)`
 * followed by the field's name.
 */
export function verifyBeacons(
  chain: Chain,
  beacons: readonly BeaconFields[],
  prefixOf: (index: number) => string,
): (VerifiedBeacon | string)[] {
  const { suite, key } = chain;
  const signatureAt = suite.signaturesAhead(beacons.map(({ signature }) => signature));
  const claims = beacons.map((fields, index) => {
    try {
      return readClaim(chain, fields, prefixOf(index), signatureAt(index));
    } catch (error) {
      if (error instanceof OptateError && isBadData(error)) return error.message;
      throw error;
    }
  });
  const wellFormed = claims.filter((claim) => typeof claim !== 'string');
  const hashes = suite.hashAll(wellFormed.map(({ message }) => message));
  const equations = new Map<Claim, Equation>(
    wellFormed.map((claim, i) => [
      claim,
      { term: [key as AnyPoint, hashes[i] as AnyPoint], signature: claim.signature },
    ]),
  );
  const failed = failingEquations(suite, [...equations.values()]);
  return claims.map((claim) =>
    typeof claim === 'string' ? claim : verdictOn(claim, !failed.has(equations.get(claim) as Equation)),
  );
}
