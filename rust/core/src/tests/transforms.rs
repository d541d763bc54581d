//! Vectors of scalars against big integers, and the transforms against their definition.

use num_bigint::BigInt;
use num_integer::Integer;

use super::lists::{point_for, small_multiples};
use super::oracle::{assert_same, big, residue, rng, uint};
use crate::Error;
use crate::backend::Modulus;
use crate::field::{ListFr, Quadratic};
use crate::group::{Coordinates, Point};
use crate::parameters::{Base, Curve, ScalarField};
use crate::vector::domain::{Domain, two_adicity};
use crate::vector::{points, scalars};

fn scalar<C: Curve>(value: &BigInt) -> ListFr<C> {
    ListFr::from_uint(&uint(&value.mod_floor(&big(&ScalarField::<C>::P))))
}

fn integers<C: Curve>(scalars: &[ListFr<C>]) -> Vec<BigInt> {
    scalars.iter().map(|scalar| big(&scalar.to_uint())).collect()
}

fn horner(coefficients: &[BigInt], x: &BigInt, r: &BigInt) -> BigInt {
    coefficients.iter().rfold(BigInt::ZERO, |sum, coefficient| (sum * x + coefficient).mod_floor(r))
}

/// A domain with the curve's own generator, and the polynomial's values on it by Horner's rule.
fn values_on<C: Curve>(coefficients: &[BigInt], shift: &BigInt) -> (Domain<C>, Vec<BigInt>) {
    let r = &big(&ScalarField::<C>::P);
    let n = coefficients.len();
    let generator = &BigInt::from(C::FR_GENERATOR);
    let root = generator.modpow(&((r - 1) / n), r);
    let values = (0..n).map(|i| horner(coefficients, &(shift * root.modpow(&i.into(), r)), r));
    (Domain::new(n, &scalar(generator), &scalar(shift)).unwrap(), values.collect())
}

pub fn scalar_vectors_match_big_integers<C: Curve>() {
    let rng = &mut rng();
    let r = &big(&ScalarField::<C>::P);
    for len in [0, 1, 2, 3, 4, 5, 8, 17, 32, 128] {
        let [a, b] = &[0; 2].map(|_| Vec::from_iter((0..len).map(|_| residue(rng, r).max(1.into()))));
        let x = &residue(rng, r).max(1.into());
        let [first, second] = &[a, b].map(|list| Vec::from_iter(list.iter().map(scalar::<C>)));
        let after = |change: &dyn Fn(&mut [ListFr<C>])| {
            let mut items = first.clone();
            change(&mut items);
            integers(&items)
        };
        let each = |f: &dyn Fn(&BigInt, &BigInt) -> BigInt| {
            Vec::from_iter(a.iter().zip(b).map(|(a, b)| f(a, b).mod_floor(r)))
        };
        assert_eq!(after(&|items| scalars::add(items, second)), each(&|a, b| a + b));
        assert_eq!(after(&|items| scalars::sub(items, &[scalar(x)])), each(&|a, _| a - x));
        assert_eq!(after(&|items| scalars::mul(items, second)), each(&|a, b| a * b));
        assert_eq!(after(&|items| scalars::mul(items, &[scalar(x)])), each(&|a, _| a * x));
        assert_eq!(after(&|items| scalars::invert(items).unwrap()), each(&|a, _| a.modinv(r).unwrap()));
        assert_eq!(big(&scalars::evaluate(first, &scalar(x)).to_uint()), horner(a, x, r));

        let domain = |generator: u32, shift: u32| {
            Domain::<C>::new(len, &scalar(&generator.into()), &scalar(&shift.into())).err()
        };
        if !len.is_power_of_two() || len.ilog2() > two_adicity::<C>() {
            assert_eq!(domain(C::FR_GENERATOR, 1), Some(Error::DomainSize));
            continue;
        }
        assert_eq!([domain(9, 1), domain(0, 1), domain(C::FR_GENERATOR, 0)], [Some(Error::Range); 3]);
        for shift in [&BigInt::from(1), x] {
            let (domain, values) = &values_on::<C>(a, shift);
            assert_eq!(&after(&|items| scalars::fft(items, domain).unwrap()), values);
            let items = &mut Vec::from_iter(values.iter().map(scalar::<C>));
            scalars::ifft(items, domain).unwrap();
            assert_eq!(&integers(items), a);
        }
    }
}

fn transform_points<F: Coordinates>() {
    let rng = &mut rng();
    for (len, shift) in [(1, 3), (2, 1), (4, 3), (8, 1)] {
        if usize::ilog2(len) > two_adicity::<F::Curve>() {
            continue;
        }
        let (logarithms, mut list) = small_multiples::<F>(rng, len, 2);
        let logarithms = Vec::from_iter(logarithms.into_iter().map(BigInt::from));
        let (domain, values) = &values_on::<F::Curve>(&logarithms, &shift.into());
        points::fft_vartime(&mut list, domain).unwrap();
        list.iter().zip(values).for_each(|(point, k)| assert_same(&Point::from_valid(point), &point_for(k)));
        points::ifft_vartime(&mut list, domain).unwrap();
        list.iter()
            .zip(&logarithms)
            .for_each(|(point, k)| assert_same(&Point::from_valid(point), &point_for(k)));
    }
}

pub fn points_follow_their_logarithms<C: Curve>() {
    transform_points::<Base<C>>();
    transform_points::<Quadratic<C>>();
}
