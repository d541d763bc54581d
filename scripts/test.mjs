// Builds the addon and runs the Rust suite, then runs vitest.
import { join } from 'node:path';
import { main, root, run, runTool } from './shell.mjs';
import { toolchain } from './toolchain.mjs';

main(async () => {
  const env = await toolchain();
  // The addon's build uses one core.
  const results = await Promise.allSettled([
    run(process.execPath, ['scripts/native.mjs']),
    run('cargo', ['test', '--locked', '--all-features'], { cwd: join(root, 'rust'), env }),
  ]);
  for (const result of results) if (result.status === 'rejected') throw result.reason;
  await runTool('vitest', 'vitest', ['run']);
});
