// Finds or installs Rust with the targets that a script needs, and cargo's tools. What it installs goes to the cache.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { cache } from './cache.mjs';
import { output, root, run, step } from './shell.mjs';

export const TARGET = 'wasm32-unknown-unknown';
/** For rustc, to keep this machine's paths out of a binary. */
export const PATH_FLAGS = [`--remap-path-prefix=${homedir()}=~`, `--remap-path-prefix=${root}=.`];
const CONDA_RUST = '1.94.0';
const CARGO_FUZZ = '0.13.2';

const MINIMUM_RUST = readFileSync(join(root, 'rust/Cargo.toml'), 'utf8').match(/rust-version = "(.+)"/)[1];

/** @type {(env: NodeJS.ProcessEnv, prefix: string) => NodeJS.ProcessEnv} */
function withPrefix(env, prefix) {
  const key = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  return { ...env, [key]: [join(prefix, 'bin'), join(prefix, 'Library', 'bin'), env[key]].join(delimiter) };
}

/** @type {(env: NodeJS.ProcessEnv) => boolean} */
function isRecent(env) {
  const version = output('rustc', ['--version'], env)?.split(' ')[1];
  return version !== undefined && version.localeCompare(MINIMUM_RUST, 'en', { numeric: true }) >= 0;
}

/** @type {(env: NodeJS.ProcessEnv, target: string) => boolean} */
function hasTarget(env, target) {
  return existsSync(output('rustc', ['--print', 'target-libdir', '--target', target], env) ?? '');
}

/** @type {() => Promise<NodeJS.ProcessEnv>} */
async function findOrInstallRust() {
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  const cached = withPrefix(process.env, prefix);
  const installed = [process.env, cached].find((env) => isRecent(env) && hasTarget(env, TARGET));
  if (installed) return installed;

  if (output('micromamba', ['--version'])) {
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(cache, { recursive: true });
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    const args = ['create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', ...packages];
    await step(`installing Rust ${CONDA_RUST} in ${prefix}`, () => run('micromamba', args, { quiet: true }));
    return cached;
  }
  if (output('rustup', ['--version'])) {
    const isCurrent = isRecent(process.env);
    const args = isCurrent ? ['target', 'add', TARGET] : ['toolchain', 'install', CONDA_RUST, '--target', TARGET];
    await step(`running rustup ${args.join(' ')}`, () => run('rustup', args, { quiet: true }));
    return isCurrent ? process.env : { ...process.env, RUSTUP_TOOLCHAIN: CONDA_RUST };
  }
  throw new Error(
    `Building optate needs Rust ${MINIMUM_RUST} or later with the ${TARGET} target.\n` +
      'Install rustup (https://rustup.rs) or micromamba, and run this command again.',
  );
}

/** @type {Promise<NodeJS.ProcessEnv> | undefined} */
let found;

/**
 * An environment in which `cargo` runs, and builds for WebAssembly.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export function toolchain() {
  found ??= findOrInstallRust();
  return found;
}

/** @type {Promise<string> | undefined} */
let version;

/**
 * The compiler's version and host, which are among the inputs of all that it makes.
 * @returns {Promise<string>}
 */
export function rustVersion() {
  version ??= toolchain().then((env) => output('rustc', ['--version', '--verbose'], env));
  return version;
}

/**
 * Compiles one of the programs in rust/ that the build runs, and returns its path.
 * @type {(name: string) => Promise<string>}
 */
export async function buildTool(name) {
  const target = join(root, 'rust/target', name);
  const args = ['build', '--locked', '--package', `optate-${name}`, '--target-dir', target];
  await run('cargo', args, { cwd: join(root, 'rust'), env: await toolchain(), quiet: true });
  return join(target, 'debug', `optate-${name}${process.platform === 'win32' ? '.exe' : ''}`);
}

/**
 * An environment in which `cargo fuzz` runs. Unoptimised, it is quick enough, and takes half as long to install.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function fuzzEnvironment() {
  const env = await toolchain();
  const prefix = join(cache, `cargo-fuzz-${CARGO_FUZZ}`);
  const cached = withPrefix(env, prefix);
  const installed = [env, cached].find((other) => output('cargo-fuzz', ['--version'], other)?.endsWith(CARGO_FUZZ));
  if (installed) return installed;
  const args = ['install', 'cargo-fuzz', '--version', CARGO_FUZZ, '--debug', '--root', prefix];
  const options = { env: { ...env, CARGO_PROFILE_DEV_DEBUG: 'false' }, quiet: true };
  // The newest dependencies may need a newer Rust, and a registry's mirror may lack the locked ones.
  await step('compiling cargo-fuzz, once', () =>
    run('cargo', [...args, '--locked'], options).catch(() => run('cargo', args, options)),
  );
  return cached;
}

export const ARM = 'aarch64-unknown-linux-gnu';
/** qemu, as an x86-64 processor without ADX. */
export const OLD_PROCESSOR = ['qemu-x86_64', '-cpu', 'Nehalem'];
export const QEMU = ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu'];

/**
 * An environment in which cargo builds for AArch64 Linux, and runs the result under qemu.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function armEnvironment() {
  const env = await toolchain();
  const linker = 'aarch64-linux-gnu-gcc';
  if (![linker, QEMU[0]].every((command) => output(command, ['--version']))) {
    throw new Error(`This needs ${linker} and ${QEMU[0]}. On Debian: apt install gcc-aarch64-linux-gnu qemu-user`);
  }
  if (!hasTarget(env, ARM)) {
    const prefix = join(cache, `rust-${CONDA_RUST}`);
    const conda = ['install', '--yes', '--prefix', prefix, '--channel', 'conda-forge', `rust-std-${ARM}=${CONDA_RUST}`];
    const isConda = output('rustc', ['--print', 'sysroot'], env) === prefix;
    const [command, args] = isConda ? ['micromamba', conda] : ['rustup', ['target', 'add', ARM]];
    await step(`installing Rust's library for ${ARM}`, () => run(command, args, { env, quiet: true }));
  }
  const variable = `CARGO_TARGET_${ARM.toUpperCase().replaceAll('-', '_')}`;
  return { ...env, [`${variable}_LINKER`]: linker, [`${variable}_RUNNER`]: QEMU.join(' ') };
}
