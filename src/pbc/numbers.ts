/** Number theory on public `bigint`s, for checking and generating parameters. */
import { secureRandom } from '../bytes.js';
import { byteLength, toBigint } from '../integers.js';

export const bitLength = (value: bigint): number => value.toString(2).length;

/** The residue in [0, modulus). */
export const mod = (value: bigint, modulus: bigint): bigint => ((value % modulus) + modulus) % modulus;

/** `x` to a positive power, in the ring whose product is `mul`. */
function squareAndMultiply<T>(x: T, exponent: bigint, mul: (a: T, b: T) => T): T {
  let power = x;
  for (const bit of exponent.toString(2).slice(1)) {
    power = mul(power, power);
    if (bit === '1') power = mul(power, x);
  }
  return power;
}

/** A modular power, for a positive exponent. */
export function pow(base: bigint, exponent: bigint, modulus: bigint): bigint {
  return squareAndMultiply(mod(base, modulus), exponent, (a, b) => (a * b) % modulus);
}

/** The inverse modulo a prime q, by Fermat's little theorem. */
export const inverse = (value: bigint, q: bigint): bigint => pow(value, q - 2n, q);

/** Whether a value is an nth power modulo a prime q with n | q − 1. Zero counts as a power. */
export const isPower = (value: bigint, n: bigint, q: bigint): boolean => pow(value, (q - 1n) / n, q) <= 1n;

/** Splits a positive value as odd·2^twos. */
export function oddPart(value: bigint): [twos: number, odd: bigint] {
  const twos = bitLength(value & -value) - 1;
  return [twos, value >> BigInt(twos)];
}

/** A uniformly random integer in [low, high). */
export function randomBetween(low: bigint, high: bigint): bigint {
  return low + (toBigint(secureRandom(byteLength(high) + 16)) % (high - low));
}

/** The integer part of an nth root. */
export function root(value: bigint, n: bigint): bigint {
  let result = 0n;
  for (let bit = BigInt(bitLength(value)) / n; bit >= 0n; bit--) {
    if ((result | (1n << bit)) ** n <= value) result |= 1n << bit;
  }
  return result;
}

/** Whether a number above 2¹⁰ has a factor below that. */
export function hasSmallFactor(n: bigint): boolean {
  for (let factor = 3n; factor < 1024n; factor += 2n) if (n % factor === 0n) return true;
  return n % 2n === 0n;
}

/** Miller and Rabin's test, for n above 2¹⁰. The bases are fresh, so a composite passes with a chance below 2⁻⁶⁴. */
export function isPrime(n: bigint): boolean {
  if (hasSmallFactor(n)) return false;
  const [twos, odd] = oddPart(n - 1n);
  for (let round = 0; round < 32; round++) {
    let x = pow(randomBetween(2n, n - 1n), odd, n);
    if (x === 1n) continue;
    for (let i = 1; i < twos && x !== n - 1n; i++) x = (x * x) % n;
    if (x !== n - 1n) return false;
  }
  return true;
}

/** The coefficients of 1, t and t² in a polynomial. */
export type Cubic = readonly [bigint, bigint, bigint];

/**
 * Whether t³ + c2·t² + c1·t + c0 is irreducible modulo a prime. If its discriminant is a square other than zero, it
 * has one factor or three, and with three the q-th power of t is t.
 */
export function isIrreducible([c0, c1, c2]: Cubic, q: bigint): boolean {
  const discriminant = (c2 * c1) ** 2n - 4n * c1 ** 3n - 4n * c2 ** 3n * c0 - 27n * c0 ** 2n + 18n * c2 * c1 * c0;
  // The product modulo the cubic, by Horner's rule on the coefficients of b.
  const mul = (a: Cubic, b: Cubic): Cubic =>
    b.reduceRight<Cubic>(
      ([x0, x1, x2], k) => [
        mod(a[0] * k - x2 * c0, q),
        mod(x0 + a[1] * k - x2 * c1, q),
        mod(x1 + a[2] * k - x2 * c2, q),
      ],
      [0n, 0n, 0n],
    );
  if (pow(discriminant, (q - 1n) / 2n, q) !== 1n) return false;
  const t: Cubic = [0n, 1n, 0n];
  return squareAndMultiply(t, q, mul).some((coefficient, i) => coefficient !== t[i]);
}
