import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { expectRight, NODE } from '../support/report.js';
import { currentNode, run, versioned } from '../support/tools.js';

const nodes = [...new Set([process.execPath, currentNode])].map((node) => [
  `node ${execFileSync(node, ['-p', 'process.versions.node'])}`.trim(),
  [node],
]);
const report = async (...command) => JSON.parse(await run('runtimes', ...command));

describe.each([
  ...nodes,
  [versioned('deno'), ['deno', 'run', '--allow-read', '--allow-ffi']],
  [versioned('bun'), ['bun', '--no-install']],
])('%s', (_, command) => {
  test.each(['import.js', 'require.cjs'])('%s', async (file) => expectRight(await report(...command, file), NODE));
});

test('deno needs permissions only for the addon', async () => {
  const native = expect.stringMatching(/^unsupported: .*--allow-/);
  expectRight(await report('deno', 'run', 'import.js'), { native });
});
