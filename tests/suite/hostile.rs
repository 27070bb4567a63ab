//! A hostile world: closed pipes, full disks, signals, huge files and control characters.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Desk, Ran, Spawned, finish};

/// Runs the command in a shell, after `prelude`.
fn in_shell(desk: &Desk, prelude: &str, arguments: &str, input: &str) -> Ran {
    let mut command = desk.program("sh");
    command.args(["-c", &format!("{prelude}; exec '{BINARY}' {arguments}")]);
    finish(command, input)
}

fn talking(desk: &Desk, arguments: &str) -> (Spawned, BufReader<std::process::ChildStdout>) {
    let mut command = desk.command(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(File::create(desk.path("err")).unwrap())
        .spawn()
        .unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    (Spawned(child), output)
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_memory_saved() {
    let desk = Desk::with("10 A=A+1:PRINT A:GOTO 10");
    let (mut child, mut output) = talking(&desk, "--state m.json --load p.bas");
    writeln!(child.0.stdin.as_mut().unwrap(), "RUN").unwrap();
    output.read_line(&mut String::new()).unwrap();
    drop(output);
    assert_eq!((child.0.wait().unwrap().code(), desk.text("err")), (Some(0), String::new()));
    assert_eq!(desk.keyboard("", "A>0\n").trimmed(), ["1."]);
}

#[test]
fn a_signal_ends_an_endless_loop_with_the_memory_saved() {
    for signal in ["-INT", "-TERM", "-HUP"] {
        let desk = Desk::with("10 A=7:PAUSE A\n20 GOTO 20");
        let (mut child, mut output) = talking(&desk, "--state m.json --load p.bas");
        writeln!(child.0.stdin.as_mut().unwrap(), "RUN").unwrap();
        output.read_line(&mut String::new()).unwrap();
        Command::new("kill").args([signal, &child.0.id().to_string()]).status().unwrap();
        assert_eq!(child.0.wait().unwrap().code(), Some(130));
        assert_eq!(desk.keyboard("", "A\n").trimmed(), ["7."]);
    }
}

#[test]
fn a_full_disk_is_named_and_what_was_saved_stays() {
    let desk = Desk::with("10 PRINT 1");
    for arguments in [
        "run p.bas >/dev/full",
        "list p.bas >/dev/full",
        "run p.bas --trace /dev/full",
        "run p.bas --printer /dev/full",
    ] {
        in_shell(&desk, ":", arguments, "").fails(2, "No space left");
    }
    desk.keyboard("--tape t.wav", "A=1\nCSAVE\n").succeeds();
    let before = (desk.read("m.json"), desk.read("t.wav"), desk.names_in("."));
    // With no room for a single byte, every write to a file fails as on a full disk.
    let full = "trap '' XFSZ; ulimit -f 0";
    in_shell(&desk, full, "--state m.json --tape t.wav", "A=2\nCSAVE\n")
        .fails(2, "error 5")
        .fails(2, "cannot write");
    in_shell(&desk, full, "convert othello t.wav", "").fails(2, "cannot write t.wav");
    assert!(before == (desk.read("m.json"), desk.read("t.wav"), desk.names_in(".")));
}

#[test]
fn a_folder_that_cannot_be_written_still_leaves_a_calculator() {
    let desk = Desk::with("10 END");
    assert_eq!(
        desk.run("--state /proc/pc1211/m.json", "A=2+2\n").fails(2, "cannot be saved").trimmed(),
        ["4."]
    );
    desk.run("convert p.bas /proc/p.wav", "").fails(2, "cannot write /proc/p.wav");
}

#[test]
fn past_a_limit_the_refusal_is_clear_within_1_gb() {
    let desk = Desk::with("10 INPUT A");
    File::create(desk.path("huge.bas")).unwrap().set_len(5 << 30).unwrap();
    desk.write("wide.bas", format!("10 A={}", "1+".repeat(400_000)));
    desk.write("long.bas", "10 A=1\n".repeat(100_000));
    desk.write("long.img", [0xE0, 0x10, 0xD4, 0x00].repeat(1 << 18));
    desk.run("convert p.bas fast.wav", "").succeeds();
    let mut sound = desk.read("fast.wav");
    sound[24..28].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    desk.write("fast.wav", sound);
    for (arguments, cause) in [
        ("run huge.bas", "up to 1 MiB"),
        ("list /dev/zero", "up to 1 MiB"),
        ("run wide.bas", "over 4096 bytes"),
        ("check long.bas", "over 16384 steps"),
        ("check long.img", "over 16384 steps"),
        ("list - </dev/zero", "up to 1 MiB"),
        ("list fast.wav", "above the limit of 768000"),
        ("run p.bas </dev/zero", "over 64 KiB"),
    ] {
        in_shell(&desk, "ulimit -v 1000000", arguments, "").fails(2, cause);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::new();
    let (name, trap) = ("e\u{1B}[2J\u{7}.bas", "\u{1B}]0;owned\u{7}\u{9B}2J\u{8}");
    desk.write(name, format!("title {trap}\n' {trap}\n' @cell A {trap}\n' @{trap}\n\n' {trap}\n10 A=1 ' {trap}\n20 A=*\n"));
    fs::copy(desk.path(name), desk.path("p.bas")).unwrap();
    for arguments in [
        "list ?",
        "check ?",
        "run ?",
        "debug ?",
        "run missing?",
        "convert p.bas ?x",
        "run p.bas --ui ?",
        "--load ? --tape ?x",
    ] {
        let ran = desk.run(
            &arguments.replace('?', name),
            &format!("list\nstep\nvars\nrestart\n{trap}\nprint {trap}\n<CL>\nCLOAD\n"),
        );
        let output = ran.out + &ran.err;
        assert!(!output.is_empty(), "{arguments}");
        assert!(
            !output.chars().any(|one| one.is_control() && one != '\n'),
            "{arguments}: {output:?}"
        );
    }
}
