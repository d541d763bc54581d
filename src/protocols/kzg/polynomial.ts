/** Polynomials of degree below 4096, given by their values at the roots of unity in bit-reversed order. */
import type { Field } from '../../curve/types.js';

const LOG_WIDTH = 12;
/** The field elements in a blob. */
export const WIDTH = 2 ** LOG_WIDTH;

/** The multiplicative generator of Fr that EIP-4844 fixes. */
const GENERATOR = 7n;

/** The bit-reversal permutation of a list of {@link WIDTH} items. */
export function bitReversed<T>(items: readonly T[]): T[] {
  return items.map((_, index) => {
    let reversed = 0;
    for (let bit = 0; bit < LOG_WIDTH; bit++) reversed = (reversed << 1) | ((index >> bit) & 1);
    return items[reversed] as T;
  });
}

/** The roots of unity at which a blob holds a polynomial's values. */
export class Domain {
  readonly #Fr: Field;
  readonly roots: readonly bigint[];

  constructor(Fr: Field) {
    const root = Fr.pow(GENERATOR, (Fr.order - 1n) / BigInt(WIDTH));
    const powers = [1n];
    while (powers.length < WIDTH) powers.push(Fr.mul(powers.at(-1) as bigint, root));
    this.#Fr = Fr;
    this.roots = bitReversed(powers);
  }

  /** f(z), by the barycentric formula (z^n − 1)/n · Σ fᵢ·ωᵢ/(z − ωᵢ), summed as one fraction. */
  evaluate(values: readonly bigint[], z: bigint): bigint {
    const { order, div } = this.#Fr;
    const known = values[this.roots.indexOf(z)];
    if (known !== undefined) return known;
    let numerator = 0n;
    let denominator = 1n;
    for (const [i, root] of this.roots.entries()) {
      numerator = (numerator * (z - root) + (values[i] as bigint) * root * denominator) % order;
      denominator = (denominator * (z - root)) % order;
    }
    // The denominator is now z^n − 1, which cancels.
    return div(numerator, BigInt(WIDTH));
  }

  /** The values of (f(X) − y)/(X − z), where y = f(z). */
  quotient(values: readonly bigint[], z: bigint, y: bigint): bigint[] {
    const { invBatch, mul, sub, div } = this.#Fr;
    const inverses = invBatch(this.roots.map((root) => sub(root, z) || 1n));
    const quotient = values.map((value, i) => mul(sub(value, y), inverses[i] as bigint));
    // If z is a root, the value there is 0/0 and came out as 0. The quotient's degree is below n − 1, so Σ qᵢ·ωᵢ = 0,
    // which gives the true value.
    const index = this.roots.indexOf(z);
    if (index >= 0) {
      const otherTerms = this.roots.reduce((sum, root, i) => sum + root * (quotient[i] as bigint), 0n);
      quotient[index] = div(-otherTerms, z);
    }
    return quotient;
  }
}
