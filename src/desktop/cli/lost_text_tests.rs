//! Random work by two people on one store, through the desktop's host and through the page. The
//! store fills up and fails, and either may stop with no exit. No text is lost.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Parser as _;
use proptest::prelude::*;

use super::run::{self, Purpose};
use super::{Cli, Command};
use crate::desktop::host::{Driver, FileStore, source};
use crate::testing::{FaultyStore, seeded};
use crate::web::input::Input;
use crate::web::tests::TestPage;
use crate::web::tools;
use crate::workbench::session::{Action, HostKey, Pace};

/// Odd spelling, wrapped rows and Japanese comments. Each chains to `NEXT`.
const LISTINGS: [&str; 3] = [
    "' 点数の計算\r\n10 a = 1 ' Bob's 点数\r\n20 p. a\r\n'  spaced   out\r\n30 chain \"NEXT\"\r\n",
    "' A strip\n 10:A=1234567890+1234567\n    890\n 20:PAUSE \"ONE TWO THREE\n     FOUR\"\n 30:CHAIN \"NEXT\"",
    "\u{FEFF}１０ Ａ＝１\n20 rem メモ\n30 CHAIN\"NEXT\"\n' 終わり\n",
];
const NEXT: &str = "10 B=1\n20 B=2\n";

#[derive(Clone, Copy, Debug)]
enum Deed {
    Edit,
    Name,
    Note,
    /// Stores a line, and takes it away again by deleting it or by `undo`.
    EditAndDelete,
    EditAndUndo,
    Command(&'static str),
    AtPrompt(&'static str),
    RunAgain,
    Open,
    Renumber,
    Shrink,
    QuitAndResume,
    Crash,
    EditOutside,
    FillStore,
    FailAfter(usize),
    MendStore,
}

/// Each deed is done by the first or the second person.
fn deeds() -> impl Strategy<Value = Vec<(usize, Deed)>> {
    use Deed::*;
    let commands =
        ["continue", "continue", "back 2", "undo", "undo", "restart", "save", "save FOLDER/v2.bas"];
    let mut all = vec![Edit, Edit, Edit, Name, Note, EditAndDelete, EditAndUndo, EditOutside];
    all.extend(commands.map(Command));
    all.extend([AtPrompt("NEW\n"), AtPrompt("CLOAD \"NEXT\"\n"), RunAgain, Open, Renumber, Shrink]);
    all.extend([QuitAndResume, Crash, FillStore, FailAfter(0), FailAfter(1), MendStore]);
    let person = prop::sample::select(vec![0, 0, 1]);
    prop::collection::vec((person, prop::sample::select(all)), 1..20)
}

trait Workplace {
    /// Returns the reply.
    fn command(&mut self, line: &str) -> String;
    fn type_at_prompt(&mut self, line: &str);
    fn run_again(&mut self);
    fn open_other(&mut self);
    fn rewrite(&mut self, _rewritten: Option<String>) {}
    fn quit_and_resume(&mut self);
    fn crash(&mut self);
    fn edit_outside(&mut self, comment: &str);
    /// Takes note of what the other person has stored.
    fn look_round(&mut self) {}
    fn text(&self) -> String;
    /// Whether the person has been told that something in hand is not stored.
    fn is_failing(&self) -> bool;
    /// All that is in the store.
    fn stored(&self) -> String;
    /// The part of that which the person can find: what is listed, or what they were told of.
    fn known(&self) -> String;
}

fn loses_nothing(
    mut places: [impl Workplace; 2],
    store: &FaultyStore,
    listing: &str,
    deeds: &[(usize, Deed)],
) {
    // What has been typed and not deleted, and whether it has ever been in the store.
    let words = listing.split(|it: char| it.is_ascii() || it == '\u{FEFF}' || it >= '\u{FF00}');
    let mut typed: Vec<(String, bool)> = words.map(|word| (word.into(), true)).collect();
    for (turn, &(person, deed)) in deeds.iter().enumerate() {
        let context = format!("at turn {turn} of {deeds:?}");
        let place = &mut places[person];
        let before = place.text();
        let line = format!("{} z = 87{turn:02}1", 500 + turn);
        let (command, mark) = match deed {
            Deed::Name => (format!("name A({}) 名前{turn}号", 30 + turn), format!("名前{turn}号")),
            Deed::Note => (format!("note 10 注{turn}番"), format!("注{turn}番")),
            Deed::EditOutside => (String::new(), format!("外{turn}回")),
            _ => (line, format!("87{turn:02}1")),
        };
        match deed {
            Deed::Edit | Deed::Name | Deed::Note => {
                let reply = place.command(&command);
                assert!(place.text().contains(&mark) || reply.contains("no line"), "{reply}");
                typed.extend(place.text().contains(&mark).then_some((mark, false)));
            }
            Deed::EditAndDelete | Deed::EditAndUndo => {
                place.command(&command);
                assert!(place.stored().contains(&mark) || place.is_failing(), "{context}");
                let is_undo = matches!(deed, Deed::EditAndUndo);
                place.command(if is_undo { "undo" } else { &command[..3] });
                assert!(!place.text().contains(&mark), "{context}");
                assert!(!place.stored().contains(&mark) || place.is_failing(), "{context}");
            }
            Deed::EditOutside => {
                place.edit_outside(&format!("' {mark}"));
                typed.push((mark, false));
            }
            Deed::Command(line) => {
                let reply = place.command(line);
                let is_edit_undone = line == "undo" && !reply.contains("is back");
                let is_gone = |mark: &str| before.contains(mark) && !place.text().contains(mark);
                typed.retain(|(mark, _)| !(is_edit_undone && is_gone(mark)));
            }
            Deed::AtPrompt(line) => place.type_at_prompt(line),
            Deed::RunAgain => place.run_again(),
            Deed::Open | Deed::QuitAndResume | Deed::Crash => {
                // A person who has been told that the work is not stored may still leave it.
                if place.is_failing() {
                    typed.retain(|(_, was_stored)| *was_stored);
                }
                match deed {
                    Deed::Open => place.open_other(),
                    Deed::Crash => place.crash(),
                    _ => place.quit_and_resume(),
                }
            }
            Deed::Renumber => {
                place.rewrite(tools::renumber(&before, 10.0, 2.0).ok().map(|it| it.text))
            }
            Deed::Shrink => place.rewrite(tools::shrink(&before).ok().map(|it| it.text)),
            Deed::FillStore => store.fill(),
            Deed::FailAfter(writes) => store.fail_after(writes),
            Deed::MendStore => store.mend(),
        }
        assert!(store.failures.get() > 0 || !place.is_failing(), "{context}");
        if turn % 3 > 0 {
            places[1 - person].look_round();
        }

        let stored = places[0].stored();
        let findable: String = places.iter().map(|place| place.text() + &place.known()).collect();
        let is_anyone_told = places.iter().any(Workplace::is_failing);
        for (mark, was_stored) in &mut typed {
            let is_stored = stored.contains(&*mark);
            assert!(
                is_stored || (is_anyone_told && !*was_stored),
                "{mark} is not stored {context}"
            );
            assert!(findable.contains(&*mark), "{mark} cannot be found {context}");
            *was_stored = is_stored;
        }
    }
}

struct Desktop {
    folder: Rc<tempfile::TempDir>,
    store: Rc<FaultyStore>,
    has_session: bool,
    driver: Option<Driver>,
    /// All that the person has been shown.
    told: String,
}

impl Desktop {
    fn pair(listing: &str, has_session: bool, store: &Rc<FaultyStore>) -> [Self; 2] {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        fs::write(folder.path().join("p.bas"), listing).unwrap();
        fs::write(folder.path().join("next.bas"), NEXT).unwrap();
        [(); 2].map(|()| {
            let (folder, store, told) = (folder.clone(), store.clone(), "p.bas s.json".into());
            let mut desktop = Self { folder, store, has_session, driver: None, told };
            desktop.start();
            desktop
        })
    }

    fn start(&mut self) {
        self.driver = None;
        let begin = |options: &str| {
            let words = format!("pc1211 debug @p.bas --tape @next.bas --ui terminal {options}");
            let word = |word: &str| {
                word.strip_prefix('@').map_or(PathBuf::from(word), |it| self.folder.path().join(it))
            };
            let Some(Command::Debug(mut arguments)) =
                Cli::parse_from(words.split(' ').map(word)).command
            else {
                unreachable!()
            };
            let listing = source::read_programs(&arguments.programs, Default::default()).unwrap();
            arguments.folder = self.folder.path().into();
            run::begin(&arguments, &listing, Purpose::Debug).ok()
        };
        // A session is refused once the other person has saved other lines to its file.
        let with_session = self.has_session.then(|| begin("--speed max --session @s.json"));
        let mut driver = with_session.flatten().or_else(|| begin("--speed max")).unwrap();
        driver.keeper.home.store = self.store.clone();
        driver.keeper.home.folders.truncate(1);
        self.driver = Some(driver);
        self.act(Action::Tick);
    }

    fn driver(&self) -> &Driver {
        self.driver.as_ref().unwrap()
    }

    fn act(&mut self, action: Action) -> String {
        let driver = self.driver.as_mut().unwrap();
        driver.act(action).unwrap();
        while driver.work().unwrap() == Pace::AtOnce {}
        let reply = driver.session().inspector().reply.join("\n");
        self.told += &(driver.view().notices.join("\n") + &reply);
        reply
    }

    fn show_inspector(&mut self, is_open: bool) {
        if self.driver().session().is_inspecting() != is_open {
            self.act(Action::Key(HostKey::F4));
        }
    }

    /// Each file's name and text.
    fn files(&self) -> impl Iterator<Item = (String, String)> {
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        let paths = fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.map(move |path| (name(&path), fs::read_to_string(path).unwrap()))
    }
}

impl Workplace for Desktop {
    fn command(&mut self, line: &str) -> String {
        self.show_inspector(true);
        self.act(Action::Key(HostKey::Escape));
        self.act(Action::Paste(line.replace("FOLDER", self.folder.path().to_str().unwrap())));
        self.act(Action::Key(HostKey::Enter))
    }

    fn type_at_prompt(&mut self, line: &str) {
        self.show_inspector(false);
        self.act(Action::Key(HostKey::Escape));
        self.act(Action::Paste(line.into()));
    }

    fn run_again(&mut self) {
        self.show_inspector(false);
        self.act(Action::Key(HostKey::F5));
    }

    fn open_other(&mut self) {
        self.command("open FOLDER/next.bas");
    }

    fn quit_and_resume(&mut self) {
        let closed = self.driver.as_mut().unwrap().close(&mut |line| self.told += line);
        assert!(closed.is_ok() || self.store.failures.get() > 0);
        self.start();
    }

    /// After a crash the person looks through the folder.
    fn crash(&mut self) {
        self.told += &self.files().map(|(name, _)| name).collect::<String>();
        self.start();
    }

    fn edit_outside(&mut self, comment: &str) {
        let path = self.folder.path().join("p.bas");
        fs::write(&path, format!("{}\n{comment}\n", fs::read_to_string(&path).unwrap())).unwrap();
    }

    fn text(&self) -> String {
        self.driver().session().document().text().into()
    }

    fn is_failing(&self) -> bool {
        self.driver().keeper.is_failing() && self.told.contains("it is full")
    }

    fn stored(&self) -> String {
        self.files().map(|(_, text)| text).collect()
    }

    fn known(&self) -> String {
        self.files().filter(|(name, _)| self.told.contains(name)).map(|(_, text)| text).collect()
    }
}

impl Workplace for TestPage {
    fn command(&mut self, line: &str) -> String {
        self.send(Input::Pause);
        Self::command(self, line).reply()
    }

    fn type_at_prompt(&mut self, line: &str) {
        self.break_off().on_machine(line);
    }

    fn run_again(&mut self) {
        self.type_at_prompt("\n");
    }

    fn open_other(&mut self) {
        self.start("next", NEXT);
    }

    fn rewrite(&mut self, rewritten: Option<String>) {
        rewritten.map(|text| self.send(Input::Rewritten { text }));
    }

    fn quit_and_resume(&mut self) {
        self.computer.keep();
        self.reload();
    }

    fn crash(&mut self) {
        *self = Self::tab(self.shared_store());
    }

    fn edit_outside(&mut self, comment: &str) {
        self.writes(&format!("{}\n{comment}\n", Self::text(self)));
    }

    fn look_round(&mut self) {
        self.computer.follow_storage();
        self.computer.works();
        self.settle();
    }

    fn text(&self) -> String {
        Self::text(self)
    }

    fn is_failing(&self) -> bool {
        self.computer.has_unstored_work() && self.told.concat().contains("it is full")
    }

    fn stored(&self) -> String {
        self.stored_texts().concat()
    }

    fn known(&self) -> String {
        self.stored()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn on_the_desktop(
        listing in prop::sample::select(&LISTINGS[..]),
        has_session: bool,
        deeds in deeds(),
    ) {
        let store = Rc::new(FaultyStore::over(FileStore));
        loses_nothing(Desktop::pair(listing, has_session, &store), &store, listing, &deeds);
    }

    #[test]
    fn on_the_page(listing in prop::sample::select(&LISTINGS[..]), deeds in deeds()) {
        let store = Rc::new(FaultyStore::default());
        let mut first = TestPage::tab(store.clone());
        first.record("NEXT", NEXT).start("mine", listing);
        loses_nothing([first, TestPage::tab(store.clone())], &store, listing, &deeds);
    }
}

#[test]
fn running_again_reads_a_changed_file_unless_there_are_edits_here() {
    let store = Rc::new(FaultyStore::over(FileStore));
    let [mut desktop, _] = Desktop::pair("10 PRINT 1\n", true, &store);
    let mut run_as = |edit: Option<&str>, text: &str| {
        edit.map(|line| desktop.command(line));
        desktop.show_inspector(false);
        fs::write(desktop.folder.path().join("p.bas"), text).unwrap();
        desktop.act(Action::Key(HostKey::F5));
        (
            desktop.driver().view().lcd.screen.to_string().trim().to_owned(),
            desktop.driver().view().notices.concat(),
        )
    };
    assert_eq!(run_as(None, "10 PRINT 2\n").0, "2.");
    let (screen, notice) = run_as(Some("10 PRINT 3"), "10 PRINT 4\n");
    assert!(screen == "3." && notice.contains("p.bas has changed"), "{screen} {notice}");
}
