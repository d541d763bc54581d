//! GT.

use alloc::vec::Vec;

use super::element::element;
use super::{Curve, G1, G2, Scalar, Table, pairing};
use crate::Error;
use crate::backend::dispatch::{Limbs, dispatch};
use crate::backend::{Backend, Portable};
use crate::encoding::{GtFormat, MAX_BYTES};
use crate::group::{self, Group};

element! {
    /// An element of GT, the group of order r in Fp12 where pairings land. It is written multiplicatively.
    ///
    /// ```
    /// use optate::bls12_381::{Gt, Scalar};
    ///
    /// let g = Gt::generator();
    /// assert_eq!(g.pow(&Scalar::from(3)) / g, g * g);
    /// assert_eq!(Gt::from_bytes(&g.to_bytes()), Ok(g));
    /// ```
    Gt, pow
}

impl<C: Curve> Gt<C> {
    /// The pairing of the generators. Each call computes it.
    pub fn generator() -> Self {
        pairing(&G1::generator(), &G2::generator())
    }

    /// The square.
    pub fn square(&self) -> Self {
        dispatch!(|on| on.wrap(on.get(self).double()))
    }

    /// The inverse.
    pub fn invert(&self) -> Self {
        Self(self.0.invert())
    }

    /// The power, in constant time.
    pub fn pow(&self, exponent: &Scalar<C>) -> Self {
        self.times(exponent)
    }

    /// The uncompressed bytes, in the curve's default layout.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encode_uncompressed(C::GT_FORMAT)
    }

    /// The uncompressed bytes in a layout.
    pub fn encode_uncompressed(&self, format: GtFormat) -> Vec<u8> {
        self.write(format, false)
    }

    /// The compressed bytes in a layout, which are half as many as the uncompressed ones.
    pub fn encode_compressed(&self, format: GtFormat) -> Vec<u8> {
        self.write(format, true)
    }

    /// [`Self::decode`] in the curve's default layout.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(bytes, C::GT_FORMAT)
    }

    /// Reads an element, compressed or not. Its time shows whether it refuses, and whether the element is 1.
    ///
    /// # Errors
    /// Why the bytes are not a member of the group in this layout.
    pub fn decode(bytes: &[u8], format: GtFormat) -> Result<Self, Error> {
        dispatch!(|on| group::Gt::decode_vartime(bytes, format).map(|element| on.wrap(element)))
    }

    fn write(&self, format: GtFormat, compressed: bool) -> Vec<u8> {
        let bytes = &mut [0; MAX_BYTES];
        let len = dispatch!(|on| on.get(self).encode(format, compressed, bytes));
        bytes[..len].to_vec()
    }
}

binary!(Mul mul MulAssign mul_assign, |a: Gt, b: Gt| dispatch!(|on| on.wrap(on.get(a).add(on.get(b)))));
binary!(Div div DivAssign div_assign, |a: Gt, b: Gt| dispatch!(|on| on.wrap(on.get(a).sub(on.get(b)))));
fold!(Product product, Gt, Self::identity(), *);
