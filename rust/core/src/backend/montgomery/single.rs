//! Residues below p, and their linear operations.

use core::marker::PhantomData;
use core::ops::{Add, Neg, Sub};

use super::LimbOps;
use crate::backend::{Modulus, Part};
use crate::integer::Uint;

/// An integer below p.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Single<M, X, const N: usize> {
    pub limbs: [u64; N],
    marker: PhantomData<(M, X)>,
}

/// An integer of up to N + 1 limbs, in two's complement where it may be negative.
pub type Extended = [u64; Uint::WORDS + 1];

/// `limbs`, with `top` in every limb above them.
#[inline(always)]
pub const fn extend(limbs: &[u64], top: u64) -> Extended {
    let mut extended = [top; _];
    unroll!(i < limbs.len() => { extended[i] = limbs[i] });
    extended
}

/// The bits of the largest quotient that [`Single::quotient`] finds.
pub const QUOTIENT_BITS: usize = 15;

impl<M: Modulus, X: LimbOps, const N: usize> Single<M, X, N> {
    pub const ZERO: Self = Self::from_uint(&Uint::ZERO);
    pub const P: &Extended = &extend(&M::P.0, 0);
    const MINUS_P: &Extended = &extend(&M::P.wrapping_neg().0, u64::MAX);

    /// Whether 2·p fits in N limbs.
    const HAS_SPARE_BIT: bool = M::BITS < 64 * N;
    /// The limbs that 2·p needs.
    const SUM_LIMBS: usize = if Self::HAS_SPARE_BIT { N } else { N + 1 };

    /// The first N limbs, as they are.
    #[inline(always)]
    pub const fn new(limbs: &[u64]) -> Self {
        let mut first = [0; N];
        unroll!(i < N => { first[i] = limbs[i] });
        Self { limbs: first, marker: PhantomData }
    }

    pub const fn from_uint(value: &Uint) -> Self {
        Self::new(&value.0)
    }

    /// `t/p` in units of 2⁻⁴⁸, for `t < 2^QUOTIENT_BITS·p` in N + 1 limbs.
    ///
    /// It comes from t's bits above the top 24 of p, and from 24 bits of 1/p. Both are rounded down, and
    /// together lose less than 2⁻⁸.
    #[inline(always)]
    pub fn quotient(t: &[u64]) -> u64 {
        let reciprocal = const {
            assert!(M::BITS > 64 * (N - 1) + 24, "the modulus must have over 24 bits in its top limb");
            assert!(
                M::P.0[N - 1] < u64::MAX - (u64::MAX >> 6),
                "the limbs must have room for 65/64 of the modulus"
            );
            ((1 << 87) / (M::P.bits(M::BITS - 63, 63) as u128 + 1)) as u64
        };
        let top = (u128::from(t[N]) << 64 | u128::from(t[N - 1])) >> (M::BITS - 24 - 64 * (N - 1));
        debug_assert!(top >> (24 + QUOTIENT_BITS) == 0);
        top as u64 * reciprocal
    }

    /// The residue of an integer, from its low N limbs and its quotient, which may be short by 2⁻⁷.
    ///
    /// The first remainder is then below (1 + 2⁻⁷)·p, which fits in N limbs.
    #[inline(always)]
    pub fn remainder(t: &[u64], quotient: u64) -> Self {
        let mut t = Self::new(t);
        let minus_p = &X::opaque(Self::MINUS_P)[..N];
        X::mul_add_row(&mut t.limbs, quotient >> 48, minus_p);
        X::add_if_wraps(&mut t.limbs, minus_p);
        t
    }

    /// The sum, for use as a factor of a product. It is left below 2·p where that fits, and otherwise reduced below p.
    #[inline(always)]
    pub fn loose_sum(&self, other: &Self) -> [u64; N] {
        if !Self::HAS_SPARE_BIT {
            return (*self + *other).limbs;
        }
        let mut sum = self.limbs;
        X::add(&mut sum, &other.limbs);
        sum
    }
}

impl<M: Modulus, X: LimbOps, const N: usize> Add for Single<M, X, N> {
    type Output = Self;

    /// The sum modulo p. The operands may be any two integers whose sum is below 2·p.
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let mut sum = extend(&self.limbs, 0);
        let len = Self::SUM_LIMBS;
        X::add(&mut sum[..len], &extend(&other.limbs, 0)[..len]);
        X::add_if_wraps(&mut sum[..len], &X::opaque(Self::MINUS_P)[..len]);
        Self::new(&sum)
    }
}

impl<M: Modulus, X: LimbOps, const N: usize> Sub for Single<M, X, N> {
    type Output = Self;

    /// Adding p wraps exactly when the difference is negative.
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let mut difference = extend(&self.limbs, 0);
        let len = Self::SUM_LIMBS;
        X::sub(&mut difference[..len], &extend(&other.limbs, 0)[..len]);
        X::add_if_wraps(&mut difference[..len], &X::opaque(Self::P)[..len]);
        Self::new(&difference)
    }
}

impl<M: Modulus, X: LimbOps, const N: usize> Neg for Single<M, X, N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<M: Modulus, X: LimbOps, const N: usize> Part for Single<M, X, N> {
    #[inline(always)]
    fn times(self, k: u32) -> Self {
        if k <= 4 {
            return self.times_by_addition(k);
        }
        let mut multiple = Extended::default();
        multiple[N] = X::mul_row(&mut multiple[..N], k.into(), &self.limbs);
        Self::remainder(&multiple, Self::quotient(&multiple))
    }
}
