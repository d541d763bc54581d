// Runs test files with vitest, apart from those that have passed on this machine with the same inputs.
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build } from 'esbuild';
import { hasPassed, recordPass } from './cache.mjs';
import { addonDigest, digest } from './digest.mjs';
import { surroundings } from './inputs.mjs';
import { root, runTool } from './shell.mjs';

/** These tests run in browsers too, so they start no process and read no file but the vectors. Their imports are their inputs. */
const SELF_CONTAINED = /^test\/(curve|protocols|assurance)\/(?!(.*\/)?node\/)/;

/** What every test depends on, beside its imports. */
const TOOLS = [
  'package-lock.json',
  'vitest.config.mjs',
  'vitest.browser.config.mjs',
  'test/support/node-in-browser.js',
];

/**
 * The paths of the test files in some folders of test/.
 * @type {(folders: string[]) => string[]}
 */
export const testFiles = (folders) =>
  folders.flatMap((folder) =>
    readdirSync(join(root, 'test', folder), { recursive: true })
      .filter((path) => path.endsWith('.test.js'))
      .map((path) => `test/${folder}/${path.replaceAll(sep, '/')}`),
  );

/**
 * The files among these that run in a browser.
 * @type {(files: string[]) => string[]}
 */
export const forBrowsers = (files) => files.filter((file) => SELF_CONTAINED.test(file));

/**
 * For each file, itself and all that it imports from the checkout, dist/ included.
 * @type {(files: string[], cwd: string) => Promise<Map<string, string[]>>}
 */
export async function importsOf(files, cwd) {
  const packagesStayOut = {
    name: 'packages',
    setup({ onResolve }) {
      onResolve({ filter: /^[@\w]/ }, ({ path, kind }) =>
        kind === 'entry-point' || /^optate(\/|$)/.test(path) ? undefined : { external: true },
      );
    },
  };
  const imports = new Map();
  for (const file of files) {
    const options = { bundle: true, write: false, metafile: true, format: 'esm', platform: 'node', logLevel: 'error' };
    const { metafile } = await build({
      ...options,
      absWorkingDir: cwd,
      entryPoints: [file],
      plugins: [packagesStayOut],
    });
    imports.set(file, Object.keys(metafile.inputs).sort());
  }
  return imports;
}

/**
 * @param {string} name Of the suite. Each keeps its own records.
 * @param {string[]} files
 * @param {{ args?: string[], settings?: unknown[], cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 * @returns {Promise<void>}
 */
export async function runSuite(name, files, { args = [], settings = [], cwd = root, env = process.env } = {}) {
  const shared = [await surroundings(env), addonDigest(), digest({ files: TOOLS }), process.version, args, settings];
  const imports = await importsOf(forBrowsers(files), cwd);
  const digests = new Map([...imports].map(([file, paths]) => [file, digest({ base: cwd, files: paths })]));
  const recordOf = (file) => [`${file} in ${name}`, { files: [], settings: [shared, digests.get(file)] }];

  const waiting = files.filter((file) => !digests.has(file) || !hasPassed(...recordOf(file)));
  if (waiting.length === 0) return;
  await runTool('vitest', 'vitest', ['run', ...args, ...waiting], { cwd, env });
  for (const file of waiting.filter((file) => digests.has(file))) {
    const isUnchanged = digest({ base: cwd, files: imports.get(file) }) === digests.get(file);
    if (isUnchanged) await recordPass(...recordOf(file));
  }
}
