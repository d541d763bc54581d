import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Lineup } from '../../bench/lineup.mjs';
import { duration, table } from '../../bench/report.mjs';
import { PAGE_SUITES, SUITES } from '../../bench/suites/index.mjs';
import { visit } from '../../scripts/browser.mjs';
import { root } from '../support/index.js';
import { buildSite, chromiumPages, lacks, overflow, PHONE, serve, tabTo } from '../support/site.js';

const folder = mkdtempSync(join(tmpdir(), 'optate-'));
const site = join(folder, 'site');
beforeAll(() => buildSite(join(root, 'bench/web'), site));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const query = (fields) =>
  `?${new URLSearchParams(Object.entries(fields).flatMap(([name, values]) => [values].flat().map((v) => [name, v])))}`;
const reach = (page, state) => page.waitForSelector(`body[data-state="${state}"]`);
const texts = (page, selector) => page.locator(selector).allTextContents();
const values = (page, name) => page.locator(`[name="${name}"]`).evaluateAll((boxes) => boxes.map((box) => box.value));

async function exported(page, name) {
  const download = page.waitForEvent('download');
  await tabTo(page, page.getByRole('button', { name: `Export ${name}` }));
  await page.keyboard.press('Enter');
  return readFileSync(await (await download).path(), 'utf8');
}

test('the built page names the licences of the peers that it carries', () => {
  const notices = readFileSync(join(site, 'licences.txt'), 'utf8');
  for (const peer of ['ffjavascript', 'snarkjs']) expect(notices).toMatch(RegExp(`^${peer} \\S+ \\(GPL-3.0\\)`, 'm'));
  expect(notices).toMatch(/^mcl-wasm .*BSD.*GNU GENERAL PUBLIC LICENSE/ms);
});

test('the development server has the licences too', async () => {
  const server = await createServer({
    root: join(root, 'bench/web'),
    cacheDir: join(folder, 'vite'),
    logLevel: 'silent',
  });
  onTestFinished(() => server.close());
  await server.listen();
  const response = await fetch(`${server.resolvedUrls.local[0]}licences.txt`);
  expect(await response.text()).toMatch(/^optate .*^snarkjs \S+ \(GPL-3.0\)/ms);
});

describe.skipIf(lacks('chromium'))('in Chromium', () => {
  const open = chromiumPages(() => site);

  test('it describes the engine, and lists the suites and cases of the command line', async () => {
    const page = await open(query({ backend: ['wide', 'simd128'] }), {
      flags: ['--js-flags=--no-wasm-wide-arithmetic'],
    });
    await reach(page, 'ready');
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    expect(await texts(page, '#engine, #backend, #features > span')).toEqual([
      expect.stringMatching(/^Chrome \d+$/),
      'relaxed',
      '✓ Relaxed SIMD',
      '✗ Wide arithmetic',
      '✓ SIMD',
    ]);
    expect(await page.isDisabled('[value="wide"]')).toBe(true);
    expect(await page.textContent('#obstacles')).toMatch(/no wide arithmetic/);
    expect(await page.textContent('#problems')).toMatch(/backend=wide, which is not available/);

    const lineup = new Lineup({ wants: () => false });
    const cases = (await Promise.all(PAGE_SUITES.map((name) => SUITES[name].cases(lineup)))).flat();
    expect(await values(page, 'suite')).toEqual(PAGE_SUITES);
    expect(new Set(await values(page, 'op'))).toEqual(new Set(cases.map(({ name }) => name)));
    expect(await values(page, 'peer')).toEqual(expect.arrayContaining(['mcl-wasm', 'ffjavascript', 'noble']));

    await page.click('#none');
    await page.click('#run');
    expect(await page.textContent('#status')).toBe('Pick an operation.');
  });

  test("PBC's curves say why nothing was timed, and that their peer is a yardstick", async () => {
    const page = await open(query({ suite: 'pbc-d159', op: 'pairing', backend: 'relaxed', rounds: 1, run: '' }));
    await reach(page, 'done');
    expect(await page.textContent('#status')).toBe('Done: 0 operations timed, 1 problem.');
    expect(await page.textContent('#problems')).toMatch(/only on simd128, which is not picked/);

    await page.click('label:has([value="simd128"])');
    await page.click('#run');
    await expect.poll(() => page.textContent('#status'), { timeout: 60_000 }).toBe('Done: 1 operation timed.');
    expect(await page.textContent('.bars small')).toMatch(/^One contender.*yardstick on another curve/);
    expect(JSON.parse(await exported(page, 'JSON')).suites['pbc-d159'][0].yardsticks).toEqual(['mcl-wasm']);
    expect(await exported(page, 'Markdown')).toMatch(/×, a yardstick on another curve\) *\|/);
  });

  test('a double click on Run or on Cancel is one action', async () => {
    const page = await open(query({ suite: 'bn254', op: ['pairing', 'G1 MSM 65536'], peer: 'noble', rounds: 30 }));
    await reach(page, 'ready');
    await page.dblclick('#run');
    await page.waitForSelector('tbody tr');
    expect(await page.textContent('#status')).toBe('Running…');
    await page.dblclick('#cancel', { delay: 50 });
    await reach(page, 'done');
    expect([await page.textContent('#status'), await page.locator('tbody tr').count()]).toEqual([
      'Cancelled: 1 operation timed.',
      1,
    ]);
  });

  test('each size of a series has a label', async () => {
    const page = await open(
      query({ suite: 'bn254', op: ['G1 MSM 16', 'G1 MSM 65536'], backend: 'relaxed', peer: '', rounds: 1, run: '' }),
    );
    await reach(page, 'done');
    await expect.poll(() => texts(page, '.sizes [aria-label="x-axis tick label"] text')).toEqual(['16', '65,536']);
  });

  test('the pool runs on the back end that is picked, and bad rounds and a hidden start are told', async () => {
    const hide = '<script>Object.defineProperty(document, "hidden", { value: true })</script>';
    const page = await open(query({ suite: 'pool', op: 'pairingProduct 1000', backend: 'simd128', rounds: 0 }), {
      alter: (file, contents) => (file === 'index.html' ? contents.replace('<head>', `<head>${hide}`) : contents),
    });
    await reach(page, 'ready');
    expect(await page.textContent('#problems')).toMatch(/asks for rounds=0/);
    expect(await page.inputValue('#rounds')).toBe('5');
    await page.fill('#rounds', '1');
    await page.click('#run');
    await reach(page, 'done');
    expect(await page.textContent('.bars small')).toMatch(/Both ran on simd128/);
    expect(await page.textContent('#problems')).toMatch(/page was hidden/);
  });

  test('the keyboard picks, runs and exports, and charts, table and files hold the same times', async () => {
    const page = await open(query({ suite: 'bls12_381', op: ['G1 MSM 16', 'G1 MSM 64'], rounds: 2 }));
    await reach(page, 'ready');
    const press = async (selector, key) => {
      await tabTo(page, page.locator(selector));
      await page.keyboard.press(key);
    };
    await press('[value="bls12_381"]', 'Space');
    await press('[value="bn254"]', 'Space');
    await press('summary:has-text("Pairings")', 'Enter');
    await press('[value="pairing"]', 'Space');
    await press('[value="simd128"]', 'Space');
    await press('#run', 'Enter');
    await reach(page, 'done');
    expect(await page.textContent('#status')).toBe('Done: 3 operations timed.');
    expect(await page.evaluate(() => document.activeElement.id)).toBe('run');
    expect(new URL(page.url()).searchParams.getAll('suite')).toEqual(['bn254']);

    const rows = JSON.parse(await exported(page, 'JSON')).suites.bn254;
    expect(rows.map(({ name }) => name)).toEqual(['pairing', 'G1 MSM 16', 'G1 MSM 64']);
    for (const [i, { milliseconds, rounds, ratios }] of rows.entries()) {
      const [names, times] = [Object.keys(milliseconds), Object.values(milliseconds)];
      expect(names.filter((name) => name !== 'optate wide')).toEqual([
        'optate relaxed',
        'mcl-wasm',
        'ffjavascript',
        'noble',
      ]);
      expect(ratios.noble).toBe(milliseconds.noble / times[0]);
      const cells = await texts(page, `tbody tr:nth-child(${i + 1}) td`);
      expect(cells.map((text) => text.replace(/ \(.*/, ''))).toEqual(times.map(duration));

      const chart = page.locator('.bars svg').nth(i);
      await chart.waitFor();
      const lengths = (selector, name) =>
        chart.locator(selector).evaluateAll((nodes, name) => nodes.map((node) => node[name].baseVal.value), name);
      const [bars, [origin], ends] = await Promise.all([
        lengths('[aria-label="bar"] rect', 'width'),
        lengths('[aria-label="bar"] rect', 'x'),
        lengths('[aria-label="rule"] line', 'x2'),
      ]);
      const scaled = (time) => expect.closeTo((time * bars[0]) / times[0], 1);
      expect(bars).toEqual(times.map(scaled));
      // Of two rounds, the upper quartile is the slower.
      expect(ends.map((x) => x - origin)).toEqual(names.map((name) => scaled(Math.max(...rounds[name]))));
      expect(await chart.textContent()).toContain(`${duration(milliseconds.noble)} · `);
    }
    expect(await texts(page, '.sizes h3')).toEqual(['G1 MSM: cost against size']);
    expect(await page.locator('.sizes [aria-label="dot"] path').count()).toBe(2 * Object.keys(rows[0].rounds).length);
    expect(await exported(page, 'Markdown')).toContain(table('BN254', rows));
  });

  test('a phone runs the protocols in the dark, within its width, and loads no peer that is not picked', async () => {
    const op = ['aggregate verify 10', 'aggregate verify 128', 'verify, warm'];
    const fields = { suite: ['bls', 'groth16'], op, backend: 'relaxed', peer: ['bls-eth-wasm', 'snarkjs'], rounds: 1 };
    const page = await open(query({ ...fields, run: '' }), { context: { ...PHONE, colorScheme: 'dark' } });
    await reach(page, 'done');
    await page.waitForSelector('.sizes figure');
    expect(await texts(page, '.sizes h3')).toEqual(['aggregate verify: cost against size']);
    expect(await texts(page, 'thead th:last-child')).toEqual(['bls-eth-wasm', 'snarkjs']);
    expect(await overflow(page)).toBe(0);
    const ground = await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    expect(Math.max(...ground.match(/\d+/g))).toBeLessThan(64);
    expect(page.requests.filter((file) => /\/(noble|mcl|bls-eth)-/.test(file))).toEqual([expect.stringMatching('eth')]);
  });

  test('Cancel and Escape stop the worker, keep the finished rows, and allow another run', async () => {
    const page = await open(query({ suite: 'bn256', op: ['Fr add', 'G2 MSM 65536'], backend: 'relaxed', rounds: 5 }));
    for (const stop of [() => page.click('#cancel'), () => page.keyboard.press('Escape')]) {
      await page.click('#run');
      await page.getByText('bn256, G2 MSM 65536: ').waitFor();
      expect(await page.locator('#progress').evaluate(({ value }) => value)).toBeGreaterThanOrEqual(0.5);
      await stop();
      await reach(page, 'done');
      expect(await texts(page, '#status, .bars h3')).toEqual(['Cancelled: 1 operation timed.', 'Fr add']);
    }
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(0);
    expect(JSON.parse(await exported(page, 'JSON')).cancelled).toBe(true);
  });

  test('a peer that does not load, one that throws and one that disagrees are each named', async () => {
    function alter(file, contents, search) {
      if (file.includes('/mcl-')) return null;
      if (!file.includes('/noble-') || search) return contents;
      return `import * as real from '../${file}?real';
        export function noble(curve) {
          const { Fr, ...rest } = real.noble(curve);
          return { ...rest, Fr: { ...Fr, add: Fr.sub, mul() { throw new Error('<b>no memory</b>'); } } };
        }`;
    }
    const fields = { suite: 'bn254', op: ['Fr add', 'Fr mul'], backend: 'relaxed', peer: ['mcl-wasm', 'noble'] };
    const page = await open(query({ ...fields, rounds: 1, run: '' }), { alter });
    await reach(page, 'done');
    expect(await texts(page, '#problems p')).toEqual([
      expect.stringMatching(/^BN254, mcl-wasm did not load: /),
      'BN254, Fr add was not timed: noble disagrees with optate relaxed',
      'BN254, Fr mul: noble failed: <b>no memory</b>',
    ]);
    expect(await texts(page, 'th')).toEqual(['Operation', 'optate relaxed', 'Fr mul']);
    expect(await exported(page, 'Markdown')).toContain('noble disagrees');
  });

  test.each([
    ['without WebAssembly', { flags: ['--js-flags=--jitless'] }, /no back end for this browser.*no WebAssembly/],
    [
      'without its worker',
      { alter: (file, contents) => (file.includes('/worker-') ? null : contents) },
      /did not start/,
    ],
  ])('%s, it says so and offers no run', async (_, options, message) => {
    const page = await open('', options);
    await reach(page, 'failed');
    expect(await page.textContent('#problems')).toMatch(message);
    expect(await page.isDisabled('#run')).toBe(true);
  });

  test("the README's chart is drawn from a results file", async () => {
    const row = (name, time) => ({
      name,
      milliseconds: { 'optate relaxed': time, peer: 3 * time, '@chainsafe/blst': time },
      rounds: { 'optate relaxed': [time], peer: [3 * time] },
    });
    const suites = {
      bls12_381: [row('pairing', 1)],
      bn254: [row('pairing', 2)],
      bls: [row('batch verify 128', 3)],
      cells: [row('cells and proofs', 5)],
      circuits: [row('prove Semaphore 20 from signals', 6)],
    };
    const [input, output] = ['bench.json', 'speed.svg'].map((name) => join(site, name));
    function draw(suites) {
      writeFileSync(input, JSON.stringify({ engine: 'Node 0', cpu: 'A & B', suites }));
      execFileSync(process.execPath, [join(root, 'scripts/chart.mjs'), input, output], { stdio: 'pipe' });
    }
    expect(() => draw(suites)).toThrow('lacks the rounds of "verify, warm" in groth16');
    draw({ ...suites, groth16: [row('verify, warm', 4)] });
    const page = await open('speed.svg');
    expect(await page.locator('[aria-label="bar"] rect').count()).toBe(12);
    expect(await texts(page, 'text')).toEqual(
      expect.arrayContaining(['12.0 ms · 3.0×', expect.stringContaining('Node 0 on A & B')]),
    );
  });
});

// Playwright cannot drive a stock Firefox, so the address starts the run, and an added script reports the page.
test.skipIf(lacks('firefox'))('in Firefox, whose clock is coarse, every contender gets a time', async () => {
  const reporter = `<script>setInterval(() => {
    if (!['done', 'failed'].includes(document.body.dataset.state)) return;
    const nodes = document.querySelectorAll('#engine, #status, #problems, tbody td');
    fetch('', { method: 'POST', body: JSON.stringify([...nodes].map((node) => node.textContent)) });
  }, 200)</script>`;
  const server = await serve(site, (file, contents) => (file === 'index.html' ? contents + reporter : contents));
  onTestFinished(server.close);
  const address = query({ suite: 'bn254', op: 'G1 add', backend: 'simd128', rounds: 2, run: '' });
  const [engine, ...rest] = JSON.parse(await visit('firefox', server.url + address, server.post));
  expect(engine).toMatch(/^Firefox \d+$/);
  const time = expect.stringMatching(/^[1-9][\d.]* [nµm]s/);
  expect(rest).toEqual(['Done: 1 operation timed.', '', time, time, time, time]);
});
