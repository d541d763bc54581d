/** Assembles a curve object that has vectors. Its engines must hold the `bulk` calls. */
import { createContext, type Declaration, type Extras } from '../curve/context.js';
import { assemble, pointTypes, withBackends } from '../curve/create.js';
import type { CurveName } from '../curve/types.js';
import type { Source } from '../runtime/engine.js';
import { rootOfUnity } from './domain.js';
import { PointVectorType } from './points.js';
import { ScalarVectorType } from './scalars.js';
import type { BulkCurve } from './types.js';

export function createBulkCurve<N extends CurveName>(
  declaration: Declaration<N>,
  source: Source,
  extras?: Extras,
): BulkCurve<N> {
  return withBackends<BulkCurve<N>>(source, (loader, withBackend) => {
    const context = createContext(declaration, loader, extras);
    const { g1, g2 } = pointTypes(context);
    const scalars = new ScalarVectorType(context);
    const g1Vectors = new PointVectorType(g1, scalars);
    const g2Vectors = new PointVectorType(g2, scalars);
    return assemble(context, g1, g2, withBackend, {
      Fr: {
        vector: (given: unknown) => scalars.from(given, 'Fr.vector: scalars'),
        rootOfUnity: (n: unknown, options?: unknown) => rootOfUnity(context, n, options),
      },
      G1: { vector: (given: unknown, options?: unknown) => g1Vectors.from(given, options) },
      G2: { vector: (given: unknown, options?: unknown) => g2Vectors.from(given, options) },
    });
  });
}
