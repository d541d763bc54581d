//! Arithmetic modulo a prime, in Fp and Fp2, for deriving constants at compile time.

use super::Uint;

/// An odd modulus below 2³⁸³. Operands and results are plain residues; nothing is constant time.
#[derive(Clone, Copy)]
pub struct Modular {
    p: Uint,
    /// −1/p modulo 2⁶⁴.
    factor: u64,
    /// 2⁷⁶⁸ modulo p.
    r_squared: Uint,
}

impl Modular {
    /// Arithmetic modulo `p`.
    pub const fn new(p: Uint) -> Self {
        let mut this = Self { p, factor: p.word_inverse().wrapping_neg(), r_squared: Uint::ONE };
        // Six Montgomery squarings take 2^(384 + 6) to 2^(384 + 6·64).
        let mut i = 0;
        while i < 390 + 6 {
            let x = &this.r_squared;
            this.r_squared = if i < 390 { this.add(x, x) } else { this.montgomery(x, x) };
            i += 1;
        }
        this
    }

    /// The residue of a small signed number.
    pub const fn small(&self, value: i128) -> Uint {
        if value < 0 { self.p.wrapping_add(&Uint::new(value)) } else { Uint::new(value) }
    }

    /// The residues of two coordinates in hexadecimal, each with or without a minus sign.
    pub const fn parse(&self, [c0, c1]: [&str; 2]) -> [Uint; 2] {
        [self.parse_one(c0), self.parse_one(c1)]
    }

    const fn parse_one(&self, hex: &str) -> Uint {
        if hex.as_bytes()[0] == b'-' {
            self.neg(&Uint::from_hex(hex.split_at(1).1))
        } else {
            Uint::from_hex(hex)
        }
    }

    /// The sum.
    pub const fn add(&self, a: &Uint, b: &Uint) -> Uint {
        let sum = a.wrapping_add(b);
        let (reduced, below) = sum.overflowing_sub(&self.p);
        if below { sum } else { reduced }
    }

    /// The difference.
    pub const fn sub(&self, a: &Uint, b: &Uint) -> Uint {
        self.add(a, &self.p.wrapping_sub(b))
    }

    /// The negative.
    pub const fn neg(&self, a: &Uint) -> Uint {
        self.sub(&Uint::ZERO, a)
    }

    /// The product. Its operands may be any numbers below 2³⁸³.
    pub const fn mul(&self, a: &Uint, b: &Uint) -> Uint {
        self.montgomery(&self.montgomery(a, b), &self.r_squared)
    }

    /// 2ⁿ.
    pub const fn power_of_two(&self, n: usize) -> Uint {
        let mut power = Uint::new(1 << (n % 64));
        let mut i = 0;
        while i < n / 64 {
            power = self.mul(&power, &Uint::new(1 << 64));
            i += 1;
        }
        power
    }

    /// 2⁻ⁿ, for n ≤ 384.
    pub const fn inverse_power_of_two(&self, n: usize) -> Uint {
        self.montgomery(&self.power_of_two(384 - n), &Uint::ONE)
    }

    /// The product in Fp2.
    pub const fn mul_fp2(&self, a: &[Uint; 2], b: &[Uint; 2]) -> [Uint; 2] {
        self.montgomery_scale(&self.montgomery_fp2(a, b), &self.r_squared)
    }

    /// The power in Fp2.
    pub const fn pow_fp2(&self, base: &[Uint; 2], exponent: &Uint) -> [Uint; 2] {
        let base = &self.montgomery_scale(base, &self.r_squared);
        let mut power = [self.montgomery(&Uint::ONE, &self.r_squared), Uint::ZERO];
        let mut i = exponent.bit_length_vartime();
        while i > 0 {
            i -= 1;
            let [x0, x1] = &power;
            power = [
                self.montgomery(&self.add(x0, x1), &self.sub(x0, x1)),
                self.montgomery(&self.add(x0, x0), x1),
            ];
            if exponent.bits(i, 1) == 1 {
                power = self.montgomery_fp2(&power, base);
            }
        }
        self.montgomery_scale(&power, &Uint::ONE)
    }

    /// `c0² + c1²`.
    pub const fn norm(&self, [c0, c1]: &[Uint; 2]) -> Uint {
        self.add(&self.mul(c0, c0), &self.mul(c1, c1))
    }

    /// Whether two residues are equal.
    pub const fn equals(&self, a: &Uint, b: &Uint) -> bool {
        self.sub(a, b).bit_length_vartime() == 0
    }

    /// Whether two elements of Fp2 are equal.
    pub const fn equals_fp2(&self, a: &[Uint; 2], b: &[Uint; 2]) -> bool {
        self.equals(&a[0], &b[0]) && self.equals(&a[1], &b[1])
    }

    /// a^((p−3)/4), for p ≡ 3 mod 4. For a square, that is 1/√a.
    const fn inverse_sqrt(&self, a: &Uint) -> Uint {
        self.pow(a, &self.p.div_word(4))
    }

    /// The power in Fp, for an exponent other than zero.
    pub const fn pow(&self, a: &Uint, exponent: &Uint) -> Uint {
        let base = self.montgomery(a, &self.r_squared);
        let mut power = base;
        let mut i = exponent.bit_length_vartime() - 1;
        while i > 0 {
            i -= 1;
            power = self.montgomery(&power, &power);
            if exponent.bits(i, 1) == 1 {
                power = self.montgomery(&power, &base);
            }
        }
        self.montgomery(&power, &Uint::ONE)
    }

    /// A square root of a square in Fp, for p ≡ 3 mod 4.
    pub const fn sqrt(&self, a: &Uint) -> Uint {
        self.mul(&self.inverse_sqrt(a), a)
    }

    /// A square root of a square in Fp2, by the method of `field::fp2`.
    pub const fn sqrt_fp2(&self, a: &[Uint; 2]) -> [Uint; 2] {
        let is_real = a[1].bit_length_vartime() == 0;
        let delta =
            if is_real { a[0] } else { self.div_small(&self.add(&a[0], &self.sqrt(&self.norm(a))), 2) };
        let t = self.inverse_sqrt(&delta);
        let x = self.mul(&t, &delta);
        let y = self.div_small(&self.mul(&t, &a[1]), 2);
        if self.mul(&x, &t).bit_length_vartime() == 1 { [x, y] } else { [self.neg(&y), x] }
    }

    /// `a / divisor` for a small divisor: one of a, a + p, a + 2p, … is a multiple of it.
    pub const fn div_small(&self, a: &Uint, divisor: u64) -> Uint {
        let d = Uint::new(divisor as i128);
        let a_quotient = a.div_word(divisor);
        let p_quotient = self.p.div_word(divisor);
        let p_remainder = self.p.wrapping_sub(&p_quotient.wrapping_mul(&d)).0[0];
        let mut remainder = a.wrapping_sub(&a_quotient.wrapping_mul(&d)).0[0];
        let mut quotient = a_quotient;
        while !remainder.is_multiple_of(divisor) {
            remainder += p_remainder;
            quotient = quotient.wrapping_add(&p_quotient);
        }
        quotient.wrapping_add(&Uint::new((remainder / divisor) as i128))
    }

    /// Montgomery's product in Fp2.
    const fn montgomery_fp2(&self, [a0, a1]: &[Uint; 2], [b0, b1]: &[Uint; 2]) -> [Uint; 2] {
        [
            self.sub(&self.montgomery(a0, b0), &self.montgomery(a1, b1)),
            self.add(&self.montgomery(a0, b1), &self.montgomery(a1, b0)),
        ]
    }

    /// Montgomery's product of an element of Fp2 and one of Fp.
    const fn montgomery_scale(&self, [a0, a1]: &[Uint; 2], k: &Uint) -> [Uint; 2] {
        [self.montgomery(a0, k), self.montgomery(a1, k)]
    }

    /// Montgomery's product, a·b / 2³⁸⁴.
    const fn montgomery(&self, a: &Uint, b: &Uint) -> Uint {
        let mut t = [0u64; Uint::WORDS];
        let mut i = 0;
        while i < Uint::WORDS {
            let q = t[0].wrapping_add(a.0[i].wrapping_mul(b.0[0])).wrapping_mul(self.factor);
            let mut product = 0;
            let mut multiple = 0;
            let mut j = 0;
            while j < Uint::WORDS {
                product = (product >> 64) + t[j] as u128 + a.0[i] as u128 * b.0[j] as u128;
                multiple = (multiple >> 64) + product as u64 as u128 + q as u128 * self.p.0[j] as u128;
                if j > 0 {
                    t[j - 1] = multiple as u64;
                }
                j += 1;
            }
            t[Uint::WORDS - 1] = ((product >> 64) + (multiple >> 64)) as u64;
            i += 1;
        }
        self.add(&Uint(t), &Uint::ZERO)
    }
}
