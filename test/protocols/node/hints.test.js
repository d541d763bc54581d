// Inputs that are nearly right: the error says what they are.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { bls12_381 } from 'optate';
import { bls } from 'optate/bls';
import { pbc } from 'optate/pbc';
import { createPool } from 'optate/pool';
import { expect, onTestFinished, test } from 'vitest';
import { PARAMETERS } from '../../../bench/suites/pbc-parameters.mjs';
import { bytes, expectError, hex, root, utf8, vectorTest } from '../../support/index.js';

const SUITE = { keys: 'G1', variant: 'pop' };
const scheme = bls(bls12_381, SUITE);

vectorTest('reports/keys.json', ({ internetComputerRootKey, littleEndian, chia }) => {
  for (const group of [bls12_381.G2, bls12_381.G1])
    expectError(() => group.fromHex(internetComputerRootKey), 'length', /a G2 key in DER.*last 96/);
  expectError(
    () => bls(bls12_381, { keys: 'G2', variant: 'pop' }).aggregateKeys([internetComputerRootKey]),
    'length',
    'DER',
  );

  const [, { secretKey, publicKey }] = littleEndian;
  const given = bytes(secretKey);
  expectError(() => scheme.publicKey(given), 'range', 'little-endian');
  expect([hex(given), hex(scheme.publicKey(given.reverse()))]).toEqual([secretKey, publicKey]);
  expect(expectError(() => scheme.publicKey('ff'.repeat(32)), 'range').hint).toBeUndefined();

  const { keygen, derivePath, deriveChild } = bls(bls12_381, { ...SUITE, keygenSalt: 'BLS-SIG-KEYGEN-SALT-' });
  expect(hex(keygen(bytes(chia.seed)))).toBe(chia.secretKey);
  expect(derivePath(bytes(chia.seed), 'm/7')).toEqual(deriveChild(chia.secretKey, 7));
  expect(deriveChild(chia.secretKey, 7)).not.toEqual(scheme.deriveChild(chia.secretKey, 7));
});

test('a string as a message says how to decode hex, and how to encode text', () => {
  expectError(() => scheme.sign(scheme.keygen(), '0xabcd'), 'argument', /TextEncoder.*hexToBytes/);
});

test("JPBC's separators load", () => {
  const expected = pbc(PARAMETERS.a).GT.generator.toHex();
  for (const separator of ['=', ': ', ' = ', ':'])
    expect(pbc(PARAMETERS.a.replace(/^(\w+) +/gm, `$1${separator}`)).GT.generator.toHex()).toBe(expected);
  expectError(() => pbc('C:\\params\\a.properties'), 'encoding', 'not its name');
});

test("another copy's curve gives false for bad data, and a pool refuses it at once", () => {
  const other = createRequire(import.meta.url)(join(root, 'dist/cjs/generated/full/bls12-381.js')).bls12_381;
  expect(other).not.toBe(bls12_381);
  const { keygen, publicKey, verify, findInvalid } = bls(other, SUITE);
  const item = { publicKey: publicKey(keygen()), message: utf8('a'), signature: 'ff'.repeat(96) };
  expect([verify(...Object.values(item)), findInvalid([item])]).toEqual([false, [0]]);
  expectError(() => createPool(other), 'unsupported', 'this copy of optate');
});

test('where a large binary may not be compiled synchronously, the error names ready()', async () => {
  const { Module } = WebAssembly;
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [binary]) {
      if (binary.length > 4096) throw new RangeError('WebAssembly.Compile is disallowed on the main thread');
      return new Module(binary);
    },
  });
  onTestFinished(() => void Object.assign(WebAssembly, { Module }));
  const { fp254bnb } = await import('optate/lite');
  expectError(() => fp254bnb.G1.generator, 'unsupported', 'await curve.ready()');
  await fp254bnb.ready();
  expect(fp254bnb.G1.generator.isIdentity()).toBe(false);
});
