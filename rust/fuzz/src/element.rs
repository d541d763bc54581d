//! One interface to the core's points and GT.

use num_bigint::BigUint;
use optate::Error;
use optate::backend::Modulus;
use optate::encoding::{Halves, MAX_BYTES};
use optate::field::{Fp6, Fp12, ListFr, PlainField, Quadratic};
use optate::group::{Affine, Coordinates, Group, Gt, Point};
use optate::integer::Uint;
use optate::parameters::{Base, Curve, ScalarField};
use optate::vector::points;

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
    /// The sum of the multiples by each method for lists, with its name. GT has none.
    fn list_sums(elements: &[Self], scalars: &[Uint]) -> Vec<(&'static str, Self)>;
    /// Reads the encoding in a list, between two members.
    fn read_in_list(bytes: &[u8], format: Format) -> Result<Self, Error> {
        Self::read(bytes, format)
    }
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

fn from_seeds<F: PlainField>(seeds: &mut dyn FnMut() -> BigUint) -> optate::field::Element<F> {
    F::from_coordinates(&[(); 2].map(|()| uint(&(seeds() % big(&F::CHARACTERISTIC)))))
}

fn integers<F: PlainField>(values: &[optate::field::Element<F>]) -> Vec<BigUint> {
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

    fn list_sums(elements: &[Self], scalars: &[Uint]) -> Vec<(&'static str, Self)> {
        let r = &big(&ScalarField::<F::Curve>::P);
        let residues = &Vec::from_iter(scalars.iter().map(|k| ListFr::from_uint(&uint(&(big(k) % r)))));
        let affine = &mut vec![Affine::ZERO; elements.len()];
        Self::to_affine_all(elements, affine);
        let mut sums = vec![("msm", Self::msm_vartime(elements, scalars))];
        // These take a multiplication or more for each point.
        if elements.len() <= 4 {
            let table = &mut vec![Affine::ZERO; affine.len() * points::table_copies::<F>(affine.len())];
            let built = points::build_table(affine, table);
            sums.push(("fixed bases", built.and_then(|()| points::table_msm_vartime(table, residues))));
            let multiplied = points::mul_each_vartime(affine, residues);
            sums.push(("mul_each and sum", multiplied.and_then(|()| points::sum_vartime(affine))));
        }
        sums.into_iter().map(|(method, sum)| (method, sum.expect("there is memory"))).collect()
    }

    fn read_in_list(bytes: &[u8], format: Format) -> Result<Self, Error> {
        let member =
            &Point::<F>::generator().write(format, false).expect("every format has an uncompressed form");
        let Format::Point(format) = format else { return Err(Error::Unsupported) };
        let points = &mut [Self::identity(); 3];
        let encodings = &mut [member, bytes, member].into_iter();
        let result = Self::decode_all_vartime(encodings, format, Halves::InOrder, &[], points);
        result.inspect_err(|refusal| assert_eq!(refusal.index, 1)).map_err(|refusal| refusal.error)?;
        Ok(points[1])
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

    fn list_sums(_: &[Self], _: &[Uint]) -> Vec<(&'static str, Self)> {
        Vec::new()
    }

    fn candidate(seeds: &mut dyn FnMut() -> BigUint) -> Vec<BigUint> {
        integers(cyclotomic::<C>(seeds).0.map(|half| half.0).as_flattened())
    }

    fn has_order_r(&self) -> bool {
        ladder(Fp12::one(), self.as_fp12(), &big(&ScalarField::<C>::P), Fp12::mul).equals(&Fp12::one()).into()
    }
}
