// How a prover's time and memory grow with its circuit. Each row is a new process, which streams the key and proves twice.
//
//   node bench/scale/prover.mjs [--chromium] [--workers N] [CIRCUIT...]
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runInBrowser } from '../../scripts/browser.mjs';
import { duration } from '../report.mjs';
import { CIRCUITS, circuitFile } from '../suites/circuit-files.mjs';

const JOB = join(import.meta.dirname, 'prover-job.mjs');

/**
 * The highest peak of resident memory among Chromium's processes that hold a page and its workers. Only Linux tells it.
 * @type {() => number}
 */
function pagePeak() {
  const peaks = readdirSync('/proc').flatMap((id) => {
    try {
      if (!/--type=renderer.*optate-/s.test(readFileSync(`/proc/${id}/cmdline`, 'utf8'))) return [];
      return 1024 * readFileSync(`/proc/${id}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1];
    } catch {
      return [];
    }
  });
  return Math.max(...peaks);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { chromium: { type: 'boolean' }, workers: { type: 'string' } },
});
const sizes = values.chromium ? [14, 16, 18] : [14, 16, 18, 20];
const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

console.log('| Circuit | Key | Loading | A proof from signals | Peak of the process |\n|---|---|---|---|---|');
for (const name of positionals.length > 0 ? positionals : sizes.map((bits) => `chain-${bits}`)) {
  const circuit = await CIRCUITS[name]();
  const job = { ...circuit, workers: values.workers && Number(values.workers) };
  const files = async (file) => (file === 'peak' ? `${pagePeak()}` : circuitFile(`${name}.${file}`));
  const { loading, proving, peak } = values.chromium
    ? await runInBrowser('chromium', JOB, job, { files })
    : JSON.parse(execFileSync(process.execPath, [JOB, JSON.stringify(job)]));
  const cells = [name, megabytes(statSync(circuit.zkey).size), duration(loading), duration(proving), megabytes(peak)];
  console.log(`| ${cells.join(' | ')} |`);
}
