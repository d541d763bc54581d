//! A random combination of points that have not had their subgroup test: what a batch verifier needs of its signatures.
//!
//! The sums of the test in `membership.rs` hold nearly all the work of such a combination. Split a point's coefficients
//! into two halves, and read those as the digits of two numbers a and b. Its weight is a + b·ω, and Horner's rule on the
//! sums gives the combination. As a and b are below 2⁶⁶, multiplying another point by such a weight is quick too.
//!
//! No weight has a probability above 2⁻¹²⁸, since different digits give different weights. As ω² + ω + 1 = 0, a
//! difference c + d·ω that is zero modulo r makes r divide c² − c·d + d². That is below 2¹³⁶, so it is zero, and then so
//! are c and d.
//!
//! It is sound for the test and the weights to share their randomness. Whether a list holds an outsider is settled before
//! that is drawn. So a bad batch has only one of the two chances to pass.

use super::membership::{passing_sums, refuse_outsider_vartime};
pub use super::random_sums::RANDOM_BYTES;
use super::random_sums::{Fraction, count, radix};
use super::{Affine, Coordinates, Group, Point, subgroup};
use crate::ItemError;
use crate::backend::Modulus;
use crate::field::Fr;
use crate::integer::Uint;
use crate::parameters::{Base, Curve, ScalarField};

/// ω = −p² modulo r.
const fn omega<C: Curve>() -> Uint {
    let fr = ScalarField::<C>::MODULAR;
    fr.neg(&fr.mul(&Base::<C>::P, &Base::<C>::P))
}

/// How many of the digits belong to a.
const fn first_half<F: Coordinates>() -> usize {
    count::<F>().div_ceil(2)
}

/// The weight that these random bytes give a point.
#[inline(never)]
pub fn weight_vartime<F: Coordinates>(random: &[u8; RANDOM_BYTES]) -> Uint {
    let mut fraction = Fraction::new(random);
    let [a, b] = [first_half::<F>(), count::<F>() - first_half::<F>()].map(|digits| {
        let base = radix::<F>();
        let number =
            (0..digits).fold(0, |high, _| high * base as i128 + fraction.next_coefficient(base) as i128);
        Fr::<F::Curve>::from_uint(&const { ScalarField::<F::Curve>::MODULAR }.small(number))
    });
    b.mul(&Fr::from_uint(&const { omega::<F::Curve>() })).plus(&a).to_uint()
}

/// The sum of the points as the digits of a number, the most significant first.
fn horner<F: Coordinates>(digits: &[Affine<F>]) -> Point<F> {
    let times_radix = |point: Point<F>| {
        (0..radix::<F>().ilog2()).rev().fold(point, |multiple, bit| {
            if radix::<F>() >> bit & 1 == 1 { multiple.double().add(&point) } else { multiple.double() }
        })
    };
    digits.iter().fold(Point::identity(), |high, digit| times_radix(high).add(&Point::from_valid(digit)))
}

/// The sum of each point times the weight of its random bytes, or the refusal of the first point outside the group. The
/// points are on the curve, or (0, 0). The bytes must be fresh and secure.
///
/// # Panics
/// If there are fewer random bytes than the points need.
#[inline(never)]
pub fn combine_vartime<F: Coordinates>(
    points: &[Affine<F>],
    random: &[[u8; RANDOM_BYTES]],
) -> Result<Point<F>, ItemError> {
    let random = &random[..points.len()];
    let no_memory = |error| ItemError::new(0, error);
    // The sums save an MSM too, so they pay on a shorter list than in the test alone.
    let sums_pay = subgroup::is_proper::<Point<F>>() && 3 * points.len() >= 4 * count::<F>();
    if sums_pay && let Some(sums) = passing_sums(points, random).map_err(no_memory)? {
        let (a, b) = sums.split_at(first_half::<F>());
        return Ok(horner(b).mul_vartime(&const { omega::<F::Curve>() }).add(&horner(a)));
    }
    refuse_outsider_vartime(points, &[])?;
    Point::msm_affine_vartime(points, &|index| weight_vartime::<F>(&random[index])).map_err(no_memory)
}
