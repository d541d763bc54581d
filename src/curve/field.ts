/** `Fr` and `Fp`, over `bigint`. */
import { secureRandom } from '../bytes.js';
import * as calls from '../generated/calls/base.js';
import { bigintArgument, bytesArgument, describe, listArgument, optionsArgument, refuse } from '../input.js';
import { byteLength, fromBigint, readBigint, toBigint } from '../integers.js';
import { MAX_LIST } from '../limits.js';
import type { Context } from './context.js';
import { hashToField } from './hash.js';
import type { Field } from './types.js';

function squareAndMultiply(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let power = 1n;
  for (const bit of exponent.toString(2)) {
    power = (power * power) % modulus;
    if (bit === '1') power = (power * base) % modulus;
  }
  return power;
}

/** Tonelli and Shanks' method, which for a modulus of 3 mod 4 is one exponentiation. */
function rootFinder(order: bigint, pow: (base: bigint, exponent: bigint) => bigint): (a: bigint) => bigint | null {
  // order − 1 = odd·2^twos.
  let odd = order - 1n;
  let twos = 0;
  for (; odd % 2n === 0n; odd /= 2n) twos++;
  let unityRoot: bigint | undefined;
  const findUnityRoot = (): bigint => {
    for (let z = 2n; ; z++) if (pow(z, order / 2n) !== 1n) return pow(z, odd);
  };

  return (a) => {
    if (a === 0n) return 0n;
    const w = pow(a, odd / 2n);
    // Throughout, root² = a·excess, and the order of excess is a power of two.
    let root = (w * a) % order;
    let excess = (w * root) % order;
    let bound = twos;
    let generator = unityRoot;
    while (excess !== 1n) {
      let steps = 0;
      for (let power = excess; power !== 1n; power = (power * power) % order) steps++;
      if (steps === bound) return null;
      generator ??= unityRoot = findUnityRoot();
      const factor = squareAndMultiply(generator, 1n << BigInt(bound - steps - 1), order);
      generator = (factor * factor) % order;
      root = (root * factor) % order;
      excess = (excess * generator) % order;
      bound = steps;
    }
    return root > order / 2n ? order - root : root;
  };
}

export function createField(context: Context, name: 'Fr' | 'Fp'): Field {
  const order = name === 'Fr' ? context.declaration.r : context.declaration.p;
  const width = byteLength(order);
  // For `fromBytes`. Asking a new array for its buffer costs more than the rest of that call.
  const staged = new Uint8Array(width);
  const stagedView = new DataView(staged.buffer);

  const field = `${name}.`;
  const reduce = (a: bigint): bigint => {
    const remainder = a % order;
    return remainder < 0n ? remainder + order : remainder;
  };
  /** An operand, reduced. An error names it as `prefix + what`, which are joined only then. */
  const element = (value: unknown, what: string, prefix = field): bigint =>
    typeof value === 'bigint' && value >= 0n && value < order ? value : reduce(bigintArgument(value, prefix + what));
  const nonzero = (value: unknown, what: string, prefix = field): bigint =>
    element(value, what, prefix) || refuse('range', prefix + what, 'a value that has an inverse', 'zero');
  const divide = (a: bigint, b: bigint): bigint =>
    name === 'Fr' ? calls.frDivide(context.loader.core, a, b) : calls.fpDivide(context.loader.core, a, b);
  const pow = (a: bigint, exponent: bigint): bigint =>
    name === 'Fp' ? calls.fpPow(context.loader.core, a, exponent) : squareAndMultiply(a, exponent, order);
  let root: ((a: bigint) => bigint | null) | undefined;

  function hash(message: Uint8Array, options: unknown): bigint | bigint[] {
    const call = `${name}.hash`;
    const given = optionsArgument(options, call, ['dst', 'hash', 'count']);
    const { count } = given;
    if (count === undefined) return hashToField(message, given, call, order, 1)[0] as bigint;
    if (typeof count !== 'number' || !Number.isInteger(count) || count < 1) {
      refuse(
        'argument',
        `${call}: count`,
        'a positive integer',
        typeof count === 'number' ? `${count}` : describe(count),
      );
    }
    return hashToField(message, given, call, order, count);
  }

  return Object.freeze<Field>({
    order,
    add(a, b) {
      const sum = element(a, 'add: a') + element(b, 'add: b');
      return sum < order ? sum : sum - order;
    },
    sub(a, b) {
      const difference = element(a, 'sub: a') - element(b, 'sub: b');
      return difference < 0n ? difference + order : difference;
    },
    neg(a) {
      const value = element(a, 'neg: a');
      return value === 0n ? value : order - value;
    },
    mul: (a, b) => (element(a, 'mul: a') * element(b, 'mul: b')) % order,
    div: (a, b) => divide(element(a, 'div: a'), nonzero(b, 'div: b')),
    inv: (a) => divide(1n, nonzero(a, 'inv: a')),
    invBatch(values) {
      const items = listArgument(values, `${name}.invBatch: values`, (item, what) => nonzero(item, what, ''), MAX_LIST);
      // Montgomery's trick: one inversion of the product of all.
      let product = 1n;
      const inverses = items.map((item) => {
        const before = product;
        product = (product * item) % order;
        return before;
      });
      let inverse = divide(1n, product);
      for (let i = items.length - 1; i >= 0; i--) {
        inverses[i] = ((inverses[i] as bigint) * inverse) % order;
        inverse = (inverse * (items[i] as bigint)) % order;
      }
      return inverses;
    },
    pow(a, exponent) {
      const e = bigintArgument(exponent, `${name}.pow: exponent`);
      const base = e < 0n ? nonzero(a, 'pow: a') : element(a, 'pow: a');
      if (base === 0n) return e === 0n ? 1n : 0n;
      return pow(base, ((e % (order - 1n)) + order - 1n) % (order - 1n));
    },
    sqrt(a) {
      root ??= rootFinder(order, pow);
      return root(element(a, 'sqrt: a'));
    },
    random: () => (toBigint(secureRandom(width + 16)) % (order - 1n)) + 1n,
    hash: hash as Field['hash'],
    fromBytes(bytes) {
      const what = `${name}.fromBytes: bytes`;
      staged.set(bytesArgument(bytes, what, "For hex, use BigInt('0x…')", width));
      const value = readBigint(stagedView, 0, width);
      return value < order ? value : refuse('range', what, `a big-endian value below ${name}.order`, 'one that is not');
    },
    toBytes: (a) => fromBigint(element(a, 'toBytes: a'), width),
  });
}
