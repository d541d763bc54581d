//! Implements the calls of `rust/calls` on the core, for any named curve and back end. `rust/wasm` and `rust/node`
//! export them.

#![no_std]

extern crate alloc;

mod arguments;
mod bulk;
mod cloudflare;
mod curve;
pub mod formats;
mod group;
mod point;
mod prover;
pub mod table;

use core::marker::PhantomData;

use optate::group::{G1, G2, Gt};
use optate::parameters::Curve;
use optate_calls::Groups;

/// What makes the calls on `T`, which is a curve or one of its groups. It holds nothing.
pub struct On<T>(PhantomData<T>);

impl<T> On<T> {
    /// The only value.
    pub const CALLS: Self = Self(PhantomData);
}

impl<C: Curve> Groups for On<C> {
    type G1 = On<G1<C>>;
    type G2 = On<G2<C>>;
    type Gt = On<Gt<C>>;

    fn g1(&self) -> Self::G1 {
        On::CALLS
    }

    fn g2(&self) -> Self::G2 {
        On::CALLS
    }

    fn gt(&self) -> Self::Gt {
        On::CALLS
    }
}
