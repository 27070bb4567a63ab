//! Has symphonia find a recording's format, its sound track and a decoder for that.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering};

use symphonia::core::codecs::audio::well_known as codecs;
use symphonia::core::codecs::audio::{AudioCodecId, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::{Probe, ProbeOptions};
use symphonia::core::formats::well_known as formats;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::default::formats as readers;
use symphonia::default::meta::Id3v2Reader;

use super::error::AudioError;
use super::guard::guarded;
use super::riff::Wav;

/// How many packets are tried, where a format has no header to vouch for it.
const TRIAL_PACKETS: usize = 24;

/// Where a format is sought.
#[derive(Clone, Copy)]
enum Search {
    /// The container's mark opens the file, so any fault is a real fault of the file.
    AtTheStart,
    /// Anything, in the first MiB.
    PastPadding,
}

impl Search {
    fn probe(self) -> Probe {
        match self {
            Self::AtTheStart => {
                let options = ProbeOptions { max_probe_depth: 12, ..Default::default() };
                let mut probe = Probe::new_with_options(&options);
                probe.register_format::<readers::AiffReader>();
                probe.register_format::<readers::CafReader>();
                probe.register_format::<readers::FlacReader>();
                probe.register_format::<readers::IsoMp4Reader>();
                probe.register_format::<readers::OggReader>();
                probe.register_format::<readers::WavReader>();
                probe.register_metadata::<Id3v2Reader>();
                probe
            }
            Self::PastPadding => {
                let mut probe = Probe::new();
                symphonia::default::register_enabled_formats(&mut probe);
                probe
            }
        }
    }
}

pub(super) type Container<'source> = Box<dyn FormatReader + 'source>;

/// Lends a source to symphonia, and counts the bytes that it takes.
pub(super) struct Counted<'source> {
    pub source: &'source mut dyn MediaSource,
    pub bytes_read: &'source AtomicU64,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.source.seek(position)
    }
}

impl MediaSource for Counted<'_> {
    fn is_seekable(&self) -> bool {
        self.source.is_seekable()
    }

    fn byte_len(&self) -> Option<u64> {
        self.source.byte_len()
    }
}

impl Counted<'_> {
    fn rewound(&mut self) -> io::Result<Counted<'_>> {
        self.source.rewind()?;
        self.bytes_read.store(0, Ordering::Relaxed);
        Ok(Counted { source: self.source, bytes_read: self.bytes_read })
    }
}

pub(super) fn wav<'source>(
    mut source: Counted<'source>,
    wav: &Wav,
) -> Result<Container<'source>, AudioError> {
    source.seek(SeekFrom::Start(wav.sound.start))?;
    let sound = source.take(wav.sound.end - wav.sound.start);
    let plain = ReadOnlySource::new(Cursor::new(wav.plain_header()).chain(sound));
    probe(plain, Search::AtTheStart).map_err(|error| match error {
        AudioError::Unsupported(_) => {
            AudioError::Unsupported("a WAV file with compressed sound".into())
        }
        other => other,
    })
}

pub(super) fn any_format<'source>(
    source: &'source mut Counted,
) -> Result<Container<'source>, AudioError> {
    let search = match try_out(source.rewound()?, Search::AtTheStart) {
        Ok(()) => Search::AtTheStart,
        // Any large file holds some format's mark somewhere, so here only success counts.
        Err(AudioError::NotAudio) => match try_out(source.rewound()?, Search::PastPadding) {
            Ok(()) => Search::PastPadding,
            Err(error @ AudioError::Io(_)) => return Err(error),
            Err(_) => return Err(AudioError::NotAudio),
        },
        Err(error) => return Err(error),
    };
    probe(source.rewound()?, search)
}

fn probe<'source>(
    source: impl MediaSource + 'source,
    search: Search,
) -> Result<Container<'source>, AudioError> {
    let probe = search.probe();
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    guarded(|| probe.probe(&Default::default(), stream, Default::default(), Default::default()))
        .map_err(explain)
}

/// MPEG audio and bare AAC are known only by a few bits before each frame, which other files have
/// by chance. So their first frames must decode.
fn try_out(source: Counted, search: Search) -> Result<(), AudioError> {
    let mut format = probe(source, search)?;
    let kind = format.format_info().format;
    let mut track = Track::open(&format)?;
    if kind != formats::FORMAT_ID_MP3 && kind != formats::FORMAT_ID_ADTS {
        return Ok(());
    }
    let mut decodes = || match format.next_packet()? {
        Some(packet) => track.decoder.decode(&packet).map(|_| true),
        None => Ok(false),
    };
    let decoded = (0..TRIAL_PACKETS).filter(|_| guarded(&mut decodes).unwrap_or(false)).count();
    if decoded >= TRIAL_PACKETS * 3 / 4 { Ok(()) } else { Err(AudioError::NotAudio) }
}

pub(super) struct Track {
    /// The id that marks the track's packets among those of a video.
    pub id: u32,
    pub decoder: Box<dyn AudioDecoder>,
}

impl Track {
    pub fn open(format: &Container) -> Result<Self, AudioError> {
        let track = format.default_track(TrackType::Audio).ok_or(AudioError::NoSoundTrack)?;
        let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
        let parameters = parameters.ok_or(AudioError::NoSoundTrack)?;
        let registry = symphonia::default::get_codecs();
        match guarded(|| registry.make_audio_decoder(parameters, &Default::default())) {
            Ok(decoder) => Ok(Self { id: track.id, decoder }),
            Err(Error::Unsupported(_)) => {
                Err(AudioError::Unsupported(codec_name(parameters.codec).into()))
            }
            Err(error) => Err(explain(error)),
        }
    }
}

/// Symphonia has names only for the codecs that it can decode.
fn codec_name(codec: AudioCodecId) -> &'static str {
    match codec {
        codecs::CODEC_ID_OPUS => "Opus audio",
        codecs::CODEC_ID_AAC => "HE-AAC or surround AAC audio",
        codecs::CODEC_ID_AC3 | codecs::CODEC_ID_EAC3 => "Dolby Digital audio",
        _ => "audio in a rare codec",
    }
}

pub(super) fn explain(error: Error) -> AudioError {
    match error {
        // Symphonia has no error kinds for these cases, so its messages are matched.
        Error::Unsupported(cause) if cause.contains("no suitable format reader") => {
            AudioError::NotAudio
        }
        Error::Unsupported(cause) if cause.contains("missing") => AudioError::Damaged(cause.into()),
        Error::Unsupported(cause) => {
            AudioError::Unsupported(format!("a rare kind of audio ({cause})"))
        }
        Error::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            AudioError::Damaged("it is cut short".into())
        }
        Error::IoError(error) if error.raw_os_error().is_some() => AudioError::Io(error),
        Error::DecodeError(cause) => AudioError::Damaged(cause.into()),
        other => AudioError::Damaged(other.to_string()),
    }
}
