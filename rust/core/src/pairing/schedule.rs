//! The steps of the Miller loop, which multiplies Q by 6u + 2 (BN) or u (BLS12) along that number's non-adjacent form.

use super::{bls12, bn};
use crate::field::Quadratic;
use crate::group::Affine;
use crate::integer::Naf;
use crate::parameters::{Curve, Family};

/// What one step does to the running multiple T of Q.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Double,
    Add,
    Subtract,
    /// Adds ψ(Q) the first time, and −ψ²(Q) the second.
    Frobenius,
}

/// The steps of a curve's Miller loop, in order. Each gives one line.
struct Schedule {
    steps: [Step; 128],
    len: usize,
}

impl Schedule {
    const fn new<C: Curve>() -> Self {
        let (length, extra) = match C::FAMILY {
            Family::Bn => (bn::loop_length(C::U), 2),
            Family::Bls12 => (bls12::loop_length(C::U), 0),
        };
        let naf = Naf::shortest(length);
        let mut steps = [Step::Frobenius; 128];
        let mut len = 0;
        let mut i = naf.digits().len() - 1;
        while i > 0 {
            i -= 1;
            steps[len] = Step::Double;
            len += 1;
            if naf.digits()[i] != 0 {
                steps[len] = if naf.digits()[i] as i128 * length > 0 { Step::Add } else { Step::Subtract };
                len += 1;
            }
        }
        Self { steps, len: len + extra }
    }
}

/// The steps of the curve's loop.
pub fn steps<C: Curve>() -> &'static [Step] {
    const { const { &Schedule::new::<C>() }.steps.split_at(line_count::<C>()).0 }
}

/// How many lines a Miller loop has.
pub const fn line_count<C: Curve>() -> usize {
    Schedule::new::<C>().len
}

/// The points that a loop on Q starts from and adds.
#[derive(Clone, Copy)]
pub struct Addends<C: Curve> {
    q: Affine<Quadratic<C>>,
    past_frobenius: bool,
}

impl<C: Curve> Addends<C> {
    pub fn new(q: &Affine<Quadratic<C>>) -> Self {
        Self { q: *q, past_frobenius: false }
    }

    /// The first T. A negative loop length is walked from −Q, so that no inversion is needed at the end.
    pub fn start(&self) -> Affine<Quadratic<C>> {
        if C::U < 0 { self.q.neg() } else { self.q }
    }

    /// The point that the next step adds, for a step that is no doubling.
    #[inline(never)]
    pub fn next(&mut self, step: Step) -> Affine<Quadratic<C>> {
        if C::FAMILY == Family::Bn && step == Step::Frobenius {
            let image = self.q.endomorphism();
            self.q = if self.past_frobenius { image.neg() } else { image };
            self.past_frobenius = true;
        }
        if step == Step::Subtract { self.q.neg() } else { self.q }
    }
}
