// Compiles the WebAssembly: a binary for each curve and back end, one for PBC's curves, and the unpacker.
import { copyFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { existing, product } from './cache.mjs';
import { CORE, WORKSPACE } from './digest.mjs';
import { extraSets, fileName, hasBulk } from './generate/curves.mjs';
import { root, run, runTool, step } from './shell.mjs';
import { buildTool, PATH_FLAGS, rustVersion, TARGET, toolchain } from './toolchain.mjs';

/** @import { Inputs } from './digest.mjs' */
/** @import { Curve } from './generate/index.mjs' */

/**
 * The target features of each back end, in the order in which they are embedded.
 * @type {Record<string, string>}
 */
export const BACKENDS = { relaxed: '+simd128,+relaxed-simd', simd128: '+simd128', wide: '+wide-arithmetic' };

const isProfiled = Boolean(process.env.OPTATE_PROFILE);
const isChecked = Boolean(process.env.OPTATE_CHECKED);

/**
 * src/runtime/wasm.ts sets the stack pointer for each call, and wipes from address 0 up.
 * @type {(size: number) => string[]}
 */
const stackFlags = (size) =>
  ['--stack-first', `-zstack-size=${size}`, '--export=__stack_pointer'].map((flag) => `-Clink-arg=${flag}`);

/**
 * Options that run cargo with these flags. It builds in a folder of rust/target, which it locks meanwhile.
 * @type {(folder: string, flags: string[]) => Promise<import('./shell.mjs').Options>}
 */
async function cargoOptions(folder, flags) {
  const env = {
    ...(await toolchain()),
    CARGO_ENCODED_RUSTFLAGS: [...flags, ...PATH_FLAGS].join('\x1f'),
    CARGO_TARGET_DIR: join(root, 'rust/target', folder),
  };
  return { cwd: join(root, 'rust'), env, quiet: true };
}

/**
 * Options that run cargo for one back end. Builds in different lanes can run side by side.
 * @type {(backend: string, lane: number | string) => Promise<import('./shell.mjs').Options>}
 */
const backendOptions = (backend, lane) =>
  cargoOptions(`${backend}-${lane}`, [
    `-Ctarget-feature=${BACKENDS[backend]}`,
    // The kernels are unrolled by hand. The other loops gain nothing from it, and it would add a tenth to the size.
    '-Copt-level=2',
    '-Cno-vectorize-loops',
    ...(isProfiled ? [] : ['-Cstrip=symbols', '-Clink-arg=--keep-section=target_features']),
    // The default scheduler reorders the kernels' columns, and engines then spill twice as much.
    '-Cllvm-args=-pre-RA-sched=source',
    ...stackFlags(131_072),
  ]);

/**
 * Compiles one crate as a binary, and returns its path.
 * @type {(crate: string, options: import('./shell.mjs').Options, args?: string[]) => Promise<string>}
 */
async function compile(crate, options, args = []) {
  const command = ['rustc', '--locked', '--release', '--crate-type', 'cdylib', '--target', TARGET];
  await run('cargo', [...command, '--package', `optate-${crate}`, ...args], options);
  return join(options.env.CARGO_TARGET_DIR, TARGET, `release/optate_${crate}.wasm`);
}

/** @type {(input: string, output: string, flags: string[]) => Promise<void>} */
const wasmOpt = (input, output, flags) =>
  runTool('binaryen', 'wasm-opt', [input, '--output', output, ...flags], { quiet: true });

/** Other passes merge and move the loads that the vector kernels place with care. */
const SHRINKING_PASSES = [
  '--duplicate-function-elimination',
  '--remove-unused-module-elements',
  '--memory-packing',
  '--reorder-functions',
];

/** @type {(files: string[], ...settings: unknown[]) => Promise<Inputs>} */
async function inputsOf(files, ...settings) {
  const { version } = JSON.parse(readFileSync(createRequire(import.meta.url).resolve('binaryen/package.json'), 'utf8'));
  return { files: [...files, 'scripts/wasm.mjs'], settings: [await rustVersion(), version, isProfiled, ...settings] };
}

/** @type {Promise<string> | undefined} */
let bindgen;

/**
 * The program that runs wasm-bindgen.
 * @returns {Promise<string>}
 */
function bindgenTool() {
  const make = (file) => step('compiling wasm-bindgen', async () => copyFileSync(await buildTool('bindgen'), file));
  bindgen ??= rustVersion().then((version) =>
    product('bindgen.exe', { files: [...WORKSPACE, 'rust/bindgen'], settings: [version] }, make),
  );
  return bindgen;
}

/**
 * One curve with some sets of calls, which is compiled once for each of its back ends.
 * @typedef {{ name: string, curve: string, sets: string[], backends: string[] }} Program
 */

/**
 * Each curve's own program, and that of `optate/bulk` if it has one. A page that proves must stay small, and no engine has
 * wide arithmetic without SIMD, so the second leaves out `wide`.
 * @type {(curve: Curve) => Program[]}
 */
export function programsOf(curve) {
  const own = { name: fileName(curve), curve: curve.name, sets: extraSets(curve), backends: Object.keys(BACKENDS) };
  const bulk = {
    ...own,
    name: `${own.name}-bulk`,
    sets: [...own.sets, 'bulk', 'prover'],
    backends: ['relaxed', 'simd128'],
  };
  return hasBulk(curve) ? [own, bulk] : [own];
}

/**
 * The file of one program on one back end. If it would have to be compiled and is not required, there is none.
 * @type {(program: Program, backend: string, options: { isRequired: boolean, lane: number }) => Promise<string | undefined>}
 */
export async function curveBinary(program, backend, { isRequired, lane }) {
  const name = `${program.name}-${backend}${isChecked ? '-checked' : ''}.wasm`;
  const features = [...program.sets, ...(isChecked ? ['checked'] : [])];
  const inputs = await inputsOf([...CORE, 'rust/wasm', 'rust/bindgen'], features);
  if (!isRequired) return existing(name, inputs);

  return product(name, inputs, (file) =>
    step(`compiling ${name}`, async () => {
      const args = ['--features', features.join(), '--', `--cfg=curve="${program.curve}"`];
      const [tool, compiled] = await Promise.all([
        bindgenTool(),
        compile('wasm', await backendOptions(backend, lane), args),
      ]);
      await run(tool, [compiled, file, BACKENDS[backend]], { quiet: true });
      // wasm-opt adds locals for each instruction with two results, which would leave this back end larger.
      if (backend === 'wide') return;
      await wasmOpt(file, file, [
        ...SHRINKING_PASSES,
        ...(isProfiled ? ['--debuginfo'] : ['--strip-debug', '--strip-producers']),
      ]);
    }),
  );
}

const PBC_FLAGS = [
  `-Ctarget-feature=${BACKENDS.simd128}`,
  ...(isProfiled ? [] : ['-Cstrip=symbols']),
  ...stackFlags(65_536),
];

/**
 * The file of optate/pbc's one binary.
 * @returns {Promise<string>}
 */
export async function pbcBinary() {
  return product('pbc-simd128.wasm', await inputsOf([...WORKSPACE, 'rust/calls', 'rust/pbc']), (file) =>
    step('compiling pbc-simd128.wasm', async () =>
      copyFileSync(await compile('pbc', await cargoOptions('pbc', PBC_FLAGS)), file),
    ),
  );
}

/**
 * The file of the binary that unpacks the others.
 * @returns {Promise<string>}
 */
export async function unpackerBinary() {
  return product('unpack.wasm', await inputsOf([...WORKSPACE, 'rust/unpack']), async (file) => {
    const compiled = await compile('unpack', await backendOptions('simd128', 'unpack'));
    // Inlining would put all the work in one call, which no engine optimises while it runs.
    await wasmOpt(compiled, file, [
      '-Oz',
      '--skip-pass=inlining-optimizing',
      '--strip-debug',
      '--strip-producers',
      '--strip-target-features',
    ]);
  });
}
