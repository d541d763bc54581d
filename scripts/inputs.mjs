// What each slow check reads. `unlessPassed` skips a check only while all of it is unchanged.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from './digest.mjs';
import { root } from './shell.mjs';
import { rustVersion } from './toolchain.mjs';

/** @import { Inputs } from './digest.mjs' */

/** The folder of public test vectors. */
export const vectors = process.env.OPTATE_VECTORS ?? join(root, '../shared/vectors');

/** @type {string | undefined} */
let vectorsDigest;

/** Without these instructions, a check passes by skipping their kernels. */
const HAS_IFMA = existsSync('/proc/cpuinfo') && readFileSync('/proc/cpuinfo', 'utf8').includes('avx512ifma');

/**
 * The vectors, the compiler, the processor, and the variables that change what a check does.
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<unknown[]>}
 */
export async function surroundings(env = process.env) {
  vectorsDigest ??= digest({ base: vectors, files: ['.'] });
  const variables = ['BACKENDS', 'SEED', 'FUZZ_SCALE', 'CHECKED', 'PROFILE', 'KERNELS'].map(
    (name) => env[`OPTATE_${name}`],
  );
  return [vectorsDigest, await rustVersion(), HAS_IFMA, variables];
}

/**
 * The inputs of a check of the Rust alone, with these further files and settings.
 * @type {(files: string[], ...settings: unknown[]) => Promise<Inputs>}
 */
export const rustInputs = async (files, ...settings) => ({
  files: ['rust', 'scripts/shell.mjs', 'scripts/toolchain.mjs', ...files],
  withRustTests: true,
  settings: [await surroundings(), settings],
});

/**
 * The inputs of a check that runs JavaScript: the whole checkout, with these further settings.
 * @type {(...settings: unknown[]) => Promise<Inputs>}
 */
export const allInputs = async (...settings) => ({
  files: ['.'],
  except: ['./.git', './build', './native'],
  settings: [await surroundings(), process.version, settings],
});
