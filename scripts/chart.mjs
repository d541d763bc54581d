// Draws the README's chart from the results of `npm run bench`, with the benchmark page's code, in Chromium.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInBrowser } from './browser.mjs';
import { main, root } from './shell.mjs';

const PANELS = [
  ['circuits', 'prove Semaphore 20 from signals', 'Make a Groth16 proof: Semaphore, depth 20'],
  ['groth16', 'verify, warm', 'Verify a Groth16 proof'],
  ['bls', 'batch verify 128', 'Verify 128 BLS signatures, from bytes'],
  ['cells', 'cells and proofs', "Compute a blob's 128 cells and their proofs"],
  ['bls12_381', 'pairing', 'One pairing on BLS12-381'],
  ['bn254', 'pairing', 'One pairing on BN254'],
];

/** The chart compares what runs in a browser too, on the same form of input. */
const LEFT_OUT = ['@chainsafe/blst', 'optate native', 'optate, bytes'];

/** @type {(report: any, panel: string[], file: string) => import('../bench/measure.mjs').Row} */
function rowOf(report, [suite, name, title], file) {
  const row = report.suites?.[suite]?.find((row) => row.name === name);
  if (!row?.rounds) throw new Error(`${file} lacks the rounds of "${name}" in ${suite}: run \`npm run bench\` for it.`);
  const shown = Object.entries(row.milliseconds).filter(([contender]) => !LEFT_OUT.includes(contender));
  return { ...row, name: title, milliseconds: Object.fromEntries(shown) };
}

main(async () => {
  const [input = join(root, 'build/bench.json'), output = join(root, 'docs/speed.svg')] = process.argv.slice(2);
  const report = JSON.parse(readFileSync(input, 'utf8'));
  const rows = PANELS.map((panel) => rowOf(report, panel, input));
  const captions = [
    `${[report.engine, report.cpu].filter(Boolean).join(' on ')}. WebAssembly and JavaScript libraries. Shorter is faster.`,
    'optate picks relaxed in current Chrome, Firefox and Node, and simd128 in WebKit and Node 20.',
    'A bar is the best round, and its whisker reaches the upper quartile of the rounds. A ratio is to the first bar.',
  ];
  writeFileSync(output, await runInBrowser('chromium', join(root, 'bench/web/poster.mjs'), { rows, captions }));
  console.log(`Wrote ${output}`);
});
