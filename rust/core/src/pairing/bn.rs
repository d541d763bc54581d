//! What is particular to BN curves. Powers are written additively.

use crate::field::Cyclotomic;
use crate::group::Group;
use crate::parameters::{Curve, Power};

/// The Miller loop's length. Two more lines follow it, through ψ(Q) and −ψ²(Q).
pub const fn loop_length(u: i128) -> i128 {
    6 * u + 2
}

/// The hard part of the final exponentiation: the power (p⁴ − p² + 1)/r, times the multiple that `C::POWER` names.
pub fn hard_part<C: Curve>(f: &Cyclotomic<C>) -> Cyclotomic<C> {
    match C::POWER {
        Power::Exact => exact(f),
        Power::Fastest => fastest(f),
    }
}

/// 2u(6u² + 3u + 1) times the exact power is λ₀ + λ₁p + λ₂p² + λ₃p³ with λ₂ = 12u³ + 6u² + 6u,
/// λ₁ = λ₂ − 2u, λ₃ = λ₁ − 1 and λ₀ = λ₂ + 6u² + 1 (Fuentes-Castañeda, Knapp and Rodríguez-Henríquez).
fn fastest<C: Curve>(f: &Cyclotomic<C>) -> Cyclotomic<C> {
    let two_u = &f.mul_u().double();
    let six_u = &two_u.double().add(two_u);
    let six_uu = &six_u.mul_u();
    let l2 = &six_uu.double().mul_u().add(six_uu).add(six_u);
    let l1 = &l2.sub(two_u);
    l1.sub(f).frobenius().add(l2).frobenius().add(l1).frobenius().add(l2).add(six_uu).add(f)
}

/// The exact hard part, as y₀ − 2y₁ + 6y₂ − 12y₃ − 18y₄ − 30y₅ − 36y₆ with y₁ = f (Scott et al., ePrint 2008/490).
fn exact<C: Curve>(f: &Cyclotomic<C>) -> Cyclotomic<C> {
    let u = &f.mul_u();
    let y5 = &u.mul_u();
    let uuu = &y5.mul_u();
    let uu_p = &y5.frobenius();
    let y0 = &f.frobenius().add(f).frobenius().add(f).frobenius();
    let y2 = &uu_p.frobenius();
    let y3 = &u.frobenius();
    let y4 = &u.add(uu_p);
    let y6 = &uuu.add(&uuu.frobenius());
    let t0 = &y6.double().add(y4).add(y5);
    let t1 = &t0.add(y3).add(y5).double().add(t0).sub(y2).double();
    y0.sub(&t1.add(f).double().add(t1))
}
