/** Checks a parameter file, and describes each type's groups in the same terms, which `rust/pbc` defines. */
import { OptateError } from '../errors.js';
import { refuse, withinLimit } from '../input.js';
import { type ParameterFile, WHAT } from './file.js';
import { bitLength, inverse, isIrreducible, isPower, isPrime, mod, oddPart } from './numbers.js';

/** The fewest bits in q and in r. */
export const MIN_BITS = 16;
/** The most bits in q and in r. */
export const MAX_BITS = 2048;

/** An element of Fq or of K: its coefficients, lowest first. Missing ones are zero. */
export type Coefficients = readonly bigint[];

/** y² = x³ + a·x + b. */
export interface CurveSetting {
  readonly a: Coefficients;
  readonly b: Coefficients;
  /** An element of the curve's field that has no square root. */
  readonly nonSquare: Coefficients;
  /** The number of points. */
  readonly order: bigint;
}

/** A pairing's fields and curves. G1 is over Fq, G2 is over its extension K = Fq[t], and GT is in K[w]. */
export interface Setting {
  readonly q: bigint;
  readonly r: bigint;
  /** The value of tᵈ, which defines K. It has d coefficients, where d is the degree of K over Fq. */
  readonly tPower: Coefficients;
  /** The value of wᵉ in K, which defines GT's field. */
  readonly wPower: Coefficients;
  /** The degree of GT's field over K. */
  readonly e: number;
  /** The curves of G1 and of G2. */
  readonly curves: readonly [CurveSetting, CurveSetting];
  /** For x and for y in G2: the factor, and the power of w, that take it to G1's curve. */
  readonly untwist: readonly [[Coefficients, number], [Coefficients, number]];
}

/** Throws unless a condition on the numbers holds. */
export function demand(holds: boolean, condition: string): void {
  if (!holds) throw new OptateError('argument', `${WHAT} are not valid: ${condition}`, { argument: WHAT });
}

/** Reads q and r, and checks that they are primes with this embedding degree. */
function primes(file: ParameterFile, degree: bigint): [q: bigint, r: bigint] {
  const prime = (key: string): bigint => {
    const value = file.integer(key);
    withinLimit(bitLength(value), MAX_BITS, `${WHAT}: ${key}`, 'bits');
    demand(value > 0n && bitLength(value) >= MIN_BITS, `${key} must be a prime of at least ${MIN_BITS} bits`);
    demand(isPrime(value), `${key} must be prime`);
    return value;
  };
  const q = prime('q');
  const r = prime('r');
  let least = 1n;
  while (least <= degree && (q % r) ** least % r !== 1n) least++;
  demand(least === degree, `the embedding degree, which is the order of q modulo r, must be ${degree}`);
  return [q, r];
}

function residue(file: ParameterFile, key: string, q: bigint): bigint {
  const value = file.integer(key);
  return value >= 0n && value < q ? value : refuse('range', `${WHAT}: ${key}`, 'a value from 0 to q − 1', 'another');
}

/**
 * Checks that `order` is the only multiple of r within Hasse's bound. Finding a point of order r, later, then proves
 * that it is the number of points.
 */
function demandUniqueOrder(q: bigint, r: bigint, order: bigint, name: string): void {
  demand((q + 1n - order) ** 2n <= 4n * q, `${name}, the number of points, must be within 2√q of q + 1`);
  demand(r * r > 16n * q, 'r must exceed 4√q');
}

function typeA(file: ParameterFile): Setting {
  const [q, r] = primes(file, 2n);
  demand(q % 4n === 3n, 'q must be 3 modulo 4');
  demand(file.integer('h') * r === q + 1n, 'h·r, the number of points, must be q + 1');
  // PBC's Miller loop needs these. Ours does not, but if they are wrong, PBC's results are too.
  if (['exp2', 'exp1', 'sign1', 'sign0'].some((key) => file.has(key))) {
    const exp2 = file.integer('exp2');
    const exp1 = file.integer('exp1');
    const sign1 = file.integer('sign1');
    const sign0 = file.integer('sign0');
    const isForm = exp1 >= 0n && exp1 < exp2 && exp2 <= MAX_BITS && sign1 ** 2n === 1n && sign0 ** 2n === 1n;
    demand(
      isForm && 2n ** exp2 + sign1 * 2n ** exp1 + sign0 === r,
      'r must be 2^exp2 + sign1·2^exp1 + sign0, with signs of ±1',
    );
  }
  const curve = { a: [1n], b: [], nonSquare: [-1n], order: q + 1n };
  return {
    q,
    r,
    tPower: [0n],
    wPower: [-1n],
    e: 2,
    curves: [curve, curve],
    untwist: [
      [[-1n], 0],
      [[1n], 1],
    ],
  };
}

function typeD(file: ParameterFile): Setting {
  if (file.integer('k') !== 6n) refuse('unsupported', `${WHAT}: k`, '6 in type d', 'another');
  const [q, r] = primes(file, 6n);
  const read = (key: string): bigint => residue(file, key, q);
  const a = read('a');
  const b = read('b');
  const nqr = read('nqr');
  const order = file.integer('n');
  const cubic = [read('coeff0'), read('coeff1'), read('coeff2')] as const;
  demand(file.integer('h') * r === order, 'n must be h·r');
  demandUniqueOrder(q, r, order, 'n');
  demand((4n * a ** 3n + 27n * b ** 2n) % q !== 0n, 'the curve must not be singular');
  // Otherwise (0, 0), which stands for the point at infinity, would be on the twist.
  demand(b !== 0n, 'b must not be zero');
  demand(!isPower(nqr, 2n, q), 'nqr must not be a square modulo q');
  demand(isIrreducible(cubic, q), 'the cubic of coeff0, coeff1 and coeff2 must be irreducible');

  const trace = q + 1n - order;
  const traceOverFq3 = trace ** 3n - 3n * q * trace;
  const twistOrder = q ** 3n + 1n + traceOverFq3;
  const orderOverFq6 = (q ** 3n + 1n - traceOverFq3) * twistOrder;
  demand(!file.has('nk') || file.integer('nk') === orderOverFq6, 'nk must be the number of points over Fq6');
  demand(!file.has('hk') || file.integer('hk') * r * r === orderOverFq6, 'hk must be nk/r²');
  const curves = [
    { a: [a], b: [b], nonSquare: [nqr], order },
    { a: [a * nqr ** 2n], b: [b * nqr ** 3n], nonSquare: [nqr], order: twistOrder },
  ] as const;
  const nqrInverse = inverse(nqr, q);
  return {
    q,
    r,
    tPower: cubic.map((c) => -c),
    wPower: [nqr],
    e: 2,
    curves,
    untwist: [
      [[nqrInverse], 0],
      [[nqrInverse ** 2n], 1],
    ],
  };
}

function typeF(file: ParameterFile): Setting {
  const [q, r] = primes(file, 12n);
  const read = (key: string): bigint => residue(file, key, q);
  const b = read('b');
  const beta = read('beta');
  const alpha0 = read('alpha0');
  const alpha1 = read('alpha1');
  demandUniqueOrder(q, r, r, 'r');
  demand(q % 3n === 1n, 'q must be 1 modulo 3');
  demand(b !== 0n, 'the curve must not be singular');
  demand(!isPower(beta, 2n, q), 'beta must not be a square modulo q');
  // An element of Fq2 is a square, or a cube, exactly when its norm is.
  const norm = mod(alpha0 ** 2n - beta * alpha1 ** 2n, q);
  demand(!isPower(norm, 2n, q) && !isPower(norm, 3n, q), 'alpha must be neither a square nor a cube in Fq2');

  const wPower = [-alpha0, -alpha1];
  const curves = [
    { a: [], b: [b], nonSquare: [beta], order: r },
    { a: [], b: wPower.map((c) => c * b), nonSquare: wPower, order: r * (2n * q - r) },
  ] as const;
  // 1/w² is w⁴/w⁶, and 1/w³ is w³/w⁶.
  const reciprocal = [-alpha0, alpha1].map((c) => c * inverse(norm, q));
  return {
    q,
    r,
    tPower: [beta, 0n],
    wPower,
    e: 6,
    curves,
    untwist: [
      [reciprocal, 4],
      [reciprocal, 3],
    ],
  };
}

/**
 * The setting that a file describes. All is checked but the number of points on each curve, which takes curve
 * arithmetic.
 */
export function settingOf(file: ParameterFile): Setting {
  const setting = { a: typeA, d: typeD, f: typeF }[file.type](file);
  const { q, r, curves, tPower } = setting;
  // The time of a square root in G2's field grows with the square of this count.
  const [twos] = oddPart(q ** BigInt(tPower.length) - 1n);
  withinLimit(twos, 128, `${WHAT}: the size of G2's field, less 1`, 'factors of 2');
  demand(
    curves.every(({ order }) => order % r === 0n && order % (r * r) !== 0n),
    'r must divide the order of each curve exactly once',
  );
  return setting;
}
