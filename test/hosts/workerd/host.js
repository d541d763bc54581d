import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { answers } from '../support/question.js';
import { EDGE, expectRight } from '../support/report.js';
import { project, run, start, versioned } from '../support/tools.js';

const OLD = ['--compatibility-date', '2024-01-01'];
const WITH_NODE = ['--compatibility-date', '2026-10-01', '--compatibility-flags', 'nodejs_compat'];

async function dev(flags) {
  const local = ['--ip', '127.0.0.1', '--inspector-port', '0'];
  const address = await start('workerd', 'wrangler', 'dev', 'worker.js', ...local, ...flags);
  return async (path) => (await fetch(address + path)).json();
}

describe(`${versioned('workerd')} by ${versioned('wrangler')}`, () => {
  test.each([
    ["without Node's modules", OLD],
    ["with Node's modules", WITH_NODE],
  ])('%s', async (_, flags) => {
    const get = await dev(flags);
    expectRight(await get('/'), { ...EDGE, backend: 'relaxed' });
    expect(await get('/proof')).toEqual(answers.inputs);
  });

  test('an unfused multiply-add makes it fall back', async () => {
    const get = await dev(OLD);
    expect(await get('/unfused')).toBe('simd128');
  });

  test("an upload has one curve's binaries", async () => {
    await run('workerd', 'wrangler', 'deploy', 'one-curve.js', '--dry-run', '--name', 'a', '--outdir', 'dist', ...OLD);
    const binaries = readdirSync(join(project, 'workerd/dist')).flatMap(
      (file) => file.match(/-(.*)\.wasm$/)?.[1] ?? [],
    );
    expect(binaries.sort()).toEqual(['bn254-relaxed', 'bn254-simd128', 'probe']);
  });
});
