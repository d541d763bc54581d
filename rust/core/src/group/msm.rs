//! Multi-scalar multiplication (MSM), for public points and scalars.
//!
//! A few points go by Straus's method. More go by Pippenger's bucket method, after the GLV or GLS decomposition has
//! traded long scalars for more points. Pippenger's method cuts each scalar into windows of signed digits. For one
//! window, it puts each point in the bucket of its digit's magnitude, sums each bucket (`buckets.rs`), and forms
//! Σ k·bucket\[k\] with two additions a bucket. Horner's rule combines the windows.

use alloc::vec::Vec;

use super::buckets::Buckets;
use super::buffer::buffer;
use super::multiply::{WnafTerm, lattice};
use super::{Affine, Coordinates, Group, Point};
use crate::Error;
use crate::field::Element;
use crate::integer::Uint;

/// Up to this many points, Straus's method beats Pippenger's.
const STRAUS_MAX_POINTS: usize = 12;

/// Buckets are summed once they hold this many points: enough to share the inversions, and few enough for the cache.
const BATCH: usize = 4096;

impl<F: Coordinates> Point<F> {
    /// Σ `scalars[i]`·`points[i]` over the shorter list, for scalars below 2²⁵⁶. The working memory is
    /// proportional to the input.
    pub fn msm_vartime(points: &[Self], scalars: &[Uint]) -> Result<Self, Error> {
        if points.len() > STRAUS_MAX_POINTS {
            let (points, parts) = &decompose_all(points, scalars)?;
            return pippenger(points, parts);
        }
        let mut terms = buffer(points.len() * Self::DIMENSION, WnafTerm::zero(&Self::identity()))?;
        for ((terms, point), scalar) in terms.chunks_exact_mut(Self::DIMENSION).zip(points).zip(scalars) {
            WnafTerm::decompose_vartime(terms, point, scalar);
        }
        Ok(WnafTerm::straus_vartime(&terms))
    }
}

/// The GLV or GLS decomposition of every term: affine points, and the short scalar of each. The identity gets zeros.
#[inline(never)]
fn decompose_all<F: Coordinates>(
    points: &[Point<F>],
    scalars: &[Uint],
) -> Result<(Vec<Affine<F>>, Vec<i128>), Error> {
    let dimension = Point::<F>::DIMENSION;
    let mut inverses = buffer(points.len(), Element::ZERO)?;
    Element::batch_invert(&mut inverses, &|index| points.get(index).map_or(Element::ZERO, |point| point.z));

    let len = points.len() * dimension;
    let mut bases = buffer(len, Affine::ZERO)?;
    let mut parts = buffer(len, 0)?;
    let slots = bases.chunks_exact_mut(dimension).zip(parts.chunks_exact_mut(dimension));
    for ((((bases, parts), point), inverse), scalar) in slots.zip(points).zip(&inverses).zip(scalars) {
        if inverse.is_zero().into() {
            continue;
        }
        parts.copy_from_slice(&lattice::<Point<F>>().decompose(scalar)[..dimension]);
        bases[0] = point.normalized(inverse);
        for i in 1..dimension {
            bases[i] = bases[i - 1].endomorphism();
        }
    }
    Ok((bases, parts))
}

/// The digit of a window in Booth's recoding, at most 2^(width−1) in magnitude.
#[inline(always)]
fn booth_digit(part: i128, window: usize, width: usize) -> i32 {
    let bits = match window * width {
        0 => part << 1,
        start => part >> (start - 1),
    };
    let signed = (bits as i32) << (31 - width) >> (31 - width);
    (signed + 1) >> 1
}

/// Assigns the parts to one window's buckets, by a counting sort on the magnitudes of their digits.
///
/// Bucket k is then `members[starts[k]..starts[k + 1]]`, in the form that [`Buckets::push`] takes.
#[inline(never)]
fn sort(parts: &[i128], window: usize, width: usize, members: &mut [usize], starts: &mut [usize]) {
    let digits = parts.iter().map(|&part| booth_digit(part, window, width));
    starts.fill(0);
    digits.clone().for_each(|digit| starts[digit.unsigned_abs() as usize] += 1);
    for k in 1..starts.len() {
        starts[k] += starts[k - 1];
    }
    for (index, digit) in digits.enumerate() {
        let start = &mut starts[digit.unsigned_abs() as usize];
        *start -= 1;
        members[*start] = 2 * index + usize::from(digit < 0);
    }
}

/// Pippenger's bucket method with signed digits.
#[inline(never)]
fn pippenger<F: Coordinates>(points: &[Affine<F>], parts: &[i128]) -> Result<Point<F>, Error> {
    // One bit more than the longest part, for its sign.
    let bits = 129 - parts.iter().fold(0, |all, part| all | part.unsigned_abs()).leading_zeros() as usize;
    let terms = parts.iter().filter(|&&part| part != 0).count();
    // A bucket costs two projective additions, or about three affine ones.
    let cost = |&width: &usize| bits.div_ceil(width) * (terms + (3 << (width - 1)));
    let width = (2..=16).min_by_key(cost).unwrap_or(2);
    let per_window = 1 << (width - 1);

    // Σ k·bucket[k] is the sum of the running sums from the top.
    let mut total = Point::identity();
    let mut running = None::<Point<F>>;
    let mut taken = 0;
    let take = &mut |sum: Option<&Affine<F>>| {
        if taken % per_window == 0 {
            (0..width).for_each(|_| total.double_in_place());
            running = None;
        }
        taken += 1;
        match (&mut running, sum) {
            (Some(running), Some(sum)) => *running = running.add_affine(sum),
            (None, Some(sum)) => running = Some(Point::unchecked(sum)),
            (_, None) => {}
        }
        if let Some(running) = &running {
            total = total.add(running);
        }
    };

    let mut members = buffer(parts.len(), 0)?;
    let mut starts = buffer(per_window + 2, 0)?;
    let mut buckets = Buckets::new();
    for window in (0..bits.div_ceil(width)).rev() {
        sort(parts, window, width, &mut members, &mut starts);
        for k in (1..=per_window).rev() {
            buckets.push(&members[starts[k]..starts[k + 1]], points)?;
            if buckets.len() >= BATCH {
                buckets.drain(take);
            }
        }
    }
    buckets.drain(take);
    Ok(total)
}
