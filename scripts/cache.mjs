// What this machine keeps between checkouts: tools, compiled files, and records of the checks that have passed.
// A file or a record is kept under the digest of all its inputs, so none can be stale.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { digest } from './digest.mjs';

/** @import { Inputs } from './digest.mjs' */

const userCache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
export const cache = resolve(process.env.OPTATE_CACHE || join(userCache, 'optate'));

/** How many versions of each file are kept. */
const VERSIONS = 8;

/** @type {(name: string, inputs: Inputs) => string} */
const pathOf = (name, inputs) => join(cache, 'products', name, digest(inputs), name);

/**
 * The file, if it has been made from these inputs.
 * @type {(name: string, inputs: Inputs) => string | undefined}
 */
export function existing(name, inputs) {
  const file = pathOf(name, inputs);
  if (!existsSync(file)) return undefined;
  utimesSync(dirname(file), new Date(), new Date());
  return file;
}

/**
 * Removes all but the versions that were used last.
 * @type {(folder: string) => void}
 */
function prune(folder) {
  const versions = readdirSync(folder).map((name) => join(folder, name));
  versions.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const version of versions.slice(VERSIONS)) rmSync(version, { recursive: true, force: true });
}

/**
 * The file that is made from these inputs. If there is none yet, `make` writes it to the path that it is given.
 * @type {(name: string, inputs: Inputs, make: (file: string) => Promise<void>) => Promise<string>}
 */
export async function product(name, inputs, make) {
  const found = existing(name, inputs);
  if (found) return found;
  const file = pathOf(name, inputs);
  const partial = `${file}.${process.pid}.part`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    await make(partial);
    if (pathOf(name, inputs) !== file) throw new Error(`The inputs of ${name} changed meanwhile. Run this again.`);
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
    // A failure must not count as a version.
    if (readdirSync(dirname(file)).length === 0) rmSync(dirname(file), { recursive: true });
    prune(dirname(dirname(file)));
  }
  return file;
}

/**
 * The name and the inputs of the record that a check has passed.
 * @type {(name: string, inputs: Inputs) => [string, Inputs]}
 */
function recordOf(name, inputs) {
  // Outside CI a check may pass by skipping what it lacks, which must not count in CI.
  return [`${name.replace(/\W+/g, '-')}.passed`, { ...inputs, settings: [inputs.settings, Boolean(process.env.CI)] }];
}

/**
 * Whether a check may be skipped: it has passed on this machine with the same inputs, and OPTATE_RERUN is not set.
 * If so, this says that it is skipped.
 * @type {(name: string, inputs: Inputs) => boolean}
 */
export function hasPassed(name, inputs) {
  const [record, all] = recordOf(name, inputs);
  if (process.env.OPTATE_RERUN) rmSync(pathOf(record, all), { force: true });
  if (!existing(record, all)) return false;
  const short = digest(all).slice(0, 12);
  console.error(`optate: skipping ${name}, which has passed on this machine with the same inputs (${short})`);
  return true;
}

/**
 * Records that a check has passed. If `check` is given, that is only once it has.
 * @type {(name: string, inputs: Inputs, check?: () => Promise<void>) => Promise<void>}
 */
export async function recordPass(name, inputs, check) {
  await product(...recordOf(name, inputs), async (file) => {
    await check?.();
    writeFileSync(file, '');
  });
}

/**
 * Runs a slow check, unless it has passed.
 * @type {(name: string, inputs: Inputs, check: () => Promise<void>) => Promise<void>}
 */
export async function unlessPassed(name, inputs, check) {
  if (!hasPassed(name, inputs)) await recordPass(name, inputs, check);
}
