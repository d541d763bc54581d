/** Verifying one round's beacon. */
import { sha256 } from '@noble/hashes/sha2.js';
import { type Bytes, equalBytes } from '../../bytes.js';
import { type AnyPoint, bytesOrHexArgument, integerArgument, unlessBad } from '../arguments.js';
import type { Chain } from './chain.js';

export const BEACON_FIELDS = ['round', 'signature', 'previous_signature', 'randomness'] as const;

/** A beacon that the chain is known to have made. */
export interface VerifiedBeacon {
  readonly round: number;
  readonly signature: AnyPoint;
  readonly randomness: Bytes;
}

/**
 * The decoded beacon, or undefined if the chain did not make it. A field of the wrong type throws, and the error calls
 * it `prefix` followed by the field's name.
 */
export function verifyBeacon(
  chain: Chain,
  fields: Readonly<Record<string, unknown>>,
  prefix: string,
): VerifiedBeacon | undefined {
  const { suite, key, scheme } = chain;
  return unlessBad(() => {
    const round = integerArgument(fields.round, `${prefix}round`, 1);
    const previous = scheme.chained
      ? bytesOrHexArgument(fields.previous_signature, `${prefix}previous_signature`)
      : undefined;
    const bytes = bytesOrHexArgument(fields.signature, `${prefix}signature`);
    const signature = suite.signature(bytes, `${prefix}signature`);
    const randomness = sha256(bytes);
    // Another encoding of the same point would give other randomness.
    if (!key || !equalBytes(suite.encode(signature), bytes)) return undefined;
    const statedRandomness = bytesOrHexArgument(fields.randomness ?? randomness, `${prefix}randomness`);
    if (!equalBytes(statedRandomness, randomness)) return undefined;
    const isSigned = suite.holds([[key, chain.target(round, previous)]], signature);
    return isSigned ? { round, signature, randomness } : undefined;
  });
}
