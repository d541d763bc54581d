//! Sums the buckets of Pippenger's method by batched affine additions.
//!
//! An affine addition needs an inversion, and Montgomery's trick lets many additions share one. So each round adds the
//! points of every bucket in pairs, which halves the buckets, until each holds one point. An addition then costs six
//! products, however the points are spread over the buckets.
//!
//! Additions go two at a time, to fill both lanes of a vector back end. Each lane has its own running product of
//! denominators.

use alloc::vec::Vec;

use super::buffer::grow;
use super::{Affine, Coordinates};
use crate::Error;
use crate::field::Element;
use crate::field::both::{mul_both, products, reduce_both, squares};
use crate::field::lazy::SingleWidth;

/// One addition of a round: `points[index] + points[index + 1]`.
#[derive(Clone, Copy)]
struct Slope<F: Coordinates> {
    index: usize,
    /// Whether the points are opposite, which makes the computed sum meaningless.
    cancels: bool,
    denominator: Element<F>,
    /// The product of the earlier denominators in this addition's lane.
    earlier: Element<F>,
}

impl<F: Coordinates> Slope<F> {
    const UNUSED: Self =
        Self { index: 0, cancels: false, denominator: Element::ZERO, earlier: Element::ZERO };
}

/// Copies coordinates a vector at a time. Assigning a whole point would be a `memory.copy`, which is slow in V8.
#[inline(always)]
fn set<F: Coordinates>(point: &mut Affine<F>, x: &Element<F>, y: &Element<F>) {
    (point.x, point.y) = (x.tight(), y.tight());
}

/// A queue of buckets that wait to be summed.
pub struct Buckets<F: Coordinates> {
    /// The buckets' contents, one after another from the start.
    points: Vec<Affine<F>>,
    filled: usize,
    lengths: Vec<usize>,
    slopes: Vec<Slope<F>>,
}

impl<F: Coordinates> Buckets<F> {
    pub const fn new() -> Self {
        Self { points: Vec::new(), filled: 0, lengths: Vec::new(), slopes: Vec::new() }
    }

    /// How many points the buckets hold.
    pub fn len(&self) -> usize {
        self.filled
    }

    /// Appends a bucket. A member 2·i stands for `points[i]`, and 2·i + 1 for its negative. None may be the identity.
    #[inline(never)]
    pub fn push(&mut self, members: &[usize], points: &[Affine<F>]) -> Result<(), Error> {
        let start = self.filled;
        let end = self.filled + members.len();
        let count = self.lengths.len();
        grow(&mut self.points, end, &Affine::ZERO)?;
        grow(&mut self.slopes, end / 2 + 1, &Slope::UNUSED)?;
        grow(&mut self.lengths, count + 1, &members.len())?;
        self.filled = end;
        for (slot, member) in self.points[start..end].iter_mut().zip(members) {
            let Affine { x, y } = &points[member / 2];
            // Always negating costs less than a branch that is mispredicted half the time, and lets cache misses overlap.
            set(slot, x, [y, &(-y).tight()][member % 2]);
        }
        Ok(())
    }

    /// Empties the queue, and calls `take` with each bucket's sum in order. `None` stands for the identity.
    pub fn drain(&mut self, take: &mut dyn FnMut(Option<&Affine<F>>)) {
        while self.lengths.iter().any(|&length| length > 1) {
            // Equal or opposite points are rare, and the product of the denominators shows if there are any.
            for allow_equal_x in [false, true] {
                let count = self.measure_slopes(allow_equal_x);
                if self.add_pairs(count) {
                    break;
                }
            }
            self.close_gaps();
        }
        let mut sums = self.points.iter();
        self.lengths.iter().for_each(|&length| take(if length == 0 { None } else { sums.next() }));
        self.lengths.clear();
        self.filled = 0;
    }

    /// Records the slope's denominator for each pair of points. Returns their number, made even by repeating the last.
    ///
    /// Two points with the same x give a zero denominator, unless `allow_equal_x` is set.
    #[inline(never)]
    fn measure_slopes(&mut self, allow_equal_x: bool) -> usize {
        let mut start = 0;
        let mut count = 0;
        for &length in &self.lengths {
            for (i, [p, q]) in self.points[start..start + length].as_chunks_mut().0.iter_mut().enumerate() {
                let slope = &mut self.slopes[count];
                count += 1;
                slope.index = start + 2 * i;
                slope.cancels = false;
                slope.denominator = q.x.minus(&p.x);
                if allow_equal_x && slope.denominator.is_zero().into() {
                    slope.cancels = !bool::from(p.y.equals(&q.y));
                    // The tangent's slope is 3x²/2y, and y is not zero, as the curve has no point of order 2.
                    // Setting q.y to y + 3x² makes the chord's numerator, q.y − p.y, that of the tangent.
                    let xx = &p.x.square();
                    (q.y, slope.denominator) = (p.y.plus(xx).plus(xx).plus(xx), p.y.plus(&p.y));
                }
            }
            start += length;
        }
        self.slopes[count] = self.slopes[count - 1];
        count.next_multiple_of(2)
    }

    /// Replaces the first point of each pair by the sum. Returns false, having changed no point, if a denominator is zero.
    #[inline(never)]
    fn add_pairs(&mut self, count: usize) -> bool {
        let (slopes, _) = self.slopes[..count].as_chunks_mut();
        let [mut left, mut right] = [Element::one(); 2];
        for [s, t] in slopes.iter_mut() {
            (s.earlier, t.earlier) = (left, right);
            [left, right] = mul_both([&s.earlier, &t.earlier], [&s.denominator, &t.denominator]);
        }
        let inverse = &left.mul(&right).invert();
        if inverse.is_zero().into() {
            return false;
        }
        [left, right] = mul_both([inverse, inverse], [&right, &left]);

        for [s, t] in slopes.iter().rev() {
            let [u, v] = &mul_both([&left, &right], [&s.earlier, &t.earlier]);
            [left, right] = mul_both([&left, &right], [&s.denominator, &t.denominator]);
            let [a, b, c, d] = [s.index, s.index + 1, t.index, t.index + 1].map(|index| &self.points[index]);
            let (l, m) = &products((&b.y - &a.y, u), (&d.y - &c.y, v));
            let [l, m] = &reduce_both(l, m);
            let (ll, mm) = &squares(l, m);
            let x = reduce_both(ll - &a.x.widen() - &b.x.widen(), mm - &c.x.widen() - &d.x.widen());
            let (first, second) = &products((&a.x - &x[0], l), (&c.x - &x[1], m));
            let y = reduce_both(first - &a.y.widen(), second - &c.y.widen());
            set(&mut self.points[s.index], &x[0], &y[0]);
            set(&mut self.points[t.index], &x[1], &y[1]);
        }
        true
    }

    /// Packs what a round leaves: the sums that did not cancel, and each bucket's unpaired point.
    #[inline(never)]
    fn close_gaps(&mut self) {
        let mut slopes = self.slopes.iter();
        let mut from = 0;
        let mut to = 0;
        for length in &mut self.lengths {
            let start = to;
            let end = from + *length;
            for index in (from..end).step_by(2) {
                if index + 1 == end || slopes.next().is_some_and(|slope| !slope.cancels) {
                    let x = self.points[index].x.tight();
                    let y = self.points[index].y.tight();
                    set(&mut self.points[to], &x, &y);
                    to += 1;
                }
            }
            from = end;
            *length = to - start;
        }
    }
}
