// Runs the core's suite under qemu: on AArch64, and on an x86-64 processor without ADX. For Linux on x86-64.
import { join } from 'node:path';
import { main, root, run, step } from './shell.mjs';
import { ARM, armEnvironment, OLD_PROCESSOR, toolchain } from './toolchain.mjs';

const cwd = join(root, 'rust');
const TEST = ['test', '--locked', '--all-features', '--package', 'optate'];

main(async () => {
  // A folder of its own lets this run beside other builds.
  const folder = { CARGO_TARGET_DIR: join(cwd, 'target/emulated') };
  const arm = { ...(await armEnvironment()), ...folder, OPTATE_EXPECT_BACKEND: 'aarch64' };
  const clippy = ['clippy', '--quiet', '--locked', '--all-targets', '--package', 'optate', '--target', ARM];
  await step('clippy for AArch64', () => run('cargo', [...clippy, '--', '-Dwarnings'], { cwd, env: arm }));
  await step('testing on AArch64', () =>
    run('cargo', [...TEST, '--target', ARM], { cwd, env: { ...arm, RUSTFLAGS: '--cfg=emulated' } }),
  );

  // This one shares the folder of `npm test`, which compiles the same program.
  const env = {
    ...(await toolchain()),
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER: OLD_PROCESSOR.join(' '),
    OPTATE_EXPECT_BACKEND: 'portable',
  };
  await step('testing on x86-64 without ADX', () =>
    run('cargo', ['test', '--locked', '--all-features', '--test', 'api'], { cwd, env }),
  );
});
