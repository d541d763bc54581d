/** Makes the curve object for a parameter file. */
import { isZero } from '../bytes.js';
import { createCurve } from '../curve/create.js';
import { hashToField } from '../curve/hash.js';
import type { Core, Kind, Limbs } from '../runtime/core.js';
import { sourceOf } from './engine.js';
import { ParameterFile } from './file.js';
import { demand, settingOf } from './setting.js';
import type { PbcCurve } from './types.js';

const GENERATOR_TAG = 'OPTATE-PBC-V01-GENERATOR';

/**
 * The curve that a PBC parameter file of type a, d or f defines. It takes the file's text or bytes, checks all its
 * numbers, and throws if one is wrong. Each call gives a separate curve, whose values mix with no other's.
 */
export function pbc(parameters: string | Uint8Array): PbcCurve {
  const file = new ParameterFile(parameters);
  const setting = settingOf(file);
  const { q, r } = setting;

  /** The first hash of two bytes, the group's number and a counter, that is not the identity. */
  function deriveGenerator(core: Core, group: Kind): Limbs {
    const kind = group as 0 | 1;
    const isNeutral = (point: Limbs): boolean => isZero(core.encode(kind, point, 0, false));
    const wrongOrder = `${kind === 0 ? 'the curve' : 'its twist'} must have the number of points that they imply`;
    for (let counter = 0; ; counter++) {
      demand(counter < 256, wrongOrder);
      const message = Uint8Array.of(kind + 1, counter);
      const point = core.map(kind, hashToField(message, { dst: GENERATOR_TAG }, 'pbc', q, 2 * core.degree(kind)));
      if (isNeutral(point)) continue;
      const multiple = core.multiply('mul_vartime', kind, point, r - 1n);
      demand(isNeutral(core.apply('add', kind, multiple, point)), wrongOrder);
      return point;
    }
  }

  const formats = { pointFormats: ['pbc'], defaultGTFormat: 'pbc' } as const;
  const declaration = { name: 'pbc', p: q, r, ...formats, isSymmetric: file.type === 'a', deriveGenerator } as const;
  const curve = createCurve<'pbc', PbcCurve>(declaration, sourceOf(setting));
  // Deriving the generators completes the checks.
  for (const group of [curve.G1, curve.G2]) void group.generator;
  return curve;
}
