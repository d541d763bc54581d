// Runs rustfmt, clippy, rustdoc, Biome and tsc. With --fix, the formatters rewrite the files.
import { join } from 'node:path';
import { pbcOptions } from './pbc.mjs';
import { main, root, run, runTool, step } from './shell.mjs';
import { TARGET, toolchain } from './toolchain.mjs';
import { BACKENDS, CURVES, cargoEnvironment } from './wasm.mjs';

const BENCH = join(root, 'bench/native/rust/Cargo.toml');

main(async () => {
  const [fix, cwd, env] = [process.argv.includes('--fix'), join(root, 'rust'), await toolchain()];
  /** @type {(args: string[], env: NodeJS.ProcessEnv) => Promise<void>} */
  const clippy = (args, env) =>
    run('cargo', ['clippy', '--quiet', '--locked', ...args, '--', '-Dwarnings'], { cwd, env });

  await step('rustfmt', async () => {
    for (const crates of [
      ['--all'],
      ...[BENCH, 'fuzz/Cargo.toml', 'pbc/Cargo.toml'].map((file) => ['--manifest-path', file]),
    ]) {
      await run('cargo', ['fmt', ...crates, ...(fix ? [] : ['--check'])], { cwd, env });
    }
  });
  await step('Biome', () =>
    runTool('@biomejs/biome', 'biome', ['check', '--error-on-warnings', ...(fix ? ['--write'] : [])]),
  );
  // The first has no types for Node, so it fails if the library uses any.
  for (const project of ['tsconfig.json', 'tsconfig.node.json']) {
    await step(`tsc on ${project}`, () => runTool('typescript', 'tsc', ['--project', project, '--noEmit']));
  }
  await step('rustdoc', () =>
    run('cargo', ['doc', '--quiet', '--locked', '--no-deps', '--all-features'], {
      cwd,
      env: { ...env, RUSTDOCFLAGS: '-Dwarnings' },
    }),
  );
  await step('clippy', async () => {
    await clippy(['--all-targets', '--all-features'], env);
    await clippy(['--package', 'optate-calls', '--package', 'optate-node', '--package', 'optate-taint'], env);
    await clippy(['--manifest-path', BENCH, '--all-features', '--target-dir', 'target/bench'], env);
    await clippy(['--manifest-path', 'fuzz/Cargo.toml', '--target-dir', 'target/bench'], env);
    await clippy(['--package', 'optate-unpack', '--target', TARGET], cargoEnvironment(env, 'simd128'));
    await clippy(['--manifest-path', 'pbc/Cargo.toml', '--target', TARGET], pbcOptions(env).env);
    for (const backend of Object.keys(BACKENDS)) {
      for (const curve of CURVES) {
        const crates = ['--package', 'optate', '--package', 'optate-wasm', '--features', `optate-wasm/${curve}`];
        await clippy([...crates, '--target', TARGET], cargoEnvironment(env, backend));
      }
    }
  });
});
