//! What the assembly back ends share: instruction templates that repeat for each limb.

/// Invokes `$kernel!(length, [0 1 b0] [1 2 b1] …)` for the length of a slice, which is up to 6 or to 13.
///
/// Each bracket stands for a limb: its index, the next index, and a name. A kernel passes limb i of its
/// destination as positional operand i, and may pass limb i of a source under the name.
macro_rules! by_length {
    ($kernel:ident, $len:expr, up to 6) => {
        by_length!(@next $kernel, $len, [], [0 1 b0] [1 2 b1] [2 3 b2] [3 4 b3] [4 5 b4] [5 6 b5])
    };
    ($kernel:ident, $len:expr, up to 13) => {
        by_length!(@next $kernel, $len, [], [0 1 b0] [1 2 b1] [2 3 b2] [3 4 b3] [4 5 b4] [5 6 b5] [6 7 b6]
            [7 8 b7] [8 9 b8] [9 10 b9] [10 11 b10] [11 12 b11] [12 13 b12])
    };
    (@next $kernel:ident, $len:expr, [$($done:tt)*], [$i:tt $n:tt $b:tt] $($rest:tt)*) => {
        if $len == $n {
            $kernel!($n, $($done)* [$i $n $b])
        } else {
            by_length!(@next $kernel, $len, [$($done)* [$i $n $b]], $($rest)*)
        }
    };
    (@next $kernel:ident, $len:expr, $done:tt,) => {
        unreachable!()
    };
}

/// One instruction. An operand is an index or a name, `[name + index]` for a limb in memory, or `(text)`.
macro_rules! op {
    ($mnemonic:ident $first:tt $(, $operand:tt)*) => {
        concat!(stringify!($mnemonic), " ", op!(@ $first), $(", ", op!(@ $operand),)* "\n")
    };
    (@ ($text:tt)) => { stringify!($text) };
    (@ [$base:tt + $index:tt]) => { concat!("qword ptr [", op!(@ $base), " + 8*", $index, "]") };
    (@ $operand:tt) => { concat!("{", stringify!($operand), "}") };
}

/// Returns the reference through an empty block of assembly, which hides its target from the optimiser.
#[inline(always)]
pub fn opaque<T>(value: &T) -> &T {
    let mut pointer = core::ptr::from_ref(value);
    // SAFETY: the block is empty, so the pointer is still `value`.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
        &*pointer
    }
}
