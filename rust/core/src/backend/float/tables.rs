//! The constants of reduction, derived from the modulus.

use super::convert::balanced_limbs;
use super::vector::{F64x2, exp2};
use crate::backend::Modulus;
use crate::integer::Uint;

/// The constants of reduction for one modulus. They are whole vectors, which engines load faster than they build.
pub struct Tables<const N: usize, const L: usize> {
    /// Row 0 is −p, and row k > 0 is the residue of 2^(W·(N+k)) nearest to zero.
    pub rows: [[F64x2; L]; N],
    /// Row k divided by p, for k > 0, and 2^(W·N)/p for k = 0; each within one part in 2⁵².
    pub ratios: [F64x2; N],
    /// 2^(W·(N−1))/p, within one part in 2⁵².
    pub top_ratio: F64x2,
}

impl<const N: usize, const L: usize> Tables<N, L> {
    pub const fn new<M: Modulus, const W: u32>() -> Self {
        let width = W as usize;
        let top_ratio = quotient(&M::MODULAR.power_of_two(width * (N - 1)), &M::P);
        let mut tables = Self {
            rows: [[F64x2::splat(0.0); L]; N],
            ratios: [F64x2::splat(top_ratio * exp2(W as i32)); N],
            top_ratio: F64x2::splat(top_ratio),
        };
        tables.set_row::<W>(0, &M::P.wrapping_neg());
        let mut k = 1;
        while k < N {
            let residue = M::MODULAR.power_of_two(width * (N + k));
            let complement = M::MODULAR.neg(&residue);
            let (row, ratio) = if residue.is_below(&complement) {
                (residue, quotient(&residue, &M::P))
            } else {
                (residue.wrapping_sub(&M::P), -quotient(&complement, &M::P))
            };
            tables.set_row::<W>(k, &row);
            tables.ratios[k] = F64x2::splat(ratio);
            k += 1;
        }
        tables
    }

    const fn set_row<const W: u32>(&mut self, row: usize, value: &Uint) {
        let limbs = balanced_limbs::<W, N>(value);
        let mut j = 0;
        while j < L {
            self.rows[row][j] = F64x2::new([limbs[j], limbs[(j + L) % N]]);
            j += 1;
        }
    }
}

/// `a/p` for p/2⁶⁰ < a < p, rounded to a double.
const fn quotient(a: &Uint, p: &Uint) -> f64 {
    let [.., low, high] = a.fraction_of(p).0;
    assert!(high >= 16, "a constant of the reduction is too small beside the modulus");
    ((high as u128) << 64 | low as u128) as f64 * exp2(-128)
}
