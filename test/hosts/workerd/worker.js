import { bn254 } from 'optate/bn254';
import { check } from '../check.js';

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

export default {
  fetch: async ({ url }) => Response.json(url.endsWith('/unfused') ? whenUnfused() : await check()),
};
