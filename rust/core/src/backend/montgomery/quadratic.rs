//! The kernels of Fp2.
//!
//! Those that are out of line write each coordinate to its destination as soon as they have it. If they
//! returned a pair, the first coordinate would wait on the stack and be copied.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use subtle::Choice;

use super::{Double, FpKernels, LIMITS, LimbOps, Pair, Single};
use crate::backend::{Limits, Modulus, Ring};

/// The kernels of Fp2.
pub struct Fp2Kernels<M, X, const N: usize, const D: usize>(PhantomData<(M, X)>);

type Destination<T> = [MaybeUninit<T>; 2];

/// The pair that one of the kernels below writes.
macro_rules! written {
    ($kernel:ident($($operand:expr),*)) => {{
        let mut pair = MaybeUninit::<Pair<_>>::uninit();
        // SAFETY: a pair is laid out as an array of two, and each kernel writes both.
        unsafe {
            Self::$kernel(&mut *pair.as_mut_ptr().cast(), $($operand),*);
            pair.assume_init()
        }
    }};
}

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> Fp2Kernels<M, X, N, D> {
    /// Karatsuba's three products.
    #[inline(never)]
    fn write_product(
        [c0, c1]: &mut Destination<Double<M, X, N, D>>,
        a: &Pair<Single<M, X, N>>,
        b: &Pair<Single<M, X, N>>,
    ) {
        let x = a.0.loose_sum(&a.1);
        let y = b.0.loose_sum(&b.1);
        let Pair(a0, a1) = X::opaque(a);
        let v0 = Double::product(&a0.limbs, &b.0.limbs);
        let v1 = Double::product(&a1.limbs, &b.1.limbs);
        c0.write(v0 - v1);
        c1.write(Double::product(&x, X::opaque(&y)) - v0 - v1);
    }

    /// `(a0 + a1)(a0 − a1) + 2·a0·a1·i`.
    #[inline(never)]
    fn write_square([c0, c1]: &mut Destination<Double<M, X, N, D>>, a: &Pair<Single<M, X, N>>) {
        let sum = a.0.loose_sum(&a.1);
        let difference = a.0 - a.1;
        let sum = X::opaque(&sum);
        let Pair(a0, a1) = X::opaque(a);
        c1.write(Double::product(&a0.loose_sum(a0), &a1.limbs));
        c0.write(Double::product(&difference.limbs, sum));
    }

    #[inline(never)]
    fn write_reduced([c0, c1]: &mut Destination<Single<M, X, N>>, a: &Pair<Double<M, X, N, D>>) {
        c0.write(a.0.reduce());
        c1.write(a.1.reduce());
    }
}

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> Ring for Fp2Kernels<M, X, N, D> {
    type Element = Pair<Single<M, X, N>>;
    type Wide = Pair<Double<M, X, N, D>>;

    const LIMITS: Limits = LIMITS;
    const ZERO: Self::Element = Pair(Single::ZERO, Single::ZERO);

    #[inline(always)]
    fn tighten(a: &Self::Element) -> Self::Element {
        *a
    }

    #[inline(always)]
    fn mul(a: &Self::Element, b: &Self::Element) -> Self::Wide {
        written!(write_product(a, b))
    }

    #[inline(always)]
    fn square(a: &Self::Element) -> Self::Wide {
        written!(write_square(a))
    }

    #[inline(always)]
    fn reduce(a: &Self::Wide) -> Self::Element {
        written!(write_reduced(a))
    }

    #[inline(always)]
    fn widen(Pair(a0, a1): &Self::Element) -> Self::Wide {
        Pair(Double::widen(a0), Double::widen(a1))
    }

    #[inline(always)]
    fn reduced_square(a: &Self::Element) -> Self::Element {
        let Pair(c0, c1) = &Self::square(a);
        Pair(c0.reduce_product(), c1.reduce_product())
    }

    fn is_zero(Pair(a0, a1): &Self::Element) -> Choice {
        FpKernels::<M, X, N, D>::is_zero(a0) & FpKernels::<M, X, N, D>::is_zero(a1)
    }

    #[inline(always)]
    fn assign_if(a: &mut Self::Element, b: &Self::Element, choice: Choice) {
        FpKernels::<M, X, N, D>::assign_if(&mut a.0, &b.0, choice);
        FpKernels::<M, X, N, D>::assign_if(&mut a.1, &b.1, choice);
    }

    fn fits_vartime(Pair(a0, a1): &Self::Element, weight: u32) -> bool {
        [a0, a1].into_iter().all(|a| FpKernels::<M, X, N, D>::fits_vartime(a, weight))
    }

    fn wide_fits_vartime(Pair(a0, a1): &Self::Wide, weight: u32) -> bool {
        [a0, a1].into_iter().all(|a| FpKernels::<M, X, N, D>::wide_fits_vartime(a, weight))
    }

    #[cfg(test)]
    fn heaviest(rng: &mut fastrand::Rng) -> Self::Element {
        Pair(FpKernels::<M, X, N, D>::heaviest(rng), FpKernels::<M, X, N, D>::heaviest(rng))
    }
}
