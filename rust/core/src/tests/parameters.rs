//! Facts about each curve that the algorithms rely on.

use num_bigint::BigInt;
use num_integer::Integer;

use super::oracle::{BigFp2, big};
use crate::backend::Modulus;
use crate::curves::{Bn254, Bn256, Fp254BNb};
use crate::field::Quadratic;
use crate::group::random_sums::radix;
use crate::group::{Coordinates, relation};
use crate::hash::{Maps, Svdw};
use crate::integer::Uint;
use crate::parameters::{Base, Curve, Family, ScalarField};

fn signed(value: &Uint) -> BigInt {
    if value.is_negative() { -big(&value.wrapping_neg()) } else { big(value) }
}

/// The kernel of an endomorphism has as many points as its degree. So if that degree shares only r with
/// the order of the enclosing group, the test that applies the endomorphism accepts only the subgroup.
pub fn subgroup_tests_are_sound<C: Curve>() {
    let p = &big(&Base::<C>::P);
    let r = &big(&ScalarField::<C>::P);
    let u = &BigInt::from(C::U);
    let t: &BigInt = &if C::FAMILY == Family::Bn { 6 * u * u + 1 } else { u + 1 };
    let curve_order: BigInt = p + 1 - t;
    assert!(p % 4 == BigInt::from(3) && curve_order.is_odd());
    assert_eq!(&curve_order == r, C::FAMILY == Family::Bn);
    let [a, b, ..] = &relation::<C>(2).each_ref().map(signed);
    assert_eq!(&(a * a - a * b + b * b), r);

    // Of the two sextic twists over Fp2, one has an order that r divides.
    let t2: &BigInt = &(t * t - 2 * p);
    let f_squared: BigInt = (4 * p * p - t2 * t2) / 3;
    let f = &f_squared.sqrt();
    let orders: [BigInt; 2] = [p * p + 1 - (t2 + 3 * f) / 2, p * p + 1 - (t2 - 3 * f) / 2];
    let twist_order = orders.iter().find(|order| order.is_multiple_of(r)).unwrap();
    assert!(twist_order.is_odd() && !twist_order.is_multiple_of(&(r * r)));

    // What the test by random sums needs.
    for (order, radix) in [(&curve_order, radix::<Base<C>>()), (twist_order, radix::<Quadratic<C>>())] {
        assert!((2..radix).all(|factor| !order.is_multiple_of(&factor.into())));
    }

    // Write the relation as a + b·ψ, using ψ² = t·ψ − p.
    let coefficients = relation::<C>(4).each_ref().map(signed);
    let (a, b) =
        &coefficients.iter().rev().fold((BigInt::ZERO, BigInt::ZERO), |(a, b), c| (c - &b * p, a + b * t));
    assert_eq!(&(a * a + a * b * t + b * b * p).gcd(twist_order), r);

    let exponent = coefficients.iter().rev().fold(BigInt::ZERO, |sum, c| sum * p + c);
    assert_eq!(&exponent.gcd(&(p.pow(4) - p * p + 1)), r);
}

/// Fermat's test of p and r, to several bases.
pub fn moduli_are_probable_primes<C: Curve>() {
    for modulus in [Base::<C>::P, ScalarField::<C>::P].each_ref().map(big) {
        for base in [2, 3, 5, 7, 11].map(BigInt::from) {
            assert_eq!(base.modpow(&modulus, &modulus), base);
        }
    }
}

/// RFC 9380, appendix H.1, for a curve with A = 0.
fn search_z<F: Coordinates>() -> i128 {
    let f = BigFp2::of::<F>();
    let g = |x: &_| f.add(&f.mul(&f.mul(x, x), x), &F::B.each_ref().map(big));
    let acceptable = |&z: &i128| {
        let gz = &g(&f.real(z));
        let h = f.mul(&f.real(-3 * z * z), &f.invert(&f.mul(&f.real(4), gz)));
        let other = g(&f.mul(&f.real(-z), &f.invert(&f.real(2))));
        *gz != f.real(0)
            && f.is_square(&h, F::DEGREE)
            && (f.is_square(gz, F::DEGREE) || f.is_square(&other, F::DEGREE))
    };
    (1..).flat_map(|n| [n, -n]).find(acceptable).unwrap()
}

fn z_is_the_rfcs<C: Maps<ToG1 = Svdw<Z1>, ToG2 = Svdw<Z2>>, const Z1: i128, const Z2: i128>() {
    assert_eq!([search_z::<Base<C>>(), search_z::<Quadratic<C>>()], [Z1, Z2]);
}

#[test]
fn svdw_constants_follow_the_rfc() {
    z_is_the_rfcs::<Bn254, _, _>();
    z_is_the_rfcs::<Bn256, _, _>();
    z_is_the_rfcs::<Fp254BNb, _, _>();
}
