//! The WebAssembly exports: the calls of one curve on one back end. `src/runtime/wasm.ts` is the other side.

#![cfg(target_arch = "wasm32")]
#![no_std]

mod memory;

use optate_named::On;
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(target_feature = "relaxed-simd")]
type Backend = optate::backend::Relaxed;
#[cfg(all(target_feature = "simd128", not(target_feature = "relaxed-simd")))]
type Backend = optate::backend::Simd128;
/// Built with wide arithmetic, this is the `wide` back end.
#[cfg(not(target_feature = "simd128"))]
type Backend = optate::backend::Portable;

macro_rules! pick {
    ($({ $Curve:ident, $module:ident, $name:tt, $($rest:tt)* })*) => {$(
        #[cfg(curve = $name)]
        type Curve = optate::curves::$Curve<Backend>;
    )*};
}

optate::each_curve!(pick);

macro_rules! export {
    ($set:ident: $($call:ident)*) => {$(
        #[wasm_bindgen]
        pub fn $call(group: u32) -> u32 {
            memory::with_scratch(|scratch| optate_calls::sets::$set::$call(&On::<Curve>::CALLS, group, scratch))
        }
    )*};
}

optate_calls::each_base_call!(export);
#[cfg(feature = "bulk")]
optate_calls::each_bulk_call!(export);
#[cfg(feature = "cloudflare")]
optate_calls::each_cloudflare_call!(export);
#[cfg(feature = "prover")]
optate_calls::each_prover_call!(export);

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
