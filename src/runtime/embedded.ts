/** Engines from the binaries that are embedded as text. */
import { OptateError } from '../errors.js';
import type { Engine, Source, WasmBackend } from './engine.js';
import { obstacle } from './features.js';
import { type Packed, unpack } from './unpack.js';
import { chooseBackend, IMPORTS, loadFailure, WasmEngine } from './wasm.js';

/** Before version 115, Chrome throws a `RangeError` for a binary of over 4 KB on a page's main thread. */
function compileNow(binary: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  try {
    return new WebAssembly.Module(binary);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    const hint = 'Call `await curve.ready()` before the first use of the curve';
    throw new OptateError('unsupported', `optate may not compile synchronously here. ${hint}`, { cause, hint });
  }
}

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
        return new WasmEngine(backend, compileNow(unpack(binaries, backend)));
      } catch (error) {
        throw error instanceof OptateError ? error : loadFailure(error);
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
