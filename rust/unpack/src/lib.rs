//! Decodes the text in which `scripts/pack.mjs` embeds binaries: an LZMA stream, in base64. That is a quarter smaller
//! than gzip makes the binaries, mostly since those of one curve share much of their code.
//!
//! It is in WebAssembly because it runs only once, and JavaScript would spend much of that run in the interpreter. It uses
//! no library because it must stay under 4 KB, which is all that Chrome before 115 compiles on a page's main thread.

#![cfg(target_arch = "wasm32")]
#![no_std]

mod lzma;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Decodes base64 with its padding, into the start of the text. Padding gives zeros.
fn decode_base64(text: &mut [u8]) -> Option<()> {
    let mut digits = [0; 256];
    ALPHABET.iter().zip(0..).for_each(|(&character, digit)| digits[usize::from(character)] = digit);
    for group in 0..text.len() / 4 {
        let [a, b, c, d] = *text.get(4 * group..)?.first_chunk()?;
        let digit = |character: u8| -> u8 { digits[usize::from(character)] };
        let [a, b, c, d] = [digit(a), digit(b), digit(c), digit(d)];
        *text.get_mut(3 * group..)?.first_chunk_mut()? = [a << 2 | b >> 4, b << 4 | c >> 2, c << 6 | d];
    }
    Some(())
}

/// Returns whether the text filled the output. It overwrites the text.
///
/// # Safety
/// The two ranges are in memory, and apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(text: *mut u8, text_len: usize, out: *mut u8, len: usize) -> bool {
    // SAFETY: the caller promises that the ranges are in memory and do not overlap.
    let (text, out) = unsafe {
        (core::slice::from_raw_parts_mut(text, text_len), core::slice::from_raw_parts_mut(out, len))
    };
    decode_base64(text).and_then(|()| lzma::decode(text, out)).is_some()
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
