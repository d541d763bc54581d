// What the visitor has picked. The form and the page's address hold it in the same fields.

/**
 * @typedef {import('./survey.mjs').Survey} Survey
 * @typedef {import('./job.mjs').Job} Job
 */

const USUAL_SUITES = ['bls12_381', 'bls'];
const USUAL_OPERATIONS = /^(G[12] mul|G1 MSM (16|64|256)|verify|aggregate verify 100?)$/;

/**
 * A short tour, with at least the first case of every suite.
 * @type {(survey: Survey) => string[]}
 */
export const usualOperations = ({ suites }) =>
  suites.flatMap(({ cases }) => cases.map(({ name }) => name).filter((name, i) => !i || USUAL_OPERATIONS.test(name)));

/** @type {(survey: Survey) => Record<string, string[]>} */
export const defaults = (survey) => ({
  suite: USUAL_SUITES,
  op: usualOperations(survey),
  backend: survey.backends.filter(({ obstacle }) => !obstacle).map(({ name }) => name),
  peer: survey.peers,
  rounds: ['5'],
});

/** @type {(fields: URLSearchParams, survey: Survey) => Job[]} */
export function jobsOf(fields, { suites, backends, peers }) {
  const has = (field, value) => fields.getAll(field).includes(value);
  const without = [
    ...backends.filter(({ name }) => !has('backend', name)).map(({ name }) => `optate ${name}`),
    ...peers.filter((name) => !has('peer', name)),
  ];
  return suites
    .filter(({ name }) => has('suite', name))
    .map(({ name: suite, cases }) => ({
      suite,
      cases: cases.map(({ name }) => name).filter((name) => has('op', name)),
      without,
      rounds: Number(fields.get('rounds')),
    }))
    .filter(({ cases }) => cases.length > 0);
}

/**
 * What must still be picked before a run, if anything.
 * @type {(fields: URLSearchParams, survey: Survey) => string | undefined}
 */
export function missing(fields, survey) {
  if (!fields.get('suite')) return 'Pick a curve or a protocol.';
  if (jobsOf(fields, survey).length === 0) return 'Pick an operation.';
  return fields.get('backend') ? undefined : 'Pick a back end.';
}
