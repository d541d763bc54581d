//! Where each format puts a point's coordinates and flags.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::ElementLayout;
use crate::backend::Modulus;
use crate::integer::Uint;
use crate::parameters::{Base, Curve};

/// A byte format for points, named after the library that defines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointFormat {
    /// Zcash's, for BLS12-381.
    Zcash,
    /// gnark-crypto's. On BLS12-381 it is `Zcash`.
    Gnark,
    /// arkworks'. On BLS12-381 it is `Zcash`.
    Arkworks,
    /// mcl's.
    Mcl,
    /// The format of EIP-196, EIP-197 and EIP-2537, which is never compressed.
    Evm,
    /// The format of Cloudflare's bn256 for Go, with the compression of Dusk's fork.
    Go,
}

/// One format, compressed or not, for one group.
#[derive(Clone, Copy)]
pub(super) struct PointLayout {
    pub element: ElementLayout,
    /// Bytes in one field element.
    element_len: usize,
    /// Where x starts.
    start: usize,
    pub len: usize,
    /// Which byte holds the flag, and which of its bits.
    pub flag_at: usize,
    pub mask: u8,
    /// The flag for the identity, for the lesser y and for the greater.
    pub flags: [u8; 3],
    /// Whether "greater" means odd instead of above (p − 1)/2.
    by_parity: bool,
    /// Whether the identity is the flag byte alone.
    pub short_identity: bool,
}

impl PointLayout {
    /// `None` if the format has no such form, or needs more spare bits than the curve has.
    #[inline(never)]
    pub fn new<C: Curve>(format: PointFormat, compressed: bool, degree: usize) -> Option<Self> {
        use PointFormat::*;
        let large = Base::<C>::BITS > 256;
        let format = if large && matches!(format, Gnark | Arkworks) { Zcash } else { format };
        let (mask, flags) = match (format, compressed) {
            (Zcash, true) => (0xe0, [0xc0, 0x80, 0xa0]),
            (Zcash, false) => (0xe0, [0x40, 0, 0]),
            (Gnark, true) => (0xc0, [0x40, 0x80, 0xc0]),
            (Arkworks, _) => (0xc0, [0x40, 0, 0x80]),
            (Mcl, true) => (0x80, [0, 0, 0x80]),
            (Evm, true) => return None,
            (Go, true) => (0xff, [0, 0, 1]),
            (Go, false) if degree == 2 => (0xff, [0, 1, 1]),
            (Gnark | Mcl | Evm | Go, false) => (0u8, [0; 3]),
        };
        let element = match format {
            Arkworks | Mcl => ElementLayout::new::<C>(true, false),
            Evm if large => ElementLayout { width: 64, ..ElementLayout::new::<C>(false, false) },
            Zcash | Gnark | Evm | Go => ElementLayout::new::<C>(false, true),
        };
        let own_byte = mask == 0xff;
        if !own_byte && mask.count_ones() as usize > 8 * element.width - Base::<C>::BITS {
            return None;
        }
        let element_len = degree * element.width;
        let len = if compressed { element_len } else { 2 * element_len } + usize::from(own_byte);
        let short_identity = own_byte && !compressed;
        let flag_at = if element.little_endian || (own_byte && compressed) { len - 1 } else { 0 };
        let start = usize::from(short_identity);
        let by_parity = format == Mcl;
        Some(Self { element, element_len, start, len, flag_at, mask, flags, by_parity, short_identity })
    }

    /// The flag of a point other than the identity. In Fp2, c1 decides unless it is zero.
    pub fn flag<C: Curve>(&self, [c0, c1]: &[Uint; 2]) -> u8 {
        let above_half = |c| Choice::from(u8::from(const { Base::<C>::P.div_word(2) }.is_below(c)));
        let greater = match self.by_parity {
            true => Choice::from(c0.0[0] as u8 & 1),
            false => above_half(c1) | (above_half(c0) & c1.0.ct_eq(&Uint::ZERO.0)),
        };
        u8::conditional_select(&self.flags[1], &self.flags[2], greater)
    }

    /// The bytes of x (`index` 0) or y (1).
    pub fn coordinate<'a>(&self, bytes: &'a mut [u8], index: usize) -> &'a mut [u8] {
        let start = self.start + index * self.element_len;
        bytes.get_mut(start..start + self.element_len).unwrap_or_default()
    }
}
