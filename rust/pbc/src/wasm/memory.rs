//! The instance's memory: the setting, then a heap for one call, then the scratch area. No call grows it.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::{memory_grow, memory_size};
use core::cell::Cell;
use core::ptr::{null_mut, with_exposed_provenance_mut as at};

const PAGE: usize = 1 << 16;

/// Enough for the largest setting, and for any call with it. Pages that are never touched cost nothing.
const HEAP: usize = 16 << 20;

unsafe extern "C" {
    /// The end of the stack and the static data, set by the linker.
    static __heap_base: u8;
}

fn heap() -> usize {
    (&raw const __heap_base).expose_provenance().next_multiple_of(64)
}

/// Hands out blocks of 2ⁿ bytes, and keeps a list of the freed ones of each size.
struct Memory {
    /// How much of the heap the setting holds, and how much is taken in all.
    kept: Cell<usize>,
    taken: Cell<usize>,
    /// The address of a first free block, which holds that of the next; or 0.
    free: [Cell<usize>; 32],
    /// The length of the scratch area.
    reserved: Cell<usize>,
}

// SAFETY: this target has one thread.
unsafe impl Sync for Memory {}

#[global_allocator]
static MEMORY: Memory = Memory {
    kept: Cell::new(0),
    taken: Cell::new(0),
    free: [const { Cell::new(0) }; _],
    reserved: Cell::new(0),
};

fn size_class(layout: Layout) -> usize {
    layout.size().max(16).next_power_of_two().ilog2() as usize
}

// SAFETY: blocks are disjoint and aligned to 16, and `reserve` has grown the memory past them.
unsafe impl GlobalAlloc for Memory {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = size_class(layout);
        let taken = self.taken.get();
        if let block @ 1.. = self.free[class].get() {
            // SAFETY: `dealloc` wrote the link.
            self.free[class].set(unsafe { at::<usize>(block).read() });
            return at(block);
        }
        if layout.align() > 16 || 1 << class > HEAP - taken {
            return null_mut();
        }
        self.taken.set(taken + (1 << class));
        at(heap() + taken)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is ours again, and has room for a link.
        unsafe {
            block.cast::<usize>().write(self.free[size_class(layout)].replace(block.expose_provenance()))
        }
    }
}

/// The address of the scratch area.
#[unsafe(no_mangle)]
pub extern "C" fn scratch() -> usize {
    heap() + HEAP
}

/// Sets the length of the scratch area. Returns false, and leaves it, if the memory cannot grow.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(bytes: usize) -> bool {
    let missing = (scratch() as u64 + bytes as u64).div_ceil(PAGE as u64) as usize;
    let fits = memory_grow::<0>(missing.saturating_sub(memory_size::<0>())) != usize::MAX;
    fits.then(|| MEMORY.reserved.set(bytes)).is_some()
}

/// Frees and zeroes all that calls have allocated.
fn clear() {
    let kept = MEMORY.kept.get();
    let taken = MEMORY.taken.get();
    // SAFETY: the range is in the heap, and nothing that a call allocates outlives it.
    unsafe { at::<u8>(heap() + kept).write_bytes(0, taken - kept) };
    MEMORY.free.iter().for_each(|list| list.set(0));
    MEMORY.taken.set(kept);
}

/// Runs a call on the scratch area. It must not start another. Clearing first undoes one that was cut short.
pub fn with_scratch(call: impl FnOnce(&mut [u8]) -> u32) -> u32 {
    clear();
    // SAFETY: the range is reserved, and nothing else refers to it.
    let reply = call(unsafe { core::slice::from_raw_parts_mut(at(scratch()), MEMORY.reserved.get()) });
    clear();
    reply
}

/// Makes what is allocated now last as long as the instance.
pub fn keep() {
    MEMORY.kept.set(MEMORY.taken.get());
}
