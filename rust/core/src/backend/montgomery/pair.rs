//! Fp2 values as two coordinates, and the one-part form of every value.

use core::ops::{Add, Neg, Sub};

use super::LimbOps;
use super::double::Double;
use super::single::Single;
use crate::backend::{Complex, Linear, Modulus, Part};

/// `c0 + c1·i`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pair<T>(pub T, pub T);

impl<T: Part> Add for Pair<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<T: Part> Sub for Pair<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<T: Part> Neg for Pair<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl<T: Part> Part for Pair<T> {
    #[inline(always)]
    fn times(self, k: u32) -> Self {
        Self(self.0.times(k), self.1.times(k))
    }
}

impl<T: Part> Complex for Pair<T> {
    #[inline(always)]
    fn plus_i_times(self, other: Self) -> Self {
        Self(self.0 - other.1, self.1 + other.0)
    }

    #[inline(always)]
    fn conjugate(self) -> Self {
        Self(self.0, -self.1)
    }
}

macro_rules! one_part {
    ($($value:ty $(, $D:ident)?;)*) => {$(
        impl<M: Modulus, X: LimbOps, const N: usize $(, const $D: usize)?> Linear for $value {
            type Part = Self;

            #[inline(always)]
            fn part(&self, _: usize) -> Self {
                *X::opaque(self)
            }

            #[inline(always)]
            fn from_parts(part: impl Fn(usize) -> Self) -> Self {
                part(0)
            }
        }
    )*};
}

one_part! {
    Single<M, X, N>;
    Double<M, X, N, D>, D;
    Pair<Single<M, X, N>>;
    Pair<Double<M, X, N, D>>, D;
}
