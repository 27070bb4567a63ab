//! The front end with the whole machine in a window.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::{InputCallback, MouseButton, MouseMode, Window, WindowOptions};

use super::console::Input;
use super::{Console, Exit};
use crate::host::{Failure, Pace, Signals};
use crate::machine::Key;
use crate::render::{Gesture, Scene};

/// The mouse is polled, so this is also the shortest click that is sure to count.
const FRAME: Duration = Duration::from_millis(16);
/// minifb does not say when the window is uncovered, so it is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);
const KEY_FLASH: Duration = Duration::from_millis(110);
const REPEAT_DELAY: Duration = Duration::from_millis(450);
const REPEAT_INTERVAL: Duration = Duration::from_millis(90);

/// Takes keys from minifb's callbacks, since polling loses the fast ones.
struct Keyboard(Sender<Input>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let input = match char::from_u32(code) {
            // ENTER itself comes as a key, and as a carriage return that is ignored.
            Some('\n') => Some(Input::Key(Key::Enter)),
            Some(control @ '\u{1}'..='\u{1A}') => {
                Input::with_control(char::from(control as u8 - 1 + b'a'))
            }
            // macOS reports its function keys as private characters.
            Some('\u{F700}'..='\u{F8FF}') => None,
            character => {
                character.filter(|character| !character.is_control()).map(Input::Character)
            }
        };
        input.map(|input| self.0.send(input));
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        let input = if is_down {
            translate(key)
        } else {
            (key == minifb::Key::Up).then_some(Input::Key(Key::Release))
        };
        input.map(|input| self.0.send(input));
    }
}

fn translate(key: minifb::Key) -> Option<Input> {
    use minifb::Key as Host;
    const FUNCTION_KEYS: [Host; 9] =
        [Host::F1, Host::F2, Host::F3, Host::F4, Host::F5, Host::F6, Host::F7, Host::F8, Host::F9];
    Some(Input::Key(match key {
        Host::Enter | Host::NumPadEnter => Key::Enter,
        Host::Tab => Key::Mode,
        Host::Escape => Key::On,
        Host::Up => Key::Up,
        Host::Down => Key::Down,
        Host::Left => Key::Left,
        Host::Right => Key::Right,
        Host::Insert => Key::Insert,
        Host::Delete => Key::Delete,
        Host::Backspace => Key::Backspace,
        Host::PageUp => return Some(Input::Select(-1)),
        Host::PageDown => return Some(Input::Select(1)),
        _ => {
            return (1..)
                .zip(FUNCTION_KEYS)
                .find(|&(_, host)| host == key)
                .map(|(number, _)| Input::Function(number));
        }
    }))
}

pub(super) struct Frame {
    window: Window,
    scene: Scene,
    pixels: Vec<u32>,
    keys: Receiver<Input>,
    /// The cap that shows as down, and until when.
    pressed: Option<(Key, Instant)>,
    /// While the button is down: the key under it, if any, and when that next repeats.
    click: Option<Option<(Key, Instant)>>,
}

impl Frame {
    pub fn open(console: &Console) -> Result<Self, Failure> {
        let unavailable = |cause: &dyn std::fmt::Display| {
            Failure::Unusable(format!("cannot open a window ({cause}): use --ui terminal"))
        };
        let is_unset = |name: &str| std::env::var_os(name).is_none_or(|value| value.is_empty());
        if cfg!(all(unix, not(target_os = "macos")))
            && is_unset("DISPLAY")
            && is_unset("WAYLAND_DISPLAY")
        {
            return Err(unavailable(&"there is no display"));
        }
        let scene = console.scene()?;
        let (width, height) = scene.size();
        let name = console.session.debugger.listing().notes.title.as_ref();
        let title = name.map_or("PC-1211".into(), |name| format!("{name} - PC-1211"));
        let mut window = Window::new(&title, width, height, WindowOptions::default())
            .map_err(|error| unavailable(&error))?;
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Keyboard(sender)));
        window.set_target_fps(0);
        Ok(Self { window, scene, pixels: Vec::new(), keys, pressed: None, click: None })
    }

    pub fn run(mut self, console: &mut Console, signals: &Signals) -> Result<Exit, Failure> {
        let opened = Instant::now();
        let (mut presented, mut was_idle) = (None, false);
        while self.window.is_open() && console.exit.is_none() && !signals.is_terminated() {
            let now = Instant::now();
            let mut inputs: Vec<Input> = self.keys.try_iter().collect();
            inputs.extend(self.poll_mouse(now));
            inputs.extend(signals.take_interrupt().then_some(Input::Interrupt));
            let is_lively = !inputs.is_empty() || self.pressed.is_some() || !was_idle;
            self.show_presses(&inputs, now);
            console.take_all(inputs)?;

            let beat = now.duration_since(opened).as_millis() / REFRESH.as_millis();
            let is_due = presented != Some(beat);
            let pace = if is_lively || is_due { console.pump()? } else { Pace::AfterInput };
            let pressed = self.pressed.map(|(key, _)| key);
            let has_changed = (is_lively || is_due)
                && self.scene.draw(&console.view(), pressed, beat.is_multiple_of(2));
            self.present(has_changed, is_due)?;
            (presented, was_idle) = (Some(beat), pace == Pace::AfterInput);
            std::thread::sleep(match pace {
                Pace::AtOnce => Duration::ZERO,
                Pace::At(deadline) => deadline.saturating_duration_since(Instant::now()).min(FRAME),
                Pace::AfterInput => FRAME,
            });
        }
        Ok(console.exit.unwrap_or(if signals.is_terminated() {
            Exit::Interrupted
        } else {
            console.verdict()
        }))
    }

    fn present(&mut self, has_changed: bool, is_due: bool) -> Result<(), Failure> {
        if has_changed {
            self.pixels.clear();
            self.pixels.extend(self.scene.pixels());
        }
        if !has_changed && !is_due {
            self.window.update();
            return Ok(());
        }
        let (width, height) = self.scene.size();
        let lost = |error| Failure::Unusable(format!("the window is lost: {error}"));
        self.window.update_with_buffer(&self.pixels, width, height).map_err(lost)
    }

    fn poll_mouse(&mut self, now: Instant) -> Option<Input> {
        if !self.window.get_mouse_down(MouseButton::Left) {
            let was_up_arrow = matches!(self.click.take(), Some(Some((Key::Up, _))));
            let wheel = self
                .window
                .get_scroll_wheel()
                .map(|(_, turned)| Input::Select(if turned > 0.0 { -1 } else { 1 }));
            return was_up_arrow.then_some(Input::Key(Key::Release)).or(wheel);
        }
        match &mut self.click {
            Some(Some((key, repeat))) => {
                self.pressed = Some((*key, now + FRAME));
                let repeats =
                    matches!(key, Key::Up | Key::Down | Key::Left | Key::Right) && now >= *repeat;
                repeats.then(|| {
                    *repeat = now + REPEAT_INTERVAL;
                    Input::Key(*key)
                })
            }
            Some(None) => None,
            None => {
                self.click = Some(None);
                match self.scene.gesture_at(self.window.get_mouse_pos(MouseMode::Discard)?)? {
                    Gesture::Press(key) => {
                        self.click = Some(Some((key, now + REPEAT_DELAY)));
                        Some(Input::Key(key))
                    }
                    Gesture::Toggle(clickable) => Some(Input::Click(clickable)),
                }
            }
        }
    }

    /// Typing pushes the caps down too.
    fn show_presses(&mut self, inputs: &[Input], now: Instant) {
        let latest = inputs.iter().rev().find_map(|input| match input {
            Input::Key(key) => Some(*key),
            Input::Character(character) => Key::from_char(*character),
            Input::Function(2) => Some(Key::Shift),
            Input::Function(3) => Some(Key::Clear),
            _ => None,
        });
        self.pressed = latest
            .map(|key| (key, now + KEY_FLASH))
            .or(self.pressed.filter(|&(_, until)| until > now));
    }
}
