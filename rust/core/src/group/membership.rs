//! The subgroup test for a list of points of the curve.
//!
//! A short list is tested point by point, in lanes. A long one is tested through 81 random sums of its points,
//! each with coefficients that are uniform in {−1, 0, 1}. If the points are in the group, so is every sum.
//!
//! # Why a list with an outsider fails
//!
//! Let P be a point outside the group G, and fix the coefficients of all the other points. The sum is then S − P, S or
//! S + P, for some S. No two of those three are in G, since their difference, P or 2·P, is not: the curve has odd order,
//! so 2·P in G would put P in G. One sum therefore passes with probability at most 1/3, and 81 independent sums with
//! probability at most 3⁻⁸¹ < 2^−128.38.
//!
//! A point's 81 coefficients are the leading ternary digits of a random fraction of 160 bits. Each string of digits has
//! a probability of at most 3⁻⁸¹ + 2⁻¹⁶⁰, so the test errs with probability below 2⁻¹²⁸. The argument needs only that
//! P's fraction is uniform, and unknown to whoever chose the points.
//!
//! Larger coefficients would not allow fewer sums. G1's cofactor on BLS12-381 has the factor 3, so a single sum misses
//! a component of order 3 one time in three, whatever its coefficients are.
//!
//! # How the sums are made
//!
//! They are taken k at a time. A point's k coefficients, read as one number in balanced ternary, pick its bucket, and a
//! negative number picks the opposite bucket for the point's negative. So a point costs one addition for k sums. Each
//! bucket is then added to the sums that its own digits call for.

use alloc::vec::Vec;

use super::buffer::buffer;
use super::{Affine, Buckets, Coordinates, Point, subgroup};
use crate::Error;
use crate::backend::Mask;
use crate::field::Element;

/// How many random sums are tested.
const SUMS: usize = 81;

/// The random bytes that the test needs for each point.
pub(crate) const RANDOM_BYTES: usize = 20;

/// Below this many points, testing each is faster than testing the sums.
pub(crate) const LEAST_POINTS: usize = 160;

/// How many random bytes [`first_outsider_vartime`] can use for this many points.
pub fn random_bytes<F: Coordinates>(count: usize) -> usize {
    if subgroup::is_proper::<Point<F>>() && count >= LEAST_POINTS { count * RANDOM_BYTES } else { 0 }
}

/// The position of the first point that is outside the group, if there is one. The points are on the curve, or (0, 0).
///
/// With [`random_bytes`] of fresh secure randomness, a long list takes the test by random sums, which
/// overlooks an outsider with probability below 2⁻¹²⁸. With fewer bytes, each point is tested.
#[inline(never)]
pub fn first_outsider_vartime<F: Coordinates>(
    points: &[Affine<F>],
    random: &[u8],
) -> Result<Option<usize>, Error> {
    if !subgroup::is_proper::<Point<F>>() {
        return Ok(None);
    }
    let can_sum = points.len() >= LEAST_POINTS && random.len() / RANDOM_BYTES >= points.len();
    if can_sum && test_each(&random_sums(points, random.as_chunks().0)?).is_none() {
        return Ok(None);
    }
    Ok(test_each(points))
}

/// The position of the first point that fails the test of `subgroup.rs`.
#[inline(never)]
fn test_each<F: Coordinates>(points: &[Affine<F>]) -> Option<usize> {
    let width = Element::<F>::LANES;
    for (index, items) in points.chunks(width).enumerate() {
        let together = &mut [Point::unchecked(&Affine::ZERO); Mask::MOST_LANES][..items.len()];
        together.iter_mut().zip(items).for_each(|(point, affine)| *point = Point::from_valid(affine));
        if items.len() > 1 && subgroup::contains(&Point::gather(together)).into() {
            continue;
        }
        if let Some(lane) = together.iter().position(|point| !bool::from(subgroup::contains(point))) {
            return Some(index * width + lane);
        }
    }
    None
}

/// A number from 0 up to 1, in 32-bit words with the least significant first.
struct Fraction([u32; RANDOM_BYTES / 4]);

impl Fraction {
    fn new(bytes: &[u8; RANDOM_BYTES]) -> Self {
        Self(core::array::from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i])))
    }

    /// Removes the leading digit in base `radix`, and returns it.
    fn next_digit(&mut self, radix: usize) -> usize {
        let mut carry = 0;
        for word in &mut self.0 {
            let product = u64::from(*word) * radix as u64 + carry;
            (*word, carry) = (product as u32, product >> 32);
        }
        carry as usize
    }
}

/// How many sums to take at a time: the k with the fewest additions. Each of 3ᵏ/2 buckets goes to 2k/3 sums.
fn sums_per_pass(points: usize) -> usize {
    let additions = |&k: &usize| SUMS.div_ceil(k) * (points + (2 * k - 3) * 3usize.pow(k as u32) / 6);
    (3..=7).min_by_key(additions).unwrap_or(3)
}

/// The [`SUMS`] sums that these random bytes choose.
#[inline(never)]
pub(crate) fn random_sums<F: Coordinates>(
    points: &[Affine<F>],
    random: &[[u8; RANDOM_BYTES]],
) -> Result<Vec<Affine<F>>, Error> {
    let k = sums_per_pass(points.len());
    let passes = SUMS.div_ceil(k);
    let radix = 3usize.pow(k as u32);
    // The number whose ternary digits are all 1. Subtracting it turns the digits 0, 1 and 2 into −1, 0 and 1.
    let middle = radix / 2;

    let mut buckets = Buckets::new(passes * middle, passes * points.len())?;
    for (point, bytes) in points.iter().zip(random).filter(|(point, _)| !point.is_identity_vartime()) {
        let mut fraction = Fraction::new(bytes);
        for pass in 0..passes {
            let digits = fraction.next_digit(radix);
            if digits != middle {
                buckets.add(pass * middle + digits.abs_diff(middle) - 1, point, digits < middle);
            }
        }
    }

    let mut totals = Buckets::new(SUMS, passes * middle)?;
    buckets.drain(&mut |bucket, point, is_negated| {
        let pass = bucket / middle;
        let mut digits = middle + bucket % middle + 1;
        for sum in (pass * k..(pass + 1) * k).rev() {
            if digits % 3 != 1 && sum < SUMS {
                totals.add(sum, point, is_negated ^ digits.is_multiple_of(3));
            }
            digits /= 3;
        }
    });
    let mut sums = buffer(SUMS, Affine::ZERO)?;
    totals.drain_into(&mut sums);
    Ok(sums)
}
