import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { curvesIn, only } from '../support/contents.js';
import { BUNDLED_NODE, expectRight, WEB } from '../support/report.js';
import { project, run, versioned } from '../support/tools.js';
import { serve, visit } from '../support/web.js';

const folder = join(project, 'bundlers');
const checkPage = async () => expectRight(await visit('chromium', `${await serve(folder)}/index.html`), WEB);
beforeEach(() => rmSync(join(folder, 'dist'), { recursive: true, force: true }));

describe(versioned('webpack'), () => {
  // Its hints are about any file over 244 KiB before compression, which is about one curve.
  const webpack = (entry) => run('bundlers', 'webpack', entry, '--mode', 'production', '--no-performance-hints');

  test('for a page', async () => {
    await webpack('../main.js');
    await checkPage();
  });

  test('drops unused curves', async () => {
    await webpack('../one-curve.js');
    expect(curvesIn(readFileSync(join(folder, 'dist/main.js'), 'utf8'))).toEqual(only('bls12_381'));
  });
});

describe(versioned('esbuild'), () => {
  const esbuild = (...args) => run('bundlers', 'esbuild', '--bundle', '--minify', '--log-level=warning', ...args);

  test('for a page', async () => {
    await esbuild('../main.js', '--outdir=dist');
    await checkPage();
  });

  test.each([
    ['esm', 'import.js'],
    ['cjs', 'require.cjs'],
  ])('for Node, as %s', async (format, file) => {
    await esbuild(`../runtimes/${file}`, '--platform=node', `--format=${format}`, `--outfile=dist/${file}`);
    expectRight(JSON.parse(await run('bundlers', 'node', `dist/${file}`)), BUNDLED_NODE);
  });
});
