// Builds the one binary of optate/pbc, and embeds it in a TypeScript module.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from './pack.mjs';
import { root, run, step } from './shell.mjs';
import { PATH_FLAGS, TARGET, toolchain } from './toolchain.mjs';

/** @type {(env: NodeJS.ProcessEnv) => import('./shell.mjs').Options} */
export function pbcOptions(env) {
  const links = ['--stack-first', '-zstack-size=65536', '--export=__stack_pointer'].map((flag) => `-Clink-arg=${flag}`);
  const flags = [
    '-Ctarget-feature=+simd128',
    ...(process.env.OPTATE_PROFILE ? [] : ['-Cstrip=symbols']),
    ...links,
    ...PATH_FLAGS,
  ];
  return {
    cwd: join(root, 'rust/pbc'),
    env: { ...env, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'), CARGO_TARGET_DIR: join(root, 'rust/target/pbc') },
  };
}

/** @returns {Promise<void>} */
export async function buildPbc() {
  const [options, file] = [pbcOptions(await toolchain()), join(root, 'build/pbc-simd128.wasm')];
  await step("compiling PBC's pairings to WebAssembly", () =>
    run('cargo', ['build', '--locked', '--release', '--target', TARGET], { ...options, quiet: true }),
  );
  copyFileSync(join(options.env.CARGO_TARGET_DIR, TARGET, 'release/optate_pbc.wasm'), file);
  const header = "import type { Packed } from '../runtime/unpack.js';\n\n";
  const packed = JSON.stringify(pack({ simd128: readFileSync(file) }));
  writeFileSync(join(root, 'src/generated/pbc.ts'), `${header}export const binaries: Packed = ${packed};\n`);
}
