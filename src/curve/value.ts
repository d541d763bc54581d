/** The base of every object that wraps limbs, and the checks that unwrap one. */
import { bytesArgument, describe, isBytes, refuse } from '../input.js';
import type { Limbs, RawInteger } from '../runtime/scratch.js';
import type { Context } from './context.js';
import type { AnyCurveName } from './types.js';

/** The type of a value: one object for each context and label, compared by identity. */
export interface ValueType<N extends AnyCurveName = AnyCurveName> {
  readonly context: Context<N>;
  /** Such as `G1 point`. */
  readonly label: string;
}

const SERIAL: unique symbol = Symbol('compare with equals()');
let serial = 0;

// These four read the private fields of a value, so the static block of its class defines them.

/** Whether it is a value of this copy of optate. */
export let isValue: (value: unknown) => value is Value<ValueType>;

/** The limbs of a caller's argument, which must be a value of the expected type or of the alternative. */
export let unwrap: (value: unknown, what: string, expected: ValueType, alternative?: ValueType) => Limbs;

/** The type of a value, for its own methods. It throws if a method was called on something else. */
export let typeOf: <T extends ValueType>(value: Value<T>) => T;

/** The limbs of a value, for its own methods. It throws if a method was called on something else. */
export let limbsOf: (value: Value<ValueType>) => Limbs;

export class Value<T extends ValueType> {
  readonly #type: T;
  readonly #limbs: Limbs;
  /** Deep equality sees no private field. Without this it would call any two values equal. */
  readonly [SERIAL] = serial++;

  constructor(type: T, limbs: Limbs) {
    this.#type = type;
    this.#limbs = limbs;
  }

  get curve(): T['context']['declaration']['name'] {
    return this.#type.context.declaration.name;
  }

  /** Names the value in error messages, and keeps Vue from wrapping it in a proxy. */
  get [Symbol.toStringTag](): string {
    return #type in this ? `${this.curve} ${this.#type.label}` : 'Value';
  }

  toString(): string {
    return this[Symbol.toStringTag];
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return `<${this}>`;
  }

  static {
    isValue = (value): value is Value<ValueType> => typeof value === 'object' && value !== null && #type in value;
    typeOf = (value) => (isValue(value) ? value.#type : wrongThis(value));
    limbsOf = (value) => (isValue(value) ? value.#limbs : wrongThis(value));
    unwrap = (value, what, expected, alternative) => {
      if (!isValue(value)) return mismatch(what, expected, value);
      const type = value.#type;
      if (type === expected || type === alternative) return value.#limbs;
      const nearest = type.label === alternative?.label ? alternative : expected;
      return mismatch(what, nearest, value, type.context);
    };
  }
}

function wrongThis(value: unknown): never {
  return refuse('argument', 'this', 'the value that the method belongs to', describe(value));
}

/** Throws for an argument that is not of this type. `itsContext` is given if it is a value of some other type. */
function mismatch(what: string, { context, label }: ValueType, value: unknown, itsContext?: Context): never {
  const { name } = context.declaration;
  const expected = `a ${name} ${label}`;
  const received = describe(value);
  if (itsContext && itsContext.declaration.name !== name) refuse('curve-mismatch', what, expected, received);
  if (received === expected) {
    const hint = 'Pass it through bytes';
    refuse('curve-mismatch', what, expected, 'one from another curve object or copy of optate', { hint });
  }
  const isEncoded = isBytes(value) || typeof value === 'string';
  return refuse('argument', what, expected, received, { hint: isEncoded ? 'Decode it first' : undefined });
}

/** A scalar for a call. Bytes are copied, so that the caller cannot change them later. */
export function scalarArgument(value: unknown, what: string, { declaration, scalarLength }: Context): RawInteger {
  const { r } = declaration;
  if (typeof value === 'bigint') return value >= 0n && value < r ? value : ((value % r) + r) % r;
  if (!isBytes(value)) {
    const hint = typeof value === 'number' ? 'Write 5n or BigInt(5)' : undefined;
    refuse('argument', what, `a bigint or ${scalarLength} bytes`, describe(value), { hint });
  }
  return bytesArgument(value, what, '', scalarLength);
}
