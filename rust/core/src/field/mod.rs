//! Fp and the tower Fp2, Fp6, Fp12 above it.

pub(crate) mod both;
pub(crate) mod checked;
mod cyclotomic;
mod element;
mod fp12;
mod fp2;
mod fp6;
pub(crate) mod lazy;
mod prime;
mod safegcd;

pub use cyclotomic::Cyclotomic;
pub use element::{Element, Field, SqrtField};
pub use fp2::{Fp2, Gamma, Quadratic};
pub use fp6::Fp6;
pub use fp12::Fp12;
pub use prime::{Fp, Fr, Prime};
pub use safegcd::divide_vartime;
