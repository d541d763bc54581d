/** Fresh parameter files. */
import { OptateError } from '../errors.js';
import { choiceArgument, optionsArgument, refuse } from '../input.js';
import { integerArgument } from '../protocols/arguments.js';
import { pbc } from './curve.js';
import { writeFile } from './file.js';
import { hasSmallFactor, inverse, isPower, isPrime, mod, randomBetween, root } from './numbers.js';
import { MAX_BITS } from './setting.js';
import type { ParameterOptions } from './types.js';

const CALL = 'generateParameters';

/** Calls `attempt` until it gives something other than false. */
function search<T>(attempt: () => T | false): T {
  for (;;) {
    const result = attempt();
    if (result !== false) return result;
  }
}

/** A random prime r = 2^exp2 + sign1·2^exp1 + sign0 of this length: the form that PBC needs. */
function solinasPrime(bits: number): { r: bigint; exp2: number; exp1: number; sign1: number; sign0: number } {
  const forms = Array.from({ length: 4 * (bits - 2) }, (_, i) => {
    const exp1 = 1 + (i >> 2);
    const sign1 = i & 1 ? 1 : -1;
    const sign0 = i & 2 ? 1 : -1;
    const exp2 = sign1 > 0 ? bits - 1 : bits;
    return { r: 2n ** BigInt(exp2) + BigInt(sign1) * 2n ** BigInt(exp1) + BigInt(sign0), exp2, exp1, sign1, sign0 };
  });
  // Every length from 32 to 1024 has such a prime, so the search ends.
  return search(() => {
    const [form] = forms.splice(Number(randomBetween(0n, BigInt(forms.length))), 1);
    return form !== undefined && isPrime(form.r) && form;
  });
}

/** A file of type a: the supersingular curve y² = x³ + x, with q + 1 = h·r points. */
function typeA(rBits: number, qBits: number): string {
  const { r, ...form } = solinasPrime(rBits);
  // As in PBC, h is a multiple of 12, which makes q 3 modulo 4.
  const low = 2n ** BigInt(qBits - 1) / (12n * r) + 1n;
  const high = 2n ** BigInt(qBits) / (12n * r);
  return search(() => {
    const h = 12n * randomBetween(low, high);
    const q = h * r - 1n;
    return h % r !== 0n && isPrime(q) && writeFile({ type: 'a', q, h, r, ...form });
  });
}

function isValid(text: string): boolean {
  try {
    return Boolean(pbc(text));
  } catch (error) {
    if (error instanceof OptateError && error.code === 'argument') return false;
    throw error;
  }
}

/** A file of type f: a Barreto-Naehrig curve, for a random parameter u. */
function typeF(bits: number): string {
  // Both primes are about 36u⁴.
  const low = root(2n ** BigInt(bits - 1) / 36n, 4n);
  const high = root(2n ** BigInt(bits) / 36n, 4n);
  const [q, r] = search<[bigint, bigint]>(() => {
    const magnitude = randomBetween(low + 2n, high - 1n);
    const u = randomBetween(0n, 2n) === 0n ? -magnitude : magnitude;
    const order = 36n * u ** 4n + 36n * u ** 3n + 18n * u ** 2n + 6n * u + 1n;
    const pair: [bigint, bigint] = [order + 6n * u ** 2n, order];
    return !pair.some(hasSmallFactor) && pair.every(isPrime) && pair;
  });
  // With b = 1/N(α), α gives the right twist whenever b gives the right curve (Pereira, Simplício, Naehrig and
  // Barreto).
  // That is so for half of the norms that are neither squares nor cubes.
  return search(() => {
    const beta = randomBetween(1n, q);
    const alpha0 = randomBetween(1n, q);
    const alpha1 = randomBetween(1n, q);
    const norm = mod(alpha0 ** 2n - beta * alpha1 ** 2n, q);
    if (isPower(beta, 2n, q) || isPower(norm, 2n, q) || isPower(norm, 3n, q)) return false;
    const text = writeFile({ type: 'f', q, r, b: inverse(norm, q), beta, alpha0, alpha1 });
    return isValid(text) && text;
  });
}

/** The text of a fresh parameter file, in PBC's format. The time is random, and grows steeply with the size. */
export function generateParameters(options: ParameterOptions): string {
  const { type, ...sizes } = optionsArgument(options, CALL, ['type', 'rBits', 'qBits', 'bits']);
  const keys = choiceArgument(type, `${CALL}: type`, ['a', 'f']) === 'a' ? ['rBits', 'qBits'] : ['bits'];
  const stray = Object.entries(sizes).find(([key, value]) => value !== undefined && !keys.includes(key));
  if (stray) refuse('argument', `${CALL}: options`, `${keys.join(' and ')} for type ${type}`, stray[0]);
  if (type === 'f') return typeF(integerArgument(sizes.bits, `${CALL}: bits`, 64, 1024));
  const rBits = integerArgument(sizes.rBits, `${CALL}: rBits`, 32, 1024);
  return typeA(rBits, integerArgument(sizes.qBits, `${CALL}: qBits`, rBits + 32, MAX_BITS));
}
