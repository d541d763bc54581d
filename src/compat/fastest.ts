/** The choice of a curve, for the interfaces that take none. */
import { OptateError } from '../errors.js';

/** Makes a function that gives the addon's curve where the addon is installed and runs, and otherwise WebAssembly's. */
export function fastest<C extends { readonly backend: string }>(native: C, wasm: C): () => C {
  let chosen: C | undefined;

  function choose(): C {
    try {
      return native.backend === 'native' ? native : wasm;
    } catch (error) {
      if (error instanceof OptateError) return wasm;
      throw error;
    }
  }

  return () => {
    chosen ??= choose();
    return chosen;
  };
}
