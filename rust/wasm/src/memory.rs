//! The scratch area, and the working memory behind it. Nothing in either outlives a call.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::{memory_grow, memory_size};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use optate_calls::Scratch;
use wasm_bindgen::prelude::wasm_bindgen;

const PAGE: usize = 1 << 16;

unsafe extern "C" {
    /// The end of the stack and the static data, set by the linker.
    static __heap_base: u8;
}

/// The address of the scratch area.
#[wasm_bindgen]
pub fn scratch() -> usize {
    (&raw const __heap_base).expose_provenance().next_multiple_of(64)
}

/// The length of the scratch area.
static RESERVED: AtomicUsize = AtomicUsize::new(0);

/// Sets the length of the scratch area. Returns false, and leaves it, if the memory cannot grow.
#[wasm_bindgen]
pub fn reserve(bytes: usize) -> bool {
    scratch()
        .checked_add(bytes)
        .filter(|&end| grow_to(end))
        .inspect(|_| RESERVED.store(bytes, Relaxed))
        .is_some()
}

fn grow_to(end: usize) -> bool {
    let missing = end.div_ceil(PAGE).saturating_sub(memory_size::<0>());
    missing == 0 || memory_grow::<0>(missing) != usize::MAX
}

/// Runs a call, which must not start another.
#[inline(always)]
pub fn with_scratch(call: impl FnOnce(Scratch) -> u32) -> u32 {
    let start = scratch();
    let len = RESERVED.load(Relaxed);
    NEXT.store(start + len, Relaxed);
    // SAFETY: the range is reserved, and the allocator starts after it.
    let bytes =
        unsafe { core::slice::from_raw_parts_mut(core::ptr::with_exposed_provenance_mut(start), len) };
    call(Scratch::new(bytes).expect("`scratch` aligns it"))
}

static NEXT: AtomicUsize = AtomicUsize::new(usize::MAX);

/// Hands out memory in order, from the end of the scratch area.
struct Bump;

#[global_allocator]
static ALLOCATOR: Bump = Bump;

// SAFETY: within a call, blocks are disjoint, aligned and backed by memory; none survives the call.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = NEXT.load(Relaxed).checked_next_multiple_of(layout.align());
        match start.and_then(|start| start.checked_add(layout.size())).filter(|&end| grow_to(end)) {
            Some(end) => {
                NEXT.store(end, Relaxed);
                core::ptr::with_exposed_provenance_mut(end - layout.size())
            }
            None => core::ptr::null_mut(),
        }
    }

    /// The wipe after a call does not reach this far, so a block is zeroed here. The last one can be handed out again.
    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is the caller's to give up. Hiding it keeps the optimiser from dropping the write.
        unsafe { core::hint::black_box(block).write_bytes(0, layout.size()) };
        if block.addr() + layout.size() == NEXT.load(Relaxed) {
            NEXT.store(block.addr(), Relaxed);
        }
    }
}
