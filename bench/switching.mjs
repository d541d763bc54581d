// Real dependents with and without the manual's overrides. Each round starts a new process or page for each variant.
//
//   node bench/switching.mjs [ROUNDS] [PART OF A TABLE'S TITLE]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { preview } from 'vite';
import { runInBrowser } from '../scripts/browser.mjs';
import { main, root, step } from '../scripts/shell.mjs';
import { packAll } from '../scripts/tarballs.mjs';
import {
  buildPage,
  copyProject,
  npm,
  overrides,
  runLightClient,
  runSemaphore,
} from '../test/switching/support/project.js';
import { startRegistry } from '../test/switching/support/registry.js';
import { table } from './report.mjs';

/** How often one process does its job. The first time counts apart, and the best of the others is kept. */
const COUNT = 6;

/**
 * Installs the project once for each variant. Gives their folders by name.
 * @type {(folder: string) => Promise<Record<string, string>>}
 */
async function install(folder) {
  const registry = await startRegistry(packAll(join(folder, 'tarballs')));
  const variant = async (name, fields, ...packages) => {
    copyProject(join(folder, name), fields);
    await npm(join(folder, name), 'install', '--ignore-scripts', '--registry', registry.address, ...packages);
    return join(folder, name);
  };
  try {
    const folders = {
      optate: await variant('optate', { overrides }),
      'with the addon': await variant('addon', { overrides }, '@optate/native'),
      unchanged: await variant('unchanged', {}),
    };
    // The light client runs on native blst where that loads, and otherwise on herumi's WebAssembly, as in a page.
    rmSync(join(folders.unchanged, 'node_modules/@chainsafe/blst'), { recursive: true });
    const blst = await variant('blst', {});
    const hasBlst = (await runLightClient(blst)).addons.some((file) => file.includes('@chainsafe'));
    if (!hasBlst) console.error('Leaving out the light client on blst, which has no binary for this Node.');
    return { ...folders, ...(hasBlst && { 'unchanged, with blst': blst }) };
  } finally {
    registry.close();
  }
}

/** @type {(site: string) => Promise<any>} */
async function inChromium(site) {
  const server = await preview({
    configFile: false,
    root: join(site, '..'),
    preview: { host: '127.0.0.1', port: 0 },
  });
  const address = `${server.resolvedUrls.local[0]}index.html#${COUNT}`;
  return runInBrowser('chromium', join(root, 'test/hosts/support/frame.js'), address).finally(() => server.close());
}

/** @type {(report: any) => Record<string, number[]>} */
function timesOfSemaphore({ verdicts, proving, verifying }) {
  if (`${verdicts}` !== `${[...Array(COUNT).fill(true), false]}`)
    throw new Error(`Semaphore's verdicts were ${verdicts}.`);
  return { generateProof: proving, verifyProof: verifying };
}

/**
 * Each gives the times of its steps for one variant, or nothing if the variant is the same as another for it.
 * @type {Record<string, (name: string, folder: string) => Promise<Record<string, number[]> | false>>}
 */
const JOBS = {
  'Semaphore in Node': async (name, folder) =>
    !name.includes('blst') && timesOfSemaphore(await runSemaphore(folder, { count: COUNT, stops: true })),
  'Semaphore in Chromium': async (name, folder) =>
    !name.includes('with') && timesOfSemaphore(await inChromium((await buildPage(folder)).site)),
  async 'The light client in Node'(_, folder) {
    const { verdicts, syncing } = await runLightClient(folder, { count: COUNT });
    if (verdicts.some((verdict) => verdict !== 'valid'))
      throw new Error(`The light client's verdicts were ${verdicts}.`);
    return { 'six periods': syncing };
  },
};

main(async () => {
  const [rounds = 5, only = ''] = process.argv.slice(2);
  const folder = mkdtempSync(join(tmpdir(), 'optate-'));
  try {
    let folders;
    await step('installing the dependents', async () => {
      folders = await install(folder);
    });
    for (const [title, job] of Object.entries(JOBS).filter(([title]) => title.includes(only))) {
      const rows = {};
      const keepBest = (name, variant, times) => {
        rows[name] ??= { name, milliseconds: {} };
        rows[name].milliseconds[variant] = Math.min(rows[name].milliseconds[variant] ?? Infinity, ...times);
      };
      for (let round = 0; round < Number(rounds); round++) {
        for (const [variant, project] of Object.entries(folders)) {
          for (const [name, [first, ...later]] of Object.entries(await job(variant, project))) {
            keepBest(`${name}, the first time`, variant, [first]);
            keepBest(`${name}, later`, variant, later);
          }
        }
      }
      console.log(`${table(title, Object.values(rows))}\n`);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});
