//! The page's side of a session, without a browser.

use std::rc::Rc;

use super::cassette;
use super::choosing::{Address, Program};
use super::computer::{Computer, Request};
use super::input::Input;
use super::listening::{Listening, Loudness};
use super::view::Go;
use crate::computer::machine::{KEYBOARD, Key};
use crate::computer::tape_file::TapeFile;
use crate::listing::Listing;
use crate::tape;
use crate::workbench::keeper::{MapStore, Store, Stores, shelf};
use crate::workbench::session::{Focus, Speed};

/// A browser's tab with its workbench open, and the messages that it has shown.
pub struct TestPage {
    pub computer: Computer,
    pub told: Vec<String>,
}

pub fn program(name: &str, text: &str) -> Program {
    let (seed, speed) = (Some("1".into()), Some(Speed::Max));
    Program { name: name.into(), text: text.into(), seed, speed, ..Program::default() }
}

impl TestPage {
    pub fn new(text: &str) -> Self {
        let mut page = Self::tab(Rc::new(MapStore::default()));
        page.start("mine", text);
        page
    }

    /// A new tab, which opens whatever the page would.
    pub fn tab(shared: Rc<dyn Store>) -> Self {
        Self::load(Stores { shared, tab: Rc::new(MapStore::default()) }, Address::default())
    }

    pub fn load(stores: Stores, address: Address) -> Self {
        let latest = shelf::pieces(&*stores.shared).first().map_or(0.0, shelf::Piece::saved);
        let mut page = Self { computer: Computer::new(Some(stores), false), told: Vec::new() };
        page.computer.date = latest + 1000.0;
        page.computer.begin(address);
        page.send(Input::Workbench { open: true });
        page
    }

    pub fn at_moment(text: &str, moment: &str) -> Self {
        let mut page = Self::new("");
        let program = Program { moment: Some(moment.into()), ..program("mine", text) };
        page.computer.start(program, String::new()).unwrap();
        page
    }

    pub fn start(&mut self, name: &str, text: &str) -> &mut Self {
        self.computer.start(program(name, text), String::new()).unwrap();
        self.send(Input::Workbench { open: true })
    }

    pub fn send(&mut self, input: Input) -> &mut Self {
        self.computer.date += 10.0;
        self.computer.input(0.0, input);
        self.settle()
    }

    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..1000 {
            if self.computer.tick(0.0) > 0.0 {
                break;
            }
        }
        for request in self.computer.take_requests() {
            if let Request::Tell { text } = request {
                self.told.push(text);
            }
        }
        self
    }

    pub fn shared_store(&self) -> Rc<dyn Store> {
        self.computer.stores.shared.clone()
    }

    /// The text of each stored piece of work, latest first.
    pub fn stored_texts(&self) -> Vec<String> {
        let pieces = shelf::pieces(&*self.computer.stores.shared);
        pieces.into_iter().map(|piece| piece.work.unwrap().text).collect()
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

    /// As after a crash: nothing is stored on the way out.
    pub fn reload(&mut self) -> &mut Self {
        *self = Self::load(self.computer.stores.clone(), Address::default());
        self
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
        self.computer.record(&[cassette::to_hex(&file)]);
        self
    }

    pub fn screen(&self) -> String {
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
    assert!(page.computer.session().debugger().is_text_stored());
}

#[test]
fn a_text_that_cannot_be_taken_changes_nothing_and_says_why() {
    for (old, new, cause) in [
        ("10 A(202)=1:STOP\n", "5 A=1\n10 A(202)=1:STOP\n20 PRINT 123456789\n", "A(202)"),
        ("10 STOP\n20 END\n", "10 STOP\n20 END\n20 BEEP 1\n", "20"),
        ("10 STOP\n20 END\n", "10 STOP\n1000 END\n", "row 2"),
    ] {
        let mut page = TestPage::new(old);
        let before = page.computer.session().machine().clone();
        assert!(page.writes(new).click("step").reply().contains(cause), "{}", page.reply());
        assert_eq!(
            (page.computer.session().machine(), page.computer.text()),
            (&before, new.into())
        );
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
        assert_eq!(page.computer.text(), "10 A=1\n15 A=2\n17 A=3\n20 PRINT A");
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
    assert_eq!(page.computer.name(), "new program");
    assert_eq!(page.stored_texts(), ["10 PRINT 7", "' @title Dice\n10 END"]);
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
fn listening_tells_the_level_and_reads_the_file_all_the_same() {
    let file = TapeFile::from_listing("A", &Listing::parse("10 END").unwrap());
    for (gain, loudness) in
        [(0.01, Loudness::Quiet), (1.0, Loudness::Good), (3.0, Loudness::Clipped)]
    {
        // The two channels are in opposite phases.
        let left = tape::samples(&file, 44_100).map(|it| (it * gain).clamp(-1.0, 1.0));
        let sound: Vec<f32> = left.flat_map(|sample| [sample, -sample]).collect();
        let mut listening = Listening::new(44_100).unwrap();
        assert_eq!(listening.hear(&sound).loudness, loudness);
        assert_eq!(listening.hear(&vec![0.0; 88_200]).new_files, [cassette::to_hex(&file)]);
        let at_the_end = listening.finish();
        assert_eq!((at_the_end.contents.unwrap().files.len(), at_the_end.new_files.len()), (1, 0));
    }
}

#[test]
fn a_run_and_its_breakpoints_follow_lines_that_only_get_other_numbers() {
    let text = "10 FOR I=1 TO 2:GOSUB 40\n20 NEXT I\n30 PRINT S:END\n40 INPUT A:S=S+A\n50 RETURN";
    let mut page = TestPage::new(text);
    page.command("break 30").key("F5").types("3\n");
    let renumbered = super::tools::renumber(text, 100.0, 5.0).unwrap().text;
    page.send(Input::Rewritten { text: renumbered });
    assert_eq!(page.reply(), "5 lines have another number\nbreakpoint 1 at line 110");
    // The editor's own undo gives the old text back, here with one more edit.
    page.writes(&text.replace("PRINT S", "PRINT -S")).key("F5").types("4\n");
    assert!(page.reply().contains("breakpoint 1 at line 30"), "{}", page.reply());
    // The paused line moves past the others.
    page.writes(&text.replace("30 PRINT S:END", "60 PRINT 2S:END")).key("Control+Enter");
    assert!(page.reply().contains("is gone"), "{}", page.reply());
    page.command("undo").command("goto 30").writes(&text.replace("30 PRINT S", "60 PRINT -S"));
    assert_eq!(page.key("F5").screen(), "-7.");
}

#[test]
fn reverse_finds_a_breakpoint_whose_line_had_another_number() {
    let mut page = TestPage::new("10 A=1\n20 A=2\n30 A=3\n40 INPUT B");
    page.command("break 20")
        .send(Input::Rewritten { text: "20 A=1\n30 A=2\n40 A=3\n50 INPUT B".into() });
    assert_eq!(page.command("reverse").command("print A").reply(), "A = 1.");
}

#[test]
fn undo_brings_back_a_game_that_was_restarted_or_shrunk() {
    let text = "10 INPUT A\n20 INPUT B\n30 PRINT A*B";
    for is_shrunk in [false, true] {
        let mut page = TestPage::new(text);
        page.types("6\n");
        if is_shrunk {
            page.send(Input::Rewritten { text: super::tools::shrink(text).unwrap().text });
        } else {
            page.click("restart");
        }
        assert!(page.reply().contains("`undo`"), "{}", page.reply());
        assert_eq!(page.key("Control+z").text(), text);
        assert_eq!(page.command("7").key("F5").screen(), "42.");
    }
}

#[test]
fn undo_takes_back_typing_a_row_at_a_time_but_not_while_one_answers() {
    let mut page = TestPage::new("10 INPUT A");
    for text in ["10 INPUT B", "10 INPUT BC", "10 INPUT C", "10 INPUT C\n2", "10 INPUT C\n20 END"] {
        page.writes(text);
    }
    assert_eq!(page.key("F5").key("Control+z").text(), "10 INPUT C\n20 END");
    assert_eq!(page.click("undo").text(), "10 INPUT C");
    assert_eq!(page.click("undo").text(), "10 INPUT A");
    assert_eq!(page.click("undo").reply(), "there is no edit or restart to undo");
}

#[test]
fn a_number_typed_just_before_an_input_is_its_answer_and_deletes_no_line() {
    let text = "10 PAUSE 1:INPUT \"BET?\";B\n20 PRINT 2B";
    let mut page = TestPage::new(text);
    page.types("5\n").key("Escape").focus(Focus::CommandLine).command("reverse").command("20");
    assert_eq!(page.text(), text);
    assert_eq!(page.command("print B").reply(), "B = 20.");
    assert_eq!(page.command("10").text(), "20 PRINT 2B");
}
