// Runs the cargo-fuzz targets in rust/fuzz and the fast-check suites in test/assurance/fuzz, one at a time.
//
//   npm run fuzz                   a fixed number of cases from a fixed seed
//   npm run fuzz -- --minutes 30   fresh seeds, for this long in all; the corpus is kept for next time
//
// --only takes some of decode, arithmetic and fast-check, with commas. --seed and --scale, which multiplies the
// number of cases, repeat a run. --replay gives one target the input that it saved.
import { createHash, randomInt } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { main, root, run, runTool, step } from './shell.mjs';
import { fuzzEnvironment } from './toolchain.mjs';

const CRATE = join(root, 'rust/fuzz');
/** The cases in a short run of each target. */
const TARGETS = { decode: 6000, arithmetic: 600 };
/** fast-check stops only between rounds, so it goes first and the others share the time that is left. */
const PARTS = ['fast-check', ...Object.keys(TARGETS)];
/** Stable Rust has no sanitizer. An input is a list of choices, so the operands of comparisons would not guide it. */
const BUILD = ['--fuzz-dir', CRATE, '--dev', '--sanitizer', 'none', '--no-trace-compares'];
/** The scale of one round of a long run of fast-check: large enough that starting vitest is a small part. */
const ROUND = 3;

/**
 * In a long run, `end` is the time at which to stop.
 * @typedef {{ seed: number, scale: number, end: number | undefined, replay: string | undefined }} Plan
 */

const freshSeed = () => randomInt(1, 2 ** 31);

/** @type {(options: string) => () => never} */
const failure = (options) => () => {
  throw new Error(`To replay: npm run fuzz -- ${options}`);
};

/**
 * Any bytes are a meaningful case, and uniform ones spread over all groups and formats before the search narrows.
 * @type {(folder: string, seed: number, count: number) => void}
 */
function writeInputs(folder, seed, count) {
  for (let i = 0; i < count; i++) {
    // libFuzzer reads them in order of length, so no two have the same.
    writeFileSync(
      join(folder, `${i}`),
      createHash('shake256', { outputLength: 200 + i })
        .update(`${seed} ${i}`)
        .digest(),
    );
  }
}

/** @type {(target: keyof typeof TARGETS, plan: Plan) => Promise<void>} */
async function cargoFuzz(target, { seed, scale, end, replay }) {
  const options = { cwd: CRATE, env: await fuzzEnvironment() };
  await step(`compiling ${target}`, () =>
    run('cargo', ['fuzz', 'build', ...BUILD, target], { ...options, quiet: true }),
  );
  if (replay) return run('cargo', ['fuzz', 'run', ...BUILD, target, resolve(replay)], options);

  const start = end ? freshSeed() : seed;
  // libFuzzer adds to the first folder. A seed decides the cases only if that starts afresh.
  const corpora = [...(end ? [target] : []), 'seeded'].map((name) => join(CRATE, 'corpus', name));
  const artifacts = join(CRATE, 'artifacts');
  rmSync(corpora.at(-1), { recursive: true, force: true });
  for (const folder of [...corpora, artifacts]) mkdirSync(folder, { recursive: true });
  writeInputs(corpora.at(-1), start, TARGETS[target] / 2);
  const saved = join(artifacts, `${target}-${start}`);
  const seconds = Math.max(1, Math.ceil((end - Date.now()) / 1000));
  const flags = {
    ...(end ? { max_total_time: seconds } : { runs: scale * TARGETS[target], reload: 0 }),
    seed: start,
    max_len: 1024,
    len_control: 0,
    use_cmp: 0,
    timeout: 60,
    exact_artifact_path: saved,
    print_funcs: 0,
    print_final_stats: 1,
    verbosity: end ? 1 : 0,
  };
  const args = Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
  await run('cargo', ['fuzz', 'run', ...BUILD, target, ...corpora, '--', ...args], options).catch(
    failure(`--only ${target} --replay ${saved}`),
  );
}

/** @type {(seed: number, scale: number) => Promise<void>} */
function vitest(seed, scale) {
  console.error(`optate: fast-check from seed ${seed}`);
  const env = { ...process.env, OPTATE_SEED: `${seed}`, OPTATE_FUZZ_SCALE: `${scale}` };
  const args = ['run', 'test/assurance/fuzz/', '--maxWorkers=1', '--testTimeout=0'];
  return runTool('vitest', 'vitest', args, { env }).catch(failure(`--only fast-check --seed ${seed} --scale ${scale}`));
}

/** @type {(plan: Plan) => Promise<void>} */
async function fastCheck({ seed, scale, end }) {
  if (!end) return vitest(seed, scale);
  while (Date.now() < end) await vitest(freshSeed(), ROUND);
}

/** @type {(text: string, name: string) => number} */
function positive(text, name) {
  if (/^[1-9]\d{0,9}$/.test(text)) return Number(text);
  throw new Error(`--${name} takes a positive integer, not "${text}".`);
}

main(async () => {
  const names = ['minutes', 'only', 'replay', 'scale', 'seed'];
  const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });
  const { minutes, only, replay, scale = '1', seed = process.env.OPTATE_SEED ?? '1' } = values;
  const parts = only?.split(',') ?? PARTS;
  if (!parts.every((part) => PARTS.includes(part))) throw new Error(`--only takes some of ${PARTS.join(', ')}.`);
  if (replay && !Object.hasOwn(TARGETS, only)) throw new Error('--replay needs --only with the target that failed.');
  if (minutes && (replay || values.seed || values.scale)) throw new Error('--minutes goes with --only alone.');
  const finish = minutes === undefined ? undefined : Date.now() + 60_000 * positive(minutes, 'minutes');
  const common = { seed: positive(seed, 'seed'), scale: positive(scale, 'scale'), replay };

  const failures = [];
  for (const [i, part] of parts.entries()) {
    const plan = { ...common, end: finish && Date.now() + (finish - Date.now()) / (parts.length - i) };
    await (part === 'fast-check' ? fastCheck(plan) : cargoFuzz(part, plan)).catch((error) =>
      failures.push(error.message),
    );
  }
  if (failures.length > 0) throw new Error(failures.join('\n'));
});
