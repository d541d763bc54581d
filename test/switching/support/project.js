// Installs the real dependents in a folder outside the checkout, and runs their programs. bench/switching.mjs times them.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { vectors } from '../../../scripts/inputs.mjs';
import { root } from '../../../scripts/shell.mjs';
import { semaphore } from '../../support/circuits/files.js';

/** The lines that the manual tells people to add. */
export const { overrides } = JSON.parse(
  readFileSync(join(root, 'docs/switching.md'), 'utf8').match(/^```json\n(.*?)^```/ms)[1],
);

/** What npm or vitest has put in the environment would change what the tools do. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache)$)|NODE_ENV|VITEST)/.test(name)),
);

/** Gives `{stdout, stderr}`. It does not block, since the registry is in this process. */
export const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd, env, timeout: 170_000 });

export const npm = (cwd, ...args) => run(cwd, 'npm', ...args, '--no-audit', '--no-fund', '--no-update-notifier');

/** Copies the project, with these further fields in its package.json. */
export function copyProject(folder, fields) {
  cpSync(join(import.meta.dirname, '../project'), folder, { recursive: true });
  const file = join(folder, 'package.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file)), ...fields }));
}

/** Runs a program, and gives its report. With snarkjs a process never ends, so `stops` ends it once it has reported. */
async function report(folder, args, { stops = false } = {}) {
  const child = spawn(process.execPath, args, {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 170_000,
  });
  const closed = once(child, 'close');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
  if (stops) child.kill();
  const [status] = await closed;
  if (typeof line !== 'string' || (!stops && status !== 0)) throw new Error(`${args[0]} ended with status ${status}`);
  return JSON.parse(line);
}

export async function runSemaphore(folder, { count = 1, others, stops }) {
  const { wasm, zkey } = await semaphore();
  return report(folder, ['semaphore-in-node.js', JSON.stringify({ artifacts: { wasm, zkey }, count, others })], {
    stops,
  });
}

export const runLightClient = (folder, { count = 1 } = {}) =>
  report(folder, ['light-client.js', JSON.stringify({ folder: join(vectors, 'light-client'), count })]);

/** Builds the page with Vite. Gives its folder, and the packages that its bundle holds. */
export async function buildPage(folder) {
  await run(join(folder, 'page'), process.execPath, '../node_modules/vite/bin/vite.js', 'build');
  const site = join(folder, 'page/dist');
  const files = await semaphore();
  for (const extension of ['wasm', 'zkey']) copyFileSync(files[extension], join(site, `semaphore.${extension}`));
  return { site, packages: JSON.parse(readFileSync(join(site, 'licences.json'))) };
}
