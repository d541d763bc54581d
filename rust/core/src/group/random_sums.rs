//! Many sums of the same points, each with small random coefficients. `membership.rs` says what they are for.
//!
//! A point's coefficients are the leading digits of a random fraction of 160 bits, moved down so that they lie evenly
//! around zero. In G1 there are 81 digits in base 3, and in G2 there are 35 in base 13. Each string of digits then has a
//! probability of at most 3⁻⁸¹ + 2⁻¹⁶⁰ or 13⁻³⁵ + 2⁻¹⁶⁰. Both are below 2⁻¹²⁸.
//!
//! The sums are made k at a time:
//!
//! 1. A point's k coefficients, read as one number, pick its bucket. A negative number picks the opposite bucket for
//!    the point's negative. So a point costs one addition for k sums.
//! 2. Each bucket goes to each of its k sums, where it joins the others whose coefficient has the same magnitude.
//! 3. Those parts of a sum are multiplied by their magnitudes, and added.

use alloc::vec::Vec;

use super::buffer::buffer;
use super::{Affine, Buckets, Coordinates};
use crate::Error;

/// The random bytes of one point.
pub const RANDOM_BYTES: usize = 20;

/// No pass has more strings of digits than this.
const MOST_STRINGS: usize = 2200;

/// How many values a coefficient takes. No cofactor of the group has a smaller prime factor: see `tests/parameters.rs`.
pub const fn radix<F: Coordinates>() -> usize {
    if F::DEGREE == 1 { 3 } else { 13 }
}

/// How many sums there are.
pub const fn count<F: Coordinates>() -> usize {
    if F::DEGREE == 1 { 81 } else { 35 }
}

/// A number from 0 up to 1, in 32-bit words with the least significant first.
pub struct Fraction([u32; RANDOM_BYTES / 4]);

impl Fraction {
    pub fn new(bytes: &[u8; RANDOM_BYTES]) -> Self {
        Self(core::array::from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i])))
    }

    /// Removes the leading digit in an odd base, and returns it less half the base. In a base that is the k-th power of
    /// another, the result has the next k coefficients in that other base as its digits.
    #[inline(never)]
    pub fn next_coefficient(&mut self, base: usize) -> isize {
        let mut carry = 0;
        for word in &mut self.0 {
            let product = u64::from(*word) * base as u64 + carry;
            (*word, carry) = (product as u32, product >> 32);
        }
        carry as isize - (base / 2) as isize
    }
}

/// How many sums to take at a time: the k with the fewest additions. A bucket's first point is free.
fn sums_per_pass(points: usize, radix: usize, count: usize) -> usize {
    let strings = |k: usize| radix.pow(k as u32);
    let additions = |&k: &usize| {
        let buckets = strings(k) / 2;
        count.div_ceil(k) * (points + buckets * k * (radix - 1) / radix - buckets)
    };
    (1..).take_while(|&k| strings(k) <= MOST_STRINGS).min_by_key(additions).unwrap_or(1)
}

/// The [`count`] sums that these random bytes choose. The points are on the curve, or (0, 0).
#[inline(never)]
pub fn sums_vartime<F: Coordinates>(
    points: &[Affine<F>],
    random: &[[u8; RANDOM_BYTES]],
) -> Result<Vec<Affine<F>>, Error> {
    let (radix, count) = (radix::<F>(), count::<F>());
    let k = sums_per_pass(points.len().max(count), radix, count);
    let passes = count.div_ceil(k);
    let strings = radix.pow(k as u32);
    let per_pass = strings / 2;
    let largest = radix / 2;

    let mut buckets = Buckets::new(passes * per_pass, passes * points.len())?;
    for (point, bytes) in points.iter().zip(random).filter(|(point, _)| !point.is_identity_vartime()) {
        let mut fraction = Fraction::new(bytes);
        for pass in 0..passes {
            let number = fraction.next_coefficient(strings);
            if number != 0 {
                buckets.add(pass * per_pass + number.unsigned_abs() - 1, point, number < 0);
            }
        }
    }

    let mut by_magnitude = Buckets::new(largest * count, passes * per_pass)?;
    buckets.drain(&mut |bucket, point, is_negated| {
        let pass = bucket / per_pass;
        // Adding `per_pass` to a bucket's number adds `largest` to each of its digits.
        let mut digits = bucket % per_pass + 1 + per_pass;
        for sum in (pass * k..(pass + 1) * k).rev() {
            let digit = digits % radix;
            if digit != largest && sum < count {
                let part = (digit.abs_diff(largest) - 1) * count + sum;
                by_magnitude.add(part, point, is_negated != (digit < largest));
            }
            digits /= radix;
        }
    });
    let mut parts = buffer(largest * count, Affine::ZERO)?;
    by_magnitude.drain_into(&mut parts);
    weighted(&parts, count)
}

/// Σ (i + 1)·row i, for rows of `width` points. That is the sum of the running sums from the last row.
fn weighted<F: Coordinates>(rows: &[Affine<F>], width: usize) -> Result<Vec<Affine<F>>, Error> {
    let mut running = Buckets::new(width, 2 * width)?;
    let mut totals = Buckets::new(width, 2 * width)?;
    let mut sums = buffer(width, Affine::ZERO)?;
    for row in rows.chunks(width).rev() {
        running.add_each(&sums);
        running.add_each(row);
        running.drain_into(&mut sums);
        totals.add_each(&sums);
    }
    totals.drain_into(&mut sums);
    Ok(sums)
}
