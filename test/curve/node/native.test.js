// What is particular to the addon. The other files run their suites on it as one more back end.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bn254 as wasm } from 'optate';
import { bn254 } from 'optate/native';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BACKENDS, expectError, root } from '../../support/index.js';

const folder = mkdtempSync(join(tmpdir(), 'optate-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const node = (script, cwd = root, ...args) =>
  execFileSync(process.execPath, ['--input-type=module', '-e', script, ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });

const FIRST_USE = `const failure = async (call) => { try { await call(); } catch (error) { return error.code + ': ' + error.message; } };
  console.log(JSON.stringify([await failure(() => bn254.G1.generator), await failure(bn254.ready)]));`;

test('a bundle for a browser has no addon and no WebAssembly, and says what to import', async () => {
  const { outputFiles } = await build({
    stdin: { contents: `import { bn254 } from 'optate/native'; ${FIRST_USE}`, resolveDir: root },
    bundle: true,
    format: 'esm',
    platform: 'browser',
    write: false,
  });
  expect(outputFiles[0].text).not.toMatch(/from "node:|require\(|\.node\b|alphabet/);
  writeFileSync(join(folder, 'bundle.mjs'), outputFiles[0].text);
  const error = expect.stringMatching(/^unsupported: .*needs Node.*from 'optate'/);
  expect(JSON.parse(node("import './bundle.mjs'", folder))).toEqual([error, error]);
});

describe.runIf(BACKENDS.includes('native'))('the addon', () => {
  let binary;
  beforeAll(() => {
    binary = readdirSync(join(root, 'native')).find((file) => file.startsWith(`${process.platform}-${process.arch}`));
  });

  test('is a back end of its own', () => {
    expect(bn254.backend).toBe('native');
    expect(bn254.withBackend('native').GT.generator.toHex()).toBe(wasm.GT.generator.toHex());
    expectError(() => bn254.withBackend('simd128'), 'unsupported', "from 'optate'");
    expectError(() => wasm.withBackend('native'), 'unsupported', "from 'optate/native'");
    expectError(() => bn254.G1.generator.add(wasm.G1.generator), 'curve-mismatch');
  });

  test('says how to get a binary where none fits', () => {
    const copy = join(folder, 'copy');
    for (const name of ['package.json', 'dist']) cpSync(join(root, name), join(copy, name), { recursive: true });
    symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
    const expectRefusal = (reason) => {
      const error = expect.stringMatching(
        new RegExp(`^unsupported: .*${reason}.*npm run build:native.*from 'optate'`, 's'),
      );
      expect(JSON.parse(node(`import { bn254 } from 'optate/native'; ${FIRST_USE}`, copy))).toEqual([error, error]);
    };
    expectRefusal(`no binary for ${process.platform}-${process.arch}`);
    mkdirSync(join(copy, 'native'));
    cpSync(join(root, 'native', binary), join(copy, 'native', binary.replace(/\.\w+\.node/, '.000000000000.node')));
    expectRefusal('no binary');
    writeFileSync(join(copy, 'native', binary), 'not a library');
    expectRefusal('does not load');
  });

  test('runs in several threads at once', () => {
    const work = `import { parentPort } from 'node:worker_threads'; import { bn254 } from 'optate/native';
      let e; for (let i = 0; i < 200; i++) e = bn254.pairing(bn254.G1.generator.mul(3n), bn254.G2.generator);
      parentPort.postMessage(e.toHex());`;
    const script = `import { Worker } from 'node:worker_threads';
      for (let i = 0; i < 4; i++) new Worker(process.argv[1], { eval: true }).on('message', console.log);`;
    expect(node(script, root, work)).toBe(`${wasm.GT.generator.pow(3n).toHex()}\n`.repeat(4));
  });

  test('throws, and lives, when it is called directly with anything at all', () => {
    const script = `
      import fc from 'fast-check';
      const addon = { exports: {} };
      process.dlopen(addon, process.argv[1]);
      const { call, calls } = addon.exports;
      const noise = Uint8Array.from(fc.sample(fc.noBias(fc.nat(255)), { seed: 1, numRuns: 2 ** 17 }));
      const detached = new Uint8Array(4096);
      structuredClone(detached.buffer, { transfer: [detached.buffer] });
      const areas = [() => noise.slice(), () => new Uint8Array(2 ** 17).fill(255), () => new Uint8Array(2 ** 17),
        () => noise.map((byte, at) => (at % 16 ? 0 : byte % 4)), () => noise.slice(0, 64), () => noise.slice().subarray(1), () => detached, () => new Float64Array(99), () => null];
      const number = fc.constantFrom(0, 1, 2, 3, 13, 40, 2 ** 31, 2 ** 32 - 1, -1, 0.5, NaN);
      const groups = fc.sample(fc.noBias(fc.oneof(fc.nat(2), number)), { seed: 1, numRuns: 9973 });
      let [returned, thrown] = [0, 0];
      for (let curve = 0; curve <= 4; curve++) for (let index = 0; index <= calls(2).length; index++) {
        for (const area of areas) for (let i = 0; i < 4; i++) {
          try { call(area(), curve, index, groups[(returned + thrown) % 9973]); returned++; } catch { thrown++; }
        }
      }
      const { bn254 } = await import('optate/native');
      console.log(JSON.stringify([returned, thrown, bn254.GT.generator]));`;
    const [returned, thrown, generator] = JSON.parse(node(script, root, join(root, 'native', binary)));
    expect(Math.min(returned, thrown)).toBeGreaterThan(1000);
    expect(generator).toBe(wasm.GT.generator.toHex());
  });
});
