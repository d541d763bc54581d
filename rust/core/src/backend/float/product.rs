//! Double-width products, one column at a time.
//!
//! Each takes operands within the ring's limits, and returns limbs that are the `low` of one column
//! plus the `high` of the column below.

use core::mem::MaybeUninit;

use super::vector::{each, load, store};
use super::{F64x2, FloatRing, I64x2, Multiplier, Wide};
use crate::backend::Modulus;

impl<M: Modulus, X: Multiplier, const W: u32, const N: usize, const L: usize> FloatRing<M, X, W, N, L> {
    /// `a·b0 + (a·i)·b1`: four products in Fp, two in each lane.
    #[inline(always)]
    pub(super) fn complex_product(a: &[F64x2; L], b: &[F64x2; L]) -> Wide<L> {
        let x = [X::operand::<W, L>(|j| a[j]), X::operand::<W, L>(|j| a[j].times_i())];
        let y = [X::operand::<W, L>(|j| b[j].broadcast(0)), X::operand::<W, L>(|j| b[j].broadcast(1))];
        Self::blocks(&Self::convolve::<2, L>(&x, &y))
    }

    /// `(a0 + a1)(a0 − a1) + 2·a0·a1·i`: one product in each lane.
    #[inline(always)]
    pub(super) fn complex_square(a: &[F64x2; L]) -> Wide<L> {
        let x = each(|j| a[j].broadcast(0) + a[j].shuffle::<1, 0>(a[j]));
        let y = each(|j| a[j] - a[j].shuffle::<1, 2>(F64x2::splat(0.0)));
        Self::shared_lane_product(&x, &y)
    }

    /// Two independent products, one in each lane. It is not inlined, so that its callers share one copy.
    #[inline(never)]
    pub(super) fn shared_lane_product(a: &[F64x2; L], b: &[F64x2; L]) -> Wide<L> {
        Self::lane_product(a, b)
    }

    /// Two independent products, one in each lane.
    #[inline(always)]
    pub(super) fn lane_product(a: &[F64x2; L], b: &[F64x2; L]) -> Wide<L> {
        Self::blocks(&Self::convolve::<1, L>(
            &[X::operand::<W, L>(|j| a[j])],
            &[X::operand::<W, L>(|j| b[j])],
        ))
    }

    /// Two independent squares. A column takes each product of different limbs once, with one factor doubled.
    #[inline(always)]
    pub(super) fn lane_square(a: &[F64x2; L]) -> Wide<L> {
        let x = [X::operand::<W, L>(|j| a[j]), X::operand::<W, L>(|j| a[j] + a[j])];
        let first = |k: usize| k.saturating_sub(L - 1);
        Self::blocks(&Self::limbs(
            2 * L - 1,
            |k| k / 2 + 1 - first(k),
            #[inline(always)]
            |form, k, term| {
                let j = first(k) + term;
                [&X::form(&x[usize::from(2 * j < k)], form)[j], &X::form(&x[0], form)[k - j]]
            },
        ))
    }

    /// One product in Fp: the lanes multiply the low and the high half of `a` by `b`, and their
    /// results overlap by half a block.
    #[inline(always)]
    pub(super) fn real_product(a: &[F64x2; L], b: &[F64x2; L]) -> Wide<L> {
        let y = X::operand::<W, N>(|k| Self::limb(b, k));
        let t = Self::convolve::<1, N>(&[X::operand::<W, L>(|j| a[j])], &[y]);
        let zero = I64x2::splat(0);
        [each(|j| t[j] + zero.shuffle::<0, 2>(t[j + L])), each(|j| t[j + N] + t[j + L].shuffle::<1, 2>(zero))]
    }

    #[inline(always)]
    fn blocks(t: &[I64x2; 16]) -> Wide<L> {
        [each(|j| t[j]), each(|j| t[j + L])]
    }

    /// The L + K limbs of Σ x[t]·y[t], lane by lane.
    #[inline(always)]
    fn convolve<const T: usize, const K: usize>(
        x: &[X::Operand<L>; T],
        y: &[X::Operand<K>; T],
    ) -> [I64x2; 16] {
        let first = |k: usize| k.saturating_sub(K - 1);
        let length = |k: usize| T * (k.min(L - 1) + 1 - first(k));
        Self::limbs(
            L + K - 1,
            length,
            #[inline(always)]
            |form, k, term| {
                let t = term % T;
                let j = first(k) + term / T;
                [&X::form(&x[t], form)[j], &X::form(&y[t], form)[k - j]]
            },
        )
    }

    /// [`Multiplier::columns`], gathered into `count + 1` limbs.
    #[inline(always)]
    fn limbs<'a>(
        count: usize,
        length: impl Fn(usize) -> usize,
        term: impl Fn(usize, usize, usize) -> [&'a F64x2; 2],
    ) -> [I64x2; 16] {
        let mut limbs = [MaybeUninit::uninit(); 16];
        let mut carry = I64x2::splat(0);
        X::columns::<W>(
            count,
            length,
            term,
            #[inline(always)]
            |k, column| {
                let limb = MaybeUninit::new(column.low + carry);
                if X::STORES_LIMBS {
                    store(&mut limbs[k], limb)
                } else {
                    limbs[k] = limb
                }
                carry = column.high;
            },
        );
        // SAFETY: `columns` emitted each of the first `count` limbs.
        let limb = |k: usize| unsafe { limbs[k].assume_init_ref() };
        each(|k| match k {
            _ if k >= count => carry,
            _ if X::STORES_LIMBS => load(limb(k)),
            _ => *limb(k),
        })
    }
}
