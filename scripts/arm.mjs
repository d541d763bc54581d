// Runs the tests of a back end on an AArch64 engine: Bun's build for it, under qemu. For Linux on x86-64.
// They run on two WebAssembly back ends and on the cross-built addon, or on those that OPTATE_BACKENDS names.
import { execFile, execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildAddon } from './addon.mjs';
import { product } from './cache.mjs';
import { buildPackage } from './package.mjs';
import { all, main, root } from './shell.mjs';
import { forBrowsers, testFiles } from './suite.mjs';
import { ARM, armEnvironment, QEMU, toolchain } from './toolchain.mjs';

const BUN = '@oven/bun-linux-aarch64@1.5.0';

/** Emulation is up to fifty times as slow. */
const TIMEOUT_MS = 3_600_000;

/** @type {() => Promise<string>} */
const fetchBun = () =>
  product('bun-aarch64', { files: [], settings: [BUN] }, async (file) => {
    const options = { cwd: mkdtempSync(join(tmpdir(), 'optate-')), encoding: 'utf8' };
    const tarball = execFileSync('npm', ['pack', '--silent', BUN], options).trim();
    execFileSync('tar', ['-xzf', tarball], options);
    copyFileSync(join(options.cwd, 'package/bin/bun'), file);
    rmSync(options.cwd, { recursive: true });
  });

/**
 * Runs one file with Bun's own runner, which stands in for vitest, and prints how it went.
 * @type {(bun: string, file: string, backend: string) => Promise<void>}
 */
async function testFile(bun, file, backend) {
  const [qemu, ...flags] = QEMU;
  const start = Date.now();
  const args = [
    ...flags,
    bun,
    'test',
    '--preload',
    './test/support/bun-on-arm.js',
    '--timeout',
    `${TIMEOUT_MS}`,
    `./${file}`,
  ];
  const env = { ...process.env, OPTATE_BACKENDS: backend, DO_NOT_TRACK: '1', NO_COLOR: '1' };
  try {
    const { stderr } = await promisify(execFile)(qemu, args, { cwd: root, env, maxBuffer: 2 ** 26 });
    const counts = stderr.match(/(?<=^ *)\d+ (pass|skip)$/gm).join(', ');
    console.log(`${file} on ${backend}: ${counts}, in ${Math.round((Date.now() - start) / 1000)} s`);
  } catch (error) {
    console.log(`${file} on ${backend} FAILED\n${error.message.replace(/^\(pass\).*\n/gm, '')}`);
    process.exitCode = 1;
  }
}

main(async () => {
  const backends = (process.env.OPTATE_BACKENDS ?? 'native,relaxed,simd128').split(',');
  const filters = process.argv.slice(2);
  const files = forBrowsers(testFiles(['curve', 'protocols'])).filter(
    (file) => filters.length === 0 || filters.some((filter) => file.includes(filter)),
  );
  if (files.length === 0) throw new Error(`No test file matches ${filters.join(' or ')}.`);

  // The addon is built in the toolchain's environment, from which cargo takes the linker for AArch64.
  Object.assign(await toolchain(), await armEnvironment());
  const [bun] = await all([fetchBun(), buildPackage(), backends.includes('native') && buildAddon(ARM)]);
  const waiting = backends.flatMap((backend) => files.map((file) => [file, backend]));
  const lane = async () => {
    while (waiting.length > 0) await testFile(bun, ...waiting.shift());
  };
  await all(Array.from({ length: availableParallelism() }, lane));
});
