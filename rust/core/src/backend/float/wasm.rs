//! Two-lane vectors on WebAssembly SIMD.

use core::arch::wasm32::*;
use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Sub};

/// Two doubles.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct F64x2(v128);

/// Two wrapping 64-bit integers.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct I64x2(v128);

macro_rules! operators {
    ($($vector:ident: $operator:ident $method:ident $intrinsic:ident;)*) => {$(
        impl $operator for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($intrinsic(self.0, other.0))
            }
        }
    )*};
}

operators! {
    F64x2: Add add f64x2_add;
    F64x2: Sub sub f64x2_sub;
    F64x2: Mul mul f64x2_mul;
    I64x2: Add add i64x2_add;
    I64x2: Sub sub i64x2_sub;
    I64x2: BitAnd bitand v128_and;
    I64x2: BitOr bitor v128_or;
    I64x2: BitXor bitxor v128_xor;
}

impl Neg for F64x2 {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(f64x2_neg(self.0))
    }
}

impl F64x2 {
    #[inline(always)]
    pub const fn new(lanes: [f64; 2]) -> Self {
        Self(f64x2(lanes[0], lanes[1]))
    }

    #[inline(always)]
    pub const fn lanes(self) -> [f64; 2] {
        // SAFETY: a vector is its two lanes, and every bit pattern is a double.
        unsafe { core::mem::transmute::<v128, [f64; 2]>(self.0) }
    }

    #[inline(always)]
    pub fn to_bits(self) -> I64x2 {
        I64x2(self.0)
    }

    #[inline(always)]
    pub fn from_bits(bits: I64x2) -> Self {
        Self(bits.0)
    }

    /// `self·y + z` with one rounding, provided that the engine fuses it. The loader checks that.
    #[cfg(target_feature = "relaxed-simd")]
    #[inline(always)]
    pub fn mul_add(self, y: Self, z: Self) -> Self {
        Self(f64x2_relaxed_madd(self.0, y.0, z.0))
    }
}

impl I64x2 {
    #[inline(always)]
    pub const fn new(lanes: [i64; 2]) -> Self {
        Self(i64x2(lanes[0], lanes[1]))
    }

    #[inline(always)]
    pub fn lanes(self) -> [i64; 2] {
        [i64x2_extract_lane::<0>(self.0), i64x2_extract_lane::<1>(self.0)]
    }

    /// Lanes `A` and `B` of the four in `self` and `other`.
    #[inline(always)]
    pub fn shuffle<const A: usize, const B: usize>(self, other: Self) -> Self {
        Self(i64x2_shuffle::<A, B>(self.0, other.0))
    }

    /// The multiple by 2^bits, which LLVM cannot tell from any other value. It would otherwise turn a sum of
    /// shifts into `i64x2.mul`, which costs engines seven instructions. The average of a byte and itself is that byte.
    #[inline(always)]
    pub fn shift_left(self, bits: u32) -> Self {
        Self(i64x2_shl(u8x16_avgr(self.0, self.0), bits))
    }

    /// The logical shift: x86 has no arithmetic one for 64-bit lanes.
    #[inline(always)]
    pub fn shift_right(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }
}
