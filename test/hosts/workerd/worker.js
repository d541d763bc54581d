import { bn254 } from 'optate/bn254';
import { check, proof } from '../check.js';
import circuit from './circuit.wasm';

/** The back end that is chosen where the multiply-add rounds twice. */
function whenUnfused() {
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      return instance.exports.f ? { exports: { f: (x, y, z) => x * y + z } } : instance;
    },
  });
  return bn254.backend;
}

const ROUTES = { '/': check, '/unfused': whenUnfused, '/proof': () => proof({ circuit, workers: 0 }) };

export default {
  fetch: async ({ url }) => Response.json(await ROUTES[new URL(url).pathname]()),
};
