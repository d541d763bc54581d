//! A 384-bit unsigned integer whose arithmetic also runs at compile time.

const WORDS: usize = 6;

/// An integer modulo 2³⁸⁴, least significant word first: wide enough for every curve.
///
/// Arithmetic wraps, so a negative number is its two's complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uint(pub [u64; WORDS]);

impl Uint {
    /// The number of 64-bit words.
    pub const WORDS: usize = WORDS;
    /// 0.
    pub const ZERO: Self = Self::new(0);
    /// 1.
    pub const ONE: Self = Self::new(1);

    /// The two's complement of `value`.
    pub const fn new(value: i128) -> Self {
        let mut words = [(value >> 127) as u64; WORDS];
        words[0] = value as u64;
        words[1] = (value >> 64) as u64;
        Self(words)
    }

    /// Parses a constant written in lower-case hexadecimal.
    pub(crate) const fn from_hex(hex: &str) -> Self {
        let digits = hex.as_bytes();
        let mut words = [0; WORDS];
        let mut i = 0;
        while i < digits.len() {
            let digit = match digits[digits.len() - 1 - i] {
                c @ b'0'..=b'9' => c - b'0',
                c @ b'a'..=b'f' => c - b'a' + 10,
                _ => panic!("not a hexadecimal digit"),
            };
            words[i / 16] |= (digit as u64) << (4 * (i % 16));
            i += 1;
        }
        Self(words)
    }

    /// Reads the last 48 of the big-endian `bytes`, or all of them if there are fewer.
    #[inline]
    pub fn from_be_bytes(bytes: &[u8]) -> Self {
        let (head, chunks) = bytes.as_rchunks();
        let mut words = [0; WORDS];
        let mut top = words.iter_mut();
        for (chunk, word) in chunks.iter().rev().zip(&mut top) {
            *word = u64::from_be_bytes(*chunk);
        }
        if let Some(word) = top.next() {
            *word = head.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        }
        Self(words)
    }

    /// Writes big-endian to the last 48 bytes of `out`, or fewer. Its length is a multiple of 8.
    #[inline]
    pub fn write_be_bytes(&self, out: &mut [u8]) {
        debug_assert!(out.len().is_multiple_of(8));
        for (word, chunk) in self.0.iter().zip(out.as_rchunks_mut().1.iter_mut().rev()) {
            *chunk = word.to_be_bytes();
        }
    }

    /// Reads at most 48 little-endian bytes. Their number is a multiple of 8.
    #[inline]
    pub(crate) fn from_le_bytes(bytes: &[u8]) -> Self {
        let mut words = [0; WORDS];
        words
            .iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(word, chunk)| *word = u64::from_le_bytes(*chunk));
        Self(words)
    }

    /// Writes the low words, little-endian, to at most 48 bytes. Their number is a multiple of 8.
    #[inline]
    pub(crate) fn write_le_bytes(&self, out: &mut [u8]) {
        self.0.iter().zip(out.as_chunks_mut().0).for_each(|(word, chunk)| *chunk = word.to_le_bytes());
    }

    /// The polynomial with these coefficients, highest degree first, at `x`.
    pub(crate) const fn polynomial(coefficients: &[i128], x: i128) -> Self {
        let mut value = Self::ZERO;
        let mut i = 0;
        while i < coefficients.len() {
            value = value.wrapping_mul(&Self::new(x)).wrapping_add(&Self::new(coefficients[i]));
            i += 1;
        }
        value
    }

    /// The sum, and whether it wrapped.
    pub const fn overflowing_add(&self, other: &Self) -> (Self, bool) {
        let mut words = [0; WORDS];
        let mut carry = 0;
        let mut i = 0;
        while i < WORDS {
            let sum = self.0[i] as u128 + other.0[i] as u128 + carry;
            (words[i], carry) = (sum as u64, sum >> 64);
            i += 1;
        }
        (Self(words), carry != 0)
    }

    /// The difference, and whether `self < other`.
    pub const fn overflowing_sub(&self, other: &Self) -> (Self, bool) {
        let mut words = [0; WORDS];
        let mut borrow = 0;
        let mut i = 0;
        while i < WORDS {
            let difference = self.0[i] as i128 - other.0[i] as i128 + borrow;
            (words[i], borrow) = (difference as u64, difference >> 64);
            i += 1;
        }
        (Self(words), borrow != 0)
    }

    /// The sum modulo 2³⁸⁴.
    pub const fn wrapping_add(&self, other: &Self) -> Self {
        self.overflowing_add(other).0
    }

    /// The difference modulo 2³⁸⁴.
    pub const fn wrapping_sub(&self, other: &Self) -> Self {
        self.overflowing_sub(other).0
    }

    /// The product modulo 2³⁸⁴.
    pub const fn wrapping_mul(&self, other: &Self) -> Self {
        let mut words = [0; WORDS];
        let mut i = 0;
        while i < WORDS {
            let mut carry = 0;
            let mut j = 0;
            while i + j < WORDS {
                let sum = self.0[i] as u128 * other.0[j] as u128 + words[i + j] as u128 + carry;
                (words[i + j], carry) = (sum as u64, sum >> 64);
                j += 1;
            }
            i += 1;
        }
        Self(words)
    }

    /// The negative modulo 2³⁸⁴.
    pub const fn wrapping_neg(&self) -> Self {
        Self::ZERO.wrapping_sub(self)
    }

    /// `self / divisor` times 2³⁸⁴, rounded down, for `self < divisor < 2³⁸³`. For constants.
    pub(crate) const fn fraction_of(&self, divisor: &Self) -> Self {
        let mut remainder = *self;
        let mut fraction = Self::ZERO;
        let mut i = 64 * WORDS;
        while i > 0 {
            i -= 1;
            remainder = remainder.wrapping_add(&remainder);
            if let (difference, false) = remainder.overflowing_sub(divisor) {
                remainder = difference;
                fraction.set_bits(i, 1);
            }
        }
        fraction
    }

    /// Whether the two's complement value is negative.
    pub(crate) const fn is_negative(&self) -> bool {
        self.0[WORDS - 1] >> 63 == 1
    }

    /// The magnitude of the two's complement value.
    pub(crate) const fn abs_vartime(&self) -> Self {
        if self.is_negative() { self.wrapping_neg() } else { *self }
    }

    /// The low 128 bits.
    pub(crate) const fn low_u128(&self) -> u128 {
        (self.0[1] as u128) << 64 | self.0[0] as u128
    }

    /// The quotient, rounded down. For constants: division takes variable time.
    pub(crate) const fn div_word(&self, divisor: u64) -> Self {
        let mut words = [0; WORDS];
        let mut remainder = 0;
        let mut i = WORDS;
        while i > 0 {
            i -= 1;
            let dividend = remainder << 64 | self.0[i] as u128;
            (words[i], remainder) = ((dividend / divisor as u128) as u64, dividend % divisor as u128);
        }
        Self(words)
    }

    /// Whether `self < other`.
    pub const fn is_below(&self, other: &Self) -> bool {
        self.overflowing_sub(other).1
    }

    /// The `count < 64` bits from position `start` up; those past the top read as zero.
    #[inline(always)]
    pub const fn bits(&self, start: usize, count: usize) -> u64 {
        let index = start / 64;
        let shift = start % 64;
        let low = if index < WORDS { self.0[index] >> shift } else { 0 };
        let high = if index + 1 < WORDS && shift != 0 { self.0[index + 1] << (64 - shift) } else { 0 };
        (low | high) & ((1 << count) - 1)
    }

    /// Sets the bits of `value << start`, dropping those past the top.
    #[inline(always)]
    pub(crate) const fn set_bits(&mut self, start: usize, value: u64) {
        let index = start / 64;
        let shift = start % 64;
        if index < WORDS {
            self.0[index] |= value << shift;
        }
        if index + 1 < WORDS && shift != 0 {
            self.0[index + 1] |= value >> (64 - shift);
        }
    }

    /// The length in bits, in time that depends on it.
    pub const fn bit_length_vartime(&self) -> usize {
        let mut i = WORDS;
        while i > 0 {
            i -= 1;
            if self.0[i] != 0 {
                return 64 * i + 64 - self.0[i].leading_zeros() as usize;
            }
        }
        0
    }

    /// The inverse of an odd `self` modulo 2⁶⁴. Each Newton step doubles the three correct bits.
    pub(crate) const fn word_inverse(&self) -> u64 {
        let mut inverse = self.0[0];
        let mut step = 0;
        while step < 5 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(self.0[0].wrapping_mul(inverse)));
            step += 1;
        }
        inverse
    }
}
