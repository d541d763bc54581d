import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { shapes } from '../support/circuits/files.js';
import { root } from '../support/index.js';

const node = (args, input, cwd = root) =>
  execFileSync(process.execPath, args, { cwd, input, encoding: 'utf8', timeout: 60_000 });

// Each asserts its own results.
test.each(readdirSync(join(root, 'examples')).filter((file) => file.endsWith('.mjs')))('examples/%s runs', (file) => {
  expect(node([join('examples', file)])).not.toBe('');
});

// The samples on switching are modules of their own, which recipes.test.js runs.
const manual = readdirSync(join(root, 'docs')).filter((file) => file !== 'switching.md');
const pages = ['README.md', ...manual.map((file) => `docs/${file}`)];
const samples = pages.map((page) => [
  page,
  [...readFileSync(join(root, page), 'utf8').matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code),
]);

/** A line that ends in `// true` or `// false` must be so. */
function expectToRun(code, cwd) {
  const checked = code.replace(/^(.*); \/\/ (true|false)$/gm, 'strictEqual($1, $2);');
  const program = `import { strictEqual } from 'node:assert';\n${checked}\nconsole.log('done');`;
  expect(node(['--input-type=module'], program, cwd)).toMatch(/done\n$/);
}

// A page's samples run as one program.
test.each(samples.filter(([, blocks]) => blocks.length > 0))('the samples of %s run', (_, blocks) => {
  expectToRun(blocks.join('\n'));
});

test("the manual's scheme for any curve compiles, and runs", () => {
  const folder = mkdtempSync(join(root, 'build/sample-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [, source] = readFileSync(join(root, 'docs/api.md'), 'utf8').match(/^```ts\n(.*?)^```/ms);
  writeFileSync(join(folder, 'sample.ts'), source);
  const flags = ['--ignoreConfig', '--strict', '--module', 'nodenext', '--rootDir', folder];
  expect(node([join(root, 'node_modules/typescript/bin/tsc'), ...flags, join(folder, 'sample.ts')])).toBe('');
  expectToRun(readFileSync(join(folder, 'sample.js'), 'utf8'));
});

test("the manual's prover runs beside a circuit's files", async () => {
  const folder = mkdtempSync(join(root, 'build/sample-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = await shapes();
  for (const extension of ['wasm', 'zkey']) copyFileSync(files[extension], join(folder, `circuit.${extension}`));
  writeFileSync(join(folder, 'input.json'), JSON.stringify(files.signals));
  expectToRun(readFileSync(join(root, 'docs/prover.md'), 'utf8').match(/^```ts\n(.*?)^```/ms)[1], folder);
});
