// Real dependents, unmodified, before and after the manual's overrides.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packAll } from '../../scripts/tarballs.mjs';
import { serve, visit } from '../hosts/support/web.js';
import { vectors } from '../support/index.js';
import { lacks } from '../support/site.js';
import { buildPage, copyProject, npm, overrides, run, runLightClient, runSemaphore } from './support/project.js';
import { startRegistry } from './support/registry.js';

const folder = mkdtempSync(join(tmpdir(), 'optate-'));
const [before, after] = ['before', 'after'].map((name) => join(folder, name));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const lacksVectors = !existsSync(vectors) && !process.env.CI;
if (lacksVectors) console.warn(`Skipping the dependents: there is no ${vectors}. Set OPTATE_VECTORS.`);

describe.skipIf(lacksVectors)('with the overrides', () => {
  beforeAll(async () => {
    const registry = await startRegistry(packAll(join(folder, 'tarballs')));
    copyProject(before);
    copyProject(after, { overrides });
    // The light client also depends on blst, whose script would download or compile it.
    await npm(before, 'ci', '--ignore-scripts');
    await npm(after, 'install', '--ignore-scripts', '--registry', registry.address).finally(registry.close);
  }, 400_000);

  test('Semaphore proves and verifies in Node, and the script exits by itself', async () => {
    const first = await runSemaphore(after, { count: 2 });
    expect(first.verdicts).toEqual([true, true, false]);
    const original = await runSemaphore(before, { others: [first.proof], stops: true });
    expect(original.verdicts).toEqual([true, false, true]);
    expect({ ...first.proof, points: null }).toEqual({ ...original.proof, points: null });
    expect((await runSemaphore(after, { others: [original.proof] })).verdicts).toEqual([true, false, true]);
  });

  test("Semaphore's CommonJS build loads optate too", async () => {
    const script = `require('@semaphore-protocol/proof');
      const { createRequire } = require('node:module');
      const { groth16 } = createRequire(require.resolve('@semaphore-protocol/proof'))('snarkjs');
      groth16.verify().catch(({ name }) => console.log(name));`;
    expect((await run(after, process.execPath, '--input-type=commonjs', '-e', script)).stdout).toBe('OptateError\n');
  });

  describe('a page that Vite builds', () => {
    let built;
    beforeAll(async () => {
      built = await buildPage(after);
    });

    test('holds no package under the GPL, where it held snarkjs', async () => {
      const underGpl = ({ packages }) =>
        packages.filter(({ identifier }) => /GPL/.test(identifier)).map(({ name }) => name);
      expect(underGpl(await buildPage(before))).toContain('snarkjs');
      expect(underGpl(built)).toEqual([]);
      expect(built.packages.filter(({ identifier }) => !identifier)).toEqual([]);
      expect(built.packages.map(({ name }) => name)).toContain('optate');
    });

    for (const browser of ['chromium', 'webkit']) {
      test.skipIf(lacks(browser))(`proves and verifies in ${browser}`, async () => {
        const report = await visit(browser, `${await serve(built.site)}/index.html#2`);
        expect(report).toMatchObject({ verdicts: [true, true, false] });
      });
    }
  });

  test("Lodestar's light client follows mainnet, and refuses another update's signature", async () => {
    const { data } = JSON.parse(readFileSync(join(vectors, 'light-client/finality.json')));
    const expected = {
      slot: Number(data.finalized_header.beacon.slot),
      verdicts: Array(6).fill('valid'),
      refusals: Array(2).fill('Invalid aggregate signature'),
    };
    expect(await runLightClient(before)).toMatchObject({
      ...expected,
      pointType: expect.not.stringContaining('G1 point'),
    });
    expect(await runLightClient(after)).toMatchObject({ ...expected, pointType: '[object bls12_381 G1 point]' });
  });
});
