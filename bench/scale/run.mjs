// How time and memory grow with a list's length, and what bad items cost. Each row is a new process, whose peak is its own.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { duration } from '../report.mjs';
import { CASES } from './cases.mjs';

/** @typedef {{ milliseconds: number, megabytes: number, reference?: number }} Result */

/** @type {(call: () => unknown) => Promise<number>} */
async function time(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

/**
 * The memory is the growth of the peak resident size, and includes the arguments.
 * @type {(testCase: import('./cases.mjs').Case) => Promise<Result>}
 */
async function measure({ length, prepare, warmUpLength = 100 }) {
  const warmUp = await prepare(warmUpLength);
  await warmUp.run();
  await warmUp.reference?.();
  const before = process.resourceUsage().maxRSS;
  const { run, reference } = await prepare(length);
  const milliseconds = await time(run);
  const megabytes = (process.resourceUsage().maxRSS - before) / 1024;
  return { milliseconds, megabytes, reference: reference && (await time(reference)) };
}

const { values } = parseArgs({ options: { only: { type: 'string', default: '' }, row: { type: 'string' } } });

if (values.row) {
  console.log(JSON.stringify(await measure(CASES[values.row])));
} else {
  console.log('| BLS12-381 | Length | Time | Memory | Beside |\n|---|---|---|---|---|');
  for (const [row, { name, length, referenceName }] of CASES.entries()) {
    if (!new RegExp(values.only).test(`${name} ${length}`)) continue;
    const args = [...process.execArgv, '--expose-gc', import.meta.filename, `--row=${row}`];
    const { milliseconds, megabytes, reference } = JSON.parse(execFileSync(process.execPath, args));
    const beside = reference ? `${(milliseconds / reference).toFixed(2)} of ${referenceName}` : '';
    const cells = [name, length.toLocaleString('en'), duration(milliseconds), `${megabytes.toFixed(0)} MB`, beside];
    console.log(`| ${cells.join(' | ')} |`);
  }
}
