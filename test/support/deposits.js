// Deposits that are well signed, whatever they say. The hashes follow the consensus specification's formulas.
import { createHash } from 'node:crypto';
import { bls } from 'optate/bls';
import { bls12_381 } from 'optate/bls12-381';

const { keygen, publicKey, sign } = bls(bls12_381, { keys: 'G1', variant: 'pop' });
const hash = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const zeros = (length) => Buffer.alloc(length);

export const ADDRESS = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
export const credentialsFor = (prefix, address = ADDRESS) => prefix + '00'.repeat(11) + address.slice(2).toLowerCase();

export function depositEntry({
  secretKey = keygen(),
  credentials = credentialsFor('01'),
  gwei = 32e9,
  fork = '00000000',
  ...more
} = {}) {
  const key = Buffer.from(publicKey(secretKey));
  const amount = zeros(32);
  amount.writeBigUInt64LE(BigInt(gwei));
  const owner = hash(hash(key, zeros(16)), Buffer.from(credentials, 'hex'));
  const messageRoot = hash(owner, hash(amount, zeros(32)));
  const domain = Buffer.concat([Buffer.of(3, 0, 0, 0), hash(Buffer.from(fork, 'hex'), zeros(60)).subarray(0, 28)]);
  const signature = Buffer.from(sign(secretKey, hash(messageRoot, domain)));
  const signatureRoot = hash(hash(signature.subarray(0, 64)), hash(signature.subarray(64), zeros(32)));
  return {
    pubkey: key.toString('hex'),
    withdrawal_credentials: credentials,
    amount: gwei,
    signature: signature.toString('hex'),
    deposit_message_root: messageRoot.toString('hex'),
    deposit_data_root: hash(owner, hash(amount, signatureRoot)).toString('hex'),
    fork_version: fork,
    ...more,
  };
}
