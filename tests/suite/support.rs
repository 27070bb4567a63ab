//! Ways to drive the command and the library.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use pc1211::{Cell, Listing, Machine, Model, Stop, Value};

pub const BINARY: &str = env!("CARGO_BIN_EXE_pc1211");

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder of other people's files that an ignored test reads.
pub fn folder_named_by(variable: &str) -> PathBuf {
    let folder = PathBuf::from(env::var_os(variable).unwrap_or_else(|| panic!("set {variable}")));
    let is_filled = fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_some());
    assert!(is_filled, "{variable} is set, but {folder:?} is missing or empty");
    folder
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn trimmed(&self) -> Vec<&str> {
        self.out.lines().map(str::trim).collect()
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, 0, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Self {
        assert!(self.code == code && self.err.contains(message), "{code}, {message:?}: {self:#?}");
        self
    }
}

/// An empty folder to run the command in, which is its home too.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `listing` as `p.bas`.
    pub fn with(listing: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write("p.bas", listing);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HOME", self.0.path());
        command.env("APPDATA", self.0.path());
        command.env_remove("XDG_DATA_HOME").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str, input: &str) -> Ran {
        finish(self.command(arguments), input)
    }

    pub fn run_with(&self, arguments: &[&str], input: &str) -> Ran {
        let mut command = self.program(BINARY);
        command.args(arguments);
        finish(command, input)
    }

    /// Switches the machine on, with its memory in `m.json`.
    pub fn keyboard(&self, arguments: &str, input: &str) -> Ran {
        self.run(&format!("--state m.json {arguments}"), input)
    }
}

pub fn finish(command: Command, input: &str) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    let output = command.write_stdin(input).timeout(Duration::from_secs(120)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Waits for another process to bring something about. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Kills a process that a failed test would leave behind.
pub struct Spawned(pub std::process::Child);

impl Drop for Spawned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A program under way in the library, seen as its player sees it.
pub struct Game {
    pub machine: Machine,
    pub is_over: bool,
}

impl Game {
    pub fn new(listing: &str, assignments: &str) -> Self {
        let mut machine = Machine::new(Model::Pc1211);
        machine.load(&Listing::parse(listing).unwrap()).unwrap();
        machine.assign(assignments).unwrap();
        machine.start();
        Self { machine, is_over: false }
    }

    /// The screens up to and including the next prompt, or up to the end.
    pub fn screens(&mut self) -> Vec<String> {
        let mut screens = Vec::new();
        let limit = self.machine.statements() + 1_000_000;
        loop {
            assert!(self.machine.statements() < limit, "it never asks: {screens:?}");
            let stop = self.machine.run(10_000);
            if matches!(stop, Stop::Print | Stop::Pause | Stop::Input) {
                screens.push(self.machine.screen().to_string());
            }
            match stop {
                Stop::Print => self.machine.press(pc1211::Key::Enter),
                Stop::Budget | Stop::Pause | Stop::Beep(_) => {}
                Stop::Input | Stop::Ended => {
                    self.is_over = stop == Stop::Ended;
                    return screens;
                }
                other => panic!("{other:?} after {screens:?}"),
            }
        }
    }

    pub fn answer(&mut self, text: impl ToString) -> Vec<String> {
        self.machine.answer(&text.to_string());
        self.screens()
    }

    pub fn number(&self, letter: char) -> f64 {
        match self.machine.cell(Cell::from_letter(letter).unwrap()) {
            Some(Value::Number(number)) => number.to_f64(),
            other => panic!("{letter} holds {other:?}"),
        }
    }
}

/// The best total of cards ranked 1 to 13.
pub fn hand_total(ranks: &[u32]) -> u32 {
    let hard: u32 = ranks.iter().map(|&rank| rank.min(10)).sum();
    if ranks.contains(&1) && hard <= 11 { hard + 10 } else { hard }
}

pub fn rank_named(name: &str) -> u32 {
    let names = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    1 + names.iter().position(|&known| known == name).unwrap_or_else(|| panic!("a card {name:?}"))
        as u32
}
