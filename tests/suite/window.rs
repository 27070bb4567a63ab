//! The real window.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Desk, Spawned, eventually};

struct Screen {
    desk: Desk,
    display: String,
    emulator: Spawned,
    server: Option<Spawned>,
}

impl Screen {
    fn open(desk: Desk, arguments: &str) -> Self {
        Self::with_layout(desk, arguments, "us")
    }

    fn with_layout(desk: Desk, arguments: &str, layout: &str) -> Self {
        let mut xvfb = desk.program("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1024x698x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Spawned(xvfb.spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        // The first faked key brings a layout of its own, so it must come before ours.
        let script = format!("xdotool key Shift_L && setxkbmap {layout}");
        let status = desk.program("sh").args(["-c", &script]).env("DISPLAY", &display).status();
        assert!(status.unwrap().success());
        let emulator = desk
            .command(arguments)
            .args(["--ui", "window", "--mute"])
            .env("DISPLAY", &display)
            .spawn()
            .unwrap();
        let screen = Self { desk, display, emulator: Spawned(emulator), server: Some(server) };
        screen.xdotool(&[
            "search",
            "--sync",
            "--onlyvisible",
            "--name",
            "PC-1211",
            "windowmove",
            "0",
            "0",
            "windowfocus",
            "--sync",
        ]);
        screen
    }

    fn shell(&self, script: &str) -> String {
        let mut shell = self.desk.program("sh");
        let output = shell.args(["-c", script]).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    fn xdotool(&self, arguments: &[&str]) {
        let status = self
            .desk
            .program("timeout")
            .args(["60", "xdotool"])
            .args(arguments)
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.unwrap().success(), "xdotool {arguments:?}");
    }

    /// Returns once the window has seen all that was sent, which the picture of an F10 shows.
    fn catch_up(&self) {
        let pictures = || {
            let names = self.desk.names_in(".");
            names.iter().filter(|name| name.ends_with(".png")).count()
        };
        let before = pictures();
        self.xdotool(&["key", "F10"]);
        eventually("the window to catch up", || pictures() > before);
    }

    /// minifb reads the pointer's place before the buttons, so the pointer must be there first.
    fn hold_button(&self, (x, y): (f32, f32)) {
        let [x, y] = [x, y].map(|pixels| pixels.round().to_string());
        self.xdotool(&["mousemove", &x, &y]);
        self.catch_up();
        self.xdotool(&["mousedown", "1"]);
    }

    /// The mouse is polled, so a click is held until the window has seen it.
    fn click(&self, point: (f32, f32)) {
        self.hold_button(point);
        self.catch_up();
        self.xdotool(&["mouseup", "1"]);
    }

    #[track_caller]
    fn file_comes_to_hold(&self, name: &str, text: &str) {
        eventually(text, || {
            fs::read_to_string(self.desk.path(name)).is_ok_and(|held| held.contains(text))
        });
    }

    fn exit_code(&mut self) -> Option<i32> {
        eventually("the window to close", || self.emulator.0.try_wait().unwrap().is_some());
        self.emulator.0.wait().unwrap().code()
    }
}

fn place_of_key(name: &str, zoom: f32) -> (f32, f32) {
    let mut rows = include_str!("../../roms/keyboard.txt")
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>());
    let row = rows.find(|row| row.first() == Some(&name)).unwrap();
    let pixels = |millimetres: &str| zoom * (22.0 + 5.6 * millimetres.parse::<f32>().unwrap());
    (pixels(row[2]), pixels(row[3]))
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn blackjack_is_played_by_typing_into_the_window() {
    let mut screen = Screen::open(Desk::new(), "run blackjack --seed 3 --trace t.jsonl");
    screen.xdotool(&["type", "25\nh\n"]);
    screen.file_comes_to_hold("t.jsonl", "MONEY 975.");
    screen.xdotool(&["key", "ctrl+q"]);
    assert_eq!(screen.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_are_clicked_and_off_switches_off() {
    let mut screen = Screen::open(Desk::new(), "--state m.json");
    for key in ["A", "=", "2", "SHFT", "√", "5", "ENTER"] {
        screen.click(place_of_key(key, 1.0));
    }
    screen.file_comes_to_hold("m.json", "\"A\": \"32\"");
    screen.hold_button(place_of_key("OFF", 1.0));
    assert_eq!(screen.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_key_is_lost_at_any_speed_and_an_endless_loop_or_a_lost_display_loses_nothing() {
    let mut screen = Screen::open(Desk::with("10 GOTO 10"), "--state m.json --load p.bas");
    screen.xdotool(&[
        "type",
        "--delay",
        "0",
        &format!("{}B$=\"@&_\\\"\nrun\n", "A=A+11\n".repeat(60)),
    ]);
    screen.xdotool(&["key", "Escape", "type", "C=A+1\n"]);
    screen.file_comes_to_hold("m.json", "\"C\": \"661\"");
    screen.server = None;
    assert!(screen.exit_code().is_some());
    assert_eq!(screen.desk.keyboard("", "B$\n").lines(), ["π√E¥"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_in_the_inspector_sets_a_breakpoint() {
    let desk = Desk::with("10 A=1\n20 A=2\n30 A=3\n40 A=4");
    let screen = Screen::open(desk, "debug p.bas --trace t.jsonl");
    // The listing starts in the seventh row of 18 pixels, so this is line 30.
    screen.click((100.0, 11.0 + 8.5 * 18.0));
    screen.xdotool(&["key", "F5"]);
    screen.file_comes_to_hold("t.jsonl", "\"new\":2");
    screen.xdotool(&["type", "set A=9\nstep\n"]);
    screen.file_comes_to_hold("t.jsonl", "\"old\":9,\"new\":3");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_dead_circumflex_raises_to_a_power_whatever_follows_it() {
    for layout in ["de", "fr"] {
        let screen = Screen::with_layout(Desk::new(), "--state m.json", layout);
        screen.xdotool(&["type", "n=3\n"]);
        screen.file_comes_to_hold("m.json", "\"N\": \"3\"");
        assert!(screen.shell("setxkbmap -query").contains(layout));
        for (cell, exponent, power) in [("A", "n", 8), ("B", "4", 16), ("C", "a", 256)] {
            screen.xdotool(&["type", &format!("{cell}=2")]);
            screen.xdotool(&["key", "dead_circumflex", exponent, "Return"]);
            screen.file_comes_to_hold("m.json", &format!("\"{cell}\": \"{power}\""));
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn text_is_pasted_and_copied_and_pictures_get_new_names() {
    let screen = Screen::open(Desk::with("TITLE\n10\tA=6*7\n20 PRINT A\n"), "--state m.json");
    screen.shell("xclip -selection clipboard p.bas >/dev/null 2>&1");
    eventually("xclip", || screen.shell("xclip -selection clipboard -o").contains("TITLE"));
    screen.xdotool(&["key", "Tab", "ctrl+v", "Tab", "Tab", "Tab", "type", "run\n"]);
    screen.file_comes_to_hold("m.json", "\"A\": \"42\"");
    screen.xdotool(&["key", "ctrl+shift+c"]);
    eventually("the copy", || screen.shell("xclip -selection clipboard -o") == "42.");
    screen.xdotool(&["key", "F10", "F10"]);
    eventually("two pictures", || screen.desk.path("pc1211_0002.png").exists());
    assert!(screen.desk.read("pc1211.png").starts_with(b"\x89PNG"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_are_clicked_where_a_resized_window_shows_them() {
    let screen = Screen::open(Desk::new(), "--state m.json");
    screen.xdotool(&["getwindowfocus", "windowsize", "--sync", "%1", "512", "600"]);
    screen.xdotool(&["type", "a=7\nb=a"]);
    screen.file_comes_to_hold("m.json", "\"A\": \"7\"");
    screen.click(place_of_key("ENTER", 0.5));
    screen.file_comes_to_hold("m.json", "\"B\": \"7\"");
}
