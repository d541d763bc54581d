//! Inversion by a fixed number of division steps (Bernstein and Yang, ePrint 2019/266).
//!
//! The numbers here are signed: the top limb is an `i32`.

use alloc::vec;
use alloc::vec::Vec;

use super::{MASK, Mask, Prime, WIDTH};

/// A row of the transition matrix: the coefficients of f and g in a later f or g, times 2²⁸. Their magnitudes total
/// at most 2²⁸.
type Row = [i32; 2];

/// The transition matrix of the next 28 division steps, which the lowest limbs of f and g decide.
fn divsteps(delta: &mut i32, f: u32, g: u32) -> [Row; 2] {
    let mut f = [f as i32, 1, 0];
    let mut g = [g as i32, 0, 1];
    for _ in 0..WIDTH {
        let is_odd = Mask::of(g[0] as u32 & 1).0 as i32;
        let swaps = is_odd & Mask::of(-*delta as u32 >> 31).0 as i32;
        let negated_if_swaps = |x: i32| (x ^ swaps) - swaps;
        *delta = negated_if_swaps(*delta) + 1;
        for (f, g) in f.iter_mut().zip(&mut g) {
            (*f, *g) = (*f ^ ((*f ^ *g) & swaps), *g + (negated_if_swaps(*f) & is_odd));
        }
        g[0] >>= 1;
        f[1] *= 2;
        f[2] *= 2;
    }
    [[f[1], f[2]], [g[1], g[2]]]
}

fn is_negative(number: &[u32]) -> Mask {
    Mask::of(number[number.len() - 1] >> 31)
}

impl Prime {
    /// The inverse of a residue, or zero for zero.
    pub fn invert(&self, a: &[u32]) -> Vec<u32> {
        let zero = vec![0; self.len()];
        let mut delta = 1;
        let mut numbers = [self.p.clone(), a.to_vec()];
        // The Bézout coefficients. Modulo p, residues[i]·a = numbers[i]·R² throughout, where R is Montgomery's radix.
        let mut residues = [zero.clone(), self.radix_squared.clone()];
        // By the paper's theorem 11.2, the numbers end as ±1 and 0.
        for _ in 0..((49 * 8 * self.bytes + 80) / 17).div_ceil(WIDTH) {
            let rows = divsteps(&mut delta, numbers[0][0], numbers[1][0]);
            numbers = rows.map(|row| self.apply_row(row, &numbers));
            residues = rows.map(|row| {
                // From between −p and 2p to between 0 and p.
                let mut residue = self.apply_row(row, &residues);
                let sign = is_negative(&residue);
                residue[self.len() - 1] &= MASK;
                self.add_p_if(&mut residue, sign);
                self.add(&mut residue, &zero);
                residue
            });
        }
        let [mut inverse, _] = residues;
        let mut negative = zero;
        let sign = is_negative(&numbers[0]);
        self.sub(&mut negative, &inverse);
        inverse.iter_mut().zip(negative).for_each(|(a, b)| *a ^= (*a ^ b) & sign.0);
        inverse
    }

    /// (u·x + v·y + m·p)/2²⁸, for the least m ≥ 0 that makes it whole.
    fn apply_row(&self, [u, v]: Row, [x, y]: &[Vec<u32>; 2]) -> Vec<u32> {
        let column = |k: usize| i64::from(u) * i64::from(x[k] as i32) + i64::from(v) * i64::from(y[k] as i32);
        let m = i64::from((column(0) as u32).wrapping_mul(self.factor) & MASK);
        let mut out = vec![0; self.len()];
        let mut carry = column(0) + m * i64::from(self.p[0]);
        for k in 1..self.len() {
            carry = (carry >> WIDTH) + column(k) + m * i64::from(self.p[k]);
            out[k - 1] = carry as u32 & MASK;
        }
        out[self.len() - 1] = (carry >> WIDTH) as u32;
        out
    }
}
