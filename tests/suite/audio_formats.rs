//! Recordings in the formats that phones and editors write, made with `ffmpeg`; and speech.

use crate::support::Desk;

const LISTING: &str = "10 PRINT \"HELLO\"\n20 GOTO 10\n";

/// With a recording of `LISTING` as `t.wav`.
fn desk() -> Desk {
    let desk = Desk::with(LISTING);
    desk.run("convert p.bas t.wav", "").succeeds();
    desk
}

fn tool(desk: &Desk, program: &str, arguments: &str) {
    let output = desk.program(program).args(arguments.split(' ')).output();
    let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Runs `ffmpeg` on `t.wav`, and returns the name of its output, which is the last argument.
fn encoded<'name>(desk: &Desk, arguments: &'name str) -> &'name str {
    tool(desk, "ffmpeg", &format!("-nostdin -v error -i t.wav {arguments}"));
    arguments.rsplit(' ').next().unwrap()
}

#[track_caller]
fn assert_holds_the_listing(desk: &Desk, name: &str, copies: usize) {
    let listed = desk.run(&format!("list {name}"), "").succeeds().out;
    assert_eq!(listed.matches(LISTING).count(), copies, "{name}: {listed}");
    assert_eq!(listed.matches(" program \"").count(), copies, "{name}: {listed}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn what_phones_and_editors_write_is_read() {
    let desk = desk();
    for arguments in [
        "-c:a aac -b:a 64k index-last.m4a",
        "-c:a aac -ac 2 -ar 44100 -movflags +faststart index-first.m4a",
        "-c:a aac -movflags frag_keyframe+empty_moov fragments.m4a",
        "-c:a alac lossless.m4a",
        "-c:a aac -ar 16000 phone.3gp",
        "-f lavfi -i color=size=32x32:rate=5 -shortest -c:v mpeg4 -c:a aac video.mp4",
        "-c:a aac bare.aac",
        "-c:a libvorbis vorbis.ogg",
        "-c:a flac flac.oga",
        "plain.aiff",
        "-c:a pcm_s24be -ac 2 deep.aiff",
        "-c:a pcm_f32be float.aiff",
        "plain.caf",
        "-c:a alac lossless.caf",
        "-c:a adpcm_ms ms.wav",
        "-c:a adpcm_ima_wav ima.wav",
        "-c:a pcm_f64le double.wav",
        "plain.flac",
        "tagged.mp3",
    ] {
        assert_holds_the_listing(&desk, encoded(&desk, arguments), 1);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp3_may_start_with_padding_and_ogg_files_may_be_joined() {
    let desk = desk();
    let mp3 = desk.read(encoded(&desk, "-id3v2_version 0 bare.mp3"));
    for padding in [1, 417, 100_000] {
        desk.write("padded.mp3", [vec![0; padding], mp3.clone()].concat());
        assert_holds_the_listing(&desk, "padded.mp3", 1);
    }
    let parts = ["-c:a libvorbis first.ogg", "-c:a libvorbis -ar 22050 -ac 2 second.ogg"];
    desk.write("joined.ogg", parts.map(|part| desk.read(encoded(&desk, part))).concat());
    assert_holds_the_listing(&desk, "joined.ogg", 2);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_codec_that_is_not_read_is_named_in_one_line() {
    let desk = desk();
    // `ffmpeg` is often built with no AMR encoder, and only the codec's name matters here.
    let mut amr = desk.read(encoded(&desk, "-c:a aac aac.3gp"));
    let name = amr.windows(4).rposition(|name| name == b"mp4a").unwrap();
    amr[name..name + 4].copy_from_slice(b"samr");
    desk.write("amr.3gp", amr);
    for (name, what) in [
        (encoded(&desk, "-c:a libopus opus.ogg"), "Opus"),
        (encoded(&desk, "-c:a ac3 dolby.mp4"), "Dolby"),
        (encoded(&desk, "-c:a libmp3lame mp3.wav"), "compressed"),
        ("amr.3gp", "AMR"),
    ] {
        let ran =
            desk.run(&format!("list {name}"), "").fails(2, what).fails(2, "convert it to WAV");
        assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_m4a_that_lost_its_index_is_called_damaged() {
    let desk = desk();
    let whole = desk.read(encoded(&desk, "-c:a aac whole.m4a"));
    desk.write("cut.m4a", &whole[..whole.len() / 2]);
    desk.run("list cut.m4a", "").fails(2, "the audio file is damaged");
}

#[test]
#[ignore = "needs espeak-ng and sox"]
fn speech_hum_and_chords_around_files_are_no_files() {
    let desk = desk();
    desk.write("words", "This is side one. Sixty-six statistics, saved on a Sharp. ".repeat(4));
    for (index, voice) in ["en", "en+f3", "de+whisper", "fr+croak"].iter().enumerate() {
        tool(&desk, "espeak-ng", &format!("-v {voice} -p {} -f words -w voice.wav", 30 * index));
        tool(&desk, "sox", &format!("-R voice.wav -r 48000 {index}.wav"));
    }
    for (index, sound) in [
        (4, "square 60 vol .01"),
        (5, "square 50"),
        (6, "sawtooth 100"),
        (7, "pluck A3 pluck E4 pluck C#6 remix -"),
        (8, "sine 1000-5000 tremolo 50 100"),
    ] {
        tool(&desk, "sox", &format!("-R -n -r 48000 -b 16 {index}.wav synth 3 {sound}"));
    }
    for index in 0..=8 {
        desk.run(&format!("list {index}.wav"), "").fails(2, "no PC-1211 file");
        tool(&desk, "sox", &format!("{index}.wav t.wav {index}.wav t.wav {index}.wav all.wav"));
        assert_holds_the_listing(&desk, "all.wav", 2);
    }
}
