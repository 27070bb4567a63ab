//! Turns the host keyboard's characters into the machine's keys.

use unicode_normalization::UnicodeNormalization as _;

use crate::computer::charset::Code;
use crate::computer::machine::Key;
use crate::computer::spelling::{self, UnknownCharacter};
use crate::workbench::debug::Event;

/// Signs that the machine lacks stand in for the machine's signs that keyboards lack.
const STAND_INS: [(char, Code); 3] = [('@', Code::PI), ('&', Code::ROOT), ('_', Code::EXPONENT)];
const LONGEST_SPELLING: usize = "[SQR]".len();
const CIRCUMFLEX: char = '\u{302}';

/// Follows typing, which may be a listing that a terminal pastes key by key.
#[derive(Default)]
pub struct Typist {
    /// A spelling such as `[PI]`, until its closing bracket.
    spelling: String,
    in_comment: bool,
    /// Whether anything has been typed since the last Enter.
    is_mid_line: bool,
}

impl Typist {
    pub fn is_mid_line(&self) -> bool {
        self.is_mid_line
    }

    pub fn type_character(&mut self, character: char) -> Result<Vec<Key>, UnknownCharacter> {
        let keys = self.keys_for(character)?;
        self.is_mid_line |= !keys.is_empty();
        Ok(keys)
    }

    fn keys_for(&mut self, character: char) -> Result<Vec<Key>, UnknownCharacter> {
        self.in_comment |= character == '\'' && !self.is_mid_line;
        if self.in_comment {
            return Ok(Vec::new());
        }
        if let Some(&(_, code)) = STAND_INS.iter().find(|&&(sign, _)| sign == character) {
            return Ok(vec![Key::Character(code)]);
        }
        self.spelling.push_str(&undo_dead_key(character));
        if self.spelling.starts_with('[')
            && character != ']'
            && self.spelling.len() < LONGEST_SPELLING
        {
            return Ok(Vec::new());
        }
        keys(&std::mem::take(&mut self.spelling))
    }

    /// Any other key ends a spelling or a comment. Returns whether the machine gets the key too.
    pub fn press(&mut self, key: Key) -> bool {
        if key == Key::Release {
            return true;
        }
        self.spelling.clear();
        let ends_comment = std::mem::take(&mut self.in_comment);
        match key {
            Key::Enter | Key::Clear | Key::On | Key::Mode => self.is_mid_line = false,
            Key::Character(_) => self.is_mid_line = true,
            _ => {}
        }
        !(ends_comment && key == Key::Enter)
    }
}

/// Where `^` is a dead key, it arrives merged with the next character: `²`, `â`.
fn undo_dead_key(character: char) -> String {
    match (character, &character.nfkd().collect::<Vec<char>>()[..]) {
        (_, [letter, CIRCUMFLEX]) => format!("^{letter}"),
        ('¹' | '²' | '³' | '⁰' | '⁴'..='⁾', [plain]) => format!("^{plain}"),
        ('·', _) => "^.".into(),
        _ => character.into(),
    }
}

pub fn keys(text: &str) -> Result<Vec<Key>, UnknownCharacter> {
    Ok(spelling::read_characters(text)?.into_iter().map(Key::Character).collect())
}

/// Whether pasted `text` has a numbered line. A number alone is typed, since it deletes a line.
pub fn is_listing(text: &str) -> bool {
    let is_numbered = |row: &str| {
        let row = row.trim().trim_start_matches("<pre>").trim_start_matches("<code>");
        row.starts_with(char::is_numeric) && !row.chars().all(char::is_numeric)
    };
    text.lines().any(is_numbered)
}

/// What a line of a plain session does: `<MODE>` and the like press keys, and the rest is pasted.
/// ENTER follows, unless the line ends in a named key.
pub fn events_of_line(line: &str) -> Result<Vec<Event>, UnknownCharacter> {
    let named = |text: &str| {
        let (name, _) = text.strip_prefix('<')?.split_once('>')?;
        Some((Key::named(&name.to_ascii_uppercase())?, name.len() + 2))
    };
    let mut pressed = Vec::new();
    let mut rest = line;
    let mut is_quoted = false;
    let mut ends_named = false;
    while !rest.is_empty() {
        if let Some((key, length)) = named(rest).filter(|_| !is_quoted || rest.ends_with('>')) {
            pressed.push(Event::Key(key));
            rest = &rest[length..];
            ends_named = true;
            continue;
        }
        let length = rest
            .char_indices()
            .skip(1)
            .find(|&(_, next)| next == '<')
            .map_or(rest.len(), |(at, _)| at);
        let typed = keys(&rest[..length])?;
        is_quoted ^= rest[..length].matches('"').count() % 2 == 1;
        ends_named = matches!(pressed.last(), Some(Event::Key(Key::Shift))) && typed.len() == 1;
        // Text is pasted whole, since its letters are read by what stands round them.
        match pressed.last_mut() {
            Some(Event::Paste(text)) => *text = [&**text, &rest[..length]].concat().into(),
            _ => pressed.push(Event::Paste(rest[..length].into())),
        }
        rest = &rest[length..];
    }
    pressed.extend((!ends_named).then_some(Event::Key(Key::Enter)));
    Ok(pressed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Vec<Key> {
        let mut typist = Typist::default();
        text.chars().flat_map(|character| typist.type_character(character).unwrap()).collect()
    }

    #[test]
    fn every_layout_reaches_every_character() {
        assert_eq!(typed("@&_\\"), keys("π√ᴇ¥").unwrap());
        assert_eq!(typed("2[PI]*[sqr]1[E]3"), keys("2π*√1ᴇ3").unwrap());
        assert_eq!(typed("x²+2⁴+2â+2⁻1+2·5+2⁽"), keys("X^2+2^4+2^A+2^-1+2^.5+2^(").unwrap());
    }

    #[test]
    fn a_line_that_ends_in_a_named_key_gets_no_enter() {
        let events = |line| {
            let show = |event| match event {
                Event::Key(key) => format!("{key:?}"),
                Event::Paste(text) => text.into(),
                _ => unreachable!(),
            };
            events_of_line(line).unwrap().into_iter().map(show).collect::<Vec<_>>()
        };
        assert_eq!(events("a<LEFT>"), ["a", "Left"]);
        assert_eq!(events("<SHFT>A"), ["Shift", "A"]);
        assert_eq!(events("<SHFT>AA"), ["Shift", "AA", "Enter"]);
        assert_eq!(events("A<>A"), ["A<>A", "Enter"]);
        assert_eq!(events("\"<ON>\""), ["\"<ON>\"", "Enter"]);
    }
}
