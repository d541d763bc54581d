//! Limb products in plain double arithmetic, for engines with SIMD but no fused multiply-add.
//!
//! The integer alternative, `i64x2.extmul`, costs V8 two shuffles a product on x86.

use core::hint::black_box;
use core::mem::MaybeUninit;

use super::float::{Column, F64x2, Multiplier, Tables, anchor, anchor_value, each, exp2, load};
use super::{Limits, Modulus};

/// The WebAssembly back end for every engine with 128-bit SIMD.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Multiplier for Simd128 {
    /// A limb `low + high·2^⌈W/2⌉` as `[low, high, low + high]`.
    type Operand<const L: usize> = [[F64x2; L]; 3];

    const LIMITS_256: Limits = Limits { sum: 512, product: 64, square: 4, wide: 2048 };
    const LIMITS_384: Limits = Limits { sum: 24, product: 2, square: 1, wide: 96 };
    const STORES_LIMBS: bool = true;

    #[inline(always)]
    fn operand<const W: u32, const L: usize>(limbs: impl Fn(usize) -> F64x2) -> [[F64x2; L]; 3] {
        let half = W.div_ceil(2);
        let mut forms = [[F64x2::splat(0.0); L]; 3];
        unroll!(j < L => {
            let rounded = limbs(j).round(half);
            let low = limbs(j) - rounded;
            let high = rounded * F64x2::splat(exp2(-(half as i32)));
            [forms[0][j], forms[1][j], forms[2][j]] = [low, high, low + high];
        });
        forms
    }

    #[inline(always)]
    fn rows<M: Modulus, const W: u32, const N: usize, const L: usize>() -> &'static [[[F64x2; L]; 3]; N] {
        const { &constant_operands(&Tables::<N, L>::new::<M, W>().rows, W.div_ceil(2)) }
    }

    #[inline(always)]
    fn form<const L: usize>(operand: &[[F64x2; L]; 3], form: usize) -> &[F64x2; L] {
        &operand[form]
    }

    /// Karatsuba on half limbs, whose products fit a double: three multiplications a term.
    ///
    /// Exact while each of the three sums is at most 2⁵³, and the two parts of the result at most 2⁵¹.
    #[inline(always)]
    fn columns<'a, const W: u32>(
        count: usize,
        length: impl Fn(usize) -> usize,
        term: impl Fn(usize, usize, usize) -> [&'a F64x2; 2],
        mut emit: impl FnMut(usize, Column),
    ) {
        let mut sums = [[MaybeUninit::<F64x2>::uninit(); 16]; 3];
        for form in 0..3 {
            // Opaque, so that each access is a fixed offset from a pointer, and the loop stays a loop.
            let form = black_box(form).min(2);
            unroll!(k < count => { sums[form][k].write(dot(length(k), #[inline(always)] |t| term(form, k, t))); });
        }
        // SAFETY: the loop wrote the first `count` sums of each form.
        let sum = |form: usize, k: usize| load(unsafe { sums[form][k].assume_init_ref() });
        unroll!(k < count => { emit(k, recombine::<W>(each(|form| sum(form, k)))) });
    }

    #[cfg(test)]
    fn column_bounds(width: u32, terms: &[[u128; 2]]) -> Option<[u128; 2]> {
        let half = width.div_ceil(2);
        let low = 1 << (half - 1);
        let high = |x: u128| (x >> half) + 1;
        let lows = terms.len() as u128 * low * low;
        let highs: u128 = terms.iter().map(|&[x, y]| high(x) * high(y)).sum();
        let sums: u128 = terms.iter().map(|&[x, y]| (low + high(x)) * (low + high(y))).sum();
        let middle = sums - lows - highs;
        let low = lows + (1 << (width - 1));
        let high = highs << (2 * half - width);
        (sums <= 1 << 53 && low.max(high) <= 1 << 51).then(|| [low, high + (middle >> (width - half)) + 1])
    }
}

/// The sum of the products in one column, of one form.
#[inline(always)]
fn dot<'a>(length: usize, term: impl Fn(usize) -> [&'a F64x2; 2]) -> F64x2 {
    let product = |t: usize| *term(t)[0] * load(term(t)[1]);
    let mut sum = F64x2::splat(-0.0);
    unroll!(pair < length.div_ceil(2) => {
        let first = product(2 * pair);
        sum = sum + if 2 * pair + 1 < length { first + product(2 * pair + 1) } else { first };
    });
    sum
}

/// The column `lows + (sums − lows − highs)·2^half + highs·2^(2·half)`.
#[inline(always)]
fn recombine<const W: u32>([lows, highs, sums]: [F64x2; 3]) -> Column {
    let half = W.div_ceil(2);
    let middle = sums - lows - highs;
    let anchored = middle + anchor(W - half);
    let rest = middle - (anchored - anchor(W - half));
    let low = lows + rest * F64x2::splat(exp2(half as i32)) + anchor(0);
    let high = highs * F64x2::splat(exp2((2 * half - W) as i32)) + anchor(0);
    Column { low: low.offset(0), high: high.offset(0) + anchored.offset(W - half) }
}

/// Splits each row of constants into Karatsuba's three forms, as `operand` does, but at compile time.
const fn constant_operands<const N: usize, const L: usize>(
    rows: &[[F64x2; L]; N],
    half: u32,
) -> [[[F64x2; L]; 3]; N] {
    let offset = anchor_value(half);
    let unit = exp2(half as i32);
    let mut operands = [[[F64x2::splat(0.0); L]; 3]; N];
    let mut i = 0;
    while i < N * L {
        let forms = &mut operands[i / L];
        let j = i % L;
        let [a, b] = rows[i / L][j].lanes();
        let a_high = ((a + offset) - offset) / unit;
        let b_high = ((b + offset) - offset) / unit;
        let a_low = a - a_high * unit;
        let b_low = b - b_high * unit;
        forms[0][j] = F64x2::new([a_low, b_low]);
        forms[1][j] = F64x2::new([a_high, b_high]);
        forms[2][j] = F64x2::new([a_low + a_high, b_low + b_high]);
        i += 1;
    }
    operands
}
