/** `Fr.secret`: scalar arithmetic over bytes, in the constant-time core. */
import { type Bytes, concat, equalBytes, isZero, secureRandom } from '../bytes.js';
import { copyOf, givenBytes, refuse, sizeOf } from '../input.js';
import type { Context } from './context.js';
import type { SecretArithmetic } from './types.js';
import { scalarArgument } from './value.js';

export function createSecretArithmetic(context: Context): SecretArithmetic {
  const length = context.scalarLength;

  function apply(name: 'add' | 'sub' | 'mul' | 'inv', a: unknown, b: unknown): Bytes {
    const [x, y] = [
      scalarArgument(a, `Fr.secret.${name}: a`, context),
      scalarArgument(b, `Fr.secret.${name}: b`, context),
    ];
    return context.loader.core.secret(name, x, y);
  }

  function reduce(value: unknown): Bytes {
    const what = 'Fr.secret.reduce: bytes';
    const bytes = givenBytes(value, what, 'Decode it first');
    const size = sizeOf(bytes);
    if (size > 2 * length) refuse('length', what, `at most ${2 * length} bytes`, `${size}`);
    const padded = concat(new Uint8Array(2 * length - size), copyOf(bytes, size, what));
    return context.loader.core.secret('reduce', padded.subarray(0, length), padded.subarray(length));
  }

  return Object.freeze<SecretArithmetic>({
    add: (a, b) => apply('add', a, b),
    sub: (a, b) => apply('sub', a, b),
    mul: (a, b) => apply('mul', a, b),
    inv(a) {
      const inverse = apply('inv', a, 0n);
      return isZero(inverse) ? refuse('range', 'Fr.secret.inv: a', 'a value that has an inverse', 'zero') : inverse;
    },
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
      return !isZero(bytes) && equalBytes(reduce(bytes), bytes);
    },
  });
}
