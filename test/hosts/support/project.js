// A user's project outside the checkout: a copy of this folder, with optate installed in it.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { transformSync } from 'esbuild';
import { root } from '../../../scripts/shell.mjs';
import { question } from './question.js';

export function npm([command, ...args], cwd) {
  const options = { cwd, shell: process.platform === 'win32', stdio: 'pipe', encoding: 'utf8' };
  return execFileSync('npm', [command, '--no-audit', '--no-fund', '--no-update-notifier', ...args], options);
}

/** Copies the fixtures, and writes check.js in the forms that some hosts need. */
export function copyFixtures(project) {
  cpSync(join(root, 'test/hosts'), project, { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
  const write = (name, text) => writeFileSync(join(project, name), text);
  const check = readFileSync(join(project, 'check.js'), 'utf8');
  write('question.js', `export const question = ${JSON.stringify(question)};`);
  write('workerd/circuit.wasm', Uint8Array.from(question.circuit));
  write('question.cjs', `exports.question = ${JSON.stringify(question)};`);
  write('check.cjs', transformSync(check.replace('question.js', 'question.cjs'), { format: 'cjs' }).code);
  write(
    'check-by-url.js',
    check.replace(/'optate(?:\/(.+))?'/g, (_, name = 'index') => `'/vendor/optate/${name}.js'`),
  );
}

/** A new project with the fixtures, and none of the hosts' tools. */
export function bareProject() {
  const project = mkdtempSync(join(tmpdir(), 'optate-'));
  copyFixtures(project);
  rmSync(join(project, 'package-lock.json'));
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  return project;
}

/** Packs the checkout and installs the tarball. Returns what `npm pack` says of it. */
export function installTarball(project) {
  const [packed] = JSON.parse(npm(['pack', '--json', '--pack-destination', project], root));
  rmSync(join(project, 'node_modules/optate'), { recursive: true, force: true });
  npm(['install', '--no-save', '--ignore-scripts', '--prefer-offline', `./${packed.filename}`], project);
  // A page with no bundler needs this folder alone.
  cpSync(join(project, 'node_modules/optate/dist/browser'), join(project, 'vendor/optate'), { recursive: true });
  return packed;
}
