/** MSM and products of pairings on a pool. */
import { groupTypeOf } from '../curve/element.js';
import { pairArgument, pairOf } from '../curve/pairing.js';
import type { Curve, GTElement } from '../curve/types.js';
import { scalarArgument, unwrap } from '../curve/value.js';
import { listArgument, pairedLength } from '../input.js';
import { MAX_LIST } from '../limits.js';
import type { Limbs } from '../runtime/core.js';
import type { Call } from './call.js';

/** The largest pieces. Pippenger's method gains from long lists, while pairings share squarings only 32 at a time. */
const PIECE = { msm: [32_768, 8192], pairs: 32 } as const;

export async function msm(call: Call, curve: Curve, kind: 0 | 1, points: unknown, scalars: unknown): Promise<unknown> {
  const length = pairedLength([points, `${call.name}: points`], [scalars, `${call.name}: scalars`], 'point', MAX_LIST);
  const [givenPoints, givenScalars] = [call.list(points, length), call.list(scalars, length)];
  call.copyBytes(givenScalars);
  await curve.ready();
  const type = groupTypeOf(kind === 0 ? curve.G1 : curve.G2);
  const bases = await call.map(givenPoints, (point, i) => unwrap(point, `${call.name}: points[${i}]`, type));
  const factors = await call.map(givenScalars, (k, i) =>
    scalarArgument(k, `${call.name}: scalars[${i}]`, type.context),
  );

  let sum = type.core.constant('identity', kind);
  const pieces = call.split(bases.length, PIECE.msm[kind], (start, end) => ({
    name: 'msm',
    kind,
    points: type.core.pack(kind, bases.slice(start, end)),
    scalars: factors.slice(start, end),
  }));
  await call.run(pieces, (part: Limbs) => {
    sum = type.core.apply('add', kind, sum, part);
  });
  return type.wrap(sum);
}

export async function pairingProduct(call: Call, curve: Curve, pairs: unknown): Promise<GTElement> {
  const given = listArgument(pairs, `${call.name}: pairs`, pairOf, MAX_LIST);
  await curve.ready();
  const [g1, g2, gt] = [groupTypeOf(curve.G1), groupTypeOf(curve.G2), groupTypeOf(curve.GT)];
  const checked = await call.map(given, (pair, i) => pairArgument(pair, `${call.name}: pairs[${i}]`, g1, g2));

  let product = gt.core.millerLoop([], false);
  const pieces = call.split(checked.length, PIECE.pairs, (start, end) => ({
    name: 'millerLoop',
    pairs: checked.slice(start, end),
  }));
  await call.run(pieces, (part: Limbs) => {
    product = gt.core.miller('miller_mul', product, part);
  });
  return gt.wrap(gt.core.miller('final_exponentiation', product)) as unknown as GTElement;
}
