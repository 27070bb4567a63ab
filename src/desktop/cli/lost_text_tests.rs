//! Random work on a listing, through the desktop's host and through the page: no text is lost.

use std::fs;
use std::path::PathBuf;

use clap::Parser as _;
use proptest::prelude::*;

use super::run::{self, Purpose};
use super::{Cli, Command};
use crate::desktop::host::{Driver, source};
use crate::testing::seeded;
use crate::web::tests::TestPage;
use crate::workbench::session::{Action, HostKey};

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
    New,
    Cload,
    /// Runs on, through any CHAIN.
    Continue,
    Back,
    Restart,
    RunAgain,
    Open,
    Save,
    SaveAs,
    QuitAndResume,
    EditOutside,
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    use Deed::*;
    let all = vec![
        Edit,
        Edit,
        Name,
        Note,
        New,
        Cload,
        Continue,
        Continue,
        Back,
        Restart,
        RunAgain,
        Open,
        Save,
        SaveAs,
        QuitAndResume,
        EditOutside,
    ];
    prop::collection::vec(prop::sample::select(all), 1..16)
}

trait Workplace {
    /// Returns the reply.
    fn command(&mut self, line: &str) -> String;
    fn type_at_prompt(&mut self, line: &str);
    fn run_again(&mut self);
    fn open_other(&mut self);
    fn quit_and_resume(&mut self);
    fn edit_outside(&mut self, comment: &str);
    fn text(&self) -> String;
    /// The person's own files, and the copies that they were told of.
    fn other_texts(&self) -> String;
}

fn loses_nothing(place: &mut impl Workplace, listing: &str, deeds: &[Deed]) {
    let rows = listing.trim_start_matches('\u{FEFF}').lines();
    let mut typed: Vec<String> = rows.map(String::from).collect();
    for (turn, deed) in deeds.iter().enumerate() {
        let (command, mark) = match deed {
            Deed::Edit => (format!("{} z = 70{turn:02}", 100 + turn), format!("z = 70{turn:02}")),
            Deed::Name => (format!("name A({}) 名前{turn}号", 30 + turn), format!("名前{turn}号")),
            Deed::Note => (format!("note 10 注{turn}番"), format!("注{turn}番")),
            Deed::EditOutside => (String::new(), format!("' 外{turn}回")),
            _ => Default::default(),
        };
        match deed {
            Deed::Edit | Deed::Name | Deed::Note => {
                let reply = place.command(&command);
                assert!(place.text().contains(&mark) || reply.contains("no line"), "{reply}");
                typed.extend(place.text().contains(&mark).then_some(mark));
            }
            Deed::EditOutside => {
                place.edit_outside(&mark);
                typed.push(mark);
            }
            Deed::Back => {
                // The person has removed the lines that the reply says are undone.
                let reply = place.command("back 2");
                typed.retain(|text| {
                    !reply.contains(&text.replace("z = ", "Z=")) || text.starts_with('\'')
                });
            }
            Deed::New => place.type_at_prompt("NEW\n"),
            Deed::Cload => place.type_at_prompt("CLOAD \"NEXT\"\n"),
            Deed::RunAgain => place.run_again(),
            Deed::Continue => drop(place.command("continue")),
            Deed::Restart => drop(place.command("restart")),
            Deed::Save => drop(place.command("save")),
            Deed::SaveAs => drop(place.command("save FOLDER/v2.bas")),
            Deed::Open => place.open_other(),
            Deed::QuitAndResume => place.quit_and_resume(),
        }
        let everywhere = place.text() + &place.other_texts();
        for text in &typed {
            assert!(everywhere.contains(text), "{text:?} is lost at turn {turn} of {deeds:?}");
        }
    }
}

struct Desktop {
    folder: tempfile::TempDir,
    driver: Driver,
    /// All that the person has been shown.
    told: String,
}

impl Desktop {
    fn new(listing: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("p.bas"), listing).unwrap();
        fs::write(folder.path().join("next.bas"), NEXT).unwrap();
        Self { driver: Self::start(&folder), folder, told: "p.bas".into() }
    }

    fn start(folder: &tempfile::TempDir) -> Driver {
        let words =
            "pc1211 debug @p.bas --session @s.json --tape @next.bas --ui terminal --speed max";
        let word = |word: &str| {
            word.strip_prefix('@').map_or(PathBuf::from(word), |name| folder.path().join(name))
        };
        let Some(Command::Debug(mut arguments)) =
            Cli::parse_from(words.split(' ').map(word)).command
        else {
            unreachable!()
        };
        let listing = source::read_programs(&arguments.programs, Default::default()).unwrap();
        arguments.folder = folder.path().into();
        run::begin(&arguments, &listing, Purpose::Debug).unwrap()
    }

    fn act(&mut self, action: Action) -> String {
        self.driver.act(action).unwrap();
        while self.driver.work().unwrap() == crate::workbench::session::Pace::AtOnce {}
        let reply = self.driver.session().inspector().reply.join("\n");
        self.told += &(self.driver.view().notices.join("\n") + &reply);
        reply
    }

    fn show_inspector(&mut self, is_open: bool) {
        if self.driver.session().is_inspecting() != is_open {
            self.act(Action::Key(HostKey::F4));
        }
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
        self.driver.close(&mut |line| self.told += line).unwrap();
        // Gives up the lock.
        self.driver.files.store = None;
        self.driver = Self::start(&self.folder);
        self.act(Action::Tick);
    }

    fn edit_outside(&mut self, comment: &str) {
        let path = self.folder.path().join("p.bas");
        fs::write(&path, format!("{}\n{comment}\n", fs::read_to_string(&path).unwrap())).unwrap();
    }

    fn text(&self) -> String {
        self.driver.session().document().text().into()
    }

    fn other_texts(&self) -> String {
        let files = fs::read_dir(self.folder.path()).unwrap().map(Result::unwrap);
        let known = files.filter(|file| self.told.contains(file.file_name().to_str().unwrap()));
        known.map(|file| fs::read_to_string(file.path()).unwrap()).collect()
    }
}

impl Workplace for TestPage {
    fn command(&mut self, line: &str) -> String {
        Self::command(self, line).reply()
    }

    fn type_at_prompt(&mut self, line: &str) {
        self.break_off().on_machine(line);
    }

    fn run_again(&mut self) {
        self.type_at_prompt("\n");
    }

    /// The page then stores this work, and begins another.
    fn open_other(&mut self) {
        let mut kept = std::mem::take(&mut self.kept);
        kept.push(self.reload().text());
        *self = Self { kept, ..Self::new(NEXT) };
        self.record("NEXT", NEXT);
    }

    fn quit_and_resume(&mut self) {
        self.reload();
    }

    fn edit_outside(&mut self, comment: &str) {
        self.writes(&format!("{}\n{comment}\n", Self::text(self)));
    }

    fn text(&self) -> String {
        Self::text(self)
    }

    fn other_texts(&self) -> String {
        self.kept.concat()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn on_the_desktop(listing in prop::sample::select(&LISTINGS[..]), deeds in deeds()) {
        loses_nothing(&mut Desktop::new(listing), listing, &deeds);
    }

    #[test]
    fn on_the_page(listing in prop::sample::select(&LISTINGS[..]), deeds in deeds()) {
        loses_nothing(TestPage::new(listing).record("NEXT", NEXT), listing, &deeds);
    }
}

#[test]
fn running_again_reads_a_changed_file_unless_there_are_edits_here() {
    let mut desktop = Desktop::new("10 PRINT 1\n");
    let mut run_as = |edit: Option<&str>, text: &str| {
        edit.map(|line| desktop.command(line));
        desktop.show_inspector(false);
        fs::write(desktop.folder.path().join("p.bas"), text).unwrap();
        desktop.act(Action::Key(HostKey::F5));
        (
            desktop.driver.view().lcd.screen.to_string().trim().to_owned(),
            desktop.driver.view().notices.concat(),
        )
    };
    assert_eq!(run_as(None, "10 PRINT 2\n").0, "2.");
    let (screen, notice) = run_as(Some("10 PRINT 3"), "10 PRINT 4\n");
    assert!(screen == "3." && notice.contains("p.bas has changed"), "{screen} {notice}");
}
