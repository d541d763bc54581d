//! Subgroup tests by endomorphism (Scott, ePrint 2021/1130; Dai, Lin, Zhao and Zhou, ePrint 2022/348).
//!
//! Each applies the first row of the group's lattice, which annihilates the group. That it annihilates
//! nothing else depends on the curve: `tests/parameters.rs` proves it for each one.

use subtle::Choice;

use super::{G1, Group};
use crate::parameters::{Curve, Family};

/// Whether a point of the curve is in G1. On BN every point is; on BLS12 the test is u²·P + φ(P) = 0.
pub fn in_g1<C: Curve>(point: &G1<C>) -> Choice {
    match C::FAMILY {
        Family::Bn => Choice::from(1),
        Family::Bls12 => point.mul_u().mul_u().add(&point.endomorphism()).is_identity(),
    }
}

/// Whether a point of the twist is in G2, or a cyclotomic element in GT.
///
/// The test is ψ(x) = u·x on BLS12, and ((u + 1) + u·ψ + u·ψ² − 2u·ψ³)(x) = 0 on BN.
pub fn in_g2_or_gt<G: Group>(x: &G) -> Choice {
    let ux = &x.mul_u();
    match G::Curve::FAMILY {
        Family::Bls12 => x.endomorphism().equals(ux),
        Family::Bn => {
            let horner = |sum: G| sum.endomorphism().add(ux);
            horner(horner(horner(ux.double().neg()))).add(x).is_identity()
        }
    }
}
