import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { bls12_381, bn254, bn256, fp254bnb, OptateError } from 'optate';
import * as native from 'optate/native';
import { describe, expect, test } from 'vitest';

export const root = resolve(import.meta.dirname, '../..');
export const curves = { bls12_381, bn254, bn256, fp254bnb };
export const CURVES = Object.keys(curves);

export const on = (backend, name) => (backend === 'native' ? { ...native }[name] : curves[name].withBackend(backend));

/** The back ends to test. One that cannot run here is skipped, unless it was asked for or this is CI. */
export const BACKENDS = (process.env.OPTATE_BACKENDS ?? 'relaxed,simd128,native').split(',').filter((backend) => {
  try {
    return on(backend, 'bn254').backend;
  } catch (error) {
    if (process.env.CI || process.env.OPTATE_BACKENDS) throw error;
    console.warn(`Skipping: ${error.message}`);
    return false;
  }
});

/** Declares `suite(curve)` for each of the named curves on each back end. */
export function eachCurve(suite, names = CURVES) {
  for (const name of names) {
    for (const backend of BACKENDS) describe(`${name} on ${backend}`, () => suite(on(backend, name)));
  }
}

const seed = Number(process.env.OPTATE_SEED ?? 1);

/** Checks a property. A failure prints the seed, which OPTATE_SEED sets. */
export function property(runs, ...arbitrariesAndBody) {
  fc.assert(fc.property(...arbitrariesAndBody), { seed, numRuns: runs });
}

/** Seeded values from an arbitrary, uniformly drawn. */
export const sample = (arbitrary, count) => fc.sample(fc.noBias(arbitrary), { seed, numRuns: count });

/** Residues: mostly uniform, with some next to the ends. */
export const below = (order) => fc.bigInt(0n, order - 1n);

export const hex = (bytes) => Buffer.from(bytes).toString('hex');
export const bytes = (text) => Uint8Array.from(Buffer.from(text.replace(/^0x/, ''), 'hex'));
export const utf8 = (text) => new TextEncoder().encode(text);
export const bigEndian = (value, length) => bytes(value.toString(16).padStart(2 * length, '0'));

/** Two group elements are the same, by `equals` and by their bytes. */
export function expectSame(actual, expected) {
  expect(actual.toHex()).toBe(expected.toHex());
  expect(actual.equals(expected)).toBe(true);
}

/** The call throws an OptateError with this code, and with a message that matches. */
export function expectError(call, code, message = /./) {
  let error;
  try {
    call();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(OptateError);
  expect(error.code, error.message).toBe(code);
  expect(error.message).toMatch(message);
  return error;
}

export const vectors = process.env.OPTATE_VECTORS ?? join(root, '../shared/vectors');
const reported = new Set();

/**
 * A test of public vectors, which are not in the repository. `body` gets the file, parsed if it is JSON.
 * Without the file the test is skipped, except in CI, where it fails.
 */
export function vectorTest(file, body, name = file) {
  const path = join(vectors, file);
  const isSkipped = !existsSync(path) && !process.env.CI;
  if (isSkipped && !reported.has(file)) {
    reported.add(file);
    console.warn(`Skipping ${file}: it is not in ${vectors}. Set OPTATE_VECTORS.`);
  }
  test.skipIf(isSkipped)(name, () => body(readVector(file)));
}

export function readVector(file) {
  const contents = readFileSync(join(vectors, file));
  return file.endsWith('.json') ? JSON.parse(contents) : contents;
}
