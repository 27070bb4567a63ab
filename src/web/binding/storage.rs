//! The browser's storage as a keeper's store, and the choosing and listing of stored work.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Computer, each_to_js, refusal};
use crate::web::choosing::{Address, Program};
use crate::web::computer;
use crate::web::programs::ListedWork;
use crate::workbench::formats::backup_format::Backup;
use crate::workbench::keeper::{Store, StoreError, Stores};

#[wasm_bindgen(typescript_custom_section)]
const TEXT_STORE: &str = "export interface TextStore {
    keys(): string[];
    read(key: string): string | undefined;
    remove(key: string): void;
    /** Returns why the text is not stored, if it is not. */
    write(key: string, text: string): string | undefined;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "TextStore")]
    pub type TextStore;
    #[wasm_bindgen(method)]
    fn keys(this: &TextStore) -> Vec<String>;
    #[wasm_bindgen(method, js_name = read)]
    fn read_text(this: &TextStore, key: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = remove)]
    fn remove_text(this: &TextStore, key: &str);
    #[wasm_bindgen(method, js_name = write)]
    fn write_text(this: &TextStore, key: &str, text: &str) -> Option<String>;

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn date_now() -> f64;
}

impl Store for TextStore {
    fn read(&self, key: &Path) -> Result<Option<Vec<u8>>, String> {
        Ok(self.read_text(&key.to_string_lossy()).map(String::into_bytes))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.keys().into_iter().map(PathBuf::from).filter(|key| key.starts_with(folder)).collect()
    }

    fn remove(&self, key: &Path) {
        self.remove_text(&key.to_string_lossy());
    }

    fn write(&self, key: &Path, made_from: Option<&[u8]>, bytes: &[u8]) -> Result<(), StoreError> {
        if self.read(key).map_err(StoreError::Failed)?.as_deref() != made_from {
            return Err(StoreError::Changed);
        }
        let refusal = self.write_text(&key.to_string_lossy(), &String::from_utf8_lossy(bytes));
        refusal.map_or(Ok(()), |cause| Err(StoreError::Failed(cause)))
    }
}

impl Computer {
    /// The computer, once it has been told the date.
    pub(super) fn dated(&mut self) -> &mut computer::Computer {
        self.0.date = date_now();
        &mut self.0
    }
}

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(constructor)]
    pub fn new(shared: TextStore, tab: TextStore, is_embed: bool, is_touch: bool) -> Self {
        let stores = Stores { shared: Rc::new(shared), tab: Rc::new(tab) };
        Self(computer::Computer::new((!is_embed).then_some(stores), is_touch))
    }

    pub fn begin(&mut self, address: Ts<Address>) -> Result<(), JsError> {
        self.dated().begin(address.to_rust()?);
        Ok(())
    }

    pub fn follow(&mut self, address: Ts<Address>) -> Result<(), JsError> {
        self.dated().follow(address.to_rust()?);
        Ok(())
    }

    pub fn start(&mut self, program: Ts<Program>) -> Result<(), JsError> {
        self.dated().start(program.to_rust()?, String::new()).map_err(refusal)
    }

    pub fn open(&mut self, key: &str) -> Result<(), JsError> {
        self.dated().open(Path::new(key)).map_err(refusal)
    }

    pub fn walk(&mut self, program: Ts<Program>) -> Result<(), JsError> {
        self.dated().walk(program.to_rust()?).map_err(refusal)
    }

    #[wasm_bindgen(js_name = leaveWalk)]
    pub fn leave_walk(&mut self) {
        self.dated().leave_walk();
    }

    /// The key under which the open work is stored.
    pub fn key(&self) -> Option<String> {
        self.0.keeper.home.key().map(|key| key.to_string_lossy().into())
    }

    /// The fragment of the address under which the work is open.
    pub fn link(&self) -> String {
        self.0.keeper.home.link.clone()
    }

    pub fn keep(&mut self) {
        self.dated().keep();
    }

    #[wasm_bindgen(js_name = followStorage)]
    pub fn follow_storage(&mut self) {
        self.dated().follow_storage();
    }

    #[wasm_bindgen(js_name = hasUnstoredWork)]
    pub fn has_unstored_work(&self) -> bool {
        self.0.has_unstored_work()
    }

    #[wasm_bindgen(js_name = hasUnstoredFiles)]
    pub fn has_unstored_files(&self) -> bool {
        self.0.cassette.has_unstored_files()
    }

    pub fn works(&mut self) -> Result<Vec<Ts<ListedWork>>, JsError> {
        each_to_js(self.dated().works())
    }

    pub fn rename(&mut self, key: &str, name: &str) {
        self.dated().rename(Path::new(key), name);
    }

    pub fn delete(&mut self, key: &str) {
        self.dated().delete(Path::new(key));
    }

    pub fn backup(&mut self) -> Vec<u8> {
        self.dated().backup()
    }

    #[wasm_bindgen(js_name = takeBackup)]
    pub fn take_backup(&mut self, backup: Ts<Backup>) -> Result<(), JsError> {
        self.dated().take_backup(backup.to_rust()?);
        Ok(())
    }
}
