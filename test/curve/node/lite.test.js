import * as full from 'optate';
import { bls } from 'optate/bls';
import * as lite from 'optate/lite';
import { createPool } from 'optate/pool';
import { describe, expect, test } from 'vitest';
import { CURVES, curves, expectError, utf8 } from '../../support/index.js';

test('it exports what the root does', () => {
  expect(Object.keys(lite)).toEqual(Object.keys(full));
  expect(lite.OptateError).toBe(full.OptateError);
});

describe.each(CURVES)('%s', (name) => {
  const curve = { ...lite }[name];

  test("has the root's members and values, which cross as bytes", () => {
    expect(Object.keys(curve)).toEqual(Object.keys(curves[name]));
    expect(curve.backend).toBe(curves[name].backend);
    const value = curve.GT.fromBytes(curves[name].GT.generator.pow(5n).toBytes());
    expect(curve.pairing(curve.G1.generator.mul(5n), curve.G2.generator).equals(value)).toBe(true);
    expectError(() => curve.G1.generator.add(curves[name].G1.generator), 'curve-mismatch', 'through bytes');
  });

  test('says that it has no wide back end', () => {
    expectError(() => curve.withBackend('wide'), 'unsupported', 'leaves it out');
  });
});

test("its bn256 has Cloudflare's hash", () => {
  const hash = ({ bn256 }) => bn256.G1.hashToCurve(utf8('message'), { dst: 'tag', suite: 'cloudflare' }).toHex();
  expect(hash(lite)).toBe(hash(full));
});

test('protocols and pools take it', async () => {
  const options = { keys: 'G1', variant: 'pop' };
  const signer = bls(full.bls12_381, options);
  const key = signer.keygen();
  const item = { publicKey: signer.publicKey(key), message: utf8('a'), signature: signer.sign(key, utf8('a')) };
  const items = [item, { ...item, message: utf8('b') }];
  const pool = createPool(lite.bls12_381, { workers: 1 });
  expect([bls(lite.bls12_381, options).findInvalid(items), await pool.bls(options).findInvalid(items)]).toEqual([
    [1],
    [1],
  ]);
  pool.close();
});
