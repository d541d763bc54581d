import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runTool } from '../../scripts/shell.mjs';
import { bareProject, installTarball, npm } from '../hosts/support/project.js';
import { expectRight, hasAddon, NODE, WEB } from '../hosts/support/report.js';
import { serve, visit } from '../hosts/support/web.js';
import { root } from '../support/index.js';
import { lacks } from '../support/site.js';

const project = bareProject();

/** With nothing on PATH. A process that does not exit by itself fails on the timeout. */
const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: project, env: { PATH: '' }, timeout: 60_000, encoding: 'utf8' });

let packed;
beforeAll(() => {
  packed = installTarball(project);
});
afterAll(() => rmSync(project, { recursive: true, force: true }));

test('the tarball holds the build and the docs, and needs no install step', () => {
  const tops = new Set(packed.files.map(({ path }) => path.split('/')[0]));
  expect([...tops].sort()).toEqual([
    'LICENSE',
    'README.md',
    'SECURITY.md',
    'dist',
    'docs',
    ...(hasAddon ? ['native'] : []),
    'package.json',
  ]);
  const { scripts } = JSON.parse(node('-p', "JSON.stringify(require('optate/package.json'))"));
  expect(Object.keys(scripts).filter((name) => /install$|^prepare$/.test(name))).toEqual([]);
});

test.each([
  ['publint', 'publint', ['--strict']],
  ['@arethetypeswrong/cli', 'attw', ['--no-definitely-typed']],
])('%s finds nothing', async (dependency, command, flags) => {
  const tarball = join(project, packed.filename);
  await expect(runTool(dependency, command, [tarball, ...flags], { quiet: true })).resolves.toBeUndefined();
});

test.each([
  ['import', ['runtimes/import.js']],
  ['require', ['runtimes/require.cjs']],
  ['require, on the CommonJS build', ['--no-experimental-require-module', 'runtimes/require.cjs']],
])('works by %s, and exits by itself', (_, args) => expectRight(JSON.parse(node(...args)), NODE));

test('import and require give the same curve', () => {
  const script = "import('optate').then(({ bn254 }) => console.log(bn254 === require('optate/bn254').bn254))";
  expect(node('--input-type=commonjs', '-e', script)).toBe('true\n');
});

describe.each(['chromium', 'firefox', 'webkit'])('in %s, under a Content-Security-Policy', (browser) => {
  const check = test.skipIf(lacks(browser));
  const open = async (page, policy) =>
    visit(browser, `${await serve(project, { 'content-security-policy': policy })}/page/${page}.html`);

  check('that forbids WebAssembly, each way to start names the remedy', async () => {
    const error = expect.stringMatching(/^unsupported: .*'wasm-unsafe-eval'/);
    // The last way asks for `relaxed`, which WebKit may lack whatever the policy.
    const last =
      browser === 'webkit' ? expect.stringMatching(/^unsupported: .*(wasm-unsafe-eval|no relaxed SIMD)/) : error;
    expect(await open('forbidden', "default-src 'self'")).toEqual([error, error, last]);
  });

  check('that allows only what the docs ask for, everything works', async () => {
    expectRight(await open('script', "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:"), WEB);
  });
});

test.each([
  ['Node', ['--module', 'nodenext']],
  ['workerd', ['--module', 'preserve', '--moduleResolution', 'bundler', '--customConditions', 'workerd']],
])('the types accept right uses and refuse wrong ones, for %s', (_, flags) => {
  cpSync(join(root, 'test/consumer/types.ts'), join(project, 'types.ts'));
  expect(node(join(root, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', ...flags, 'types.ts')).toBe('');
});

test("the types fit viem's and ethereumjs's", () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext'];
  expect(node(join(root, 'node_modules/typescript/bin/tsc'), ...flags, join(root, 'test/consumer/libraries.ts'))).toBe(
    '',
  );
});

test('the first example runs on the installed package', () => {
  cpSync(join(root, 'examples/pairing.mjs'), join(project, 'pairing.mjs'));
  expect(node('pairing.mjs')).toMatch(/^bls12_381: .* holds.* ms on the \w+ back end/);
});

test('the command is installed', () => {
  expect(`${npm(['exec', '--no', '--', 'optate', 'info'], project)}`).toMatch(/^optate \d.*in use/s);
});
