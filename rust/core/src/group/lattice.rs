//! The GLV and GLS decompositions of a scalar (Gallant, Lambert and Vanstone; Galbraith, Lin and Scott).
//!
//! Each group has a cheap endomorphism that multiplies it by some λ. If k ≡ Σ kᵢ·λⁱ (mod r) with short parts kᵢ, then
//! k·P is a sum of short multiples, which share their doublings. G1 has two parts of about 128 bits (GLV). G2 and GT
//! have four of about 64 bits (GLS, as Galbraith and Scott apply it to pairing groups).
//!
//! The vectors v with Σ vᵢ·λⁱ ≡ 0 (mod r) form a lattice, so subtracting one from (k, 0, …) keeps the sum. Babai's
//! rounding finds one that is near: write (k, 0, …) in a short basis, and round each coordinate to an integer.

use super::digits::digit_count;
use crate::backend::Modulus;
use crate::integer::Uint;
use crate::parameters::{Curve, Family, ScalarField};

/// Signed entries in two's complement. In dimension 2 it is padded with the identity.
type Matrix = [[Uint; 4]; 4];

/// A short basis of one group's lattice, with the constants for rounding in it.
pub struct Lattice {
    dimension: usize,
    /// The basis vectors, as rows. Each is negated if that makes its entry in `ratios` positive. The parts of a scalar
    /// fit in 128 bits, so the entries are kept modulo 2¹²⁸.
    basis: [[i128; 4]; 4],
    /// The coordinates of (1, 0, …) in the basis, times 2³⁸⁴.
    ratios: [Uint; 4],
    /// How many digits in base 8 a scalar's parts need.
    pub digits: usize,
    /// How many bits any of a scalar's parts fits in, with its sign.
    pub bits: usize,
}

impl Lattice {
    pub const fn new<C: Curve>(dimension: usize) -> Self {
        let rows = basis_from_relation(relation::<C>(dimension), dimension);
        let determinant = determinant(&rows);
        let r = &ScalarField::<C>::P;
        assert!(
            determinant.abs_vartime().wrapping_sub(r).bit_length_vartime() == 0,
            "the lattice's determinant must be ±r"
        );

        let mut basis = [[0; 4]; 4];
        let mut ratios = [Uint::ZERO; 4];
        let mut bound = 0;
        let mut j = 0;
        while j < dimension {
            let first = cofactor(&rows, j, 0);
            ratios[j] = first.abs_vartime().fraction_of(r);
            let sign = if first.is_negative() == determinant.is_negative() { 1 } else { -1 };
            // Rounding the coordinates leaves part j within half the sum of column j.
            let mut column = 0;
            let mut i = 0;
            while i < dimension {
                basis[j][i] = (rows[j][i].low_u128() as i128).wrapping_mul(sign);
                assert!(
                    rows[i][j].abs_vartime().bit_length_vartime() <= 128,
                    "the lattice's entries must fit in 128 bits"
                );
                column += rows[i][j].abs_vartime().low_u128();
                i += 1;
            }
            bound = if column > bound { column } else { bound };
            j += 1;
        }
        // The sixteenth covers the error in `ratios`, as it does in `digit_count`.
        let bits = (bound + bound / 16).ilog2() as usize + 1;
        Self { dimension, basis, ratios, digits: digit_count(bound), bits }
    }

    /// The parts of `k < 2²⁵⁶`, by Babai's rounding, in constant time. In dimension 2 the last two are zero.
    #[inline(never)]
    pub fn decompose(&self, k: &Uint) -> [i128; 4] {
        let mut parts = [k.low_u128() as i128, 0, 0, 0];
        for (row, ratio) in self.basis.iter().zip(&self.ratios).take(self.dimension) {
            let coordinate = nearest(k, ratio);
            for (part, entry) in parts.iter_mut().zip(row).take(self.dimension) {
                *part = part.wrapping_sub(coordinate.wrapping_mul(*entry));
            }
        }
        parts
    }
}

/// The integer nearest to `k·ratio/2³⁸⁴`, modulo 2¹²⁸, for `k < 2²⁵⁶`. Products of words below 2³²⁰ are left out, which
/// moves the quotient by less than 2⁻⁶⁰, and so are those that the modulus drops.
fn nearest(k: &Uint, ratio: &Uint) -> i128 {
    let mut product = [0; 4 + Uint::WORDS];
    for (i, &x) in k.0[..4].iter().enumerate() {
        let mut carry = 0;
        let end = Uint::WORDS.min(8 - i);
        for j in 4 - i..end {
            let sum = u128::from(x) * u128::from(ratio.0[j]) + u128::from(product[i + j]) + carry;
            (product[i + j], carry) = (sum as u64, sum >> 64);
        }
        product[i + end] = carry as u64;
    }
    let [.., fraction, low, high, _, _] = product;
    (i128::from(high) << 64 | i128::from(low)).wrapping_add(i128::from(fraction >> 63))
}

/// A short vector v of the lattice: Σ vᵢ·λⁱ ≡ 0 (mod r). Its entries are polynomials in u.
pub const fn relation<C: Curve>(dimension: usize) -> [Uint; 4] {
    let coefficients: [&[i128]; 4] = match (C::FAMILY, dimension) {
        (Family::Bls12, 2) => [&[1, 0, 0], &[1], &[], &[]],
        (Family::Bls12, _) => [&[-1, 0], &[1], &[], &[]],
        (Family::Bn, 2) => [&[6, 4, 1], &[2, 1], &[], &[]],
        (Family::Bn, _) => [&[1, 1], &[1, 0], &[1, 0], &[-2, 0]],
    };
    let [a, b, c, d] = coefficients;
    [
        Uint::polynomial(a, C::U),
        Uint::polynomial(b, C::U),
        Uint::polynomial(c, C::U),
        Uint::polynomial(d, C::U),
    ]
}

/// `row` times 1, λ, λ², …, using λ² = −λ − 1 in dimension 2 and λ⁴ = λ² − 1 in dimension 4.
const fn basis_from_relation(row: [Uint; 4], dimension: usize) -> Matrix {
    let zero = Uint::ZERO;
    let one = Uint::ONE;
    let mut rows = [row, row, [zero, zero, one, zero], [zero, zero, zero, one]];
    let mut j = 1;
    while j < dimension {
        let [a, b, c, d] = rows[j - 1];
        rows[j] = match dimension {
            2 => [b.wrapping_neg(), a.wrapping_sub(&b), zero, zero],
            _ => [d.wrapping_neg(), a, b.wrapping_add(&d), c],
        };
        j += 1;
    }
    rows
}

/// The determinant, by expansion along the first row.
const fn determinant(m: &Matrix) -> Uint {
    let mut sum = Uint::ZERO;
    let mut i = 0;
    while i < 4 {
        sum = sum.wrapping_add(&m[0][i].wrapping_mul(&cofactor(m, 0, i)));
        i += 1;
    }
    sum
}

/// The signed minor of an entry. It takes the other rows and columns in cyclic order, which for three is an even
/// permutation.
const fn cofactor(m: &Matrix, row: usize, column: usize) -> Uint {
    let a = &m[(row + 1) % 4];
    let b = &m[(row + 2) % 4];
    let c = &m[(row + 3) % 4];
    let mut minor = Uint::ZERO;
    let mut k = 0;
    while k < 3 {
        let x = (column + 1 + k) % 4;
        let y = (column + 1 + (k + 1) % 3) % 4;
        let z = (column + 1 + (k + 2) % 3) % 4;
        let inner = b[y].wrapping_mul(&c[z]).wrapping_sub(&b[z].wrapping_mul(&c[y]));
        minor = minor.wrapping_add(&a[x].wrapping_mul(&inner));
        k += 1;
    }
    if (row + column).is_multiple_of(2) { minor } else { minor.wrapping_neg() }
}
