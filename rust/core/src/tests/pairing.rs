use std::collections::BTreeSet;

use num_bigint::BigInt;
use serde_json::Value;

use super::field::random_fp12;
use super::oracle::{assert_same, big, repeat, rng, scalar, uint};
use super::vectors::read_vectors;
use crate::backend::Modulus;
use crate::curves::{Bls12_381, Bn254, Bn256, Fp254BNb};
use crate::encoding::{GtFormat, MAX_BYTES, PointFormat};
use crate::field::Fp12;
use crate::group::{Coordinates, G1, G2, Group, Gt, Point};
use crate::integer::Uint;
use crate::pairing::{G2Operand, Line, MillerValue, line_count, pairing, prepare};
use crate::parameters::{Base, Curve, Family, Power, ScalarField};

pub fn final_exponentiation_is_the_declared_power<C: Curve>() {
    let f = random_fp12::<C>(&mut rng());
    let u = BigInt::from(C::U);
    let multiple = match (C::POWER, C::FAMILY) {
        (Power::Exact, _) => BigInt::from(1),
        (Power::Fastest, Family::Bls12) => BigInt::from(3),
        (Power::Fastest, Family::Bn) => 2 * &u * (6 * &u * &u + 3 * &u + 1),
    };
    let r = big(&ScalarField::<C>::P);
    let exponent = (big(&Base::<C>::P).pow(12) - 1) / &r * ((multiple + &r) % &r);
    let expected = repeat(Fp12::one(), &f, &exponent, Fp12::mul);
    assert!(bool::from(MillerValue(f).final_exponentiation().as_fp12().equals(&expected)));
}

pub fn products_match_single_pairings<C: Curve>() {
    let rng = &mut rng();
    let g1 = G1::<C>::generator();
    let g2 = G2::generator();
    let a = &scalar(rng);
    let b = &scalar(rng);
    let p = g1.mul(a);
    let q = g2.mul(b);
    let e = pairing(&g1, &g2);
    assert!(!bool::from(e.is_identity()));
    assert_same(&pairing(&p, &q), &e.mul(a).mul(b));

    let kinds =
        [(p, q), (g1, g2.neg()), (G1::identity(), q), (p, G2::identity()), (G1::identity(), G2::identity())];
    let values = [e.mul(a).mul(b), e.neg(), Gt::one(), Gt::one(), Gt::one()];
    let prepared = kinds.map(|(_, q)| {
        let mut lines = vec![Line::ZERO; line_count::<C>()];
        prepare(&q, &mut lines);
        lines
    });
    let pair = |i: usize| {
        let (p, q) = &kinds[i % 5];
        (p, if i.is_multiple_of(2) { G2Operand::Point(q) } else { G2Operand::Prepared(&prepared[i % 5]) })
    };
    for range in (0..10).map(|i| i..i + 1).chain([0..0, 0..2, 0..33]) {
        let pairs: Vec<_> = range.clone().map(pair).collect();
        let expected = range.fold(Gt::one(), |product, i| product.add(&values[i % 5]));
        assert_same(&MillerValue::new(&pairs).final_exponentiation(), &expected);
    }
}

/// What a file of another library's results must hold.
enum Contents {
    /// Sixteen `cases`, each with exactly these keys.
    Cases(&'static [&'static str]),
    /// The pairing of the generators, as twelve decimal coefficients under `gt`.
    GeneratorsOnly,
}

const EVERY_KEY: &[&str] = &["a", "b", "g1", "g1Compressed", "g2", "g2Compressed", "gt"];
const NO_COMPRESSED_G2: &[&str] = &["a", "b", "g1", "g1Compressed", "g2", "gt"];

fn text(value: &Value) -> &str {
    value.as_str().expect("the vectors lack a string that the test needs")
}

fn number(value: &Value) -> BigInt {
    text(value).parse().unwrap()
}

fn check_point<F: Coordinates>(point: &Point<F>, format: PointFormat, compressed: bool, expected: &Value) {
    let bytes = &mut [0; MAX_BYTES];
    let len = point.encode(format, compressed, bytes).unwrap();
    assert_eq!(hex::encode(&bytes[..len]), text(expected));
    assert_same(&Point::decode_vartime(&bytes[..len], format).unwrap(), point);
}

fn check_gt<C: Curve>(e: &Gt<C>, format: GtFormat, expected: &str) {
    let bytes = &mut [0; MAX_BYTES];
    let len = e.encode(format, false, bytes);
    assert_eq!(hex::encode(&bytes[..len]), expected);
    assert_same(&Gt::decode_vartime(&bytes[..len], format).unwrap(), e);
}

fn check_case<C: Curve>(case: &Value, keys: &[&str], points: PointFormat, gt: GtFormat) {
    let present: BTreeSet<_> = case.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(present, keys.iter().copied().collect());
    let p = G1::<C>::generator().mul(&uint(&number(&case["a"])));
    let q = G2::<C>::generator().mul(&uint(&number(&case["b"])));
    check_point(&p, points, false, &case["g1"]);
    check_point(&p, points, true, &case["g1Compressed"]);
    check_point(&q, points, false, &case["g2"]);
    if keys.contains(&"g2Compressed") {
        check_point(&q, points, true, &case["g2Compressed"]);
    }
    check_gt(&pairing(&p, &q), gt, text(&case["gt"]));
}

pub fn matches_other_libraries<C: Curve>() {
    use Contents::*;
    let (file, points, gt, contents) = match C::U {
        <Bls12_381>::U => ("bls12-381-gnark", PointFormat::Gnark, GtFormat::Reversed, Cases(EVERY_KEY)),
        <Bn254>::U => ("bn254-arkworks", PointFormat::Arkworks, GtFormat::LittleEndian, Cases(EVERY_KEY)),
        <Bn256>::U => ("bn256", PointFormat::Go, GtFormat::Reversed, Cases(NO_COMPRESSED_G2)),
        <Fp254BNb>::U => ("fp254bnb-ate-pairing", PointFormat::Mcl, GtFormat::Tower, GeneratorsOnly),
        u => panic!("no vectors are listed for the curve with u = {u}"),
    };
    let Some(json) = read_vectors(&format!("peers/{file}.json")) else { return };
    match contents {
        Cases(keys) => {
            let cases = json["cases"].as_array().expect("the vectors lack `cases`");
            assert_eq!(cases.len(), 16);
            cases.iter().for_each(|case| check_case::<C>(case, keys, points, gt));
        }
        GeneratorsOnly => {
            let coefficients = json["gt"].as_array().expect("the vectors lack `gt`");
            let expected: String = coefficients.iter().map(|c| format!("{:064x}", number(c))).collect();
            check_gt::<C>(&pairing(&G1::generator(), &G2::generator()), gt, &expected);
        }
    }
}

/// The affine loop, with identities on either side and with prepared points among the pairs.
pub fn long_products_match_short_ones<C: Curve>() {
    let rng = &mut rng();
    let mut ps =
        Vec::from_iter((0..36).map(|_| G1::<C>::generator().mul_vartime(&Uint::new(rng.i128(1..99)))));
    let mut qs =
        Vec::from_iter((0..36).map(|_| G2::<C>::generator().mul_vartime(&Uint::new(rng.i128(1..99)))));
    (ps[1], qs[2], ps[3], qs[3], ps[35]) =
        (G1::identity(), G2::identity(), G1::identity(), G2::identity(), G1::identity());
    let lines = &mut vec![Line::<C>::ZERO; line_count::<C>()];
    prepare(&qs[0], lines);
    let pairs = Vec::from_iter(ps.iter().zip(&qs).enumerate().map(|(i, (p, q))| {
        (p, if i == 7 || i == 35 { G2Operand::Prepared(lines) } else { G2Operand::Point(q) })
    }));
    let halves = MillerValue::new(&pairs[..18]).mul(&MillerValue::new(&pairs[18..]));
    assert_same(&MillerValue::new(&pairs).final_exponentiation(), &halves.final_exponentiation());
}
