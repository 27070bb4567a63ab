//! Where the next key goes.

use super::keymap::{self, Binding};
use super::{HostKey, Session};
use crate::computer::machine::{Activity, Key};
use crate::workbench::debug::{Command, Goal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "formats", serde(rename_all = "camelCase"))]
pub enum Focus {
    Machine,
    CommandLine,
    /// Only the page has an editor.
    Editor,
}

impl Session {
    /// Unless the person has chosen, the keys follow the run: to the machine while it goes on, and
    /// to the command line while the debugger holds it.
    pub fn focus(&self) -> Focus {
        // On a touch screen, a command line that took the keys would bring up a keyboard.
        match self.workbench.chosen_focus {
            Some(focus) => focus,
            None if self.is_holding() && self.front_end.has_keyboard() => Focus::CommandLine,
            None => Focus::Machine,
        }
    }

    pub(super) fn choose_focus(&mut self, focus: Option<Focus>) {
        let is_natural = focus == Some(Focus::Machine) && !self.is_holding();
        self.workbench.chosen_focus = focus.filter(|_| self.workbench.is_open && !is_natural);
    }

    /// What `key` would do now.
    pub(super) fn binding(&self, key: HostKey) -> Option<Binding> {
        let is_for_inspector = match (self.focus(), key) {
            (Focus::CommandLine | Focus::Editor, _) => true,
            (Focus::Machine, HostKey::F5) if self.workbench.is_open => true,
            (Focus::Machine, HostKey::Tab) if self.workbench.is_open => false,
            (Focus::Machine, _) => self.is_inspecting() && !self.workbench.is_guarding,
        };
        keymap::binding(key, is_for_inspector)
    }

    /// A machine that the debugger holds hears no key, so this lets it go on. Returns whether it
    /// is to get the key, which is `None` for typed text.
    pub(super) fn wake_machine(&mut self, key: Option<Key>) -> bool {
        self.choose_focus(Some(Focus::Machine));
        let is_for_any_time = matches!(key, Some(Key::On | Key::Mode));
        match self.machine().activity() {
            _ if is_for_any_time && self.workbench.is_open => self.let_go(),
            _ if !self.is_holding() => {}
            Activity::Asking(_) => self.take_command(Command::Move(Goal::Line, 1)),
            Activity::Ready | Activity::Failed { .. } => self.let_go(),
            Activity::Running | Activity::Printing | Activity::Taping(_) => {
                if key == Some(Key::Enter) {
                    self.take_command(Command::Move(Goal::Trap, 1));
                } else {
                    self.notify(
                        "the program is paused, so the machine takes no key but ENTER and ON",
                    );
                }
                return false;
            }
        }
        true
    }

    pub(super) fn let_go(&mut self) {
        self.workbench.follow_run();
        self.runner.detach();
    }
}
