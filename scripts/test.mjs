// `npm test` runs the Rust suite, and every folder of test/ but pages/, slow/ and switching/ on every back end that Node runs.
//
//   npm test -- curve protocols/kzg   some folders or files of test/, on one back end, and builds only what they need
//   npm test -- rust [FILTER]         the Rust suite, or the tests of it that match
import { join } from 'node:path';
import { buildAddon } from './addon.mjs';
import { unlessPassed } from './cache.mjs';
import { rustInputs } from './inputs.mjs';
import { buildPackage } from './package.mjs';
import { all, main, root, run, runTool } from './shell.mjs';
import { toolchain } from './toolchain.mjs';

const FOLDERS = ['curve', 'pbc', 'protocols', 'assurance', 'packaging'];

/** The folders that test the package as it is shipped, and so need all of it. */
const WHOLE = ['packaging', 'pages', 'slow', 'switching'];

/** The back end that this Node picks by itself. */
const OWN_BACKEND = Number.parseInt(process.versions.node, 10) < 22 ? 'simd128' : 'relaxed';

/** @type {(filters: string[]) => Promise<void>} */
const cargoTest = async (filters) =>
  run('cargo', ['test', '--locked', '--all-features', ...filters], { cwd: join(root, 'rust'), env: await toolchain() });

/** @type {(paths: string[], env?: NodeJS.ProcessEnv) => Promise<void>} */
const vitest = (paths, env) => runTool('vitest', 'vitest', ['run', ...paths.map((path) => `test/${path}`)], { env });

/** @returns {Promise<void>} */
async function testAll() {
  // The Rust suite reads PBC's settings and answers from test/support.
  const inputs = await rustInputs([
    'scripts/test.mjs',
    'test/support/pbc-settings.json',
    'test/support/pbc-answers.json',
  ]);
  await all([buildPackage(), buildAddon(), unlessPassed('the Rust suite', inputs, () => cargoTest([]))]);
  await vitest(FOLDERS.map((folder) => `${folder}/`));
}

/** @type {(paths: string[]) => Promise<void>} */
async function testSome(paths) {
  if (paths.some((path) => WHOLE.includes(path.split('/')[0]))) {
    await all([buildPackage(), buildAddon()]);
    return vitest(paths);
  }
  const backends = (process.env.OPTATE_BACKENDS ?? OWN_BACKEND).split(',');
  console.error(`optate: testing on ${backends.join(' and ')}. OPTATE_BACKENDS chooses others`);
  // Tests also start other processes, which run on this Node's own back end.
  await all([buildPackage([...backends, OWN_BACKEND]), backends.includes('native') && buildAddon()]);
  await vitest(paths, { ...process.env, OPTATE_BACKENDS: backends.join() });
}

main(async () => {
  const [first, ...rest] = process.argv.slice(2);
  if (first === undefined) return testAll();
  if (first === 'rust') return cargoTest(rest);
  await testSome([first, ...rest].map((path) => path.replace(/^(\.\/)?test\//, '')));
});
