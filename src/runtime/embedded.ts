/** Engines from the binaries that are embedded as text. */
import type { Engine, Source, WasmBackend } from './engine.js';
import { obstacle } from './features.js';
import { type Packed, unpack } from './unpack.js';
import { chooseBackend, IMPORTS, loadFailure, WasmEngine } from './wasm.js';

/**
 * Unpacks and compiles a back end when it is asked for. `more` holds the binaries that were packed with these but
 * are kept in a module of their own, which `optate/lite` does not import.
 */
export function wasmSource(packed: Packed, more: Packed['binaries'] = {}): Source {
  const binaries: Packed = { alphabet: packed.alphabet, binaries: { ...packed.binaries, ...more } };
  const findObstacle = (backend: WasmBackend): string | null =>
    backend in binaries.binaries ? obstacle(backend) : 'this build of the curve leaves it out';
  return {
    choose: (wanted) => chooseBackend(findObstacle, wanted),
    load(backend: WasmBackend): Engine {
      try {
        return new WasmEngine(backend, new WebAssembly.Module(unpack(binaries, backend)));
      } catch (error) {
        throw loadFailure(error);
      }
    },
    async loadInBackground(backend: WasmBackend): Promise<Engine> {
      try {
        const { module, instance } = await WebAssembly.instantiate(unpack(binaries, backend), IMPORTS);
        return new WasmEngine(backend, module, instance);
      } catch (error) {
        throw loadFailure(error);
      }
    },
  };
}
