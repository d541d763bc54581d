/** tlock's encryption of an age file key to a round: Boneh and Franklin's FullIdent, with tlock's hashes. */
import { sha256 } from '@noble/hashes/sha2.js';
import { type Bytes, concat, secureRandom, xor } from '../../bytes.js';
import type { GTElement } from '../../curve/types.js';
import { utf8 } from '../../input.js';
import { type AnyPoint, unlessBad } from '../arguments.js';
import type { Suite } from '../suite.js';

export const FILE_KEY_BYTES = 16;

const hash = (label: string, ...parts: readonly Uint8Array[]): Bytes => sha256(concat(utf8(label), ...parts));
const mask = (shared: GTElement): Bytes => hash('IBE-H2', shared.toBytes({ format: 'gnark' }));

/** The first of a sequence of 255-bit candidates that is below the group order. */
function ephemeralKey(suite: Suite, sigma: Uint8Array, fileKey: Uint8Array): Bytes {
  const seed = hash('IBE-H3', sigma, fileKey);
  for (let i = 1; ; i++) {
    const candidate = hash('', Uint8Array.of(i, i >> 8), seed);
    candidate[0] = (candidate[0] as number) >> 1;
    if (suite.curve.Fr.secret.isValid(candidate)) return candidate;
  }
}

/** Encrypts a file key as U ‖ V ‖ W. `target` is the point that the chain will sign, and that signature decrypts it. */
export function wrap(suite: Suite, key: AnyPoint, target: AnyPoint, fileKey: Uint8Array): Bytes {
  const sigma = secureRandom(FILE_KEY_BYTES);
  const r = ephemeralKey(suite, sigma, fileKey);
  const u = suite.encode(suite.keyGroup.generator.mul(r));
  const v = xor(sigma, mask(suite.pairing(key.mul(r), target)));
  const w = xor(fileKey, hash('IBE-H4', sigma));
  return concat(u, v, w);
}

/** The file key, or undefined if the body does not open with this signature. */
export function unwrap(suite: Suite, signature: AnyPoint, body: Uint8Array): Bytes | undefined {
  const end = suite.encode(suite.keyGroup.identity).length;
  const u =
    body.length === end + 2 * FILE_KEY_BYTES ? unlessBad(() => suite.key(body.subarray(0, end), 'U')) : undefined;
  if (!u) return undefined;
  const sigma = xor(body.subarray(end, -FILE_KEY_BYTES), mask(suite.pairing(u, signature)));
  const fileKey = xor(body.subarray(-FILE_KEY_BYTES), hash('IBE-H4', sigma));
  return suite.keyGroup.generator.mul(ephemeralKey(suite, sigma, fileKey)).equals(u) ? fileKey : undefined;
}
