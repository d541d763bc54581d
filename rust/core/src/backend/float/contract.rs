//! The bounds that a weight multiplies.
//!
//! | Weight 1 | Limbs | Value |
//! |---|---|---|
//! | an element | 2^(W−1) + 2^(64−W) | 1.25·p |
//! | a double-width value | 2·N·2^W | 2·(1.25·p)² |

use super::{F64x2, FloatRing, I64x2, Multiplier, Wide, exp2};
use crate::backend::Modulus;

pub const fn tight_limb(width: u32) -> i64 {
    (1 << (width - 1)) + (1 << (64 - width))
}

pub const fn wide_limb(width: u32, limbs: usize) -> i64 {
    (2 * limbs as i64) << width
}

impl<M: Modulus, X: Multiplier, const W: u32, const N: usize, const L: usize> FloatRing<M, X, W, N, L> {
    /// 1.25·p, in units of the top limb.
    const TOP: f64 = 1.25 / Self::TABLES.top_ratio.lanes()[0];

    #[inline(never)]
    pub(super) fn element_is_bounded(a: &[F64x2; L], weight: u32) -> bool {
        let bound = F64x2::splat((tight_limb(W) * i64::from(weight)) as f64);
        let signs =
            a.iter().fold(I64x2::splat(0), |signs, &v| signs | (bound - v).to_bits() | (bound + v).to_bits());
        Self::is_bounded(signs, a[L - 1].lanes(), a[L - 2].lanes(), Self::TOP * f64::from(weight))
    }

    #[inline(never)]
    pub(super) fn wide_is_bounded(a: &Wide<L>, weight: u32) -> bool {
        let bound = I64x2::splat(wide_limb(W, N) * i64::from(weight));
        let signs =
            a.as_flattened().iter().fold(I64x2::splat(0), |signs, &v| signs | (bound - v) | (bound + v));
        let high = |j: usize| a[1][j].lanes().map(|limb| limb as f64);
        let most = 2.0 * Self::TOP * Self::TOP * exp2(-(W as i32));
        Self::is_bounded(signs, high(L - 1), high(L - 2), most * f64::from(weight))
    }

    /// `signs` is negative where a limb is too large. The value is judged by its top two limbs, in the last vectors.
    #[inline(always)]
    fn is_bounded(signs: I64x2, last: [f64; 2], below: [f64; 2], most: f64) -> bool {
        let fits = |lane: usize| (last[lane] + below[lane] * exp2(-(W as i32))).abs() <= most;
        signs.lanes()[0] | signs.lanes()[1] >= 0 && fits(1) && (fits(0) || !Self::COMPLEX)
    }
}
