//! The Node-API addon: every call on every curve, on the fastest back end that this processor runs.
//!
//! It keeps no state. JavaScript owns the scratch area, and passes it to each call. A bad argument, and a panic,
//! become exceptions. `src/native` is the other side.

use napi::bindgen_prelude::Uint8ArraySlice;
use napi::{Error, Result};
use napi_derive::napi;
use optate::backend::{Backend, Native, Portable};
use optate::curves::{Bls12_381, Bn254, Bn256, Fp254BNb};
use optate::hash::Maps;
use optate_calls::{Scratch, each_call, invoke};

type Call = fn(Scratch, [u32; 4]) -> u32;

macro_rules! tables {
    ($($over:ident $name:ident($($argument:ident),*);)*) => {
        const NAMES: &[&str] = &[$(stringify!($name),)* "map_cloudflare"];

        fn common_call<C: Maps>(index: usize) -> Option<Call> {
            let calls: &[Call] = &[$(|scratch, [$($argument,)* ..]| invoke!($over $name, C, scratch $(, $argument)*)),*];
            calls.get(index).copied()
        }
    };
}

each_call!(tables);

const CURVES: [&str; 4] = ["bls12_381", "bn254", "bn256", "fp254bnb"];

fn find<B: Backend>(curve: u32, index: usize) -> Option<Call> {
    match curve {
        0 => common_call::<Bls12_381<B>>(index),
        1 => common_call::<Bn254<B>>(index),
        2 if index == NAMES.len() - 1 => Some(|scratch, _| invoke!(curve map_cloudflare, Bn256<B>, scratch)),
        2 => common_call::<Bn256<B>>(index),
        3 => common_call::<Fp254BNb<B>>(index),
        _ => None,
    }
}

/// The curves, in the order in which `call` numbers them.
#[napi]
pub fn curves() -> Vec<&'static str> {
    CURVES.into()
}

/// The calls, likewise.
#[napi]
pub fn calls() -> Vec<&'static str> {
    NAMES.into()
}

/// Makes a call. Those that take fewer than four numbers ignore the rest.
#[napi(catch_unwind)]
pub fn call(
    mut scratch: Uint8ArraySlice,
    curve: u32,
    index: u32,
    a: u32,
    b: u32,
    c: u32,
    d: u32,
) -> Result<u32> {
    let find = if Native::is_available() { find::<Native> } else { find::<Portable> };
    let call = find(curve, index as usize).ok_or_else(|| Error::from_reason("there is no such call"))?;
    // SAFETY: no JavaScript runs on this thread during the call, and ours shares the bytes with no other.
    let scratch = Scratch::new(unsafe { scratch.as_mut() });
    Ok(call(scratch.ok_or_else(|| Error::from_reason("the scratch area is not aligned"))?, [a, b, c, d]))
}
