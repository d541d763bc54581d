/** What G1, G2 and GT share: their values' common methods, and the group objects' common members. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { givenBytes, hexArgument, listArgument } from '../input.js';
import type { Core, Kind, Limbs } from '../runtime/core.js';
import { Codec, GROUP_NAMES } from './codec.js';
import type { Context } from './context.js';
import { limbsOf, scalarArgument, typeOf, unwrap, Value, type ValueType } from './value.js';

/** One group of one context: the type of its values, and their arithmetic in additive terms. */
export class GroupType<E extends ElementValue<E>> implements ValueType {
  readonly context: Context;
  readonly kind: Kind;
  readonly name: string;
  readonly label: string;
  readonly codec: Codec;
  readonly #create: new (
    type: GroupType<E>,
    limbs: Limbs,
  ) => E;
  readonly #findGenerator: () => Limbs;
  #identity: E | undefined;
  #generator: E | undefined;
  #generatorTable: Limbs | undefined;

  constructor(
    context: Context,
    kind: Kind,
    create: new (type: GroupType<E>, limbs: Limbs) => E,
    findGenerator?: () => Limbs,
  ) {
    this.context = context;
    this.kind = kind;
    this.name = GROUP_NAMES[kind];
    this.label = `${this.name} ${kind === 2 ? 'element' : 'point'}`;
    this.codec = new Codec(context, kind);
    this.#create = create;
    this.#findGenerator =
      findGenerator ?? (() => context.deriveGenerator?.(this.core, kind) ?? this.core.constant('generator', kind));
  }

  get core(): Core {
    return this.context.loader.core;
  }

  get identity(): E {
    this.#identity ??= Object.freeze(this.wrap(this.core.constant('identity', this.kind))) as E;
    return this.#identity;
  }

  get generator(): E {
    this.#generator ??= Object.freeze(this.wrap(this.#findGenerator())) as E;
    return this.#generator;
  }

  wrap(limbs: Limbs): E {
    return new this.#create(this, limbs);
  }

  unary(operation: 'neg' | 'double', a: ElementValue<E>): E {
    return this.wrap(this.core.apply(operation, this.kind, limbsOf(a)));
  }

  binary(operation: 'add' | 'sub', a: ElementValue<E>, b: unknown, what: string): E {
    return this.wrap(this.core.apply(operation, this.kind, limbsOf(a), unwrap(b, what, this)));
  }

  /** In constant time, and through a table for the generator. */
  multiply(a: ElementValue<E>, scalar: unknown, what: string): E {
    if (a === this.#generator) return this.multiplyBy('table_mul', this.table(a), scalar, what);
    return this.multiplyBy('mul', limbsOf(a), scalar, what);
  }

  multiplyBy(method: 'mul' | 'mul_vartime' | 'table_mul', limbs: Limbs, scalar: unknown, what: string): E {
    return this.wrap(this.core.multiply(method, this.kind, limbs, scalarArgument(scalar, what, this.context)));
  }

  table(a: ElementValue<E>): Limbs {
    if (a !== this.#generator) return this.core.table(this.kind, limbsOf(a));
    this.#generatorTable ??= this.core.table(this.kind, limbsOf(a));
    return this.#generatorTable;
  }
}

/** A value of G1, G2 or GT. `E` is the subclass. */
export class ElementValue<E extends ElementValue<E>> extends Value<GroupType<E>> {
  get group(): string {
    return typeOf(this).name;
  }

  equals(other: unknown): boolean {
    const type = typeOf(this);
    return type.core.test('equals', type.kind, limbsOf(this), unwrap(other, 'equals: other', type));
  }

  isIdentity(): boolean {
    const type = typeOf(this);
    return type.core.test('is_identity', type.kind, limbsOf(this));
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

/** A public group object: the common members and `extra`. */
export function createGroup<E extends ElementValue<E>>(
  type: GroupType<E>,
  randomScalar: () => Uint8Array,
  extra?: object,
): object {
  const encoding = (value: unknown, what: string): Uint8Array => givenBytes(value, what, 'For hex, use fromHex');
  const decodeOne = (call: string, argument: string, bytes: Uint8Array, options: unknown): E =>
    type.wrap(type.codec.decode([bytes], options, call, () => argument)[0] as Limbs);
  const [fromBytes, fromHex, batch] = [`${type.name}.fromBytes`, `${type.name}.fromHex`, `${type.name}.fromBytesBatch`];

  return Object.freeze({
    get generator(): E {
      return type.generator;
    },
    get identity(): E {
      return type.identity;
    },
    random: (): E => type.multiply(type.generator, randomScalar(), 'scalar'),
    fromBytes: (bytes: unknown, options?: unknown): E =>
      decodeOne(fromBytes, 'bytes', encoding(bytes, `${fromBytes}: bytes`), options),
    fromHex: (hex: unknown, options?: unknown): E =>
      decodeOne(fromHex, 'hex', hexArgument(hex, `${fromHex}: hex`), options),
    fromBytesBatch: (list: unknown, options?: unknown): E[] =>
      type.codec
        .decode(listArgument(list, `${batch}: list`, encoding), options, batch, (i) => `list[${i}]`)
        .map((limbs) => type.wrap(limbs)),
    ...extra,
  });
}

/** An element of any of the three groups. */
export interface AnyElement extends ElementValue<AnyElement> {}

/** The type behind a public group object. This loads the curve. */
export function groupTypeOf(group: { readonly identity: unknown }): GroupType<AnyElement> {
  return typeOf(group.identity as AnyElement);
}
