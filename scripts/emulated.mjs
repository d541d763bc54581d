// Runs the Rust suite under qemu: on AArch64, and on an x86-64 processor without ADX. For Linux on x86-64.
import { join } from 'node:path';
import { main, output, root, run, step } from './shell.mjs';
import { ARM, armEnvironment, toolchain } from './toolchain.mjs';

const OLD_PROCESSOR = ['qemu-x86_64', '-cpu', 'Nehalem'];

main(async () => {
  const [cwd, test] = [join(root, 'rust'), ['test', '--locked', '--all-features']];
  const arm = { ...(await armEnvironment()), OPTATE_EXPECT_BACKEND: 'aarch64' };
  const clippy = ['clippy', '--quiet', '--locked', '--all-targets', '--target', ARM, '--', '-Dwarnings'];
  await step('clippy for AArch64', () => run('cargo', clippy, { cwd, env: arm }));
  await step('testing on AArch64', () =>
    run('cargo', [...test, '--target', ARM], { cwd, env: { ...arm, RUSTFLAGS: '--cfg=emulated' } }),
  );

  const env = {
    ...(await toolchain()),
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER: OLD_PROCESSOR.join(' '),
    OPTATE_EXPECT_BACKEND: 'portable',
  };
  await step('testing on x86-64 without ADX', async () => {
    await run('cargo', [...test, '--test', 'api'], { cwd, env });
    const script = "require('optate/native').bls12_381.GT.generator.toHex()";
    const [emulated, real] = [[...OLD_PROCESSOR, process.execPath], [process.execPath]].map(([command, ...args]) =>
      output(command, [...args, '--print', script]),
    );
    if (!real || emulated !== real) throw new Error('Without ADX, the addon failed or gave another pairing.');
  });
});
