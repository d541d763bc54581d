//! The WebAssembly exports: the base set of calls, on the setting that `configure` was given.

mod memory;

use alloc::boxed::Box;
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use optate_calls::Scratch;

use crate::{On, Setting};

static SETTING: AtomicPtr<Setting> = AtomicPtr::new(core::ptr::null_mut());

/// Reads the setting from the scratch area, before any call. Returns 0 if [`Setting::new`] gives none.
#[unsafe(no_mangle)]
pub extern "C" fn configure() -> u32 {
    memory::with_scratch(|bytes| {
        let Some(setting) = Setting::new(bytes) else { return 0 };
        SETTING.store(Box::into_raw(Box::new(setting)), Relaxed);
        memory::keep();
        1
    })
}

fn run(entry: fn(&On<()>, u32, Scratch) -> u32, group: u32) -> u32 {
    // SAFETY: the pointer is null, or `configure` leaked what it points to.
    let setting = unsafe { SETTING.load(Relaxed).as_ref() }.expect("`configure` comes first");
    memory::with_scratch(|bytes| {
        entry(&On::curve(setting), group, Scratch::new(bytes).expect("it is aligned"))
    })
}

macro_rules! export {
    ($set:ident: $($call:ident)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $call(group: u32) -> u32 {
            run(optate_calls::sets::$set::$call, group)
        }
    )*};
}

optate_calls::each_base_call!(export);

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
