//! The 64-bit kernels on limbs that provoke carries: assembly against portable, and both against big integers.

use fastrand::Rng;
use num_bigint::BigInt;
use num_integer::Integer;

use super::double::MAX_WEIGHT;
use super::{Double, Fp2Kernels, FpKernels, LimbOps, Pair, Single};
use crate::backend::{Modulus, Native, Part, Portable, Ring};
use crate::curves::{Bls12_381, Bn254, Bn256, Fp254BNb};
use crate::parameters::{Base, ScalarField};
use crate::tests::oracle::{big, rng, runs_here};

/// Mostly limbs that start, stop or pass on a carry.
fn limbs(rng: &mut Rng, len: usize) -> Vec<u64> {
    let kinds = rng.usize(1..10);
    let edges = [u64::MAX, 0, 1, u64::MAX - 1, 1 << 63, (1 << 63) - 1];
    (0..len).map(|_| edges.get(rng.usize(..kinds)).copied().unwrap_or_else(|| rng.u64(..))).collect()
}

fn unsigned(limbs: &[u64]) -> BigInt {
    limbs.iter().rev().fold(BigInt::ZERO, |value, &limb| (value << 64) + limb)
}

fn signed(limbs: &[u64]) -> BigInt {
    unsigned(limbs) - (BigInt::from(limbs[limbs.len() - 1] >> 63) << (64 * limbs.len()))
}

/// The low limbs of the two's complement.
fn to_limbs(value: &BigInt, len: usize) -> Vec<u64> {
    (0..len).map(|i| u64::try_from((value >> (64 * i)) & BigInt::from(u64::MAX)).unwrap()).collect()
}

/// The result of each primitive that takes this length.
fn primitives<X: LimbOps>(a: &[u64], b: &[u64], x: u64) -> Vec<Vec<u64>> {
    let chain = |f: fn(&mut [u64], &[u64])| {
        let mut a = a.to_vec();
        f(&mut a, b);
        a
    };
    let row = |f: fn(&mut [u64], u64, &[u64]) -> u64| {
        let mut t = a.to_vec();
        let top = f(&mut t, x, b);
        [t, vec![top]].concat()
    };
    let mut results = vec![chain(X::add), chain(X::sub)];
    if a.len() <= 6 {
        results.extend([chain(X::add_if_wraps), row(X::mul_row), row(X::mul_add_row)]);
    }
    results
}

#[test]
fn primitives_match_at_every_length() {
    let rng = &mut rng();
    let has_native = runs_here::<Native>();
    for len in (1..=13).cycle().take(26_000) {
        let a = &limbs(rng, len);
        let b = &limbs(rng, len);
        let x = limbs(rng, 1)[0];
        let m = &unsigned(a);
        let n = &unsigned(b);
        let wrapped = if (m + n).bits() > 64 * len as u64 { m + n } else { m.clone() };
        let expected = [(m + n, len), (m - n, len), (wrapped, len), (n * x, len + 1), (m + n * x, len + 1)];
        let portable = primitives::<Portable>(a, b, x);
        assert_eq!(portable, expected.map(|(value, len)| to_limbs(&value, len))[..portable.len()]);
        assert!(!has_native || primitives::<Native>(a, b, x) == portable, "{a:x?} {b:x?} {x:x}");
    }
}

impl<M: Modulus, X: LimbOps, const N: usize, const D: usize> FpKernels<M, X, N, D> {
    /// Limbs that provoke carries, counted up from 0 or down from p.
    fn operand(rng: &mut Rng) -> Single<M, X, N> {
        let len = rng.usize(..=N);
        let value: BigInt = unsigned(&limbs(rng, len)) * if rng.bool() { 1 } else { -1 };
        Single::new(&to_limbs(&value.mod_floor(&big(&M::P)), N))
    }

    /// Anything up to the largest weight: at its ends, or reducing to a value next to a multiple of p.
    fn heavy(rng: &mut Rng) -> Double<M, X, N, D> {
        let p = big(&M::P);
        let mut value = Double::ZERO;
        let bound = (&p * 2 * MAX_WEIGHT) << (64 * N);
        let integer = match rng.u8(..4) {
            0 => &bound - unsigned(&limbs(rng, N)) * rng.u8(..2),
            1 => unsigned(&limbs(rng, D)) % &bound,
            2 => (&p * rng.u32(..2 * MAX_WEIGHT) + rng.i8(-2..=2)) << (64 * N),
            _ => (&p * unsigned(&limbs(rng, N + 1)) + (BigInt::from(rng.i8(-2..=2)) << (64 * N))) % &bound,
        };
        value.limbs.copy_from_slice(&to_limbs(&if rng.bool() { integer } else { -integer }, D));
        value
    }

    /// Checks every kernel against big integers. Returns all the limbs that they gave.
    fn check(rng: &mut Rng) -> Vec<u64> {
        let p = &big(&M::P);
        let r_inverse = &(BigInt::from(1) << (64 * N)).modinv(p).unwrap();
        let transcript = core::cell::RefCell::new(Vec::new());
        let single = |actual: Single<M, X, N>, expected: BigInt| {
            assert_eq!(unsigned(&actual.limbs), expected.mod_floor(p));
            transcript.borrow_mut().extend(actual.limbs);
        };
        let double = |actual: Double<M, X, N, D>, expected: BigInt| {
            assert_eq!((signed(&actual.limbs) - expected) % p, BigInt::ZERO);
            assert!(signed(&actual.limbs).magnitude() <= (p * p * 2u8).magnitude());
            transcript.borrow_mut().extend(actual.limbs);
        };
        for _ in 0..3000 {
            let [a, b, c, d] = [(); 4].map(|()| Self::operand(rng));
            let [w, x, y, z] = &[a, b, c, d].map(|value| unsigned(&value.limbs));
            let k = rng.u32(1..64);
            single(a + b, w + x);
            single(a - b, w - x);
            single(-a, -w);
            single(a.times(k), w * k);
            single(Self::reduced_mul(&a, &b), w * x * r_inverse);
            single(Self::reduced_square(&a), w * w * r_inverse);
            single(Self::reduce(&Self::widen(&a)), w.clone());
            double(Self::mul(&a, &b), w * x);
            double(Self::square(&a), w * w);

            let Pair(c0, c1) = Fp2Kernels::mul(&Pair(a, b), &Pair(c, d));
            double(c0, w * y - x * z);
            double(c1, w * z + x * y);
            let Pair(c0, c1) = Fp2Kernels::square(&Pair(a, b));
            double(c0, w * w - x * x);
            double(c1, w * x * 2);
            let Pair(c0, c1) = Fp2Kernels::<M, X, N, D>::reduced_square(&Pair(a, b));
            single(c0, (w * w - x * x) * r_inverse);
            single(c1, w * x * 2 * r_inverse);

            let s = Self::heavy(rng);
            let t = Self::heavy(rng);
            let m = &signed(&s.limbs);
            let n = &signed(&t.limbs);
            assert_eq!(
                [s + t, s - t, -s, s.times(k)].map(|value| signed(&value.limbs)),
                [m + n, m - n, -m, m * k]
            );
            single(Self::reduce(&s), m * r_inverse);
            let Pair(c0, c1) = Fp2Kernels::reduce(&Pair(s, t));
            single(c0, m * r_inverse);
            single(c1, n * r_inverse);
        }
        transcript.into_inner()
    }
}

macro_rules! suites {
    ($($name:ident: $modulus:ty, $kernels:ident;)*) => {$(
        #[test]
        fn $name() {
            let portable = super::$kernels::<$modulus, Portable>::check(&mut rng());
            assert!(!runs_here::<Native>() || super::$kernels::<$modulus, Native>::check(&mut rng()) == portable);
        }
    )*};
}

suites! {
    bls12_381_kernels_match: Base<Bls12_381>, Bits384;
    bn254_kernels_match: Base<Bn254>, Bits256;
    bn256_kernels_match: Base<Bn256>, Bits256;
    fp254bnb_kernels_match: Base<Fp254BNb>, Bits256;
    bls12_381_scalar_kernels_match: ScalarField<Bls12_381>, Bits256;
    bn256_scalar_kernels_match: ScalarField<Bn256>, Bits256;
}
