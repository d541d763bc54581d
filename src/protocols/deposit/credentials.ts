/** Withdrawal credentials. The deposit contract takes any 32 bytes, and a mistake in them loses the ether. */
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { equalBytes, isZero } from '../../bytes.js';
import { utf8 } from '../../input.js';

const GWEI_PER_ETHER = 1_000_000_000n;

interface CredentialType {
  /** Whether the credentials are 11 zero bytes and an address. If not, they are the hash of a BLS key. */
  readonly hasAddress: boolean;
  /** The most that a validator of this type can stake. */
  readonly mostEther: bigint;
}

/** By the credentials' first byte. */
const TYPES: readonly CredentialType[] = [
  { hasAddress: false, mostEther: 32n },
  { hasAddress: true, mostEther: 32n },
  { hasAddress: true, mostEther: 2048n },
];

function typeOf(credentials: Uint8Array): CredentialType | undefined {
  return TYPES[credentials[0] as number];
}

/** An address in hex, with EIP-55's checksum in the case of its letters. */
export function addressText(address: Uint8Array): string {
  const digits = bytesToHex(address);
  const hash = bytesToHex(keccak_256(utf8(digits)));
  return `0x${Array.from(digits, (digit, i) => (hash.charAt(i) >= '8' ? digit.toUpperCase() : digit)).join('')}`;
}

/** The address that the chain will pay, if the credentials have one. */
export function addressOf(credentials: Uint8Array): Uint8Array | undefined {
  return typeOf(credentials)?.hasAddress ? credentials.subarray(12) : undefined;
}

/** What is wrong with credentials, if anything. `expected` is the address that they must pay. */
export function credentialsProblem(credentials: Uint8Array, expected: Uint8Array | undefined): string | undefined {
  const prefix = bytesToHex(credentials.subarray(0, 1));
  if (!typeOf(credentials)) return `nothing can be withdrawn with the prefix ${prefix}: it must be 00, 01 or 02`;
  const isPadded = isZero(credentials.subarray(1, 12));
  const address = addressOf(credentials);
  if (!address) {
    if (isPadded || isZero(credentials.subarray(21)))
      return 'the prefix 00 is for the hash of a BLS key, but these hold a padded address, which needs 01 or 02';
    return expected && `they hold the hash of a BLS key, and not the address ${addressText(expected)}`;
  }
  if (!isPadded) return `bytes 1 to 11 must be zero. The chain would pay the last 20 bytes, ${addressText(address)}`;
  if (isZero(address)) return 'the chain would pay the zero address';
  if (!expected || equalBytes(address, expected)) return undefined;
  return `the chain would pay ${addressText(address)}, and not ${addressText(expected)}`;
}

/** What is wrong with depositing this amount under these credentials, if anything. */
export function amountProblem(gwei: bigint, credentials: Uint8Array): string | undefined {
  if (gwei < GWEI_PER_ETHER) return 'the deposit contract refuses less than 1 ether';
  const most = typeOf(credentials)?.mostEther;
  if (most === undefined || gwei <= most * GWEI_PER_ETHER) return undefined;
  return `a validator with the prefix ${bytesToHex(credentials.subarray(0, 1))} stakes at most ${most} ether`;
}
