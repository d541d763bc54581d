//! The fuzz targets. Each reads its input as a list of choices, so that any bytes make a meaningful case.
//!
//! The generic code is instantiated here, once for both binaries.

mod arithmetic;
mod choices;
mod decode;
mod element;
mod layout;
mod library;
mod ours;
mod peer;
mod subject;
mod tally;

pub use arithmetic::arithmetic;
pub use decode::decode;
