/** Assembles a curve object. Nothing here loads a back end. */
import { choiceArgument } from '../input.js';
import { byteLength } from '../integers.js';
import type { BackendName, Source } from '../runtime/engine.js';
import { BACKENDS } from '../runtime/features.js';
import { Loader } from '../runtime/loader.js';
import type { Context, Declaration } from './context.js';
import { createGroup } from './element.js';
import { createField } from './field.js';
import { createPairing } from './pairing.js';
import { pointMembers } from './point.js';
import { createSecretArithmetic } from './secret.js';
import type { AnyCurveName, Curve, CurveName } from './types.js';

export function createCurve<N extends AnyCurveName, C = Curve<N & CurveName>>(
  declaration: Declaration<N>,
  source: Source,
  hashCloudflare?: Context['hashCloudflare'],
): C {
  const pinned: { [_ in BackendName]?: C } = {};

  function withBackend(name: unknown): C {
    const backend = source.choose(choiceArgument<BackendName>(name, 'withBackend: backend', [...BACKENDS, 'native']));
    pinned[backend] ??= assemble(new Loader(source, backend));
    return pinned[backend];
  }

  function assemble(loader: Loader): C {
    const context: Context = { ...declaration, loader, scalarLength: byteLength(declaration.r), hashCloudflare };
    const secret = createSecretArithmetic(context);
    const { g1, g2, gt, functions } = createPairing(context);
    const G1 = createGroup(g1, secret.random, pointMembers(g1));
    // The classes take `unknown` and check at run time; the public types are what callers see.
    return Object.freeze({
      name: declaration.name,
      get backend(): BackendName {
        return loader.backend;
      },
      Fr: Object.freeze({ ...createField(context, 'Fr'), secret }),
      Fp: createField(context, 'Fp'),
      G1,
      G2: g2 === g1 ? G1 : createGroup(g2, secret.random, pointMembers(g2)),
      GT: createGroup(gt, secret.random),
      ready: (): Promise<void> => loader.ready(),
      withBackend,
      ...functions,
    }) as C;
  }

  return assemble(new Loader(source));
}
