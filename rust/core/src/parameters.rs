//! What declares a curve. Every other constant is derived from this at compile time.

use core::marker::PhantomData;

use crate::backend::{Kernels, Modulus};
use crate::integer::Uint;

/// A family of curves with embedding degree 12, given by polynomials in one parameter u.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Barreto-Naehrig.
    Bn,
    /// Barreto-Lynn-Scott.
    Bls12,
}

/// The sextic twist that carries G2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// y² = x³ + b/ξ.
    D,
    /// y² = x³ + b·ξ.
    M,
}

/// Which fixed power of the optimal ate pairing a curve returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// The Miller value raised to exactly (p¹² − 1)/r. Implemented for BN curves.
    Exact,
    /// The power that the family's fastest chain gives: 2u(6u² + 3u + 1) for BN, and 3 for BLS12.
    Fastest,
}

/// The curve y² = x³ + b on one back end, with the tower i² = −1, v³ = ξ, w² = v.
pub trait Curve: Copy + 'static {
    /// The kernels for [`Base<Self>`].
    type Kernels: Kernels;

    /// The family.
    const FAMILY: Family;
    /// The family's parameter.
    const U: i128;
    /// The constant b.
    const B: u32;
    /// The k of ξ = k + i.
    const XI: u32;
    /// The twist.
    const TWIST: Twist;
    /// The pairing's power.
    const POWER: Power;
    /// x and y of the generator of G1, in hexadecimal.
    const G1: [&'static str; 2];
    /// x.c0, x.c1, y.c0 and y.c1 of the generator of G2, in hexadecimal.
    const G2: [&'static str; 4];
}

/// The base field Fp of a curve.
#[derive(Clone, Copy)]
pub struct Base<C>(PhantomData<C>);

/// The scalar field Fr of a curve.
#[derive(Clone, Copy)]
pub struct ScalarField<C>(PhantomData<C>);

impl<C: Curve> Modulus for Base<C> {
    const P: Uint = match C::FAMILY {
        Family::Bn => Uint::polynomial(&[36, 36, 24, 6, 1], C::U),
        // (u − 1)²·r/3 + u
        Family::Bls12 => Uint::polynomial(&[1, -2, 0, 2, 0, 1, 1], C::U).div_word(3),
    };
}

impl<C: Curve> Modulus for ScalarField<C> {
    const P: Uint = match C::FAMILY {
        Family::Bn => Uint::polynomial(&[36, 36, 18, 6, 1], C::U),
        Family::Bls12 => Uint::polynomial(&[1, 0, -1, 0, 1], C::U),
    };
}
