//! A tape that is heard through the microphone socket, while it plays.

use serde::Serialize;

use super::cassette::TapeContents;
use crate::tape::{Listener, Tape};

/// Levels are fractions of the full scale.
const QUIET: f32 = 0.02;
const CLIPPED: f32 = 0.98;

pub struct Listening {
    listener: Listener,
    heard: Tape,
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
pub struct Heard {
    /// The loudest sample, from 0 to 1.
    peak: f32,
    pub(super) loudness: Loudness,
    /// All the files heard so far, whenever there is something new.
    pub(super) contents: Option<TapeContents>,
}

impl Listening {
    pub fn new(rate: u32) -> Result<Self, String> {
        if rate < crate::tape::MIN_SAMPLE_RATE {
            return Err(format!("it gives {rate} samples a second, which is too few for a tape"));
        }
        Ok(Self { listener: Listener::new(rate, 1), heard: Tape::default() })
    }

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
        Heard { peak, loudness, contents: is_news.then(|| TapeContents::of(&self.heard)) }
    }

    /// A file that was still being heard counts as damaged.
    pub fn finish(mut self) -> TapeContents {
        self.heard.files.extend(self.listener.finish().files);
        TapeContents::of(&self.heard)
    }
}
