// The package shows its WebAssembly to nobody, so these catch each module and instance as it is made.
import { pbc } from 'optate/pbc';
import { describe } from 'vitest';
import { PARAMETERS } from '../../bench/suites/pbc-parameters.mjs';
import { BULK_CURVES, bulkOn } from './bulk.js';
import { BACKENDS, CURVES, on } from './index.js';

const { Instance, Module } = WebAssembly;

/** Makes and loads a curve, from the binary that `change` makes of the shipped one. Returns it, and its exports. */
export function load(make, change = (binary) => binary) {
  let exports;
  // The probes and the unpacker are tiny.
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => new Module(bytes.length > 1e4 ? change(bytes) : bytes),
  });
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, args) {
      const instance = new Instance(...args);
      if (instance.exports.miller_loop) exports = instance.exports;
      return instance;
    },
  });
  try {
    const curve = make();
    curve.G1.identity.isIdentity();
    if (!exports) throw new Error('The curve was loaded before');
    return [curve, exports];
  } finally {
    Object.assign(WebAssembly, { Instance, Module });
  }
}

/** Declares `suite(curve, exports)` for each curve on each WebAssembly back end. */
export function eachBinary(suite, { names = [...CURVES, ...Object.keys(PARAMETERS)], change } = {}) {
  for (const name of names) {
    for (const backend of BACKENDS.filter((other) => (name in PARAMETERS ? other === 'simd128' : other !== 'native'))) {
      const make = () => (name in PARAMETERS ? pbc(PARAMETERS[name]) : on(backend, name));
      describe(`${name} on ${backend}`, () => suite(...load(make, change)));
    }
  }
}

/** Declares `suite(curve, exports)` for each binary of `optate/bulk`. */
export function eachBulkBinary(suite, { change } = {}) {
  for (const name of BULK_CURVES) {
    for (const backend of BACKENDS.filter((other) => ['relaxed', 'simd128'].includes(other)))
      describe(`bulk ${name} on ${backend}`, () => suite(...load(() => bulkOn(backend, name), change)));
  }
}
