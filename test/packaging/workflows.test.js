// GitHub's workflows repeat two lists from the scripts. actionlint checks the rest of them.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PLATFORMS } from '../../scripts/tarballs.mjs';
import { root } from '../support/index.js';

const workflow = (name) => readFileSync(join(root, `.github/workflows/${name}.yml`), 'utf8');

test('CI runs every job of .ci/run', () => {
  const { stderr } = spawnSync(process.execPath, ['scripts/ci.mjs', 'none'], { cwd: root, encoding: 'utf8' });
  const jobs = stderr.match(/The jobs are (.*), and not/)[1].split(', ');
  expect(workflow('ci').match(/(?<=^ {10}- )[\w-]+$/gm)).toEqual(jobs);
});

test('a release builds every platform', () => {
  expect(
    workflow('release')
      .match(/(?<=\{ platform: )[\w-]+/g)
      .sort(),
  ).toEqual(PLATFORMS);
});
