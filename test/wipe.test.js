// What an operation on a secret leaves in WebAssembly memory.
import { expect, test } from 'vitest';
import { below, bigEndian, expectError, sample } from './support/index.js';
import { eachBinary, load } from './support/instances.js';
import { secretCases } from './support/secrets.js';

eachBinary((curve) => {
  const exports = load(curve);
  const { Fr, G1, G2 } = curve;
  const [key, otherKey] = sample(below(Fr.order), 2).map((k) => bigEndian(k, 32));
  const { anyScalar, anyKey } = secretCases(curve);

  const memory = () => Buffer.from(exports.memory.buffer);
  /** Whether any word of the key is there, in either byte order. */
  const holdsKey = () =>
    [key, key.toReversed()].some((bytes) =>
      [0, 8, 16, 24].some((at) => memory().includes(Buffer.from(bytes.slice(at, at + 8)))),
    );
  const isBlank = (start, end) => !memory().subarray(start, end).some(Boolean);

  // A copy could be in any form, such as limbs or digits. So nothing in memory may depend on the secret.
  test.each(Object.entries({ ...anyScalar, ...anyKey }))('%s leaves nothing', (_, prepare) => {
    const [first, second] = [otherKey, key].map((secret) => {
      prepare(secret)();
      return Buffer.from(memory());
    });
    expect(holdsKey()).toBe(false);
    expect(second.equals(first)).toBe(true);
    expect([isBlank(0, 2 ** 17), isBlank(exports.scratch())]).toEqual([true, true]);
  });

  test('so do a refusal, and the call after a sum or a long list', () => {
    const Q = G2.generator.mul(key);
    expectError(() => G2.fromBytesBatch([Q.toBytes(), key]), 'length');
    expect([isBlank(0, 2 ** 17), isBlank(exports.scratch())]).toEqual([true, true]);
    curve.pairingProduct(Array(40).fill([G1.generator, Q.prepare()]));
    Q.add(Q).toBytes();
    expect([isBlank(0, 2 ** 17), isBlank(exports.scratch())]).toEqual([true, true]);
  });

  test('the control, msm, leaves its scalars in the scratch area and its work on the stack', () => {
    G1.msm(Array(5).fill(G1.generator), Array(5).fill(key));
    expect([holdsKey(), isBlank(0, 2 ** 17)]).toEqual([true, false]);
  });
});
