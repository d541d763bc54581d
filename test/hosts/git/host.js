import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/shell.mjs';
import { bareProject, npm } from '../support/project.js';
import { expectRight } from '../support/report.js';

test('the last commit installs from a git URL, building itself', () => {
  const project = bareProject();
  onTestFinished(() => rmSync(project, { recursive: true, force: true }));
  npm(['install', '--prefer-offline', `git+${pathToFileURL(root)}`], project);
  for (const file of ['import.js', 'require.cjs']) {
    const report = JSON.parse(execFileSync(process.execPath, [join(project, 'runtimes', file)]));
    expectRight(report, { native: expect.stringMatching(/^unsupported: .*npm run build:native/) });
  }
});
