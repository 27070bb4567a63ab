//! A machine as its owner meets it: by the keys and the display alone.

use pc1211::{Key, Machine, Model, Stop};

pub struct Owner(Machine);

impl Owner {
    pub fn new() -> Self {
        Self(Machine::new(Model::Pc1211))
    }

    /// With `lines` entered in PRO mode, and back in RUN mode.
    pub fn with_program(lines: &str) -> Self {
        let mut owner = Self::new();
        owner.types(&format!("⇄{}⏎⇄⇄⇄", lines.replace('\n', "⏎")));
        owner
    }

    /// ⏎ ENTER, ⇄ MODE, ⇧ SHFT, ✗ CL, ⏻ ON. Returns the screen once the machine waits again.
    pub fn types(&mut self, keys: &str) -> String {
        for character in keys.chars() {
            self.0.press(match character {
                '⏎' => Key::Enter,
                '⇄' => Key::Mode,
                '⇧' => Key::Shift,
                '✗' => Key::Clear,
                '⏻' => Key::On,
                '↑' => Key::Up,
                '↓' => Key::Down,
                '◀' => Key::Left,
                '▶' => Key::Right,
                _ => Key::from_char(character).unwrap(),
            });
            for _ in 0..100 {
                if self.0.run(100) == Stop::Idle {
                    break;
                }
            }
        }
        self.0.screen().to_string().trim().to_owned()
    }

    #[track_caller]
    pub fn sees(&mut self, steps: &[(&str, &str)]) {
        for (keys, screen) in steps {
            assert_eq!(self.types(keys), *screen, "after {keys}");
        }
    }
}
