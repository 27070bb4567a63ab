//! Says what the machine is waiting for, and which keys to press.

use super::keymap::Binding;
use super::{Focus, Session};
use crate::computer::machine::{Activity, Key, Mode};

const ENTER: Binding = Binding::Press(Key::Enter);
const CLEAR: Binding = Binding::Press(Key::Clear);
const DOWN: Binding = Binding::Press(Key::Down);

impl Session {
    pub(super) fn hint(&self) -> String {
        match self.focus() {
            Focus::Editor => self.hint_in_editor(),
            Focus::CommandLine => self.hint_in_command_line(),
            Focus::Machine if self.is_holding() => self.hint_while_paused(),
            Focus::Machine => self.hint_on_machine(),
        }
    }

    /// What to press for `binding`, if anything does that now.
    fn name_of(&self, binding: Binding) -> Option<String> {
        let is_open = self.workbench.is_open;
        match binding {
            Binding::Inspect if is_open => None,
            Binding::Continue if !self.front_end.has_keyboard() && self.has_no_run() => {
                is_open.then(|| "Run".into())
            }
            _ if !self.front_end.has_keyboard() => binding.name_on_page(is_open).map(String::from),
            CLEAR if self.focus() == Focus::Machine => Some(format!("{} (CL)", CLEAR.key_name())),
            _ => binding
                .key()
                .filter(|&key| self.binding(key) == Some(binding))
                .map(|key| key.to_string()),
        }
    }

    /// `state`, and then each of the `offers` that has a key now.
    fn offer(&self, state: &str, offers: &[(Binding, &str)]) -> String {
        let named =
            offers.iter().filter_map(|&(key, deed)| Some(format!("{} {deed}", self.name_of(key)?)));
        let named: Vec<String> = named.collect();
        if named.is_empty() { state.into() } else { format!("{state} {}.", named.join("; ")) }
    }

    fn key(&self, key: Key) -> String {
        self.name_of(Binding::Press(key)).unwrap_or_else(|| key_name(key))
    }

    fn hint_in_editor(&self) -> String {
        let offers: &[_] = if self.machine().is_asking() {
            &[(Binding::Continue, "goes to the INPUT that waits")]
        } else if self.has_no_run() {
            &[(Binding::Continue, "runs it")]
        } else if self.is_busy() {
            &[(Binding::Halt, "pauses the program")]
        } else {
            &[(Binding::Continue, "goes on")]
        };
        self.offer("You are typing in the listing.", offers)
    }

    fn hint_in_command_line(&self) -> String {
        if self.is_at_input() {
            let letters = (Binding::StepLine, "first, to answer with letters");
            self.offer("Type a command, or a number for INPUT.", &[letters])
        } else if !self.workbench.is_open {
            "type a command; help lists them".into()
        } else if self.is_holding() {
            format!("{} Or type a command, such as help.", self.hint_while_paused())
        } else {
            "Type a command, such as help.".into()
        }
    }

    fn hint_while_paused(&self) -> String {
        let back = (Binding::Back, "goes back");
        if self.machine().is_asking() {
            "Paused at an INPUT: type your answer to go on.".into()
        } else if self.machine().error().is_some() {
            self.offer("An error: mend the line.", &[(Binding::Continue, "then goes on"), back])
        } else if self.has_no_run() {
            self.offer("The program has ended.", &[(Binding::Continue, "runs it again"), back])
        } else {
            self.offer(
                "Paused.",
                &[(Binding::StepLine, "runs a line"), (Binding::Continue, "goes on")],
            )
        }
    }

    fn hint_on_machine(&self) -> String {
        let enter = self.key(Key::Enter);
        let clears = (CLEAR, "clears it");
        let inspects = (Binding::Inspect, "inspects");
        match self.machine().activity() {
            _ if self.is_busy() => self.offer(
                "Running.",
                &[(Binding::Press(Key::On), "breaks"), (Binding::Halt, "stops")],
            ),
            Activity::Asking(_) if !self.machine().mode().calculates() => format!(
                "INPUT still waits, and takes what you type. To leave the program, press {} first.",
                self.key(Key::On)
            ),
            Activity::Asking(_) => format!("INPUT is waiting: type your answer, then {enter}."),
            Activity::Printing => format!("PRINT is waiting: press {enter} to go on."),
            Activity::Failed { asking: Some(_), .. } => {
                self.offer("That answer is an error.", &[(CLEAR, "asks again")])
            }
            Activity::Failed { .. } if self.is_over() => {
                self.offer("An error.", &[(ENTER, "runs it again"), inspects, clears])
            }
            Activity::Failed { error, .. } if error.was_typed => self.offer(
                "An error.",
                &[clears, (Binding::Press(Key::Left), "brings the entry back")],
            ),
            Activity::Failed { .. } => self.offer("An error.", &[clears, inspects]),
            Activity::Ready | Activity::Running | Activity::Taping(_) => self.hint_at_prompt(),
        }
    }

    fn hint_at_prompt(&self) -> String {
        let is_suspended = self.machine().view().can_continue();
        let [enter, shift, up, down, left, right] =
            [Key::Enter, Key::Shift, Key::Up, Key::Down, Key::Left, Key::Right]
                .map(|key| self.key(key));
        match self.machine().mode() {
            _ if self.is_over() && is_suspended => self.offer(
                "Stopped.",
                &[(ENTER, "goes on"), (Binding::RunAgain, "runs it again"), (DOWN, "steps a line")],
            ),
            _ if self.is_over() => format!("The program has ended. {enter} runs it again."),
            Mode::Pro => format!(
                "Type a numbered line, or LIST. {up} {down} move through the program, {left} {right} edit."
            ),
            Mode::Reserve => {
                format!("{shift} and a letter choose a key; type its text, then {enter}.")
            }
            _ if is_suspended => format!("Stopped. CONT goes on; {down} steps a line."),
            Mode::Def => {
                format!("Type a calculation, or {shift} and a letter to start that label.")
            }
            Mode::Run => format!("Type a calculation, or RUN, then {enter}."),
        }
    }
}

fn key_name(key: Key) -> String {
    Binding::Press(key).key_name()
}

/// For a machine with no program in it.
pub fn welcome() -> [String; 6] {
    let enter = key_name(Key::Enter);
    let mode = key_name(Key::Mode);
    [
        format!("RUN mode is a calculator: type 2+3*4 and {enter}."),
        format!("To write a program, press {mode} for PRO mode, then type"),
        format!("  10 PRINT \"HELLO\"  and {enter}. Three more {mode}s bring"),
        format!("  back RUN mode, where RUN and {enter} start it."),
        String::new(),
        "For a game, start again with `pc1211 run blackjack`.".into(),
    ]
}
