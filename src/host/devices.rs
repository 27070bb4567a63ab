//! What the options plug into the machine: the cassette, the printer, the trace, sound and a camera.

use std::path::PathBuf;

use super::beeper::Beeps;
use super::deck::Deck;
use super::trace::{self, LineFile};
use super::{HostError, files};
use crate::basic::Record;
use crate::listing::Encoding;
use crate::render::Scene;
use crate::session::View;

pub struct DeviceOptions {
    pub is_muted: bool,
    pub tape: Option<PathBuf>,
    /// Of the listings on the tape.
    pub encoding: Option<&'static Encoding>,
    pub printer: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    /// Of pictures.
    pub scale: f32,
}

pub struct Devices {
    options: DeviceOptions,
    pub(super) deck: Deck,
    paper: Option<LineFile>,
    trace: Option<LineFile>,
    /// Those that may still be sounding.
    beeps: Option<Beeps>,
}

impl Devices {
    pub fn open(options: DeviceOptions) -> Result<Self, HostError> {
        Ok(Self {
            deck: Deck::new(options.tape.clone(), options.encoding),
            paper: options.printer.as_deref().map(LineFile::append).transpose()?,
            trace: options.trace.as_deref().map(LineFile::create).transpose()?,
            beeps: None,
            options,
        })
    }

    pub(super) fn print(&mut self, rows: &[String]) -> Result<(), HostError> {
        let Some(paper) = &mut self.paper else { return Ok(()) };
        rows.iter().try_for_each(|row| paper.write_line(row))
    }

    pub(super) fn trace(&mut self, records: &[Record]) -> Result<(), HostError> {
        let Some(file) = &mut self.trace else { return Ok(()) };
        records.iter().filter_map(trace::json).try_for_each(|line| file.write_line(&line))
    }

    pub(super) fn flush(&mut self) -> Result<(), HostError> {
        [&mut self.trace, &mut self.paper].into_iter().flatten().try_for_each(LineFile::flush)
    }

    pub(super) fn close(&mut self) -> Result<(), HostError> {
        self.flush()
    }

    pub(super) fn insert_tape(&mut self, tape: PathBuf) {
        self.deck = Deck::new(Some(tape), self.options.encoding);
    }

    /// Returns the notice that says where it went, or why it did not.
    pub(super) fn save_picture(&self, _view: &View<'_>) -> String {
        todo!()
    }

    pub(super) fn record(
        &mut self,
        _lcd: &crate::machine::Lcd,
        _duration: std::time::Duration,
    ) -> Result<(), HostError> {
        todo!()
    }

    /// Returns the notice that says whether it worked.
    pub(super) fn copy(&mut self, _text: &str) -> String {
        todo!()
    }

    /// The text, or the notice that says why there is none.
    pub(super) fn read_clipboard(&mut self) -> Result<String, String> {
        todo!()
    }

    pub(super) fn beep(&mut self, count: u32) {
        self.beeps = (!self.options.is_muted).then(|| Beeps::start(count));
    }

    pub(super) fn silence(&mut self) {
        self.beeps = None;
    }

    pub(super) fn take_screenshot(&self, view: &View<'_>) -> Result<(), HostError> {
        let Some(path) = &self.options.screenshot else { return Ok(()) };
        let mut scene = scene_for(view, self.options.scale)?;
        scene.draw(view, None, false);
        let png = scene.to_png().map_err(|error| HostError::cannot("write", path, error))?;
        files::replace_with(path, &png)
    }
}

pub fn scene_for(view: &View<'_>, scale: f32) -> Result<Scene, HostError> {
    let model = view.debugger.machine().view().memory().model();
    Scene::new(scale, model).ok_or(HostError::Unusable("--scale is too small".into()))
}
