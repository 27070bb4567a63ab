//! `cargo bench`: the three workloads beside this file, side by side with `brandy` and `yabasic`
//! where those are installed, then blackjack, played and under `odds`, default runs of `odds`, and
//! all under `explain --run`. Last, `check` reads strips and rubbish. It prints tables and judges
//! nothing.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 7;
const WORKLOADS: [(&str, &str); 4] = [
    ("start-up", "10 PRINT 1\n20 END\n"),
    ("loops", include_str!("loops.bas")),
    ("cards", include_str!("cards.bas")),
    ("trig", include_str!("trig.bas")),
];
const HANDS: &str = "200000";
const BELOW_17: [&str; 4] = ["--answer", "HIT=H if player total<17", "--answer", "HIT=S"];
/// Finds a number from 1 to 1000.
const GUESSING: &str = "\
' @random R
' @score N
10 L=1,H=1000,R=997R+[PI],R=R-INT R,X=1+INT HR
20 INPUT G
30 N=N+1:IF G=X END
40 IF G<X LET L=G+1:GOTO 20
50 H=G-1:GOTO 20
";
const HALVING: &str = "INT((L+H)/2)+(H-L=1)*(N>9)";
/// The statements that cost `explain --run` the most, as densely as a program can have them.
const HARD_TO_EXPLAIN: [(&str, &str); 2] = [
    ("answers", "10 INPUT \"BET\";A\n20 B=B+A\n30 PRINT \"SUM \";B\n40 GOTO 10\n"),
    ("clears", "10 CLEAR\n20 GOTO 10\n"),
];

#[derive(Clone, Copy, PartialEq)]
enum Basic {
    Pc1211,
    Brandy,
    Yabasic,
}

impl Basic {
    /// The others need a DIM and their own spelling of a few words. Brandy prints into its own
    /// window, so it writes its result to a file instead.
    fn translate(self, listing: &str, result: &Path) -> String {
        let lines = listing.lines().filter(|line| !line.starts_with('\''));
        let lines = lines.map(|line| match (self, line.split_once(" PRINT ")) {
            (Self::Brandy, Some((number, value))) => {
                format!(
                    "{number} F%=OPENOUT \"{}\":BPUT#F%,STR$({value}):CLOSE#F%",
                    result.display()
                )
            }
            _ => line.to_owned(),
        });
        let text = lines.map(|line| line + "\n").collect::<String>();
        let foreign = format!("1 DIM A(80)\n{}", text.replace("RADIAN", "REM"));
        match self {
            Self::Pc1211 => text,
            Self::Brandy => foreign,
            Self::Yabasic => foreign.replace("ATN(", "ATAN(").replace("LN(", "LOG("),
        }
    }

    fn command(self) -> Command {
        let (program, arguments): (_, &[&str]) = match self {
            Self::Pc1211 => (env!("CARGO_BIN_EXE_pc1211"), &["run"]),
            Self::Brandy => ("brandy", &["-quit"]),
            Self::Yabasic => ("yabasic", &[]),
        };
        let mut command = Command::new(program);
        command.args(arguments).env("SDL_VIDEODRIVER", "dummy").stdin(Stdio::null());
        command
    }

    /// Seconds and result, or `None` if it is not installed.
    fn run(self, listing: &str, folder: &Path) -> Option<(f64, String)> {
        let program = folder.join("workload.bas");
        let result = folder.join("result");
        fs::write(&program, self.translate(listing, &result)).expect("a writable temporary folder");
        let start = Instant::now();
        let output = self.command().arg(&program).output().ok()?;
        let seconds = start.elapsed().as_secs_f64();
        let shown = if self == Self::Brandy { fs::read(&result).ok()? } else { output.stdout };
        Some((seconds, String::from_utf8_lossy(&shown).trim().to_owned()))
    }
}

/// Seconds for `explain --run` to watch a million statements of `program`, and write its report.
fn explain(program: &Path) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pc1211"));
    command.args(["explain", "--run", "--seed", "7", "--answer", "BET=1", "--answer", "HIT=H|S"]);
    let start = Instant::now();
    let output = command.arg(program).stdin(Stdio::null()).output().expect("our own binary");
    let seconds = start.elapsed().as_secs_f64();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1,000,000 statements"), "{program:?} ended early: {report}");
    seconds
}

fn time_explanations(folder: &Path) {
    println!("\n| explain --run, a million statements of | median seconds |");
    println!("| --- | --- |");
    let blackjack = ("blackjack", include_str!("../../programs/blackjack.bas"));
    for (name, listing) in WORKLOADS[1..].iter().chain([&blackjack]).chain(&HARD_TO_EXPLAIN) {
        let program = folder.join("explained.bas");
        fs::write(&program, listing).expect("a writable temporary folder");
        let mut times = [(); ROUNDS].map(|()| explain(&program));
        times.sort_by(f64::total_cmp);
        println!("| {name} | {:.3} |", times[ROUNDS / 2]);
    }
}

/// Blackjack, made to keep its money and to end after so many hands.
fn counted_blackjack() -> String {
    let counting = format!("40 W=[E]3,A(36)=A(36)+1:IF A(36)>{HANDS} END\n45 FOR");
    include_str!("../../programs/blackjack.bas").replace("40 FOR", &counting)
}

/// The same game, hitting below 17 by itself and showing nothing.
fn without_screens(listing: &str) -> String {
    let listing = listing
        .replace(r#"INPUT "YOUR BET? ";X"#, "X=1")
        .replace(r#""":INPUT "HIT OR STAND (H/S)? ";A$(27)"#, r#""S":IF A(32)<17 LET A$(27)="H""#);
    let quiet = |statement: &str| match ["PAUSE", "BEEP"]
        .iter()
        .find_map(|word| statement.split_once(word))
    {
        Some((before, _)) => format!("{before}USING"),
        None => statement.into(),
    };
    let lines =
        listing.lines().map(|line| line.split(':').map(quiet).collect::<Vec<_>>().join(":"));
    lines.map(|line| line + "\n").collect()
}

fn time_blackjack(folder: &Path) {
    fs::write(folder.join("hands.bas"), counted_blackjack()).expect("a writable temporary folder");
    fs::write(folder.join("quiet.bas"), without_screens(&counted_blackjack()))
        .expect("the same folder");
    let odds =
        |jobs| [&["odds", "blackjack", "--rounds", HANDS, "--jobs", jobs][..], &BELOW_17].concat();
    let runs = [
        ("a plain run", [&["run", "hands.bas", "--answer", "BET=1"][..], &BELOW_17].concat()),
        ("the same without PAUSE and INPUT", vec!["run", "quiet.bas"]),
        ("odds on one core", odds("1")),
        ("odds on two cores", odds("2")),
    ];
    time_commands(&format!("{HANDS} hands of blackjack"), &runs, ROUNDS, folder);
}

/// Default runs of `odds`. In the guessing game, a rule gives the same expression as the statement.
fn time_odds(folder: &Path) {
    let write = |name: &str, guess: &str| {
        fs::write(folder.join(name), GUESSING.replace("INPUT G", guess)).expect("the same folder");
    };
    write("asks.bas", "INPUT G");
    write("computes.bas", &format!("G={HALVING}"));
    let rule = format!("?={HALVING}");
    let odds = |program| vec!["odds", program, "--jobs", "1"];
    let runs = [
        ("blackjack", odds("blackjack")),
        ("mardock", odds("mardock")),
        ("guessing by a rule", [odds("asks.bas"), vec!["--answer", &rule]].concat()),
        ("guessing by a statement", odds("computes.bas")),
    ];
    time_commands("odds on one core", &runs, 3, folder);
}

/// Prints the median time of each of the `runs`, which take turns for so many `rounds`.
fn time_commands(title: &str, runs: &[(&str, Vec<&str>)], rounds: usize, folder: &Path) {
    let mut times = vec![Vec::new(); runs.len()];
    for _ in 0..rounds {
        for ((_, arguments), times) in runs.iter().zip(&mut times) {
            let mut command = Command::new(env!("CARGO_BIN_EXE_pc1211"));
            command.args(arguments).args(["--seed", "1"]).current_dir(folder);
            let start = Instant::now();
            let status = command.stdin(Stdio::null()).stdout(Stdio::null()).status();
            times.push(start.elapsed().as_secs_f64());
            assert!(status.is_ok_and(|status| status.success()), "{command:?} has failed");
        }
    }
    println!("\n| {title} | median seconds |");
    println!("| --- | --- |");
    for ((name, _), mut times) in runs.iter().zip(times) {
        times.sort_by(f64::total_cmp);
        println!("| {name} | {:.3} |", times[rounds / 2]);
    }
}

/// `check` on the largest listings and on files that are none, which must not take long either.
fn time_reading(folder: &Path) {
    let strip = include_str!("../fixtures/typed-blackjack.txt").replace("\n473\n", "\n");
    let repeated = |row: &str, bytes: usize| row.repeat(bytes / row.len());
    let mut state = 1_u32;
    let mut random_character = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let characters = b"0123456789::  \n\nABPRINT\"=+(";
        char::from(characters[(state >> 16) as usize % characters.len()])
    };
    println!("\n| check | median seconds |");
    println!("| --- | --- |");
    for (name, text) in [
        ("a strip of 473 steps", strip.clone()),
        ("34 such strips, near the limit of 16,384 steps", strip.repeat(34)),
        ("1 MiB of such strips", repeated(&strip, 1 << 20)),
        ("160 KB of CSV", repeated("12,345.6,APPLE,7\n", 160_000)),
        ("1,000 rows of `10:B=(((((((((((`", "10:B=(((((((((((\n".repeat(1000)),
        ("1 MiB of random rubbish", (0..1 << 20).map(|_| random_character()).collect()),
    ] {
        let file = folder.join("read.bas");
        fs::write(&file, text).expect("a writable temporary folder");
        let mut times = [(); ROUNDS].map(|()| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_pc1211"));
            let start = Instant::now();
            command.arg("check").arg(&file).output().expect("our own binary");
            start.elapsed().as_secs_f64()
        });
        times.sort_by(f64::total_cmp);
        println!("| {name} | {:.3} |", times[ROUNDS / 2]);
    }
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    compare_basics(folder.path());
    time_blackjack(folder.path());
    time_odds(folder.path());
    time_explanations(folder.path());
    time_reading(folder.path());
}

fn compare_basics(folder: &Path) {
    println!("median seconds of {ROUNDS} interleaved runs, and each result\n");
    println!("| workload | pc1211 | brandy | yabasic | times the faster of them |");
    println!("| --- | --- | --- | --- | --- |");
    for (name, listing) in WORKLOADS {
        let mut runs =
            [Basic::Pc1211, Basic::Brandy, Basic::Yabasic].map(|basic| (basic, Vec::new()));
        for _ in 0..ROUNDS {
            runs.iter_mut().for_each(|(basic, times)| times.extend(basic.run(listing, folder)));
        }
        let medians = runs.map(|(_, mut times)| {
            times.sort_by(|left, right| left.0.total_cmp(&right.0));
            times.get(times.len() / 2).cloned()
        });
        let cells = medians.each_ref().map(|median| match median {
            Some((seconds, result)) => format!("{seconds:.3} ({result})"),
            None => "not installed".into(),
        });
        let rival = medians[1..].iter().flatten().map(|run| run.0).reduce(f64::min);
        let ratio =
            rival.zip(medians[0].as_ref()).map(|(rival, ours)| format!("{:.2}", rival / ours.0));
        println!("| {name} | {} | {} |", cells.join(" | "), ratio.unwrap_or_default());
    }
}
