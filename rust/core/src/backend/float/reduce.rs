//! Reduction modulo p in the manner of Barrett's, by a quotient that is estimated in floating point.
//!
//! Montgomery reduction finds one quotient digit after another, and with limb products that take a
//! dozen cycles each, that chain costs more than the products. Here the N² products are independent.

use core::hint::black_box;

use super::tables::Tables;
use super::vector::{each, exp2, load, store};
use super::{F64x2, FloatRing, I64x2, Multiplier, Wide};
use crate::backend::Modulus;

impl<M: Modulus, X: Multiplier, const W: u32, const N: usize, const L: usize> FloatRing<M, X, W, N, L> {
    pub(super) const TABLES: &'static Tables<N, L> = &Tables::new::<M, W>();
    const HALF: i64 = 1 << (W - 1);

    /// Takes a weight up to `LIMITS.sum`, and returns a tight value of magnitude below p.
    #[inline(always)]
    pub(super) fn reduce_sum(a: &[F64x2; L]) -> [F64x2; L] {
        // `black_box` keeps the tables in memory: engines load a vector faster than they build one.
        let tables = black_box(Self::TABLES);
        let q = (Self::limb(a, N - 1) * tables.top_ratio).round(0);
        let x: [F64x2; L] = each(|j| a[j] + q * tables.rows[0][j]);
        let excess: [F64x2; L] = each(|j| x[j].round(W));
        let carries = each(|j| (excess[j] * F64x2::splat(exp2(-(W as i32)))).to_bits());
        each(|j| match j {
            0 if Self::COMPLEX => x[j] - excess[j],
            _ if Self::COMPLEX && j == N - 1 => x[j] + F64x2::from_bits(carries[j - 1]),
            _ => x[j] - excess[j] + F64x2::from_bits(Self::carry_into(j, I64x2::splat(0), &carries)),
        })
    }

    /// Takes a weight up to `LIMITS.wide`, and returns a tight value.
    ///
    /// With the high block carried into digits d₀ … d_(N−1), the value is congruent to
    /// s = low + d₀·2^(W·N) + Σ_(k>0) d_k·row_k. We estimate q ≈ s/p from the digits and return
    /// s − q·p. That is small, so it is computed modulo 2^(W·N), where d₀ drops out.
    #[inline(always)]
    pub(super) fn reduce_wide([low, high]: &Wide<L>) -> [F64x2; L] {
        let tables = black_box(Self::TABLES);
        let (top_of_low, below) = low[L - 1].split(W);
        let digits = Self::carried(high, below, true);

        let ratio = |k: usize| Self::limb(&digits, k) * tables.ratios[k];
        let top_of_low = top_of_low.to_float(Self::HALF);
        let top_of_low = if Self::COMPLEX { top_of_low } else { top_of_low.broadcast(1) };
        // The largest term comes last, so that the others are summed with small rounding errors.
        let mut sums = [top_of_low * tables.top_ratio, ratio(1)];
        unroll!(k < N - 2 => { sums[k % 2] = sums[k % 2] + ratio(k + 2) });
        let q = (sums[0] + sums[1] + ratio(0)).round(0);

        let factors = X::operand::<W, N>(|k| if k == 0 { q } else { Self::limb(&digits, k) });
        let rows = black_box(X::rows::<M, W, N, L>());
        let zero = I64x2::splat(0);
        let mut sums = [zero; L];
        let mut carry = zero;
        X::columns::<W>(
            L,
            |_| N,
            #[inline(always)]
            |form, j, term| {
                let k = (term + 1) % N;
                [&X::form(&factors, form)[k], &X::form(&rows[k], form)[j]]
            },
            #[inline(always)]
            |j, column| {
                store(&mut sums[j], column.low + carry);
                carry = column.high;
            },
        );
        let mut limbs = each(|j| low[j] + load(&sums[j]));
        limbs[0] = limbs[0] + Self::carry_into(0, zero, &[carry; L]);
        Self::carried(&limbs, zero, false)
    }

    /// One round of carries, all at once. The top limb keeps its excess if `whole_top`, or drops it.
    #[inline(always)]
    fn carried(limbs: &[I64x2; L], below: I64x2, whole_top: bool) -> [F64x2; L] {
        let carries = each(|j| limbs[j].split(W).1);
        each(
            #[inline(always)]
            |j| {
                let digit = match limbs[j].split(W).0 {
                    digit if !whole_top || j < L - 1 => digit,
                    _ if Self::COMPLEX => limbs[j] + I64x2::splat(Self::HALF),
                    digit => digit.shuffle::<0, 3>(limbs[j] + I64x2::splat(Self::HALF)),
                };
                (digit + Self::carry_into(j, below, &carries)).to_float(Self::HALF)
            },
        )
    }
}
