//! The reduced Tate pairing, for an even embedding degree k.
//!
//! Untwisting takes a point of G2 to one whose x is in a proper subfield. The final exponentiation removes every
//! factor in that subfield, so the Miller loop needs no vertical lines (denominator elimination), and a line may have
//! any scale.

use alloc::vec::Vec;

use crate::curve::{Point, Step};
use crate::field::{Element, Field};
use crate::formula::Formula;
use crate::group::{Group, bit, power_vartime, subset_sums};
use crate::prime::Mask;

pub struct Pairing {
    /// The field of GT.
    pub field: &'static Field,
    /// A point (x, y) of G2 maps to (x·c·wʲ, y·c′·wʲ′). These are c and j, and c′ and j′.
    untwist: [(Element, usize); 2],
    /// The formula for a sparse product with the value of a line.
    line_product: Formula,
    /// The digits of r in non-adjacent form, from the second highest down.
    digits: Vec<i8>,
    /// The digits of (q^(k/2) + 1)/r in base q, lowest first.
    exponent: Vec<Vec<u8>>,
}

/// One pair during the loop.
struct MillerPair {
    p: Point,
    /// The multiple of P so far.
    t: Point,
    /// Q's coordinates, each times its c.
    q: [Element; 2],
    holds_identity: Mask,
}

impl Pairing {
    pub fn new(
        field: &'static Field,
        untwist: [(Element, usize); 2],
        r: &[u8],
        exponent: Vec<Vec<u8>>,
    ) -> Self {
        let is_used = |b: usize| b == 0 || untwist.iter().any(|(_, j)| b / field.tower.d() == *j);
        let line_product = Formula::product(&field.tower, field.degree, |_, b| is_used(b).then_some(b));
        let mut digits = Vec::new();
        let mut carry = 0;
        for i in 0..=8 * r.len() {
            let sum = bit(r, i) + carry;
            carry = u32::from(sum + bit(r, i + 1) * (sum & 1) > 1);
            digits.push(sum as i8 - 2 * carry as i8);
        }
        let digits = digits.into_iter().rev().skip_while(|&digit| digit == 0).skip(1).collect();
        Self { field, untwist, line_product, digits, exponent }
    }

    /// `f` times the value at Q of the line `a·y − b·x + c`.
    fn mul_by_line(&self, f: &Element, pair: &MillerPair, [a, b, c]: [&Element; 3]) -> Element {
        let place = |i: usize, k| {
            self.field.place(&pair.q[i].scale(k).limbs, self.untwist[i].1 * self.field.tower.d())
        };
        let mut line = place(1, a) - place(0, b) + self.field.place(&c.limbs, 0);
        line.assign_if(&self.field.one(), pair.holds_identity);
        f.mul_with(&line, &self.line_product)
    }

    /// The product of the Miller values.
    pub fn miller_loop(&self, pairs: &[(Point, Point)]) -> Element {
        let mut states = Vec::from_iter(pairs.iter().map(|(p, q)| {
            // One inversion serves both points.
            let inverse = &q.z.scale(&p.z).invert();
            let [px, py] = p.normalized(&p.curve.field.one().scale(&(inverse * &q.z)));
            let [qx, qy] = q.normalized(&inverse.scale(&p.z));
            let holds_identity = inverse.is_zero();
            let p = p.curve.point(px, py);
            MillerPair {
                t: p.clone(),
                p,
                q: [qx * &self.untwist[0].0, qy * &self.untwist[1].0],
                holds_identity,
            }
        }));
        let mut f = self.field.one();
        for (index, &digit) in self.digits.iter().enumerate() {
            f = f.square();
            for pair in &mut states {
                let (Step { point, slope }, [zz, yy]) = pair.t.tangent();
                let c = &slope * &pair.t.x - yy.doubled();
                f = self.mul_by_line(&f, pair, [&(&point.z * &zz), &(slope * zz), &c]);
                pair.t = point;
                // The last line is vertical.
                if digit != 0 && index + 1 < self.digits.len() {
                    let p = &if digit > 0 { pair.p.clone() } else { pair.p.negated() };
                    let Step { point, slope } = pair.t.chord(p);
                    f = self.mul_by_line(&f, pair, [&point.z, &slope, &(&slope * &p.x - &point.z * &p.y)]);
                    pair.t = point;
                }
            }
        }
        f
    }

    /// The power (qᵏ − 1)/r. The easy part is q^(k/2) − 1. The hard part is a simultaneous exponentiation of the
    /// Frobenius images, each by one digit of the exponent in base q.
    pub fn final_exponentiation(&self, f: &Element) -> Element {
        let images = core::iter::successors(Some(f.conjugate() * f.invert()), |f| Some(f.frobenius()));
        let images = Vec::from_iter(images.take(self.exponent.len()));
        if self.field.degree == 2 {
            // x = a + b·w has norm 1, so x² = 2a·x − 1.
            let one = self.field.one();
            let square = |x: &Element| x.scale(&x.doubled()) - &one;
            return power_vartime(&images[0], &self.exponent[0], one.clone(), square, Element::plus);
        }
        let table = subset_sums(&images);
        let bits = 8 * self.exponent.iter().map(Vec::len).max().unwrap_or(0);
        (0..bits).rev().fold(self.field.one(), |power, i| {
            match self.exponent.iter().rfold(0, |column, digit| column << 1 | bit(digit, i)) {
                0 => power.square(),
                column => power.square() * &table[column as usize],
            }
        })
    }
}
