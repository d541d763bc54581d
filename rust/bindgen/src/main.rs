//! `optate-bindgen INPUT OUTPUT FEATURES` runs wasm-bindgen on a binary that was compiled with these target features,
//! and keeps only the WebAssembly that it writes.
//!
//! wasm-bindgen's own command also holds a test runner and a web server, and takes minutes to compile.

mod copies;

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, output, features] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: optate-bindgen INPUT OUTPUT FEATURES".into());
    };
    // `src/runtime/wasm.ts` supplies the import that this name implies.
    let mut bindings = Bindgen::new().input_path(input).out_name("core").web(true)?.generate_output()?;
    if features.to_string_lossy().contains("+simd128") {
        copies::replace(bindings.wasm_mut())?;
    }
    Ok(std::fs::write(output, bindings.wasm_mut().emit_wasm())?)
}
