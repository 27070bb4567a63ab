//! A printer's strip of paper: how many columns each row takes on it, and where a row must end.

use super::breaks::{Break, BreakSite};
use super::piece::MeasuredRow;

/// Sharp's printers set a line's number flush right in this many columns, before a colon.
pub(super) const NUMBER_COLUMNS: usize = 3;
/// They go on with a line in rows that are indented by this much.
pub(super) const SHARP_INDENT: usize = NUMBER_COLUMNS + 1;
/// The widths of the CE-122 and of Sharp's later printers.
pub(super) const USUAL_WIDTHS: [usize; 2] = [16, 24];

#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub width: usize,
    /// Whether it was printed in Sharp's columns, whatever indents were typed. If not, each row
    /// stood as it was typed.
    pub has_sharps_columns: bool,
    /// Whether `[PI]` counts as four columns, as in a text that was wrapped on a computer.
    pub counts_spellings: bool,
    /// The indent of the listing's leftmost row.
    pub margin: usize,
    /// The indent that the later rows of a line are typed with. Any more is the program's own.
    pub indent: usize,
    /// Whether a space at the start of a later row would have been typed.
    pub keeps_leading_spaces: bool,
}

impl Strip {
    /// How many spaces of the program's own a later row starts with.
    pub fn leading_spaces(&self, piece: &MeasuredRow<'_>) -> usize {
        piece.indent().saturating_sub(self.indent)
    }

    pub fn columns_before_later_rows(&self) -> usize {
        if self.has_sharps_columns { SHARP_INDENT } else { self.indent - self.margin }
    }

    /// How many columns are left at the end of a row. `None` if the row is too long.
    pub fn room_after(&self, piece: &MeasuredRow<'_>, is_first: bool) -> Option<usize> {
        let length =
            if self.counts_spellings { piece.text.chars().count() } else { piece.typed.len() };
        let start = match (self.has_sharps_columns, is_first) {
            (true, true) => NUMBER_COLUMNS.saturating_sub(piece.digits),
            (false, true) => piece.indent() - self.margin,
            (_, false) => self.columns_before_later_rows() + self.leading_spaces(piece),
        };
        self.width.checked_sub(start + length)
    }

    pub fn room_at(&self, at: &Break<'_>) -> Option<usize> {
        self.room_after(at.above, at.previous.is_none())
    }

    /// The most room that the printer would leave at a break outside text. It never splits a
    /// keyword in Sharp's columns, and it sets keywords off with spaces.
    pub fn most_room_at(&self, at: &Break<'_>) -> usize {
        let after_keyword = usize::from(at.place == BreakSite::AfterKeyword);
        let for_token = match at.below.first_token() {
            Some((code, width)) if code.is_keyword() => width + 1,
            Some(_) if self.counts_spellings && at.below.text.starts_with('[') => "[SQR".len(),
            Some((_, width)) => width - 1,
            None => 0,
        };
        after_keyword + for_token
    }

    /// Whether the row above a break may have begun with a space that was not typed.
    pub fn may_lack_leading_space(&self, at: &Break<'_>) -> bool {
        let has_space = |place| {
            matches!(place, BreakSite::InText | BreakSite::AfterKeyword | BreakSite::BeforeKeyword)
        };
        !self.keeps_leading_spaces && at.previous.is_some_and(has_space)
    }

    /// Whether this printer could have made the break.
    pub fn allows(&self, at: &Break<'_>) -> bool {
        let Some(room) = self.room_at(at) else { return false };
        if at.below.indent() < self.indent {
            return false;
        }
        let spaces_below = match at.place {
            BreakSite::InText => return true,
            BreakSite::AfterKeyword | BreakSite::BeforeKeyword => 1,
            BreakSite::InKeyword | BreakSite::AtPunctuation | BreakSite::InExpression => 0,
        };
        self.leading_spaces(at.below) <= spaces_below
            && room <= self.most_room_at(at) + usize::from(self.may_lack_leading_space(at))
    }
}
