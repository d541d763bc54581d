// Runs vitest on binaries that assert every kernel's bounds. The next `npm run build` puts the real ones back.
import { main, run, runTool } from './shell.mjs';

/** These test what the checks change, another copy of the package, or none of its kernels. */
const SKIPPED = ['constant-time', 'size', 'package', 'bench-page', 'dapp', 'browser', 'surface', 'pbc', 'pbc-file'];

main(async () => {
  const env = { ...process.env, OPTATE_CHECKED: '1' };
  await run(process.execPath, ['scripts/build.mjs'], { env });
  await run(process.execPath, ['scripts/native.mjs']);
  await runTool('vitest', 'vitest', ['run', ...SKIPPED.map((name) => `--exclude=test/${name}.test.js`)], {
    env: { ...env, OPTATE_BACKENDS: 'relaxed,simd128' },
  });
});
