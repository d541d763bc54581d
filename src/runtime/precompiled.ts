/** Engines for hosts that compile only imported `.wasm` files. Their builds have this in place of `embedded.ts`. */
import type { Engine, Source, WasmBackend } from './engine.js';
import { fusionObstacle } from './features.js';
import { chooseBackend, loadFailure, WasmEngine } from './wasm.js';

/** A curve's imports. `wide` is not among them: a host that cannot compile an import does not start at all. */
export type Modules = Readonly<Record<'relaxed' | 'simd128' | 'probe', WebAssembly.Module>>;

/** Instantiates a back end when it is asked for. */
export function wasmSource(modules: Modules): Source {
  function obstacle(backend: WasmBackend): string | null {
    if (backend === 'wide') return 'the build for this host leaves it out';
    return backend === 'relaxed' ? fusionObstacle(modules.probe) : null;
  }

  function load(backend: 'relaxed' | 'simd128'): Engine {
    try {
      return new WasmEngine(backend, modules[backend]);
    } catch (error) {
      throw loadFailure(error);
    }
  }

  return {
    choose: (wanted) => chooseBackend(obstacle, wanted),
    load,
    loadInBackground: async (backend: 'relaxed' | 'simd128'): Promise<Engine> => load(backend),
  };
}
