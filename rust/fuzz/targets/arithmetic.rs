#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| optate_fuzz::arithmetic(data));
