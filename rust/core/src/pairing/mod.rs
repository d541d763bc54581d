//! The optimal ate pairing.

mod bls12;
mod bn;
mod line;
mod long;
mod miller;
mod schedule;

pub use self::line::Line;
pub use self::long::MOST_PAIRS;
pub use self::miller::{G2Operand, MillerValue, prepare};
pub use self::schedule::line_count;
use crate::group::{G1, G2, Gt};
use crate::parameters::Curve;

/// e(P, Q), raised to the curve's [`Power`](crate::parameters::Power). It is 1 if either is the identity.
pub fn pairing<C: Curve>(p: &G1<C>, q: &G2<C>) -> Gt<C> {
    MillerValue::new(&[(p, G2Operand::Point(q))]).final_exponentiation()
}
