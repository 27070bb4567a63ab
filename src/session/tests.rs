//! Keys, pasting, the inspector and the three speeds, on a pretended clock.

use std::time::Duration;

use super::{
    Action, Clickable, Effect, HostKey, Outcome, Pace, Session, Settings, Speed, Started, Time,
    View,
};
use crate::listing::Listing;
use crate::machine::{Machine, Start, TapeReply};
use crate::memory::{Cell, Model};

use HostKey::*;

/// A session, its clock, and the effects that nobody has performed.
pub struct Bench {
    session: Session,
    now: Time,
    effects: Vec<Effect>,
}

fn settings(speed: Speed) -> Settings {
    Settings {
        speed,
        is_plain: false,
        is_debugging: false,
        is_tracing: false,
        is_recording: false,
        max_statements: None,
        start: Some(Start::default()),
        seed: None,
        resumed: None,
    }
}

fn started(text: &str) -> Started {
    let listing = Listing::parse(text).unwrap();
    let mut machine = Machine::new(Model::Pc1211);
    machine.load(&listing).unwrap();
    machine.start();
    Started { machine, listing }
}

impl Bench {
    fn new(Started { machine, listing }: Started, settings: Settings) -> Self {
        let session = Session::new(machine, listing, settings);
        let mut bench = Self { session, now: Time::ZERO, effects: Vec::new() };
        bench.act(Action::Tick);
        bench
    }

    pub fn running(text: &str, speed: Speed) -> Self {
        Self::new(started(text), settings(speed))
    }

    pub fn debugging(text: &str) -> Self {
        Self::new(started(text), Settings { is_debugging: true, ..settings(Speed::Max) })
    }

    fn in_pro_mode() -> Self {
        let off = Started { machine: Machine::new(Model::Pc1211), listing: Listing::default() };
        let mut bench = Self::new(off, Settings { start: None, ..settings(Speed::Fast) });
        bench.keys(&[Tab]);
        bench
    }

    /// The clock stands still meanwhile. An endless loop gets a few slices.
    pub fn act(&mut self, action: Action) -> &mut Self {
        self.effects.extend(self.session.update(self.now, action));
        for _ in 0..200 {
            if self.session.pace(self.now) == Pace::AtOnce {
                self.effects.extend(self.session.update(self.now, Action::Tick));
            }
        }
        self
    }

    pub fn keys(&mut self, keys: &[HostKey]) -> &mut Self {
        keys.iter().fold(self, |bench, &key| bench.act(Action::Key(key)))
    }

    /// A line break is Enter.
    pub fn types(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |bench, character| match character {
            '\n' => bench.keys(&[Enter]),
            _ => bench.act(Action::Character(character)),
        })
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.act(Action::Paste(text.into()))
    }

    /// Wakes whenever the session asks to, up to `milliseconds` on the clock.
    fn until(&mut self, milliseconds: u64) -> &mut Self {
        let end = Duration::from_millis(milliseconds);
        while let Pace::At(deadline) = self.session.pace(self.now)
            && deadline <= end
        {
            self.now = deadline;
            self.act(Action::Tick);
        }
        self.now = end;
        self
    }

    pub fn view(&self) -> View<'_> {
        self.session.view(self.now)
    }

    fn screen(&self) -> String {
        self.view().lcd.screen.to_string().trim().into()
    }

    fn notices(&self) -> String {
        self.view().notices.join("\n")
    }

    fn reply(&self) -> Vec<String> {
        self.view().inspector.unwrap().reply.clone()
    }

    fn line(&self) -> u16 {
        self.view().debugger.line().unwrap().get()
    }

    fn program(&self) -> Vec<u8> {
        self.session.machine().view().program().to_image()
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.drain(..).filter(|effect| *effect != Effect::Silence).collect()
    }
}

fn image(text: &str) -> Vec<u8> {
    Listing::parse(text).unwrap().to_image()
}

#[test]
fn at_real_speed_a_screen_shows_only_once_its_statements_have_had_their_time() {
    // 622 ms for the sine, 242 to lay out the PAUSE, 850 for the PAUSE, and 240 for the PRINT.
    let mut bench = Bench::running("10 Z=SIN 30:PAUSE Z:PRINT 2", Speed::Real);
    for (milliseconds, screen) in [(863, ""), (864, "0.5"), (1713, "0.5"), (1953, ""), (1954, "2.")]
    {
        assert_eq!(bench.until(milliseconds).screen(), screen, "at {milliseconds} ms");
    }
    assert_eq!(bench.session.pace(bench.now), Pace::AfterInput);
}

#[test]
fn when_fast_only_pause_and_beep_take_time_and_at_max_nothing_does() {
    let listing = "10 Z=SIN 30:PAUSE Z:BEEP 2:PRINT 2";
    let mut fast = Bench::running(listing, Speed::Fast);
    assert_eq!((fast.until(849).screen(), fast.take_effects()), ("0.5".into(), vec![]));
    assert!(fast.until(1649).view().is_beeping);
    assert_eq!(fast.take_effects(), [Effect::Beep(2)]);
    assert_eq!(fast.until(1650).screen(), "2.");

    let mut max = Bench::running(listing, Speed::Max);
    assert_eq!((max.screen(), max.take_effects()), ("2.".into(), vec![]));
}

#[test]
fn the_speed_key_and_the_break_key_cut_a_wait_short() {
    let mut bench = Bench::running("10 BEEP 99:PRINT 1:PAUSE 2", Speed::Fast);
    assert_eq!(bench.keys(&[F6]).screen(), "1.");
    assert!(bench.effects.contains(&Effect::Silence));
    assert_eq!(
        (bench.notices(), bench.view().status),
        ("speed max".into(), "speed max (F6)".into())
    );
    assert_eq!(bench.keys(&[F6, F6, Enter]).screen(), "2.");
    assert_eq!(bench.keys(&[Escape]).screen(), "BREAK AT 10");
}

#[test]
fn keys_typed_ahead_wait_their_turn_unless_a_break_follows_them() {
    let listing = "10 PAUSE 1:INPUT A:PRINT 2A";
    let mut bench = Bench::running(listing, Speed::Fast);
    assert_eq!(bench.types("21\n").screen(), "1.");
    assert_eq!(bench.until(850).screen(), "42.");

    let mut bench = Bench::running(listing, Speed::Fast);
    assert_eq!(bench.types("21\n").keys(&[Escape]).until(9000).screen(), "BREAK AT 10");
    assert_eq!(bench.keys(&[Enter]).screen(), "?");
}

#[test]
fn enter_and_f5_run_again_but_not_an_enter_typed_before_the_end() {
    let mut bench = Bench::running("10 A=A+1:PAUSE A", Speed::Fast);
    assert_eq!(bench.keys(&[Enter]).until(2000).screen(), ">");
    assert_eq!(bench.take_effects(), [Effect::Screenshot]);
    assert_eq!(bench.view().hint, "The program has ended. Enter runs it again.");
    assert_eq!(bench.keys(&[Enter]).screen(), "2.");
    assert_eq!(bench.keys(&[F5]).screen(), "3.");
}

#[test]
fn the_machines_own_keys_are_reached() {
    let mut bench = Bench::in_pro_mode();
    bench.types("10 \"A\"PRINT 13").keys(&[Backspace, Left, Insert]).types("2\n");
    assert_eq!(bench.screen(), "10:\"A\"PRINT 21");
    assert_eq!(bench.types("junk").keys(&[F3]).screen(), ">");
    assert_eq!(bench.keys(&[Up, Left, Left, Delete, Enter]).screen(), "10:\"A\"PRINT 2");
    assert_eq!(bench.keys(&[Tab, Tab, F2]).types("a").screen(), "2.");
}

#[test]
fn help_takes_the_next_key_and_the_printer_saving_and_quitting_have_keys() {
    let mut bench = Bench::running("' About it\n10 INPUT A:PRINT A\n", Speed::Max);
    assert!(bench.keys(&[F1]).view().shows_help);
    assert!(!bench.types("9").view().shows_help);
    bench.keys(&[F7]).types("7\n").keys(&[F8, Control('q')]);
    assert_eq!(bench.view().paper.unwrap().len(), 1);
    let effects = bench.take_effects();
    let [Effect::Paper(rows), Effect::Screenshot, Effect::SaveListing { listing: saved, .. }, quit] =
        &effects[..]
    else {
        panic!("{effects:?}")
    };
    assert_eq!(
        (rows[0].trim(), saved.to_string().as_str()),
        ("7.", "' About it\n10 INPUT A:PRINT A\n")
    );
    assert_eq!(*quit, Effect::Quit(Outcome::Success));

    let mut failed = Bench::running("10 A=1/0", Speed::Max);
    failed.take_effects();
    let outcomes = [Outcome::Error, Outcome::Interrupted].map(Effect::Quit);
    assert_eq!(failed.keys(&[Control('d'), Control('c')]).take_effects(), outcomes);
}

#[test]
fn a_paste_in_pro_mode_is_read_as_a_file_would_be() {
    for text in [
        "10 A=1E3*PI",
        "A title\r\n20 p.a\r\n10 a=“x”\r\n",
        "10 A=1\n20 A=2\n10 A=3\n",
        "```\n10 IF A&gt;1 END\n```",
    ] {
        let mut bench = Bench::in_pro_mode();
        assert_eq!(bench.paste(text).program(), image(text), "{text}");
    }
    assert!(Bench::in_pro_mode().paste("10 A=1\n10 A=2").notices().contains("begins a new part"));
}

#[test]
fn a_paste_is_stored_whole_or_not_at_all_and_says_what_it_replaces() {
    let mut bench = Bench::in_pro_mode();
    bench.paste("10 A=1\n30 A=3\n");
    let notices = bench.paste("10 A=1E3\n20 A={\n").notices();
    assert!(notices.contains("pasted:2: line 20") && notices.contains("nothing was pasted"));
    let too_long: String = (100..400).map(|line| format!("{line} A=1\n")).collect();
    assert!(bench.paste(&too_long).screen().starts_with('4'));
    assert_eq!(bench.program(), image("10 A=1\n30 A=3"));

    bench.keys(&[F3]).paste("10 A=1\n20 A=2\n30 A=4");
    assert_eq!(bench.notices(), "the paste replaces line 30");
    assert_eq!(bench.paste("20\n").program(), image("10 A=1\n30 A=4"));
}

#[test]
fn any_other_paste_is_typed() {
    let mut bench = Bench::running("10 INPUT A,B:PRINT AB", Speed::Max);
    assert_eq!(bench.paste("6\r\n' a comment\n{\n7\n").screen(), "42.");
    assert!(bench.notices().starts_with("left out"));
}

const COUNTING: &str = "10 A=1:B=2\n20 A=A+1\n30 INPUT C\n40 PRINT C:GOTO 20";

#[test]
fn the_inspectors_keys_step_go_back_and_set_breakpoints() {
    let mut bench = Bench::debugging(COUNTING);
    assert_eq!(bench.keys(&[Right]).line(), 10);
    assert_eq!(bench.keys(&[Down, Down]).line(), 30);
    assert_eq!(bench.keys(&[Up]).line(), 20);
    assert_eq!(bench.keys(&[PageDown, PageDown, F9]).reply(), ["breakpoint 1 at line 40"]);
    assert_eq!(bench.keys(&[F5]).types("5\n").line(), 40);
    // The step key goes on past a PRINT, and an empty line repeats the latest move.
    assert_eq!(bench.keys(&[F5]).screen(), "5.");
    assert_eq!(bench.keys(&[Down, Escape]).reply(), ["interrupted"]);
    assert_eq!(bench.keys(&[Up, Enter]).line(), 20);
}

#[test]
fn the_command_line_takes_typing_pasting_and_clicks() {
    let mut bench = Bench::debugging(COUNTING);
    bench.types("step\nprintx").keys(&[Backspace]).types(" ").paste("A+B\n");
    assert_eq!(bench.keys(&[Enter]).reply(), ["A+B = 3."]);
    assert!(bench.types("stpe\n").reply()[0].contains("did you mean `step`"));
    let click = Action::Click(Clickable::Cell(Cell::FIRST));
    assert_eq!(bench.act(click.clone()).reply(), ["watch 1 on A(1) = A"]);
    assert_eq!(bench.act(click).reply(), ["deleted watch 1 on A(1) = A"]);
    assert_eq!(bench.types("help\n").keys(&[PageDown]).view().inspector.unwrap().reply_scroll, 10);
    assert_eq!(bench.types("quit\n").take_effects(), [Effect::Quit(Outcome::Success)]);
}

#[test]
fn the_inspector_opens_in_the_middle_of_a_run_and_lets_it_go_on() {
    let mut bench = Bench::running(COUNTING, Speed::Max);
    assert_eq!(bench.keys(&[F4]).line(), 30);
    assert_eq!(bench.keys(&[Up, Up]).types("set A=8\n").line(), 20);
    assert!(bench.keys(&[F4]).view().inspector.is_none());
    assert_eq!(bench.types("A\n").screen(), "9.");
}

#[test]
fn restart_and_the_tape_are_asked_of_the_host() {
    let mut bench = Bench::debugging("10 PRINT#\"D\":PRINT 1");
    assert!(matches!(bench.keys(&[F5]).take_effects()[..], [Effect::Tape(_)]));
    assert_eq!(bench.act(Action::TapeAnswered(TapeReply::Saved)).screen(), "1.");
    assert_eq!(
        bench.keys(&[Escape]).types("restart\n").take_effects(),
        [Effect::Restart { unsaved: None }]
    );
    assert_eq!(
        bench.act(Action::Tell("cannot restart: gone".into())).reply(),
        ["cannot restart: gone"]
    );
    assert_eq!(bench.act(Action::Restarted(Box::new(started("7 END")))).line(), 7);
}

#[test]
fn the_command_line_has_a_cursor_a_history_and_completion() {
    let mut bench = Bench::debugging(
        "' @cell W money\n' @cell X dealer total\n' @cell Y dealer aces\n10 W=5:END",
    );
    bench
        .types("rint 2+")
        .keys(&[Home])
        .types("p")
        .keys(&[End])
        .types("4")
        .keys(&[Left, Left, Delete]);
    assert_eq!(bench.types("*").keys(&[Right]).types("0\n").reply(), ["2*40 = 80."]);
    assert_eq!(bench.line(), 10);
    assert_eq!(bench.types("pr").keys(&[Tab]).types("mo").keys(&[Tab, Enter]).reply(), ["W = 0."]);
    assert_eq!(bench.types("p d").keys(&[Tab]).reply(), ["dealer aces   dealer total"]);
    assert_eq!(bench.types("t").keys(&[Tab, Enter]).reply(), ["X = 0."]);

    let [earlier, later] = [Control('p'), Control('n')];
    assert_eq!(bench.keys(&[earlier, earlier, earlier, earlier, later, Enter]).reply(), ["W = 0."]);
    assert_eq!(bench.types("p 7").keys(&[earlier, later, Enter]).reply(), ["7 = 7."]);
}

#[test]
fn answers_stand_among_the_last_screens_and_a_click_on_the_board_is_one() {
    let mut bench =
        Bench::running("' @grid A 3x3\n' @click\n10 INPUT \"GO?\";M:PAUSE M:GOTO 10", Speed::Max);
    bench.types("12\n9").act(Action::Click(Clickable::Square { row: 3, column: 1 }));
    let rows: Vec<String> =
        bench.view().screens.iter().map(|row| row.to_string().trim().into()).collect();
    assert_eq!(rows, ["GO?", "› 12", "12.", "GO?", "› 31", "31.", "GO?"]);
}

#[test]
fn in_pro_mode_the_line_being_typed_is_checked() {
    let mut bench = Bench::in_pro_mode();
    let findings = |bench: &Bench| {
        let proof = bench.view().proof.unwrap();
        proof.findings.iter().map(|one| one.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(findings(bench.types("10 GOTO 20")), ["line 10: there is no line 20"]);
    assert_eq!(findings(bench.types("\n20 END")), [""; 0]);
    assert_eq!(bench.view().proof.unwrap().program.steps(), 10);
    assert!(bench.keys(&[Tab]).view().proof.is_none());
}

#[test]
fn comments_are_saved_after_edits_and_pastes_but_not_with_another_program() {
    let saved = |bench: &mut Bench| match bench.keys(&[F8]).take_effects().pop() {
        Some(Effect::SaveListing { listing, .. }) => listing.to_string(),
        other => panic!("{other:?}"),
    };
    let mut bench = Bench::in_pro_mode();
    bench.paste("' 説明\n\n' On 10\n10 A=1\n").types("10 A=2\n20 END\n");
    assert_eq!(saved(&mut bench), "' 説明\n\n' On 10\n10 A=2\n20 END\n");
    assert_eq!(saved(bench.types("NEW\n10 B=1\n")), "10 B=1\n");
}

#[test]
fn unsaved_edits_are_handed_over_before_they_would_be_lost() {
    let kept = |bench: &mut Bench| {
        let effects = bench.take_effects().into_iter();
        effects
            .filter(|effect| {
                matches!(effect, Effect::KeepEdits(_) | Effect::Restart { unsaved: Some(_) })
            })
            .count()
    };
    assert_eq!(kept(Bench::debugging("10 END").types("step\n").act(Action::Close)), 0);
    for edit in ["20 END\n", "name A x\n", "note 10 why\n"] {
        let mut bench = Bench::debugging("10 CHAIN \"B\"");
        assert_eq!(
            kept(bench.types(edit).types("restart\nstep\n").act(Action::Close)),
            3,
            "{edit}"
        );
        assert_eq!(kept(bench.act(Action::Saved).act(Action::Close)), 0);
    }
}

#[test]
fn a_cell_stays_in_sight_when_it_becomes_zero_and_text_is_copied() {
    let mut bench = Bench::debugging("10 A(40)=1\n20 A(40)=0:PRINT 7");
    let cell = Cell::from_subscript(40).unwrap();
    assert!(bench.keys(&[Down, Right]).view().inspector.unwrap().cells_seen.contains(&cell));
    let effects = bench.keys(&[F4, Copy, Control('v'), F10]).take_effects();
    assert_eq!(effects, [Effect::Copy("7.".into()), Effect::ReadClipboard, Effect::SavePicture]);
}

#[test]
fn a_break_behind_a_thousand_keys_needs_no_tick() {
    let mut bench = Bench::running("10 A=A+1:GOTO 10", Speed::Max);
    for action in std::iter::repeat_n(Action::Character('x'), 1000).chain([Action::Key(Escape)]) {
        bench.session.update(bench.now, action);
    }
    assert_eq!(
        (bench.screen(), bench.session.pace(bench.now)),
        ("BREAK AT 10".into(), Pace::AfterInput)
    );
}
