//! Multi-scalar multiplication, for public points and scalars.

use alloc::vec::Vec;

use super::buckets::Buckets;
use super::multiply::{Multiples, lattice};
use super::{Affine, Coordinates, Group, Point};
use crate::Error;
use crate::field::Element;
use crate::integer::Uint;

/// Up to this many points, Straus's method beats Pippenger's.
const FEW: usize = 12;

/// Windows are added together until they hold this many points, to share their inversions.
const BATCH: usize = 4096;

/// `len` copies of `value`, or an error where `vec!` would abort.
pub fn buffer<T: Copy>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    buffer.resize(len, value);
    Ok(buffer)
}

/// A part of a scalar, with the point that it multiplies.
#[derive(Clone, Copy)]
struct Term<F: Coordinates> {
    point: Affine<F>,
    magnitude: u128,
}

impl<F: Coordinates> Term<F> {
    /// The digit of a window in Booth's recoding, at most 2^(width−1) in magnitude.
    fn digit(&self, window: usize, width: usize) -> i32 {
        let bits = match window * width {
            0 => self.magnitude << 1,
            start => self.magnitude.unbounded_shr(start as u32 - 1),
        };
        let signed = (bits as i32) << (31 - width) >> (31 - width);
        (signed + 1) >> 1
    }
}

impl<F: Coordinates> Point<F> {
    /// Σ `scalars[i]`·`points[i]` over the shorter list, for scalars below 2²⁵⁶. The working memory is
    /// proportional to the input.
    pub fn msm_vartime(points: &[Self], scalars: &[Uint]) -> Result<Self, Error> {
        if points.len() > FEW {
            return pippenger(&terms(points, scalars)?);
        }
        let mut terms = buffer(points.len() * Self::DIMENSION, Multiples::unused(&Self::identity()))?;
        for ((terms, point), scalar) in terms.chunks_exact_mut(Self::DIMENSION).zip(points).zip(scalars) {
            Multiples::split_vartime(terms, point, scalar);
        }
        Ok(Multiples::sum_vartime(&terms))
    }
}

/// Splits each scalar by the endomorphism, and drops what contributes nothing.
#[inline(never)]
fn terms<F: Coordinates>(points: &[Point<F>], scalars: &[Uint]) -> Result<Vec<Term<F>>, Error> {
    let dimension = Point::<F>::DIMENSION;
    let mut inverses = buffer(points.len(), Element::ZERO)?;
    Element::invert_all(&mut inverses, &|index| points.get(index).map_or(Element::ZERO, |point| point.z));

    let mut terms = buffer(points.len() * dimension, Term { point: Affine::ZERO, magnitude: 0 })?;
    for (((terms, point), inverse), scalar) in
        terms.chunks_exact_mut(dimension).zip(points).zip(&inverses).zip(scalars)
    {
        if inverse.is_zero().into() {
            continue;
        }
        let mut point = point.scaled(inverse);
        for (i, (term, part)) in terms.iter_mut().zip(lattice::<Point<F>>().split(scalar)).enumerate() {
            if i > 0 {
                point = point.endomorphism();
            }
            term.point = if part < 0 { point.neg() } else { point };
            term.magnitude = part.unsigned_abs();
        }
    }
    terms.retain(|term| term.magnitude != 0);
    Ok(terms)
}

/// Pippenger's bucket method with signed digits.
#[inline(never)]
fn pippenger<F: Coordinates>(terms: &[Term<F>]) -> Result<Point<F>, Error> {
    // One bit more than the longest part, for the sign of the top digit.
    let bits = 129 - terms.iter().fold(0, |all, term| all | term.magnitude).leading_zeros() as usize;
    // A bucket costs two projective additions, or about three affine ones.
    let cost = |&width: &usize| bits.div_ceil(width) * (terms.len() + (3 << (width - 1)));
    let width = (2..=16).min_by_key(cost).unwrap_or(2);
    let (per_window, mut windows) = (1 << (width - 1), bits.div_ceil(width));
    let together = (BATCH / terms.len().max(1)).clamp(1, windows.max(1));

    let mut buckets = Buckets::new(together * per_window, together * terms.len())?;
    let mut total = Point::identity();
    while windows > 0 {
        let batch = windows.saturating_sub(together)..windows;
        windows = batch.start;
        buckets.fill(&|put| {
            for (offset, window) in batch.clone().enumerate() {
                for term in terms {
                    let digit = term.digit(window, width);
                    if digit != 0 {
                        put(offset * per_window + digit.unsigned_abs() as usize - 1, &term.point, digit < 0);
                    }
                }
            }
        });
        buckets.collapse();

        // Σ (k + 1)·bucket[k] is the sum of the running sums from the top.
        let mut sums = buckets.descending().skip((together - batch.len()) * per_window);
        for _ in batch {
            for _ in 0..width {
                total.double_in_place();
            }
            let mut running: Option<Point<F>> = None;
            for sum in sums.by_ref().take(per_window) {
                match (&mut running, sum) {
                    (Some(running), Some(sum)) => *running = running.add_affine(sum),
                    (None, Some(sum)) => running = Some(Point::unchecked(sum)),
                    (_, None) => {}
                }
                if let Some(running) = &running {
                    total = total.add(running);
                }
            }
        }
    }
    Ok(total)
}
