//! The boundary between optate's TypeScript and its Rust. Each call is declared once, in one of the [`sets`].
//!
//! Everything else on the boundary is derived from those declarations:
//!
//! | Derived | By |
//! |---|---|
//! | a trait with a method for each call, which `rust/named` and `rust/pbc` implement | the `set!` macro |
//! | an entry function for each call, which reads the arguments and runs that method | the `set!` macro |
//! | the WebAssembly exports and the addon's table | `rust/wasm`, `rust/pbc` and `rust/node`, from a set's list |
//! | a typed TypeScript stub for each call, and the [`numbers`] | `scripts/generate`, from `rust/describe` |
//!
//! # How a call is made
//!
//! JavaScript writes the arguments one after another into a [`Scratch`] area, in the order of the declaration, and
//! leaves room there for each [`Out`](kinds::Out). [`kinds`] gives the layout of each. Then it calls the export of that
//! name with the number of a group, gets one number back (a [`Reply`]), and reads the results from their room.

#![no_std]
#![deny(missing_docs, unsafe_code)]

extern crate alloc;

#[macro_use]
mod declare;

pub mod description;
pub mod kinds;
pub mod numbers;
mod reply;
pub mod request;
mod scratch;
pub mod sets;

pub use self::reply::{Refusal, Reply, Status};
pub use self::scratch::{ALIGNMENT, Scratch};

/// An implementation of the calls: one curve, on one back end. It makes the calls that concern the whole curve
/// itself, and has an object for those of each group.
pub trait Groups {
    /// What makes the calls in G1.
    type G1;
    /// What makes the calls in G2.
    type G2;
    /// What makes the calls in GT.
    type Gt;

    /// The object for G1.
    fn g1(&self) -> Self::G1;
    /// The object for G2.
    fn g2(&self) -> Self::G2;
    /// The object for GT.
    fn gt(&self) -> Self::Gt;
}
