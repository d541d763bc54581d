import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectRight, NODE } from '../support/report.js';
import { currentNode, project, run, versioned } from '../support/tools.js';

const [jest, file] = [join(project, 'node_modules/jest/bin/jest.js'), join(project, 'jest/report.json')];

describe.each([
  ['this Node', process.execPath],
  ['a current Node', currentNode],
])(`${versioned('jest')} on %s`, (_, node) => {
  test.each(['jsdom', 'node'])('with the %s environment', async (environment) => {
    rmSync(file, { force: true });
    // From the project's root it would crawl the other hosts' folders, which change meanwhile.
    await run('jest', node, jest, `--env=${environment}`, '--no-cache', `--rootDir=${join(project, 'jest')}`);
    const { report, hasDocument } = JSON.parse(readFileSync(file));
    expect(hasDocument).toBe(environment === 'jsdom');
    expectRight(report, NODE);
  });
});
