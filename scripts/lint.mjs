// Runs Biome, tsc, actionlint, rustfmt, rustdoc and clippy. With --fix, the formatters rewrite the files.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cache, unlessPassed } from './cache.mjs';
import { rustInputs } from './inputs.mjs';
import { buildPackage } from './package.mjs';
import { main, output, root, run, runTool, step } from './shell.mjs';
import { TARGET, toolchain } from './toolchain.mjs';
import { BACKENDS } from './wasm.mjs';

const ACTIONLINT = '1.7.12';

/** The crates outside the workspace. */
const OUTSIDERS = ['../bench/native/rust/Cargo.toml', 'fuzz/Cargo.toml'];

/** @type {(args: string[], variables?: NodeJS.ProcessEnv) => Promise<void>} */
async function cargo(args, variables) {
  const env = { ...(await toolchain()), CARGO_TARGET_DIR: join(root, 'rust/target/lint'), ...variables };
  await run('cargo', args, { cwd: join(root, 'rust'), env });
}

/** @type {(args: string[], variables?: NodeJS.ProcessEnv) => Promise<void>} */
const clippy = (args, variables) => cargo(['clippy', '--quiet', '--locked', ...args, '--', '-Dwarnings'], variables);

/** @returns {Promise<void>} */
async function lintRust() {
  await step('rustdoc', () =>
    cargo(['doc', '--quiet', '--locked', '--no-deps', '--all-features', '--package=optate', '--package=optate-calls'], {
      RUSTDOCFLAGS: '-Dwarnings',
    }),
  );
  await step('clippy', async () => {
    await clippy(['--workspace', '--all-targets', '--all-features']);
    for (const manifest of OUTSIDERS) await clippy(['--manifest-path', manifest, '--all-features']);
    // Each back end compiles other kernels. The curves differ only in one type and in their sets of calls.
    const crates = ['optate', 'optate-wasm', 'optate-pbc', 'optate-unpack'].map((name) => `--package=${name}`);
    for (const [backend, features] of Object.entries(BACKENDS)) {
      const [curve, sets] =
        backend === 'simd128'
          ? ['bn256', 'optate-wasm/cloudflare']
          : ['bls12_381', 'optate-wasm/bulk,optate-wasm/prover'];
      const RUSTFLAGS = `-Ctarget-feature=${features} --cfg=curve="${curve}"`;
      await clippy([...crates, `--features=${sets}`, '--target', TARGET], { RUSTFLAGS });
    }
  });
}

/**
 * Checks GitHub's workflows with the actionlint on PATH, or else with one from micromamba.
 * @returns {Promise<void>}
 */
async function lintWorkflows() {
  const prefix = join(cache, `actionlint-${ACTIONLINT}`);
  const program = output('actionlint', ['--version']) ? 'actionlint' : join(prefix, 'bin/actionlint');
  if (program !== 'actionlint' && !existsSync(program)) {
    if (!process.env.CI && !output('micromamba', ['--version']))
      return console.error('optate: skipping the workflows, since neither actionlint nor micromamba is on PATH');
    const args = ['create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', `actionlint=${ACTIONLINT}`];
    await run('micromamba', args, { quiet: true });
  }
  const folder = '.github/workflows';
  await run(
    program,
    readdirSync(join(root, folder)).map((file) => join(folder, file)),
  );
}

main(async () => {
  const fix = process.argv.includes('--fix');
  await step('rustfmt', async () => {
    for (const crates of [['--all'], ...OUTSIDERS.map((manifest) => ['--manifest-path', manifest])]) {
      await cargo(['fmt', ...crates, ...(fix ? [] : ['--check'])]);
    }
  });
  await step('Biome', () =>
    runTool('@biomejs/biome', 'biome', ['check', '--error-on-warnings', ...(fix ? ['--write'] : [])]),
  );
  await step('actionlint', lintWorkflows);
  // tsc needs src/generated, with any one back end.
  await buildPackage(['simd128']);
  // The first project has no types for Node, so it fails if the library uses any.
  for (const project of ['tsconfig.json', 'tsconfig.node.json']) {
    await step(`tsc on ${project}`, () => runTool('typescript', 'tsc', ['--project', project, '--noEmit']));
  }
  await unlessPassed(
    'rustdoc and clippy',
    await rustInputs(['bench/native/rust', 'scripts/lint.mjs', 'scripts/wasm.mjs']),
    lintRust,
  );
});
