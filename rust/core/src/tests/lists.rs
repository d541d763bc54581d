//! Sums, multiples, subgroup tests and decoding on whole lists.

use fastrand::Rng;
use num_bigint::BigInt;
use num_integer::Integer;

use super::group::curve_point;
use super::oracle::{assert_same, big, double_and_add, residue, rng, uint};
use crate::backend::Modulus;
use crate::encoding::{Halves, MAX_BYTES, PointFormat};
use crate::field::{ListFr, Quadratic};
use crate::group::combination::{combine_vartime, weight_vartime};
use crate::group::membership::{first_outsider_vartime, least_points};
use crate::group::random_sums::{self, RANDOM_BYTES};
use crate::group::{Affine, Coordinates, Group, Point, subgroup};
use crate::parameters::{Base, Curve, Family, ScalarField};
use crate::vector::points;
use crate::{Error, ItemError};

/// The multiple of the generator.
pub fn point_for<F: Coordinates>(logarithm: &BigInt) -> Point<F> {
    Point::generator().mul_vartime(&uint(&logarithm.mod_floor(&big(&ScalarField::<F::Curve>::P))))
}

/// Points with logarithms from −`most` to `most`. Among few, sums meet equal points, opposite points and the identity.
pub fn small_multiples<F: Coordinates>(rng: &mut Rng, len: usize, most: i32) -> (Vec<i32>, Vec<Affine<F>>) {
    let mut table = vec![point_for::<F>(&(-most).into())];
    (0..2 * most as usize).for_each(|i| table.push(table[i].add(&Point::generator())));
    let mut affine = vec![Affine::ZERO; table.len()];
    Point::to_affine_all(&table, &mut affine);
    (0..len).map(|_| rng.i32(-most..=most)).map(|k| (k, affine[(k + most) as usize])).unzip()
}

fn random_bytes(rng: &mut Rng, points: usize) -> Vec<u8> {
    (0..points * RANDOM_BYTES).map(|_| rng.u8(..)).collect()
}

fn sums_and_multiples<F: Coordinates>() {
    let rng = &mut rng();
    let r = &big(&ScalarField::<F::Curve>::P);
    // The longest list fills several batches of additions.
    for (len, most) in [(0, 1), (1, 1), (2, 1), (7, 2), (100, 3), (2500, 400)] {
        let (logarithms, list) = &small_multiples::<F>(rng, len, most);
        let expected = &point_for(&logarithms.iter().sum::<i32>().into());
        assert_same(&points::sum_vartime(list).unwrap(), expected);
        let len = len.min(300);
        let list = &list[..len];
        let projective = Vec::from_iter(list.iter().map(Point::from_valid));
        assert_same(&Point::sum(&projective), &point_for(&logarithms[..len].iter().sum::<i32>().into()));

        let integers = Vec::from_iter((0..len).map(|_| residue(rng, r)));
        let scalars = &Vec::from_iter(integers.iter().map(|k| ListFr::<F::Curve>::from_uint(&uint(k))));
        let products = Vec::from_iter(integers.iter().zip(logarithms).map(|(k, logarithm)| k * logarithm));
        let expected = &point_for(&products.iter().sum());
        assert_same(&points::msm_vartime(list, scalars).unwrap(), expected);
        if len > 7 {
            continue;
        }
        let table = &mut vec![Affine::ZERO; len * points::table_copies::<F>(len)];
        points::build_table(list, table).unwrap();
        assert_same(&points::table_msm_vartime(table, scalars).unwrap(), expected);

        let multiples = &mut list.to_vec();
        points::mul_each_vartime(multiples, scalars).unwrap();
        for (multiple, product) in multiples.iter().zip(&products) {
            assert_same(&Point::from_valid(multiple), &point_for(product));
        }
    }
}

pub fn sums_and_multiples_match_the_logarithms<C: Curve>() {
    sums_and_multiples::<Base<C>>();
    sums_and_multiples::<Quadratic<C>>();
}

/// A point's coefficients, as `group/random_sums.rs` states them.
fn coefficients(random: &[u8], radix: u32, count: u32) -> Vec<BigInt> {
    let fraction = &BigInt::from_bytes_le(num_bigint::Sign::Plus, random);
    let digit = |place| ((fraction * BigInt::from(radix).pow(place)) >> (8 * RANDOM_BYTES)) % radix;
    Vec::from_iter((1..=count).map(|place| digit(place) - radix / 2))
}

fn stated_sums<F: Coordinates>(radix: u32, count: u32) {
    // No string of digits has a probability of 2⁻¹²⁸.
    let strings = BigInt::from(radix).pow(count);
    assert!((BigInt::from(1) << (8 * RANDOM_BYTES)).div_ceil(&strings) < BigInt::from(1u64 << 32));

    let rng = &mut rng();
    let r = &big(&ScalarField::<F::Curve>::P);
    let omega = &-big(&Base::<F::Curve>::P).pow(2);
    // These lengths take different numbers of sums at a time.
    for len in [3, 130, 700] {
        let (logarithms, list) = &small_multiples::<F>(rng, len, 50);
        let random = &random_bytes(rng, len);
        let random = random.as_chunks().0;
        let rows = &Vec::from_iter(random.iter().map(|bytes| coefficients(bytes, radix, count)));
        let sums = random_sums::sums_vartime(list, random).unwrap();
        assert_eq!(sums.len(), count as usize);
        for (j, sum) in sums.iter().enumerate() {
            let terms = rows.iter().zip(logarithms).map(|(row, k)| &row[j] * k);
            assert_same(&Point::from_valid(sum), &point_for(&terms.sum()));
        }

        let mut total = BigInt::ZERO;
        for ((row, bytes), k) in rows.iter().zip(random).zip(logarithms) {
            let number =
                |digits: &[BigInt]| digits.iter().fold(BigInt::ZERO, |high, digit| high * radix + digit);
            let (a, b) = row.split_at(row.len().div_ceil(2));
            let weight = (number(a) + number(b) * omega).mod_floor(r);
            assert_eq!(big(&weight_vartime::<F>(bytes)), weight);
            total += weight * k;
        }
        assert_same(&combine_vartime(list, random).unwrap(), &point_for(&total));
    }
}

/// The arguments in `group/membership.rs` and `group/combination.rs` are about these sums and weights.
pub fn random_sums_are_the_stated_ones<C: Curve>() {
    stated_sums::<Base<C>>(3, 81);
    stated_sums::<Quadratic<C>>(13, 35);
}

/// A point of the curve whose order is coprime to r. In G1 of BLS12-381 it is (0, 2), whose order is 3.
fn torsion<F: Coordinates>(rng: &mut Rng) -> Point<F> {
    match F::b().sqrt() {
        (y, exists) if exists.into() => Point::unchecked(&Affine { y, ..Affine::ZERO }),
        _ => double_and_add(&Point::unchecked(&curve_point::<F>(rng)), &big(&ScalarField::<F::Curve>::P)),
    }
}

fn cancelling_outsiders<F: Coordinates>() {
    let rng = &mut rng();
    let t = &torsion::<F>(rng);
    assert!(!bool::from(subgroup::contains(t)));
    let len = least_points::<F>();
    let (_, members) = &small_multiples::<F>(rng, len, 50);
    assert_eq!(first_outsider_vartime(members, &random_bytes(rng, len)), Ok(None));

    // The components cancel in the plain sum: the last pattern's do where their order is 3.
    for components in [&[*t][..], &[*t, t.neg()], &[*t, *t, *t]] {
        let mut list = members.clone();
        let first = rng.usize(..20);
        for (i, component) in components.iter().enumerate() {
            list[first + 21 * i] = Point::from_valid(&list[first + 21 * i]).add(component).to_affine();
        }
        let random = &random_bytes(rng, len);
        assert_eq!(first_outsider_vartime(&list, random), Ok(Some(first)));
        assert_eq!(first_outsider_vartime(&list, &[]), Ok(Some(first)));
        for list in [&list[..], &list[..20]] {
            let refusal = combine_vartime(list, random.as_chunks().0).err();
            assert_eq!(refusal, Some(ItemError::new(first, Error::NotInSubgroup)));
        }
    }

    // The control: with coefficients that the points' author knows, the pair does cancel in every sum.
    let mut list = members.clone();
    (list[0], list[1]) = (t.to_affine(), t.neg().to_affine());
    let same_for_all = random_bytes(rng, 1).repeat(len);
    assert_eq!(first_outsider_vartime(&list, &same_for_all), Ok(None));
}

pub fn outsiders_that_cancel_are_found<C: Curve>() {
    if C::FAMILY == Family::Bls12 {
        assert!(bool::from(double_and_add(&torsion::<Base<C>>(&mut rng()), &3.into()).is_identity()));
        cancelling_outsiders::<Base<C>>();
    }
    cancelling_outsiders::<Quadratic<C>>();
}

fn decoding<F: Coordinates>() {
    let rng = &mut rng();
    let encode = |point: &Affine<F>, compressed| {
        let bytes = &mut [0; MAX_BYTES];
        let len = point.encode(PointFormat::Go, compressed, bytes).unwrap();
        bytes[..len].to_vec()
    };
    let decode = |list: &[Vec<u8>]| {
        let mut points = vec![Affine::<F>::ZERO; list.len()];
        let encodings = &mut list.iter().map(Vec::as_slice);
        Affine::decode_all_vartime(encodings, PointFormat::Go, Halves::InOrder, &[], &mut points)
            .map(|()| points)
    };
    let (_, points) = &small_multiples::<F>(rng, 19, 4);
    let good = Vec::from_iter(points.iter().map(|point| encode(point, rng.bool())));
    for (decoded, point) in decode(&good).unwrap().iter().zip(points) {
        assert_same(&Point::from_valid(decoded), &Point::from_valid(point));
    }

    let g = F::generator();
    let mut bad =
        vec![(vec![1, 2, 3], Error::Length), (encode(&Affine { x: g.y, y: g.x }, false), Error::NotOnCurve)];
    if subgroup::is_proper::<Point<F>>() {
        bad.push((encode(&curve_point::<F>(rng), true), Error::NotInSubgroup));
    }
    for (first, error) in &bad {
        for (second, _) in &bad {
            let index = rng.usize(..good.len() - 1);
            let mut list = good.clone();
            list[index] = first.clone();
            list[rng.usize(index + 1..good.len())] = second.clone();
            assert_eq!(decode(&list).err(), Some(ItemError::new(index, *error)));
        }
    }
}

pub fn decoding_names_the_first_bad_item<C: Curve>() {
    decoding::<Base<C>>();
    decoding::<Quadratic<C>>();
}
