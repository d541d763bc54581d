/** The three groups of a context, tied together by the pairing. */
import { describe, listArgument, refuse } from '../input.js';
import { MAX_LIST } from '../limits.js';
import type { Limbs, RawPair } from '../runtime/core.js';
import type { Context } from './context.js';
import { GroupType } from './element.js';
import { GTValue } from './gt.js';
import { PointValue, pointType } from './point.js';
import { limbsOf, typeOf, unwrap, Value, type ValueType } from './value.js';

class G2Type extends GroupType<PointValue> {
  readonly prepared: ValueType = { context: this.context, label: 'prepared G2 point' };
}

class G2Value extends PointValue {
  prepare(): PreparedValue {
    const { core, prepared } = pointType(this, G2Type) as G2Type;
    return new PreparedValue(prepared, core.prepare(limbsOf(this)), this);
  }
}

class PreparedValue extends Value<ValueType> {
  readonly #point: G2Value;

  constructor(type: ValueType, lines: Limbs, point: G2Value) {
    super(type, lines);
    this.#point = point;
  }

  get point(): G2Value {
    return this.#point;
  }
}

interface MillerType extends ValueType {
  readonly gt: GroupType<GTValue>;
}

class MillerProduct extends Value<MillerType> {
  mul(other: unknown): MillerProduct {
    const type = typeOf(this);
    return new MillerProduct(type, type.gt.core.miller('miller_mul', limbsOf(this), unwrap(other, 'mul: other', type)));
  }

  finalExponentiation(): GTValue {
    const { gt } = typeOf(this);
    return gt.wrap(gt.core.miller('final_exponentiation', limbsOf(this)));
  }
}

/** A copy of an array of two. */
export function pairOf(value: unknown, what: string): [unknown, unknown] {
  const length: unknown = Array.isArray(value) ? value.length : undefined;
  if (length === 2) return [(value as unknown[])[0], (value as unknown[])[1]];
  return refuse(
    'argument',
    what,
    'a pair [P, Q]',
    typeof length === 'number' ? `an array of ${length}` : describe(value),
  );
}

/** The limbs of `[P, Q]`, where Q may be prepared. */
export function pairArgument(value: unknown, what: string, g1: ValueType, g2: ValueType): RawPair {
  const [p, q] = pairOf(value, what);
  return [unwrap(p, `${what}[0]`, g1), unwrap(q, `${what}[1]`, g2, (g2 as G2Type).prepared)];
}

export interface Pairing {
  readonly g1: GroupType<PointValue>;
  readonly g2: GroupType<PointValue>;
  readonly gt: GroupType<GTValue>;
  /** The curve object's pairing functions. */
  readonly functions: object;
}

export function createPairing(context: Context): Pairing {
  const g2 = new G2Type(context, context.isSymmetric ? 0 : 1, G2Value);
  const g1 = context.isSymmetric ? g2 : new GroupType(context, 0, PointValue);
  const gt: GroupType<GTValue> = new GroupType(context, 2, GTValue, () => limbsOf(pairing(g1.generator, g2.generator)));
  const miller: MillerType = { context, label: 'Miller value', gt };

  function loop(pairs: unknown, call: string, exponentiate: boolean): Limbs {
    const checked = listArgument(pairs, `${call}: pairs`, (item, what) => pairArgument(item, what, g1, g2), MAX_LIST);
    return gt.core.millerLoop(checked, exponentiate);
  }

  function pairing(p: unknown, q: unknown): GTValue {
    return gt.wrap(gt.core.millerLoop([[unwrap(p, 'pairing: P', g1), unwrap(q, 'pairing: Q', g2, g2.prepared)]], true));
  }

  const functions = {
    pairing,
    pairingProduct: (pairs: unknown): GTValue => gt.wrap(loop(pairs, 'pairingProduct', true)),
    pairingCheck: (pairs: unknown): boolean => gt.wrap(loop(pairs, 'pairingCheck', true)).isIdentity(),
    millerLoop: (pairs: unknown): MillerProduct => new MillerProduct(miller, loop(pairs, 'millerLoop', false)),
  };
  return { g1, g2, gt, functions };
}
