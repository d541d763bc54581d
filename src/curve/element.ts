/**
 * What G1, G2 and GT share: their values' common methods, and the group objects' common members.
 *
 * Here and in the other classes of values, a parameter is `unknown` and is checked at run time, since JavaScript can
 * pass anything. `create.ts` has `tsc` check the result against the narrower public types.
 */
import { bytesToHex } from '@noble/hashes/utils.js';
import * as calls from '../generated/calls/base.js';
import { GroupId } from '../generated/numbers.js';
import { describe, givenBytes, hexArgument, listArgument, refuse } from '../input.js';
import type { Core } from '../runtime/core.js';
import type { Limbs } from '../runtime/scratch.js';
import { Codec } from './codec.js';
import type { Context } from './context.js';
import type { AnyCurveName, Group } from './types.js';
import { limbsOf, scalarArgument, typeOf, unwrap, Value, type ValueType } from './value.js';

/** One group of one context: the type of its values, which are `E`, and their arithmetic in additive terms. */
export abstract class GroupType<N extends AnyCurveName = AnyCurveName, Id extends GroupId = GroupId, E = unknown>
  implements ValueType<N>
{
  readonly context: Context<N>;
  readonly id: Id;
  readonly name: GroupName<Id>;
  readonly label: string;
  readonly codec: Codec;
  #identity: E | undefined;
  #generator: E | undefined;
  #generatorTable: Limbs | undefined;

  constructor(context: Context<N>, id: Id) {
    this.context = context;
    this.id = id;
    this.name = GroupId[id] as GroupName<Id>;
    this.label = `${this.name} ${id === GroupId.GT ? 'element' : 'point'}`;
    this.codec = new Codec(context, id);
  }

  /** The value with these limbs. */
  abstract wrap(limbs: Limbs): E;

  protected abstract findGenerator(): Limbs;

  get core(): Core {
    return this.context.loader.core;
  }

  get identity(): E {
    this.#identity ??= Object.freeze(this.wrap(calls.identity(this.core, this.id)));
    return this.#identity;
  }

  /** Whether a value is the very object that `identity` gives. */
  isItsIdentity(value: unknown): boolean {
    return value === this.#identity;
  }

  get generator(): E {
    this.#generator ??= Object.freeze(this.wrap(this.findGenerator()));
    return this.#generator;
  }

  add(a: Value<ValueType>, b: unknown, what: string): E {
    // Protocols copy each point that they are given by adding it to `identity`.
    if (this.isItsIdentity(a)) return this.wrap(unwrap(b, what, this));
    return this.wrap(calls.add(this.core, this.id, limbsOf(a), unwrap(b, what, this)));
  }

  sub(a: Value<ValueType>, b: unknown, what: string): E {
    return this.wrap(calls.sub(this.core, this.id, limbsOf(a), unwrap(b, what, this)));
  }

  neg(a: Value<ValueType>): E {
    return this.wrap(calls.neg(this.core, this.id, limbsOf(a)));
  }

  double(a: Value<ValueType>): E {
    return this.wrap(calls.double(this.core, this.id, limbsOf(a)));
  }

  /** The multiple, in constant time. That of the generator comes from a table. */
  mul(a: Value<ValueType>, scalar: unknown, what: string): E {
    if (a === this.#generator) return this.tableMul(this.table(a), scalar, what);
    return this.wrap(calls.mul(this.core, this.id, limbsOf(a), scalarArgument(scalar, what, this.context)));
  }

  /** A table of multiples of an element. That of the generator is built once. */
  table(a: Value<ValueType>): Limbs {
    if (a !== this.#generator) return calls.tableBuild(this.core, this.id, limbsOf(a));
    this.#generatorTable ??= calls.tableBuild(this.core, this.id, limbsOf(a));
    return this.#generatorTable;
  }

  tableMul(table: Limbs, scalar: unknown, what: string): E {
    return this.wrap(calls.tableMul(this.core, this.id, table, scalarArgument(scalar, what, this.context)));
  }
}

/** The public name of a group. */
export type GroupName<Id extends GroupId> = { [GroupId.G1]: 'G1'; [GroupId.G2]: 'G2'; [GroupId.GT]: 'GT' }[Id];

/** A value of G1, G2 or GT. */
export class ElementValue<T extends GroupType> extends Value<T> {
  /** Kept once it is known, since protocols ask it of each decoded key whenever they get one. */
  #isIdentity: boolean | undefined;

  get group(): T['name'] {
    return typeOf(this).name;
  }

  equals(other: unknown): boolean {
    const type = typeOf(this);
    const limbs = unwrap(other, 'equals: other', type);
    if (type.isItsIdentity(this)) return (other as this).#findIsIdentity();
    return calls.equals(type.core, type.id, limbsOf(this), limbs);
  }

  isIdentity(): boolean {
    if (typeOf(this) instanceof GroupType) return this.#findIsIdentity();
    return refuse('argument', 'this', 'the value that the method belongs to', describe(this));
  }

  #findIsIdentity(): boolean {
    const { core, id } = typeOf(this);
    this.#isIdentity ??= calls.isIdentity(core, id, limbsOf(this));
    return this.#isIdentity;
  }

  toBytes(options?: unknown): Uint8Array<ArrayBuffer> {
    return typeOf(this).codec.encode(limbsOf(this), options, 'toBytes');
  }

  toHex(options?: unknown): string {
    return bytesToHex(typeOf(this).codec.encode(limbsOf(this), options, 'toHex'));
  }

  toJSON(): string {
    return this.toHex();
  }

  override toString(): string {
    return `${super.toString()} ${this.toHex()}`;
  }
}

/** A public group object: the members that every group has, and then `extra`. */
export function createGroup<E extends Value<ValueType>, Extra extends object>(
  type: GroupType<AnyCurveName, GroupId, E>,
  randomScalar: () => Uint8Array,
  extra: Extra,
): Group<E, unknown> & Extra {
  const fromBytes = `${type.name}.fromBytes`;
  const fromHex = `${type.name}.fromHex`;
  const fromBytesBatch = `${type.name}.fromBytesBatch`;
  const encodingArgument = (value: unknown, what: string): Uint8Array =>
    givenBytes(value, what, 'For hex, use fromHex');
  const decodeOne = (call: string, argument: string, bytes: Uint8Array, options: unknown): E =>
    type.wrap(type.codec.decode([bytes], options, call, () => argument)[0] as Limbs);

  const group: Group<E, unknown> & Extra = {
    get generator(): E {
      return type.generator;
    },
    get identity(): E {
      return type.identity;
    },
    random: (): E => type.mul(type.generator, randomScalar(), 'scalar'),
    fromBytes: (bytes: unknown, options?: unknown): E =>
      decodeOne(fromBytes, 'bytes', encodingArgument(bytes, `${fromBytes}: bytes`), options),
    fromHex: (hex: unknown, options?: unknown): E =>
      decodeOne(fromHex, 'hex', hexArgument(hex, `${fromHex}: hex`), options),
    fromBytesBatch(list: unknown, options?: unknown): E[] {
      const encodings = listArgument(list, `${fromBytesBatch}: list`, encodingArgument);
      const elements = type.codec.decode(encodings, options, fromBytesBatch, (index) => `list[${index}]`);
      return elements.map((limbs) => type.wrap(limbs));
    },
    ...extra,
  };
  Object.freeze(group);
  return group;
}
