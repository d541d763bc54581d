// Inputs that once ended in something other than a clear OptateError, and others too large to generate often.
import { bls12_381, bn254 } from 'optate';
import { precompiles } from 'optate/evm';
import { groth16 } from 'optate/groth16';
import { ibe } from 'optate/ibe';
import { kzg } from 'optate/kzg';
import { expect, test } from 'vitest';
import { binary, simulate, snarkjsJson } from '../../../support/groth16.js';
import { expectError } from '../../../support/index.js';

const { key, prove } = simulate(bn254, 1);
const proof = snarkjsJson.proof(prove([5n]));
const { verify, fromCalldata } = groth16(bn254, snarkjsJson.key(key));

test('escapes in a JSON string are limited before they can overflow the stack', () => {
  const withEscapes = (count) => JSON.stringify({ ...proof, note: '\n'.repeat(count) });
  expect(verify(withEscapes(1_000_000), [5n])).toBe(true);
  expectError(() => verify(withEscapes(6_000_000), [5n]), 'limit');
});

test('escaped quotes and backslashes hide no repeated key, and make none', () => {
  const withMembers = (members) => `{${members},${JSON.stringify(proof).slice(1)}`;
  expect(verify(withMembers(String.raw`"a\\":1,"a\"":"\\\"a\":{","a":1e999`), [5n])).toBe(true);
  for (const members of [String.raw`"a\\":1,"a\u005c":2`, String.raw`"\"":"\\","\u0022":2`]) {
    expectError(() => verify(withMembers(members), [5n]), 'encoding', 'twice');
  }
});

test('deep nesting is refused without overflowing the stack', () => {
  const text = '['.repeat(50_000) + ']'.repeat(50_000);
  expectError(() => groth16(bn254, text), 'limit');
  expectError(() => verify(proof, text), 'limit');
  expectError(() => fromCalldata(text), 'length');
});

test("a long name in gnark's witness is not copied into the message", () => {
  const gnark = groth16(bn254, binary('gnark', true).key(key), { format: 'gnark' });
  for (const [name, code] of [
    ['a', 'encoding'],
    ['1', 'argument'],
  ]) {
    const { message } = expectError(() => gnark.verify(proof, { [name.repeat(100_000)]: 'x' }), code);
    expect(message.length).toBeLessThan(300);
  }
});

const scheme = ibe(bn254);
const [zero, identity] = [new Uint8Array(32), bls12_381.G1.identity];

test.each([
  ['a JSON key', 'argument', (bytes) => groth16(bn254, bytes)],
  ['a binary key', 'length', (bytes) => groth16(bn254, bytes, { format: 'gnark' })],
  ['a setup', 'encoding', (bytes) => kzg(bls12_381, { setup: bytes }).verifyKzgProof(identity, zero, zero, identity)],
  ['a ciphertext', 'decryption', (bytes) => scheme.decrypt(bn254.G2.generator, bytes)],
  ['an address', 'unsupported', (bytes) => precompiles({ bn254 }).run(bytes, '')],
])('as %s, an array whose buffer was transferred is not taken for an empty one', (_, code, call) => {
  const transferred = new Uint8Array(20);
  structuredClone(transferred.buffer, { transfer: [transferred.buffer] });
  expectError(() => call(new Uint8Array()), code);
  expectError(() => call(transferred), 'argument', 'transferred');
});
