//! The lines of the Miller loop, in homogeneous coordinates (Costello, Lange and Naehrig, ePrint 2009/615).
//!
//! A line is known only up to a factor in Fp2, which the final exponentiation removes.

use subtle::Choice;

use crate::field::lazy::{DoubleWidth, Expression, SingleWidth};
use crate::field::{Fp2, Fp12, Quadratic};
use crate::group::{Affine, G2, mul_by_3b_denominator};
use crate::parameters::{Base, Curve};

/// The line through points of the twist, as its coefficients of y and x and its constant.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Line<C: Curve> {
    y: Fp2<C>,
    x: Fp2<C>,
    constant: Fp2<C>,
}

impl<C: Curve> Line<C> {
    /// A placeholder to fill a buffer with.
    pub const ZERO: Self = Self { y: Fp2::ZERO, x: Fp2::ZERO, constant: Fp2::ZERO };

    /// The doubling step: returns the tangent at T, and doubles T.
    #[inline(never)]
    pub(super) fn tangent(t: &mut G2<C>) -> Self {
        let x = mul_by_3b_denominator(t.x.squared().times::<3>()).reduce();
        let tangent = t.double_with_tangent();
        Self { y: (-tangent.yz.times::<2>()).tight(), x, constant: tangent.zz_3b.minus(&tangent.yy) }
    }

    /// The addition step: returns the line through T and Q ≠ ±T, and adds Q to T.
    #[inline(never)]
    pub(super) fn chord(t: &mut G2<C>, q: &Affine<Quadratic<C>>) -> Self {
        let theta = &t.y.minus(&q.y.mul(&t.z));
        let lambda = &t.x.minus(&q.x.mul(&t.z));
        let d = &lambda.square();
        let e = &lambda.mul(d);
        let g = &t.x.mul(d);
        let h = &(&t.z.mul(&theta.square()) + e - g.times::<2>()).tight();
        t.x = lambda.mul(h);
        t.y = (&(theta * (g - h)) - &(&t.y * e)).reduce();
        t.z = t.z.mul(e);
        Self { y: *lambda, x: theta.negated(), constant: (&(theta * &q.x) - &(lambda * &q.y)).reduce() }
    }

    /// Becomes a line that the final exponentiation ignores, if `choice` is true.
    pub(super) fn cancel_if(&mut self, choice: Choice) {
        self.y.assign_if(&Fp2::ZERO, choice);
        self.x.assign_if(&Fp2::ZERO, choice);
        self.constant.assign_if(&Fp2::one(), choice);
    }

    /// `f` times twice the line's value at P. If `skip` is true, P must be (0, 0), and the factor is one that the final
    /// exponentiation removes.
    #[inline(never)]
    pub(super) fn evaluate_and_mul(&self, f: &Fp12<C>, p: &Affine<Base<C>>, skip: Choice) -> Fp12<C> {
        let mut constant = Fp2::one();
        constant.assign_if(&self.constant, !skip);
        f.twice_mul_line(&self.y.scale(&p.y), &self.x.scale(&p.x), &constant)
    }
}
