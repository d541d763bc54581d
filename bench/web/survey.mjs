// What can be run in this engine. It loads no peer.
import { bls12_381 } from 'optate/bls12-381';
import { clockStep, engineName } from '../engine.mjs';
import { Lineup } from '../lineup.mjs';
import { FEATURES } from '../peers/optate.mjs';
import { PAGE_SUITES, SUITES } from '../suites/index.mjs';

/**
 * @typedef {object} Survey
 * @property {string} engine
 * @property {number} clockStep In milliseconds.
 * @property {{ name: string, feature: string, obstacle?: string }[]} backends
 * @property {string} [chosen] The back end that optate picks, if any runs.
 * @property {string[]} peers
 * @property {Listing[]} suites
 * @property {string[]} problems
 *
 * @typedef {{ name: string, title: string, section: string, cases: { name: string, group: string }[] }} Listing
 */

/** @type {(name: string) => string | undefined} */
function obstacle(name) {
  try {
    bls12_381.withBackend(name);
    return undefined;
  } catch (error) {
    return error.message;
  }
}

/** @type {() => Promise<Survey>} */
export async function survey() {
  const backends = Object.entries(FEATURES).map(([name, feature]) => ({ name, feature, obstacle: obstacle(name) }));
  const [suites, problems] = [[], []];
  const lineup = new Lineup({ wants: () => false, onFailure: (message) => problems.push(message) });
  const chosen = await lineup.attempt('optate has no back end for this browser, so nothing can run', async () => {
    await bls12_381.ready();
    return bls12_381.backend;
  });
  for (const name of chosen ? PAGE_SUITES : []) {
    const { title, section, cases } = SUITES[name];
    const all = await lineup.attempt(`${title} did not load`, () => cases(lineup));
    if (all) suites.push({ name, title, section, cases: all.map(({ name, group = title }) => ({ name, group })) });
  }
  const peers = [...lineup.offered];
  return { engine: engineName(), clockStep: clockStep(), backends, chosen, peers, suites, problems };
}
