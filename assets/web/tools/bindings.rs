//! Writes the JavaScript bindings of a wasm file into a folder: `bindings WASM FOLDER`.
//!
//! wasm-bindgen's own command does the same, but takes several times as long to build.

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().collect();
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(&arguments[1])
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(&arguments[2])
}
