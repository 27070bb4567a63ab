//! A file of the browser's, as something that can be read and sought in.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;
use tsify::{Ts, Tsify as _};
use wasm_bindgen::prelude::*;

use super::refusal;
use crate::web::opening::{self, Opened};

/// Each read waits for the browser, so a few large reads are quicker than many small reads.
const BLOCK_BYTES: u64 = 4 << 20;

#[wasm_bindgen(typescript_custom_section)]
const CHOSEN_FILE: &str = "export interface ChosenFile {
    name: string;
    size: number;
    read(start: number, end: number): Uint8Array;
    progress(fraction: number): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ChosenFile")]
    pub type ChosenFile;
    #[wasm_bindgen(method, getter)]
    fn name(this: &ChosenFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn size(this: &ChosenFile) -> f64;
    #[wasm_bindgen(method, catch)]
    fn read(this: &ChosenFile, start: f64, end: f64) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method)]
    fn progress(this: &ChosenFile, fraction: f32);
}

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(file: &ChosenFile, encoding: Option<String>) -> Result<Ts<Opened>, JsError> {
    let reader = BlockReader { file, position: 0, block: Vec::new(), block_start: 0 };
    let mut progress = |fraction| file.progress(fraction);
    let opened = opening::open(reader, &file.name(), encoding.as_deref(), &mut progress);
    Ok(opened.map_err(refusal)?.into_ts()?)
}

/// Holds one block of the file at a time, so that a side of a cassette fits in a phone.
struct BlockReader<'file> {
    file: &'file ChosenFile,
    position: u64,
    block: Vec<u8>,
    block_start: u64,
}

impl Read for BlockReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let held = self.block_start..self.block_start + self.block.len() as u64;
        if !held.contains(&self.position) {
            let end = self.position.saturating_add(BLOCK_BYTES);
            let block = self.file.read(self.position as f64, end as f64);
            self.block = block.map_err(|_| io::Error::other("the browser cannot read it"))?;
            self.block_start = self.position;
        }
        let count = (&self.block[(self.position - self.block_start) as usize..]).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlockReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (self.file.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for BlockReader<'_> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.file.size() as u64)
    }
}
