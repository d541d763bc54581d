/** GT, and the Miller values that become its elements. */
import * as calls from '../generated/calls/base.js';
import { GroupId } from '../generated/numbers.js';
import type { Limbs } from '../runtime/scratch.js';
import type { Context } from './context.js';
import { ElementValue, GroupType } from './element.js';
import type { AnyCurveName, GTTable } from './types.js';
import { limbsOf, typeOf, unwrap, Value, type ValueType } from './value.js';

export class GTType<N extends AnyCurveName = AnyCurveName> extends GroupType<N, GroupId.GT, GTValue<N>> {
  readonly miller: MillerType<N> = new MillerType(this);
  protected readonly findGenerator: () => Limbs;

  constructor(context: Context<N>, findGenerator: () => Limbs) {
    super(context, GroupId.GT);
    this.findGenerator = findGenerator;
  }

  wrap(limbs: Limbs): GTValue<N> {
    return new GTValue(this, limbs);
  }
}

/** An element of GT. The calls write every group additively, so `mul` here is their `add`. */
export class GTValue<N extends AnyCurveName> extends ElementValue<GTType<N>> {
  mul(other: unknown): GTValue<N> {
    return typeOf(this).add(this, other, 'mul: other');
  }

  div(other: unknown): GTValue<N> {
    return typeOf(this).sub(this, other, 'div: other');
  }

  inv(): GTValue<N> {
    return typeOf(this).neg(this);
  }

  square(): GTValue<N> {
    return typeOf(this).double(this);
  }

  pow(exponent: unknown): GTValue<N> {
    return typeOf(this).mul(this, exponent, 'pow: exponent');
  }

  precompute(): GTTable<N> {
    const type = typeOf(this);
    const table = type.table(this);
    return Object.freeze({ pow: (exponent: unknown) => type.tableMul(table, exponent, 'pow: exponent') });
  }
}

class MillerType<N extends AnyCurveName> implements ValueType<N> {
  readonly label = 'Miller value';
  readonly context: Context<N>;
  readonly gt: GTType<N>;

  constructor(gt: GTType<N>) {
    this.context = gt.context;
    this.gt = gt;
  }

  wrap(limbs: Limbs): MillerProduct<N> {
    return new MillerProduct(this, limbs);
  }
}

/** A product of pairings before its final exponentiation. */
export class MillerProduct<N extends AnyCurveName> extends Value<MillerType<N>> {
  mul(other: unknown): MillerProduct<N> {
    const type = typeOf(this);
    return type.wrap(calls.millerMul(type.gt.core, limbsOf(this), unwrap(other, 'mul: other', type)));
  }

  finalExponentiation(): GTValue<N> {
    const { gt } = typeOf(this);
    return gt.wrap(calls.finalExponentiation(gt.core, limbsOf(this)));
  }
}
