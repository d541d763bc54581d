//! One interface to the core's points and GT.

use num_bigint::BigUint;
use optate::Error;
use optate::backend::Modulus;
use optate::encoding::MAX_BYTES;
use optate::field::{Field, Fp6, Fp12, Quadratic};
use optate::group::{Coordinates, Group, Gt, Point};
use optate::integer::Uint;
use optate::parameters::{Base, Curve, ScalarField};

use crate::layout::Format;

pub fn big(value: &Uint) -> BigUint {
    BigUint::from_bytes_le(&value.0.map(u64::to_le_bytes).concat())
}

pub fn uint(value: &BigUint) -> Uint {
    Uint::from_be_bytes(&value.to_bytes_be())
}

pub trait Element: Group {
    fn generator() -> Self;
    fn read(bytes: &[u8], format: Format) -> Result<Self, Error>;
    fn write(&self, format: Format, compressed: bool) -> Option<Vec<u8>>;
    /// `None` in GT, which has no MSM.
    fn msm(elements: &[Self], scalars: &[Uint]) -> Option<Self>;
    /// See [`crate::library::Reference::candidate`].
    fn candidate(seeds: &mut dyn FnMut() -> BigUint) -> Vec<BigUint>;
    /// Whether r times the element is the identity, by formulas that assume no subgroup.
    fn has_order_r(&self) -> bool;
}

/// The textbook's multiplication.
pub fn ladder<T: Copy>(identity: T, x: &T, scalar: &BigUint, add: fn(&T, &T) -> T) -> T {
    (0..scalar.bits()).rev().fold(identity, |sum, i| {
        let double = add(&sum, &sum);
        if scalar.bit(i) { add(&double, x) } else { double }
    })
}

fn from_seeds<F: Field>(seeds: &mut dyn FnMut() -> BigUint) -> optate::field::Element<F> {
    F::from_coordinates(&[(); 2].map(|()| uint(&(seeds() % big(&F::CHARACTERISTIC)))))
}

fn integers<F: Field>(values: &[optate::field::Element<F>]) -> Vec<BigUint> {
    values
        .iter()
        .flat_map(|value| F::coordinates(value).into_iter().take(F::DEGREE))
        .map(|c| big(&c))
        .collect()
}

impl<F: Coordinates> Element for Point<F> {
    fn generator() -> Self {
        Point::generator()
    }

    fn read(bytes: &[u8], format: Format) -> Result<Self, Error> {
        let Format::Point(format) = format else { return Err(Error::Unsupported) };
        Self::decode_vartime(bytes, format)
    }

    fn write(&self, format: Format, compressed: bool) -> Option<Vec<u8>> {
        let (Format::Point(format), out) = (format, &mut [0; MAX_BYTES]) else { return None };
        self.encode(format, compressed, out).ok().map(|len| out[..len].to_vec())
    }

    fn msm(elements: &[Self], scalars: &[Uint]) -> Option<Self> {
        Some(Self::msm_vartime(elements, scalars).expect("there is memory"))
    }

    fn candidate(seeds: &mut dyn FnMut() -> BigUint) -> Vec<BigUint> {
        let mut x = from_seeds::<F>(seeds);
        loop {
            let (y, is_square) = x.square().mul(&x).plus(&F::b()).sqrt();
            if is_square.into() {
                return integers(&[x, y]);
            }
            x = x.minus(&optate::field::Element::one());
        }
    }

    fn has_order_r(&self) -> bool {
        ladder(Self::identity(), self, &big(&ScalarField::<F::Curve>::P), Self::add).is_identity().into()
    }
}

/// The power (p⁶ − 1)(p² + 1) of an element of Fp12.
fn cyclotomic<C: Curve>(seeds: &mut dyn FnMut() -> BigUint) -> Fp12<C> {
    let f = Fp12([(); 2].map(|()| Fp6([(); 3].map(|()| from_seeds::<Quadratic<C>>(seeds)))));
    let unitary = f.conjugated().mul(&f.invert());
    unitary.frobenius().frobenius().mul(&unitary)
}

impl<C: Curve> Element for Gt<C> {
    /// Any will do, and this one spares compiling the pairing.
    fn generator() -> Self {
        let (p, mut seed) = (big(&Base::<C>::P), 0u8);
        let cofactor = (p.pow(4) - p.pow(2) + 1u8) / big(&ScalarField::<C>::P);
        let f = cyclotomic(&mut || {
            seed += 1;
            seed.into()
        });
        Self::from_fp12_vartime(&ladder(Fp12::one(), &f, &cofactor, Fp12::mul)).expect("its order is r")
    }

    fn read(bytes: &[u8], format: Format) -> Result<Self, Error> {
        let Format::Gt(format) = format else { return Err(Error::Unsupported) };
        Self::decode_vartime(bytes, format)
    }

    fn write(&self, format: Format, compressed: bool) -> Option<Vec<u8>> {
        let (Format::Gt(format), out) = (format, &mut [0; MAX_BYTES]) else { return None };
        let len = self.encode(format, compressed, out);
        Some(out[..len].to_vec())
    }

    fn msm(_: &[Self], _: &[Uint]) -> Option<Self> {
        None
    }

    fn candidate(seeds: &mut dyn FnMut() -> BigUint) -> Vec<BigUint> {
        integers(cyclotomic::<C>(seeds).0.map(|half| half.0).as_flattened())
    }

    fn has_order_r(&self) -> bool {
        ladder(Fp12::one(), self.as_fp12(), &big(&ScalarField::<C>::P), Fp12::mul).equals(&Fp12::one()).into()
    }
}
