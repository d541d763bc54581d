// The packages of a release, from what has been built: optate, an addon for each platform, and those in packages/.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { addonDigest } from './digest.mjs';
import { root } from './shell.mjs';

/**
 * @typedef {object} Package
 * @property {Record<string, any>} fields Those of its package.json that not every package has.
 * @property {string[]} paths Its files and folders in the checkout. Each goes to the top of the package.
 * @property {string} [readme] For one that has no such file.
 */

/** @type {(folder: string) => Record<string, any>} */
const manifestIn = (folder) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));

export const manifest = manifestIn('.');
const { version } = manifest;

/** src/native/addon.cts looks for this package, and for those whose names start with its own. */
const NATIVE = '@optate/native';

/** The platforms of a real release. .github/workflows/release.yml builds them. */
export const PLATFORMS = [
  'darwin-arm64',
  'darwin-x64',
  'linux-arm64',
  'linux-arm64-musl',
  'linux-x64',
  'linux-x64-musl',
  'win32-arm64',
  'win32-x64',
];

/**
 * The addons in native/ that were built from this source, by platform.
 * @type {() => Map<string, string>}
 */
export function addons() {
  const ending = `.${addonDigest()}.node`;
  const files = existsSync(join(root, 'native')) ? readdirSync(join(root, 'native')) : [];
  return new Map(
    files.filter((file) => file.endsWith(ending)).map((file) => [basename(file, ending), `native/${file}`]),
  );
}

/** @type {(entry: [platform: string, file: string]) => Package} */
function platformPackage([platform, file]) {
  const [os, cpu, libc = 'glibc'] = platform.split('-');
  const name = `${NATIVE}-${platform}`;
  return {
    fields: {
      name,
      description: `optate's Node-API addon for ${platform}`,
      os: [os],
      cpu: [cpu],
      ...(os === 'linux' && { libc: [libc] }),
      // Yarn would otherwise leave the binary in an archive, from which it cannot be loaded.
      preferUnplugged: true,
    },
    paths: [file],
    readme: `# ${name}\n\nThis is optate's Node-API addon for ${platform}. Install \`${NATIVE}\`, which picks the one for your platform.\n`,
  };
}

/** @type {(name: string, dependencies: Record<string, Record<string, string>>) => Package} */
function packageIn(name, dependencies) {
  const folder = `packages/${name}`;
  const { private: _, ...fields } = manifestIn(folder);
  return {
    fields: { ...fields, ...dependencies },
    paths: readdirSync(join(root, folder)).map((file) => `${folder}/${file}`),
  };
}

/**
 * It has no addon, so that a web project downloads none, and no script, so that no installer has one to warn of.
 * @type {() => Package}
 */
function mainPackage() {
  const { scripts: _, devDependencies: __, overrides: ___, files, ...fields } = manifest;
  return {
    fields: {
      ...fields,
      peerDependencies: { [NATIVE]: version },
      peerDependenciesMeta: { [NATIVE]: { optional: true } },
    },
    paths: [...files.filter((path) => path !== 'native'), 'README.md'],
  };
}

/** @type {(one: Package, destination: string, repository: string | undefined) => string} */
function pack({ fields, paths, readme }, destination, repository) {
  const folder = mkdtempSync(join(tmpdir(), 'optate-'));
  try {
    for (const path of [...paths, 'LICENSE'])
      cpSync(join(root, path), join(folder, basename(path)), { recursive: true });
    if (readme) writeFileSync(join(folder, 'README.md'), readme);
    const whole = {
      name: fields.name,
      version,
      license: manifest.license,
      engines: manifest.engines,
      ...(repository && { repository: { type: 'git', url: `git+${repository.replace(/(\.git)?$/, '.git')}` } }),
      ...fields,
      publishConfig: { access: 'public' },
    };
    writeFileSync(join(folder, 'package.json'), `${JSON.stringify(whole, null, 2)}\n`);
    const options = { cwd: folder, encoding: 'utf8', shell: process.platform === 'win32' };
    const file = execFileSync('npm', ['pack', '--silent'], options).trim();
    cpSync(join(folder, file), join(destination, file));
    return join(destination, file);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Packs them all into a folder. Gives the tarballs, each after those that it depends on.
 * @param {string} destination
 * @param {string} [repository] The URL of the source.
 * @returns {string[]}
 */
export function packAll(destination, repository) {
  mkdirSync(destination, { recursive: true });
  const platforms = [...addons()].map(platformPackage);
  const optionalDependencies = Object.fromEntries(platforms.map(({ fields }) => [fields.name, version]));
  const aliases = ['snarkjs', 'chainsafe-bls'].map((name) => packageIn(name, { dependencies: { optate: version } }));
  const packages = [...platforms, packageIn('native', { optionalDependencies }), mainPackage(), ...aliases];
  return packages.map((one) => pack(one, destination, repository));
}
