//! Byte formats, as `docs/formats.md` describes them.
//!
//! Encoding is constant time. Decoding checks range, curve and subgroup, and accepts only bytes that
//! encoding would write. Its time shows whether, and why, it refuses, and whether the value is the identity.

mod gt;
mod layout;
mod point;

pub use self::gt::GtFormat;
pub use self::layout::PointFormat;
pub use self::point::ItemError;
use crate::Error;
use crate::backend::Modulus;
use crate::field::{Element, PlainField};
use crate::integer::Uint;
use crate::parameters::{Base, Curve};

/// The longest encoding of any value.
pub const MAX_BYTES: usize = 576;

/// How to read the two halves of an Fp2 value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halves {
    /// As the format defines.
    InOrder,
    /// The other way round, which is a common mistake: for explaining why bytes were refused.
    Swapped,
}

/// How the coordinates of one field element are laid out.
#[derive(Clone, Copy)]
struct ElementLayout {
    /// Bytes in each coordinate.
    width: usize,
    little_endian: bool,
    c1_first: bool,
}

impl ElementLayout {
    const fn new<C: Curve>(little_endian: bool, c1_first: bool) -> Self {
        Self { width: Base::<C>::BITS.div_ceil(8), little_endian, c1_first }
    }

    fn with(self, halves: Halves) -> Self {
        Self { c1_first: self.c1_first ^ (halves == Halves::Swapped), ..self }
    }

    /// Which coordinate comes at `position` among `degree`.
    fn coordinate(self, position: usize, degree: usize) -> usize {
        (position ^ usize::from(self.c1_first)) % degree % 2
    }

    /// Fills `out`, which is one element long.
    #[inline(never)]
    fn write(self, coordinates: &[Uint; 2], degree: usize, out: &mut [u8]) {
        for (position, chunk) in out.chunks_exact_mut(self.width.max(1)).enumerate() {
            chunk.fill(0);
            coordinates[self.coordinate(position, degree.max(1))].write_be_bytes(chunk);
            if self.little_endian {
                chunk.reverse();
            }
        }
    }

    /// Reads `bytes`, which are one element long.
    #[inline(never)]
    fn read<F: PlainField>(self, bytes: &[u8]) -> Result<Element<F>, Error> {
        let mut coordinates = [Uint::ZERO; 2];
        for (position, chunk) in bytes.chunks_exact(self.width.max(1)).enumerate() {
            let mut big_endian = [0; 64];
            let digits = &mut big_endian[64 - chunk.len()..];
            digits.copy_from_slice(chunk);
            if self.little_endian {
                digits.reverse();
            }
            let value = Uint::from_be_bytes(&big_endian);
            if !is_zero(&big_endian[..16]) || !value.is_below(&F::CHARACTERISTIC) {
                return Err(Error::Range);
            }
            coordinates[self.coordinate(position, F::DEGREE)] = value;
        }
        Ok(F::from_coordinates(&coordinates))
    }
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().fold(0, |bits, byte| bits | byte) == 0
}
