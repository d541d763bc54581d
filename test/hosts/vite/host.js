import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { curvesIn, only } from '../support/contents.js';
import { expectRight, WEB } from '../support/report.js';
import { project, run, start, versioned } from '../support/tools.js';
import { serve, visit } from '../support/web.js';

describe(versioned('vite'), () => {
  test('dev', async () => {
    expectRight(await visit('chromium', await start('vite', 'vite', '--force', '--host', '127.0.0.1')), WEB);
  });

  test('build', async () => {
    await run('vite', 'vite', 'build');
    expectRight(await visit('chromium', `${await serve(join(project, 'vite/dist'))}/index.html`), WEB);
  });

  test('drops unused curves, and one is not too large for it', async () => {
    await run('vite/one-curve', 'vite', 'build');
    const assets = join(project, 'vite/one-curve/dist/assets');
    const text = readdirSync(assets).map((file) => readFileSync(join(assets, file), 'utf8'));
    expect(curvesIn(text.join())).toEqual(only('bls12_381'));
    expect(text.join().length).toBeLessThan(500_000);
  });
});
