//! The prover's steps, against their definitions on big integers.

use num_bigint::BigInt;
use num_integer::Integer;

use super::lists::{point_for, small_multiples};
use super::oracle::{assert_same, big, residue, rng};
use crate::backend::Modulus;
use crate::field::{ListFr, Quadratic};
use crate::group::{Affine, Coordinates, Point};
use crate::parameters::{Base, Curve, ScalarField};
use crate::prover::quotient::{self, Block, Entry};
use crate::prover::{key, witness};
use crate::vector::domain::two_adicity;
use crate::{Error, ItemError};

fn little_endian(value: &BigInt, length: usize) -> Vec<u8> {
    let mut bytes = value.to_bytes_le().1;
    bytes.resize(length, 0);
    bytes
}

fn value(integer: &BigInt) -> witness::Value {
    little_endian(integer, 32).try_into().unwrap()
}

/// The values at ζ·ωⁱ of the polynomial with these values at ωⁱ, by the barycentric formula. There xⁿ − 1 is −2.
fn on_coset(values: &[BigInt], r: &BigInt) -> Vec<BigInt> {
    let n = values.len();
    let zeta = BigInt::from(5).modpow(&((r - 1) / (2 * n)), r);
    let powers = Vec::from_iter((0..2 * n).map(|k| zeta.modpow(&k.into(), r)));
    // The weight of value j at point i is −2/(n·(ζ·ω^(i−j) − 1)).
    let weights =
        Vec::from_iter((0..n).map(|d| -2 * BigInt::modinv(&((&powers[2 * d + 1] - 1) * n), r).unwrap()));
    let at = |i: usize| (0..n).map(|j| &values[j] * &weights[(n + i - j) % n]).sum::<BigInt>().mod_floor(r);
    (0..n).map(at).collect()
}

pub fn quotients_match_their_definition<C: Curve>() {
    let rng = &mut rng();
    let r = &big(&ScalarField::<C>::P);
    let has_snarkjs_roots = two_adicity::<C>() >= 7 && BigInt::from(5).modpow(&(r / 2), r) != 1.into();
    if !has_snarkjs_roots {
        let block = &mut [ListFr::<C>::ZERO; 3 * 64];
        return assert!(quotient::interpolate(block, Block { index: 0, count: 1 }).is_err());
    }
    for (rows, count) in [(1, 1), (2, 1), (4, 2), (16, 1), (16, 4), (64, 8)] {
        let size = rows / count;
        let mut sums = [0; 2].map(|_| vec![BigInt::ZERO; rows]);
        let mut blocks = vec![vec![ListFr::<C>::ZERO; 3 * size]; count];
        for _ in 0..4 * rows {
            let (matrix, row) = (rng.usize(..2), rng.usize(..rows));
            let [coefficient, factor] = &[0; 2].map(|_| residue(rng, r));
            sums[matrix][row] += coefficient * factor;
            let head = [matrix, row, 0].map(|word| (word as u32).to_le_bytes()).concat();
            let stored = value(&(coefficient << 512u32).mod_floor(r));
            let entry: Entry = [&head[..], &stored].concat().try_into().unwrap();
            quotient::accumulate_vartime(&mut blocks[row % count], count, &[entry], &[value(factor)]);
        }

        for (index, block) in blocks.iter_mut().enumerate() {
            quotient::interpolate(block, Block { index, count }).unwrap();
        }
        let columns = &mut blocks.concat();
        quotient::shift_columns(columns, count).unwrap();

        let [a, b] = &sums;
        let c = &Vec::from_iter(a.iter().zip(b).map(|(a, b)| a * b));
        let [a, b, c] = [a, b, c].map(|values| on_coset(values, r));
        for (index, block) in columns.chunks_mut(3 * size).enumerate() {
            let found = &mut vec![[0; 32]; size];
            quotient::evaluate(block, Block { index, count }, found).unwrap();
            let expected = (index..rows).step_by(count).map(|i| value(&(&a[i] * &b[i] - &c[i]).mod_floor(r)));
            assert_eq!(found, &Vec::from_iter(expected));
        }
    }
}

fn read_and_multiply<F: Coordinates>() {
    let rng = &mut rng();
    let p = &big(&F::CHARACTERISTIC);
    let r = &big(&ScalarField::<F::Curve>::P);
    let width = p.bits().div_ceil(64) as usize * 8;
    let (logarithms, points) = small_multiples::<F>(rng, 24, 3);
    let (logarithms, points): (Vec<_>, Vec<_>) =
        logarithms.into_iter().zip(points).filter(|(k, _)| *k != 0).unzip();

    let integers = points.iter().flat_map(|point| [point.x, point.y]);
    let integers = integers.flat_map(|coordinate| F::coordinates(&coordinate).into_iter().take(F::DEGREE));
    let bytes = Vec::from_iter(integers.flat_map(|c| little_endian(&((big(&c) << (8 * width)) % p), width)));
    let read = &mut vec![Affine::<F>::ZERO; points.len()];
    key::decode_vartime(&bytes, read).unwrap();

    let values =
        Vec::from_iter(points.iter().map(|_| if rng.bool() { rng.u8(..2).into() } else { residue(rng, r) }));
    let sum = witness::msm_vartime(read, &Vec::from_iter(values.iter().map(value))).unwrap();
    assert_same::<Point<F>>(&sum, &point_for(&values.iter().zip(logarithms).map(|(w, k)| w * k).sum()));

    for index in [0, 1, points.len() - 1] {
        for (last, error) in [(p, Error::Range), (&BigInt::from(1), Error::NotOnCurve)] {
            let mut damaged = bytes.clone();
            let end = (index + 1) * 2 * F::DEGREE * width;
            damaged[end - width..end].copy_from_slice(&little_endian(last, width));
            assert_eq!(key::decode_vartime(&damaged, read), Err(ItemError::new(index, error)));
        }
    }
}

pub fn keys_are_read_and_multiplied<C: Curve>() {
    read_and_multiply::<Base<C>>();
    read_and_multiply::<Quadratic<C>>();
}
