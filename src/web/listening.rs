//! A tape that is heard through the microphone socket, while it plays.

use serde::Serialize;

use super::cassette::TapeContents;
use crate::tape::{Listener, Tape};

/// Levels are fractions of the full scale.
const QUIET: f32 = 0.02;
const CLIPPED: f32 = 0.98;
/// The channels are heard apart, since mixing two in opposite phases would leave silence.
const CHANNELS: usize = 2;

pub struct Listening {
    listener: Listener,
    heard: Tape,
    /// The whole files that have been offered for the cassette, with each repeat.
    offered: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Loudness {
    Quiet,
    Good,
    Clipped,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Heard {
    /// The loudest sample, from 0 to 1.
    peak: f32,
    pub(super) loudness: Loudness,
    /// All the files heard so far, whenever there is something new.
    pub(super) contents: Option<TapeContents>,
    /// The files for the cassette. Each is offered once, so that a file which is removed stays away.
    pub(super) new_files: Vec<String>,
    /// The name of the file that is being heard.
    under_way: Option<String>,
}

impl Listening {
    pub fn new(rate: u32) -> Result<Self, String> {
        if rate < crate::tape::MIN_SAMPLE_RATE {
            return Err(format!("it gives {rate} samples a second, which is too few for a tape"));
        }
        Ok(Self {
            listener: Listener::new(rate, CHANNELS),
            heard: Tape::default(),
            offered: Vec::new(),
        })
    }

    /// `samples` are those of two channels, interleaved.
    pub fn hear(&mut self, samples: &[f32]) -> Heard {
        self.listener.hear(samples);
        let ended = self.listener.take_ended();
        let is_news =
            !ended.files.is_empty() || (ended.foreign.is_some() && self.heard.foreign.is_none());
        self.heard.files.extend(ended.files);
        self.heard.foreign = self.heard.foreign.or(ended.foreign);

        let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        let clipped = samples.iter().filter(|sample| sample.abs() >= CLIPPED).count();
        let loudness = if peak < QUIET {
            Loudness::Quiet
        } else if clipped * 5 > samples.len() {
            // A pure tone that just fits is this near the top for an eighth of the time.
            Loudness::Clipped
        } else {
            Loudness::Good
        };
        let under_way = self.listener.under_way.map(|name| name.to_string());
        let contents = is_news.then(|| TapeContents::of(&self.heard));
        let new_files = contents.iter().flat_map(|all| not_yet_offered(all, &mut self.offered));
        Heard { peak, loudness, new_files: new_files.collect(), contents, under_way }
    }

    /// A file that was still being heard counts as damaged.
    pub fn finish(mut self) -> Heard {
        self.heard.files.extend(self.listener.finish().files);
        let contents = TapeContents::of(&self.heard);
        let new_files = not_yet_offered(&contents, &mut self.offered);
        let contents = Some(contents);
        Heard { peak: 0.0, loudness: Loudness::Quiet, contents, new_files, under_way: None }
    }
}

fn not_yet_offered(all: &TapeContents, offered: &mut Vec<String>) -> Vec<String> {
    let whole: Vec<String> = all.files.iter().filter_map(|entry| entry.tap.clone()).collect();
    let mut new = whole.clone();
    for old in std::mem::replace(offered, whole) {
        if let Some(index) = new.iter().position(|tap| *tap == old) {
            new.remove(index);
        }
    }
    new
}
