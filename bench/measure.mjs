// Checks that contenders agree, then times them in interleaved rounds.
import { Bench } from 'tinybench';
import { clockStep } from './engine.mjs';
import { Lineup } from './lineup.mjs';

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {(i: number) => unknown} run One operation, on input `i` modulo the number of inputs.
 * @property {(result: any) => unknown} read The result in a form whose text is the same for all contenders.
 * @property {boolean} [isAsync]
 * @property {boolean} [isYardstick] It computes something else, so its result is not compared.
 * @property {(result: any) => number} [ownTime] Its milliseconds, where only the operation itself can tell them.
 *
 * @typedef {object} Case
 * @property {string} name
 * @property {() => Promise<Contender[]> | Contender[]} contenders Builds the inputs, which are not timed.
 * @property {string} [group] Its heading in the page's list of operations; by default the suite's title.
 * @property {Scale} [scale]
 * @property {string} [note] What a reader must know to compare its times.
 *
 * @typedef {{ series: string, size: number, item: string }} Scale Cases of one series differ only in their size.
 *
 * @typedef {object} Row
 * @property {string} name
 * @property {Record<string, number>} milliseconds Each contender's best round.
 * @property {Record<string, number[]>} [rounds] All its rounds, in order.
 * @property {string[]} [yardsticks] The contenders that computed something else, and so were not compared.
 * @property {Scale} [scale]
 * @property {string} [note]
 */

/** Inputs rotate, so that no engine can hoist an operation out of its loop, and no processor learn its branches. */
export const INPUTS = 64;

const WARM_UP_MS = 150;
const ROUND_MS = 25;
/** Slow cases stop after this long for each round that was asked, though never before two rounds. */
const ALLOWANCE_MS = 500;
/** No timed batch is shorter than this many steps of the clock, so that a coarse one errs by at most 2%. */
const CLOCK_STEPS = 50;

/** Receives each result, so that no engine can drop an operation. */
export let sink;

/**
 * Reads a verifier's result. Agreeing on false would time an early exit.
 * @type {(result: unknown) => true}
 */
export function mustBeTrue(result) {
  if (result !== true) throw new Error('A valid input did not verify');
  return result;
}

/**
 * The name and scale of a case in a series.
 * @type {(series: string, size: number, item: string) => { name: string, scale: Scale }}
 */
export const sized = (series, size, item) => ({ name: `${series} ${size}`, scale: { series, size, item } });

/** One contender, run in batches that are long enough to time. */
class Runner {
  #repeats = 1;
  #nextInput = 0;

  /**
   * @param {Contender} contender
   * @param {number} shortest The milliseconds of the shortest batch that the clock can time.
   */
  constructor(contender, shortest) {
    this.contender = contender;
    this.shortest = shortest;
  }

  /** @type {() => unknown} */
  #batch = () => {
    const { run, isAsync } = this.contender;
    const [start, end] = [this.#nextInput, this.#nextInput + this.#repeats];
    this.#nextInput = end % INPUTS;
    if (isAsync) {
      return (async () => {
        for (let i = start; i < end; i++) sink = await run(i % INPUTS);
      })();
    }
    for (let i = start; i < end; i++) sink = run(i % INPUTS);
  };

  /**
   * Returns the first result.
   * @type {() => Promise<string>}
   */
  async warmUp() {
    const { run, read } = this.contender;
    const end = performance.now() + WARM_UP_MS;
    const result = String(await read(await run(0)));
    while (performance.now() < end) {
      const start = performance.now();
      await this.#batch();
      if (performance.now() - start < Math.max(1, this.shortest)) this.#repeats *= 2;
    }
    return result;
  }

  /**
   * The milliseconds of one operation, in the round's median batch.
   * @type {() => Promise<number>}
   */
  async round() {
    const { name, run, ownTime, isAsync } = this.contender;
    if (ownTime) return ownTime(await run(0));
    const bench = new Bench({ time: ROUND_MS, iterations: 1, warmup: false, throws: true });
    const [{ result }] = await bench.add(name, this.#batch, { async: Boolean(isAsync) }).run();
    if (result.latency.p50 >= this.shortest) return result.latency.p50 / this.#repeats;
    // The warm-up ended early, or the engine has optimised the code since.
    this.#repeats *= 2;
    return this.round();
  }
}

/**
 * The contenders that run, warmed up. Throws unless they agree, since a vote would not tell who is right.
 * @type {(contenders: Contender[], lineup: Lineup, onStep: (step: string) => void) => Promise<Runner[]>}
 */
async function agreeing(contenders, lineup, onStep) {
  const shortest = CLOCK_STEPS * clockStep();
  const runners = [];
  let expected;
  for (const contender of contenders) {
    onStep(`checking ${contender.name}`);
    const runner = new Runner(contender, shortest);
    // Every ratio is to the first contender, so there is no going on without it.
    const judge = runners.length === 0 ? new Lineup() : lineup;
    const result = await judge.attempt(`${contender.name} failed`, () => runner.warmUp());
    if (result === undefined) continue;
    expected ??= result;
    if (result !== expected && !contender.isYardstick)
      throw new Error(`${contender.name} disagrees with ${contenders[0].name}`);
    runners.push(runner);
  }
  return runners;
}

/**
 * Each contender's time is its median in its best round, since shared machines drift.
 * @param {Case} testCase
 * @param {number} count Of rounds.
 * @param {Lineup} [lineup]
 * @param {(step: string, fraction: number) => void} [onStep] Hears what comes next, and how much is done.
 * @returns {Promise<Row>}
 */
export async function measure({ name, contenders, scale, note }, count, lineup = new Lineup(), onStep = () => {}) {
  onStep('making inputs', 0);
  const wanted = (await contenders()).filter((contender) => lineup.wants(contender.name));
  const runners = await agreeing(wanted, lineup, (step) => onStep(step, 0));

  const rounds = Object.fromEntries(runners.map(({ contender }) => [contender.name, []]));
  const end = performance.now() + ALLOWANCE_MS * count;
  for (let round = 0; round < count && (round < 2 || performance.now() < end); round++) {
    onStep(`round ${round + 1}`, (round + 1) / (count + 1));
    for (const runner of runners) rounds[runner.contender.name].push(await runner.round());
  }
  const milliseconds = Object.fromEntries(Object.entries(rounds).map(([who, times]) => [who, Math.min(...times)]));
  const yardsticks = runners.flatMap(({ contender }) => (contender.isYardstick ? [contender.name] : []));
  return { name, milliseconds, rounds, scale, note, ...(yardsticks.length > 0 && { yardsticks }) };
}
