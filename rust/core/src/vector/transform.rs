//! The fast Fourier transform, as a tree of remainders, for coefficients that are scalars or points.
//!
//! The values of f on a domain are its remainders modulo each x − shift·ωⁱ. Start from f modulo xⁿ − shiftⁿ. A remainder
//! modulo x²ᵐ − t², written low + high·xᵐ, gives those modulo xᵐ − t and xᵐ + t: they are low + t·high and low − t·high.
//! So a *block* of 2m items is split in place by m butterflies, which all have the same *twiddle* t.
//!
//! The tree is walked depth first, so a block that fits in the cache is finished there. The blocks of one depth are met in
//! order, and each one's twiddle is the last one's times one of a few constants. So there is no table of roots, and a
//! shift costs nothing. The values come out in bit-reversed order.

use crate::field::{Element, Field};

/// No transform is deeper.
const MOST_LEVELS: usize = 32;

/// Does a block's butterflies: it gets the low half, the high half and the twiddle.
pub type Butterflies<'a, T, S> = &'a dyn Fn(&mut [T], &mut [T], &Element<S>);

struct Walk<'a, T, S: Field> {
    butterflies: Butterflies<'a, T, S>,
    /// The twiddle of the next block that has 2ᵏ butterflies, at index k.
    twiddles: [Element<S>; MOST_LEVELS],
    /// What takes one block's twiddle to the next one's, by the number of trailing ones in the first one's position.
    ///
    /// Bit k of a position stands for a factor ζ_k, which is a root of unity of order 2^(k+2). Setting bit k and clearing
    /// those below it multiplies by ζ_k/(ζ_0·…·ζ_(k−1)), which is −ζ_k³.
    ratios: [Element<S>; MOST_LEVELS],
}

impl<T, S: Field> Walk<'_, T, S> {
    /// Splits a block down to single items. `position` counts the earlier blocks of its size.
    fn split(&mut self, block: &mut [T], position: usize) {
        let (low, high) = block.split_at_mut(block.len() / 2);
        let twiddle = &mut self.twiddles[low.len().ilog2() as usize];
        (self.butterflies)(low, high, twiddle);
        *twiddle = twiddle.mul(&self.ratios[position.trailing_ones() as usize]);
        if low.len() > 1 {
            self.split(low, 2 * position);
            self.split(high, 2 * position + 1);
        }
    }
}

/// Replaces coefficients by the values at shift·rootⁱ, in bit-reversed order. Their number is the order of `root`.
#[inline(never)]
pub fn transform<T, S: Field>(
    items: &mut [T],
    root: &Element<S>,
    shift: &Element<S>,
    butterflies: Butterflies<T, S>,
) {
    let levels = items.len().ilog2() as usize;
    let mut walk = Walk { butterflies, twiddles: [*shift; _], ratios: [*root; _] };
    let mut zeta = *root;
    for k in 1..levels {
        walk.twiddles[k] = walk.twiddles[k - 1].square();
        let square = zeta.square();
        walk.ratios[levels - 1 - k] = square.mul(&zeta).negated();
        zeta = square;
    }
    if levels > 0 {
        walk.split(items, 0);
    }
}

/// The position at which [`transform`] leaves value `index` of `size`.
pub fn bit_reversed(index: usize, size: usize) -> usize {
    index.reverse_bits().checked_shr(usize::BITS - size.ilog2()).unwrap_or(0)
}

/// Puts the values that [`transform`] leaves in their natural order.
pub fn bit_reverse<T>(items: &mut [T]) {
    for index in 0..items.len() {
        let partner = bit_reversed(index, items.len());
        if index < partner {
            items.swap(index, partner);
        }
    }
}
