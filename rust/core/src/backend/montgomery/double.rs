//! Products, their sums, and Montgomery reduction.

use core::marker::PhantomData;
use core::ops::{Add, Neg, Sub};

use super::LimbOps;
use super::single::{Extended, QUOTIENT_BITS, Single};
use crate::backend::{Modulus, Part};

/// A signed integer of D = 2·N + 1 limbs, in two's complement.
#[derive(Clone, Copy)]
pub struct Double<M, X, const N: usize, const D: usize> {
    pub limbs: [u64; D],
    marker: PhantomData<(M, X)>,
}

/// The largest weight. Divided by R, such a value is at most 2^(QUOTIENT_BITS − 2)·p in magnitude.
pub const MAX_WEIGHT: u32 = 1 << (QUOTIENT_BITS - 3);

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> Double<M, X, N, D> {
    pub const ZERO: Self = Self { limbs: [0; D], marker: PhantomData };

    /// −1/p modulo 2⁶⁴.
    const FACTOR: u64 = M::P.word_inverse().wrapping_neg();

    /// The three constants of `reduce`:
    ///
    /// - the offset 2^(QUOTIENT_BITS − 1)·p, which makes any high half positive;
    /// - for each low limb i, the residue of 2^(−64·(N − 1 − i)), which folds it into limb N − 1;
    /// - p.
    const TABLES: &(Extended, [[u64; N]; N], [u64; N]) = &{
        let p = Single::<M, X, N>::P;
        let shift = QUOTIENT_BITS - 1;
        let mut offset = [p[0] << shift; _];
        let mut folds = [[0; N]; N];
        unroll!(i < N => {
            offset[i + 1] = p[i + 1] << shift | p[i] >> (64 - shift);
            folds[i] = Single::<M, X, N>::from_uint(&M::MODULAR.inverse_power_of_two(64 * (N - 1 - i))).limbs;
        });
        (offset, folds, Single::<M, X, N>::new(p).limbs)
    };

    /// The product of two integers.
    #[inline(always)]
    pub fn product(a: &[u64; N], b: &[u64; N]) -> Self {
        let mut t = Self::ZERO;
        t.limbs[N] = X::mul_row(&mut t.limbs[..N], a[0], b);
        unroll!(i < N - 1 => { t.limbs[i + 1 + N] = X::mul_add_row(&mut t.limbs[i + 1..][..N], a[i + 1], b) });
        t
    }

    /// The square of an integer: twice the products of different limbs, plus the squares of the limbs.
    #[inline(always)]
    pub fn square(a: &[u64; N]) -> Self {
        let mut t = Self::ZERO;
        let mut diagonal = Self::ZERO;
        t.limbs[N] = X::mul_row(&mut t.limbs[1..N], a[0], &a[1..]);
        unroll!(i < N - 2 => {
            t.limbs[i + 1 + N] = X::mul_add_row(&mut t.limbs[2 * i + 3..i + 1 + N], a[i + 1], &a[i + 2..]);
        });
        unroll!(i < N => { diagonal.limbs[2 * i + 1] = X::mul_row(&mut diagonal.limbs[2 * i..][..1], a[i], &a[i..=i]) });
        let triangle = t;
        X::add(&mut t.limbs[1..2 * N], &triangle.limbs[1..2 * N]);
        t.limbs[0] = diagonal.limbs[0];
        X::add(&mut t.limbs[1..2 * N], &diagonal.limbs[1..2 * N]);
        t
    }

    /// `a·R`, which reduces to `a`.
    #[inline(always)]
    pub fn widen(a: &Single<M, X, N>) -> Self {
        let mut t = Self::ZERO;
        unroll!(i < N => { t.limbs[N + i] = a.limbs[i] });
        t
    }

    /// `self / R` modulo p, for a weight up to [`MAX_WEIGHT`].
    ///
    /// In Montgomery's reduction each step waits for the one before, so this takes only one such step. The limbs below
    /// it are first folded in by constants, independently of each other. What is left is below 2^QUOTIENT_BITS·p, and an
    /// estimated multiple of p is subtracted from it.
    #[inline(always)]
    pub fn reduce(&self) -> Single<M, X, N> {
        let mut t = self.limbs;
        let (offset, folds, p) = X::opaque(Self::TABLES);
        let t = &mut t[N - 1..];
        X::add(&mut t[1..], &offset[..=N]);
        unroll!(i < N - 1 => {
            let top = X::mul_add_row(&mut t[..N], self.limbs[i], &folds[i]);
            X::add(&mut t[N..], &[top, 0]);
        });
        // The digit's row adds digit/2⁶⁴ to the quotient.
        let digit = t[0].wrapping_mul(Self::FACTOR);
        let quotient = Single::<M, X, N>::quotient(&t[1..]) + (digit >> 16);
        let top = X::mul_add_row(&mut t[..N], digit, p);
        t[N] = t[N].wrapping_add(top);
        Single::remainder(&t[1..], quotient)
    }

    /// `self / R` modulo p by the textbook Montgomery reduction, which takes fewer instructions than `reduce`. The value
    /// must be in [0, p·R), as the product of an element and a `loose_sum` is.
    ///
    /// Each row adds the multiple of p that clears a limb. That turns the low half into at most p.
    #[inline(always)]
    pub fn reduce_product(&self) -> Single<M, X, N> {
        let mut t = self.limbs;
        let p = X::opaque(Single::<M, X, N>::P);
        unroll!(i < N => {
            let digit = t[i].wrapping_mul(Self::FACTOR);
            t[i + N] = X::mul_add_row(&mut t[i..][..N], digit, &p[..N]);
        });
        Single::new(&t[N..]) + Single::new(&self.limbs[N..])
    }
}

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> Add for Double<M, X, N, D> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        X::add(&mut self.limbs, &other.limbs);
        self
    }
}

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> Sub for Double<M, X, N, D> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        X::sub(&mut self.limbs, &other.limbs);
        self
    }
}

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> Neg for Double<M, X, N, D> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> Part for Double<M, X, N, D> {
    #[inline(always)]
    fn times(self, k: u32) -> Self {
        if k <= 4 {
            return self.times_by_addition(k);
        }
        let k = u64::from(k);
        let mut t = Self::ZERO;
        t.limbs[N] = X::mul_row(&mut t.limbs[..N], k, &self.limbs[..N]);
        let carry = X::mul_add_row(&mut t.limbs[N..2 * N], k, &self.limbs[N..2 * N]);
        t.limbs[2 * N] = self.limbs[2 * N].wrapping_mul(k).wrapping_add(carry);
        t
    }
}
