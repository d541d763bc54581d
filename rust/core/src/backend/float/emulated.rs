//! The vectors of `wasm.rs` in scalar code, so that the tests run the same kernels on any host.
//! IEEE 754 fixes every result, so the two agree bit for bit.

use core::array::from_fn;
use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Sub};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct F64x2([f64; 2]);

#[derive(Clone, Copy)]
pub struct I64x2([i64; 2]);

macro_rules! operators {
    ($($vector:ident: $operator:ident $method:ident $scalar:ident;)*) => {$(
        impl $operator for $vector {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$scalar(other.0[0]), self.0[1].$scalar(other.0[1])])
            }
        }
    )*};
}

operators! {
    F64x2: Add add add;
    F64x2: Sub sub sub;
    F64x2: Mul mul mul;
    I64x2: Add add wrapping_add;
    I64x2: Sub sub wrapping_sub;
    I64x2: BitAnd bitand bitand;
    I64x2: BitOr bitor bitor;
    I64x2: BitXor bitxor bitxor;
}

impl Neg for F64x2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.map(f64::neg))
    }
}

impl F64x2 {
    pub const fn new(lanes: [f64; 2]) -> Self {
        Self(lanes)
    }

    pub const fn lanes(self) -> [f64; 2] {
        self.0
    }

    pub fn to_bits(self) -> I64x2 {
        I64x2(self.0.map(|lane| lane.to_bits() as i64))
    }

    pub fn from_bits(bits: I64x2) -> Self {
        Self(bits.0.map(|lane| f64::from_bits(lane as u64)))
    }

    pub fn mul_add(self, y: Self, z: Self) -> Self {
        Self(from_fn(|i| self.0[i].mul_add(y.0[i], z.0[i])))
    }
}

impl I64x2 {
    pub const fn new(lanes: [i64; 2]) -> Self {
        Self(lanes)
    }

    pub fn lanes(self) -> [i64; 2] {
        self.0
    }

    pub fn shuffle<const A: usize, const B: usize>(self, other: Self) -> Self {
        Self([A, B].map(|lane| [self, other][lane / 2].0[lane % 2]))
    }

    pub fn shift_left(self, bits: u32) -> Self {
        Self::new(self.lanes().map(|lane| lane << bits))
    }

    pub fn shift_right(self, bits: u32) -> Self {
        Self(self.0.map(|lane| (lane as u64 >> bits) as i64))
    }
}
