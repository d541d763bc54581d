//! Lanes: one formula on several independent items at once.
//!
//! An element of `F::Lanes` holds N elements of F, and every operation acts on each of them alone. N is 2 for a prime
//! field on the vector back ends. It is 1 on 64-bit limbs, and in Fp2, whose two coordinates fill a vector already.
//!
//! `F::Lanes` is a [`Field`] to the formulas, so they are written once. A test such as `is_zero` is true if it holds
//! in every lane, and a `Choice` applies to every lane. Where the lanes must part, a [`Mask`] says which are meant.

use core::marker::PhantomData;

use super::{Element, Field, Fp, OverFp, PlainField, Prime};
use crate::backend::{Constant, Kernels, Mask, Ring};
use crate::parameters::{Base, Curve};

/// As many elements of a prime field as its kernels take at once.
#[derive(Clone, Copy)]
pub struct PrimeLanes<M>(PhantomData<M>);

/// One element of `F` in each lane.
pub type Lanes<F> = Element<<F as PlainField>::Lanes>;

impl<M: Prime> Field for PrimeLanes<M> {
    type Ring = <M::Kernels as Kernels>::FpLanes;

    const DEGREE: usize = 1;

    #[inline(always)]
    fn constant<K: Constant>() -> Element<Self> {
        M::constant::<K>().in_every_lane()
    }

    /// The lanes share one inversion.
    #[inline(never)]
    fn invert(a: &Element<Self>) -> Element<Self> {
        let inverses = &mut [Element::<M>::ZERO; Mask::MOST_LANES][..Element::<M>::LANES];
        Element::batch_invert(inverses, &|lane| M::lane(a, lane));
        Element::gather(inverses)
    }
}

impl<C: Curve> OverFp for PrimeLanes<Base<C>> {
    type Curve = C;

    fn conjugate(a: &Element<Self>) -> Element<Self> {
        *a
    }

    fn scale(a: &Element<Self>, k: &Fp<C>) -> Element<Self> {
        a.mul(&k.in_every_lane())
    }
}

impl<F: Field> Element<F> {
    /// The lanes that hold zero.
    #[inline(never)]
    pub fn zero_lanes(&self) -> Mask {
        F::Ring::zero_lanes(self.operand())
    }

    /// Becomes `other` in the lanes of the mask.
    #[inline(always)]
    pub fn assign_where(&mut self, other: &Self, mask: Mask) {
        F::Ring::assign_where(&mut self.0, &other.0, mask);
    }
}

impl<F: PlainField> Element<F> {
    /// How many elements go through the kernels at once.
    pub const LANES: usize = <F::Lanes as Field>::Ring::LANES;

    /// A copy in each lane.
    pub fn in_every_lane(&self) -> Lanes<F> {
        Self::gather(core::slice::from_ref(self))
    }

    /// From one to [`Self::LANES`] items, side by side. The last fills any lanes that are left.
    #[inline(never)]
    pub fn gather(items: &[Self]) -> Lanes<F> {
        let mut lanes = Element::ZERO;
        for lane in 0..Self::LANES {
            F::set_lane(&mut lanes, lane, &items[lane.min(items.len() - 1)]);
        }
        lanes
    }

    /// Writes the first lanes to `items`, of which there are at most [`Self::LANES`].
    #[inline(never)]
    pub fn scatter(lanes: &Lanes<F>, items: &mut [Self]) {
        for (lane, item) in items.iter_mut().enumerate() {
            *item = F::lane(lanes, lane);
        }
    }

    /// Inverts elements of which none is zero, by Montgomery's trick. `prefixes` is working memory, with a lane for each.
    #[inline(never)]
    pub fn invert_nonzero(values: &mut [Self], prefixes: &mut [Lanes<F>]) {
        let mut product = Element::one();
        for (items, prefix) in values.chunks(Self::LANES).zip(prefixes.iter_mut()) {
            *prefix = product;
            product = product.mul(&Self::gather(items));
        }
        let mut inverse = product.invert();
        for (items, prefix) in values.chunks_mut(Self::LANES).zip(prefixes.iter()).rev() {
            let factors = &Self::gather(items);
            Self::scatter(&prefix.mul(&inverse), items);
            inverse = inverse.mul(factors);
        }
    }
}
