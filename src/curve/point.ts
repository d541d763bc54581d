/** The points of G1 and G2. */
import * as calls from '../generated/calls/base.js';
import type { PointGroupId } from '../generated/numbers.js';
import { describe, refuse } from '../input.js';
import type { Core } from '../runtime/core.js';
import type { Limbs } from '../runtime/scratch.js';
import type { Context } from './context.js';
import type { CoordinateForm } from './coordinates.js';
import { ElementValue, GroupType } from './element.js';
import type { Affine, AnyCurveName, PointTable } from './types.js';
import { limbsOf, scalarArgument, typeOf, Value, type ValueType } from './value.js';

/** What tells one group of points from another. */
export interface PointSettings<Id extends PointGroupId, C> {
  readonly id: Id;
  readonly coordinates: CoordinateForm<C>;
  readonly findGenerator: (core: Core, id: PointGroupId) => Limbs;
}

/** A group of points, whose coordinates are `C` and whose values are `P`. */
export abstract class PointType<
  N extends AnyCurveName = AnyCurveName,
  Id extends PointGroupId = PointGroupId,
  C = unknown,
  P = unknown,
> extends GroupType<N, Id, P> {
  readonly settings: PointSettings<Id, C>;

  constructor(context: Context<N>, settings: PointSettings<Id, C>) {
    super(context, settings.id);
    this.settings = settings;
  }

  protected findGenerator(): Limbs {
    return this.settings.findGenerator(this.core, this.id);
  }
}

/** The type of `this`, which must be an instance of `Type`. A call for points would misread other limbs. */
function requireType<T extends ValueType>(value: Value<T>, Type: abstract new (...args: never[]) => unknown): T {
  const type = typeOf(value);
  if (type instanceof Type) return type;
  return refuse('argument', 'this', 'the point that the method belongs to', describe(value));
}

/** The methods of every point. `P` is the subclass. */
class PointValue<N extends AnyCurveName, Id extends PointGroupId, C, P> extends ElementValue<PointType<N, Id, C, P>> {
  add(other: unknown): P {
    return typeOf(this).add(this, other, 'add: other');
  }

  sub(other: unknown): P {
    return typeOf(this).sub(this, other, 'sub: other');
  }

  neg(): P {
    return typeOf(this).neg(this);
  }

  double(): P {
    return typeOf(this).double(this);
  }

  mul(scalar: unknown): P {
    return typeOf(this).mul(this, scalar, 'mul: scalar');
  }

  mulVartime(scalar: unknown): P {
    const type = requireType(this, PointType);
    const factor = scalarArgument(scalar, 'mulVartime: scalar', type.context);
    return type.wrap(calls.mulVartime(type.core, type.id, limbsOf(this), factor));
  }

  precompute(): PointTable<P> {
    const type = typeOf(this);
    const table = type.table(this);
    return Object.freeze({ mul: (scalar: unknown) => type.tableMul(table, scalar, 'mul: scalar') });
  }

  toAffine(): Affine<C> | null {
    const { core, id, settings } = requireType(this, PointType);
    const { x, y } = calls.toAffine(core, id, limbsOf(this));
    if ([...x, ...y].every((integer) => integer === 0n)) return null;
    return { x: settings.coordinates.fromIntegers(x), y: settings.coordinates.fromIntegers(y) };
  }
}

/** The group of a pairing's first argument. */
export class G1Type<N extends AnyCurveName, Id extends PointGroupId, C> extends PointType<N, Id, C, G1Value<N, Id, C>> {
  wrap(limbs: Limbs): G1Value<N, Id, C> {
    return new G1Value(this, limbs);
  }
}

export class G1Value<N extends AnyCurveName, Id extends PointGroupId, C> extends PointValue<
  N,
  Id,
  C,
  G1Value<N, Id, C>
> {}

/** The group of a pairing's second argument, whose points can be prepared. In a symmetric pairing it serves for both. */
export class G2Type<N extends AnyCurveName, Id extends PointGroupId, C> extends PointType<N, Id, C, G2Value<N, Id, C>> {
  readonly prepared: ValueType<N> = { context: this.context, label: 'prepared G2 point' };

  wrap(limbs: Limbs): G2Value<N, Id, C> {
    return new G2Value(this, limbs);
  }
}

export class G2Value<N extends AnyCurveName, Id extends PointGroupId, C> extends PointValue<
  N,
  Id,
  C,
  G2Value<N, Id, C>
> {
  prepare(): PreparedValue<G2Value<N, Id, C>> {
    const { core, prepared } = requireType(this, G2Type) as G2Type<N, Id, C>;
    return new PreparedValue(prepared, calls.prepare(core, limbsOf(this)), this);
  }
}

/** What a Miller loop needs of the point `P`. */
export class PreparedValue<P> extends Value<ValueType> {
  readonly #point: P;

  constructor(type: ValueType, lines: Limbs, point: P) {
    super(type, lines);
    this.#point = point;
  }

  get point(): P {
    return this.#point;
  }
}
