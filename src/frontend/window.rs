//! The front end with the whole machine in a window.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::{InputCallback, MouseButton, MouseMode, Window, WindowOptions};

use super::poll_outcome;
use crate::host::{self, Driver, HostError, Signals};
use crate::machine::Key;
use crate::render::Scene;
use crate::session::keymap::{self, Binding};
use crate::session::{Action, HostKey, Outcome, Pace};

/// The mouse is polled, so this is also the shortest click that is sure to count.
const FRAME: Duration = Duration::from_millis(16);
/// minifb does not say when the window is uncovered, so it is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);
const KEY_FLASH: Duration = Duration::from_millis(110);
const REPEAT_DELAY: Duration = Duration::from_millis(450);
const REPEAT_INTERVAL: Duration = Duration::from_millis(90);

/// Takes keys from minifb's callbacks, since polling loses the fast ones.
struct Keyboard(Sender<Action>);

impl Keyboard {
    fn send(&self, action: Action) {
        // Sending fails only once the window is being closed.
        let _ = self.0.send(action);
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        match char::from_u32(code) {
            Some('\n') => self.send(Action::Key(HostKey::Enter)),
            // These come as keys too.
            Some('\r' | '\t' | '\u{8}') => {}
            Some(control @ '\u{1}'..='\u{1A}') => {
                self.send(Action::Key(HostKey::Control(char::from(control as u8 - 1 + b'a'))));
            }
            // macOS reports its function keys as private characters.
            Some('\u{F700}'..='\u{F8FF}') => {}
            Some(character) if !character.is_control() => self.send(Action::Character(character)),
            Some(_) | None => {}
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        match translate(key) {
            Some(key) if is_down => self.send(Action::Key(key)),
            Some(HostKey::Up) => self.send(Action::Press(Key::Release)),
            Some(_) | None => {}
        }
    }
}

fn translate(key: minifb::Key) -> Option<HostKey> {
    use minifb::Key as Code;
    Some(match key {
        Code::Enter | Code::NumPadEnter => HostKey::Enter,
        Code::Tab => HostKey::Tab,
        Code::Escape => HostKey::Escape,
        Code::Up => HostKey::Up,
        Code::Down => HostKey::Down,
        Code::Left => HostKey::Left,
        Code::Right => HostKey::Right,
        Code::Insert => HostKey::Insert,
        Code::Delete => HostKey::Delete,
        Code::Backspace => HostKey::Backspace,
        Code::PageUp => HostKey::PageUp,
        Code::PageDown => HostKey::PageDown,
        Code::F1 => HostKey::F1,
        Code::F2 => HostKey::F2,
        Code::F3 => HostKey::F3,
        Code::F4 => HostKey::F4,
        Code::F5 => HostKey::F5,
        Code::F6 => HostKey::F6,
        Code::F7 => HostKey::F7,
        Code::F8 => HostKey::F8,
        Code::F9 => HostKey::F9,
        _ => return None,
    })
}

/// A cap that shows as pushed in.
#[derive(Clone, Copy)]
struct Pressed {
    key: Key,
    until: Instant,
}

/// The left mouse button.
#[derive(Clone, Copy)]
enum Button {
    Up,
    /// It went down on something other than a key.
    Down,
    OnKey {
        key: Key,
        repeats_at: Instant,
    },
}

pub(super) struct Frame {
    window: Window,
    scene: Scene,
    /// The scene as minifb takes it.
    pixels: Vec<u32>,
    keys: Receiver<Action>,
    pressed: Option<Pressed>,
    button: Button,
}

impl Frame {
    pub fn open(driver: &Driver, scale: f32) -> Result<Self, HostError> {
        let unavailable = |cause: &dyn std::fmt::Display| {
            HostError::Unusable(format!("cannot open a window ({cause}): use --ui terminal"))
        };
        let is_unset = |name: &str| std::env::var_os(name).is_none_or(|value| value.is_empty());
        if cfg!(all(unix, not(target_os = "macos")))
            && is_unset("DISPLAY")
            && is_unset("WAYLAND_DISPLAY")
        {
            return Err(unavailable(&"there is no display"));
        }
        let scene = host::scene_for(&driver.view(), scale)?;
        let (width, height) = scene.size();
        let name = driver.session().listing().notes.title.as_ref();
        let title = name.map_or("PC-1211".into(), |name| format!("{name} - PC-1211"));
        let mut window = Window::new(&title, width, height, WindowOptions::default())
            .map_err(|error| unavailable(&error))?;
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Keyboard(sender)));
        window.set_target_fps(0);
        Ok(Self { window, scene, pixels: Vec::new(), keys, pressed: None, button: Button::Up })
    }

    pub fn run(mut self, driver: &mut Driver, signals: &Signals) -> Result<Outcome, HostError> {
        // Which half second was last sent to the window. The cursor blinks with it.
        let mut presented_beat = None;
        let mut pace = Pace::AtOnce;
        loop {
            if !self.window.is_open() {
                driver.act(Action::Leave)?;
            }
            if let Some(outcome) = poll_outcome(driver, signals)? {
                return Ok(outcome);
            }
            let now = Instant::now();
            let mut actions: Vec<Action> = self.keys.try_iter().collect();
            actions.extend(self.poll_mouse(now));
            let beat = driver.now().as_millis() / REFRESH.as_millis();
            let is_due = presented_beat != Some(beat);
            let is_lively =
                !actions.is_empty() || self.pressed.is_some() || pace != Pace::AfterInput;
            self.show_presses(&actions, now);
            for action in actions {
                driver.act(action)?;
            }

            let mut has_changed = false;
            if is_lively || is_due {
                pace = driver.work()?;
                let pressed = self.pressed.map(|pressed| pressed.key);
                has_changed = self.scene.draw(&driver.view(), pressed, beat.is_multiple_of(2));
            }
            self.present(has_changed, is_due)?;
            presented_beat = Some(beat);
            std::thread::sleep(pace.sleep(driver.now(), FRAME));
        }
    }

    fn present(&mut self, has_changed: bool, is_due: bool) -> Result<(), HostError> {
        if has_changed {
            self.pixels.clear();
            self.pixels.extend(self.scene.pixels());
        }
        if !has_changed && !is_due {
            self.window.update();
            return Ok(());
        }
        let (width, height) = self.scene.size();
        let lost = |error| HostError::Unusable(format!("the window is lost: {error}"));
        self.window.update_with_buffer(&self.pixels, width, height).map_err(lost)
    }

    fn poll_mouse(&mut self, now: Instant) -> Option<Action> {
        if !self.window.get_mouse_down(MouseButton::Left) {
            let released = std::mem::replace(&mut self.button, Button::Up);
            if let Button::OnKey { key: Key::Up, .. } = released {
                return Some(Action::Press(Key::Release));
            }
            let (_, turned) = self.window.get_scroll_wheel()?;
            return Some(Action::Key(if turned > 0.0 {
                HostKey::PageUp
            } else {
                HostKey::PageDown
            }));
        }
        match self.button {
            Button::Up => {
                self.button = Button::Down;
                let action =
                    self.scene.action_at(self.window.get_mouse_pos(MouseMode::Discard)?)?;
                if let Action::Press(key) = action {
                    self.button = Button::OnKey { key, repeats_at: now + REPEAT_DELAY };
                }
                Some(action)
            }
            Button::Down => None,
            Button::OnKey { key, repeats_at } => {
                self.pressed = Some(Pressed { key, until: now + FRAME });
                let is_arrow = matches!(key, Key::Up | Key::Down | Key::Left | Key::Right);
                if !is_arrow || now < repeats_at {
                    return None;
                }
                self.button = Button::OnKey { key, repeats_at: now + REPEAT_INTERVAL };
                Some(Action::Press(key))
            }
        }
    }

    /// Typing pushes the caps down too.
    fn show_presses(&mut self, actions: &[Action], now: Instant) {
        let latest = actions.iter().rev().find_map(|action| match *action {
            Action::Press(key) => Some(key),
            Action::Character(character) => Key::from_char(character),
            Action::Key(key) if let Some(Binding::Press(key)) = keymap::binding(key, false) => {
                Some(key)
            }
            _ => None,
        });
        self.pressed = match latest {
            Some(key) => Some(Pressed { key, until: now + KEY_FLASH }),
            None => self.pressed.filter(|pressed| pressed.until > now),
        };
    }
}
