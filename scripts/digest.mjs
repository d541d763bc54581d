// Digests of source files, which tell whether something that was made from them is current.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { root } from './shell.mjs';

/** What every Rust build reads. */
export const WORKSPACE = ['rust/Cargo.toml', 'rust/Cargo.lock'];

/** What every binary of the named curves is built from. */
export const CORE = [...WORKSPACE, 'rust/core', 'rust/calls', 'rust/named'];

/**
 * All that decides a result.
 * @typedef {object} Inputs
 * @property {string[]} files Files and folders.
 * @property {string} [base] Where their paths start, by default at the root of the checkout.
 * @property {string[]} [except] Those among them that do not count.
 * @property {boolean} [withRustTests] Whether Rust's `tests` folders and `tests.rs` files count. No binary holds them.
 * @property {unknown[]} [settings] Anything else, such as the compiler's version.
 */

/** Folders that hold what tools write. */
const OUTPUT = /\/(node_modules|target|corpus|artifacts)$/;

/** @type {(path: string, inputs: Inputs) => string[]} */
function filesIn(path, inputs) {
  const location = resolve(inputs.base ?? root, path);
  const isLeftOut =
    inputs.except?.includes(path) ||
    OUTPUT.test(path) ||
    (!inputs.withRustTests && /^rust\/.*\/tests(\.rs)?$/.test(path));
  if (isLeftOut || !existsSync(location)) return [];
  if (!statSync(location).isDirectory()) return [path];
  return readdirSync(location)
    .sort()
    .flatMap((name) => filesIn(`${path}/${name}`, inputs));
}

/**
 * It is the same in any checkout, whatever its line endings.
 * @type {(inputs: Inputs) => string}
 */
export function digest(inputs) {
  const hash = createHash('sha256').update(JSON.stringify(inputs.settings ?? []));
  for (const file of inputs.files.flatMap((path) => filesIn(path, inputs))) {
    const text = readFileSync(resolve(inputs.base ?? root, file), 'latin1').replaceAll('\r\n', '\n');
    hash.update(`${file}\0${text.length}\0`).update(text, 'latin1');
  }
  return hash.digest('hex');
}

/**
 * The part of an addon's file name that ties it to its source.
 * @type {() => string}
 */
export const addonDigest = () => digest({ files: [...CORE, 'rust/node'] }).slice(0, 12);
