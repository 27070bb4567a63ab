//! The keys, and the keyboard that `roms/keyboard.txt` lays out.

use std::sync::LazyLock;

use crate::computer::charset::Code;

/// A key press. Characters that need SHFT on the real keyboard can be pressed directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A letter, digit or sign; see [`Key::from_char`].
    Character(Code),
    /// ENTER.
    Enter,
    /// SHFT, which changes the next key.
    Shift,
    /// MODE.
    Mode,
    /// CL.
    Clear,
    /// ON, which is BREAK while a program runs and CA otherwise.
    On,
    /// OFF. Switching off is the host's business, so the machine ignores it.
    Off,
    /// ↑.
    Up,
    /// ↓.
    Down,
    /// ◀.
    Left,
    /// ▶.
    Right,
    /// INS.
    Insert,
    /// DEL.
    Delete,
    /// ◀ and DEL in one key, for keyboards that have Backspace.
    Backspace,
    /// Letting go of a held ↑.
    Release,
}

const NAMES: [(&str, Key); 14] = [
    ("ENTER", Key::Enter),
    ("SHFT", Key::Shift),
    ("MODE", Key::Mode),
    ("CL", Key::Clear),
    ("ON", Key::On),
    ("OFF", Key::Off),
    ("UP", Key::Up),
    ("DOWN", Key::Down),
    ("LEFT", Key::Left),
    ("RIGHT", Key::Right),
    ("INS", Key::Insert),
    ("DEL", Key::Delete),
    ("SPC", Key::Character(Code::SPACE)),
    ("EXP", Key::Character(Code::EXPONENT)),
];

impl Key {
    /// The key that types `character`, in either case. The exponent sign is `ᴇ`.
    pub fn from_char(character: char) -> Option<Self> {
        Code::from_char(character.to_ascii_uppercase()).map(Self::Character)
    }

    /// A key by its name in the layout, which is also its name in a plain session.
    pub(crate) fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|&&(known, _)| known == name).map(|&(_, key)| key)
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        NAMES.iter().find(|&&(_, key)| key == self).map(|&(name, _)| name)
    }

    pub(super) fn shifted(self) -> Self {
        KEYBOARD.iter().find(|cap| cap.key == self).and_then(|cap| cap.shifted).unwrap_or(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapKind {
    Small,
    Yellow,
    Letter,
    Wide,
    Pad,
    Red,
}

/// One of the 57 keys on the case.
pub struct KeyCap {
    pub key: Key,
    pub shifted: Option<Key>,
    /// Millimetres from the top left of the case.
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only drawn"))]
    pub centre: (f32, f32),
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only drawn"))]
    pub kind: CapKind,
}

pub static KEYBOARD: LazyLock<Vec<KeyCap>> = LazyLock::new(|| {
    let rows = include_str!("../../../roms/keyboard.txt").lines();
    rows.filter(|row| !row.starts_with('#')).filter_map(parse_cap).collect()
});

fn parse_cap(row: &str) -> Option<KeyCap> {
    let key = |name: &str| Key::named(name).or_else(|| Key::from_char(name.parse().ok()?));
    let [name, shifted, x, y, kind] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let kind = match kind {
        "small" => CapKind::Small,
        "yellow" => CapKind::Yellow,
        "letter" => CapKind::Letter,
        "wide" => CapKind::Wide,
        "pad" => CapKind::Pad,
        "red" => CapKind::Red,
        _ => return None,
    };
    let centre = (x.parse().ok()?, y.parse().ok()?);
    Some(KeyCap { key: key(name)?, shifted: key(shifted), centre, kind })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_57_keys_reach_every_character() {
        assert_eq!(KEYBOARD.len(), 57);
        for code in Code::all().filter(|code| !code.is_token()) {
            let key = Key::Character(code);
            assert!(
                KEYBOARD.iter().any(|cap| cap.key == key || cap.shifted == Some(key)),
                "{code}"
            );
        }
    }
}
