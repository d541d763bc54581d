//! Digits in base 8 for the numbers a + b·ω, where ω is a cube root of unity.
//!
//! In each group, multiplying by one of the six units ±1, ±ω, ±ω² costs little. Up to a unit, the 63 non-zero
//! residues modulo 8 are eleven numbers. So a table of eleven multiples serves six bits of a scalar at a time.

use core::hint::black_box;

use subtle::{Choice, ConstantTimeEq};

use super::Group;

/// The multiples of an element by each of `ENTRIES`.
pub type Row<G> = [G; 11];

/// The least a + b·ω in each class of residues, as (a, b). None is longer than √19, and with the units they
/// give every number shorter than 4.
const ENTRIES: Row<(i8, i8)> =
    [(1, 0), (2, 0), (3, 0), (4, 0), (2, 1), (3, 1), (4, 1), (3, 2), (4, 2), (5, 2), (4, 3)];

/// The row of `x`.
#[inline(never)]
pub fn row<G: Group>(x: &G) -> Row<G> {
    let mut row = [*x; _];
    let mut omega = *x;
    omega.mul_by_omega([Choice::from(1), Choice::from(0)]);
    // An entry is twice an earlier one, or an earlier one plus 1 or ω.
    for (i, &(a, b)) in ENTRIES.iter().enumerate().skip(1) {
        let earlier = |wanted| ENTRIES[..i].iter().position(|&entry| entry == wanted).map(|j| &row[j]);
        row[i] = match (earlier((a / 2, b / 2)), earlier((a - 1, b)), earlier((a, b - 1))) {
            (Some(half), ..) if (a | b) % 2 == 0 => half.double(),
            (_, Some(entry), _) => entry.add(x),
            (.., entry) => entry.expect("the entries are connected").add(&omega),
        };
    }
    row
}

/// Zero, or a unit times an entry. Bits 0 to 3 count the entry from 1; bits 4 to 6 stand for the factors ω, ω²
/// and −1; and bits 7 and 8 say whether the digit's a and b are negative.
#[derive(Clone, Copy, Default)]
pub struct Digit(u16);

/// Bit 8·a + b of plane i is bit i of the digit for the residue a + b·ω. Shifting a word reads no secret address.
const PLANES: [u64; 9] = {
    let mut planes = [0; 9];
    let mut taken = 1u64;
    let mut i = 0;
    while i < 6 * ENTRIES.len() {
        let entry = i / 6;
        let negative = i % 6 / 3;
        let turns = i % 3;
        let (a, b) = ENTRIES[entry];
        let (a, b) = [(a, b), (-b, a - b), (b - a, -a)][turns];
        let (a, b) = [(a, b), (-a, -b)][negative];
        let digit =
            (entry + 1) | turns << 4 | negative << 6 | ((a < 0) as usize) << 7 | ((b < 0) as usize) << 8;
        let residue = 1 << (8 * (a & 7) + (b & 7));
        let mut bit = 0;
        while bit < planes.len() && taken & residue == 0 {
            planes[bit] |= residue * (digit >> bit & 1) as u64;
            bit += 1;
        }
        taken |= residue;
        i += 1;
    }
    assert!(taken == u64::MAX, "every residue modulo 8 must have a digit");
    planes
};

/// The digits of any scalar's parts fit in this many.
pub const MAX_DIGITS: usize = 43;

/// How many digits a + b·ω needs if |a| and |b| are at most half of `bound`.
///
/// A step divides by 8 after a change of at most √19, so n − 1 steps leave at most
/// (√3/2)·bound/8ⁿ⁻¹ + √19/7. If 17/16 of the bound is below 8ⁿ/2, that is less than 4, and so is a digit.
pub const fn digit_count(bound: u128) -> usize {
    let count = ((bound + bound / 16).ilog2() as usize + 2).div_ceil(3);
    assert!(count <= MAX_DIGITS, "a scalar's parts must fit in `MAX_DIGITS` digits");
    count
}

/// Writes the digits of a + b·ω, least significant first.
#[inline(never)]
pub fn recode(mut a: i128, mut b: i128, digits: &mut [Digit]) {
    for digit in digits {
        let residue = 8 * (a as u32 & 7) + (b as u32 & 7);
        // Opaque, or it becomes x86's BT, which valgrind cannot tell from a read at a secret address.
        digit.0 = PLANES.iter().rfold(0, |bits, plane| bits << 1 | black_box((plane >> residue) as u16) & 1);
        a = (a >> 3) + i128::from(digit.0 >> 7 & 1);
        b = (b >> 3) + i128::from(digit.0 >> 8);
    }
    debug_assert!(a == 0 && b == 0);
}

impl Digit {
    /// The digit times the element of a row. Every entry is read.
    #[inline(never)]
    pub fn times<G: Group>(self, row: &Row<G>) -> G {
        let index = self.0 as u8 & 15;
        let bit = |i: u32| Choice::from((self.0 >> i) as u8 & 1);
        let mut multiple = G::identity();
        for (i, entry) in (1u8..).zip(row) {
            multiple.assign_if(entry, i.ct_eq(&index));
        }
        multiple.mul_by_omega([bit(4), bit(5)]);
        multiple.negate_if(bit(6));
        multiple
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The a and b of a digit.
    fn value(Digit(bits): Digit) -> (i8, i8) {
        let (mut a, mut b) = if bits & 15 == 0 { (0, 0) } else { ENTRIES[usize::from(bits & 15) - 1] };
        for _ in 0..bits >> 4 & 3 {
            (a, b) = (-b, a - b);
        }
        if bits >> 6 & 1 == 1 { (-a, -b) } else { (a, b) }
    }

    fn check(a: i128, b: i128, bound: u128) {
        let digits = &mut [Digit::default(); MAX_DIGITS][..digit_count(bound)];
        recode(a, b, digits);
        let shift = |sum: i128, digit: i8| sum.wrapping_mul(8).wrapping_add(digit.into());
        let sum = digits
            .iter()
            .map(|&digit| value(digit))
            .rfold((0, 0), |(a, b), (x, y)| (shift(a, x), shift(b, y)));
        assert_eq!(sum, (a, b));
    }

    #[test]
    fn digits_spell_every_number_within_the_bound() {
        for bound in [3, 30, 240] {
            let range = -bound / 2..=bound / 2;
            range.clone().for_each(|a| range.clone().for_each(|b| check(a, b, bound as u128)));
        }
        // The corners are the worst case, and these are the largest bounds for each count.
        for count in 3..=MAX_DIGITS {
            let bound = (u128::MAX >> (3 * (MAX_DIGITS - count))) / 17 * 16;
            assert_eq!(digit_count(bound), count);
            let half = (bound / 2) as i128;
            for (a, b) in [(half, -half), (-half, half), (half, half), (-half, -half)] {
                check(a, b, bound);
            }
        }
    }
}
