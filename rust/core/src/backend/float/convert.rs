//! Between plain integers and signed limbs.

use super::F64x2;
use crate::backend::Modulus;
use crate::integer::Uint;

/// The limbs in [−2^(W−1), 2^(W−1)) of a two's complement `value` of magnitude below 2^(W·N−1).
#[inline(always)]
pub const fn balanced_limbs<const W: u32, const N: usize>(value: &Uint) -> [f64; N] {
    let mut limbs = [0.0; N];
    let mut carry = 0;
    let mut i = 0;
    while i < N {
        let digit = value.bits(W as usize * i, W as usize) as i64 + carry;
        carry = (digit + (1 << (W - 1))) >> W;
        limbs[i] = (digit - (carry << W)) as f64;
        i += 1;
    }
    limbs
}

/// Limbs in the layout of Fp.
#[inline(always)]
pub const fn real<const N: usize, const H: usize>(limbs: &[f64; N]) -> [F64x2; H] {
    let mut vectors = [F64x2::splat(0.0); H];
    let mut j = 0;
    while j < H {
        vectors[j] = F64x2::new([limbs[j], limbs[j + H]]);
        j += 1;
    }
    vectors
}

/// Two residues in the layout of Fp2.
pub const fn complex<const W: u32, const N: usize>([c0, c1]: &[Uint; 2]) -> [F64x2; N] {
    let c0 = balanced_limbs::<W, N>(c0);
    let c1 = balanced_limbs::<W, N>(c1);
    let mut vectors = [F64x2::splat(0.0); N];
    let mut j = 0;
    while j < N {
        vectors[j] = F64x2::new([c0[j], c1[j]]);
        j += 1;
    }
    vectors
}

/// The residue in [0, p) of a value of magnitude below p.
#[inline(always)]
pub fn canonical<M: Modulus, const W: u32, const N: usize, const H: usize>(a: &[F64x2; H]) -> Uint {
    let width = W as usize;
    let mut limbs = [0i64; N];
    unroll!(j < H => { [limbs[j], limbs[j + H]] = (a[j] + super::anchor(0)).offset(0).lanes() });
    let sign = limbs.iter().fold(0, |carry, limb| (limb + carry) >> W);
    let negative = core::hint::black_box(sign);
    let mut value = Uint::ZERO;
    let mut digit = 0;
    unroll!(i < N => {
        digit = (digit >> W) + limbs[i] + (M::P.bits(width * i, width) as i64 & negative);
        value.set_bits(width * i, digit as u64 & ((1 << W) - 1));
    });
    value
}
