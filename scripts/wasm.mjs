// Builds one binary for each curve and back end, and embeds them in TypeScript modules.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pack } from './pack.mjs';
import { root, run, runTool, step } from './shell.mjs';
import { PATH_FLAGS, TARGET, toolchain } from './toolchain.mjs';

/** Each entry point names a curve, and so a feature of the wasm crate. */
export const CURVES = readdirSync(join(root, 'src/curves')).map((file) => basename(file, '.ts'));

/** @type {Record<string, string>} */
export const BACKENDS = { relaxed: '+simd128,+relaxed-simd', wide: '+wide-arithmetic', simd128: '+simd128' };

/**
 * The environment for cargo to build one back end.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} backend
 * @returns {NodeJS.ProcessEnv}
 */
export function cargoEnvironment(env, backend) {
  const flags = [
    `-Ctarget-feature=${BACKENDS[backend]}`,
    // The kernels are unrolled by hand. The other loops gain nothing from it, and it would add a tenth to the size.
    '-Copt-level=2',
    '-Cno-vectorize-loops',
    ...(process.env.OPTATE_PROFILE ? [] : ['-Cstrip=symbols', '-Clink-arg=--keep-section=target_features']),
    // The default scheduler reorders the kernels' columns, and engines then spill twice as much.
    '-Cllvm-args=-pre-RA-sched=source',
    // src/runtime/wasm.ts sets the stack pointer for each call, and wipes from address 0 up.
    '-Clink-arg=--stack-first',
    '-Clink-arg=-zstack-size=131072',
    '-Clink-arg=--export=__stack_pointer',
    ...PATH_FLAGS,
  ];
  return { ...env, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'), CARGO_TARGET_DIR: join(root, 'rust/target', backend) };
}

/** Other passes merge and move the loads that the vector kernels place with care. */
const SHRINKING_PASSES = [
  '--duplicate-function-elimination',
  '--remove-unused-module-elements',
  '--memory-packing',
  '--reorder-functions',
];

/** @type {(curve: string, backend: string) => string} */
const binary = (curve, backend) => join(root, 'build', `${curve}-${backend}.wasm`);

/** @type {(env: NodeJS.ProcessEnv, curve: string, backend: string) => Promise<void>} */
async function compile(env, curve, backend) {
  const folder = join(root, 'build', `${curve}-${backend}`);
  const options = ['--mode', 'no-install', '--target', 'web', '--no-pack', '--out-name', 'core', '--out-dir', folder];
  const cargo = ['--locked', '--features', process.env.OPTATE_CHECKED ? `${curve},checked` : curve];
  await run('wasm-pack', ['build', 'rust/wasm', ...options, '--', ...cargo], {
    env: cargoEnvironment(env, backend),
    quiet: true,
  });
  const [built, file] = [join(folder, 'core_bg.wasm'), binary(curve, backend)];
  // wasm-opt adds locals for each instruction with two results, which leaves this back end larger.
  if (backend === 'wide') return copyFileSync(built, file);
  const names = process.env.OPTATE_PROFILE ? ['--debuginfo'] : ['--strip-debug', '--strip-producers'];
  await runTool('binaryen', 'wasm-opt', [built, '--output', file, ...SHRINKING_PASSES, ...names], { quiet: true });
}

/** @type {(curve: string) => void} */
function embed(curve) {
  const binaries = Object.keys(BACKENDS).map((backend) => [backend, readFileSync(binary(curve, backend))]);
  const header = "import type { Packed } from '../../runtime/unpack.js';\n\n";
  const packed = JSON.stringify(pack(Object.fromEntries(binaries)));
  writeFileSync(
    join(root, 'src/generated/wasm', `${curve}.ts`),
    `${header}export const binaries: Packed = ${packed};\n`,
  );
}

/** @type {(env: NodeJS.ProcessEnv) => Promise<void>} */
async function embedUnpacker(env) {
  const options = { cwd: join(root, 'rust'), env: cargoEnvironment(env, 'simd128'), quiet: true };
  await run('cargo', ['build', '--locked', '--release', '--package', 'optate-unpack', '--target', TARGET], options);
  const [built, file] = [
    join(options.env.CARGO_TARGET_DIR, TARGET, 'release/optate_unpack.wasm'),
    join(root, 'build/unpack.wasm'),
  ];
  await runTool('binaryen', 'wasm-opt', [
    built,
    '--output',
    file,
    '-Oz',
    '--strip-debug',
    '--strip-producers',
    '--strip-target-features',
  ]);
  const source = `export const unpacker: readonly number[] = [${readFileSync(file).join(', ')}];\n`;
  writeFileSync(join(root, 'src/generated/wasm/unpacker.ts'), source);
}

/** The exports' signatures, from wasm-bindgen, for the curve that has the most of them. */
function declareExports() {
  const declarations = readFileSync(join(root, 'build/bn256-simd128/core.d.ts'), 'utf8');
  const members = declarations.match(/export interface InitOutput (\{[^}]*\})/)?.[1];
  writeFileSync(join(root, 'src/generated/wasm/exports.ts'), `export interface Exports ${members}\n`);
}

/** @returns {Promise<void>} */
export async function buildWasm() {
  const env = await toolchain();
  const backends = Object.keys(BACKENDS);
  mkdirSync(join(root, 'src/generated/wasm'), { recursive: true });
  for (const [index, curve] of CURVES.entries()) {
    await step(`compiling ${curve} to WebAssembly [${index + 1}/${CURVES.length}]`, async () => {
      await Promise.all(backends.map((backend) => compile(env, curve, backend)));
    });
    embed(curve);
  }
  await embedUnpacker(env);
  declareExports();
}
