/** Engines for hosts that compile only imported `.wasm` files. Their builds have this in place of `embedded.ts`. */
import type { Engine, Source, WasmBackend } from './engine.js';
import { fusionObstacle } from './features.js';
import { chooseBackend, loadFailure, WasmEngine } from './wasm.js';

/** A curve's imports. `probe` tests the multiply-add, and comes with `relaxed`. */
export type Modules = Readonly<Partial<Record<WasmBackend | 'probe', WebAssembly.Module>>>;

/** Instantiates a back end when it is asked for. */
export function wasmSource(modules: Modules): Source {
  function obstacle(backend: WasmBackend): string | null {
    if (!modules[backend]) return 'the build for this host leaves it out';
    return backend === 'relaxed' ? fusionObstacle(modules.probe as WebAssembly.Module) : null;
  }

  function load(backend: WasmBackend): Engine {
    try {
      return new WasmEngine(backend, modules[backend] as WebAssembly.Module);
    } catch (error) {
      throw loadFailure(error);
    }
  }

  return {
    choose: (wanted) => chooseBackend(obstacle, wanted),
    load,
    loadInBackground: async (backend: WasmBackend): Promise<Engine> => load(backend),
  };
}
