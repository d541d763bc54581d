// Runs one suite in this engine, which must not have run another: mcl-wasm holds one curve at a time.
import { engineName } from './engine.mjs';
import { Lineup } from './lineup.mjs';
import { measure } from './measure.mjs';
import { SUITES } from './suites/index.mjs';

/**
 * @param {{ suite: string, only: string, rounds: number }} options
 * @returns {Promise<{ engine: string, rows: import('./measure.mjs').Row[] }>}
 */
export default async function runSuite({ suite, only, rounds }) {
  const [rows, lineup] = [[], new Lineup()];
  for (const testCase of (await SUITES[suite].cases(lineup)).filter(({ name }) => new RegExp(only).test(name))) {
    console.error(`${suite}: ${testCase.name}`);
    rows.push(await measure(testCase, rounds, lineup));
  }
  return { engine: engineName(), rows };
}

// As a child of run.mjs. Some peers leave workers running.
if (globalThis.process?.send) {
  runSuite(JSON.parse(process.argv[2])).then((result) => process.send(result, () => process.exit()));
}
