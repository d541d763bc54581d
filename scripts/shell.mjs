// Paths, child processes and progress for the build scripts. Progress goes to standard error, so that
// `npm pack --json` and the benchmark's JSON stay parseable.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

/**
 * Writes a file unless it is current, so that a build with nothing to do disturbs no other command.
 * @type {(file: string, text: string) => void}
 */
export function update(file, text) {
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, quiet?: boolean }} Options */

/**
 * What a command prints, or undefined if it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined}
 */
export function output(command, args, env) {
  const result = spawnSync(command, args, { env, encoding: 'utf8' });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * Runs a command to its end. A quiet one shows its output only if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {Promise<void>}
 */
export function run(command, args, { cwd = root, env, quiet = false } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd, env, stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit' });
    let log = '';
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (log += chunk));
    child.on('error', reject);
    child.on('close', (status) => {
      if (status === 0) resolve();
      else reject(new Error(`${log}\nFailed: ${[command, ...args].join(' ')}`));
    });
  });
}

/**
 * Runs a command that an npm dependency provides.
 * @param {string} dependency
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {Promise<void>}
 */
export function runTool(dependency, command, args, options) {
  const folders = createRequire(import.meta.url).resolve.paths(dependency) ?? [];
  for (const folder of folders.map((modules) => join(modules, dependency))) {
    let manifest;
    try {
      manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    } catch {
      continue;
    }
    return run(process.execPath, [join(folder, manifest.bin[command]), ...args], options);
  }
  throw new Error(`${dependency} is not installed: run \`npm install\`.`);
}

/**
 * Announces a step, and repeats the announcement while it lasts.
 * @param {string} label
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function step(label, work) {
  const start = Date.now();
  console.error(`optate: ${label}`);
  const timer = setInterval(
    () => console.error(`optate: ${label} (${Math.round((Date.now() - start) / 1000)} s)`),
    20_000,
  );
  try {
    await work();
  } finally {
    clearInterval(timer);
  }
}

/**
 * Like `Promise.all`, but after a failure it lets the others end first, so that no command outlives the script.
 * @type {<T>(promises: Promise<T>[]) => Promise<T[]>}
 */
export async function all(promises) {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/**
 * Runs a script's body, and reports a failure without a stack trace.
 * @param {() => Promise<void>} body
 * @returns {void}
 */
export function main(body) {
  body().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
