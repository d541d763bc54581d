/** The choice of a curve, for the interfaces that take none. */
import { OptateError } from '../errors.js';
import { once } from '../once.js';

/** Makes a function that gives the addon's curve where the addon is installed and runs, and otherwise WebAssembly's. */
export function fastest<C extends { readonly backend: string }>(native: C, wasm: C): () => C {
  return once(() => {
    try {
      // Reading `backend` throws if the addon cannot run.
      return native.backend ? native : wasm;
    } catch (error) {
      if (error instanceof OptateError) return wasm;
      throw error;
    }
  });
}
