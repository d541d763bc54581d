// Joux's key agreement in its original form, on a symmetric pairing: each of three parties broadcasts one point. Like
// plain Diffie-Hellman it authenticates nobody. These classic sizes give at most 80 bits of security.
import assert from 'node:assert';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { generateParameters, pbc } from 'optate/pbc';

// All three need the same text. The contents of PBC's a.param would do too.
const parameters = generateParameters({ type: 'a', rBits: 160, qBits: 512 });
const { Fr, G1, pairing } = pbc(parameters);

const secrets = [0, 1, 2].map(() => Fr.secret.random());
const broadcasts = secrets.map((secret) => G1.generator.mul(secret).toBytes());

// The party with a computes e(b·P, c·P)^a, and so each gets e(P, P)^(a·b·c).
const keys = secrets.map((secret, me) => {
  const [first, second] = G1.fromBytesBatch(broadcasts.filter((_, party) => party !== me));
  assert(!first.isIdentity() && !second.isIdentity());
  return bytesToHex(sha256(pairing(first, second).pow(secret).toBytes()));
});

assert.strictEqual(new Set(keys).size, 1);
console.log(`All three parties derived ${keys[0]}`);
