//! The Miller loop for a long product, in affine coordinates and in constant time.
//!
//! An affine step needs an inversion, and the pairs share one for each step. In return a line's term in y is 1/2, once
//! the line is divided by twice P's y. Multiplying by such a line takes 8 products in Fp2 instead of 11.

use super::G2Operand;
use super::schedule::{Addends, Step, steps};
use crate::Error;
use crate::field::lazy::{DoubleWidth, Expression, SingleWidth};
use crate::field::{Element, Fp, Fp2, Fp12, Quadratic};
use crate::group::buffer::buffer;
use crate::group::{Affine, Coordinates, G1, Group};
use crate::parameters::{Base, Curve};

/// With fewer points of G2 than this, the inversions cost more than they save.
pub const LEAST_POINTS: usize = 32;

/// How many pairs share their inversions and squarings.
pub const MOST_PAIRS: usize = 256;

/// One pair during the loop, whose Q is not prepared.
#[derive(Clone, Copy)]
struct Walk<C: Curve> {
    /// −x/2y of P. It is zero if the pair holds an identity.
    minus_x_over_2y: Fp<C>,
    /// 1/2y of P. It is zero if the pair holds an identity.
    one_over_2y: Fp<C>,
    addends: Addends<C>,
    t: Affine<Quadratic<C>>,
    /// The x of the point that the current step adds to T.
    other_x: Fp2<C>,
    /// The current step's slope, times the norm of its denominator.
    scaled_slope: Fp2<C>,
}

impl<C: Curve> Walk<C> {
    /// Begins a step, and returns the norm of the slope's denominator.
    #[inline(never)]
    fn measure(&mut self, step: Step) -> Fp<C> {
        let Affine { x, y } = &self.t;
        let (rise, run) = if step == Step::Double {
            self.other_x = *x;
            (x.squared().times::<3>().reduce(), y.plus(y))
        } else {
            let other = &self.addends.next(step);
            self.other_x = other.x;
            (other.y.minus(y), other.x.minus(x))
        };
        self.scaled_slope = (&rise * run.conjugate()).reduce();
        run.norm()
    }

    /// Ends a step: moves T on, and returns `f` times the line's value at P.
    #[inline(never)]
    fn finish(&mut self, norm_inverse: &Fp<C>, f: &Fp12<C>) -> Fp12<C> {
        let Affine { x, y } = &self.t;
        let slope = &self.scaled_slope.scale(norm_inverse);
        let constant = &(&(slope * x) - &y.widen()).reduce();
        self.t.x = (&slope.squared() - &x.widen() - &self.other_x.widen()).reduce();
        self.t.y = (&constant.widen() - &(slope * &self.t.x)).reduce();
        f.twice_mul_affine_line(&slope.scale(&self.minus_x_over_2y), &constant.scale(&self.one_over_2y))
    }
}

/// The product of the pairs' Miller loops.
#[inline(never)]
pub fn miller_loop<C: Curve>(pairs: &[(&G1<C>, G2Operand<C>)]) -> Result<Fp12<C>, Error> {
    // A prepared line takes P's affine coordinates, and any other takes them over 2y. No point has y = 0.
    let mut inverses = buffer(2 * pairs.len(), Fp::ZERO)?;
    Fp::batch_invert(&mut inverses, &|index| match pairs[index / 2] {
        (p, G2Operand::Point(_)) if index % 2 == 0 => p.y.plus(&p.y),
        (_, G2Operand::Point(q)) => q.z.norm(),
        (p, G2Operand::Prepared(_)) => p.z,
    });
    let generator = &Quadratic::generator();
    let unused = Walk {
        minus_x_over_2y: Fp::ZERO,
        one_over_2y: Fp::ZERO,
        addends: Addends::new(generator),
        t: *generator,
        other_x: Fp2::ZERO,
        scaled_slope: Fp2::ZERO,
    };
    let mut walks = buffer(pairs.len(), unused)?;
    let mut prepared = buffer(pairs.len(), None)?;
    let mut count = 0;
    for (((p, operand), [p_inverse, q_inverse]), prepared) in
        pairs.iter().zip(inverses.as_chunks_mut().0).zip(&mut prepared)
    {
        let q = match operand {
            G2Operand::Point(q) => q,
            G2Operand::Prepared(lines) => {
                *prepared = Some((*lines, p.normalized(p_inverse), p.is_identity()));
                continue;
            }
        };
        // The generator stands in for an identity, so that no denominator is zero. Its lines are then ignored.
        let is_identity = q.is_identity();
        let mut q = q.normalized(&q.z.conjugated().scale(q_inverse));
        q.x.assign_if(&generator.x, is_identity);
        q.y.assign_if(&generator.y, is_identity);
        p_inverse.assign_if(&Fp::ZERO, is_identity);
        let walk = &mut walks[count];
        walk.minus_x_over_2y = p.x.mul(p_inverse).negated();
        walk.one_over_2y = p.z.mul(p_inverse);
        walk.addends = Addends::new(&q);
        walk.t = walk.addends.start();
        count += 1;
    }

    let walks = &mut walks[..count];
    let norms = &mut inverses[..count];
    let mut prefixes = buffer(count.div_ceil(Element::<Base<C>>::LANES), Element::ZERO)?;
    let mut f = Fp12::one();
    for (index, &step) in steps::<C>().iter().enumerate() {
        if step == Step::Double && index > 0 {
            f = f.square();
        }
        walks.iter_mut().zip(norms.iter_mut()).for_each(|(walk, norm)| *norm = walk.measure(step));
        Fp::invert_nonzero(norms, &mut prefixes);
        walks.iter_mut().zip(norms.iter()).for_each(|(walk, inverse)| f = walk.finish(inverse, &f));
        for (lines, p, skip) in prepared.iter().flatten() {
            f = lines[index].evaluate_and_mul(&f, p, *skip);
        }
    }
    Ok(f)
}
