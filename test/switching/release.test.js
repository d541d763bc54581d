// The packages of a release, as each kind of user installs them.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runTool } from '../../scripts/shell.mjs';
import { addons, manifest } from '../../scripts/tarballs.mjs';
import { toolchain } from '../../scripts/toolchain.mjs';
import { root } from '../support/index.js';
import { npm, run } from './support/project.js';
import { manifestOf, startRegistry } from './support/registry.js';

const folder = mkdtempSync(join(tmpdir(), 'optate-'));
const release = (...args) => run(root, process.execPath, 'scripts/release.mjs', '--out', folder, ...args);
const platform = `${process.platform}-${process.arch}`;

let tarballs;
let registry;
beforeAll(async () => {
  tarballs = (await release('--repository', 'https://example.com/optate')).stdout.trim().split('\n');
  registry = await startRegistry(tarballs);
});
afterAll(() => {
  registry.close();
  rmSync(folder, { recursive: true, force: true });
});

const tarball = (name) => join(folder, `${name}-${manifest.version}.tgz`);

/** A new project, after an install that must not mention a script. */
async function install(args, fields = {}) {
  const project = mkdtempSync(join(folder, 'project-'));
  writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module', ...fields }));
  const { stdout, stderr } = await npm(project, 'install', '--registry', registry.address, ...args);
  expect(stdout + stderr).not.toMatch(/script/i);
  return project;
}

const filesIn = (project, pattern) => readdirSync(project, { recursive: true }).filter((file) => pattern.test(file));
const node = async (project, script) =>
  (await run(project, process.execPath, '--input-type=module', '-e', script)).stdout;

const FIRST_USE = "import { bn254 } from 'optate/native'; bn254.ready().catch(({ message }) => console.log(message));";

test('each package comes after those that it depends on, and has the version, the licence and the source', () => {
  const earlier = [];
  for (const one of tarballs.map(manifestOf)) {
    expect(one).toMatchObject({ version: manifest.version, license: 'MIT' });
    expect([one.repository.url, one.scripts, one.private]).toEqual([
      'git+https://example.com/optate.git',
      undefined,
      undefined,
    ]);
    const needed = Object.entries({ ...one.dependencies, ...one.optionalDependencies, ...one.peerDependencies });
    for (const [name, range] of needed.filter(([name]) => name.includes('optate')))
      expect([earlier, range]).toEqual([expect.arrayContaining([name]), manifest.version]);
    earlier.push(one.name);
  }
  expect(earlier).toHaveLength(addons().size + 4);
});

test('npm would publish each as it is, and publint finds nothing', async () => {
  for (const file of tarballs) {
    const { stderr } = await npm(folder, 'publish', '--dry-run', '--registry', `${registry.address}empty/`, file);
    expect(
      stderr.match(/^npm (warn|error) (?!This command requires you to be logged in|Unknown user config).*/gm),
    ).toBe(null);
    await runTool('publint', 'publint', [file, '--strict'], { quiet: true });
  }
});

test('a web project gets no addon', async () => {
  const project = await install(['optate', '@optate/snarkjs', '@optate/chainsafe-bls']);
  expect(filesIn(project, /\.node$|@optate.native/)).toEqual([]);
  expect(await node(project, FIRST_USE)).toMatch(/has no binary.*docs\/native\.md/);
});

test.each([
  ['the registry', () => ['optate', '@optate/native']],
  [
    'the registry, with each package seeing only its own dependencies',
    () => ['optate', '@optate/native', '--install-strategy=linked'],
  ],
  ['tarballs', () => [tarball('optate'), tarball(`optate-native-${platform}`)]],
])("a server gets its platform's addon, and no other, from %s", async (_, args) => {
  const project = await install(args());
  expect(new Set(filesIn(project, /\.node$/).map((file) => basename(file)))).toEqual(
    new Set([basename(addons().get(platform))]),
  );
  const check = readFileSync(join(import.meta.dirname, 'support/check-addon.mjs'), 'utf8');
  expect(await node(project, check)).toBe('The addon agrees with WebAssembly on 4 curves.\n');
});

test("another platform's project gets none of these addons", async () => {
  const project = await install(['optate', '@optate/native', '--os=aix']);
  expect(filesIn(project, /\.node$/)).toEqual([]);
});

test('an addon from another version is named, and not loaded', async () => {
  const project = await install([tarball('optate'), tarball(`optate-native-${platform}`)]);
  const [file] = filesIn(project, /\.node$/).map((path) => join(project, path));
  cpSync(file, file.replace(/\w+\.node$/, '000000000000.node'));
  rmSync(file);
  expect(await node(project, FIRST_USE)).toContain(`@optate/native-${platform} is for another version`);
});

test("the manual's lines for tarballs switch a project and its dependency, and the types follow", async () => {
  const blocks = [...readFileSync(join(root, 'docs/switching.md'), 'utf8').matchAll(/^```json\n(.*?)^```/gms)];
  const fields = JSON.parse(blocks[1][1].replaceAll('../optate/build/release', folder));
  const dependent = join(folder, 'dependent');
  mkdirSync(dependent);
  const dependencies = { snarkjs: '0.7.5', '@chainsafe/bls': '7.1.3' };
  writeFileSync(join(dependent, 'package.json'), JSON.stringify({ name: 'dependent', version: '1.0.0', dependencies }));
  await npm(dependent, 'pack');
  const project = await install([join(dependent, 'dependent-1.0.0.tgz')], fields);
  expect(filesIn(project, /(snarkjs|chainsafe.bls).package\.json$/)).toHaveLength(2);

  cpSync(join(root, 'test/consumer/chainsafe.ts'), join(project, 'main.ts'));
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  await run(project, process.execPath, tsc, '--strict', '--module', 'nodenext', 'main.ts');
  expect(await node(project, "console.log((await import('./main.js')).report.join())")).toBe('optate,true,96,true\n');
  expect(await node(project, "console.log(typeof (await import('snarkjs')).configure)")).toBe('function\n');
});

test('a real release needs its tag and every platform', async () => {
  await expect(release('--tag', 'v99.0.0')).rejects.toThrow(`the tag must be v${manifest.version}`);
  await expect(release('--tag', `v${manifest.version}`)).rejects.toThrow(/no addon from this source for .*win32-x64/);
});

test('cargo packages the crate without a warning, with the same licence and version', async () => {
  const { PATH } = await toolchain();
  const args = ['package', '--locked', '--allow-dirty', '--no-verify', '--package', 'optate', '--target-dir', folder];
  const { stderr } = await run(join(root, 'rust'), 'env', `PATH=${PATH}`, 'cargo', ...args);
  expect(stderr).not.toContain('warning');
  const crate = join(folder, `package/optate-${manifest.version}.crate`);
  const { stdout } = await run(folder, 'tar', '-xzOf', crate, `optate-${manifest.version}/LICENSE`);
  expect(stdout).toBe(readFileSync(join(root, 'LICENSE'), 'utf8'));
});
