//! PBC's pairings of types a, d and f, as one algorithm on numbers that come at run time. An instance holds one set.
//!
//! G1 is on a curve over Fq, G2 on one over K = Fq\[t\], and GT in K\[w\]:
//!
//! | Type | Degree of t | Degree of w |
//! |------|-------------|-------------|
//! | a    | 1           | 2           |
//! | d    | 3           | 2           |
//! | f    | 2           | 6           |

#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

mod calls;
mod curve;
mod encoding;
mod field;
mod formula;
mod group;
mod map;
mod memory;
mod pairing;
mod prime;
mod roots;
mod setting;

use alloc::boxed::Box;
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use self::calls::Call;
use self::setting::Setting;

static SETTING: AtomicPtr<Setting> = AtomicPtr::new(core::ptr::null_mut());

/// Reads the setting from the scratch area. Returns 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn configure() -> usize {
    memory::with_scratch(|bytes| {
        let Some(setting) = Setting::new(bytes) else { return 0 };
        SETTING.store(Box::into_raw(Box::new(setting)), Relaxed);
        memory::keep();
        1
    })
}

fn run(work: impl FnOnce(&mut Call) -> usize) -> usize {
    // SAFETY: the pointer is null, or `configure` leaked what it points to.
    let setting = unsafe { SETTING.load(Relaxed).as_ref() }.expect("`configure` comes first");
    memory::with_scratch(|bytes| work(&mut Call { setting, bytes, at: 0 }))
}

/// The first argument of a `group` call picks G1, G2 or GT, and that of a `point` call one of the first two.
macro_rules! export {
    ($($over:ident $name:ident($($argument:ident),*);)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($argument: usize),*) -> usize {
            run(|call| export!(@$over call.$name($($argument),*)))
        }
    )*};
    (@group $call:ident.$name:ident($kind:ident $(, $argument:ident)*)) => {
        match $call.setting.groups.get($kind) {
            Some((identity, _)) => $call.$name(identity $(, $argument)*),
            None => $call.$name(&$call.setting.pairing.field.one() $(, $argument)*),
        }
    };
    (@point $call:ident.$name:ident($kind:ident $(, $argument:ident)*)) => {
        $call.$name(&$call.setting.groups[$kind].0 $(, $argument)*)
    };
    (@plain $call:ident.$name:ident($($argument:ident),*)) => {
        $call.$name($($argument),*)
    };
}

export! {
    group size(kind);
    group table_size(kind);
    group identity(kind);
    group add(kind);
    group sub(kind);
    group neg(kind);
    group double(kind);
    group equals(kind);
    group is_identity(kind);
    group mul(kind);
    group table_build(kind);
    group table_mul(kind);
    group encoded_length(kind, format, compressed);
    group encode(kind, format, compressed);
    group decode(kind, format, swapped, count);
    point mul_vartime(kind);
    point sum(kind, count);
    point msm(kind, count);
    point from_affine(kind);
    point to_affine(kind);
    plain map(kind, count);
    plain prepared_size();
    plain prepare();
    plain miller_loop(count, mask, exponentiate);
    plain miller_mul();
    plain final_exponentiation();
    plain fp_divide();
    plain fr_divide();
    plain fp_pow();
    plain secret_add();
    plain secret_sub();
    plain secret_mul();
    plain secret_inv();
    plain secret_reduce();
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
