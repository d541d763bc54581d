//! Residues modulo an odd prime of any length, in Montgomery form, as slices of 28-bit limbs.
//!
//! A residue is always below p. The limbs hold at least eight bits more than p, so that a sum of up to 256 products
//! needs one reduction and one conditional subtraction.

mod inverse;

use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

const WIDTH: usize = 28;
const MASK: u32 = (1 << WIDTH) - 1;

/// The limbs that a prime of 2048 bits needs.
const MAX_LIMBS: usize = 74;

/// All ones or all zeros, in a way that the optimiser cannot turn into a branch.
#[derive(Clone, Copy)]
pub struct Mask(pub u32);

impl Mask {
    /// The mask for a bit that is 0 or 1.
    pub fn of(bit: u32) -> Self {
        Self(black_box(bit.wrapping_neg()))
    }

    /// All ones if a number below 2³¹ is zero.
    pub fn is_zero(number: u32) -> Self {
        Self::of(black_box(number.wrapping_sub(1)) >> 31)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn not(self) -> Self {
        Self(!self.0)
    }

    pub fn reveal(self) -> bool {
        self.0 != 0
    }
}

/// A product in a sum: the index of a residue in the left list, and of one in the right.
pub type Term = (usize, usize);

pub struct Prime {
    p: Vec<u32>,
    /// −1/p modulo 2²⁸.
    factor: u32,
    /// The square of Montgomery's radix.
    radix_squared: Vec<u32>,
    /// The residue of 1.
    pub one: Vec<u32>,
    /// The length of p in bytes.
    pub bytes: usize,
}

/// The low limbs of a big-endian integer.
fn to_limbs(bytes: &[u8], len: usize) -> Vec<u32> {
    let nibble = |i: usize| bytes.len().checked_sub(1 + i / 2).map_or(0, |at| bytes[at] >> (i % 2 * 4) & 15);
    (0..len).map(|limb| (0..7).fold(0, |sum, i| sum | u32::from(nibble(7 * limb + i)) << (4 * i))).collect()
}

impl Prime {
    /// Takes p big-endian, with no leading zeros.
    pub fn new(p: &[u8]) -> Self {
        let len = (8 * p.len() - p[0].leading_zeros() as usize + 8).div_ceil(WIDTH);
        assert!(len <= MAX_LIMBS);
        let limbs = to_limbs(p, len);
        // Each of Newton's steps doubles the three correct bits.
        let inverse =
            (0..4).fold(limbs[0], |x, _| x.wrapping_mul(2u32.wrapping_sub(limbs[0].wrapping_mul(x))));
        let factor = inverse.wrapping_neg();
        let mut prime = Self { p: limbs, factor, radix_squared: vec![], one: vec![], bytes: p.len() };
        let mut power = to_limbs(&[1], len);
        for _ in 0..2 * WIDTH * len {
            let copy = power.clone();
            prime.add(&mut power, &copy);
        }
        prime.radix_squared = power;
        prime.one = prime.read(&[1]);
        prime
    }

    /// The limbs in a residue.
    pub fn len(&self) -> usize {
        self.p.len()
    }

    /// The residue of a big-endian integer, which apart from leading zeros is no longer than p.
    pub fn read(&self, bytes: &[u8]) -> Vec<u32> {
        self.mul(&to_limbs(bytes, self.len()), &self.radix_squared)
    }

    /// Fills `out` with the integer below p, big-endian.
    pub fn write(&self, a: &[u32], out: &mut [u8]) {
        let integer = self.mul(a, &to_limbs(&[1], self.len()));
        let nibble = |i: usize| integer.get(i / 7).map_or(0, |limb| (limb >> (i % 7 * 4)) as u8 & 15);
        for (i, byte) in out.iter_mut().rev().enumerate() {
            *byte = nibble(2 * i) | nibble(2 * i + 1) << 4;
        }
    }

    pub fn add(&self, a: &mut [u32], b: &[u32]) {
        let mut carry = 0;
        for ((a, b), p) in a.iter_mut().zip(b).zip(&self.p) {
            carry = (carry >> WIDTH) + (*a + b).wrapping_sub(*p) as i32;
            *a = carry as u32 & MASK;
        }
        self.add_p_if(a, Mask::of(carry as u32 >> 31));
    }

    pub fn sub(&self, a: &mut [u32], b: &[u32]) {
        let mut carry = 0;
        for (a, b) in a.iter_mut().zip(b) {
            carry = (carry >> WIDTH) + a.wrapping_sub(*b) as i32;
            *a = carry as u32 & MASK;
        }
        self.add_p_if(a, Mask::of(carry as u32 >> 31));
    }

    #[inline(always)]
    fn add_p_if(&self, a: &mut [u32], mask: Mask) {
        let mut carry = 0;
        let p = &self.p[..a.len()];
        for (a, p) in a.iter_mut().zip(p) {
            carry = (carry >> WIDTH) + *a + (p & mask.0);
            *a = carry & MASK;
        }
    }

    pub fn mul(&self, a: &[u32], b: &[u32]) -> Vec<u32> {
        let mut product = a.to_vec();
        self.dot(&mut product, a, b, &[(0, 0)]);
        product
    }

    /// Sets `out` to a sum of at most 256 Montgomery products. The sizes of PBC's stock parameters get unrolled code.
    pub fn dot(&self, out: &mut [u32], left: &[u32], right: &[u32], terms: &[Term]) {
        match self.len() {
            6 => self.sum_of_products::<12>(out, left, right, terms),
            9 => self.sum_of_products::<18>(out, left, right, terms),
            10 => self.sum_of_products::<20>(out, left, right, terms),
            19 => self.sum_of_products::<38>(out, left, right, terms),
            _ => self.sum_of_products::<{ 2 * MAX_LIMBS }>(out, left, right, terms),
        }
    }

    #[inline(never)]
    fn sum_of_products<const COLUMNS: usize>(
        &self,
        out: &mut [u32],
        left: &[u32],
        right: &[u32],
        terms: &[Term],
    ) {
        let n = if COLUMNS < 2 * MAX_LIMBS { COLUMNS / 2 } else { self.len() };
        let t = &mut [0u64; COLUMNS][..2 * n];
        let p = &self.p[..n];
        let out = &mut out[..n];
        // A column has room for 255 products of limbs and a carry. The reduction needs n of them.
        for (index, run) in terms.chunks(255 / n - 1).enumerate() {
            for k in (1..2 * n).filter(|_| index > 0) {
                t[k] += t[k - 1] >> WIDTH;
                t[k - 1] &= u64::from(MASK);
            }
            for &(i, j) in run {
                let a = &left[i * n..][..n];
                let b = &right[j * n..][..n];
                let (blocks, rest) = a.as_chunks::<ROWS>();
                blocks.iter().enumerate().for_each(|(k, &x)| add_rows(&mut t[ROWS * k..], x, b));
                rest.iter().enumerate().for_each(|(k, &x)| add_rows(&mut t[n - rest.len() + k..], [x], b));
            }
        }
        (0..n / ROWS).for_each(|k| self.montgomery_step::<ROWS>(&mut t[ROWS * k..], p));
        (n - n % ROWS..n).for_each(|k| self.montgomery_step::<1>(&mut t[k..], p));
        let mut carry = 0;
        let mut borrow = 0;
        for k in 0..n {
            carry = (carry >> WIDTH) + t[n + k];
            borrow = (borrow >> WIDTH) + (carry as u32 & MASK).wrapping_sub(p[k]) as i32;
            out[k] = borrow as u32 & MASK;
        }
        self.add_p_if(out, Mask::of(borrow as u32 >> 31));
    }

    /// Adds the multiple of p that clears the first R columns, and carries them into the next.
    #[inline(always)]
    fn montgomery_step<const R: usize>(&self, t: &mut [u64], p: &[u32]) {
        let mut digits = [0; R];
        let mut carry = 0;
        for k in 0..R {
            let column = (0..k).fold(t[k] + carry, |sum, i| sum + u64::from(digits[i]) * u64::from(p[k - i]));
            digits[k] = (column as u32).wrapping_mul(self.factor) & MASK;
            carry = (column + u64::from(digits[k]) * u64::from(p[0])) >> WIDTH;
        }
        add_rows(t, digits, p);
        t[R] += carry;
    }
}

/// How many rows of products are added in one pass over the columns.
const ROWS: usize = 3;

/// Adds x·y to the columns, without carrying.
#[inline(always)]
fn add_rows<const R: usize>(t: &mut [u64], x: [u32; R], y: &[u32]) {
    let (body, tail) = t.split_at_mut(y.len());
    let mut window = [0; R];
    let mut add = |column: &mut u64, y: u32| {
        window = core::array::from_fn(|i| if i == 0 { u64::from(y) } else { window[i - 1] });
        *column += (0..R).fold(0, |sum, i| sum + u64::from(x[i]) * window[i]);
    };
    body.iter_mut().zip(y).for_each(|(column, &y)| add(column, y));
    tail[..R - 1].iter_mut().for_each(|column| add(column, 0));
}
