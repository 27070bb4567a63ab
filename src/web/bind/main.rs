//! `bind WASM FOLDER`: writes what the page needs of Rust into FOLDER.

use std::error::Error;
use std::fs::{self, File};
use std::num::NonZero;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bind WASM FOLDER".into()) };
    // This does the job of the `wasm-bindgen` command, which takes many times as long to build.
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;
    let folder = Path::new(folder);
    fs::write(folder.join("legends.ttf"), dejavu::sans_condensed::bold())?;

    // Zopfli packs a few percent tighter than gzip does, in the same format.
    let options = Options { iteration_count: NonZero::<u64>::MIN, ..Options::default() };
    let code = File::open(folder.join("pc1211_bg.wasm"))?;
    zopfli::compress(options, Format::Gzip, code, File::create(folder.join("pc1211.wasm.gz"))?)?;
    Ok(())
}
