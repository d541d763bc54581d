//! One product in each lane, reduced without leaving floating point.
//!
//! The shared kernels keep a double-width value in integers, so that the tower can add up many. A lone product needs no
//! such room. Its limbs fit in doubles, and skipping the conversions saves a fifth to a third of the instructions. The
//! reduction is otherwise that of `float/reduce.rs`. `float/bounds.rs` follows the worst case through it.

use core::hint::black_box;

use super::{chains, dropped};
use crate::backend::Modulus;
use crate::backend::float::{F64x2, Tables, anchor, anchor_value, each, exp2, load, store};

/// A double-width value, as its low limbs and its high limbs.
type Limbs<const N: usize> = [[F64x2; N]; 2];

/// Whether the high limbs must be carried before they are folded. Narrow limbs leave enough room without that.
pub const fn carries_high_limbs(width: u32) -> bool {
    width > 43
}

/// `start` plus the sum of one column's products, as `[low, high]` with the value `low + high·2^W`.
#[inline(always)]
fn column<const W: u32>(start: F64x2, length: usize, term: impl Fn(usize) -> [F64x2; 2]) -> [F64x2; 2] {
    let count = chains(length);
    let mut low = start;
    let mut sums = [anchor(W); 4];
    unroll!(pair < length.div_ceil(2) => {
        let mut next = |t: usize| dropped(&mut sums[t % count], term(t));
        let first = next(2 * pair);
        low = low + if 2 * pair + 1 < length { first + next(2 * pair + 1) } else { first };
    });
    // Scaled down, each sum's anchor becomes `anchor(0)`.
    let mut high = F64x2::splat(-(count as f64) * anchor_value(0));
    unroll!(chain < count => { high = sums[chain].mul_add(F64x2::splat(exp2(-(W as i32))), high) });
    [low, high]
}

/// `addend` plus the 2·N − 1 columns of a product.
#[inline(always)]
fn limbs<const W: u32, const N: usize>(
    addend: &[F64x2; N],
    length: impl Fn(usize) -> usize,
    term: impl Fn(usize, usize) -> [F64x2; 2],
) -> Limbs<N> {
    let mut limbs = [[F64x2::splat(0.0); N]; 2];
    // Adding −0 changes nothing, so the compiler leaves that addition out.
    let mut carry = F64x2::splat(-0.0);
    unroll!(k < 2 * N - 1 => {
        let start = if k < N { carry + addend[k % N] } else { carry };
        [limbs[k / N][k % N], carry] = column::<W>(start, length(k), #[inline(always)] |t| term(k, t));
    });
    limbs[1][N - 1] = carry;
    limbs
}

/// `a·b + addend` in each lane.
#[inline(never)]
pub fn product<const W: u32, const N: usize>(
    a: &[F64x2; N],
    b: &[F64x2; N],
    addend: &[F64x2; N],
) -> Limbs<N> {
    let first = |k: usize| k.saturating_sub(N - 1);
    limbs::<W, N>(addend, |k| k.min(N - 1) + 1 - first(k), |k, t| [a[first(k) + t], b[k - first(k) - t]])
}

/// `a² + addend` in each lane. A column takes each product of different limbs once, with one factor doubled.
#[inline(never)]
pub fn square<const W: u32, const N: usize>(a: &[F64x2; N], addend: &[F64x2; N]) -> Limbs<N> {
    let doubled: [F64x2; N] = each(|j| a[j] + a[j]);
    let first = |k: usize| k.saturating_sub(N - 1);
    limbs::<W, N>(
        addend,
        |k| k / 2 + 1 - first(k),
        #[inline(always)]
        |k, t| {
            let j = first(k) + t;
            [if 2 * j < k { doubled[j] } else { a[j] }, a[k - j]]
        },
    )
}

/// One round of carries, all at once. The top limb keeps its excess if `whole_top`, or drops it.
#[inline(always)]
fn carried<const W: u32, const N: usize>(limbs: &[F64x2; N], whole_top: bool) -> [F64x2; N] {
    let excess: [F64x2; N] = each(|j| limbs[j].round(W));
    each(|j| {
        let digit = if whole_top && j == N - 1 { limbs[j] } else { limbs[j] - excess[j] };
        if j == 0 { digit } else { excess[j - 1].mul_add(F64x2::splat(exp2(-(W as i32))), digit) }
    })
}

/// The tight element for what [`product`] or [`square`] gave.
#[inline(never)]
pub fn reduce<M: Modulus, const W: u32, const N: usize>([low, high]: &Limbs<N>) -> [F64x2; N] {
    let tables = black_box(const { &Tables::<N, N>::new::<M, W>() });
    let digits = if carries_high_limbs(W) { &carried::<W, N>(high, true) } else { high };

    // The largest term comes last, so that the others are summed with small rounding errors.
    let mut sums = [low[N - 1] * tables.top_ratio, digits[1] * tables.ratios[1]];
    unroll!(k < N - 2 => { sums[k % 2] = digits[k + 2].mul_add(tables.ratios[k + 2], sums[k % 2]) });
    let q = digits[0].mul_add(tables.ratios[0], sums[0] + sums[1]).round(0);

    // The volatile accesses keep each row's load beside its use: see `float::load`.
    let mut limbs = [F64x2::splat(0.0); N];
    let carry = &mut F64x2::splat(-0.0);
    unroll!(j < N => {
        let [limb, high] = column::<W>(load(&low[j]) + *carry, N, #[inline(always)] |t| {
            let k = (t + 1) % N;
            [if k == 0 { q } else { digits[k] }, load(&tables.rows[k][j])]
        });
        store(&mut limbs[j], limb);
        *carry = high;
    });
    carried::<W, N>(&each(|j| load(&limbs[j])), false)
}
