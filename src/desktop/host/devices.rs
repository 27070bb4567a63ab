//! What the options plug into the machine: the cassette, the printer, the trace, sound and a camera.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::animation::Animation;
use super::beeper::Beeps;
use super::clipboard::Clipboard;
use super::deck::Deck;
use super::fonts::SystemFonts;
use super::trace::{self, LineFile};
use super::{HostError, files, warn};
use crate::computer::basic::Record;
use crate::computer::machine::Lcd;
use crate::listing::Encoding;
use crate::render::Scene;
use crate::workbench::session::View;

/// The extensions by which other programs recognise a picture or a film.
const PICTURE_EXTENSIONS: [&str; 22] = [
    "apng", "avi", "avif", "bmp", "gif", "heic", "ico", "jpeg", "jpg", "jxl", "mkv", "mov", "mp4",
    "pdf", "png", "ppm", "svg", "tga", "tif", "tiff", "webm", "webp",
];

pub struct DeviceOptions {
    pub is_muted: bool,
    pub tape: Option<PathBuf>,
    /// The encoding of the listings on the tape.
    pub encoding: Option<&'static Encoding>,
    pub printer: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    /// The scale of pictures.
    pub scale: f32,
}

pub struct Devices {
    options: DeviceOptions,
    pub(super) deck: Deck,
    paper: Option<LineFile>,
    trace: Option<LineFile>,
    /// The beeps that may still be sounding.
    beeps: Option<Beeps>,
    animation: Option<Animation>,
    clipboard: Clipboard,
}

impl Devices {
    pub fn open(options: DeviceOptions) -> Result<Self, HostError> {
        require_format("--screenshot", options.screenshot.as_deref(), "png")?;
        require_format("--record", options.record.as_deref(), "gif")?;
        let begin = |path| Animation::begin(path, options.scale);
        Ok(Self {
            animation: options.record.as_deref().map(begin).transpose()?,
            clipboard: Clipboard::default(),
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
        let recorded = self.animation.take().map_or(Ok(()), Animation::finish);
        self.flush().and(recorded)
    }

    pub(super) fn insert_tape(&mut self, tape: PathBuf) {
        self.deck = Deck::new(Some(tape), self.options.encoding);
    }

    /// Returns a notice that says where the picture went, or why it was not saved.
    pub(super) fn save_picture(&self, view: &View<'_>) -> String {
        let name = Path::new("pc1211.png");
        let saved = self.picture(view).and_then(|scene| {
            let png = scene.to_png().map_err(|error| HostError::cannot("write", name, error))?;
            files::create_beside_with(name, &png)
        });
        match saved {
            Ok(path) => {
                format!("saved as {}", files::absolute(path).display())
            }
            Err(error) => error.to_string(),
        }
    }

    pub(super) fn record(&mut self, lcd: &Lcd, duration: Duration) -> Result<(), HostError> {
        let Some(animation) = &mut self.animation else { return Ok(()) };
        animation.add(lcd, duration)
    }

    /// Returns a notice that says whether the text was copied.
    pub(super) fn copy(&mut self, text: &str) -> String {
        self.clipboard.copy(text).unwrap_or_else(|failure| failure)
    }

    /// The text, or the notice that says why there is none.
    pub(super) fn read_clipboard(&mut self) -> Result<String, String> {
        self.clipboard.read()
    }

    pub(super) fn beep(&mut self, count: u32) {
        self.beeps = (!self.options.is_muted).then(|| Beeps::start(count));
    }

    pub(super) fn silence(&mut self) {
        self.beeps = None;
    }

    pub(super) fn take_screenshot(&self, view: &View<'_>) -> Result<(), HostError> {
        let Some(path) = &self.options.screenshot else { return Ok(()) };
        let scene = self.picture(view)?;
        let png = scene.to_png().map_err(|error| HostError::cannot("write", path, error))?;
        files::replace_with(path, &png)?;
        if let Some(notice) = font_notice(&scene) {
            warn(&notice);
        }
        Ok(())
    }

    fn picture(&self, view: &View<'_>) -> Result<Scene, HostError> {
        let mut scene = scene_for(view, self.options.scale)?;
        scene.draw(view, None, false);
        Ok(scene)
    }
}

/// Refuses a name that promises another format than the one that `option` writes.
fn require_format(option: &str, path: Option<&Path>, format: &str) -> Result<(), HostError> {
    let Some(path) = path else { return Ok(()) };
    let extension = files::extension(path);
    if extension != format && PICTURE_EXTENSIONS.contains(&extension.as_str()) {
        let kind = format.to_uppercase();
        let cause = format!("{option} writes only {kind}: end the name in .{format}");
        return Err(HostError::about(path, cause));
    }
    Ok(())
}

pub fn scene_for(view: &View<'_>, scale: f32) -> Result<Scene, HostError> {
    let model = view.debugger.machine().view().memory().model();
    let mut scene =
        Scene::new(scale, model).ok_or(HostError::Unusable("--scale is too small".into()))?;
    scene.set_font_source(Box::new(SystemFonts::default()));
    Ok(scene)
}

/// What to say if `scene` has had to draw boxes.
pub fn font_notice(scene: &Scene) -> Option<String> {
    let code = u32::from(scene.missing_character()?);
    Some(format!(
        "no installed font has U+{code:04X}, so it shows as a box: install a Noto font that has it"
    ))
}
