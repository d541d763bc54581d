// Runs rust/taint under valgrind, built as the addon is. For Linux on x86-64.
import { join } from 'node:path';
import { main, output, root, run, step } from './shell.mjs';
import { toolchain } from './toolchain.mjs';

main(async () => {
  if (!output('valgrind', ['--version'])) throw new Error('This needs valgrind. On Debian: apt install valgrind');
  const cwd = join(root, 'rust');
  const env = { ...(await toolchain()), CARGO_TARGET_DIR: join(cwd, 'target/valgrind') };
  const log = join(cwd, 'target/valgrind.log');
  // The symbols change no instruction, and let the log name a function.
  const build = ['rustc', '--locked', '--profile', 'addon', '--bin', 'optate-taint', '--package', 'optate-taint'];
  await step('compiling the check', () => run('cargo', [...build, '--', '-Cstrip=none'], { cwd, env }));
  console.error(`optate: valgrind's reports, those of the controls among them, go to ${log}`);
  await run('valgrind', ['--error-limit=no', `--log-file=${log}`, 'target/valgrind/addon/optate-taint'], { cwd });
});
