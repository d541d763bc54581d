//! Where a format keeps its coordinates, so that a case can replace them and leave the flags.

use num_bigint::BigUint;
use optate::{GtFormat, PointFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Point(PointFormat),
    Gt(GtFormat),
}

/// One format on one curve.
pub struct Layout {
    format: Format,
    /// Those of p.
    bits: u64,
    /// Bytes in a coordinate.
    pub width: usize,
}

impl Layout {
    pub fn new(format: Format, p: &BigUint) -> Self {
        use PointFormat::*;
        let (format, width) = match (format, p.bits() > 256) {
            (Format::Point(Evm), true) => (format, 64),
            (Format::Point(Gnark | Arkworks), true) => (Format::Point(Zcash), 48),
            (_, large) => (format, if large { 48 } else { 32 }),
        };
        Self { format, bits: p.bits(), width }
    }

    /// Replaces coordinate number `slot` by a function of it. The result may spill into the flags.
    pub fn change(&self, bytes: &mut [u8], slot: usize, change: impl FnOnce(BigUint) -> BigUint) {
        let has_leading_flag = bytes.len() == 4 * self.width + 1;
        let Some(field) = bytes[usize::from(has_leading_flag)..].chunks_exact_mut(self.width).nth(slot)
        else {
            return;
        };
        let is_little_endian = matches!(
            self.format,
            Format::Point(PointFormat::Arkworks | PointFormat::Mcl) | Format::Gt(GtFormat::LittleEndian)
        );
        let reverse = |field: &mut [u8]| (!is_little_endian).then(|| field.reverse());
        reverse(field);
        let old = BigUint::from_bytes_le(field);
        let flags = &old >> self.bits << self.bits;
        let mut new = (change(old - &flags) | flags).to_bytes_le();
        new.resize(self.width, 0);
        field.copy_from_slice(&new);
        reverse(field);
    }

    /// Writes as many coordinates as fit. They come as x and y with c0 first, or in tower order.
    pub fn write(&self, bytes: &mut [u8], coordinates: &[BigUint]) {
        let is_c1_first = coordinates.len() == 4
            && self.width < 64
            && !matches!(self.format, Format::Point(PointFormat::Arkworks | PointFormat::Mcl));
        for slot in 0..coordinates.len() {
            let index = match self.format {
                Format::Gt(GtFormat::Reversed) => 11 - slot,
                Format::Gt(GtFormat::Blst) => [0, 1, 6, 7, 2, 3, 8, 9, 4, 5, 10, 11][slot],
                _ => slot ^ usize::from(is_c1_first),
            };
            self.change(bytes, slot, |_| coordinates[index].clone());
        }
    }
}
