// Finds or installs Rust with the wasm32 target, wasm-pack and wasm-bindgen. What it installs goes to the
// user's cache folder, or to OPTATE_CACHE.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { output, root, run, step } from './shell.mjs';

export const TARGET = 'wasm32-unknown-unknown';
/** For rustc, to keep this machine's paths out of a binary. */
export const PATH_FLAGS = [`--remap-path-prefix=${homedir()}=~`, `--remap-path-prefix=${root}=.`];
const CONDA_RUST = '1.94.0';
const WASM_PACK = '0.14.0';
const CARGO_FUZZ = '0.13.2';

/** @type {(file: string, pattern: RegExp) => string} */
const setting = (file, pattern) => readFileSync(join(root, file), 'utf8').match(pattern)?.[1] ?? '';
const MINIMUM_RUST = setting('rust/Cargo.toml', /rust-version = "(.+)"/);
const BINDGEN = setting('rust/wasm/Cargo.toml', /wasm-bindgen = \{ version = "=(.+?)"/);

const userCache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
const cache = process.env.OPTATE_CACHE || join(userCache, 'optate');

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
async function rust() {
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  const cached = withPrefix(process.env, prefix);
  const found = [process.env, cached].find((env) => isRecent(env) && hasTarget(env, TARGET));
  if (found) return found;

  if (output('micromamba', ['--version'])) {
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(cache, { recursive: true });
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, 'wasm-pack'];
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

/**
 * Makes a command from crates.io available. Unoptimised builds of these tools are quick enough to run, and
 * take half as long to install.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} command
 * @param {string} crate
 * @param {string} version The one to install.
 * @param {boolean} isExact Whether no other version will do.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
async function cargoTool(env, command, crate, version, isExact) {
  const prefix = join(cache, `${command}-${version}`);
  const cached = withPrefix(env, prefix);
  const found = [env, cached].find((candidate) =>
    output(command, ['--version'], candidate)?.endsWith(isExact ? version : ''),
  );
  if (found) return found;
  const args = ['install', crate, '--version', version, '--bin', command, '--debug', '--root', prefix];
  const options = { env: { ...env, CARGO_PROFILE_DEV_DEBUG: 'false' }, quiet: true };
  // The newest dependencies may need a newer Rust, and a registry's mirror may lack the locked ones.
  await step(`compiling ${command}, once, which takes a few minutes`, () =>
    run('cargo', [...args, '--locked'], options).catch(() => run('cargo', args, options)),
  );
  return cached;
}

/**
 * An environment in which `cargo`, `wasm-pack` and `wasm-bindgen` run.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function toolchain() {
  const env = await cargoTool(await rust(), 'wasm-pack', 'wasm-pack', WASM_PACK, false);
  return cargoTool(env, 'wasm-bindgen', 'wasm-bindgen-cli', BINDGEN, true);
}

/**
 * An environment in which `cargo fuzz` runs.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function fuzzEnvironment() {
  return cargoTool(await rust(), 'cargo-fuzz', 'cargo-fuzz', CARGO_FUZZ, true);
}

export const ARM = 'aarch64-unknown-linux-gnu';
export const QEMU = ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu'];

/**
 * An environment in which cargo builds for AArch64 Linux, and runs the result under qemu.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function armEnvironment() {
  const [env, linker] = [await rust(), 'aarch64-linux-gnu-gcc'];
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
