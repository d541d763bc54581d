import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bn254 } from 'optate';
import * as snarkjs from 'snarkjs';
import { afterAll, describe, expect, test } from 'vitest';
import { runInBrowser } from '../../scripts/browser.mjs';
import { chainOf } from '../support/circuits/files.js';
import { curves, root } from '../support/index.js';
import { lacks } from '../support/site.js';

afterAll(() => globalThis.curve_bn128?.terminate());

async function files(name) {
  const circuit = await chainOf(12);
  return name === 'signals' ? JSON.stringify(circuit.signals) : readFileSync(circuit[name]);
}

/** The back ends that each browser must run. */
const BACKENDS = { chromium: ['relaxed', 'wide', 'simd128'], firefox: ['relaxed', 'simd128'], webkit: ['simd128'] };

describe.each(Object.keys(BACKENDS))('in %s', (browser) => {
  const check = test.skipIf(lacks(browser));
  const run = (scenario, headers) =>
    runInBrowser(browser, join(root, 'test/support/page.js'), scenario, { headers, files });

  check('every back end that runs gives the same bytes as Node', async () => {
    const { chosen, lite, pairings } = await run('curves');
    const expected = Object.values(curves).map(({ G1, G2, pairing }) =>
      pairing(G1.generator.mul(-3n), G2.hashToCurve(Uint8Array.of(1), { dst: 'tag' })).toHex(),
    );
    expect(Object.keys(pairings)).toEqual(expect.arrayContaining(BACKENDS[browser]));
    expect(chosen).toBe(Object.keys(pairings)[0]);
    expect(lite).toEqual(Object.keys(pairings).filter((backend) => backend !== 'wide'));
    for (const values of Object.values(pairings)) expect(values).toEqual(expected);
  });

  check('a pool works without isolation, lets timers run, and outlives a worker', async () => {
    const { ticks, reports, ...results } = await run('pool');
    expect(results).toEqual({
      isolated: false,
      product: bn254.GT.generator.pow(2000n).toHex(),
      death: { code: 'limit', message: expect.stringContaining('died') },
      invalid: [1],
      sum: bn254.G1.generator.mul(5n).toHex(),
    });
    expect(Math.min(ticks, reports)).toBeGreaterThan(2);
  });

  check('a prover works without isolation, lets timers run, and goes on after an abort', async () => {
    const { isolated, ticks, aborted, verificationKey, results } = await run('prover');
    expect([isolated, aborted.message]).toEqual([false, expect.stringMatching(/abort/)]);
    expect(ticks).toBeGreaterThan(2);
    for (const { proof, inputs } of results)
      expect(await snarkjs.groth16.verify(verificationKey, inputs, proof)).toBe(true);
  });

  check('a policy that forbids the workers is named', async () => {
    for (const scenario of ['refusedWorker', 'refusedProver']) {
      expect(await run(scenario, { 'content-security-policy': "worker-src 'none'" })).toEqual({
        code: 'unsupported',
        message: expect.stringContaining('worker-src'),
      });
    }
  });
});
