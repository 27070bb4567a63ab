//! What each key does in each state.

use super::{Activity, DisplayState, Key, Machine, Mode, Stop, TypedLine};
use crate::computer::basic::{ErrorKind, Target};
use crate::computer::charset::{self, Code, Quoting};
use crate::computer::memory::{ReserveKeys, Text, Value};
use crate::computer::number::STORED_DIGITS;
use crate::computer::spelling::{self, Fragment};
use crate::computer::syntax::Span;

impl Machine {
    /// Presses a key. While a program computes only [`Key::On`] counts, and while an error shows
    /// only that, [`Key::Clear`] and the arrows. Call [`Machine::run`] to see what comes of it.
    pub fn press(&mut self, key: Key) {
        self.peeking = false;
        if matches!(key, Key::Release | Key::Off) {
            return;
        }
        let stop = match self.activity {
            Activity::Running | Activity::Taping(_) => (key == Key::On).then(|| self.break_off()),
            Activity::Failed { .. } => self.press_on_error(key),
            _ if key == Key::Shift => {
                self.shift = !self.shift;
                None
            }
            _ => match (std::mem::take(&mut self.shift), key) {
                (true, Key::Character(code)) if ReserveKeys::is_reservable(code) => {
                    self.press_reservable(code)
                }
                (true, _) => self.press_plain(key.shifted()),
                (false, _) => self.press_plain(key),
            },
        };
        self.announcement = stop.or(self.announcement.take());
        self.close_record();
    }

    /// Types one pasted line. Where a number or a calculation is wanted, `1E-3` is a number, as it
    /// is in a piped answer. Text with a character that the machine lacks types nothing.
    pub(crate) fn paste(&mut self, text: &str) {
        let mut quoting = Quoting::default();
        let typed = self.display.editor.as_ref().map(TypedLine::typed).unwrap_or_default();
        typed.into_iter().for_each(|code| quoting.pass(code));
        let program = self.basic.memory().program();
        let keys = match self.question() {
            _ if quoting.is_literal() => spelling::read_characters(text),
            Some(question) if question.place.is_text => spelling::read_characters(text),
            None if self.mode == Mode::Reserve => spelling::read_characters(text),
            None if self.mode == Mode::Pro => {
                spelling::as_keys(text, program, Fragment::Statements)
            }
            _ => spelling::as_keys(text, program, Fragment::Calculation),
        };
        keys.into_iter().flatten().for_each(|code| self.press(Key::Character(code)));
    }

    fn press_on_error(&mut self, key: Key) -> Option<Stop> {
        let Activity::Failed { error, asking } = self.activity.clone() else { return None };
        match key {
            Key::On => self.clear_all(),
            Key::Up => self.peeking = error.line().is_some(),
            Key::Clear => {
                self.go_to_prompt();
                return asking.map(|index| self.ask(index));
            }
            Key::Left | Key::Right if error.was_typed && !error.codes.is_empty() => {
                self.activity = asking.map_or(Activity::Ready, Activity::Asking);
                let step = error.inner.span.range().start;
                self.display.editor = Some(TypedLine::recall(&[], &error.codes, Some(step)));
            }
            _ => {}
        }
        None
    }

    fn press_plain(&mut self, key: Key) -> Option<Stop> {
        let is_asking = self.is_asking();
        match (key, &mut self.display.editor) {
            (Key::Character(code), _) => self.type_code(code),
            (Key::Enter, _) => return self.enter(),
            (Key::On, _) if self.activity != Activity::Ready => return Some(self.break_off()),
            (Key::On, _) => self.clear_all(),
            (Key::Clear, _) if is_asking => self.display.editor = None,
            (Key::Clear, _) => self.show(DisplayState::Prompt),
            (Key::Mode, _) => self.next_mode(is_asking),
            (Key::Up | Key::Down, _) if self.mode == Mode::Pro && !is_asking => self.scroll(key),
            (Key::Up, _) => {
                self.peeking = self.basic.can_continue() && self.basic.latest().is_some()
            }
            (Key::Down, _) => return self.run_one_line(is_asking),
            (Key::Left, Some(editor)) => editor.left(),
            (Key::Right, Some(editor)) => editor.right(),
            (Key::Insert, Some(editor)) => editor.insert_gap(),
            (Key::Delete, Some(editor)) => editor.delete(),
            (Key::Backspace, Some(editor)) => editor.backspace(),
            (Key::Left | Key::Right, None) if !is_asking => self.recall(key),
            _ => {}
        }
        None
    }

    /// CA: the state of a machine just switched on, with its memory kept.
    fn clear_all(&mut self) {
        self.basic.abandon_run();
        self.basic.cancel_format();
        self.listed = None;
        self.go_to_prompt();
    }

    fn next_mode(&mut self, is_asking: bool) {
        let index = Mode::ALL.iter().position(|&mode| mode == self.mode).unwrap_or_default();
        self.mode = Mode::ALL[(index + 1) % Mode::ALL.len()];
        if !is_asking {
            self.go_to_prompt();
        }
    }

    fn type_code(&mut self, code: Code) {
        let continued = self.continuation(code);
        self.display
            .editor
            .get_or_insert_with(|| TypedLine::recall(&[], &continued, None))
            .put(code);
    }

    /// An operator typed over a result continues the calculation from that result.
    fn continuation(&self, first: Code) -> Vec<Code> {
        let is_operator = (Code::GREATER..=Code::POWER).contains(&first);
        let is_lone = !matches!(&self.display.state, DisplayState::Output(shown) if !shown.is_lone);
        match self.display.state.value() {
            Some(value @ Value::Number(number)) if is_operator && is_lone => {
                let typed = retyped(value);
                let needs_brackets = first == Code::POWER && number.is_negative();
                if needs_brackets {
                    [&[Code::OPEN], &*typed, &[Code::CLOSE]].concat()
                } else {
                    typed
                }
            }
            _ => Vec::new(),
        }
    }

    /// Assumed: ▶ brings the entry back with the cursor at its start, and ◀ at its end.
    fn recall(&mut self, arrow: Key) {
        let cursor = (arrow == Key::Right).then_some(0);
        self.display.editor = match &self.display.state {
            DisplayState::ReserveKey(key) => {
                Some(TypedLine::recall(&[], self.reserve.text(*key), cursor))
            }
            DisplayState::Line(index) => {
                self.basic.memory().program().lines.get(*index).map(|line| {
                    let number = charset::encode(&format!("{} ", line.number));
                    TypedLine::recall(&number, &line.codes, cursor)
                })
            }
            DisplayState::Calculation { entry, .. } => Some(TypedLine::recall(&[], entry, cursor)),
            DisplayState::Prompt
            | DisplayState::Blank
            | DisplayState::Message(_)
            | DisplayState::Output(_) => None,
        };
    }

    fn scroll(&mut self, arrow: Key) {
        let Some(last) = self.basic.memory().program().lines.len().checked_sub(1) else { return };
        let is_on_line = !self.shows_bare_prompt();
        let index = match (self.listed, arrow) {
            (Some(index), _) if !is_on_line => index,
            (Some(index), Key::Up) => index.saturating_sub(1),
            (Some(index), _) => index + 1,
            (None, Key::Up) => last,
            (None, _) => 0,
        };
        self.show_line(index.min(last));
    }

    pub(super) fn show_line(&mut self, index: usize) {
        let exists = index < self.basic.memory().program().lines.len();
        self.show(if exists { DisplayState::Line(index) } else { DisplayState::Prompt });
        self.listed = Some(index);
    }

    /// ↓ runs one line of a suspended program. At an INPUT it first does what ENTER does.
    fn run_one_line(&mut self, is_asking: bool) -> Option<Stop> {
        if is_asking {
            self.debug_line_start = Some(self.statements().saturating_sub(1));
            return self.enter();
        }
        if self.mode.calculates() && self.basic.can_continue() {
            self.go(true);
        }
        None
    }

    fn enter(&mut self) -> Option<Stop> {
        let editor = self.display.editor.take();
        let typed = editor.as_ref().map(TypedLine::typed).unwrap_or_default();
        let overflowed = editor.as_ref().is_some_and(TypedLine::overflowed);
        match self.activity {
            Activity::Asking(_) if overflowed => {
                Some(self.refuse_answer(ErrorKind::LineTooLong.at(Span::default()), &typed))
            }
            Activity::Asking(_) => Some(self.take_answer(&typed)),
            Activity::Printing if typed.is_empty() => {
                self.activity = Activity::Running;
                None
            }
            _ if editor.is_none() => None,
            _ => self.take_entry(&typed, overflowed),
        }
    }

    /// SHFT and one of the 18 keys in the two lower rows.
    fn press_reservable(&mut self, key: Code) -> Option<Stop> {
        let text = self.reserve.text(key).to_vec();
        match self.mode {
            Mode::Def => return self.start_def_key(key),
            Mode::Reserve if self.activity == Activity::Ready => {
                self.show(DisplayState::ReserveKey(key));
            }
            _ => charset::kept_apart(&text).into_iter().for_each(|code| self.type_code(code)),
        }
        None
    }

    fn start_def_key(&mut self, key: Code) -> Option<Stop> {
        let offered = self.display.editor.as_ref().map(TypedLine::typed).or(self
            .display
            .state
            .value()
            .map(retyped));
        self.abandon_question();
        if let Err(cause) = self.basic.start(Some(Target::Label(Text::new(&[key])))) {
            return Some(self.refuse(cause));
        }
        self.basic.offer(offered.unwrap_or_default());
        self.go(false);
        None
    }
}

/// The keys that would type `value` again.
fn retyped(value: Value) -> Vec<Code> {
    match value {
        Value::Number(number) => {
            charset::encode(&number.display(STORED_DIGITS as usize).replace(' ', ""))
        }
        Value::Text(text) => text.codes().to_vec(),
    }
}
