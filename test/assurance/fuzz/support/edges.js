// The integers at which arithmetic tends to break.
import fc from 'fast-check';

export const bitLength = (value) => value.toString(2).length;

/** Below 2^bits: at or beside 0, the modulus, its half, a limb's boundary or runs of ones; or else uniform. */
export function edgeInteger(modulus, bits = bitLength(modulus)) {
  const boundary = fc
    .constantFrom(43, 48, 64, 1)
    .chain((width) => fc.nat(Math.floor(bits / width)).map((limbs) => 1n << BigInt(width * limbs)));
  const landmark = fc.oneof(
    fc.constantFrom(0n, modulus, modulus / 2n, 2n * modulus, 1n << BigInt(bits)),
    fc.constantFrom(0n, modulus),
    boundary,
    boundary.map((power) => modulus - power),
    fc.array(fc.nat(bits), { maxLength: 5 }).map((ends) => ends.reduce((x, end) => x ^ ((1n << BigInt(end)) - 1n), 0n)),
    // Every limb at its half, where a signed limb changes sign.
    fc.constantFrom(43, 48, 64).map((width) => BigInt(`0b${'1'.padEnd(width, '0').repeat(9)}`)),
    fc.bigInt(0n, modulus),
  );
  const offset = fc.constantFrom(0n, 0n, -1n, -1n, 1n, -2n, 2n);
  return fc.tuple(landmark, offset).map(([x, y]) => BigInt.asUintN(bits, x + y));
}

export const edgeResidue = (modulus) => edgeInteger(modulus).map((x) => x % modulus);

/**
 * Below 2^256. Half are sums of multiples of an endomorphism's eigenvalues, −p² and p. Halving such a sum puts it where
 * the rounding of the split is a tie.
 */
export function edgeScalar({ Fr, Fp: { order: p } }) {
  const part = (bits) => fc.tuple(edgeInteger(Fr.order, bits), fc.constantFrom(1n, -1n)).map(([x, sign]) => x * sign);
  const sum = (lambda, count, bits) =>
    fc.tuple(...Array(count).fill(part(bits))).map((parts) => parts.reduce((total, x) => total * lambda + x));
  const split = fc.oneof(sum(-p * p, 2, 2), sum(-p * p, 2, 128), sum(p, 4, 2), sum(p, 4, 64));
  return fc.oneof(
    edgeInteger(Fr.order, 256),
    fc.tuple(split, fc.constantFrom(1n, 2n)).map(([k, divisor]) => Fr.div(k, divisor)),
  );
}
