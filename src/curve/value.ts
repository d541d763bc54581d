/** The base of every object that wraps limbs, and the checks that unwrap one. */
import { bytesArgument, describe, isBytes, refuse } from '../input.js';
import type { Limbs, RawScalar } from '../runtime/core.js';
import type { Context } from './context.js';
import type { AnyCurveName } from './types.js';

/** The type of a value: one object for each context and label, compared by identity. */
export interface ValueType {
  readonly context: Context;
  /** Such as `G1 point`. */
  readonly label: string;
}

const SERIAL: unique symbol = Symbol('compare with equals()');
let serial = 0;

/** The limbs of a value of the expected type, or of the alternative. */
export let unwrap: (value: unknown, what: string, expected: ValueType, alternative?: ValueType) => Limbs;

/** The type and the limbs of a value, for its own methods. */
export let typeOf: <T extends ValueType>(value: Value<T>) => T;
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

  get curve(): AnyCurveName {
    return this.#type.context.name;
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
    typeOf = (value) => (isValue(value) ? value.#type : detached(value));
    limbsOf = (value) => (isValue(value) ? value.#limbs : detached(value));
    unwrap = (value, what, expected, alternative) => {
      if (!isValue(value)) return mismatch(what, expected, value);
      if (value.#type === expected || value.#type === alternative) return value.#limbs;
      return mismatch(
        what,
        value.#type.label === alternative?.label ? alternative : expected,
        value,
        value.#type.context,
      );
    };
    function isValue(value: unknown): value is Value<ValueType> {
      return typeof value === 'object' && value !== null && #type in value;
    }
  }
}

function detached(value: unknown): never {
  return refuse('argument', 'this', 'the value that the method belongs to', describe(value));
}

function mismatch(what: string, { context, label }: ValueType, value: unknown, other?: Context): never {
  const expected = `a ${context.name} ${label}`;
  const got = describe(value);
  if (other !== undefined && other.name !== context.name) refuse('curve-mismatch', what, expected, got);
  if (got === expected) {
    refuse('curve-mismatch', what, expected, 'one from another curve object or copy of optate. Pass it through bytes');
  }
  return refuse(
    'argument',
    what,
    expected,
    got + (isBytes(value) || typeof value === 'string' ? '. Decode it first' : ''),
  );
}

/** A scalar for the core. Bytes are copied, so that the caller cannot change them later. */
export function scalarArgument(value: unknown, what: string, { r, scalarLength }: Context): RawScalar {
  if (typeof value === 'bigint') return value >= 0n && value < r ? value : ((value % r) + r) % r;
  if (!isBytes(value)) {
    const hint = typeof value === 'number' ? '. Write 5n or BigInt(5)' : '';
    refuse('argument', what, `a bigint or ${scalarLength} bytes`, describe(value) + hint);
  }
  return bytesArgument(value, what, '', scalarLength);
}
