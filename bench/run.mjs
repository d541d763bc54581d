// The benchmark's command line. Each suite runs in a process or a browser of its own.
import { fork } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { runInBrowser } from '../scripts/browser.mjs';
import { main } from '../scripts/shell.mjs';
import { ratios, table } from './report.mjs';
import { BROWSER_SUITES, SUITES } from './suites/index.mjs';

const USAGE = `Usage: npm run bench -- [options]
  --suite NAME    ${Object.keys(SUITES).join(', ')}; may be repeated (default: all)
  --only REGEXP   the rows whose names match
  --rounds N      interleaved rounds for each row (default: 10)
  --browser NAME  run in chromium, firefox or webkit instead of Node; they have ${BROWSER_SUITES.join(', ')}
  --json FILE     where to write the results, or - for standard output (default: build/bench.json)`;

const RUNNER = join(import.meta.dirname, 'suite.mjs');

const SERVER = {
  // An isolated page has a precise clock.
  headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
  files: async (name) => (await import('./suites/circuit-files.mjs')).circuitFile(name),
};

/** @type {(argument: { suite: string }) => Promise<any>} */
function runInChild(argument) {
  return new Promise((resolve, reject) => {
    let result;
    fork(RUNNER, [JSON.stringify(argument)])
      .on('message', (message) => (result = message))
      .on('close', () => (result ? resolve(result) : reject(new Error(`The ${argument.suite} suite failed.`))));
  });
}

main(async () => {
  const { values: options } = parseArgs({
    options: {
      suite: { type: 'string', multiple: true },
      only: { type: 'string', default: '' },
      rounds: { type: 'string', default: '10' },
      browser: { type: 'string' },
      json: { type: 'string', default: 'build/bench.json' },
      help: { type: 'boolean' },
    },
  });
  if (options.help) return console.log(USAGE);
  const { browser, only } = options;
  const available = browser ? BROWSER_SUITES : Object.keys(SUITES);
  const [suites, rounds] = [options.suite ?? available, Number(options.rounds)];
  const isKnown =
    suites.every((suite) => available.includes(suite)) &&
    [undefined, 'chromium', 'firefox', 'webkit'].includes(browser);
  if (!isKnown || !(rounds >= 1)) throw new Error(USAGE);

  const report = { engine: '', cpu: cpus()[0].model, suites: {} };
  const print = options.json === '-' ? console.error : console.log;
  for (const suite of suites) {
    const argument = { suite, only, rounds };
    const { engine, rows } = await (browser ? runInBrowser(browser, RUNNER, argument, SERVER) : runInChild(argument));
    report.engine = engine;
    report.suites[suite] = rows.map((row) => ({ ...row, ratios: ratios(row) }));
    if (rows.length > 0) print(`${table(suite, rows)}\n`);
  }
  print(`${report.engine} on ${report.cpu}. In brackets: the peer's time over the first column's.`);
  const json = JSON.stringify(report, null, 2);
  if (options.json === '-') return console.log(json);
  mkdirSync(dirname(options.json), { recursive: true });
  writeFileSync(options.json, json);
  print(`Wrote ${options.json}`);
});
