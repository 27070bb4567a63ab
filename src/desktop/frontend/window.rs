//! The front end with the whole machine in a window.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::{InputCallback, MouseButton, MouseMode, Window, WindowOptions};

use super::keyboard::{Keyboard, System, WindowKey};
use super::wheel::Wheel;
use super::{native, poll_outcome};
use crate::computer::machine::Key;
use crate::desktop::host::{self, Driver, HostError, Signals};
use crate::render::Scene;
use crate::workbench::session::keymap::{self, Binding};
use crate::workbench::session::{Action, Outcome, Pace};

/// The mouse is polled, so this is also the shortest click that is sure to count.
const FRAME: Duration = Duration::from_millis(16);
/// minifb does not say when the window is uncovered, so the picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);
const KEY_FLASH: Duration = Duration::from_millis(110);
const REPEAT_DELAY: Duration = Duration::from_millis(450);
const REPEAT_INTERVAL: Duration = Duration::from_millis(90);

/// Takes keys from minifb's callbacks, since polling loses fast key presses.
struct KeyListener(Sender<WindowKey>);

impl KeyListener {
    fn send(&self, input: WindowKey) {
        // Sending fails only once the window is being closed.
        let _ = self.0.send(input);
    }
}

impl InputCallback for KeyListener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.send(WindowKey::Character(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.send(match is_down {
            true if native::asks_to_close(key) => WindowKey::Close,
            true => WindowKey::Down(key),
            false => WindowKey::Up(key),
        });
    }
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
    /// The button went down on something other than a key.
    Down,
    OnKey {
        key: Key,
        repeats_at: Instant,
    },
}

pub(super) struct MachineWindow {
    window: Window,
    scene: Scene,
    /// The scene as minifb takes it.
    pixels: Vec<u32>,
    inputs: Receiver<WindowKey>,
    keyboard: Keyboard,
    /// What minifb last said about the focus.
    focus: bool,
    pressed: Option<Pressed>,
    button: Button,
    wheel: Wheel,
    /// Whether the person has been told that a font is missing.
    has_named_missing_font: bool,
}

impl MachineWindow {
    pub fn open(driver: &Driver, scale: f32) -> Result<Self, HostError> {
        let unavailable = |cause: &dyn std::fmt::Display| {
            HostError::Unusable(format!("cannot open a window ({cause}): use --ui terminal"))
        };
        if let Some(cause) = host::missing_display() {
            return Err(unavailable(&cause));
        }
        let scene = host::scene_for(&driver.view(), scale)?;
        let (width, height) = scene.size();
        let name = driver.session().listing().notes.title.as_ref();
        let title = name.map_or("PC-1211".into(), |name| format!("{name} - PC-1211"));
        #[cfg(target_os = "linux")]
        native::use_unicode_dead_keys();
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let mut window =
            Window::new(&title, width, height, options).map_err(|error| unavailable(&error))?;
        #[cfg(target_os = "macos")]
        native::remove_menu();
        let (sender, inputs) = mpsc::channel();
        window.set_input_callback(Box::new(KeyListener(sender)));
        window.set_target_fps(0);
        Ok(Self {
            window,
            scene,
            pixels: Vec::new(),
            inputs,
            keyboard: Keyboard::new(System::THIS),
            focus: false,
            pressed: None,
            button: Button::Up,
            wheel: Wheel::default(),
            has_named_missing_font: false,
        })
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
            let mut actions = self.poll_keyboard();
            actions.extend(self.poll_mouse(now));
            let beat = driver.now().as_millis() / REFRESH.as_millis();
            let old_size = self.scene.size();
            self.scene.resize(self.window.get_size());
            let is_due = presented_beat != Some(beat) || self.scene.size() != old_size;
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
            if !self.has_named_missing_font
                && let Some(notice) = host::font_notice(&self.scene)
            {
                self.has_named_missing_font = true;
                driver.act(Action::Notice(notice))?;
            }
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

    fn poll_keyboard(&mut self) -> Vec<Action> {
        // Only a change is of use, since minifb has the answer upside down on macOS.
        let focus = self.window.is_active();
        if std::mem::replace(&mut self.focus, focus) != focus {
            self.keyboard.forget_keys();
        }
        self.inputs.try_iter().flat_map(|input| self.keyboard.translate(input)).collect()
    }

    fn poll_mouse(&mut self, now: Instant) -> Option<Action> {
        if !self.window.get_mouse_down(MouseButton::Left) {
            let released = std::mem::replace(&mut self.button, Button::Up);
            if let Button::OnKey { key: Key::Up, .. } = released {
                return Some(Action::Press(Key::Release));
            }
            let (_, turned) = self.window.get_scroll_wheel()?;
            return self.wheel.turn(turned, now).map(Action::Key);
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
