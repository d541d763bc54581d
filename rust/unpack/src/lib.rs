//! Decodes the text in which a curve's binaries are embedded, which `scripts/pack.mjs` writes. It is in WebAssembly
//! because it runs only once, and JavaScript would spend most of that run in the interpreter.
//!
//! Base64 would spread each byte over two characters, which hides repeats from gzip. Here a common byte is one
//! character, and a binary copies its long runs from its own past and from the first binary. Offsets and new locals
//! are written as differences, which makes the steps of an unrolled loop alike.

#![cfg(target_arch = "wasm32")]
#![no_std]

/// A character is a digit from 0 to 91.
const FIRST_CHARACTER: u8 = 35;
const RADIX: usize = 92;

/// A digit below this is a byte's rank by frequency. The next two each begin a rank of two digits.
const COMMON: usize = 89;

/// This digit begins a copy: three digits of distance, and two of length.
const COPY: usize = 91;

/// Decodes literals and LZ77-style copies until `out` is full. `alphabet` lists the bytes by falling frequency.
fn expand(alphabet: &[u8; 256], text: &[u8], out: &mut [u8]) -> Option<()> {
    let mut digits = text.iter().map(|character| usize::from(character - FIRST_CHARACTER));
    let mut number = |count| (0..count).try_fold(0, |value, _| Some(value * RADIX + digits.next()?));
    let mut at = 0;
    while at < out.len() {
        let first = number(1)?;
        if first == COPY {
            let distance = number(3)?;
            for _ in 0..number(2)? {
                *out.get_mut(at)? = *out.get(at - distance)?;
                at += 1;
            }
        } else {
            let rank = if first < COMMON { first } else { COMMON + (first - COMMON) * RADIX + number(1)? };
            out[at] = *alphabet.get(rank)?;
            at += 1;
        }
    }
    Some(())
}

/// Undoes the delta coding, modulo 128, of memory offsets and local indices.
///
/// It matches byte patterns without parsing. A false match is harmless, because the packer makes the same one.
fn accumulate(bytes: &mut [u8]) {
    let mut before = u32::MAX;
    let mut last_offset = 0;
    let mut last_local = 0;
    for byte in bytes {
        let mut restore = |last: &mut u8| {
            *last = last.wrapping_add(*byte) & 0x7f;
            *byte = *byte & 0x80 | *last;
        };
        match before.to_be_bytes() {
            // A load or a store of a word or a vector, with its alignment.
            [_, _, 0x29 | 0x37, 3] | [_, 0xfd, 0 | 11, 0..=4] => restore(&mut last_offset),
            // `local.set` or `local.tee`.
            [.., 0x21 | 0x22] => restore(&mut last_local),
            _ => {}
        }
        before = before << 8 | u32::from(*byte);
    }
}

/// Returns whether the text filled the output.
///
/// # Safety
/// The three ranges are in memory, and apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(
    alphabet: &[u8; 256],
    text: *const u8,
    text_len: usize,
    out: *mut u8,
    len: usize,
) -> bool {
    // SAFETY: the caller promises that the ranges are in memory and do not overlap.
    let (text, out) =
        unsafe { (core::slice::from_raw_parts(text, text_len), core::slice::from_raw_parts_mut(out, len)) };
    expand(alphabet, text, out).map(|()| accumulate(out)).is_some()
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
