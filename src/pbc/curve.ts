/** Makes the curve object for a parameter file. */
import { isZero } from '../bytes.js';
import { createContext, type Declaration } from '../curve/context.js';
import { BASE_FIELD, type CoordinateForm, extensionField } from '../curve/coordinates.js';
import { assemble, NO_MEMBERS, withBackends } from '../curve/create.js';
import { hashToField } from '../curve/hash.js';
import { G1Type, G2Type, type PointSettings } from '../curve/point.js';
import * as calls from '../generated/calls/base.js';
import { GroupId, type PointGroupId } from '../generated/numbers.js';
import type { Core } from '../runtime/core.js';
import type { Limbs } from '../runtime/scratch.js';
import { sourceOf } from './engine.js';
import { ParameterFile } from './file.js';
import { demand, type Setting, settingOf } from './setting.js';
import type { PbcCoordinate, PbcCurve } from './types.js';

const GENERATOR_TAG = 'OPTATE-PBC-V01-GENERATOR';

/** The first byte of the messages that are hashed to find a generator, and what a failure is blamed on. */
const DERIVATIONS: Readonly<Record<PointGroupId, { prefix: number; curve: string }>> = {
  [GroupId.G1]: { prefix: 1, curve: 'the curve' },
  [GroupId.G2]: { prefix: 2, curve: 'its twist' },
};

/** The first hash of a prefix and a counter that is not the identity. It throws unless that point has order r. */
function deriveGenerator({ q, r }: Setting, core: Core, id: PointGroupId): Limbs {
  const { prefix, curve } = DERIVATIONS[id];
  const condition = `${curve} must have the number of points that they imply`;
  const degree = core.sizes.degree[id];
  const isInfinity = (point: Limbs): boolean => isZero(calls.encode(core, id, point, 'pbc', false));
  for (let counter = 0; ; counter++) {
    demand(counter < 256, condition);
    const integers = hashToField(Uint8Array.of(prefix, counter), { dst: GENERATOR_TAG }, 'pbc', q, 2 * degree);
    const [point] = calls.map(core, id, [integers.slice(0, degree)], [integers.slice(degree)]) as [Limbs];
    if (isInfinity(point)) continue;
    // A scalar is reduced modulo r, so r·P has to be (r − 1)·P + P.
    demand(isInfinity(calls.add(core, id, calls.mulVartime(core, id, point, r - 1n), point)), condition);
    return point;
  }
}

/** How a coordinate of G2 is written, for each type of file. In type a, G2 is G1. */
const G2_COORDINATES: Readonly<Record<ParameterFile['type'], CoordinateForm<PbcCoordinate> | undefined>> = {
  a: undefined,
  d: /* @__PURE__ */ extensionField('c0', 'c1', 'c2'),
  f: /* @__PURE__ */ extensionField('c0', 'c1'),
};

/**
 * The curve that a PBC parameter file of type a, d or f defines. It takes the file's text or bytes, checks all its
 * numbers, and throws if one is wrong. Each call gives a separate curve, whose values mix with no other's.
 */
export function pbc(parameters: string | Uint8Array): PbcCurve {
  const file = new ParameterFile(parameters);
  const setting = settingOf(file);
  const declaration: Declaration<'pbc'> = {
    name: 'pbc',
    p: setting.q,
    r: setting.r,
    pointFormats: ['pbc'],
    gtFormats: ['pbc'],
    defaultGTFormat: 'pbc',
  };
  const findGenerator = (core: Core, id: PointGroupId): Limbs => deriveGenerator(setting, core, id);
  const first: PointSettings<PointGroupId, PbcCoordinate> = { id: GroupId.G1, coordinates: BASE_FIELD, findGenerator };
  const coordinates = G2_COORDINATES[file.type];

  const curve = withBackends<PbcCurve>(sourceOf(setting), (loader, withBackend) => {
    const context = createContext(declaration, loader);
    const g2 = new G2Type(context, coordinates ? { id: GroupId.G2, coordinates, findGenerator } : first);
    // `PbcPoint` is the type of both groups' points, so it has `prepare`, which a separate G1's points lack.
    const g1 = coordinates ? (new G1Type(context, first) as typeof g2) : g2;
    return assemble(context, g1, g2, withBackend, NO_MEMBERS);
  });
  // Deriving the generators completes the checks.
  for (const group of [curve.G1, curve.G2]) void group.generator;
  return curve;
}
