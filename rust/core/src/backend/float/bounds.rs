//! Follows the worst case through every kernel, in exact arithmetic, and so proves that the declared
//! [`Limits`] keep every floating-point step exact and every result tight.

use num_bigint::BigInt;

use super::contract::{tight_limb, wide_limb};
use super::{FloatRing, Multiplier, Tables};
use crate::backend::relaxed::{chains, direct};
use crate::backend::{LONE_WEIGHT, Limits, Modulus, Relaxed, Ring};
use crate::tests::oracle::big;

/// A bound that must hold, by name.
type Proof<T = ()> = Result<T, String>;

fn require(holds: bool, what: &str) -> Proof {
    holds.then_some(()).ok_or_else(|| what.into())
}

/// An upper bound on `numerator / 2^shift`.
fn ceiling(numerator: BigInt, shift: usize) -> u128 {
    u128::try_from(numerator >> shift).unwrap() + 1
}

/// The magnitude of each limb of a tight element. Together the lower limbs move the top one by less than 1.
pub fn tight_limbs<M: Modulus, const W: u32, const N: usize>() -> [u128; N] {
    let mut limbs = [tight_limb(W) as u128; N];
    limbs[N - 1] = ceiling(big(&M::P) * 5 / 4, W as usize * (N - 1)) + 1;
    limbs
}

/// The magnitude of each limb of a product, given the terms of each of its columns.
fn product_limbs<X: Multiplier>(
    width: u32,
    columns: impl Iterator<Item = Vec<[u128; 2]>>,
) -> Proof<Vec<u128>> {
    let mut limbs = vec![0];
    for (k, terms) in columns.enumerate() {
        let [low, high] = X::column_bounds(width, &terms).ok_or(format!("column {k} of a product"))?;
        limbs[k] += low;
        limbs.push(high);
    }
    Ok(limbs)
}

/// The limbs of `Σ x·y` over `repeats` copies of the operands.
fn convolution_limbs<X: Multiplier>(width: u32, x: &[u128], y: &[u128], repeats: usize) -> Proof<Vec<u128>> {
    let column = |k: usize| {
        let pairs = (0..x.len()).filter(|&j| j <= k && k - j < y.len()).map(|j| [x[j], y[k - j]]);
        pairs.flat_map(|pair| vec![pair; repeats]).collect()
    };
    product_limbs::<X>(width, (0..x.len() + y.len() - 1).map(column))
}

/// The limbs of a square in lanes, whose columns hold each product of different limbs once, doubled.
fn triangle_limbs<X: Multiplier>(width: u32, x: &[u128]) -> Proof<Vec<u128>> {
    let column = |k: usize| {
        let term = |j: usize| [x[j] << u32::from(2 * j < k), x[k - j]];
        (k.saturating_sub(x.len() - 1)..=k / 2).map(term).collect()
    };
    product_limbs::<X>(width, (0..2 * x.len() - 1).map(column))
}

fn largest(limbs: Vec<u128>) -> u128 {
    limbs.into_iter().max().unwrap_or(0)
}

/// The largest limb of `Σ x·y` over `repeats` copies of the operands.
fn convolution<X: Multiplier>(width: u32, x: &[u128], y: &[u128], repeats: usize) -> Proof<u128> {
    convolution_limbs::<X>(width, x, y, repeats).map(largest)
}

/// Checks every pair of weights that the products and squares take. Returns the largest limb of a
/// double-width value per unit of weight.
fn products<M: Modulus, X: Multiplier, const W: u32, const N: usize>(limits: Limits) -> Proof<u128> {
    let limbs = |weight: u32| tight_limbs::<M, W, N>().map(|limb| limb * u128::from(weight));
    let mut unit = 0;
    for a in 1..=limits.product {
        for b in 1..=limits.product / a {
            let x = &limbs(a);
            let y = &limbs(b);
            let halves: Vec<_> = (0..N / 2).map(|j| x[j].max(x[j + N / 2])).collect();
            let complex = convolution::<X>(W, x, y, 2)?.max(convolution::<X>(W, x, y, 1)?);
            let real = 2 * convolution::<X>(W, &halves, y, 1)?;
            unit = unit.max(complex.max(real).div_ceil(u128::from(a * b)));
        }
    }
    require(limits.square.pow(2) <= limits.product, "a square in Fp is a product")?;
    for a in 1..=limits.square {
        unit = unit.max(convolution::<X>(W, &limbs(2 * a), &limbs(2 * a), 1)?.div_ceil(u128::from(a * a)));
        unit = unit.max(largest(triangle_limbs::<X>(W, &limbs(a))?).div_ceil(u128::from(a * a)));
    }
    Ok(unit)
}

/// The relative error of one rounding, with a margin for the rounding of this analysis.
const EPSILON: f64 = 1.001 / (1u64 << 53) as f64;

fn tighten<M: Modulus, const W: u32, const N: usize>(limits: Limits, tables: &Tables<N, N>) -> Proof {
    let limbs = tight_limbs::<M, W, N>().map(|limb| (limb * u128::from(limits.sum)) as f64);
    let ratio = tables.top_ratio.lanes()[0];
    let q = limbs[N - 1] * ratio + 1.0;
    let largest = (0..N).map(|j| limbs[j] + q * tables.rows[0][j].lanes()[0].abs()).fold(0.0, f64::max);
    require(largest * EPSILON < 1.0, "a − q·p is exact")?;
    // The quotient ignores the lower limbs.
    let error = 0.5 + 2.0 * q * EPSILON + (f64::from(limits.sum) + 1.0) * ratio;
    require(error < 1.0, "a tightened value is below p")
}

/// Follows the estimate of q, and the columns that fold the high `digits`. `top_of_low` is the limb below those as the
/// estimate takes it, and `limb` bounds the limbs that it ignores. Returns the larger part of any column.
fn fold<X: Multiplier, const W: u32, const N: usize>(
    tables: &Tables<N, N>,
    mut digits: [u128; N],
    top_of_low: u128,
    limb: u128,
) -> Proof<u128> {
    // A magnitude with its accumulated error, through the same steps as the estimate of q.
    let product =
        |digit: u128, ratio: f64| (digit as f64 * ratio.abs(), 2.0 * EPSILON * digit as f64 * ratio.abs());
    let add = |a: (f64, f64), b: (f64, f64)| (a.0 + b.0, a.1 + b.1 + EPSILON * (a.0 + b.0));
    let term = |k: usize| product(digits[k], tables.ratios[k].lanes()[0]);
    let top_ratio = tables.top_ratio.lanes()[0];
    let mut sums = [product(top_of_low, top_ratio), term(1)];
    for k in 2..N {
        sums[k % 2] = add(sums[k % 2], term(k));
    }
    let (q, error) = add(add(sums[0], sums[1]), term(0));
    require(q + error < 2f64.powi(51), "q rounds exactly")?;
    let ignored = 2.0 * limb as f64 / 2f64.powi(W as i32) * top_ratio;
    require(0.5 + error + ignored <= 1.25, "a reduced value is at most 1.25·p")?;

    digits[0] = (q + error) as u128 + 1;
    let mut largest = 0;
    for j in 0..N {
        // In the Fp layout the two lanes are columns j and j + N/2, so this covers both layouts.
        let terms: Vec<_> =
            (1..=N).map(|k| [digits[k % N], tables.rows[k % N][j].lanes()[0].abs() as u128]).collect();
        let [low, high] = X::column_bounds(W, &terms).ok_or(format!("column {j} of the reduction"))?;
        largest = largest.max(low.max(high));
    }
    Ok(largest)
}

fn reduce<M: Modulus, X: Multiplier, const W: u32, const N: usize>(
    limits: Limits,
    tables: &Tables<N, N>,
    unit: u128,
) -> Proof {
    let limb = unit * u128::from(limits.wide);
    // Either coordinate of a product of tight values is at most 2·(1.25·p)².
    let value = big(&M::P).pow(2) * 25 * limits.wide / 8;
    let mut digits = [tight_limbs::<M, W, N>()[0]; N];
    digits[N - 1] = ceiling(value, W as usize * (2 * N - 1)) + 1;
    require(digits[N - 1] <= 1 << 51, "the top digit converts exactly")?;

    let largest = fold::<X, W, N>(tables, digits, 1 << (W - 1), limb)?;
    require(limb + 2 * largest < 1 << 61, "integer limbs split exactly, with carries below 2^(64−W)")?;
    require(tight_limbs::<M, W, N>()[N - 1] + (1 << (64 - W)) < 1 << (W - 1), "the top limb does not wrap")
}

fn prove<M: Modulus, X: Multiplier, const W: u32, const N: usize>(limits: Limits) -> Proof {
    let tables = &Tables::new::<M, W>();
    require(limits.product <= limits.sum, "an operand is a valid sum")?;
    require(
        LONE_WEIGHT <= limits.product && 2 * LONE_WEIGHT <= limits.wide,
        "a lone product is within the limits",
    )?;
    tighten::<M, W, N>(limits, tables)?;
    let unit = wide_limb(W, N) as u128;
    require(products::<M, X, W, N>(limits)? <= unit, "the limbs of a product are within its weight")?;
    reduce::<M, X, W, N>(limits, tables, unit)
}

/// Follows `relaxed/direct.rs`, whose limbs are all doubles, from the limbs of a product and an addend of this weight.
fn direct_reduction<M: Modulus, const W: u32, const N: usize>(mut limbs: Vec<u128>, weight: u32) -> Proof {
    require(chains(N) <= 2, "the anchors of a column's running sums add up exactly")?;
    for (limb, addend) in limbs.iter_mut().zip(tight_limbs::<M, W, N>()) {
        *limb += addend * u128::from(weight);
    }
    let mut digits: [u128; N] = core::array::from_fn(|k| limbs[N + k]);
    if direct::carries_high_limbs(W) {
        for k in 0..N {
            let kept = if k == N - 1 { digits[k] } else { 1 << (W - 1) };
            digits[k] = kept + if k == 0 { 0 } else { (limbs[N + k - 1] >> W) + 1 };
        }
    }
    let top_of_low = limbs[N - 1];
    let limb = largest(limbs);
    let column = fold::<Relaxed, W, N>(&Tables::new::<M, W>(), digits, top_of_low, limb)?;
    require(limb + 2 * column <= 1 << 53, "every limb is a double, with carries below 2^(64−W)")
}

/// Proves the kernels of `relaxed/direct.rs` for products and addends up to this weight.
fn prove_direct<M: Modulus, const W: u32, const N: usize>(weight: u32) -> Proof {
    let limbs = |weight: u32| tight_limbs::<M, W, N>().map(|limb| limb * u128::from(weight));
    for a in 1..=weight {
        let product = convolution_limbs::<Relaxed>(W, &limbs(a), &limbs(weight / a), 1)?;
        direct_reduction::<M, W, N>(product, weight)?;
    }
    direct_reduction::<M, W, N>(triangle_limbs::<Relaxed>(W, &limbs(1))?, weight)
}

/// The declared limits hold, and the proof does refuse larger ones.
pub fn check<M: Modulus, X: Multiplier, const W: u32, const N: usize>() {
    let limits = FloatRing::<M, X, W, N, N>::LIMITS;
    assert_eq!(prove::<M, X, W, N>(limits), Ok(()));
    for excessive in [
        Limits { sum: limits.sum * 4, ..limits },
        Limits { product: limits.product * 4, sum: limits.sum.max(limits.product * 4), ..limits },
        Limits { square: limits.square * 3, ..limits },
        Limits { wide: limits.wide * 16, ..limits },
    ] {
        assert!(prove::<M, X, W, N>(excessive).is_err(), "{excessive:?}");
    }
    if X::HAS_DIRECT_PRODUCT {
        assert_eq!(prove_direct::<M, W, N>(LONE_WEIGHT), Ok(()));
        assert!(prove_direct::<M, W, N>(32 * LONE_WEIGHT).is_err());
    }
}
