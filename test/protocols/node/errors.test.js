// The parts of an error, and errors that cross from one installed copy of optate to another.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { sha256 } from '@noble/hashes/sha2.js';
import { bls12_381, bn254, OptateError } from 'optate';
import { bls } from 'optate/bls';
import { deposit } from 'optate/deposit';
import { drand } from 'optate/drand';
import { precompiles } from 'optate/evm';
import { groth16 } from 'optate/groth16';
import { ibe } from 'optate/ibe';
import { kzg } from 'optate/kzg';
import { pbc } from 'optate/pbc';
import { describe, expect, test } from 'vitest';
import { binary, simulate, snarkjsJson } from '../../support/groth16.js';
import { bigEndian, expectError, root, utf8 } from '../../support/index.js';

const ETHEREUM = { keys: 'G1', variant: 'pop' };
const scheme = bls(bls12_381, ETHEREUM);
const secretKey = scheme.keygen();
const publicKey = scheme.publicKey(secretKey);
const message = utf8('hello');

const { key, prove } = simulate(bn254, 1);
const proof = snarkjsJson.proof(prove([5n]));
const offCurveProof = { ...proof, pi_c: ['1', '1', '1'] };

/** Compressed encodings whose x is not below p. */
const BAD_G1 = `9f${'ff'.repeat(47)}`;
const BAD_G2 = `9f${'ff'.repeat(95)}`;

describe('the parts of an error', () => {
  test("a point's error has the protocol's name for it, and keeps the rest", () => {
    const error = expectError(() => scheme.aggregate([BAD_G2]), 'range');
    expect(error).toMatchObject({
      argument: 'aggregate: signatures[0]',
      context: 'bls12_381, zcash format',
      expected: 'coordinates below the field modulus p',
      received: 'one that is not',
    });
    expect(error.message).toBe(
      `${error.argument} (${error.context}): expected ${error.expected}, got ${error.received}`,
    );
  });

  test.each([
    ['sign: message', 'a string', /TextEncoder/, () => scheme.sign(secretKey, 'hello')],
    ['keygen: seed', 'a string', /mnemonic/, () => scheme.keygen('words')],
    ['Fr.add: a', 'a number', /5n/, () => bn254.Fr.add(5, 1n)],
    ['deposit: data', 'a string', /^Parse JSON/, () => deposit(bls12_381).verify('[]')],
    ['pbc: parameters', 'one word', /not its name$/, () => pbc('a.param')],
    [
      'kzg: setup',
      'one word',
      /^Read the file/,
      () => kzg(bls12_381, { setup: 'setup.txt' }).blobToKzgCommitment(new Uint8Array(131_072)),
    ],
    [
      'groth16: key',
      '296 bytes that are not laid out as one',
      /arkworks format$/,
      () => groth16(bn254, binary('arkworks', true).key(key), { format: 'gnark' }),
    ],
  ])('the hint for %s is apart from what came', (argument, received, hint, call) => {
    expect(call).toThrow(expect.objectContaining({ argument, received, hint: expect.stringMatching(hint) }));
    expect(call).toThrow(`, got ${received}. `);
  });

  test.each([
    ['groth16: key', 'unsafe-key', () => groth16(bn254, snarkjsJson.key(simulate(bn254, 0, true).key))],
    [
      'verify: proof',
      'unsupported',
      () => groth16(bn254, snarkjsJson.key(key)).verify({ ...proof, Commitments: [0] }, [5n]),
    ],
    ['decrypt: ciphertext', 'decryption', () => ibe(bn254).decrypt(bn254.G2.generator, '00')],
    ['kzg: setup', 'argument', () => kzg(bls12_381).blobToKzgCommitment(new Uint8Array(131_072))],
    ['pbc: parameters', 'argument', () => pbc('type a\nq 4')],
  ])('%s is named as a field where the message has another form', (argument, code, call) => {
    expect(expectError(call, code).argument).toBe(argument);
  });

  test('an error without parts, as an older copy throws, is passed on as it is', () => {
    const older = Object.assign(new Error('G2.fromHex: hex: expected a point, got none'), {
      name: 'OptateError',
      code: 'encoding',
    });
    const fromHex = () => {
      throw older;
    };
    const { aggregate, verify } = bls({ ...bls12_381, G2: { ...bls12_381.G2, fromHex } }, ETHEREUM);
    expect(expectError(() => aggregate(['00']), 'encoding')).toBe(older);
    expect(verify(publicKey, message, '00')).toBe(false);
  });
});

describe('protocols of one copy, with the curves of another', () => {
  // The CommonJS build shares no module with the one that is imported above.
  const other = createRequire(import.meta.url)(join(root, 'dist/cjs/index.js'));

  /** The call throws an error that both copies recognise, and that names the protocol's argument. */
  function expectRefusal(call, code, argument) {
    const error = expectError(call, code);
    expect(error).toBeInstanceOf(other.OptateError);
    expect(error.argument).toBe(argument);
  }

  test("each copy's class recognises the other's errors, and no others", () => {
    expect(other.OptateError).not.toBe(OptateError);
    expectRefusal(() => other.bn254.Fr.inv(0n), 'range', 'Fr.inv: a');
    for (const value of [new Error('x'), { name: 'OptateError', code: 'range' }, null, 'OptateError'])
      expect(value instanceof OptateError).toBe(false);
    class Subclass extends OptateError {}
    expect(new OptateError('range', 'x') instanceof Subclass).toBe(false);
    expect(new Subclass('range', 'x') instanceof Subclass).toBe(true);
  });

  test('BLS', () => {
    const { verify, findInvalid, aggregate } = bls(other.bls12_381, ETHEREUM);
    const good = { publicKey, message, signature: scheme.sign(secretKey, message) };
    expect(verify(publicKey, message, good.signature)).toBe(true);
    for (const signature of [BAD_G2, '00', 'not hex']) expect(verify(publicKey, message, signature)).toBe(false);
    expect(findInvalid([good, { ...good, publicKey: BAD_G1 }])).toEqual([1]);
    expectRefusal(() => aggregate([BAD_G2]), 'range', 'aggregate: signatures[0]');
    expectRefusal(() => verify(bls12_381.G1.generator, message, good.signature), 'curve-mismatch', 'verify: publicKey');
  });

  test('drand', () => {
    const info = { public_key: publicKey, schemeID: 'pedersen-bls-unchained' };
    const signature = bls(bls12_381, { keys: 'G1', variant: 'basic' }).sign(secretKey, sha256(bigEndian(1, 8)));
    expect(drand(other.bls12_381, info).verify({ round: 1, signature })).toBe(true);
    expect(drand(other.bls12_381, info).verify({ round: 1, signature: BAD_G2 })).toBe(false);
    const keyless = drand(other.bls12_381, { ...info, public_key: BAD_G1 });
    expect(keyless.verify({ round: 1, signature })).toBe(false);
    expectRefusal(() => keyless.recipient(1), 'range', 'recipient: chainInfo.public_key');
  });

  test('deposits', () => {
    const [entry] = JSON.parse(readFileSync(join(root, 'examples/data/deposit_data.json'), 'utf8'));
    const { verify, findProblems } = deposit(other.bls12_381);
    expect(verify(entry)).toBe(true);
    const fields = findProblems({ ...entry, signature: BAD_G2 }).map(({ field }) => field);
    expect(fields).toEqual(['deposit_data_root', 'signature']);
  });

  test('KZG', () => {
    const { verifyKzgProof } = kzg(other.bls12_381);
    const zero = new Uint8Array(32);
    const identity = bls12_381.G1.identity.toBytes();
    expect(verifyKzgProof(identity, zero, zero, identity)).toBe(true);
    expectRefusal(() => verifyKzgProof(identity, zero, zero, BAD_G1), 'range', 'verifyKzgProof: proof');
    expectRefusal(() => verifyKzgProof(identity, 'ff'.repeat(32), zero, identity), 'range', 'verifyKzgProof: z');
  });

  test('the EVM', () => {
    const { run } = precompiles({ bn254: other.bn254 });
    expect(run(0x06, '')).toEqual(new Uint8Array(64));
    expectRefusal(() => run(0x06, '01'.repeat(64)), 'not-on-curve', 'precompile 0x06: input, point 0');
  });

  test('Groth16', () => {
    const { verify } = groth16(other.bn254, snarkjsJson.key(key));
    expect([verify(proof, [5n]), verify(proof, [6n])]).toEqual([true, false]);
    expectRefusal(() => verify(offCurveProof, [5n]), 'not-on-curve', 'verify: proof.pi_c');
  });
});
