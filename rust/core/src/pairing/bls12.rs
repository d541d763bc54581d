//! What is particular to BLS12 curves.

use crate::field::Cyclotomic;
use crate::group::Group;
use crate::parameters::Curve;

/// The Miller loop's length.
pub const fn loop_length(u: i128) -> i128 {
    u
}

/// The hard part of the final exponentiation, written additively: the power
/// 3(p⁴ − p² + 1)/r = (u − 1)²(u + p)(u² + p² − 1) + 3 (Hayashida, Hayasaka and Teruya, ePrint 2020/875).
pub fn hard_part<C: Curve>(f: &Cyclotomic<C>) -> Cyclotomic<C> {
    let a = &f.mul_u().sub(f);
    let b = &a.mul_u().sub(a);
    let c = &b.mul_u().add(&b.frobenius());
    let d = &c.mul_u().mul_u().add(&c.frobenius().frobenius()).sub(c);
    d.add(&f.double()).add(f)
}
