/** Engines from the binaries that are embedded as text. */
import type { Engine, Source, WasmBackend } from './engine.js';
import { obstacle } from './features.js';
import { type Packed, unpack } from './unpack.js';
import { chooseBackend, IMPORTS, loadFailure, WasmEngine } from './wasm.js';

/** Unpacks and compiles a back end when it is asked for. */
export function wasmSource(binaries: Packed): Source {
  return {
    choose: (wanted) => chooseBackend(obstacle, wanted),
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
