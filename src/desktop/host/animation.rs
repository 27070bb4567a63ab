//! `--record`: the display as a GIF. Frames go to a nameless file until the run ends.

use std::fs::File;
use std::io::{self, BufWriter, Seek as _};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gif::{Encoder, Frame, Repeat};

use super::{HostError, files, warn};
use crate::computer::machine::Lcd;
use crate::render::Glass;

/// About half an hour of PAUSEs. This bounds the file of a run that never ends.
const MAX_SCREENS: usize = 2000;
/// The unit in which a GIF counts time.
const TICK: Duration = Duration::from_millis(10);
/// Browsers stretch a shorter frame to a tenth of a second.
const FEWEST_TICKS: u128 = 2;

pub(super) struct Animation {
    path: PathBuf,
    glass: Glass,
    encoder: Encoder<BufWriter<File>>,
    /// The shades of the latest frame; empty before the first.
    latest: Vec<u8>,
    /// How many have been offered, also beyond the limit.
    screens: usize,
    /// The time left over from rounding to ticks, carried on so that the error does not add up.
    owed: Duration,
}

impl Animation {
    pub fn begin(path: &Path, scale: f32) -> Result<Self, HostError> {
        let glass = Glass::new(scale).ok_or(HostError::Unusable("--scale is too small".into()))?;
        let attempt = || {
            if files::names_folder(path) {
                return Err(io::Error::other("it is a folder"));
            }
            // The scratch file lies beside a new file, so that an unwritable folder is found before
            // the run.
            let scratch = if path.exists() {
                tempfile::tempfile()?
            } else {
                tempfile::tempfile_in(files::folder_of(&files::follow_links(path)))?
            };
            let (width, height) = glass.size();
            let palette = Glass::palette();
            let mut encoder =
                Encoder::new(BufWriter::new(scratch), width as u16, height as u16, &palette)
                    .map_err(io::Error::other)?;
            encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
            Ok(encoder)
        };
        Ok(Self {
            encoder: attempt().map_err(|error| HostError::cannot("write", path, error))?,
            path: path.into(),
            glass,
            latest: Vec::new(),
            screens: 0,
            owed: Duration::ZERO,
        })
    }

    pub fn add(&mut self, lcd: &Lcd, duration: Duration) -> Result<(), HostError> {
        self.screens += 1;
        if self.screens > MAX_SCREENS {
            return Ok(());
        }
        let due = self.owed + duration;
        let ticks = (due.as_millis() / TICK.as_millis()).clamp(FEWEST_TICKS, u16::MAX.into());
        self.owed = due.saturating_sub(TICK * ticks as u32);

        let shades = self.glass.draw(lcd);
        let (width, _) = self.glass.size();
        let (columns, rows) = self.changed_area(&shades);
        let changed = shades.chunks(width).take(rows.end).skip(rows.start);
        let frame = Frame {
            delay: ticks as u16,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: changed.flat_map(|row| &row[columns.clone()]).copied().collect(),
            ..Frame::default()
        };
        self.latest = shades;
        let written = self.encoder.write_frame(&frame);
        written.map_err(|error| HostError::cannot("write", &self.path, error))
    }

    /// The columns and rows that differ from the latest frame, or one pixel if none does.
    fn changed_area(&self, shades: &[u8]) -> (Range<usize>, Range<usize>) {
        let (width, height) = self.glass.size();
        if self.latest.is_empty() {
            return (0..width, 0..height);
        }
        let changed: Vec<usize> =
            (0..shades.len()).filter(|&index| shades[index] != self.latest[index]).collect();
        let span = |coordinate: &dyn Fn(&usize) -> usize| {
            let first = changed.iter().map(coordinate).min().unwrap_or(0);
            let last = changed.iter().map(coordinate).max().unwrap_or(0);
            first..last + 1
        };
        (span(&|index| index % width), span(&|index| index / width))
    }

    pub fn finish(self) -> Result<(), HostError> {
        let name = self.path.display();
        if self.screens == 0 {
            warn(&format!("{name} is not written, since the program showed nothing"));
            return Ok(());
        }
        files::replace(&self.path, |file| {
            let mut scratch = self.encoder.into_inner().map_err(io::Error::other)?.into_inner()?;
            scratch.rewind()?;
            io::copy(&mut scratch, file).map(drop)
        })?;
        if self.screens > MAX_SCREENS {
            warn(&format!("{name} holds the first {MAX_SCREENS} screens, which is the limit"));
        }
        Ok(())
    }
}
