//! The declarations. Every binary holds the `base` set, and may hold others.

pub mod base;
pub mod bulk;
pub mod cloudflare;
pub mod prover;

/// Every set, as data.
pub const ALL: &[crate::description::Set] =
    &[base::DESCRIPTION, bulk::DESCRIPTION, cloudflare::DESCRIPTION, prover::DESCRIPTION];
