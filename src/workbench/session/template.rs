//! The template: a strip over the two lower rows of keys, on which owners wrote what those do.

use super::Session;
use crate::computer::basic::Target;
use crate::computer::charset::Code;
use crate::computer::machine::{KEYBOARD, Key, Mode};
use crate::computer::memory::{Line, ReserveKeys, Text};

/// How many characters fit over one key.
const CAPTION_LENGTH: usize = 9;

/// What SHFT and one key do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub key: Code,
    pub text: String,
}

impl Session {
    /// The program's labels in DEF mode, and otherwise the reserved texts, in the keyboard's order.
    pub(super) fn template(&self) -> Vec<Caption> {
        let machine = self.machine();
        let keys = KEYBOARD.iter().filter_map(|cap| match cap.key {
            Key::Character(key) if ReserveKeys::is_reservable(key) => Some(key),
            _ => None,
        });
        let caption = |key: Code| {
            let text = if machine.mode() == Mode::Def {
                let index = machine.view().find_line(Target::Label(Text::new(&[key]))).ok()?;
                purpose_of(&machine.view().program().lines[index])
            } else {
                as_displayed(machine.view().reserve().text(key))
            };
            (!text.is_empty()).then(|| Caption { key, text: shortened(&text) })
        };
        keys.filter_map(caption).collect()
    }
}

/// The first text after the label, which is usually a title or a prompt, or else the line's number.
fn purpose_of(line: &Line) -> String {
    let mut texts = line.codes.split(|&code| code == Code::QUOTE).skip(3).step_by(2);
    let words = texts.find(|text| text.len() > 1).map(as_displayed);
    words.unwrap_or_else(|| format!("line {}", line.number))
}

fn as_displayed(codes: &[Code]) -> String {
    let text: String = codes.iter().map(|code| code.spelling()).collect();
    crate::computer::charset::plain(&text)
}

fn shortened(text: &str) -> String {
    let text = text.trim();
    if text.chars().count() <= CAPTION_LENGTH {
        return text.into();
    }
    text.chars().take(CAPTION_LENGTH - 1).chain(['…']).collect()
}
