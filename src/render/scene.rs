//! The window's picture: the machine above its panel, or the display above the inspector or the help.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::widgets::{Clear, Widget as _};
use tiny_skia::Pixmap;

use super::board_picture::BoardPicture;
use super::canvas::{Area, Canvas, Placement, colour};
use super::geometry::Geometry;
use super::grid::{BACKGROUND, TextGrid};
use super::panel_layout::Look;
use super::surfaces::{self, Surface, Surfaces};
use super::{FontSource, Hotspots, View, dots, faceplate, help, hotspots, inspector, panel};
use crate::computer::machine::{Key, Lcd};
use crate::computer::memory::Model;
use crate::workbench::session::{Action, Caption};

/// The text cells that the inspector leaves for the display.
const INSPECTOR_LCD: Size = Size::new(80, 5);

/// All that a picture depends on.
#[derive(PartialEq)]
struct Contents {
    lcd: Lcd,
    cursor_lit: bool,
    pressed: Option<Key>,
    template: Vec<Caption>,
    text: Buffer,
    surfaces: Surfaces,
    board: Option<BoardPicture>,
    layout: SceneKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SceneKind {
    Machine,
    Inspector,
    Help,
}

pub struct Scene {
    /// The scale of the window's default size.
    scale: f32,
    model: Model,
    geometry: Geometry,
    grid: TextGrid,
    /// The faceplate is costly and never changes, so it is drawn once for each size.
    backdrop: Option<Pixmap>,
    picture: Pixmap,
    shown: Option<Contents>,
    hotspots: Hotspots,
}

impl Scene {
    /// `None` if the scale leaves no pixels.
    pub fn new(scale: f32, model: Model) -> Option<Self> {
        let (width, height) = Geometry::default_size(scale);
        let geometry = Geometry::new(scale, (width, height));
        Some(Self {
            scale,
            model,
            geometry,
            grid: TextGrid::new(geometry.text_scale),
            backdrop: None,
            picture: Pixmap::new(width, height)?,
            shown: None,
            hotspots: Hotspots::new(),
        })
    }

    /// Sets the size of the next `draw`. An empty size, as of a hidden window, is ignored.
    pub fn resize(&mut self, (width, height): (usize, usize)) {
        if (width, height) != self.size()
            && let Some(picture) = Pixmap::new(width as u32, height as u32)
        {
            self.geometry = Geometry::new(self.scale, (picture.width(), picture.height()));
            self.grid.set_scale(self.geometry.text_scale);
            self.picture = picture;
            self.backdrop = None;
            self.shown = None;
        }
    }

    pub fn set_font_source(&mut self, source: Box<dyn FontSource>) {
        self.grid.glyphs.source = Some(source);
    }

    /// One of the characters that have been drawn as boxes, for want of a font.
    pub fn missing_character(&self) -> Option<char> {
        self.grid.glyphs.missing.first().copied()
    }

    pub fn size(&self) -> (usize, usize) {
        (self.picture.width() as usize, self.picture.height() as usize)
    }

    /// The pixels as `0RGB`.
    pub fn pixels(&self) -> impl Iterator<Item = u32> {
        let pixels = self.picture.pixels().iter();
        pixels.map(|pixel| u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]))
    }

    pub fn to_png(&self) -> Result<Vec<u8>, String> {
        self.picture.encode_png().map_err(|error| error.to_string())
    }

    /// Brings the picture up to date, and says whether that changed it.
    pub fn draw(&mut self, view: &View<'_>, pressed: Option<Key>, blink: bool) -> bool {
        let layout = match (view.shows_help, view.inspector) {
            (true, _) => SceneKind::Help,
            (false, Some(_)) => SceneKind::Inspector,
            (false, None) => SceneKind::Machine,
        };
        let mut text = Buffer::empty(self.text_area(layout));
        let mut board = None;
        let mut surfaces = Surfaces::new();
        self.hotspots.clear();
        match (layout, view.inspector) {
            (SceneKind::Help, _) => {
                let rows = [Length(INSPECTOR_LCD.height + 1), Fill(1)];
                let [_, rest] = Layout::vertical(rows).areas(text.area);
                help::draw(rest, &mut text, view);
                surfaces.push((rest, Surface::Card));
            }
            (_, Some(state)) => {
                (self.hotspots, surfaces) =
                    inspector::draw(&mut text, view, state, INSPECTOR_LCD, Look::Window);
            }
            (_, None) => {
                board = self.draw_panel(&mut text, view);
                surfaces = panel::surfaces(&text, view);
            }
        }
        let cursor_lit = blink && view.lcd.cursor.is_some_and(|cursor| cursor.blinks);
        let contents = Contents {
            lcd: view.lcd.clone(),
            cursor_lit,
            pressed,
            template: view.template.clone(),
            text,
            surfaces,
            board,
            layout,
        };
        let has_changed = self.shown.as_ref() != Some(&contents);
        if has_changed {
            self.paint(&contents);
            self.shown = Some(contents);
        }
        has_changed
    }

    /// Leaves the board's place empty, and returns what is to be painted there.
    fn draw_panel(&self, text: &mut Buffer, view: &View<'_>) -> Option<BoardPicture> {
        panel::draw(text.area, text, view, Look::Window);
        let (board, place) = panel::board(text.area, view, Look::Window)?;
        Clear.render(place, text);
        let (left, top) = self.text_origin(SceneKind::Machine);
        let (width, height) = self.grid.cell;
        let pixels = |cells: u16, size: i32| (i32::from(cells) * size) as f32;
        let room = Area::new(
            left as f32 + pixels(place.x, width),
            top as f32 + pixels(place.y, height),
            pixels(place.width, width),
            pixels(place.height, height),
        );
        Some(BoardPicture::new(board, room))
    }

    fn paint(&mut self, contents: &Contents) {
        let origin = self.text_origin(contents.layout);
        match contents.layout {
            SceneKind::Machine => self.paint_backdrop(),
            _ => self.picture.fill(colour(BACKGROUND, 1.0)),
        }
        let mut canvas = Canvas::new(&mut self.picture, self.geometry.case);
        if contents.layout == SceneKind::Machine {
            faceplate::draw_template(&mut canvas, &contents.template);
        } else {
            let glass = dots::GLASS.grown(1.0);
            let unit = (i32::from(INSPECTOR_LCD.width) * self.grid.cell.0) as f32 / glass.width;
            let origin = (
                origin.0 as f32 - glass.x * unit,
                origin.1 as f32 - glass.y * unit + 4.0 * self.geometry.text_scale,
            );
            canvas.placement = Placement { origin, unit };
            dots::draw_glass(&mut canvas);
        }
        dots::draw(&mut canvas, &contents.lcd, contents.cursor_lit);
        if let (SceneKind::Machine, Some(key)) = (contents.layout, contents.pressed) {
            faceplate::draw_pressed(&mut canvas, key);
        }
        surfaces::paint(&mut self.picture, &contents.surfaces, origin, self.grid.cell);
        self.grid.paint(&mut self.picture, &contents.text, origin);
        if let Some(board) = &contents.board {
            board.paint(&mut self.picture);
        }
    }

    fn paint_backdrop(&mut self) {
        if let Some(backdrop) = &self.backdrop {
            return self.picture.data_mut().copy_from_slice(backdrop.data());
        }
        self.picture.fill(colour(BACKGROUND, 1.0));
        let mut canvas = Canvas::new(&mut self.picture, self.geometry.case);
        faceplate::draw(&mut canvas, self.model);
        self.backdrop = Some(self.picture.clone());
    }

    fn text_origin(&self, layout: SceneKind) -> (i32, i32) {
        let top = match layout {
            SceneKind::Machine => self.geometry.panel_top,
            SceneKind::Inspector | SceneKind::Help => self.geometry.page_top,
        };
        (self.geometry.text_margin, top)
    }

    fn text_area(&self, layout: SceneKind) -> Rect {
        let (left, top) = self.text_origin(layout);
        let columns = (self.picture.width() as i32 - 2 * left) / self.grid.cell.0;
        let rows = (self.picture.height() as i32 - top - left / 3) / self.grid.cell.1;
        Rect::new(0, 0, columns.max(0) as u16, rows.max(0) as u16)
    }

    /// What a click does on a point of the picture as it was last drawn.
    pub fn action_at(&self, point: (f32, f32)) -> Option<Action> {
        let shown = self.shown.as_ref()?;
        let layout = shown.layout;
        if let Some(square) = shown.board.as_ref().and_then(|board| board.click_at(point)) {
            return Some(Action::Click(square));
        }
        if layout == SceneKind::Machine
            && let Some(key) = faceplate::key_at(self.geometry.case.to_units(point))
        {
            return Some(Action::Press(key));
        }
        let (left, top) = self.text_origin(layout);
        let index = |pixels: f32, start: i32, size: i32| {
            u16::try_from((pixels as i32 - start).div_euclid(size)).ok()
        };
        let position = Position::new(
            index(point.0, left, self.grid.cell.0)?,
            index(point.1, top, self.grid.cell.1)?,
        );
        hotspots::action_at(&self.hotspots, position)
    }
}
