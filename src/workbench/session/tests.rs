//! Keys, pasting and the three speeds, on a pretended clock.

use std::time::Duration;

use super::{Action, Effect, HostKey, Outcome, Pace, Session, Settings, Speed, Time, View};
use crate::computer::machine::Machine;
use crate::computer::memory::Model;
use crate::listing::{Document, Listing, Origin};

use HostKey::*;

/// A session, its clock, and the effects that nobody has performed.
pub struct TestSession {
    session: Session,
    now: Time,
    effects: Vec<Effect>,
}

fn settings(speed: Speed) -> Settings {
    Settings { speed, is_playing: true, ..Settings::default() }
}

fn started(text: &str) -> (Machine, Document) {
    let listing = Listing::parse(text).unwrap();
    let mut machine = Machine::new(Model::Pc1211);
    machine.load(&listing).unwrap();
    machine.start();
    (machine, Document::of_listing(&listing, Origin::Nowhere))
}

impl TestSession {
    fn new((machine, document): (Machine, Document), settings: Settings) -> Self {
        let session = Session::new(machine, document, settings);
        let mut session = Self { session, now: Time::ZERO, effects: Vec::new() };
        session.act(Action::Tick);
        session
    }

    pub fn running(text: &str, speed: Speed) -> Self {
        Self::new(started(text), settings(speed))
    }

    pub fn debugging(text: &str) -> Self {
        Self::new(started(text), Settings { is_debugging: true, ..settings(Speed::Max) })
    }

    pub fn in_pro_mode() -> Self {
        let off = (Machine::new(Model::Pc1211), Document::default());
        let mut session = Self::new(off, Settings::default());
        session.keys(&[Tab]);
        session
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
        keys.iter().fold(self, |session, &key| session.act(Action::Key(key)))
    }

    /// A line break is Enter.
    pub fn types(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |session, character| match character {
            '\n' => session.keys(&[Enter]),
            _ => session.act(Action::Character(character)),
        })
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.act(Action::Paste(text.into()))
    }

    /// Wakes whenever the session asks to, up to `milliseconds` on the clock.
    pub fn until(&mut self, milliseconds: u64) -> &mut Self {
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

    pub fn screen(&self) -> String {
        self.view().lcd.screen.to_string().trim().into()
    }

    pub fn notices(&self) -> String {
        self.view().notices.join("\n")
    }

    pub fn reply(&self) -> Vec<String> {
        self.view().inspector.unwrap().reply.clone()
    }

    pub fn line(&self) -> u16 {
        self.view().debugger.line().unwrap().get()
    }

    fn program(&self) -> Vec<u8> {
        self.session.machine().view().program().to_image()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.drain(..).filter(|effect| *effect != Effect::Silence).collect()
    }
}

fn image(text: &str) -> Vec<u8> {
    Listing::parse(text).unwrap().to_image()
}

#[test]
fn at_real_speed_a_screen_shows_only_once_its_statements_have_had_their_time() {
    // 622 ms for the sine, 242 to lay out the PAUSE, 850 for the PAUSE, and 240 for the PRINT.
    let mut session = TestSession::running("10 Z=SIN 30:PAUSE Z:PRINT 2", Speed::Real);
    for (milliseconds, screen) in [(863, ""), (864, "0.5"), (1713, "0.5"), (1953, ""), (1954, "2.")]
    {
        assert_eq!(session.until(milliseconds).screen(), screen, "at {milliseconds} ms");
    }
    assert_eq!(session.session.pace(session.now), Pace::AfterInput);
}

#[test]
fn when_fast_only_pause_and_beep_take_time_and_at_max_nothing_does() {
    let listing = "10 Z=SIN 30:PAUSE Z:BEEP 2:PRINT 2";
    let mut fast = TestSession::running(listing, Speed::Fast);
    assert_eq!((fast.until(849).screen(), fast.take_effects()), ("0.5".into(), vec![]));
    assert!(fast.until(1649).view().is_beeping);
    assert_eq!(fast.take_effects(), [Effect::Beep(2)]);
    assert_eq!(fast.until(1650).screen(), "2.");

    let mut max = TestSession::running(listing, Speed::Max);
    assert_eq!((max.screen(), max.take_effects()), ("2.".into(), vec![]));
}

#[test]
fn the_speed_key_and_the_break_key_cut_a_wait_short() {
    let mut session = TestSession::running("10 BEEP 99:PRINT 1:PAUSE 2", Speed::Fast);
    assert_eq!(session.keys(&[F6]).screen(), "1.");
    assert!(session.effects.contains(&Effect::Silence));
    assert_eq!(
        (session.notices(), session.view().status),
        ("speed max".into(), "speed max (F6)".into())
    );
    assert_eq!(session.keys(&[F6, F6, Enter]).screen(), "2.");
    assert_eq!(session.keys(&[Escape]).screen(), "BREAK AT 10");
}

#[test]
fn keys_typed_ahead_wait_their_turn_unless_a_break_follows_them() {
    let listing = "10 PAUSE 1:INPUT A:PRINT 2A";
    let mut session = TestSession::running(listing, Speed::Fast);
    assert_eq!(session.types("21\n").screen(), "1.");
    assert_eq!(session.until(850).screen(), "42.");

    let mut session = TestSession::running(listing, Speed::Fast);
    assert_eq!(session.types("21\n").keys(&[Escape]).until(9000).screen(), "BREAK AT 10");
    assert_eq!(session.keys(&[Enter]).screen(), "?");
}

#[test]
fn enter_and_f5_run_again_but_not_an_enter_typed_before_the_end() {
    let mut session = TestSession::running("10 A=A+1:PAUSE A", Speed::Fast);
    assert_eq!(session.keys(&[Enter]).until(2000).screen(), ">");
    assert_eq!(session.take_effects(), [Effect::Screenshot]);
    assert_eq!(session.view().hint, "The program has ended. Enter runs it again.");
    assert_eq!(session.keys(&[Enter]).screen(), "2.");
    assert_eq!(session.keys(&[F5]).screen(), "3.");
}

#[test]
fn the_machines_own_keys_are_reached() {
    let mut session = TestSession::in_pro_mode();
    session.types("10 \"A\"PRINT 13").keys(&[Backspace, Left, Insert]).types("2\n");
    assert_eq!(session.screen(), "10:\"A\"PRINT 21");
    assert_eq!(session.types("junk").keys(&[F3]).screen(), ">");
    assert_eq!(session.keys(&[Up, Left, Left, Delete, Enter]).screen(), "10:\"A\"PRINT 2");
    assert_eq!(session.keys(&[Tab, Tab, F2]).types("a").screen(), "2.");
}

#[test]
fn help_takes_the_next_key_and_the_printer_saving_and_quitting_have_keys() {
    let mut session = TestSession::running("' About it\n10 INPUT A:PRINT A\n", Speed::Max);
    assert!(session.keys(&[F1]).view().shows_help);
    assert!(!session.types("9").view().shows_help);
    session.keys(&[F7]).types("7\n").keys(&[F8, Control('q')]);
    assert_eq!(session.view().paper.unwrap().text().lines().count(), 1);
    let effects = session.take_effects();
    let [Effect::Paper(rows), Effect::Screenshot, Effect::SaveListing(saved, _), quit] =
        &effects[..]
    else {
        panic!("{effects:?}")
    };
    assert_eq!((rows[0].trim(), saved.text()), ("7.", "' About it\n10 INPUT A:PRINT A\n"));
    assert_eq!(*quit, Effect::Quit(Outcome::Success));

    let mut failed = TestSession::running("10 A=1/0", Speed::Max);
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
        let mut session = TestSession::in_pro_mode();
        assert_eq!(session.paste(text).program(), image(text), "{text}");
    }
    assert!(
        TestSession::in_pro_mode().paste("10 A=1\n10 A=2").notices().contains("begins a new part")
    );
}

#[test]
fn a_paste_is_stored_whole_or_not_at_all_and_says_what_it_replaces() {
    let mut session = TestSession::in_pro_mode();
    session.paste("10 A=1\n30 A=3\n");
    let notices = session.paste("10 A=1E3\n20 A={\n").notices();
    assert!(notices.contains("pasted:2: line 20") && notices.contains("nothing was pasted"));
    let too_long: String = (100..400).map(|line| format!("{line} A=1\n")).collect();
    assert!(session.paste(&too_long).screen().starts_with('4'));
    assert_eq!(session.program(), image("10 A=1\n30 A=3"));

    session.keys(&[F3]).paste("10 A=1\n20 A=2\n30 A=4");
    assert_eq!(session.notices(), "the paste replaces line 30");
    assert_eq!(session.paste("20\n").program(), image("10 A=1\n30 A=4"));
}

#[test]
fn any_other_paste_is_typed() {
    let mut session = TestSession::running("10 INPUT A,B:PRINT AB", Speed::Max);
    assert_eq!(session.paste("6\r\n' a comment\n{\n7\n").screen(), "42.");
    assert!(session.notices().starts_with("left out"));
}

#[test]
fn a_break_behind_a_thousand_keys_needs_no_tick() {
    let mut session = TestSession::running("10 A=A+1:GOTO 10", Speed::Max);
    for action in std::iter::repeat_n(Action::Character('x'), 1000).chain([Action::Key(Escape)]) {
        session.session.update(session.now, action);
    }
    assert_eq!(
        (session.screen(), session.session.pace(session.now)),
        ("BREAK AT 10".into(), Pace::AfterInput)
    );
}

#[test]
fn a_pasted_answer_reads_as_a_piped_one() {
    let mut session = TestSession::running("10 INPUT A,B$:PRINT A\n20 PRINT B$", Speed::Max);
    assert_eq!(session.paste("1.428571429E-03\n1E-3\n").screen().trim(), "1.428571429E-03");
    assert_eq!(session.keys(&[Enter]).screen(), "1E-3");
    assert_eq!(session.keys(&[Enter]).paste("2.5E 23*2\n").screen().trim(), "5.E 23");
}

#[test]
fn a_clock_catches_up_when_the_host_wakes_it_only_once_a_second() {
    let count_after = |pitch: usize| {
        let mut session = TestSession::running("10 A=A+1:GOTO 10", Speed::Real);
        for milliseconds in (0..=30_000).step_by(pitch) {
            session.now = Duration::from_millis(milliseconds);
            session.act(Action::Tick);
        }
        session.session.machine().statements()
    };
    assert_eq!(count_after(1000), count_after(10));
}
