import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../support/index.js';

const node = (args, input) =>
  execFileSync(process.execPath, args, { cwd: root, input, encoding: 'utf8', timeout: 60_000 });

// Each asserts its own results.
test.each(readdirSync(join(root, 'examples')).filter((file) => file.endsWith('.mjs')))('examples/%s runs', (file) => {
  expect(node([join('examples', file)])).not.toBe('');
});

const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((file) => `docs/${file}`)];
const samples = pages.map((page) => [
  page,
  [...readFileSync(join(root, page), 'utf8').matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code),
]);

// A page's samples run as one program, and a line that ends in `// true` or `// false` must be so.
test.each(samples.filter(([, blocks]) => blocks.length > 0))('the samples of %s run', (_, blocks) => {
  const program = blocks.join('\n').replace(/^(.*); \/\/ (true|false)$/gm, 'strictEqual($1, $2);');
  expect(
    node(['--input-type=module'], `import { strictEqual } from 'node:assert';\n${program}\nconsole.log('done');`),
  ).toMatch(/done\n$/);
});
