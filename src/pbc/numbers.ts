/** Number theory on public `bigint`s, for checking and generating parameters. */
import { secureRandom } from '../bytes.js';
import { byteLength, toBigint } from '../integers.js';

export const bitLength = (value: bigint): number => value.toString(2).length;

/** The residue in [0, modulus). */
export const mod = (value: bigint, modulus: bigint): bigint => ((value % modulus) + modulus) % modulus;

/** `exponent` applications of `mul` to `x`, for a positive exponent. */
function repeat<T>(x: T, exponent: bigint, mul: (a: T, b: T) => T): T {
  return [...exponent.toString(2).slice(1)].reduce((y, bit) => (bit === '1' ? mul(mul(y, y), x) : mul(y, y)), x);
}

/** For a positive exponent. */
export function pow(base: bigint, exponent: bigint, modulus: bigint): bigint {
  return repeat(mod(base, modulus), exponent, (a, b) => (a * b) % modulus);
}

/** Modulo a prime. */
export const inverse = (value: bigint, q: bigint): bigint => pow(value, q - 2n, q);

/** Whether a value is an nth power modulo a prime q with n | q − 1. Zero is one. */
export const isPower = (value: bigint, n: bigint, q: bigint): boolean => pow(value, (q - 1n) / n, q) <= 1n;

/** s and m with `value` = m·2ˢ, and m odd. */
export function oddPart(value: bigint): [number, bigint] {
  const twos = bitLength(value & -value) - 1;
  return [twos, value >> BigInt(twos)];
}

/** Uniform in [low, high). */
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

/** The coefficients of 1, t and t². */
export type Cubic = readonly [bigint, bigint, bigint];

/**
 * Whether t³ + c2·t² + c1·t + c0 is irreducible modulo a prime. If its discriminant is a square other than zero, it
 * has one factor or three, and with three the q-th power of t is t.
 */
export function isIrreducible([c0, c1, c2]: Cubic, q: bigint): boolean {
  const discriminant = (c2 * c1) ** 2n - 4n * c1 ** 3n - 4n * c2 ** 3n * c0 - 27n * c0 ** 2n + 18n * c2 * c1 * c0;
  // Horner's rule on the coefficients of b.
  const mul = (a: Cubic, b: Cubic): Cubic =>
    b.reduceRight<Cubic>(
      ([x0, x1, x2], k) => [
        mod(a[0] * k - x2 * c0, q),
        mod(x0 + a[1] * k - x2 * c1, q),
        mod(x1 + a[2] * k - x2 * c2, q),
      ],
      [0n, 0n, 0n],
    );
  return pow(discriminant, (q - 1n) / 2n, q) === 1n && repeat<Cubic>([0n, 1n, 0n], q, mul).join() !== '0,1,0';
}
