//! The 119 programs of John Clark Craig's book. `PC1211_BOOK` names the folder that holds
//! them; `tests/fixtures/book-119.tsv` says where they are published.

use std::fs;
use std::path::{Path, PathBuf};

use pc1211::{Listing, Stop};
use sha2::{Digest, Sha256};

use crate::cases;
use crate::support::{Desk, Game, Ran, finish, folder_named_by};

fn programs() -> impl Iterator<Item = [&'static str; 3]> {
    let rows = include_str!("../fixtures/book-119.tsv")
        .lines()
        .filter(|row| !row.starts_with('#'))
        .skip(1);
    assert_eq!(rows.clone().count(), 119);
    rows.map(|row| <[&str; 3]>::try_from(row.split('\t').collect::<Vec<_>>()).unwrap())
}

/// The program, with the driver and the subroutines that the book merges it with.
fn merged(book: &Path, file: &str) -> Vec<PathBuf> {
    let needs_calendar = fs::read_to_string(book.join(file)).unwrap().contains("DJ.bas");
    let files =
        [(file != "=.bas").then_some("=.bas"), Some(file), needs_calendar.then_some("DJ.bas")];
    files.into_iter().flatten().map(|name| book.join(name)).collect()
}

/// Those that the driver can start.
fn labels(listing: &str) -> impl Iterator<Item = &str> {
    let lines = listing.lines().filter(|line| !line.contains("RETURN"));
    lines.filter_map(|line| line.split_once(' ')?.1.strip_prefix('"')?.split('"').next())
}

fn made_up_answers(label: &str) -> String {
    format!("{label}\n3\n4\n5\n2\n7\n1\n6\n8\n9\n2\n5\n3\n\n\n\n")
}

fn run(arguments: &str, files: &[PathBuf], input: &str) -> Ran {
    let desk = Desk::new();
    let mut command = desk.command(arguments);
    command.args(files);
    finish(command, input)
}

#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn every_listing_gives_its_published_bytes_and_is_written_back_to_them() {
    let book = folder_named_by("PC1211_BOOK");
    for [file, steps, sha256] in programs() {
        let listing = Listing::parse(fs::read(book.join(file)).unwrap()).unwrap();
        let image = listing.to_image();
        assert_eq!(
            (image.len().to_string(), format!("{:x}", Sha256::digest(&image))),
            (steps.into(), sha256.into()),
            "{file}"
        );
        assert_eq!(Listing::parse(listing.to_string()).unwrap().to_image(), image, "{file}");
    }
}

#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn the_known_answers_come_out() {
    let book = folder_named_by("PC1211_BOOK");
    for case in cases::parse(include_str!("../fixtures/book-answers.txt")) {
        let files: Vec<_> = case.title.split(' ').map(|name| book.join(name)).collect();
        let ran = run("run --max-statements 1000000", &files, &case.typed).succeeds();
        let screens: Vec<_> =
            ran.out.lines().filter(|screen| *screen != ">>>" && !screen.contains('?')).collect();
        assert_eq!(screens, case.screens, "{}", case.title);
    }
}

#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn check_finds_no_error() {
    let book = folder_named_by("PC1211_BOOK");
    for [file, ..] in programs() {
        run("check", &merged(&book, file), "").succeeds();
    }
}

/// Made-up answers may well divide by zero, but must never meet anything that we cannot run.
#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn every_label_runs_into_no_error_but_its_own_arithmetic() {
    let book = folder_named_by("PC1211_BOOK");
    let own_faults = [
        "division by zero",
        "square root",
        "logarithm",
        "ASN and ACS",
        "beyond 9.99",
        "this program leaves cells",
        "does not fit the USING",
    ];
    for [file, ..] in programs().filter(|[file, ..]| !["=.bas", "DJ.bas"].contains(file)) {
        let text = fs::read_to_string(book.join(file)).unwrap();
        for label in labels(&text) {
            let ran =
                run("run --max-statements 20000", &merged(&book, file), &made_up_answers(label));
            // An answer left over when the program returns to the driver is taken for a label.
            let is_own = ran.err.contains("error 2 in line 1:")
                || own_faults.iter().any(|fault| ran.err.contains(fault));
            assert!([0, 3].contains(&ran.code) || is_own, "{file} {label}: {}", ran.err);
        }
    }
}

#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn the_books_own_clocks_keep_time_within_one_per_cent() {
    let book = folder_named_by("PC1211_BOOK");
    for (file, answers, expected) in
        [("MPH.bas", 2, 1.548), ("CLK.bas", 3, 5.0), ("ACLK.bas", 5, 5.0)]
    {
        let mut game = Game::new(&fs::read_to_string(book.join(file)).unwrap(), "A=0");
        game.screens();
        (1..answers).for_each(|answer| drop(game.answer(answer)));
        game.machine.answer("0");
        let mut times = Vec::new();
        while times.len() <= 500 {
            match game.machine.run(1000) {
                Stop::Pause => times.push(game.machine.clock()),
                stop => assert_eq!(stop, Stop::Budget, "{file}"),
            }
        }
        let seconds = (times[500] - times[0]).as_secs_f64() / 500.0;
        println!("{file}: {seconds:.3} s from one screen to the next");
        assert!((seconds / expected - 1.0).abs() < 0.01, "{file}: {seconds}");
    }
}

#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn the_books_recordings_are_named_as_pc_1500_tapes() {
    let book = folder_named_by("PC1211_BOOK");
    for [file, ..] in programs() {
        run("list", &[book.join(file).with_extension("wav")], "").fails(2, "PC-1500");
    }
}

/// The screens, with the cause of an error in place of its line number.
fn screens_of(files: &[PathBuf], label: &str) -> Vec<String> {
    let ran = run("run --max-statements 5000", files, &made_up_answers(label));
    let mut screens: Vec<String> = ran.out.lines().map(String::from).collect();
    if let Some((_, error)) = ran.err.split_once("error ") {
        let (_, cause) = error.lines().next().unwrap().split_once(": ").unwrap();
        // WRI.bas searches until it runs out of cells, and there are meant to be more of those.
        let cause = if cause.contains("leaves cells up to") { "no such cell" } else { cause };
        *screens.last_mut().unwrap() = format!("error {}: {cause}", &error[..1]);
    }
    screens
}

/// With `--nocapture` it prints the savings that `docs/explain.md` gives.
#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn every_program_shows_the_same_screens_once_renumbered_or_shrunk() {
    let book = folder_named_by("PC1211_BOOK");
    let desk = Desk::new();
    let size = |text: &str| Listing::parse(text).unwrap().to_image().len();
    let mut steps_before = 0;
    let mut steps_after = 0;
    let mut runs = 0;
    let mut refused = Vec::new();
    for [file, ..] in programs() {
        let text = fs::read_to_string(book.join(file)).unwrap();
        let originals = merged(&book, file);
        // The driver's own line 1 is what the others jump to.
        let renumber = if file == "=.bas" { "renumber --from 1" } else { "renumber --step 7" };
        for command in [renumber, "shrink"] {
            let rewritten = run(command, &[book.join(file)], "");
            if rewritten.err.contains("cannot renumber") {
                refused.push(file);
                continue;
            }
            let rewritten = rewritten.succeeds().out;
            let mut comments = text.lines().filter(|row| row.starts_with('\''));
            assert!(comments.all(|row| rewritten.contains(row.trim_end())), "{file}");
            desk.write("new.bas", &rewritten);
            let mut files = originals.clone();
            files[usize::from(file != "=.bas")] = desk.path("new.bas");
            let warnings =
                |files| run("check", files, "").succeeds().out.matches("warning").count();
            assert!(warnings(&files) <= warnings(&originals), "{command} {file}");
            for label in labels(&text) {
                let old = screens_of(&originals, label);
                assert_eq!(screens_of(&files, label), old, "{command} {file} {label}");
                runs += 1;
            }
            if command == "shrink" {
                steps_before += size(&text);
                steps_after += size(&rewritten);
            }
        }
    }
    println!("{runs} runs compared; shrunk from {steps_before} steps to {steps_after}");
    assert_eq!(refused, ["PRI.bas"]);
    assert!(100 * steps_after <= 97 * steps_before, "{steps_before} to {steps_after}");
}

#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn every_program_is_explained_in_80_columns() {
    let book = folder_named_by("PC1211_BOOK");
    for [file, ..] in programs() {
        let text = fs::read_to_string(book.join(file)).unwrap();
        let input = made_up_answers(labels(&text).next().unwrap());
        let ran = run("explain --run --max-statements 5000", &merged(&book, file), &input);
        assert!(ran.out.contains("\nLINES\n"), "{file}: {}", ran.err);
        assert!(ran.out.lines().all(|row| row.chars().count() <= 80), "{}", ran.out);
    }
}
