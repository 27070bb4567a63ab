//! All that a front end shows at one moment.

use std::collections::VecDeque;

use super::keymap::Binding;
use super::{
    Caption, CassetteLabel, Focus, Inspector, Paper, PastRow, Proofreading, Session, Time,
};
use crate::computer::machine::Lcd;
use crate::workbench::debug::Debugger;

pub struct View<'session> {
    /// The debugger, which has the program, its cells and its comments.
    pub debugger: &'session Debugger,
    pub lcd: Lcd,
    pub focus: Focus,
    /// What the machine waits for.
    pub hint: String,
    /// The speed and the seed.
    pub status: String,
    pub notices: &'session [String],
    pub is_beeping: bool,
    /// The latest screens and answers, oldest first.
    pub screens: &'session VecDeque<PastRow>,
    /// `None` while it is blank and the printer is off.
    pub paper: Option<&'session Paper>,
    pub cassette: Option<&'session CassetteLabel>,
    pub template: Vec<Caption>,
    /// Present in PRO mode.
    pub proof: Option<&'session Proofreading>,
    pub shows_help: bool,
    /// `None` while the inspector is closed.
    pub inspector: Option<&'session Inspector>,
}

impl Session {
    pub fn view(&self, now: Time) -> View<'_> {
        let machine = self.runner.machine();
        let seed = self.seed().map(|seed| format!("seed {seed} · ")).unwrap_or_default();
        let speed = self.runner.speed().name();
        let mut lcd = self.runner.lcd();
        // Only the place that gets the next key shows a cursor.
        lcd.cursor = lcd.cursor.filter(|_| self.focus() == Focus::Machine);
        // In plain mode nothing waits, so the last screen would be gone before its picture is taken.
        let is_gone = self.front_end.is_plain() && self.is_playing && machine.shows_bare_prompt();
        let last =
            self.transcript.screens.rows.iter().rfind(|row| matches!(row, PastRow::Screen(_)));
        if let Some(PastRow::Screen(last)) = last.filter(|_| is_gone) {
            lcd.screen = last.clone();
        }
        View {
            debugger: self.runner.debugger(),
            lcd,
            focus: self.focus(),
            hint: self.hint(),
            status: format!("{seed}speed {speed} ({})", Binding::NextSpeed.key_name()),
            notices: &self.transcript.notices,
            is_beeping: self.transcript.beeping_until.is_some_and(|until| until > now),
            screens: &self.transcript.screens.rows,
            paper: Some(&self.transcript.paper).filter(|it| machine.printer_on() || !it.is_empty()),
            cassette: self.cassette.as_ref(),
            template: self.template(),
            proof: self.proof.as_ref(),
            shows_help: self.shows_help,
            inspector: self.is_inspecting().then_some(&self.inspector),
        }
    }
}
