//! `bind WASM FOLDER`: writes what the page needs of Rust into FOLDER.

use std::error::Error;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bind WASM FOLDER".into()) };
    // As the `wasm-bindgen` command would, which takes many times as long to build.
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;
    std::fs::write(Path::new(folder).join("legends.ttf"), dejavu::sans_condensed::bold())?;
    Ok(())
}
