//! The page's side of a session, without a browser.

use super::cassette::{self, Cassette};
use super::computer::{Computer, Request};
use super::input::Input;
use super::listening::{Listening, Loudness};
use super::view::Go;
use super::{backup, work};
use crate::computer::machine::{KEYBOARD, Key};
use crate::computer::tape_file::TapeFile;
use crate::listing::Listing;
use crate::tape;
use crate::workbench::session::Focus;

/// A computer with its workbench open, and the listings that it has asked to have kept.
pub struct TestPage {
    pub computer: Computer,
    pub kept: Vec<String>,
}

impl TestPage {
    pub fn new(text: &str) -> Self {
        let mut page = Self { computer: Computer::new("mine", text, 1, false), kept: Vec::new() };
        page.send(Input::Speed { speed: crate::workbench::session::Speed::Max });
        page.send(Input::Workbench { open: true });
        page
    }

    pub fn send(&mut self, input: Input) -> &mut Self {
        self.computer.input(0.0, input);
        for _ in 0..1000 {
            if self.computer.tick(0.0) > 0.0 {
                break;
            }
        }
        for request in self.computer.take_requests() {
            if let Request::Keep { text, .. } = request {
                self.kept.push(text);
            }
        }
        self
    }

    pub fn key(&mut self, name: &str) -> &mut Self {
        self.send(Input::Key { name: name.into() })
    }

    /// Types wherever the keys go. A line break is Enter.
    pub fn types(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |page, character| match character {
            '\n' => page.key("Enter"),
            _ => page.send(Input::Character { character }),
        })
    }

    pub fn focus(&mut self, place: Focus) -> &mut Self {
        self.send(Input::Focus { place: Some(place) })
    }

    pub fn command(&mut self, line: &str) -> &mut Self {
        self.focus(Focus::CommandLine)
            .send(Input::CommandText { before: line.into(), after: "".into() });
        self.key("Enter")
    }

    pub fn writes(&mut self, text: &str) -> &mut Self {
        self.focus(Focus::Editor).send(Input::EditorText { text: text.into() })
    }

    pub fn click(&mut self, command: &str) -> &mut Self {
        self.send(Input::Command { line: command.into() })
    }

    pub fn reload(&mut self) -> &mut Self {
        let cassette = std::mem::take(&mut self.computer.cassette);
        self.computer = Computer::restore(&self.computer.save(0.0, false).unwrap(), false).unwrap();
        self.computer.cassette = cassette;
        self.send(Input::Workbench { open: true })
    }

    pub fn text(&self) -> String {
        self.computer.text()
    }

    pub fn on_machine(&mut self, line: &str) -> &mut Self {
        self.focus(Focus::Machine).key("F3").types(line)
    }

    /// Presses the drawn ON key.
    pub fn break_off(&mut self) -> &mut Self {
        let cap = KEYBOARD.iter().position(|cap| cap.key == Key::On).unwrap();
        self.send(Input::Press { cap })
    }

    pub fn record(&mut self, name: &str, text: &str) -> &mut Self {
        let file = TapeFile::from_listing(name, &Listing::parse(text).unwrap());
        self.computer.cassette = Cassette::from_hex(&cassette::to_hex(&file));
        self
    }

    fn screen(&self) -> String {
        self.computer.view().display.trim().into()
    }

    pub fn reply(&self) -> String {
        self.computer.workbench().reply.join("\n")
    }
}

#[test]
fn a_running_program_takes_a_whole_new_text_and_goes_on() {
    let mut page = TestPage::new("10 A=2:GOSUB 50\n20 A=0\n30 PRINT AB\n50 INPUT B:RETURN");
    let text = "10 A=2:GOSUB 50\n' New\n25 a = a+1\n30 PRINT -AB\n50 INPUT B:RETURN\n";
    assert!(page.writes(text).computer.view().hint.contains("F5 goes to the INPUT"));
    assert_eq!(page.key("F5").types("5\n").screen(), "-15.");
    assert_eq!(page.computer.text(), text);
}

#[test]
fn lines_that_shrink_make_room_before_others_grow() {
    let long = format!("REM {}", "X".repeat(70));
    // A(192) is the highest cell that either program leaves.
    let full = |first: &str, last: &str| format!("10 {first}\n20 A(192)=1:STOP\n30 {last}\n");
    let mut page = TestPage::new(&full("A=1", &long));
    assert!(page.screen().starts_with("BREAK"));
    page.writes(&full(&long, "A=1")).key("Control+Enter");
    assert!(page.computer.session.debugger().is_text_stored());
}

#[test]
fn a_text_that_cannot_be_taken_changes_nothing_and_says_why() {
    for (old, new, cause) in [
        ("10 A(202)=1:STOP\n", "5 A=1\n10 A(202)=1:STOP\n20 PRINT 123456789\n", "A(202)"),
        ("10 STOP\n20 END\n", "10 STOP\n20 END\n20 BEEP 1\n", "20"),
        ("10 STOP\n20 END\n", "10 STOP\n1000 END\n", "row 2"),
    ] {
        let mut page = TestPage::new(old);
        let before = page.computer.session.machine().clone();
        assert!(page.writes(new).click("step").reply().contains(cause), "{}", page.reply());
        assert_eq!((page.computer.session.machine(), page.computer.text()), (&before, new.into()));
    }
}

#[test]
fn a_command_does_what_its_button_does_and_going_back_removes_no_typing() {
    let text = "10 A=1\n20 PRINT A";
    for by_command in [true, false] {
        let mut page = TestPage::new("");
        page.writes(text);
        for (command, control) in [
            ("step", "step"),
            ("step", "step"),
            ("back", "back"),
            ("back", "back"),
            ("restart", "restart"),
            ("continue", "continue"),
        ] {
            if by_command {
                page.command(command)
            } else {
                page.click(control)
            };
            assert_eq!(page.computer.text(), text, "{command}");
        }
        assert_eq!(page.screen(), "1.");
        page.writes("10 A=1\n15 A=2\n20 PRINT A").command("17 A=3").command("reverse");
        assert_eq!(page.computer.text(), "10 A=1\n15 A=2\n20 PRINT A");
    }
}

#[test]
fn the_keys_follow_the_run_unless_the_person_has_moved_them() {
    let mut page = TestPage::new("10 INPUT A\n20 STOP\n30 INPUT B:GOTO 30");
    let state = |page: &mut TestPage| {
        let view = page.computer.view();
        (view.focus, view.go)
    };
    assert_eq!(state(&mut page), (Focus::Machine, Go::Pause));
    assert_eq!(state(page.command("print 1")), (Focus::CommandLine, Go::Pause));
    assert_eq!(state(page.types("10\n")), (Focus::Machine, Go::Continue));
    assert_eq!(page.computer.view().hint, "Stopped. Enter goes on; ↓ steps a line.");
    assert_eq!(state(page.focus(Focus::Editor).key("F5")), (Focus::Machine, Go::Pause));
    assert_eq!(state(page.focus(Focus::Editor).key("Escape")), (Focus::Editor, Go::Continue));
    assert_eq!(state(page.send(Input::Focus { place: None })), (Focus::CommandLine, Go::Continue));
    assert_eq!(page.command("print A").reply(), "A = 10.");
}

#[test]
fn a_breakpoint_stops_any_run_and_moves_or_goes_with_its_line() {
    let mut page = TestPage::new("10 A=1\n20 A=2\n30 A=3");
    page.send(Input::Breakpoint { row: 2 }).writes("10 A=1\n25 A=2\n30 A=3").key("F5");
    assert!(page.reply().contains("at line 25"), "{}", page.reply());
    assert_eq!(page.computer.workbench().breakpoints, [2]);
    assert!(
        page.writes("10 A=1\n30 A=3").key("Control+Enter").reply().contains("deleted breakpoint")
    );
}

#[test]
fn new_leaves_an_empty_machine_and_a_reload_changes_no_key() {
    let mut page = TestPage::new("' @title Dice\n10 END");
    page.types("NEW\n").writes("10 PRINT 7").key("Control+Enter").focus(Focus::Machine);
    assert_eq!(
        (page.computer.name(), &page.kept[..]),
        ("new program", &["' @title Dice\n10 END".into()][..])
    );
    assert_eq!(page.reload().key("Enter").screen(), ">");
    assert_eq!(page.writes("' @title Seven\n10 PRINT 7").reload().computer.name(), "Seven");
}

#[test]
fn a_chained_program_is_another_document_and_a_run_starts_from_the_first() {
    let first = "' Mine\n10 INPUT A:chain \"B\"";
    let mut page = TestPage::new(first);
    assert_eq!(page.record("B", "10 B=1").types("1\n").computer.text(), "10 B=1\n");
    assert_eq!(page.reload().key("Enter").computer.text(), first);
    assert_eq!(page.types("1\n").command("back 2").computer.text(), first);
}

#[test]
fn stored_work_of_version_1_opens() {
    let stored = include_str!("../../tests/fixtures/work-version-1.json");
    let mut page =
        TestPage { computer: Computer::restore(stored, false).unwrap(), kept: Vec::new() };
    assert_eq!(page.computer.name(), "mine");
    assert!(page.types("4\n").reply().contains("breakpoint 1 at line 20"));
    assert_eq!(page.key("F5").screen(), "8.");
}

#[test]
fn the_cassette_of_stored_work_is_separated_from_it_whole() {
    let stored = include_str!("../../tests/fixtures/work-version-1.json");
    let separated = work::separate_cassette(stored).unwrap();
    assert!(stored.contains(&format!("\"cassette\":\"{}\"", separated.files[0].tap)));
    assert!(work::separate_cassette(&separated.work).is_none());
    assert_eq!(Computer::restore(&separated.work, false).unwrap().name(), "mine");
    let summary = work::label_of(&separated.work).unwrap().summary;
    assert_eq!(summary, "10 A=2:PRINT#\"D\":GOSUB 30 and 2 more. Last shown: ?");
}

#[test]
fn a_backup_of_version_1_opens_and_one_that_is_cut_or_newer_says_so() {
    let file = include_str!("../../tests/fixtures/backup-version-1.json");
    let backup = backup::decode(file.as_bytes()).unwrap().unwrap();
    assert_eq!((backup.works.len(), backup.cassette.len()), (1, 1));
    assert_eq!(Computer::restore(&backup.works[0], false).unwrap().name(), "mine");
    assert_eq!(backup::decode(&backup::encode(backup)), backup::decode(file.as_bytes()));
    let refusal = |text: &str| backup::decode(text.as_bytes()).unwrap().unwrap_err();
    assert!(refusal(&file[..300]).contains("is damaged"));
    assert!(refusal(&file.replacen("\"version\": 1", "\"version\": 2", 1)).contains("newer"));
}

#[test]
fn listening_tells_the_level_and_reads_the_file_all_the_same() {
    let file = TapeFile::from_listing("A", &Listing::parse("10 END").unwrap());
    for (gain, loudness) in
        [(0.01, Loudness::Quiet), (1.0, Loudness::Good), (3.0, Loudness::Clipped)]
    {
        let sound: Vec<f32> =
            tape::samples(&file, 44_100).map(|it| (it * gain).clamp(-1.0, 1.0)).collect();
        let mut listening = Listening::new(44_100).unwrap();
        assert_eq!(listening.hear(&sound).loudness, loudness);
        let heard = listening.hear(&[0.0; 44_100]).contents.unwrap();
        assert_eq!(heard.files[0].tap, Some(cassette::to_hex(&file)));
    }
}

#[test]
fn work_is_a_twin_only_if_nothing_would_be_lost_with_it() {
    let text = "10 INPUT A";
    let stored = |typed: &str, untouched| {
        TestPage::new(text).types(typed).computer.save(0.0, untouched).unwrap()
    };
    let other_text = TestPage::new("10 INPUT B").computer.save(0.0, true).unwrap();
    let works = [
        stored("1\n", false),
        stored("", true),
        stored("1\n", false),
        stored("2\n", false),
        stored("", false),
        other_text,
        "{".into(),
    ];
    assert_eq!(work::twins(&works), [1, 2]);
}
