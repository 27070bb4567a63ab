//! The reserve memory: text for SHFT and each of 18 keys, in 48 steps.

use crate::computer::charset::Code;

/// Each reservable key, and the byte that introduces its text.
const KEYS: [(char, u8); 18] = [
    ('A', 0xE1),
    ('B', 0xE2),
    ('C', 0xE3),
    ('D', 0xE4),
    ('F', 0xE6),
    ('G', 0xE7),
    ('H', 0xE8),
    ('J', 0xEA),
    ('K', 0xEB),
    ('L', 0xEC),
    ('M', 0xED),
    ('N', 0xEE),
    (' ', 0xF1),
    ('S', 0xF3),
    ('=', 0xF4),
    ('V', 0xF6),
    ('X', 0xF8),
    ('Z', 0xFA),
];

/// The defined keys and their text, in the order of their definition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReserveKeys(Vec<(Code, Vec<Code>)>);

impl ReserveKeys {
    pub const STEPS: usize = 48;

    /// Whether `key` is one of the 18 reservable keys, which are the DEF keys too.
    pub fn is_reservable(key: Code) -> bool {
        marker(key).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Code, &[Code])> {
        self.0.iter().map(|(key, text)| (*key, text.as_slice()))
    }

    pub fn text(&self, key: Code) -> &[Code] {
        self.iter().find(|&(defined, _)| defined == key).map_or(&[], |(_, text)| text)
    }

    /// The keys with `key` defined, or freed if `text` is empty; `None` if that does not fit.
    pub fn with(&self, key: Code, text: Vec<Code>) -> Option<Self> {
        let mut keys = self.0.clone();
        keys.retain(|&(defined, _)| defined != key);
        keys.extend((!text.is_empty()).then_some((key, text)));
        let steps: usize = keys.iter().map(|(_, text)| 1 + text.len()).sum();
        (steps <= Self::STEPS).then_some(Self(keys))
    }

    pub fn to_image(&self) -> Vec<u8> {
        let mut image = Vec::new();
        for (key, text) in self.iter() {
            image.extend(marker(key));
            image.extend(text.iter().map(|code| code.byte()));
        }
        image.resize(Self::STEPS, 0);
        image
    }

    pub fn from_image(image: &[u8]) -> Option<Self> {
        let used = image.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut keys: Vec<(Code, Vec<Code>)> = Vec::new();
        for &byte in &image[..used] {
            match KEYS.iter().find(|&&(_, marker)| marker == byte) {
                Some(&(key, _)) => keys.push((Code::from_char(key)?, Vec::new())),
                None => keys.last_mut()?.1.push(Code::from_byte(byte)?),
            }
        }
        (image.len() == Self::STEPS).then_some(Self(keys))
    }
}

fn marker(key: Code) -> Option<u8> {
    let character = Some(key).filter(|key| !key.is_token())?.character();
    KEYS.iter().find(|&&(reservable, _)| reservable == character).map(|&(_, marker)| marker)
}
