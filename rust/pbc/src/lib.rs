//! PBC's pairings of types a, d and f, as one algorithm on numbers that come at run time: a [`Setting`].
//! [`On`] implements the base set of `rust/calls` with it, and a WebAssembly instance holds one setting.
//!
//! G1 is on a curve over Fq, G2 on one over K = Fq\[t\], and GT in K\[w\]:
//!
//! | Type | Degree of t | Degree of w |
//! |------|-------------|-------------|
//! | a    | 1           | 2           |
//! | d    | 3           | 2           |
//! | f    | 2           | 6           |

#![no_std]

extern crate alloc;

mod calls;
mod curve;
mod encoding;
mod field;
mod formula;
mod group;
mod map;
mod pairing;
mod prime;
mod roots;
mod setting;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use self::calls::On;
pub use self::setting::Setting;
