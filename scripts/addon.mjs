// Compiles the Node-API addon into native/.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { product } from './cache.mjs';
import { addonDigest } from './digest.mjs';
import { output, root, run, step } from './shell.mjs';
import { PATH_FLAGS, rustVersion, toolchain } from './toolchain.mjs';

/** Node's name for the first part of a target triple. */
const ARCHITECTURES = { x86_64: 'x64', aarch64: 'arm64' };

/** The symbols change no instruction, and let `perf` and valgrind name a function. */
const KEEPS_NAMES = Boolean(process.env.OPTATE_PROFILE);

/** By a part of the triple: Node's name for the platform, and cargo's for the library. */
const SYSTEMS = [
  { part: '-linux-', platform: 'linux', library: 'liboptate_node.so' },
  { part: '-darwin', platform: 'darwin', library: 'liboptate_node.dylib' },
  { part: '-windows-', platform: 'win32', library: 'optate_node.dll' },
  { part: '-freebsd', platform: 'freebsd', library: 'liboptate_node.so' },
];

/** @type {(target: string, library: string, file: string) => Promise<void>} */
async function compile(target, library, file) {
  const flags = [...PATH_FLAGS, ...(target.endsWith('musl') ? ['-Ctarget-feature=-crt-static'] : [])];
  // Otherwise it would need Visual C++'s runtime, which a new Windows lacks.
  if (target.endsWith('msvc')) flags.push('-Ctarget-feature=+crt-static');
  if (KEEPS_NAMES) flags.push('-Cstrip=none');
  const folder = join(root, 'rust/target/addon');
  await run('cargo', ['build', '--locked', '--package', 'optate-node', '--profile', 'addon', '--target', target], {
    cwd: join(root, 'rust'),
    env: { ...(await toolchain()), CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'), CARGO_TARGET_DIR: folder },
    quiet: true,
  });
  copyFileSync(join(folder, target, 'addon', library), file);
}

/**
 * Builds the addon for a target triple, by default this machine's, and returns its file.
 * @param {string} [triple]
 * @returns {Promise<string>}
 */
export async function buildAddon(triple) {
  const target = triple ?? output('rustc', ['--print', 'host-tuple'], await toolchain());
  const architecture = ARCHITECTURES[target.split('-')[0]];
  const system = SYSTEMS.find(({ part }) => target.includes(part));
  if (!architecture || !system) {
    throw new Error(`The addon is for x86-64 and AArch64 on Linux, macOS, Windows and FreeBSD, and not for ${target}.`);
  }

  const digest = addonDigest();
  const file = join(
    root,
    'native',
    `${system.platform}-${architecture}${target.endsWith('musl') ? '-musl' : ''}.${digest}.node`,
  );
  const inputs = { files: ['scripts/addon.mjs'], settings: [digest, await rustVersion(), KEEPS_NAMES] };
  const built = await product(`${target}.node`, inputs, (made) =>
    step(`compiling the addon for ${target}`, () => compile(target, system.library, made)),
  );
  if (existsSync(file) && readFileSync(file).equals(readFileSync(built))) return file;
  mkdirSync(join(root, 'native'), { recursive: true });
  copyFileSync(built, `${file}.part`);
  renameSync(`${file}.part`, file);
  console.error(`optate: wrote ${file}`);
  return file;
}
