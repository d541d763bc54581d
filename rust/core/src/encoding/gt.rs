//! Elements of GT as bytes: C0 + C1·w in full, or compressed on the torus T₂ to (C0 + 1)/C1.

use super::{ElementLayout, Halves, MAX_BYTES, is_zero};
use crate::Error;
use crate::field::{Fp6, Fp12, PlainField, Quadratic};
use crate::group::Gt;
use crate::parameters::Curve;

/// A layout of the coefficients of GT. In tower order, the coefficient of wᵃ·vᵇ·iᶜ has the index 6a + 2b + c.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GtFormat {
    /// Tower order, big-endian: the IETF draft's and noble's.
    Tower,
    /// Tower order reversed, big-endian: gnark-crypto's and Go's.
    Reversed,
    /// Tower order, little-endian: arkworks' and mcl's.
    LittleEndian,
    /// By rising power of w, big-endian: blst's.
    Blst,
}

impl GtFormat {
    fn layout<C: Curve>(self) -> ElementLayout {
        ElementLayout::new::<C>(self == Self::LittleEndian, self == Self::Reversed)
    }

    /// Which Fp2 coefficient comes at `position`, as the (a, b) of wᵃ·vᵇ, when `parts` elements of Fp6 are written.
    fn coefficient(self, position: usize, parts: usize) -> (usize, usize) {
        let index = match self {
            Self::Reversed => 3 * parts - 1 - position,
            Self::Blst if parts == 2 => position % 2 * 3 + position / 2,
            _ => position,
        };
        (index / 3 % 2, index % 3)
    }
}

impl<C: Curve> Gt<C> {
    /// The length of an encoding.
    pub const fn encoded_len(compressed: bool) -> usize {
        ElementLayout::new::<C>(false, false).width * if compressed { 6 } else { 12 }
    }

    /// Writes the element to the start of `out`, and returns the length.
    #[inline(never)]
    pub fn encode(&self, format: GtFormat, compressed: bool, out: &mut [u8; MAX_BYTES]) -> usize {
        let mut value = self.as_fp12().0;
        if compressed {
            // Only the identity has C1 = 0, whose "inverse" makes the quotient zero.
            value[0] = value[0].plus(&Fp6::one()).mul(&value[1].invert());
        }
        let layout = format.layout::<C>();
        let parts = 2 - usize::from(compressed);
        for (position, chunk) in out.chunks_exact_mut(2 * layout.width).take(3 * parts).enumerate() {
            let (a, b) = format.coefficient(position, parts);
            layout.write(&Quadratic::coordinates(&value[a].0[b]), 2, chunk);
        }
        Self::encoded_len(compressed)
    }

    /// Reads an element, telling compressed from uncompressed by length.
    pub fn decode_vartime(bytes: &[u8], format: GtFormat) -> Result<Self, Error> {
        Self::decode_with_vartime(bytes, format, Halves::InOrder)
    }

    /// Reads an element, compressed or not, taking the two halves of each Fp2 coefficient as `halves` says.
    #[inline(never)]
    pub fn decode_with_vartime(bytes: &[u8], format: GtFormat, halves: Halves) -> Result<Self, Error> {
        let compressed = bytes.len() == Self::encoded_len(true);
        if bytes.len() != Self::encoded_len(compressed) {
            return Err(Error::Length);
        }
        if compressed && is_zero(bytes) {
            return Ok(Self::one());
        }
        let layout = format.layout::<C>();
        let parts = 2 - usize::from(compressed);
        let mut value = Fp12([Fp6::ZERO, Fp6::one()]);
        for (position, chunk) in bytes.chunks_exact(2 * layout.width).enumerate() {
            let (a, b) = format.coefficient(position, parts);
            value.0[a].0[b] = layout.with(halves).read(chunk)?;
        }
        if compressed {
            // `value` is g + w, and the element is (g + w)/(g − w).
            value = value.mul(&value.conjugated().invert());
        }
        Self::from_fp12_vartime(&value)
    }
}
