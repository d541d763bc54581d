// The package shows its WebAssembly to nobody, so these catch each module and instance as it is made.
import { describe } from 'vitest';
import { BACKENDS, CURVES, on } from './index.js';

const { Instance, Module } = WebAssembly;

/** Loads a curve, from the binary that `change` makes of the shipped one, and returns its exports. */
export function load(curve, change = (binary) => binary) {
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
    curve.G1.identity.isIdentity();
  } finally {
    Object.assign(WebAssembly, { Instance, Module });
  }
  if (!exports) throw new Error('The curve was loaded before');
  return exports;
}

/** Declares `suite(curve)` for each curve on each WebAssembly back end. */
export function eachBinary(suite, names = CURVES) {
  for (const name of names) {
    for (const backend of BACKENDS.filter((other) => other !== 'native')) {
      describe(`${name} on ${backend}`, () => suite(on(backend, name)));
    }
  }
}
