//! The bytes through which arguments and results pass.

use crate::numbers::Format;

/// The alignment of a vector. Every argument starts at a multiple of it.
pub const ALIGNMENT: usize = 16;

/// What is left of the scratch area. Taking more than that panics.
pub struct Scratch<'a>(&'a mut [u8]);

impl<'a> Scratch<'a> {
    /// `None` if the bytes are not aligned.
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Option<Self> {
        bytes.as_ptr().addr().is_multiple_of(ALIGNMENT).then_some(Self(bytes))
    }

    /// The next `len` bytes, which start at an aligned address. The padding after them is skipped.
    #[inline(never)]
    pub fn take(&mut self, len: usize) -> &'a mut [u8] {
        let padded = len.checked_next_multiple_of(ALIGNMENT);
        let bytes = padded.and_then(|padded| self.0.split_off_mut(..padded));
        &mut bytes.expect("the scratch area is too short")[..len]
    }

    /// The bytes after the next header, which gives their number.
    #[inline(never)]
    pub fn sized(&mut self) -> &'a mut [u8] {
        let len = self.word() as usize;
        self.take(len)
    }

    /// The next list: the number of its items, and the area that they fill.
    #[inline(never)]
    pub(crate) fn list(&mut self) -> (usize, Self) {
        let [count, size, ..] = self.header().map(|word| u32::from_le_bytes(word) as usize);
        (count, Self(self.take(size)))
    }

    /// The next format.
    #[inline(never)]
    pub(crate) fn format(&mut self) -> Format {
        Format::from_number(self.word())
    }

    /// The next header: four little-endian words.
    pub(crate) fn header(&mut self) -> &'a mut [[u8; 4]; 4] {
        self.take(ALIGNMENT).as_chunks_mut().0.try_into().expect("a header has four words")
    }

    /// The first word of the next header.
    #[inline(never)]
    pub(crate) fn word(&mut self) -> u32 {
        u32::from_le_bytes(self.header()[0])
    }
}
