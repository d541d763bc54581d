// Against snarkjs itself.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { bn254 } from 'optate';
import * as ours from 'optate/compat/snarkjs';
import * as snarkjs from 'snarkjs';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { chainOf, shapes } from '../../../support/circuits/files.js';
import '../../../support/compat.js';
import { simulate, snarkjsJson } from '../../../support/groth16.js';
import { expectError, root } from '../../../support/index.js';
import { curvePoint } from '../../../support/outsiders.js';
import { expectRejection } from '../../../support/prover.js';

afterAll(() => Promise.all(['bn128', 'bls12381'].map((name) => globalThis[`curve_${name}`]?.terminate())));

describe.each(['bn254', 'bls12_381'])('on %s', async (curve) => {
  const { wasm, zkey, signals: nested } = await shapes(curve);
  // snarkjs takes a bus only as the list of its values.
  const flat = (value) => (typeof value === 'object' ? Object.values(value).flatMap(flat) : value);
  const signals = Object.fromEntries(Object.entries(nested).map(([name, value]) => [name, flat(value)]));
  const printed = () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    return () => log.mock.calls.splice(0).flat();
  };

  test('the verification key is the same, field for field', async () => {
    const keys = await Promise.all([ours, snarkjs].map(({ zKey }) => zKey.exportVerificationKey(zkey)));
    expect(JSON.stringify(keys[0])).toBe(JSON.stringify(keys[1]));
  });

  test('the witness and the log are the same', async () => {
    const take = printed();
    const results = [];
    for (const { wtns } of [ours, snarkjs]) {
      const file = { type: 'mem' };
      results.push([await wtns.calculate(signals, wasm, file), file, take()]);
    }
    expect(results[0]).toEqual(results[1]);
    expect(results[0][2]).not.toEqual([]);
  });

  test("each verifies the other's proofs, and writes the same calldata for them", async () => {
    printed();
    const key = await snarkjs.zKey.exportVerificationKey(zkey);
    const witness = { type: 'mem' };
    await snarkjs.wtns.calculate(signals, wasm, witness);
    const theirs = await snarkjs.groth16.fullProve(signals, wasm, zkey);
    const results = [
      theirs,
      await ours.groth16.fullProve(signals, wasm, zkey),
      await ours.groth16.fullProve(signals, wasm, zkey, undefined, { memorySize: 0 }, { singleThread: true }),
      await ours.groth16.prove(zkey, witness),
    ];
    for (const result of results) {
      const { proof, publicSignals } = result;
      expect([Object.keys(result), Object.keys(proof)]).toEqual([Object.keys(theirs), Object.keys(theirs.proof)]);
      expect(publicSignals).toEqual(theirs.publicSignals);
      for (const { groth16 } of [ours, snarkjs]) expect(await groth16.verify(key, publicSignals, proof)).toBe(true);
      expect(await ours.groth16.exportSolidityCallData(proof, publicSignals)).toBe(
        await snarkjs.groth16.exportSolidityCallData(proof, publicSignals),
      );
    }
  });

  test('a failed assertion names its template, and the next call works', async () => {
    printed();
    await expectRejection(ours.groth16.fullProve({ ...signals, password: 1 }, wasm, zkey), 'range', /template Shapes/);
    await expect(ours.groth16.fullProve(signals, wasm, zkey)).resolves.toHaveProperty('proof.protocol', 'groth16');
  });
});

const { wasm, zkey, signals } = await chainOf(8);
const key = await snarkjs.zKey.exportVerificationKey(zkey);
const { proof, publicSignals } = await snarkjs.groth16.fullProve(signals, wasm, zkey);

const settled = (promise) => promise.catch(() => 'throws');

describe('signals', () => {
  const witnessOf = async ({ wtns }, input) => {
    const file = { type: 'mem' };
    await wtns.calculate(input, wasm, file);
    return Buffer.from(file.data).toString('hex');
  };

  test.each(
    [-1, '-1', true, '', '0b11', '0o7', ' 5 ', '0xAb', 1e18, 2n ** 300n, [[5]], 1.5, null, 'five', [1, 2]].map((v) => [
      v,
    ]),
  )('the value %o goes as in snarkjs', async (start) => {
    const [mine, theirs] = await Promise.all(
      [ours, snarkjs].map((one) => settled(witnessOf(one, { start, addend: 7 }))),
    );
    expect(mine).toBe(theirs);
  });

  test('are copied when the call is made', async () => {
    const input = { ...signals };
    const proving = ours.groth16.fullProve(input, wasm, zkey);
    input.start = 1;
    expect((await proving).publicSignals).toEqual(publicSignals);
  });

  test('a missing one and an unknown one are named', async () => {
    await expectRejection(ours.groth16.fullProve({ start: 1 }, wasm, zkey), 'argument', /'addend'/);
    await expectRejection(ours.groth16.fullProve({ ...signals, more: 1 }, wasm, zkey), 'argument', /'more'/);
  });
});

describe('verify', () => {
  const [P, R] = [bn254.Fp.order, bn254.Fr.order];
  const x = BigInt(publicSignals[0]);
  const [ax, ay] = proof.pi_a.map(BigInt);
  const withA = (...pi_a) => ({ proof: { ...proof, pi_a } });
  const { x: bx, y: by } = curvePoint(bn254, 'G2');
  const bigints = (value) => (Array.isArray(value) ? value.map(bigints) : BigInt(value));

  /** The verdicts of optate and of snarkjs, each with the levels at which it logged. */
  const verdicts = (change) =>
    Promise.all(
      [ours, snarkjs].map(async ({ groth16 }) => {
        const given = { key, inputs: publicSignals, proof, ...change };
        const levels = [];
        const logger = { info: () => levels.push('info'), error: () => levels.push('error') };
        return [await settled(groth16.verify(given.key, given.inputs, given.proof, logger)), ...levels];
      }),
    );

  test.each([
    ['a valid proof', true, {}],
    ['bigints', true, { key: { ...key, IC: bigints(key.IC) }, inputs: [x], ...withA(ax, ay, 1n) }],
    ['hex', true, { inputs: [`0x${x.toString(16).padStart(64, '0')}`] }],
    ['affine points', true, withA(ax, ay)],
    ['only the points', true, { proof: { pi_a: proof.pi_a, pi_b: proof.pi_b, pi_c: proof.pi_c } }],
    ['other labels on the proof', true, { proof: { ...proof, protocol: 'plonk', curve: 'bls12381' } }],
    ['other labels on the key', true, { key: { ...key, curve: 'BN254', nPublic: 5, vk_alphabeta_12: null } }],
    ['another signal', false, { inputs: [3] }],
    ['a signal plus r', false, { inputs: [`${x + R}`] }],
    ['a signal minus r', false, { inputs: [`${x - R}`] }],
    [
      "a signal's bytes reversed",
      false,
      { inputs: [`0x${Buffer.from(bn254.Fr.toBytes(x)).reverse().toString('hex')}`] },
    ],
    ...['', true, 1e18, '9'.repeat(300), [1]].map((signal) => [
      `a ${typeof signal} as a signal`,
      false,
      { inputs: [signal] },
    ]),
    ['a huge number in A', false, withA(1e30, ay, 1n)],
    ['too few signals', false, { inputs: [] }],
    ['another A', false, withA(ax, P - ay, 1n)],
    ['an A off the curve', false, withA(ax, ay + 1n, 1n)],
    ['the identity as A', false, withA(0n, 1n, 0n)],
    ['an A at z = 0', false, withA(ax, ay, 0n)],
    ['a B outside its group', false, { proof: { ...proof, pi_b: [bx, by, { c0: 1n, c1: 0n }].map(Object.values) } }],
    ['another key', false, { key: { ...key, IC: [...key.IC].reverse() } }],
    ['no signals', 'throws', { inputs: undefined }],
    ['signals as text', 'throws', { inputs: JSON.stringify(publicSignals) }],
    ['a proof without points', 'throws', { proof: {} }],
    ['no proof', 'throws', { proof: null }],
    ['a key as text', 'throws', { key: JSON.stringify(key) }],
  ])('with %s: %s, as in snarkjs', async (_, expected, change) => {
    const [mine, theirs] = await verdicts(change);
    expect(mine).toEqual(theirs);
    expect(mine[0]).toBe(expected);
  });

  test.each([
    ['a coordinate plus p', false, true, withA(ax + P, ay, 1n)],
    ['a z other than 1', false, true, withA((4n * ax) % P, (8n * ay) % P, 2n)],
    ['a signal that is no integer', false, 'throws', { inputs: ['five'] }],
    ['too many signals', false, 'throws', { inputs: [x, 0n] }],
    ['a key that names no curve', true, 'throws', { key: { ...key, curve: undefined } }],
    ['a key that names PLONK', 'throws', true, { key: { ...key, protocol: 'plonk' } }],
    ['a key off the curve', 'throws', false, { key: { ...key, vk_alpha_1: ['1', '3', '1'] } }],
  ])('with %s: %s, and in snarkjs %s, as the manual says', async (_, mine, theirs, change) => {
    expect((await verdicts(change)).map(([verdict]) => verdict)).toEqual([mine, theirs]);
  });

  test('a last signal of zero may not be left out, as it may in snarkjs', async () => {
    const simulated = simulate(bn254, 2);
    const change = { key: snarkjsJson.key(simulated.key), proof: snarkjsJson.proof(simulated.prove([3n, 0n])) };
    expect((await verdicts({ ...change, inputs: [3n] })).map(([verdict]) => verdict)).toEqual([false, true]);
  });

  test('a logger may be false', async () => {
    expect(await ours.groth16.verify(key, publicSignals, proof, false)).toBe(true);
  });

  test('a key that changes in place is prepared again', async () => {
    const changing = structuredClone(key);
    expect(await ours.groth16.verify(changing, publicSignals, proof)).toBe(true);
    changing.IC.reverse();
    expect(await ours.groth16.verify(changing, publicSignals, proof)).toBe(false);
  });

  test('a forgeable key is refused, unless it has been allowed', async () => {
    // With γ = δ, anyone can write this proof: its C cancels the inputs.
    const forged = { pi_a: key.vk_alpha_1, pi_b: key.vk_beta_2, pi_c: [key.IC[0][0], P - BigInt(key.IC[0][1]), 1n] };
    const args = [{ ...key, vk_delta_2: key.vk_gamma_2 }, [0n], forged];
    const expectRefusal = () => expectRejection(ours.groth16.verify(...args), 'unsafe-key', /configure\(/);
    expect(await snarkjs.groth16.verify(...args)).toBe(true);
    await expectRefusal();
    ours.configure({ allowUnsafeKey: true });
    expect(await ours.groth16.verify(...args).finally(() => ours.configure({ allowUnsafeKey: false }))).toBe(true);
    await expectRefusal();
  });
});

test('calldata needs neither a valid proof nor signals', async () => {
  const args = [
    {
      pi_a: ['1', '3'],
      pi_b: [
        [1, 2],
        [3n, '0x4'],
      ],
      pi_c: [0, 0, 0],
    },
    [],
  ];
  expect(await ours.groth16.exportSolidityCallData(...args)).toBe(
    await snarkjs.groth16.exportSolidityCallData(...args),
  );
});

test('a witness that does not satisfy the key is refused', async () => {
  const witness = { type: 'mem' };
  await ours.wtns.calculate(signals, readFileSync(wasm), witness);
  witness.data[204] ^= 1;
  await expectRejection(ours.groth16.prove(zkey, witness), 'range', /does not satisfy/);
});

test('every other function of snarkjs is there, and says that it is unsupported', async () => {
  const supported = /^(groth16\.|wtns\.calculate|zKey\.exportVerificationKey)/;
  const names = Object.entries(snarkjs).flatMap(([space, members]) =>
    Object.keys(members).map((name) => [space, name]),
  );
  expect(names.length).toBeGreaterThan(40);
  for (const [space, name] of names.filter((parts) => !supported.test(parts.join('.'))))
    await expectRejection({ ...ours }[space][name](), 'unsupported', `lacks ${space}.${name}.`);
});

test('configure reaches a second copy of the module', async () => {
  const other = createRequire(import.meta.url)(join(root, 'dist/cjs/compat/snarkjs/index.js'));
  const verify = () => other.groth16.verify({ ...key, vk_delta_2: key.vk_gamma_2 }, publicSignals, proof);
  await expectRejection(verify(), 'unsafe-key');
  ours.configure({ allowUnsafeKey: true });
  expect(await verify().finally(() => ours.configure({ allowUnsafeKey: false }))).toBe(false);
});

test('configure checks its options', () => {
  expectError(() => ours.configure({ allowUnsafeKeys: true }), 'argument', 'allowUnsafeKeys');
  expectError(() => ours.configure({ allowUnsafeKey: 'false' }), 'argument', 'a boolean');
  expectError(() => ours.configure({ workers: -1 }), 'range', 'workers');
});
