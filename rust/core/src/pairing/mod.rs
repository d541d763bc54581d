//! The optimal ate pairing.

mod bls12;
mod bn;
mod line;
mod miller;

pub use self::line::Line;
pub use self::miller::{G2Operand, MillerValue, line_count, prepare};
use crate::group::{G1, G2, Gt};
use crate::parameters::Curve;

/// e(P, Q), raised to the curve's [`Power`](crate::parameters::Power). It is 1 if either is the identity.
pub fn pairing<C: Curve>(p: &G1<C>, q: &G2<C>) -> Gt<C> {
    MillerValue::new(&[(p, G2Operand::Point(q))]).final_exponentiation()
}
