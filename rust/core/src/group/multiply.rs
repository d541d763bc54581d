//! Scalar multiplication of one element, in any of the three groups.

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

/// The digits of a scalar: one string in dimension 2, and in dimension 4 a second, which multiplies ψx.
///
/// The endomorphism's eigenvalue is ω in dimension 2. In dimension 4 its square is −ω.
pub fn digits<G: Group>(scalar: &Uint) -> [[Digit; MAX_DIGITS]; 2] {
    let [k0, k1, k2, k3] = lattice::<G>().decompose(scalar);
    let numbers = if G::DIMENSION == 2 { &[(k0, k1)][..] } else { &[(k0, -k2), (k1, -k3)] };
    let mut strings = [[Digit::default(); _]; 2];
    for (string, &(a, b)) in strings.iter_mut().zip(numbers) {
        recode(a, b, &mut string[..lattice::<G>().digits]);
    }
    strings
}

/// About 44 additions, after ten for the table, and 63 doublings in dimension 4 or 126 in dimension 2.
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

/// The width of the digits that a [`WnafTerm`] serves.
const WIDTH: u32 = 4;

/// A scalar's digits, with the odd multiples x, 3x, 5x, 7x of the element that they multiply.
#[derive(Clone, Copy)]
pub struct WnafTerm<G> {
    digits: Naf,
    odd: [G; 1 << (WIDTH - 2)],
}

impl<G: Group> WnafTerm<G> {
    /// 0·x, without the multiples.
    pub fn zero(x: &G) -> Self {
        Self { digits: Naf::ZERO, odd: [*x; _] }
    }

    fn fill_odd_multiples(&mut self) {
        let twice = self.odd[0].double();
        for i in 1..self.odd.len() {
            self.odd[i] = self.odd[i - 1].add(&twice);
        }
    }

    /// Sets up `G::DIMENSION` terms whose sum is `scalar·x`.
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

    /// The sum of the terms, sharing their doublings (Straus).
    #[inline(never)]
    pub fn straus_vartime(terms: &[Self]) -> G {
        let mut sum: Option<G> = None;
        for i in (0..terms.iter().map(|term| term.digits.digits().len()).max().unwrap_or(0)).rev() {
            if let Some(sum) = &mut sum {
                sum.double_in_place();
            }
            for term in terms {
                let Some(&digit) = term.digits.digits().get(i).filter(|&&digit| digit != 0) else { continue };
                let multiple = &term.odd[usize::from(digit.unsigned_abs() / 2) % term.odd.len()];
                let signed = if digit < 0 { &multiple.neg() } else { multiple };
                match &mut sum {
                    Some(sum) => *sum = sum.add(signed),
                    None => sum = Some(*signed),
                }
            }
        }
        sum.unwrap_or_else(G::identity)
    }
}

pub fn vartime<G: Group>(x: &G, scalar: &Uint) -> G {
    let terms = &mut [WnafTerm::zero(x); 4][..G::DIMENSION];
    WnafTerm::decompose_vartime(terms, x, scalar);
    WnafTerm::straus_vartime(terms)
}

/// The digits are those of u, which is public, so this is constant time in `x`.
#[inline(never)]
pub fn by_u<G: Group>(x: &G) -> G {
    let (naf, wnaf) = const { (Naf::shortest(G::Curve::U), Naf::new_vartime(G::Curve::U.abs(), WIDTH)) };
    let mut term = WnafTerm::zero(&if G::Curve::U < 0 { x.neg() } else { *x });
    // The table costs four operations.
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
