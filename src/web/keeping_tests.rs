//! Stored work on the page: several tabs, a full store, deleting, the walk, and earlier releases.

use std::path::Path;
use std::rc::Rc;

use super::choosing::Address;
use super::input::Input;
use super::tests::{TestPage, program};
use crate::listing::bundled;
use crate::testing::FaultyStore;
use crate::workbench::formats::backup_format;
use crate::workbench::keeper::{Store, Stores};

const GAME: &str = "10 INPUT A\n20 INPUT B\n30 PRINT A+B";
const WORK_VERSION_1: &str = include_str!("../../tests/fixtures/work-version-1.json");

fn names(page: &mut TestPage) -> Vec<String> {
    page.computer.works().into_iter().map(|work| work.name).collect()
}

fn key_of(page: &mut TestPage, name: &str) -> std::path::PathBuf {
    page.computer.works().into_iter().find(|work| work.name == name).unwrap().key.into()
}

/// Both have `GAME` open, under the name X.
fn two_tabs() -> (Rc<FaultyStore>, TestPage, TestPage) {
    let store = Rc::new(FaultyStore::default());
    let mut first = TestPage::tab(store.clone());
    first.start("X", GAME).types("1\n");
    let second = TestPage::tab(store.clone());
    (store, first, second)
}

#[test]
fn typing_is_stored_while_the_program_runs_on() {
    let mut page = TestPage::new("");
    page.writes("10 GOTO 10");
    page.computer.input(0.0, Input::Key { name: "F5".into() });
    page.computer.input(0.0, Input::EditorText { text: "10 GOTO 10\n' mine".into() });
    assert!(page.computer.session().is_busy());
    assert_eq!(page.stored_texts(), ["10 GOTO 10\n' mine"]);
}

#[test]
fn with_storage_full_nothing_is_replaced_and_the_backup_holds_all_that_is_in_hand() {
    for entry in ["NEW\n", "CLOAD \"B\"\n", "RUN 20\n"] {
        let (store, mut page, _) = two_tabs();
        let text = "10 END\n20 CHAIN \"B\"";
        page.break_off().writes(text).key("Control+Enter");
        store.fill();
        page.record("B", "10 BEEP 1").break_off().on_machine(entry);
        let view = serde_json::to_string(&page.computer.view()).unwrap();
        assert!(view.contains("no copy can be kept: it is full"), "{entry} {view}");
        assert_eq!((page.text(), page.stored_texts()), (text.into(), vec![text.into()]));

        page.writes(&format!("{text}\n' a long remark that there is no room for{:999}", ""));
        assert!(page.told.concat().contains("Your work is not being kept"));
        let backup = backup_format::decode(&page.computer.backup()).unwrap().unwrap();
        assert!(backup.works[0].contains("no room for") && backup.cassette.len() == 1);

        store.mend();
        page.computer.follow_storage();
        assert!(page.reload().text().contains("no room for"));
        assert_eq!(page.computer.cassette_rows().len(), 1);
    }
}

#[test]
fn renaming_or_opening_takes_the_newest_text() {
    let longer = format!("{GAME}\n40 END");
    for is_open_here in [true, false] {
        let (_, mut first, mut second) = two_tabs();
        let key = key_of(&mut first, "X");
        if !is_open_here {
            first.start("other", "10 END");
        }
        second.writes(&longer);
        first.computer.rename(&key, "Y");
        second.computer.follow_storage();
        assert_eq!(second.computer.name(), "Y");
        first.computer.open(&key).unwrap();
        assert_eq!((first.computer.name(), first.text()), ("Y", longer.clone()));
        second.writes(GAME);
        first.computer.open(&key).unwrap();
        assert_eq!(first.text(), GAME);
    }
}

#[test]
fn renaming_what_two_tabs_have_open_makes_no_twin() {
    let (_, mut first, mut second) = two_tabs();
    let key = key_of(&mut second, "X");
    second.computer.rename(&key, "Y");
    first.computer.follow_storage();
    first.types("2\n");
    assert_eq!(names(&mut first), ["Y"]);
}

#[test]
fn two_tabs_that_play_on_from_one_game_each_keep_theirs() {
    let (_, mut first, mut second) = two_tabs();
    assert_eq!(second.types("2\n").screen(), "3.");
    assert_eq!(first.reload().types("5\n").screen(), "6.");
    assert_eq!(second.reload().screen(), "3.");
    assert_eq!(names(&mut first).len(), 2);
}

#[test]
fn deleted_work_is_gone_after_a_reload_in_any_tab() {
    for is_told in [true, false] {
        let (_, mut first, mut second) = two_tabs();
        let key = key_of(&mut second, "X");
        second.computer.delete(&key);
        if is_told {
            first.computer.follow_storage();
            assert!(first.settle().told.concat().contains("deleted in another tab"));
        }
        assert_eq!(first.reload().computer.name(), "blackjack");
        assert_eq!(names(second.reload()), [""; 0]);
    }
}

#[test]
fn a_link_is_listed_and_a_listing_that_is_stored_already_is_not_listed_twice() {
    let (_, mut page, _) = two_tabs();
    let link = || Address {
        link: "#link".into(),
        program: Some(program("shared", "10 END")),
        visited: None,
    };
    page.computer.date += 100.0;
    page.computer.follow(link());
    page.settle().computer.follow(link());
    page.start("X (1)", GAME);
    assert_eq!(names(&mut page), ["shared", "X"]);
    assert_eq!(page.reload().text(), GAME);
}

#[test]
fn the_walk_is_stored_only_if_it_is_edited_and_leaving_it_returns_to_ones_own_work() {
    let (_, mut page, _) = two_tabs();
    let (name, text) = bundled::PROGRAMS[0];
    for _ in 0..4 {
        page.computer.walk(program(name, text)).unwrap();
        page.click("step");
    }
    assert_eq!(names(&mut page), ["X"]);
    page.writes(&format!("{text}' my note\n"));
    page.computer.leave_walk();
    assert_eq!(page.types("2\n").screen(), "3.");
    assert!(page.stored_texts().concat().contains("my note"));
}

#[test]
fn work_is_dropped_as_a_twin_only_if_nothing_would_be_lost_with_it() {
    let mut page = TestPage::new("10 INPUT B");
    for typed in ["1\n", "1\n", "2\n", "x"] {
        page.start("mine", "10 INPUT A").types(typed);
    }
    assert_eq!(names(&mut page).len(), 4);
}

#[test]
fn stored_work_of_version_1_opens_and_its_cassette_joins_the_shared_one() {
    for is_full in [false, true] {
        let store = Rc::new(FaultyStore::default());
        store.write(Path::new("pc1211/work/old"), None, WORK_VERSION_1.as_bytes()).unwrap();
        if is_full {
            store.fill();
        }
        let stores = Stores { shared: store.clone(), ..Stores::temporary() };
        let mut page = TestPage::load(stores, Address::default());
        assert_eq!(page.computer.name(), "mine");
        let listed = serde_json::to_value(page.computer.works()).unwrap();
        assert_eq!(listed[0]["summary"], "10 A=2:PRINT#\"D\":GOSUB 30 and 2 more. Last shown: ?");
        assert!(page.types("4\n").reply().contains("breakpoint 1 at line 20"));
        assert_eq!(page.key("F5").screen(), "8.");
        let [file] = &page.computer.recorded_files()[..] else { panic!() };
        let in_work = format!("\"cassette\":\"{}\"", file.tap);
        assert!(WORK_VERSION_1.contains(&in_work));
        assert_eq!(store.everything().contains(&in_work), is_full);
    }
}

#[test]
fn a_backup_of_version_1_opens_and_one_that_is_cut_or_newer_says_so() {
    let file = include_str!("../../tests/fixtures/backup-version-1.json");
    let backup = || backup_format::decode(file.as_bytes()).unwrap().unwrap();
    assert_eq!(backup_format::decode(&backup_format::encode(backup())), Some(Ok(backup())));
    let mut page = TestPage::new("10 END");
    for added in ["1 program and 1 tape file", "0 programs and 0 tape files"] {
        page.computer.take_backup(backup());
        assert!(page.settle().told.last().unwrap().starts_with(added));
    }
    let refusal = |text: &str| backup_format::decode(text.as_bytes()).unwrap().unwrap_err();
    assert!(refusal(&file[..300]).contains("is damaged"));
    assert!(refusal(&file.replacen("\"version\": 1", "\"version\": 2", 1)).contains("newer"));
}

#[test]
fn a_long_cassette_is_downloaded_as_a_tap_file_and_can_be_emptied_at_once() {
    let mut page = TestPage::new("10 FOR A=1 TO 100:PRINT#\"D\":NEXT A");
    let bytes = page.computer.cassette_as_file().unwrap();
    assert!(bytes.len() < 1 << 20);
    assert_eq!(crate::tape::read_tap(&bytes).files.len(), 100);
    page.computer.remove_from_cassette(None);
    assert!(
        page.reload()
            .record("A", "10 END")
            .computer
            .cassette_as_file()
            .unwrap()
            .starts_with(b"RIFF")
    );
    assert_eq!(page.computer.cassette_rows().len(), 1);
}
