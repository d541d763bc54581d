//! Signed-digit forms of public integers.

/// A width-w non-adjacent form (NAF): odd digits below 2^(w−1) in magnitude, with zeros between them.
#[derive(Clone, Copy)]
pub struct Naf {
    digits: [i8; 128],
    len: usize,
}

impl Naf {
    /// The form of 0, which has no digits.
    pub const ZERO: Self = Self { digits: [0; 128], len: 0 };

    /// Recodes a magnitude below 2¹²⁷ − 2⁷, for a width from 2 to 7.
    pub const fn new_vartime(value: i128, width: u32) -> Self {
        let mut naf = Self::ZERO;
        let mut rest = value;
        while rest != 0 {
            if rest & 1 == 1 {
                let digit = (rest as i8) << (8 - width) >> (8 - width);
                naf.digits[naf.len % 128] = digit;
                rest -= digit as i128;
            }
            rest >>= 1;
            naf.len += 1;
        }
        naf
    }

    /// The width-2 form of `|value|`, with a leading 1, 0, −1 shortened to 1, 1.
    pub const fn shortest(value: i128) -> Self {
        let mut naf = Self::new_vartime(value.abs(), 2);
        if naf.len > 2 && naf.digits[naf.len - 3] == -1 {
            naf.len -= 1;
            (naf.digits[naf.len], naf.digits[naf.len - 1], naf.digits[naf.len - 2]) = (0, 1, 1);
        }
        naf
    }

    /// The digits, least significant first. The last is not zero.
    pub const fn digits(&self) -> &[i8] {
        match self.digits.split_at_checked(self.len) {
            Some((digits, _)) => digits,
            None => &self.digits,
        }
    }

    /// How many digits are not zero.
    pub const fn hamming_weight(&self) -> usize {
        let mut weight = 0;
        let mut i = 0;
        while i < self.len {
            weight += (self.digits[i] != 0) as usize;
            i += 1;
        }
        weight
    }
}
