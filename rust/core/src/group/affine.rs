//! Many independent additions of affine points, in variable time.
//!
//! An affine addition divides by the difference of the two x. Montgomery's trick lets a whole batch share one inversion,
//! and an addition then costs five products and a square. The additions go in lanes, and each lane has its own running
//! product of denominators.

use alloc::vec::Vec;

use super::buffer::buffer;
use super::{Affine, Coordinates, CurveField};
use crate::Error;
use crate::backend::Mask;
use crate::field::Element;
use crate::field::lazy::{Loose, SingleWidth};

/// One addition in each lane.
#[derive(Clone, Copy)]
struct Step<L: CurveField> {
    /// The first point, and in the end the sum.
    first: Affine<L>,
    second: Affine<L>,
    /// The lanes in which the second point is subtracted.
    subtracts: Mask,
    /// The lanes in which the result is the identity, and `first` means nothing.
    cancels: Mask,
    /// The slope's numerator, times the denominators of the earlier steps.
    numerator: Element<L>,
    denominator: Loose<L, 2>,
}

impl<L: CurveField> Step<L> {
    const UNUSED: Self = Self {
        first: Affine::ZERO,
        second: Affine::ZERO,
        subtracts: Mask::NONE,
        cancels: Mask::NONE,
        numerator: Element::ZERO,
        denominator: Loose::ZERO,
    };

    /// The second point's y, with the sign that it is added with.
    #[inline(always)]
    fn signed_y(&self) -> Element<L> {
        let mut y = self.second.y.tight();
        y.assign_where(&(-&self.second.y).tight(), self.subtracts);
        y
    }

    /// Sets up the chord's slope. Its denominator is zero where the points have the same x.
    #[inline(never)]
    fn measure_chord(&mut self, earlier: &Element<L>) {
        self.denominator = (&self.second.x - &self.first.x).keep();
        self.numerator = (&self.signed_y() - &self.first.y).lone_mul(earlier);
        self.cancels = Mask::NONE;
    }

    /// Sets up the slope of any two points. The tangent's is 3x²/2y, and y is not zero, as no point has order 2.
    #[inline(never)]
    fn measure_any(&mut self, earlier: &Element<L>) {
        let Affine { x, y } = &self.first;
        let mut rise = self.signed_y().minus(y);
        let mut run = self.second.x.minus(x);
        let same_x = run.zero_lanes();
        self.cancels = same_x & !rise.zero_lanes();
        let xx = &x.square();
        rise.assign_where(&xx.plus(xx).plus(xx), same_x);
        run.assign_where(&y.plus(y), same_x);
        self.numerator = rise.mul(earlier);
        self.denominator = run.keep();
    }

    /// Replaces the first point by the sum. `inverse` is that of the denominators up to this step's, and becomes that of
    /// the earlier ones.
    #[inline(never)]
    fn finish(&mut self, inverse: &mut Element<L>) {
        let Affine { x, y } = &self.first;
        let slope = &self.numerator.mul(inverse);
        let new_x = slope.lone_square_add(-x - &self.second.x);
        *inverse = self.denominator.lone_mul(&*inverse);
        self.first.y = (x - &new_x).lone_mul_add(slope, -y);
        self.first.x = new_x;
    }
}

/// A batch of additions. [`Self::set`] fills its places, [`Self::run`] adds, and [`Self::sum`] reads the results.
pub struct Additions<F: Coordinates>(Vec<Step<F::Lanes>>);

impl<F: Coordinates> Additions<F> {
    const LANES: usize = Element::<F>::LANES;

    /// A batch with this many places.
    pub fn new(places: usize) -> Result<Self, Error> {
        buffer(places.div_ceil(Self::LANES), Step::UNUSED).map(Self)
    }

    /// Makes a place add two points of the curve, neither of which is the identity, or subtract the second.
    #[inline(never)]
    pub fn set(&mut self, place: usize, first: &Affine<F>, second: &Affine<F>, subtracts: bool) {
        let step = &mut self.0[place / Self::LANES];
        let lane = place % Self::LANES;
        F::set_lane(&mut step.first.x, lane, &first.x);
        F::set_lane(&mut step.first.y, lane, &first.y);
        F::set_lane(&mut step.second.x, lane, &second.x);
        F::set_lane(&mut step.second.y, lane, &second.y);
        step.subtracts = if lane == 0 { Mask::NONE } else { step.subtracts }.with(lane, subtracts);
    }

    /// Does the additions in the first `count` places, which were set in order.
    #[inline(never)]
    pub fn run(&mut self, count: usize) {
        // An idle lane must not divide by zero.
        let generator = &F::generator();
        for place in count..count.next_multiple_of(Self::LANES) {
            self.set(place, generator, &generator.endomorphism(), false);
        }
        let steps = &mut self.0[..count.div_ceil(Self::LANES)];
        // Equal or opposite points are rare, and the product of the denominators shows if there are any.
        let mut product = Self::measure(steps, Step::measure_chord);
        if (0..Self::LANES).any(|lane| product.zero_lanes().has_vartime(lane)) {
            product = Self::measure(steps, Step::measure_any);
        }
        let inverse = &mut product.invert();
        steps.iter_mut().rev().for_each(|step| step.finish(inverse));
    }

    /// Sets up each step's slope, and returns the product of the denominators.
    #[inline(never)]
    fn measure(
        steps: &mut [Step<F::Lanes>],
        set_up: fn(&mut Step<F::Lanes>, &Element<F::Lanes>),
    ) -> Element<F::Lanes> {
        let mut product = Element::one();
        for step in steps {
            set_up(step, &product);
            product = step.denominator.lone_mul(&product);
        }
        product
    }

    /// The result in a place, or `None` for the identity. It stays there until that place is set again.
    #[inline(always)]
    pub fn sum(&self, place: usize) -> Option<Affine<F>> {
        let Step { first, cancels, .. } = &self.0[place / Self::LANES];
        let lane = place % Self::LANES;
        (!cancels.has_vartime(lane))
            .then(|| Affine { x: F::lane(&first.x, lane), y: F::lane(&first.y, lane) })
    }
}
