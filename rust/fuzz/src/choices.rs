//! From the fuzzer's bytes to choices, and to the integers at which arithmetic tends to break.

use num_bigint::BigUint;

/// Once the bytes run out, every choice is the first.
pub struct Choices<'a>(pub &'a [u8]);

pub fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}

impl Choices<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    /// For `bound` up to 2¹⁶.
    pub fn below(&mut self, bound: usize) -> usize {
        let high = if bound > 256 { self.byte() } else { 0 };
        usize::from(u16::from_be_bytes([high, self.byte()])) % bound
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// An integer below 2^`bits`, at or just beside a landmark of the modulus or a limb's boundary.
    pub fn integer(&mut self, modulus: &BigUint, bits: usize) -> BigUint {
        let landmark = match self.below(8) {
            0 => BigUint::ZERO,
            1 => modulus * self.below(6),
            2 => modulus / (2 + self.below(3)),
            3 => self.boundary(bits),
            4 => modulus - self.boundary(bits) % modulus,
            5 => (0..4).fold(BigUint::ZERO, |runs, _| runs ^ (power_of_two(self.below(bits + 1)) - 1u8)),
            // Its Montgomery form is at a boundary.
            6 => {
                let radix = power_of_two(modulus.bits().next_multiple_of(64) as usize);
                self.boundary(bits) * radix.modinv(modulus).expect("the modulus is odd") % modulus
            }
            _ => BigUint::from_bytes_le(&(0..bits.div_ceil(8)).map(|_| self.byte()).collect::<Vec<_>>()),
        };
        let offset = *self.pick(&[4u8, 5, 3, 6, 2, 7, 1, 8, 0]);
        (landmark + power_of_two(bits) + offset - 4u8) % power_of_two(bits)
    }

    /// An integer below 2²⁵⁶. Half are built from their parts under the endomorphism, whose eigenvalue is `lambda`.
    /// Halving such a sum puts it where the split's rounding is a tie, and its parts are longest.
    pub fn scalar(&mut self, r: &BigUint, lambda: &BigUint) -> BigUint {
        if !self.flag() {
            return self.integer(r, 256);
        }
        let (count, bits) = *self.pick(&[(4, 2), (2, 128), (4, 64), (2, 127), (4, 66)]);
        let sum = (0..count).fold(BigUint::ZERO, |sum, _| {
            let part = self.integer(r, bits);
            sum * lambda + if self.flag() { r - part } else { part }
        });
        sum * ((r + 1u8) / 2u8).pow(self.flag().into()) % r
    }

    fn boundary(&mut self, bits: usize) -> BigUint {
        let width = *self.pick(&[64, 48, 43, 1]);
        power_of_two(width * self.below(bits / width + 1))
    }
}
