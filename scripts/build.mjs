// Builds dist/ from rust/ and src/, skipping each stage whose inputs have not changed.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addonDigest, digest, RUST } from './digest.mjs';
import { buildPbc } from './pbc.mjs';
import { main, root, step, update } from './shell.mjs';
import { compileTypeScript, embedWorker } from './typescript.mjs';
import { buildWasm } from './wasm.mjs';

/** Of the settings that change what is built. */
const VARIANT = ['OPTATE_PROFILE', 'OPTATE_CHECKED'].filter((name) => process.env[name]).join();

/**
 * Runs `work` unless its inputs and its output are as it last left them.
 * @param {string} name
 * @param {string[]} inputs
 * @param {string} output
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
async function stage(name, inputs, output, work) {
  const [stamp, before] = [join(root, 'build', `${name}.stamp`), digest(inputs) + VARIANT];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === before + digest([output])) return;
  rmSync(join(root, output), { recursive: true, force: true });
  mkdirSync(join(root, 'build'), { recursive: true });
  await work();
  writeFileSync(stamp, before + digest([output]));
}

/**
 * Tells the JavaScript which addons fit it, and removes those that do not, which `npm pack` would include.
 * @returns {void}
 */
function matchAddons() {
  const [current, folder] = [addonDigest(), join(root, 'native')];
  update(join(root, 'src/generated/digest.ts'), `export const digest: string = '${current}';\n`);
  for (const file of existsSync(folder) ? readdirSync(folder) : []) {
    if (!/\.node(\.part)?$/.test(file) || file.endsWith(`.${current}.node`)) continue;
    console.error(`optate: removing native/${file}, which was built from other source`);
    rmSync(join(folder, file));
  }
}

main(async () => {
  await stage(
    'wasm',
    [...RUST, 'rust/wasm', 'rust/unpack', 'scripts/wasm.mjs', 'scripts/pack.mjs'],
    'src/generated/wasm',
    buildWasm,
  );
  await stage(
    'pbc',
    [...['src', 'Cargo.toml', 'Cargo.lock'].map((name) => `rust/pbc/${name}`), 'scripts/pbc.mjs', 'scripts/pack.mjs'],
    'src/generated/pbc.ts',
    buildPbc,
  );
  matchAddons();
  await embedWorker();
  const inputs = [
    'src',
    'package.json',
    'tsconfig.json',
    'tsconfig.node.json',
    'package-lock.json',
    'scripts/bundle.mjs',
    'scripts/typescript.mjs',
  ];
  await stage('typescript', inputs, 'dist', () => step('compiling TypeScript', compileTypeScript));
});
