//! Why a recording cannot be read, and the limits that it is held to.

use std::{fmt, io};

use crate::tape::MIN_SAMPLE_RATE;

const MAX_SAMPLE_RATE: u32 = 768_000;
const MAX_CHANNELS: usize = 32;
pub(super) const MAX_HOURS: u32 = 4;
/// The lowest rate at which a phone or a dictation machine may have recorded a PC-1211.
const TELEPHONE_RATE: u32 = 8000;

#[derive(Debug)]
pub enum AudioError {
    /// No audio format was found in the file.
    NotAudio,
    /// The name of a format that cannot be decoded, as in "Opus audio".
    Unsupported(String),
    /// A container with no track that is known to be sound.
    NoSoundTrack,
    /// What is wrong with the file.
    Damaged(String),
    Empty,
    /// The recording's rate, in samples a second.
    RateTooLow(u32),
    RateTooHigh(u32),
    TooManyChannels(usize),
    TooLong,
    Io(io::Error),
}

impl fmt::Display for AudioError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "convert it to WAV, as with `ffmpeg -i FILE tape.wav`";
        match self {
            Self::NotAudio => {
                write!(formatter, "this is no recording in a format that can be read")
            }
            Self::Unsupported(what) => {
                write!(formatter, "this is {what}, which cannot be read: {ADVICE}")
            }
            Self::NoSoundTrack => write!(
                formatter,
                "it has no sound track, or one in a codec that cannot be read, such as a phone's AMR: {ADVICE}"
            ),
            Self::Damaged(cause) => write!(formatter, "the audio file is damaged: {cause}"),
            Self::Empty => write!(formatter, "the recording is empty"),
            Self::RateTooLow(rate) => {
                write!(
                    formatter,
                    "a sample rate of {rate} Hz cannot hold the tape's 4 kHz tone, so this cannot \
                     be a PC-1211 tape; it may be a PC-1500 recording, which no PC-1211 can load"
                )?;
                if *rate >= TELEPHONE_RATE {
                    write!(formatter, " (a PC-1211 must be recorded at 11,025 Hz or more)")?;
                }
                Ok(())
            }
            Self::RateTooHigh(rate) => write!(
                formatter,
                "its sample rate of {rate} Hz is above the limit of {MAX_SAMPLE_RATE}"
            ),
            Self::TooManyChannels(channels) => {
                write!(formatter, "it has {channels} channels, and the limit is {MAX_CHANNELS}")
            }
            Self::TooLong => write!(formatter, "the recording is too long: over {MAX_HOURS} hours"),
            Self::Io(error) => write!(formatter, "it cannot be read: {error}"),
        }
    }
}

impl std::error::Error for AudioError {}

impl From<io::Error> for AudioError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// How a recording's samples are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// Frames a second, of one sample for each channel.
    pub rate: u32,
    pub channels: usize,
}

impl Shape {
    pub fn check(self) -> Result<(), AudioError> {
        if self.channels == 0 || self.rate == 0 {
            Err(AudioError::Damaged("its header names no channels, or no sample rate".into()))
        } else if self.channels > MAX_CHANNELS {
            Err(AudioError::TooManyChannels(self.channels))
        } else if self.rate < MIN_SAMPLE_RATE {
            Err(AudioError::RateTooLow(self.rate))
        } else if self.rate > MAX_SAMPLE_RATE {
            Err(AudioError::RateTooHigh(self.rate))
        } else {
            Ok(())
        }
    }
}
