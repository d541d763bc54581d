//! Scalar multiplication of one element, in any of the three groups.
//!
//! Both methods first shorten the scalar by the GLV or GLS decomposition of `lattice.rs`. The constant-time one then
//! uses the fixed windows of `digits.rs`. The variable-time one writes each part in width-4 non-adjacent form (wNAF),
//! and interleaves the parts by Straus's method.

use core::marker::PhantomData;

use super::Group;
use super::digits::{Digit, MAX_DIGITS, recode, row};
use super::lattice::Lattice;
use crate::integer::{Naf, Uint};
use crate::parameters::Curve;

/// The lattice of a group; G2 and GT share theirs.
pub fn lattice<G: Group>() -> &'static Lattice {
    struct Of<C, const DIMENSION: usize>(PhantomData<C>);
    impl<C: Curve, const DIMENSION: usize> Of<C, DIMENSION> {
        const LATTICE: &Lattice = &Lattice::new::<C>(DIMENSION);
    }
    if G::DIMENSION == 2 { Of::<G::Curve, 2>::LATTICE } else { Of::<G::Curve, 4>::LATTICE }
}

/// The base-8 digits of a scalar. Dimension 2 has one string. Dimension 4 has a second, which multiplies ψ(x).
///
/// In dimension 2 the endomorphism multiplies by ω, so k = k₀ + k₁·ω. In dimension 4, ψ² multiplies by −ω, so
/// k = (k₀ − k₂·ω) + (k₁ − k₃·ω)·ψ.
pub fn digits<G: Group>(scalar: &Uint) -> [[Digit; MAX_DIGITS]; 2] {
    let [k0, k1, k2, k3] = lattice::<G>().decompose(scalar);
    let numbers = if G::DIMENSION == 2 { &[(k0, k1)][..] } else { &[(k0, -k2), (k1, -k3)] };
    let mut strings = [[Digit::default(); _]; 2];
    for (string, &(a, b)) in strings.iter_mut().zip(numbers) {
        recode(a, b, &mut string[..lattice::<G>().digits]);
    }
    strings
}

/// `scalar·x` in constant time, for a scalar below 2²⁵⁶.
///
/// It takes ten operations for the table, about 44 additions, and 126 doublings in dimension 2 or 63 in dimension 4.
#[inline(never)]
pub fn constant_time<G: Group>(x: &G, scalar: &Uint) -> G {
    let [first, second] = &digits::<G>(scalar);
    let row = &row(x);
    let image = &if G::DIMENSION == 4 { Some(row.each_ref().map(G::endomorphism)) } else { None };
    let term = |i: usize| match image {
        Some(image) => first[i].times(row).add(&second[i].times(image)),
        None => first[i].times(row),
    };
    let top = lattice::<G>().digits - 1;
    let mut sum = term(top);
    for i in (0..top).rev() {
        for _ in 0..3 {
            sum.double_in_place();
        }
        sum = sum.add(&term(i));
    }
    sum
}

/// The width of the non-adjacent form in a [`WnafTerm`].
const WIDTH: u32 = 4;

/// One term k·x of a sum: the wNAF digits of k, and the odd multiples x, 3x, 5x and 7x that they select.
#[derive(Clone, Copy)]
pub struct WnafTerm<G> {
    digits: Naf,
    odd: [G; 1 << (WIDTH - 2)],
}

impl<G: Group> WnafTerm<G> {
    /// The term 0·x. Its table holds copies of `x` until it is filled.
    pub fn zero(x: &G) -> Self {
        Self { digits: Naf::ZERO, odd: [*x; _] }
    }

    fn fill_odd_multiples(&mut self) {
        let twice = self.odd[0].double();
        for i in 1..self.odd.len() {
            self.odd[i] = self.odd[i - 1].add(&twice);
        }
    }

    /// Writes `G::DIMENSION` terms whose sum is `scalar·x`. Each term's table is the endomorphism's image of the last.
    #[inline(never)]
    pub fn decompose_vartime(terms: &mut [Self], x: &G, scalar: &Uint) {
        let parts = lattice::<G>().decompose(scalar);
        let needed = parts.iter().rposition(|&part| part != 0).map_or(0, |last| last + 1);
        let mut previous: Option<&Self> = None;
        for (i, (term, part)) in terms.iter_mut().zip(parts).enumerate() {
            term.digits = Naf::new_vartime(part, WIDTH);
            match previous {
                _ if i >= needed => {}
                Some(previous) => {
                    term.odd.iter_mut().zip(&previous.odd).for_each(|(to, from)| *to = from.endomorphism())
                }
                None => {
                    term.odd[0] = *x;
                    term.fill_odd_multiples();
                }
            }
            previous = Some(term);
        }
    }

    /// The sum of the terms by Straus's method, in which they all share one run of doublings.
    #[inline(never)]
    pub fn straus_vartime(terms: &[Self]) -> G {
        let mut sum: Option<G> = None;
        // Doublings wait for the next addition, since a run of them may cost less than its parts.
        let mut doublings = 0;
        for i in (0..terms.iter().map(|term| term.digits.digits().len()).max().unwrap_or(0)).rev() {
            doublings += 1;
            for term in terms {
                let Some(&digit) = term.digits.digits().get(i).filter(|&&digit| digit != 0) else { continue };
                let multiple = &term.odd[usize::from(digit.unsigned_abs() / 2) % term.odd.len()];
                let signed = if digit < 0 { &multiple.neg() } else { multiple };
                let run = core::mem::take(&mut doublings);
                match &mut sum {
                    Some(sum) => {
                        sum.double_times(run);
                        *sum = sum.add(signed);
                    }
                    None => sum = Some(*signed),
                }
            }
        }
        let mut sum = sum.unwrap_or_else(G::identity);
        sum.double_times(doublings);
        sum
    }
}

/// `scalar·x`, in time that depends on the scalar, which is below 2²⁵⁶.
pub fn vartime<G: Group>(x: &G, scalar: &Uint) -> G {
    let terms = &mut [WnafTerm::zero(x); 4][..G::DIMENSION];
    WnafTerm::decompose_vartime(terms, x, scalar);
    WnafTerm::straus_vartime(terms)
}

/// The multiple by the curve's parameter u. As u is public, this is constant time in `x`.
#[inline(never)]
pub fn by_u<G: Group>(x: &G) -> G {
    let (naf, wnaf) = const { (Naf::shortest(G::Curve::U), Naf::new_vartime(G::Curve::U.abs(), WIDTH)) };
    let mut term = WnafTerm::zero(&if G::Curve::U < 0 { x.neg() } else { *x });
    // The wider form pays only if it saves more additions than the four operations that its table costs.
    if const {
        Naf::shortest(G::Curve::U).hamming_weight()
            > Naf::new_vartime(G::Curve::U, WIDTH).hamming_weight() + 4
    } {
        term.digits = wnaf;
        term.fill_odd_multiples();
    } else {
        term.digits = naf;
    }
    WnafTerm::straus_vartime(core::slice::from_ref(&term))
}
