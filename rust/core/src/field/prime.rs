//! The prime fields Fp and Fr.

use super::both::{mul_both, square_both};
use super::element::power_vartime;
use super::safegcd::invert;
use super::{Element, Field, SqrtField};
use crate::backend::{Backend, Constant, Kernels, Modulus, Portable};
use crate::integer::Uint;
use crate::parameters::{Base, Curve, ScalarField};

/// A prime field with its kernels.
pub trait Prime: Modulus {
    /// The kernels for this modulus.
    type Kernels: Kernels;
}

impl<C: Curve> Prime for Base<C> {
    type Kernels = C::Kernels;
}

/// Scalar arithmetic is a small part of any operation, so it is always portable.
impl<C: Curve> Prime for ScalarField<C> {
    type Kernels = <Portable as Backend>::Bits256<Self>;
}

/// An element of a curve's base field.
pub type Fp<C> = Element<Base<C>>;

/// An element of a curve's scalar field.
pub type Fr<C> = Element<ScalarField<C>>;

impl<M: Prime> Field for M {
    type Ring = <M::Kernels as Kernels>::Fp;

    const DEGREE: usize = 1;
    const CHARACTERISTIC: Uint = M::P;

    #[inline(always)]
    fn constant<K: Constant>() -> Element<M> {
        Element(*M::Kernels::fp_constant::<K>())
    }

    fn from_coordinates([c0, _]: &[Uint; 2]) -> Element<M> {
        Element::from_uint(c0)
    }

    fn coordinates(a: &Element<M>) -> [Uint; 2] {
        [a.to_uint(), Uint::ZERO]
    }

    #[inline(never)]
    fn invert(a: &Element<M>) -> Element<M> {
        Element::from_uint(&invert::<M>(&a.to_uint()))
    }
}

impl<M: Prime> Element<M> {
    /// The element for an integer below the modulus.
    pub fn from_uint(value: &Uint) -> Self {
        debug_assert!(value.is_below(&M::P));
        Self::from_kernel(M::Kernels::from_uint(value))
    }

    /// The residue of a big-endian integer of any length.
    #[inline(never)]
    pub fn from_be_bytes_reduced(bytes: &[u8]) -> Self {
        let radix = &Self::from_uint(&Uint([0, 0, 1, 0, 0, 0]));
        let digits = bytes.rchunks(16).rev().map(|chunk| Self::from_uint(&Uint::from_be_bytes(chunk)));
        digits.reduce(|high, low| high.mul(radix).plus(&low)).unwrap_or(Self::ZERO)
    }

    /// The integer below the modulus.
    pub fn to_uint(&self) -> Uint {
        M::Kernels::to_uint(self.operand())
    }
}

impl<C: Curve> Fp<C> {
    /// a^((p−3)/4). As p ≡ 3 mod 4, that is 1/√a for a square, and 1/√−a, up to sign, otherwise.
    pub(crate) fn inverse_sqrt(&self) -> Self {
        self.pow_vartime(&const { Base::<C>::P.div_word(4) })
    }

    /// a^((p−3)/4) for each of two elements, in one pass that fills both lanes of a vector back end.
    pub(super) fn inverse_sqrt_both(both: &[Self; 2]) -> [Self; 2] {
        let mul = |a: &[Self; 2], b: &[Self; 2]| mul_both(a.each_ref(), b.each_ref());
        power_vartime(both, &const { Base::<C>::P.div_word(4) }, [Self::one(); 2], square_both, mul)
    }
}

impl<C: Curve> SqrtField for Base<C> {
    type Curve = C;

    fn conjugate(a: &Fp<C>) -> Fp<C> {
        *a
    }

    fn scale(a: &Fp<C>, k: &Fp<C>) -> Fp<C> {
        a.mul(k)
    }

    fn norm(a: &Fp<C>) -> Fp<C> {
        *a
    }

    fn sqrt_from_norm(_: &Fp<C>, norm_sqrt: &Fp<C>) -> Fp<C> {
        *norm_sqrt
    }
}
