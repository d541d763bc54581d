// Runs some cases of one suite, in a worker, and tells the page how it goes.
import { Lineup } from '../lineup.mjs';
import { measure } from '../measure.mjs';
import { SUITES } from '../suites/index.mjs';

/**
 * @typedef {{ suite: string, cases: string[], without: string[], rounds: number }} Job
 *
 * @typedef {{ type: 'step', text: string, done: number }
 *   | { type: 'row', row: import('../measure.mjs').Row }
 *   | { type: 'problem', text: string }} News `done` counts cases, with fractions.
 */

/** @type {(news: News) => void} */
const tell = (news) => postMessage(news);

/** @type {(job: Job) => Promise<void>} */
export async function runJob({ suite, cases, without, rounds }) {
  const { onlyBackend } = SUITES[suite];
  if (without.includes(`optate ${onlyBackend}`))
    return tell({
      type: 'problem',
      text: `nothing was timed: optate runs it only on ${onlyBackend}, which is not picked.`,
    });

  const lineup = (prefix) =>
    new Lineup({
      wants: (name) => !without.includes(name),
      onFailure: (message) => tell({ type: 'problem', text: prefix + message }),
    });
  const chosen = (await SUITES[suite].cases(lineup(''))).filter(({ name }) => cases.includes(name));
  for (const [index, testCase] of chosen.entries()) {
    const { name } = testCase;
    const onStep = (step, fraction) => tell({ type: 'step', text: `${name}: ${step}`, done: index + fraction });
    const row = await lineup('').attempt(`${name} was not timed`, () =>
      measure(testCase, rounds, lineup(`${name}: `), onStep),
    );
    if (row) tell({ type: 'row', row });
  }
}
