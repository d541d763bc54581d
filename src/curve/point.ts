/** The points of G1 and G2, and the members that only those two groups have. */
import {
  bigintArgument,
  choiceArgument,
  describe,
  itemsOf,
  listArgument,
  optionsArgument,
  pairedLength,
  refuse,
} from '../input.js';
import { MAX_LIST } from '../limits.js';
import type { Limbs } from '../runtime/core.js';
import { complaint } from './codec.js';
import { ElementValue, GroupType } from './element.js';
import { hashToField } from './hash.js';
import type { Affine, PointTable } from './types.js';
import { limbsOf, scalarArgument, typeOf, unwrap } from './value.js';

/** For the calls that the core has only for points: it would read an element of GT as one. */
export function pointType(point: PointValue, Type = GroupType<PointValue>): GroupType<PointValue> {
  const type = typeOf(point);
  return type.kind < 2 && type instanceof Type
    ? type
    : refuse('argument', 'this', 'the point that the method belongs to', describe(point));
}

export class PointValue extends ElementValue<PointValue> {
  add(other: unknown): PointValue {
    return typeOf(this).binary('add', this, other, 'add: other');
  }

  sub(other: unknown): PointValue {
    return typeOf(this).binary('sub', this, other, 'sub: other');
  }

  neg(): PointValue {
    return typeOf(this).unary('neg', this);
  }

  double(): PointValue {
    return typeOf(this).unary('double', this);
  }

  mul(scalar: unknown): PointValue {
    return typeOf(this).multiply(this, scalar, 'mul: scalar');
  }

  mulVartime(scalar: unknown): PointValue {
    return pointType(this).multiplyBy('mul_vartime', limbsOf(this), scalar, 'mulVartime: scalar');
  }

  precompute(): PointTable<PointValue> {
    const type = typeOf(this);
    const table = type.table(this);
    return Object.freeze({ mul: (scalar: unknown) => type.multiplyBy('table_mul', table, scalar, 'mul: scalar') });
  }

  toAffine(): Affine<unknown> | null {
    const { core, kind } = pointType(this);
    const coordinates = core.toAffine(kind as 0 | 1, limbsOf(this));
    if (coordinates.flat().every((c) => c === 0n)) return null;
    const named = (integers: bigint[]): object => Object.fromEntries(integers.map((c, i) => [`c${i}`, c]));
    const [x, y] = coordinates.map((integers) => (kind === 0 ? integers[0] : named(integers)));
    return { x, y };
  }
}

/** The named members of an object that is not an array. */
function members(value: unknown, what: string, keys: readonly string[]): unknown[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    refuse('argument', what, `an object {${keys.join(', ')}}`, describe(value));
  }
  return keys.map((key) => (value as Record<string, unknown>)[key]);
}

/** The members of `G1` and `G2` beyond those of `GT`. */
export function pointMembers(type: GroupType<PointValue>): object {
  const { context, name } = type;
  const kind = type.kind as 0 | 1;

  function residue(value: unknown, what: string): bigint {
    const integer = bigintArgument(value, what);
    if (integer >= 0n && integer < context.p) return integer;
    return refuse('range', what, 'a value from 0 to p − 1', integer < 0n ? 'a negative one' : 'a larger one');
  }

  const degree = (): number => type.core.degree(kind);

  /** One residue in G1, and c0 and the others in G2. */
  const coordinate = (value: unknown, what: string): bigint[] =>
    kind === 0
      ? [residue(value, what)]
      : members(value, what, ['c0', 'c1', 'c2'].slice(0, degree())).map((c, i) => residue(c, `${what}.c${i}`));

  const map = (coordinates: readonly bigint[]): PointValue => type.wrap(type.core.map(kind, coordinates));
  const limbs = (point: unknown, what: string): Limbs => unwrap(point, what, type);

  return {
    fromAffine(coordinates: unknown): PointValue {
      if (coordinates === null) return type.identity;
      const call = `${name}.fromAffine`;
      const [x, y] = members(coordinates, `${call}: coordinates`, ['x', 'y']);
      const integers = [...coordinate(x, `${call}: x`), ...coordinate(y, `${call}: y`)];
      const result = type.core.fromAffine(kind, integers);
      if (!('code' in result)) return type.wrap(result);

      const [expected, got] = complaint(result, kind);
      const swapped = (): bigint[] => integers.map((_, i) => integers[i ^ 1] as bigint);
      let hint = integers.every((c) => c === 0n) ? '. For the identity, pass null' : '';
      if (degree() === 2 && !('code' in type.core.fromAffine(kind, swapped())))
        hint = '. They are valid with c0 and c1 swapped';
      return refuse(result.code, `${call}: coordinates (${context.name})`, expected, got + hint);
    },

    hashToCurve(message: unknown, options: unknown): PointValue {
      const call = `${name}.hashToCurve`;
      const given = optionsArgument(options, call, ['dst', 'hash', 'suite']);
      if (given.suite === undefined) return map(hashToField(message, given, call, context.p, 2 * degree()));
      choiceArgument(given.suite, `${call}: suite`, ['cloudflare']);
      if (!context.hashCloudflare || kind !== 0) {
        refuse('unsupported', `${call}: suite`, "bn256's G1 for this suite", `${context.name}'s ${name}`);
      }
      return type.wrap(type.core.mapCloudflare(context.hashCloudflare(message, given, call, context.p)));
    },

    encodeToCurve(message: unknown, options: unknown): PointValue {
      const call = `${name}.encodeToCurve`;
      return map(hashToField(message, optionsArgument(options, call, ['dst', 'hash']), call, context.p, degree()));
    },

    mapToCurve: (u: unknown): PointValue => map(coordinate(u, `${name}.mapToCurve: u`)),

    sum: (points: unknown): PointValue =>
      type.wrap(type.core.sum(kind, listArgument(points, `${name}.sum: points`, limbs, MAX_LIST))),

    msm(points: unknown, scalars: unknown): PointValue {
      const [pointsName, scalarsName] = [`${name}.msm: points`, `${name}.msm: scalars`];
      const length = pairedLength([points, pointsName], [scalars, scalarsName], 'point', MAX_LIST);
      const bases = itemsOf(points, length, pointsName, limbs);
      const factors = itemsOf(scalars, length, scalarsName, (item, at) => scalarArgument(item, at, context));
      return type.wrap(type.core.msm(kind, bases, factors));
    },
  };
}
