//! Inversion and the Legendre symbol by "safegcd": Bernstein and Yang's division steps (ePrint 2019/266).
//!
//! A division step, or divstep, is one step of a binary GCD on (f, g), where f is odd. It looks only at the lowest bit
//! of g and at a counter δ, which here starts at ½. So the low limbs decide the next 30 steps. A round collects those
//! in a 2×2 transition matrix, and then applies the matrix to the whole numbers. For an inverse it also applies the
//! matrix, modulo p, to the Bézout coefficients.
//!
//! Limbs have 30 bits, so that no product needs more than WebAssembly's 64.

use core::hint::select_unpredictable as select;

use subtle::{Choice, ConstantTimeEq};

use crate::backend::Modulus;
use crate::integer::Uint;

const STEP: usize = 30;
const MASK: i64 = (1 << STEP) - 1;

/// A signed integer. The top limb in use carries the sign, and the others are in [0, 2³⁰).
type Signed30 = [i32; 13];

/// A row of the transition matrix: the coefficients of one new value, times 2³⁰. Their magnitudes total at most 2³⁰.
type MatrixRow = [i64; 2];

const fn to_limbs(value: &Uint) -> Signed30 {
    let mut limbs = [0; 13];
    let mut i = 0;
    while i < limbs.len() {
        limbs[i] = value.bits(STEP * i, STEP) as i32;
        i += 1;
    }
    limbs
}

/// The pair (f, g) on its way from (p, x) to (±1, 0), or to (p, 0) if x = 0.
struct Gcd {
    f: Signed30,
    g: Signed30,
    twice_delta: i64,
}

/// How many rounds are enough for any input, by Wuille's bound on the number of steps ("safegcd-bounds").
const fn rounds<M: Modulus>() -> usize {
    ((45907 * M::BITS + 30179) / 19929).div_ceil(STEP)
}

/// Separates a row that is packed as first + second·2³². The steps can update it packed, since they are linear.
fn unpack(row: i64) -> MatrixRow {
    [i64::from(row as i32), (row + (1 << 31)) >> 32]
}

impl Gcd {
    fn new<M: Modulus>(x: &Uint) -> Self {
        Self { f: const { to_limbs(&M::P) }, g: to_limbs(x), twice_delta: 1 }
    }

    fn low_bits(&self) -> [i64; 2] {
        [&self.f, &self.g].map(|limbs| i64::from(limbs[0]) | i64::from(limbs[1]) << STEP)
    }

    /// The transition matrix of the next 30 steps. After each, `observe` gets the old f, the new f, and f's packed row.
    #[inline(always)]
    fn divsteps(&mut self, mut observe: impl FnMut(i64, i64, i64)) -> [MatrixRow; 2] {
        let [mut f, mut g] = self.low_bits();
        let mut f_row = 1;
        let mut g_row = 1 << 32;
        for _ in 0..STEP {
            let positive = -self.twice_delta >> 63;
            let odd = -(g & 1);
            let before = f;
            g += ((f ^ positive) - positive) & odd;
            g_row += ((f_row ^ positive) - positive) & odd;
            let swap = positive & odd;
            self.twice_delta = (self.twice_delta ^ swap) - swap + 2;
            f += g & swap;
            f_row = (f_row + (g_row & swap)) << 1;
            g >>= 1;
            observe(before, f, f_row);
        }
        [unpack(f_row), unpack(g_row)]
    }

    /// The transition matrix of the next 30 steps, in variable time: it takes each run of zero bits at once.
    #[inline(always)]
    fn divsteps_vartime(&mut self) -> [MatrixRow; 2] {
        let [mut f, mut g] = self.low_bits();
        let mut f_row = 1;
        let mut g_row = 1 << 32;
        // The next addition swaps if at least `zeros_to_swap` = ½ − δ zeros come first.
        let mut zeros_to_swap = (1 - self.twice_delta) >> 1;
        let mut left = STEP as i64;
        loop {
            let zeros = i64::from(g.trailing_zeros());
            if zeros >= left {
                self.twice_delta = 1 - 2 * (zeros_to_swap - left);
                return [unpack(f_row << left), unpack(g_row)];
            }
            let swap = zeros >= zeros_to_swap;
            g >>= zeros;
            f_row <<= zeros;
            left -= zeros;
            (f, g) = (select(swap, g, f), select(swap, g - f, g + f));
            (f_row, g_row) = (select(swap, g_row, f_row), select(swap, g_row - f_row, g_row + f_row));
            zeros_to_swap = select(swap, zeros - zeros_to_swap + 1, zeros_to_swap - zeros);
        }
    }

    /// Applies rows to f and g, whose limbs in use end at `top`.
    #[inline(always)]
    fn advance<M: Modulus>(&mut self, rows: [MatrixRow; 2], top: usize) {
        combine::<M, false>(rows, &mut self.f, &mut self.g, top);
    }
}

/// The Bézout coefficients d and e, with d·x ≡ 2³⁰·f and e·x ≡ 2³⁰·g modulo p. Each round adds at most p/2 to their
/// magnitudes.
struct Bezout(Signed30, Signed30);

impl Bezout {
    const START: Self = Self([0; 13], to_limbs(&Uint::new(1 << STEP)));

    #[inline(never)]
    fn advance<M: Modulus>(&mut self, rows: [MatrixRow; 2]) {
        combine::<M, true>(rows, &mut self.0, &mut self.1, M::BITS / STEP);
    }

    /// 1/x, given the top limb of f = ±1. Dividing by the spare 2³⁰ brings |d| below p.
    #[inline(never)]
    fn inverse<M: Modulus>(&mut self, f_top: i32) -> Uint {
        self.advance::<M>([[i64::from(f_top >> 31 | 1), 0], [0, 0]]);
        let d = &self.0;
        let p = const { &to_limbs(&M::P) };
        let top = M::BITS / STEP;
        let negative = core::hint::black_box(d[top] >> 31);
        let mut inverse = Uint::ZERO;
        let mut carry = 0;
        for i in 0..=top {
            carry += i64::from(d[i]) + i64::from(p[i] & negative);
            inverse.set_bits(STEP * i, (carry & MASK) as u64);
            carry >>= STEP;
        }
        inverse
    }
}

/// The inverse of `x < p`, or zero for zero.
#[inline(never)]
pub fn invert<M: Modulus>(x: &Uint) -> Uint {
    let mut gcd = Gcd::new::<M>(x);
    let mut bezout = Bezout::START;
    let top = M::BITS / STEP;
    for _ in 0..rounds::<M>() {
        let rows = gcd.divsteps(|_, _, _| {});
        gcd.advance::<M>(rows, top);
        bezout.advance::<M>(rows);
    }
    bezout.inverse::<M>(gcd.f[top])
}

/// `a/x` for both below p, or zero if `x` is zero. It is faster than `invert`, because it drops the limbs of f and g
/// as they empty, and stops when g is zero.
///
/// Starting e at `a` instead of 2³⁰ multiplies the result by a/2³⁰. To cancel that 2³⁰, g starts at x/2³⁰.
pub fn divide_vartime<M: Modulus>(a: &Uint, x: &Uint) -> Uint {
    let mut scaled = Bezout(to_limbs(x), [0; 13]);
    scaled.advance::<M>([[1, 0], [0, 0]]);
    let mut gcd = Gcd { g: scaled.0, ..Gcd::new::<M>(&Uint::ZERO) };
    let mut bezout = Bezout([0; 13], to_limbs(a));
    let mut top = M::BITS / STEP;
    while gcd.g[..=top].iter().any(|&limb| limb != 0) {
        let rows = gcd.divsteps_vartime();
        gcd.advance::<M>(rows, top);
        bezout.advance::<M>(rows);
        if top > 1 && matches!((gcd.f[top], gcd.g[top]), (-1..=0, -1..=0)) {
            gcd.f[top - 1] |= gcd.f[top] << STEP;
            gcd.g[top - 1] |= gcd.g[top] << STEP;
            top -= 1;
        }
    }
    bezout.inverse::<M>(gcd.f[top])
}

/// Whether `x < p` is a square, zero included (Hamburg, ePrint 2021/1271).
///
/// It tracks the Jacobi symbol (g|f) through the division steps. By the reciprocity laws, the symbol's sign depends
/// on the low bits of f and g, and on how often f changes sign. A round sees only low bits, so it counts the sign
/// changes of one coefficient in f's row instead. That count is off by at most one, and the true sign of f after the
/// round corrects it.
#[inline(never)]
pub fn is_square<M: Modulus>(x: &Uint) -> Choice {
    let mut gcd = Gcd::new::<M>(x);
    let top = M::BITS / STEP;
    // A counter modulo 4. It gains 1 for each change of sign, and 2 for each flip of the symbol.
    let follow = |turns: i64, negative: i64| turns + ((turns ^ negative) & 1);
    let mut total = 0;
    for _ in 0..rounds::<M>() {
        let mut turns = 0;
        let rows = gcd.divsteps(|before, f, row| {
            turns = follow(turns + (((before & f) ^ (f >> 1)) & 2), unpack(row)[1] >> 63)
        });
        gcd.advance::<M>(rows, top);
        total = follow(total + turns, i64::from(gcd.f[top] >> 31));
    }
    Choice::from((follow(total, 0) >> 1) as u8 & 1 ^ 1) | x.0.ct_eq(&Uint::ZERO.0)
}

/// Replaces a and b by `(row[0]·a + row[1]·b) / 2³⁰` for the two rows: exactly, or modulo p if `MODULAR`.
#[inline(always)]
fn combine<M: Modulus, const MODULAR: bool>(
    [first, second]: [MatrixRow; 2],
    a: &mut Signed30,
    b: &mut Signed30,
    top: usize,
) {
    let (p, factor) = const { (&to_limbs(&M::P), M::P.word_inverse().wrapping_neg() as i64) };
    let dot = |[u, v]: MatrixRow, a: i32, b: i32| u * i64::from(a) + v * i64::from(b);
    let multiple = |row| if MODULAR { dot(row, a[0], b[0]).wrapping_mul(factor) << 34 >> 34 } else { 0 };
    let m = multiple(first);
    let n = multiple(second);
    let mut x = 0;
    let mut y = 0;
    for i in 0..top.min(12) + 1 {
        x = (x >> STEP) + dot(first, a[i], b[i]) + m * i64::from(p[i]);
        y = (y >> STEP) + dot(second, a[i], b[i]) + n * i64::from(p[i]);
        if i > 0 {
            (a[i - 1], b[i - 1]) = ((x & MASK) as i32, (y & MASK) as i32);
        }
    }
    (a[top], b[top]) = ((x >> STEP) as i32, (y >> STEP) as i32);
}
