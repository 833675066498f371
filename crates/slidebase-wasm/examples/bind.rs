//! Runs wasm-bindgen for `cargo xtask`: `bind COMPILED.wasm MODULE.wasm BINDINGS.js`.
//!
//! Its program would have to be installed in the exact version of its crate. As a library, Cargo sees to that.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [compiled, module, bindings] = &paths[..] else { bail!("give three paths") };
    let mut output = Bindgen::new()
        .input_path(compiled)
        .no_modules(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate_output()?;
    fs::write(module, output.wasm_mut().emit_wasm())?;
    // wasm-bindgen's script serves one instance, whose memory never shrinks and which a trap ruins for good.
    // Inside a function, it serves a new one at each call.
    let script = format!(
        "// @ts-nocheck\n/* eslint-disable */\nexport function bind() {{\n{}\nreturn wasm_bindgen;\n}}\n",
        output.js()
    );
    Ok(fs::write(bindings, script)?)
}
