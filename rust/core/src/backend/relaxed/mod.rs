//! Limb products by fused multiply-add, from WebAssembly's relaxed SIMD.

pub(super) mod direct;

use super::float::{Column, F64x2, Multiplier, Tables, anchor, each};
use super::{Limits, Modulus};

/// The fastest WebAssembly back end. It is correct only where `f64x2.relaxed_madd` is fused.
#[derive(Clone, Copy, Debug)]
pub struct Relaxed;

impl Multiplier for Relaxed {
    type Operand<const L: usize> = [F64x2; L];

    const LIMITS_256: Limits = Limits { sum: 512, product: 128, square: 8, wide: 2048 };
    const LIMITS_384: Limits = Limits { sum: 24, product: 7, square: 1, wide: 144 };
    const HAS_DIRECT_PRODUCT: bool = true;
    const STORES_LIMBS: bool = false;

    #[inline(always)]
    fn operand<const W: u32, const L: usize>(limbs: impl Fn(usize) -> F64x2) -> [F64x2; L] {
        each(limbs)
    }

    #[inline(always)]
    fn rows<M: Modulus, const W: u32, const N: usize, const L: usize>() -> &'static [[F64x2; L]; N] {
        const { &Tables::<N, L>::new::<M, W>().rows }
    }

    #[inline(always)]
    fn form<const L: usize>(operand: &[F64x2; L], _: usize) -> &[F64x2; L] {
        operand
    }

    #[inline(always)]
    fn columns<'a, const W: u32>(
        count: usize,
        length: impl Fn(usize) -> usize,
        term: impl Fn(usize, usize, usize) -> [&'a F64x2; 2],
        mut emit: impl FnMut(usize, Column),
    ) {
        unroll!(k < count => { emit(k, column::<W>(length(k), #[inline(always)] |t| term(0, k, t))) });
    }

    #[inline(always)]
    fn lane_mul_add<M: Modulus, const W: u32, const N: usize>(
        a: &[F64x2; N],
        b: &[F64x2; N],
        addend: &[F64x2; N],
    ) -> [F64x2; N] {
        direct::reduce::<M, W, N>(&direct::product::<W, N>(a, b, addend))
    }

    #[inline(always)]
    fn lane_square_add<M: Modulus, const W: u32, const N: usize>(
        a: &[F64x2; N],
        addend: &[F64x2; N],
    ) -> [F64x2; N] {
        direct::reduce::<M, W, N>(&direct::square::<W, N>(a, addend))
    }

    #[cfg(test)]
    fn column_bounds(width: u32, terms: &[[u128; 2]]) -> Option<[u128; 2]> {
        let rounding = 1 << (width - 1);
        let chains = chains(terms.len());
        let sum =
            |chain| terms.iter().skip(chain).step_by(chains).map(|[x, y]| x * y + rounding).sum::<u128>();
        let low = terms.len() as u128 * rounding;
        let exact = (0..chains).all(|chain| sum(chain) <= 1 << (51 + width)) && low <= 1 << 51;
        exact.then(|| [low, (0..chains).map(sum).sum::<u128>() >> width])
    }
}

/// How many running sums share a column of this length.
pub(super) const fn chains(length: usize) -> usize {
    match length {
        0..=3 => 1,
        4..=8 => 2,
        _ => 4,
    }
}

/// Adds a product to a running sum, and returns what the rounding dropped.
#[inline(always)]
fn dropped(sum: &mut F64x2, [x, y]: [F64x2; 2]) -> F64x2 {
    let before = core::mem::replace(sum, x.mul_add(y, *sum));
    x.mul_add(y, before - *sum)
}

/// The exact sum of one column's products.
///
/// A running sum near `anchor(W)` takes each product rounded to a multiple of 2^W, and a second
/// fused operation recovers what the rounding dropped. The terms take turns among several such
/// sums, which shortens the chain of dependent operations and adds headroom.
///
/// Exact while each running sum stays within 2^(51+W) of its anchor, and the dropped parts, each
/// at most 2^(W−1), total at most 2⁵¹.
#[inline(always)]
fn column<'a, const W: u32>(length: usize, term: impl Fn(usize) -> [&'a F64x2; 2]) -> Column {
    let mut low = anchor(0);
    let mut high = [anchor(W); 4];
    let mut next = |t: usize| {
        let [&x, &y] = term(t);
        dropped(&mut high[t % chains(length)], [x, y])
    };
    unroll!(pair < length.div_ceil(2) => {
        let first = next(2 * pair);
        low = low + if 2 * pair + 1 < length { first + next(2 * pair + 1) } else { first };
    });
    let [a, b, c, d] = each(|chain| high[chain].offset(W));
    Column { low: low.offset(0), high: (a + b) + (c + d) }
}
