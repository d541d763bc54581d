/** `Fr.secret`: scalar arithmetic over bytes, in the constant-time core. */
import { type Bytes, concat, equalBytes, isZero, secureRandom } from '../bytes.js';
import * as calls from '../generated/calls/base.js';
import { copyOf, givenBytes, listArgument, refuse, sizeOf } from '../input.js';
import type { RawInteger } from '../runtime/scratch.js';
import type { Context } from './context.js';
import type { SecretArithmetic } from './types.js';
import { scalarArgument } from './value.js';

/** The most coefficients, and the most points, of `evaluate`. Its time grows with their product. */
const MAX_EVALUATION = 2 ** 16;

/** The points, and the coefficients, in one call of `secretHorner`. */
const HORNER_CHUNK = 64;

export function createSecretArithmetic(context: Context): SecretArithmetic {
  const length = context.scalarLength;

  /** A method that checks its two operands, and makes a call on them. */
  function binary(name: string, call: typeof calls.secretAdd): (a: unknown, b: unknown) => Bytes {
    const aName = `Fr.secret.${name}: a`;
    const bName = `Fr.secret.${name}: b`;
    return (a, b) => {
      const x = scalarArgument(a, aName, context);
      const y = scalarArgument(b, bName, context);
      return call(context.loader.core, x, y);
    };
  }

  function reduce(value: unknown): Bytes {
    const what = 'Fr.secret.reduce: bytes';
    const bytes = givenBytes(value, what, 'Decode it first');
    const size = sizeOf(bytes);
    if (size > 2 * length) refuse('length', what, `at most ${2 * length} bytes`, `${size}`);
    const padded = concat(new Uint8Array(2 * length - size), copyOf(bytes, size, what));
    return calls.secretReduce(context.loader.core, padded.subarray(0, length), padded.subarray(length));
  }

  function evaluate(givenCoefficients: unknown, givenPoints: unknown): Bytes[] {
    const scalars = (list: unknown, what: string): RawInteger[] =>
      listArgument(
        list,
        `Fr.secret.evaluate: ${what}`,
        (item, at) => scalarArgument(item, at, context),
        MAX_EVALUATION,
      );
    const highestFirst = scalars(givenCoefficients, 'coefficients').reverse();
    const allPoints = scalars(givenPoints, 'points');
    const results: Bytes[] = [];
    for (let first = 0; first < allPoints.length; first += HORNER_CHUNK) {
      const points = allPoints.slice(first, first + HORNER_CHUNK);
      let values = points.map(() => new Uint8Array(length));
      for (let start = 0; start < highestFirst.length; start += HORNER_CHUNK) {
        values = calls.secretHorner(
          context.loader.core,
          points,
          values,
          highestFirst.slice(start, start + HORNER_CHUNK),
        );
      }
      results.push(...values);
    }
    return results;
  }

  return Object.freeze<SecretArithmetic>({
    add: binary('add', calls.secretAdd),
    sub: binary('sub', calls.secretSub),
    mul: binary('mul', calls.secretMul),
    inv(a) {
      const what = 'Fr.secret.inv: a';
      const scalar = scalarArgument(a, what, context);
      const inverse = calls.secretInv(context.loader.core, scalar);
      return isZero(inverse) ? refuse('range', what, 'a value that has an inverse', 'zero') : inverse;
    },
    evaluate,
    reduce,
    random() {
      for (;;) {
        const scalar = reduce(secureRandom(2 * length));
        if (!isZero(scalar)) return scalar;
      }
    },
    isValid(value) {
      const what = 'Fr.secret.isValid: bytes';
      const given = givenBytes(value, what, 'Decode it first');
      if (sizeOf(given) !== length) return false;
      const bytes = copyOf(given, length, what);
      return !isZero(bytes) && equalBytes(calls.secretReduce(context.loader.core, 0n, bytes), bytes);
    },
  });
}
