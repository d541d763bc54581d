//! The Node-API addon: every call on every curve, on the fastest back end that this processor runs.
//!
//! It keeps no values. JavaScript owns the scratch area, and passes it to each call. A bad argument, and a panic,
//! become exceptions. `src/native` is the other side.

use std::sync::LazyLock;

use napi::bindgen_prelude::Uint8ArraySlice;
use napi::{Error, Result};
use napi_derive::napi;
use optate::backend::{Backend, Native, Portable};
use optate_calls::Scratch;
use optate_named::table::{self, Curve};

static CURVES: LazyLock<Vec<Curve>> = LazyLock::new(|| {
    if Native::is_available() { table::curves::<Native>() } else { table::curves::<Portable>() }
});

fn find_curve(number: u32) -> Result<&'static Curve> {
    CURVES.get(number as usize).ok_or_else(|| Error::from_reason("there is no such curve"))
}

/// The names of the curves, each at the index that `calls` and `call` know it by.
#[napi]
pub fn curves() -> Vec<&'static str> {
    CURVES.iter().map(|curve| curve.name).collect()
}

/// The names of a curve's calls, each at the index that `call` knows it by.
#[napi]
pub fn calls(curve: u32) -> Result<Vec<&'static str>> {
    Ok(find_curve(curve)?.calls.iter().map(|call| call.name).collect())
}

/// Makes a call, and returns its reply.
#[napi(catch_unwind)]
pub fn call(mut scratch: Uint8ArraySlice, curve: u32, index: u32, group: u32) -> Result<u32> {
    let call = find_curve(curve)?.calls.get(index as usize);
    let call = call.ok_or_else(|| Error::from_reason("there is no such call"))?;
    // SAFETY: no JavaScript runs on this thread during the call, and ours shares the bytes with no other.
    let scratch = Scratch::new(unsafe { scratch.as_mut() });
    let scratch = scratch.ok_or_else(|| Error::from_reason("the scratch area is not aligned"))?;
    Ok((call.entry)(group, scratch))
}
