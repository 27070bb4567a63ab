//! Weighs the evidence on whether one row goes on with the line above it.

use super::Doubt;
use super::breaks::{self, Break, BreakSite};
use super::layout::Layout;
use super::piece::MeasuredRow;
use super::reading::{self, MAX_PIECES, Reading};
use super::strip::{NUMBER_COLUMNS, SHARP_INDENT, USUAL_WIDTHS};
use crate::computer::charset::Code;
use crate::computer::memory::LineNumber;

/// A remark on a strip is not expected to end a row in more spaces than this.
const MOST_SPACES: usize = 4;

/// The rows of one line, or one row that is no line.
pub(super) struct RowGroup<'file> {
    pub pieces: &'file [MeasuredRow<'file>],
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JoinVerdict {
    Join,
    ProbablyJoin,
    ProbablyApart,
    Apart,
}

impl JoinVerdict {
    fn join(is_certain: bool) -> Self {
        if is_certain { Self::Join } else { Self::ProbablyJoin }
    }

    fn apart(is_certain: bool) -> Self {
        if is_certain { Self::Apart } else { Self::ProbablyApart }
    }
}

/// Whether one row goes on with the line above it.
pub(super) struct JoinQuestion<'file, 'layout> {
    /// From the first row of that line to the end of the file.
    pieces: &'file [MeasuredRow<'file>],
    /// How many rows the line has so far, and so the index of the row in question.
    length: usize,
    /// The number of that line.
    number: LineNumber,
    /// The break that there would be above the row.
    at: Break<'file>,
    layout: &'layout Layout,
}

impl<'file, 'layout> JoinQuestion<'file, 'layout> {
    /// `None` if there is no line above that could go on.
    pub fn about(
        pieces: &'file [MeasuredRow<'file>],
        length: usize,
        layout: &'layout Layout,
    ) -> Option<Self> {
        let number = pieces[0].number.filter(|_| length < MAX_PIECES)?;
        let at = breaks::between(&pieces[..=length]).pop().filter(|at| !at.below.is_cut_off)?;
        Some(Self { pieces, length, number, at, layout })
    }

    fn row(&self) -> &'file MeasuredRow<'file> {
        self.at.below
    }

    pub fn verdict(
        &self,
        earlier: &[RowGroup<'_>],
        is_jumped_to: impl FnOnce(LineNumber) -> bool,
    ) -> JoinVerdict {
        let row = self.row();
        if reading::is_sentence(&self.pieces[..=self.length]) && !self.closes_quote() {
            return JoinVerdict::Apart;
        }
        if let Some(size) = row.size.filter(|_| self.length + 1 == self.pieces.len()) {
            return self.verdict_on_size(size, earlier);
        }
        match row.number {
            Some(number) if row.looks_like_line => self.verdict_on_line(number, is_jumped_to),
            _ if self.at.place == BreakSite::InText => self.verdict_on_text(),
            _ => self.verdict_on_code(),
        }
    }

    /// A row that does not start as a line does, after one that ends outside text.
    fn verdict_on_code(&self) -> JoinVerdict {
        let row = self.row();
        let above = self.above();
        let is_above_sound = above.is_sound();
        let is_joined_sound = self.joined().is_sound();
        let is_title = row.may_be_title() && is_above_sound;
        if (is_title || row.starts_anew) && !is_joined_sound {
            return JoinVerdict::Apart;
        }
        let has_words = is_title && self.joined().has_words_in(self.length);
        if self.is_at_known_break() && (self.is_indented() || !has_words) {
            return JoinVerdict::Join;
        }
        let makes_long_product = self.at.place == BreakSite::InExpression && !self.is_at_break();
        if has_words || (is_title && makes_long_product) {
            return JoinVerdict::Apart;
        }
        if self.is_indented() {
            return JoinVerdict::Join;
        }
        if is_joined_sound && !is_above_sound {
            return JoinVerdict::Join;
        }
        // A slip leaves its row short, on a strip whose later rows are typed flush left too.
        let is_on_flush_strip = self.layout.is_known && !self.strip_has_indent();
        let starts_with_sign = row.first_token().is_some_and(|(code, _)| {
            !code.is_letter() && !code.is_digit() && !code.opens_statement()
        });
        let follows_on = self.is_at_break() || starts_with_sign || above.ends_in_colon();
        if (is_joined_sound && follows_on) || (is_on_flush_strip && !is_title) {
            JoinVerdict::join(self.is_at_known_break())
        } else {
            JoinVerdict::Apart
        }
    }

    /// A row that does not start as a line does, after one that ends inside quotes or a REM.
    fn verdict_on_text(&self) -> JoinVerdict {
        if self.closes_quote() && (self.joined().is_sound() || self.is_indented()) {
            return JoinVerdict::Join;
        }
        if self.is_at_break() && !self.row().starts_anew {
            return JoinVerdict::join(self.layout.is_known && self.is_indented());
        }
        let is_typed_as_rest = match self.layout.strip {
            Some(strip) if self.layout.is_known => {
                let has_little_room =
                    strip.room_at(&self.at).is_some_and(|room| room <= MOST_SPACES);
                strip.allows(&self.at)
                    && (self.closes_quote() || (self.is_indented() && has_little_room))
            }
            _ => self.is_indented() && self.is_row_above_long(),
        };
        if is_typed_as_rest { JoinVerdict::ProbablyJoin } else { JoinVerdict::Apart }
    }

    /// A row that starts as line `number` would.
    fn verdict_on_line(
        &self,
        number: LineNumber,
        is_jumped_to: impl FnOnce(LineNumber) -> bool,
    ) -> JoinVerdict {
        let row = self.row();
        let is_indented = self.is_indented();
        let is_at_break = self.is_at_break();
        let is_out_of_order = self.is_out_of_order(number);
        if !is_out_of_order && self.is_ordinary_line() {
            return JoinVerdict::Apart;
        }
        if is_indented && self.is_at_known_break() {
            return JoinVerdict::Join;
        }
        let is_unlike_lines = self.is_unlike_other_lines();
        let may_follow_text = self.at.place == BreakSite::InText && self.layout.is_wrapped;
        if !(is_indented || is_at_break || row.has_colon || is_out_of_order || may_follow_text) {
            return JoinVerdict::Apart;
        }
        let is_unfinished = !self.above().is_sound() || self.closes_quote();
        let is_sound_alone = Reading::of(&self.pieces[self.length..self.reach()]).is_sound();
        let signs = [is_out_of_order, is_unlike_lines, is_unfinished, !is_sound_alone];
        let signs = signs.into_iter().filter(|&is_seen| is_seen).count();
        let is_off_the_tens =
            self.number.get().is_multiple_of(10) && !number.get().is_multiple_of(10);

        if !self.joined().is_sound() {
            // There is a slip in these rows, however they are read.
            let has_slip = is_unfinished || !is_sound_alone;
            let is_misplaced = is_indented || is_out_of_order || is_unlike_lines;
            let is_rest = has_slip && is_misplaced && (is_at_break || (is_indented && signs > 1));
            return if is_rest { JoinVerdict::ProbablyJoin } else { JoinVerdict::Apart };
        }
        if is_indented {
            let has_sharps_indent =
                self.pieces[0].number_end() == NUMBER_COLUMNS && row.indent() == SHARP_INDENT;
            return match (is_unfinished || !is_sound_alone, row.has_colon) {
                (true, _) => JoinVerdict::Join,
                (false, true) if signs > 0 => JoinVerdict::Join,
                (false, true) if has_sharps_indent || is_off_the_tens => JoinVerdict::ProbablyJoin,
                // People indent the lines of a loop.
                (false, _) => JoinVerdict::apart(!row.has_colon && !is_at_break),
            };
        }
        if !is_at_break {
            return match signs {
                // The listing may be a strip of some width that we do not expect.
                _ if !is_unfinished => JoinVerdict::apart(
                    !(row.has_colon && is_out_of_order && self.is_row_above_longest()),
                ),
                1 if row.has_colon && is_off_the_tens => JoinVerdict::ProbablyJoin,
                1 => JoinVerdict::apart(!row.has_colon && !self.closes_quote()),
                _ => JoinVerdict::ProbablyJoin,
            };
        }
        match signs {
            0 => JoinVerdict::apart(is_jumped_to(number)),
            // Lines may be typed in any order, and nothing else in this file is wrapped.
            1 if !is_unfinished && is_sound_alone && !self.layout.is_wrapped => {
                JoinVerdict::ProbablyApart
            }
            1 => JoinVerdict::join(is_unlike_lines && self.layout.is_known),
            _ => JoinVerdict::Join,
        }
    }

    /// The last row of all, which is only a number.
    fn verdict_on_size(&self, size: usize, earlier: &[RowGroup<'_>]) -> JoinVerdict {
        let joined = self.joined();
        let is_after_gap = self.row().blanks_above > 0 && !self.layout.is_double_spaced;
        if !self.above().is_sound() && joined.is_sound() {
            return JoinVerdict::Join;
        }
        if !joined.is_sound() {
            // A jump to such as line 1335 is no sign that the typist meant none.
            return JoinVerdict::apart(!joined.parses() || self.layout.is_known);
        }
        let steps: usize = earlier.iter().map(|group| Reading::of(group.pieces).steps()).sum();
        let is_near_size = 10 * steps.abs_diff(size) <= steps;
        let is_at_break = self.is_at_break();
        if !is_at_break && self.layout.is_known {
            JoinVerdict::Apart
        } else if is_near_size || is_after_gap || !(is_at_break || self.is_indented()) {
            JoinVerdict::ProbablyApart
        } else {
            JoinVerdict::join(is_at_break && self.is_indented())
        }
    }

    pub fn doubt(&self, verdict: JoinVerdict) -> Option<Doubt> {
        let row = self.row().row.number;
        let line = self.number;
        let is_size = self.row().size.is_some();
        let message = match verdict {
            JoinVerdict::Join | JoinVerdict::Apart => return None,
            JoinVerdict::ProbablyJoin => format!(
                "row {row} is joined to line {line}, though it may not belong there: \
                 if it is a line, type it like the others; if it is a comment, start it with '"
            ),
            JoinVerdict::ProbablyApart if is_size => format!(
                "row {row} is taken for the program's size, but could be the end of line {line}: \
                 if it is, join the two rows yourself"
            ),
            JoinVerdict::ProbablyApart => format!(
                "row {row} is read as a line of its own, but could be the rest of line {line}: \
                 if it is, join the two rows yourself"
            ),
        };
        Some(Doubt { row: self.row().index, is_at_end: false, message })
    }

    fn above(&self) -> Reading {
        Reading::of(&self.pieces[..self.length])
    }

    /// The line with the row, and with the rows that plainly follow that.
    fn joined(&self) -> Reading {
        Reading::of(&self.pieces[..self.reach()])
    }

    /// The index after the last row that seems to go with the row in question.
    fn reach(&self) -> usize {
        let most = self.pieces.len().min(self.length + MAX_PIECES);
        let mut end = self.length + 1;
        while end < most && self.seems_to_go_on(end) {
            end += 1;
        }
        end
    }

    fn seems_to_go_on(&self, index: usize) -> bool {
        let piece = &self.pieces[index];
        let so_far = Reading::of(&self.pieces[..index]);
        let is_wanted = !so_far.is_sound() || so_far.ends_in_quotes();
        let is_at_break = breaks::between(&self.pieces[..=index])
            .last()
            .is_some_and(|at| self.layout.strip.is_some_and(|strip| strip.allows(at)));
        let is_placed_as_rest = is_at_break || piece.indent() > self.pieces[0].number_end();
        is_wanted && !piece.is_cut_off && (!piece.looks_like_line || is_placed_as_rest)
    }

    /// Whether the line above leaves a quote open, which these rows then close.
    fn closes_quote(&self) -> bool {
        self.above().ends_in_quotes() && !self.joined().ends_in_quotes()
    }

    /// Whether the row starts further right than a line's number could.
    fn is_indented(&self) -> bool {
        let [first, row] = [&self.pieces[0], self.row()];
        let is_a_margin =
            self.layout.is_wrapped && self.layout.strip.is_some() && !self.strip_has_indent();
        let is_past_numbers = match row.digits {
            0 => true,
            // Numbers that are set flush right end in one column.
            _ => {
                row.indent() >= first.number_end()
                    || (!row.looks_like_line && row.number_end() > first.number_end())
            }
        };
        row.indent() > first.indent() && is_past_numbers && !is_a_margin
    }

    fn strip_has_indent(&self) -> bool {
        self.layout.strip.is_some_and(|strip| strip.indent > strip.margin)
    }

    /// Whether the printer would have wrapped here. Text seldom ends a row in several spaces.
    fn is_at_break(&self) -> bool {
        self.layout.strip.is_some_and(|strip| {
            let spaces = 1 + self.at.above.row.trailing_spaces;
            let is_full = strip.room_at(&self.at).is_some_and(|room| room <= spaces);
            let is_in_text = self.at.place == BreakSite::InText;
            strip.allows(&self.at)
                && strip.room_after(self.row(), false).is_some()
                && (!is_in_text || is_full || self.closes_quote())
        })
    }

    fn is_at_known_break(&self) -> bool {
        self.layout.is_known && self.is_at_break()
    }

    /// Whether a typesetter would have had little room for the row's first word in the row above.
    fn is_row_above_long(&self) -> bool {
        let above = self.at.above;
        let word = self.row().typed.iter().take_while(|&&code| code != Code::SPACE).count();
        4 * (above.indent() + above.typed.len() + 1 + word) > 3 * self.layout.longest
    }

    /// Whether the row is written as `20 PRINT A`, like the line above, and both are whole.
    fn is_ordinary_line(&self) -> bool {
        let has_space =
            |piece: &MeasuredRow<'_>| piece.typed.get(piece.digits) == Some(&Code::SPACE);
        has_space(&self.pieces[0])
            && has_space(self.row())
            && (self.is_indented() || self.is_at_break())
            && self.above().is_sound()
            && !self.closes_quote()
            && Reading::of(&self.pieces[self.length..=self.length]).is_sound()
    }

    fn is_row_above_longest(&self) -> bool {
        let above = self.at.above;
        self.layout.longest > USUAL_WIDTHS[0]
            && above.indent() + above.typed.len() == self.layout.longest
    }

    fn is_out_of_order(&self, number: LineNumber) -> bool {
        let later = self.pieces[self.length + 1..]
            .iter()
            .take(MAX_PIECES)
            .take_while(|piece| !piece.is_cut_off);
        let mut lines =
            later.filter(|piece| piece.looks_like_line).filter_map(|piece| piece.number);
        number <= self.number
            || lines.next().is_some_and(|next| next > self.number && next <= number)
    }

    /// Whether the row's number is written otherwise than those of the other lines.
    fn is_unlike_other_lines(&self) -> bool {
        let [first, row] = [&self.pieces[0], self.row()];
        row.has_colon != self.layout.has_colons
            || (self.layout.is_flush_right && row.number_end() != first.number_end())
            || (row.text.starts_with('0') && !first.text.starts_with('0'))
    }
}
