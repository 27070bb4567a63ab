//! Says what the machine is waiting for, and which keys to press.

use super::Session;
use super::keymap::Binding;
use crate::machine::{Activity, Key, Mode};

fn key(key: Key) -> String {
    Binding::Press(key).key_name()
}

impl Session {
    pub(super) fn hint(&self) -> String {
        if self.is_holding() {
            return "type a command; help lists them".into();
        }
        if self.runner.is_busy() && self.is_inspecting() {
            return format!("Running. {} stops.", Binding::Halt.key_name());
        }
        let enter = key(Key::Enter);
        let clear = key(Key::Clear);
        let inspect = Binding::Inspect.key_name();
        match self.runner.machine().activity() {
            _ if self.runner.is_busy() => format!("Running. {} breaks.", key(Key::On)),
            Activity::Asking(_) => format!("INPUT is waiting: type your answer, then {enter}."),
            Activity::Printing => format!("PRINT is waiting: press {enter} to go on."),
            Activity::Failed { asking: Some(_), .. } => {
                format!("That answer is an error. {clear} (CL) asks again.")
            }
            Activity::Failed { .. } if self.is_over() => {
                format!(
                    "An error. {enter} runs it again; {inspect} inspects; {clear} (CL) clears it."
                )
            }
            Activity::Failed { error, .. } if error.was_typed => {
                format!(
                    "An error. {clear} (CL) clears it; {} brings the entry back.",
                    key(Key::Left)
                )
            }
            Activity::Failed { .. } => {
                format!("An error. {clear} (CL) clears it; {inspect} inspects.")
            }
            Activity::Ready | Activity::Running | Activity::Taping(_) => self.hint_at_prompt(),
        }
    }

    fn hint_at_prompt(&self) -> String {
        let machine = self.runner.machine();
        let is_suspended = machine.view().can_continue();
        let [enter, shift, up, down, left, right] =
            [Key::Enter, Key::Shift, Key::Up, Key::Down, Key::Left, Key::Right].map(key);
        match machine.mode() {
            _ if self.is_over() && is_suspended => {
                let again = Binding::RunAgain.key_name();
                format!("Stopped. {enter} goes on; {again} runs it again; {down} steps a line.")
            }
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

/// For a machine with no program in it.
pub fn welcome() -> [String; 6] {
    let enter = key(Key::Enter);
    let mode = key(Key::Mode);
    [
        format!("RUN mode is a calculator: type 2+3*4 and {enter}."),
        format!("To write a program, press {mode} for PRO mode, then type"),
        format!("  10 PRINT \"HELLO\"  and {enter}. Three more {mode}s bring"),
        format!("  back RUN mode, where RUN and {enter} start it."),
        String::new(),
        "For a game, start again with `pc1211 run blackjack`.".into(),
    ]
}
