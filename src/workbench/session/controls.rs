//! What keys and clicks do.

use super::keymap::Binding;
use super::{Clickable, Effect, Focus, HostKey, Outcome, SaveTarget, Session};
use crate::computer::machine::{Key, Mode};
use crate::workbench::debug::{Command, Event, Goal};

impl Session {
    pub(super) fn take_key(&mut self, key: HostKey) {
        let has_command = self.focus() == Focus::CommandLine && !self.inspector.command.is_empty();
        match self.binding(key) {
            Some(Binding::Back) if has_command => self.take_binding(Binding::EarlierCommand),
            Some(Binding::StepLine) if has_command => self.take_binding(Binding::LaterCommand),
            Some(Binding::StepStatement) if has_command || self.is_typing_on_machine() => {
                self.take_binding(Binding::Press(Key::Right));
            }
            // As in a shell, the key first clears a half-typed command.
            Some(Binding::Undo) if has_command => drop(self.inspector.command.take()),
            // While the machine has the keys, the person is answering and not editing.
            Some(Binding::Undo) if self.is_typing_on_machine() => {}
            Some(binding) => self.take_binding(binding),
            None => self.shows_help = false,
        }
    }

    fn is_typing_on_machine(&self) -> bool {
        self.focus() == Focus::Machine && !self.is_holding()
    }

    pub(super) fn take_binding(&mut self, binding: Binding) {
        let is_leaving =
            matches!(binding, Binding::Quit | Binding::Interrupt | Binding::Press(Key::Off));
        if !self.begin_input() && !is_leaving {
            return;
        }
        match binding {
            Binding::Quit | Binding::Press(Key::Off) => {
                self.effects.push(Effect::Quit(self.outcome()));
            }
            Binding::Interrupt => self.effects.push(Effect::Quit(Outcome::Interrupted)),
            Binding::Press(key) if self.focus() == Focus::CommandLine => {
                self.press_in_command_line(key);
            }
            Binding::Press(key) => self.press_on_machine(key),
            Binding::Help => self.shows_help = true,
            Binding::Inspect => self.toggle_inspector(),
            Binding::RunAgain if self.store_text() => self.run_again(),
            Binding::RunAgain => {}
            Binding::StoreText => drop(self.store_text()),
            Binding::NextSpeed => {
                let speed = self.runner.speed().next();
                self.runner.set_speed(speed);
                self.notify(&format!("speed {}", speed.name()));
            }
            Binding::Printer => {
                let is_on = self.runner.machine().printer_on();
                self.runner.send_now(Event::Printer(!is_on), self.now);
            }
            Binding::EarlierPaper => self.transcript.paper.scroll(1),
            Binding::LaterPaper => self.transcript.paper.scroll(-1),
            Binding::CopyPaper | Binding::TearOffPaper if self.transcript.paper.is_empty() => {
                self.notify("nothing is printed on the paper");
            }
            Binding::CopyPaper => self.effects.push(Effect::Copy(self.transcript.paper.text())),
            Binding::TearOffPaper => {
                self.effects.push(Effect::SavePaper(self.transcript.paper.text()));
            }
            Binding::SaveListing => self.save_listing(SaveTarget::NewFile),
            Binding::SavePicture => self.effects.push(Effect::SavePicture),
            Binding::CopyText => self.effects.push(Effect::Copy(self.text_to_copy())),
            Binding::Paste => self.effects.push(Effect::ReadClipboard),
            Binding::StepLine => self.move_or_go_on(Goal::Line),
            Binding::StepStatement => self.move_or_go_on(Goal::Statement),
            Binding::Continue => self.move_or_go_on(Goal::Trap),
            Binding::Back => self.take_button(Command::Back(1)),
            Binding::Undo => self.take_button(Command::Undo),
            Binding::Halt => {
                self.inspector.forget_reply();
                self.inspector.command.take();
                self.pause();
            }
            Binding::SelectAbove => self.inspector.scroll(-1, self.runner.debugger()),
            Binding::SelectBelow => self.inspector.scroll(1, self.runner.debugger()),
            Binding::LineStart => self.inspector.command.home(),
            Binding::LineEnd => self.inspector.command.end(),
            Binding::EarlierCommand => self.inspector.command.earlier(),
            Binding::LaterCommand => self.inspector.command.later(),
            Binding::Complete => self.complete(),
            Binding::ToggleBreakpoint => {
                self.click(Clickable::Line(self.inspector.chosen_line(self.runner.debugger())));
            }
        }
    }

    /// Any input clears the notices and closes the help. Returns `false` if closing the help has
    /// used the input up.
    pub(super) fn begin_input(&mut self) -> bool {
        if !self.typist.is_mid_line() {
            self.transcript.notices.clear();
        }
        !std::mem::take(&mut self.shows_help)
    }

    fn toggle_inspector(&mut self) {
        if self.front_end.has_workbench() {
            self.show_workbench(!self.workbench.is_open);
            self.choose_focus(Some(Focus::CommandLine));
        } else if self.is_inspecting() {
            self.let_go();
        } else {
            self.inspector.reopen();
            self.runner.attach();
        }
    }

    /// A key of the faceplate is the machine's, wherever the keyboard's keys go.
    pub(super) fn press_drawn_key(&mut self, key: Key) {
        match key {
            Key::Release if self.is_holding() => {}
            Key::Release => self.press(key),
            Key::Off => self.take_binding(Binding::Quit),
            _ if self.is_busy() && self.front_end.drops_early_taps() && key != Key::On => {}
            _ => self.take_input(|it| it.press_on_machine(key)),
        }
    }

    fn press_on_machine(&mut self, key: Key) {
        self.inspector.forget_reply();
        if !self.prepare_machine(Some(key)) {
            return;
        }
        match key {
            Key::Mode if self.is_inspecting() => {}
            Key::Enter if self.is_over() && !self.typist.is_mid_line() => {
                // A stray key can suspend a game, and Enter must not then throw it away.
                if self.machine().view().can_continue() {
                    self.runner.send(Event::Resume);
                } else {
                    self.take_binding(Binding::RunAgain);
                }
            }
            _ => self.press(key),
        }
    }

    pub(super) fn click(&mut self, clickable: Clickable) {
        self.inspector.forget_reply();
        match clickable {
            Clickable::Line(line) if self.store_text() => {
                self.execute(Command::ToggleBreakpoint(line));
            }
            Clickable::Line(_) => {}
            Clickable::Cell(cell) => self.execute(Command::ToggleWatch(cell)),
            Clickable::Square { row, column } => self.type_square(row, column),
        }
    }

    /// The debugger's reply if there is one; in PRO mode the listing; otherwise the display.
    fn text_to_copy(&self) -> String {
        if self.is_inspecting() && !self.inspector.reply.is_empty() {
            self.inspector.reply.join("\n")
        } else if self.machine().mode() == Mode::Pro {
            self.document().text().into()
        } else {
            self.machine().screen().to_string().trim().into()
        }
    }
}
