//! Where each part of the panel goes.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::View;
use super::board::Board;
use crate::computer::basic::Screen;
use crate::computer::machine::PAPER_COLUMNS;

/// Below this width the instructions give way to a board.
const NARROWEST_TEXT: u16 = 16;
/// The cassette gives way before the instructions become narrower than this.
const COMFORTABLE_TEXT: u16 = 40;
const CASSETTE_WIDTH: u16 = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// Every row counts, and the cassette stands beside the display.
    Terminal,
    /// The parts lie on cards, which need room round them.
    Window,
}

/// A part that has no room gets an empty area.
pub(super) struct Areas {
    pub hint: Rect,
    /// For the cells of `' @show`.
    pub shown: Rect,
    pub status: Rect,
    /// The instructions, or in PRO mode the listing.
    pub text: Rect,
    pub board: Rect,
    pub screens: Rect,
    pub cassette: Rect,
    pub paper: Rect,
    pub keys: Rect,
}

impl Areas {
    pub fn of(area: Rect, view: &View<'_>, board: Option<&Board>, look: Look) -> Self {
        let is_window = look == Look::Window;
        let rows = [Length(1), Length(1), Fill(1), Length(is_window.into()), Length(1)];
        let [hint, second, body, _, keys] = Layout::vertical(rows).areas(area);
        let gap = if is_window { 3 } else { 2 };
        let take_right = |rest: &mut Rect, width: u16| {
            let [left, taken] = Layout::horizontal([Fill(1), Length(width)])
                .spacing(if width > 0 { gap } else { 0 })
                .areas(*rest);
            *rest = left;
            taken
        };
        let if_shown = |is_shown: bool, width: u16| if is_shown { width } else { 0 };

        let mut text = body;
        let paper = take_right(&mut text, if_shown(view.paper.is_some(), PAPER_COLUMNS as u16 + 2));
        let screens_width = if_shown(view.proof.is_none(), Screen::COLUMNS as u16);
        // Text cells are about twice as tall as wide, so this leaves room for squares that are square.
        let board_width = board.map_or(0, |board| {
            let tall =
                body.height * 9 / 4 * (board.columns() as u16 + 1) / board.text_size().height;
            board.text_size().width.max(tall.min(body.width / 3))
        });
        let wanted = COMFORTABLE_TEXT + board_width + screens_width + CASSETTE_WIDTH + 3 * gap;
        let has_cassette = is_window && view.cassette.is_some() && text.width >= wanted;
        let cassette = take_right(&mut text, if_shown(has_cassette, CASSETTE_WIDTH));
        let screens = take_right(&mut text, screens_width);
        let board = take_right(&mut text, board_width);
        if !board.is_empty() && text.width < NARROWEST_TEXT {
            text.width = 0;
        }
        let (shown, status) = if is_window { (hint, keys) } else { (second, second) };
        Self { hint, shown, status, text, board, screens, cassette, paper, keys }
    }
}
