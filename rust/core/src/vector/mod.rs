//! Arithmetic on long lists of scalars and of affine points. The lists are slices, which the caller owns.

pub mod domain;
pub mod points;
pub mod scalars;
pub(crate) mod transform;
