//! The terminal front end, in a real one.

use crate::support::{BINARY, Desk, eventually};

struct Tmux(Desk);

impl Tmux {
    /// Its process number is in the file `pid`.
    /// When the command ends, the shell writes its exit code and whether the terminal is as it was.
    fn start(desk: Desk, prefix: &str, arguments: &str) -> Self {
        let tmux = Self::launch(desk, prefix, arguments);
        tmux.sees("RUN •");
        tmux
    }

    fn launch(desk: Desk, prefix: &str, arguments: &str) -> Self {
        let script = format!(
            "old=$(stty -g); {prefix} sh -c 'echo $$ >pid; exec \"$0\" \"$@\"' '{BINARY}' {arguments}; code=$?; [ $old = $(stty -g) ] && echo restored $code; sleep 600"
        );
        let tmux = Self(desk);
        tmux.call(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        tmux
    }

    fn call(&self, arguments: &[&str]) -> String {
        let output = self
            .0
            .program("tmux")
            .args(["-u", "-f", "/dev/null", "-S", "socket"])
            .args(arguments)
            .output();
        String::from_utf8(output.expect("tmux is installed").stdout).unwrap()
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        eventually(text, || self.call(&["capture-pane", "-p"]).contains(text));
    }

    #[track_caller]
    fn presses(&self, keys: &[&str], then: &str) {
        self.call(&[&["send-keys"], keys].concat());
        self.sees(then);
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.call(&["capture-pane", "-p"]));
        }
        self.call(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn blackjack_is_played_inspected_and_left() {
    let tmux = Tmux::start(Desk::new(), "", "run blackjack --seed 3 --speed max");
    tmux.sees("Get nearer to 21");
    tmux.presses(&["10", "Enter", "h", "Enter"], "YOU LOSE 10.");
    tmux.presses(&["F4"], "W A(23) 990");
    tmux.presses(&["why W", "Enter"], "W: 1000 -> 990");
    tmux.presses(&["Up", "Up", "Up"], "▶ 40 FOR");
    tmux.presses(&["NPage", "F9"], "breakpoint 1 at line 60");
    tmux.presses(&["F5"], "●▶ 60 PAUSE");
    tmux.presses(&["F4"], "YOUR BET? _");
    tmux.presses(&["Escape"], "BREAK AT 70");
    tmux.presses(&["Enter"], "YOUR BET? _");
    tmux.presses(&["C-q"], "restored 0");
}

#[test]
#[ignore = "needs tmux"]
fn the_cassette_the_template_and_the_paper_need_no_option() {
    let tmux = Tmux::start(Desk::new(), "", "--speed max");
    tmux.sees("CASSETTE  blank");
    tmux.presses(&["CLOAD \"SUM\"", "Enter"], "is blank");
    tmux.presses(&["F3", "Tab", "10 \"A\" PRINT \"HELLO\"", "Enter"], "10 \"A\" PRINT");
    tmux.presses(&["CSAVE \"SUM\"", "Enter"], "CASSETTE  SUM");
    tmux.sees("recorded the program");
    tmux.presses(&["NEW", "Enter"], "1424 steps left");
    tmux.presses(&["CLOAD \"SUM\"", "Enter"], "read the program");
    tmux.presses(&["Tab", "Tab"], "A\u{A0}HELLO");
    tmux.presses(&["F7", "F2", "A"], "^T save");
    tmux.presses(&["C-t"], "the paper is saved");
    assert_eq!(tmux.0.read("paper.txt"), b"HELLO\n");
}

#[test]
#[ignore = "needs tmux"]
fn a_listing_is_pasted_with_or_without_brackets_and_saved_as_it_came() {
    let typed = "' a comment, isn't typed\n10 A$=\"X=Y\" : B=1[E]3*[PI]\n20 PRINT A$;B\n";
    let filed = "PROGRAM \"P\"\n20 p.a$;b\n10 A$=“X=Y”:B=1E3*PI";
    let untidy = "It's a title!\n\n10\tA$=“X=Y”:B=1E3*PI\n\t20 p.a$;b\n";
    for (flags, listing) in [("-p", filed), ("-d", typed), ("-d", untidy)] {
        let tmux = Tmux::start(Desk::with(listing), "", "--state m.json");
        tmux.presses(&["Tab"], "PRO •");
        tmux.call(&["load-buffer", "p.bas"]);
        tmux.call(&["paste-buffer", flags]);
        tmux.presses(&["Tab", "Tab", "Tab", "run", "Enter"], "X=Y3141.592654");
        tmux.presses(&["F8"], "saved as");
        assert_eq!(tmux.0.text("program.bas"), listing);
        tmux.presses(&["C-c"], "restored 130");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_break_works_in_a_wait_and_the_printer_and_speed_have_keys() {
    let desk = Desk::with("10 PRINT \"PAPER\":BEEP 9999");
    let tmux = Tmux::start(desk, "NO_COLOR=1", "run p.bas --mute");
    tmux.presses(&["Enter"], "♪ BEEP");
    tmux.presses(&["Escape"], "BREAK AT 10");
    tmux.presses(&["F7", "F6", "F5"], "The program has ended");
    tmux.sees("speed max");
    tmux.sees("^T save");
    assert!(!tmux.call(&["capture-pane", "-p", "-e"]).contains("8;5;"), "there is colour");
    tmux.call(&["resize-window", "-x", "3", "-y", "1"]);
    tmux.call(&["resize-window", "-x", "80", "-y", "24"]);
    tmux.presses(&["F1"], "THE MACHINE'S KEYS");
    tmux.0.program("kill").args(["-TERM", tmux.0.text("pid").trim()]).status().unwrap();
    tmux.sees("restored 130");
}

#[test]
#[ignore = "needs tmux"]
fn the_mouse_clicks_a_line_and_turns_the_wheel() {
    let tmux = Tmux::start(Desk::with("10 A=1\n20 A=2\n30 A=3\n40 A=4"), "", "debug p.bas");
    tmux.sees("30 A=3");
    assert_eq!(tmux.call(&["display", "-p", "#{mouse_any_flag}"]), "1\n");
    let row = tmux.call(&["capture-pane", "-p"]).lines().position(|row| row.contains("30 A=3"));
    let click = format!("\x1b[<0;8;{}M", row.unwrap() + 1);
    tmux.presses(&["-l", &click], "breakpoint 1 at line 30");
    tmux.presses(&["\x1b[<65;8;8M", "F9"], "breakpoint 2 at line 20");
    tmux.presses(&["C-v"], "no clipboard (there is no display)");
    tmux.presses(&["C-q"], "restored 0");
    assert_eq!(tmux.call(&["display", "-p", "#{mouse_any_flag}"]), "0\n");
}

#[test]
#[ignore = "needs tmux and bash"]
fn it_is_suspended_by_key_or_signal_and_comes_back_whole() {
    let tmux = Tmux(Desk::new());
    tmux.call(&["new-session", "-d", "-x", "80", "-y", "24", "bash", "--norc"]);
    let command = format!("sh -c 'echo $$ >pid; exec \"$0\" --state m.json' '{BINARY}'");
    tmux.presses(&[&command, "Enter"], "RUN •");
    tmux.presses(&["C-z"], "Stopped");
    tmux.presses(&["clear; fg", "Enter"], "FIRST STEPS");
    tmux.presses(&["6*7", "Enter"], "42.");
    tmux.0.program("kill").args(["-TSTP", tmux.0.text("pid").trim()]).status().unwrap();
    tmux.sees("Stopped");
    tmux.presses(&["fg", "Enter"], "FIRST STEPS");
    tmux.presses(&["+1", "Enter"], "43.");
}

#[test]
#[ignore = "needs tmux"]
fn the_plain_debugger_edits_recalls_and_completes_its_commands() {
    for ending in ["C-d", "-TERM"] {
        let desk = Desk::with("10 INPUT A\n20 A=A+1\n30 END");
        let tmux = Tmux::launch(desk, "", "debug p.bas --ui plain");
        tmux.sees("(pc1211)");
        tmux.presses(&["print 6*7", "Left", "Left", "0", "Enter"], "420");
        tmux.presses(&["C-p", "+1", "Enter"], "421");
        tmux.presses(&["conti", "Tab"], "(pc1211) continue");
        tmux.presses(&["Enter", "76", "Enter", "print A*10", "Enter"], "770");
        if ending == "C-d" {
            tmux.presses(&[ending], "restored 0");
        } else {
            tmux.presses(&["half"], "(pc1211) half");
            tmux.0.program("kill").args([ending, tmux.0.text("pid").trim()]).status().unwrap();
            tmux.sees("restored 130");
        }
    }
}
