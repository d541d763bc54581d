//! The products of an extension field, worked out once as sums of products in the prime field.

use alloc::vec;
use alloc::vec::Vec;

use crate::prime::{Prime, Term};

/// The field Fq\[t, w\], where tᵈ and wᵉ are given as polynomials in t. The coefficient of tⁱ·wʲ has the index
/// d·j + i.
pub struct Tower {
    pub prime: &'static Prime,
    /// tᵈ: d residues.
    pub t_power: Vec<u32>,
    /// wᵉ: d residues.
    pub w_power: Vec<u32>,
    pub e: usize,
}

impl Tower {
    pub fn d(&self) -> usize {
        self.t_power.len() / self.prime.len()
    }

    /// The d coefficients of tⁱ, times wᵉ if `wraps`.
    fn fold(&self, i: usize, wraps: bool) -> Vec<u32> {
        let prime = self.prime;
        let n = self.prime.len();
        let mut value = if wraps { self.w_power.clone() } else { prime.one.clone() };
        value.resize(self.t_power.len(), 0);
        for _ in 0..i {
            let top = value.split_off(value.len() - n);
            value = [vec![0; n], value].concat();
            for (coefficient, factor) in value.chunks_mut(n).zip(self.t_power.chunks(n)) {
                prime.add(coefficient, &prime.mul(&top, factor));
            }
        }
        value
    }
}

/// A straight-line program whose every step is a sum of products, each of a left and a right residue.
///
/// The left list starts as the first operand's coefficients, and each step appends its sum. The last sums are the
/// result. The right list is the second operand's coefficients, followed by constants.
#[derive(Default)]
pub struct Formula {
    sums: Vec<Vec<Term>>,
    constants: Vec<u32>,
}

impl Formula {
    /// The schoolbook product in a tower, for a right operand of `width` residues.
    ///
    /// The left coefficient a and the right coefficient b contribute `left[a]·right[partner(a, b)]`, or nothing if
    /// `partner` gives `None`. That lets one function describe products, squares and sparse products.
    pub fn product(tower: &Tower, width: usize, partner: impl Fn(usize, usize) -> Option<usize>) -> Self {
        let d = tower.d();
        let e = tower.e;
        let n = tower.prime.len();
        let terms = |i: usize, j: usize| -> Vec<Term> {
            let pairs = (0..d * e).flat_map(|a| (0..d * e).map(move |b| (a, b)));
            let fitting = pairs.filter(|(a, b)| (a % d + b % d, a / d + b / d) == (i, j));
            fitting.filter_map(|(a, b)| Some((a, partner(a, b)?))).collect()
        };
        let mut formula = Self::default();
        let mut result = Vec::from_iter((0..d * e).map(|k| terms(k % d, k / d)));
        for (i, j) in (0..2 * d - 1).flat_map(|i| (0..2 * e - 1).map(move |j| (i, j))) {
            let sum = terms(i, j);
            if (i < d && j < e) || sum.is_empty() {
                continue;
            }
            for (k, constant) in tower.fold(i, j >= e).chunks(n).enumerate() {
                let index = d * e + formula.sums.len();
                result[j % e * d + k]
                    .extend(formula.constant(constant, width).map(|constant| (index, constant)));
            }
            formula.sums.push(sum);
        }
        formula.sums.extend(result);
        formula
    }

    /// The linear map with these images of the basis. It has no right operand.
    pub fn linear(images: &[Vec<u32>], n: usize) -> Self {
        let mut formula = Self::default();
        for k in 0..images.len() {
            let entries = images.iter().enumerate();
            let sum = entries
                .filter_map(|(i, image)| Some((i, formula.constant(&image[k * n..][..n], 0)?)))
                .collect();
            formula.sums.push(sum);
        }
        formula
    }

    /// Appends a constant, and returns its index in the right list. Zero is left out, and gives `None`.
    fn constant(&mut self, value: &[u32], width: usize) -> Option<usize> {
        value.iter().any(|&limb| limb != 0).then(|| {
            self.constants.extend(value);
            width + self.constants.len() / value.len() - 1
        })
    }

    /// Runs the formula on the left operand `a`, and on the two slices of `b` joined as the right operand.
    pub fn apply(&self, prime: &Prime, a: &[u32], b: [&[u32]; 2]) -> Vec<u32> {
        let n = prime.len();
        let right = [b[0], b[1], &self.constants].concat();
        let mut left = Vec::with_capacity(a.len() + n * self.sums.len());
        left.extend(a);
        left.resize(a.len() + n * self.sums.len(), 0);
        for (index, terms) in self.sums.iter().enumerate() {
            let (known, rest) = left.split_at_mut(a.len() + index * n);
            prime.dot(rest, known, &right, terms);
        }
        left.split_off(left.len() - a.len())
    }
}
