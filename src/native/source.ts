/** Engines from the Node-API addon. */

import type { CurveName } from '../curve/types.js';
import { OptateError } from '../errors.js';
import type { BackendName, Engine, Source } from '../runtime/engine.js';
import { NativeEngine } from './engine.js';

/** What a bundle for a browser has in place of the addon. */
export function noAddon(): never {
  throw new Error('it needs Node');
}

/** `find` gives the addon's file, or throws an error that says why there is none. */
export function nativeSource(name: CurveName, find: () => string): Source {
  function file(): string {
    try {
      return find();
    } catch (cause) {
      const remedy = "Import the curves from 'optate' instead, which has the same API";
      throw new OptateError('unsupported', `optate/native cannot run: ${(cause as Error).message}. ${remedy}`, {
        cause,
      });
    }
  }

  const load = (): Engine => new NativeEngine(file(), name);
  return {
    choose(backend = 'native'): BackendName {
      if (backend !== 'native') {
        throw new OptateError('unsupported', `optate/native has no ${backend} back end: its curves come from 'optate'`);
      }
      file();
      return backend;
    },
    load,
    loadInBackground: async (): Promise<Engine> => load(),
  };
}
