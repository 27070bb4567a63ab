//! The ways that a listing may have been laid out, and how well a line's rows fit each.

use std::collections::BTreeSet;

use super::candidate::{Break, Candidate, Part, Site};
use super::cost::{self, Cost};
use super::row::{MeasuredRow, RowKind, commonest};
use crate::computer::machine::PAPER_COLUMNS;
use crate::computer::strip;

/// The widths of the CE-122 and of Sharp's later printers.
const USUAL_WIDTHS: [usize; 2] = [PAPER_COLUMNS, 24];
/// Any other width must show in the rows, twice at least.
const OTHER_WIDTHS: [usize; 3] = [20, 32, 40];
const NARROWEST_PAGE: usize = 16;
/// Spaces set a screen out in columns, so more than this at one break are no less likely.
const MOST_SPACES_COUNTED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Printer {
    /// Each line has one row.
    NotWrapped,
    /// Sharp's; see [`strip`]. Its columns do not depend on how the typist has spaced the rows.
    Strip,
    /// Cuts the text as typed wherever a row is full, as our own LIST once did.
    Cutter,
    /// Breaks at a space or a sign, before a word that does not fit.
    Typesetter,
}

#[derive(Clone, Copy)]
pub struct Layout {
    printer: Printer,
    width: usize,
    /// The indent of the listing's leftmost row.
    margin: usize,
    /// The indent of a line's later rows. Inside text, any more is the program's own.
    indent: usize,
    /// Whether later rows stand as far left as any.
    is_flush: bool,
    /// Whether a space at the start of a later row would have been typed.
    keeps_leading_spaces: bool,
    /// What choosing this layout costs, once for the file.
    pub cost: Cost,
}

/// How one break fits a layout.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub cost: Cost,
    /// How many spaces stood there.
    pub spaces: usize,
    /// Whether the layout leaves that number open.
    pub is_guess: bool,
}

impl Layout {
    pub const NOT_WRAPPED: Self = Self {
        printer: Printer::NotWrapped,
        width: usize::MAX,
        margin: 0,
        indent: 0,
        is_flush: true,
        keeps_leading_spaces: true,
        cost: 0,
    };

    /// The layouts worth trying. `full_rows` are those that seem to have a later row under them.
    pub fn all_for(rows: &[MeasuredRow<'_>], full_rows: &[&Part<'_>]) -> Vec<Self> {
        let mut layouts = vec![Self::NOT_WRAPPED];
        let Some(start) = rows.iter().position(MeasuredRow::is_line) else { return layouts };
        let (first, rows) = (&rows[start], &rows[start..]);
        let code_rows = rows.iter().filter(|row| row.is_line() || row.kind == RowKind::Other);
        let margin = code_rows.map(MeasuredRow::indent).min().unwrap_or_default();
        let is_flush_right = first.number_end() + 1 >= strip::INDENT;
        let sharps_indent = is_flush_right.then_some(first.number_end() + 1);
        let later_rows = || rows.iter().filter(|row| !(row.is_line() && row.is_aligned));
        let usual = commonest(later_rows().map(MeasuredRow::indent)).into_iter().take(2);
        let usual = usual.map(|(indent, _)| indent).filter(|&it| it <= margin + 2 * strip::INDENT);

        for indent in usual.chain([margin]).chain(sharps_indent).collect::<BTreeSet<_>>() {
            // An indent of one may be that of numbers which are set flush right.
            let is_flush = indent <= margin && indent != 1;
            let keeps_leading_spaces =
                !is_flush || later_rows().any(|row| row.indent() == indent + 1);
            let is_odd_indent = !is_flush && sharps_indent.is_some_and(|sharps| sharps != indent);
            for printer in [Printer::Strip, Printer::Cutter, Printer::Typesetter] {
                let layout = Self {
                    printer,
                    margin,
                    indent,
                    is_flush,
                    keeps_leading_spaces,
                    ..Self::NOT_WRAPPED
                };
                for width in layout.likely_widths(full_rows) {
                    let layout = Self { width, ..layout };
                    layouts.push(Self {
                        cost: layout.rarity(first.has_colon, is_odd_indent),
                        ..layout
                    });
                }
            }
        }
        layouts
    }

    fn likely_widths(&self, full_rows: &[&Part<'_>]) -> BTreeSet<usize> {
        let lengths = full_rows.iter().map(|part| self.columns(part));
        if self.printer == Printer::Typesetter {
            // People who wrap by hand leave a ragged edge.
            return [NARROWEST_PAGE.max(lengths.max().unwrap_or_default() * 3 / 4)].into();
        }
        let seen = commonest(lengths).into_iter().take(2);
        let seen = seen.filter(|&(width, count)| count > 1 && width >= strip::MIN_WIDTH);
        seen.map(|(width, _)| width).chain(USUAL_WIDTHS).chain(OTHER_WIDTHS).collect()
    }

    /// How unlikely the layout is in itself.
    fn rarity(&self, has_colons: bool, is_odd_indent: bool) -> Cost {
        let is_odd_width = !USUAL_WIDTHS.contains(&self.width);
        let is_our_paper = self.width == PAPER_COLUMNS && self.is_flush && has_colons;
        cost::ODD_STYLE * usize::from(self.is_flush)
            + match self.printer {
                Printer::NotWrapped => 0,
                Printer::Typesetter => cost::TYPESET + cost::ODD_STYLE * usize::from(has_colons),
                Printer::Cutter if is_our_paper => cost::STRIP,
                Printer::Cutter => cost::STRIP + cost::ODD_STRIP * (2 - usize::from(self.is_flush)),
                Printer::Strip => {
                    cost::STRIP
                        + cost::ODD_STRIP * (usize::from(is_odd_width) + usize::from(!has_colons))
                        + cost::ODD_INDENT * usize::from(is_odd_indent)
                }
            }
    }

    /// What speaks against `line` having been laid out so. `None` if that cannot be.
    pub fn cost_of(&self, line: &Candidate<'_>) -> Option<Cost> {
        let (first, last) = (line.parts[0].row, &line.parts[line.parts.len() - 1]);
        let breaks = || self.fits(line).iter().map(|fit| fit.cost).sum::<Cost>();
        match self.printer {
            Printer::NotWrapped => line.breaks.is_empty().then_some(0),
            // Without an indent, only the sense shows that rows belong together.
            Printer::Typesetter if self.is_flush && !line.breaks.is_empty() => {
                (line.is_sound && line.skipped.is_empty()).then(breaks)
            }
            Printer::Typesetter => Some(breaks()),
            Printer::Strip | Printer::Cutter => {
                let is_indented = !first.is_aligned && first.indent() >= self.indent;
                let is_too_long = self.columns(last) > self.width;
                Some(
                    breaks()
                        + cost::INDENTED_LINE * usize::from(is_indented)
                        + cost::NEAR_MISS * usize::from(is_too_long),
                )
            }
        }
    }

    /// One for each break of `line`.
    pub fn fits(&self, line: &Candidate<'_>) -> Vec<Fit> {
        // The spaces that the row above the next break starts with, beyond what it measures.
        let mut leading = 0;
        let fit_at = |(index, at): (usize, &Break)| {
            let (above, below) = (&line.parts[index], &line.parts[index + 1]);
            let mut fit = if self.printer == Printer::Typesetter {
                self.typeset_fit(at, above, below)
            } else {
                self.printed_fit(line, index, &mut leading)
            };
            fit.cost += self.cost_of_indent(below.row, at);
            if at.site == Site::Name && fit.spaces > 0 {
                fit.cost += cost::SPACE_IN_NAME;
            }
            fit.spaces += usize::from(at.site == Site::Keyword);
            fit
        };
        line.breaks.iter().enumerate().map(fit_at).collect()
    }

    /// Whether a space that the layout leaves open is as likely there as not.
    pub fn may_hide_spaces(&self) -> bool {
        self.printer != Printer::Typesetter
    }

    fn cost_of_indent(&self, row: &MeasuredRow<'_>, at: &Break) -> Cost {
        let is_printed = self.printer != Printer::Typesetter;
        match row.indent().checked_sub(self.indent) {
            Some(0) => 0,
            Some(_) if is_printed && at.site.is_literal() => 0,
            Some(1) if at.site == Site::Keyword => 0,
            Some(1..=2) => cost::UNEVEN,
            Some(_) => cost::MISPLACED + cost::UNEVEN,
            None if row.indent() > self.margin => cost::UNEVEN * (1 + usize::from(is_printed)),
            None => cost::MISPLACED,
        }
    }

    fn typeset_fit(&self, at: &Break, above: &Part<'_>, below: &Part<'_>) -> Fit {
        let word = below.text.split_inclusive([' ', ':']).next().unwrap_or_default();
        let word = word.trim_end().chars().count();
        let is_early = at.site != Site::Text && self.columns(above) + 1 + word <= self.width;
        let breaks = 1 + usize::from(at.site.is_literal()) + 2 * usize::from(self.is_flush);
        let cost = match at.site {
            Site::Value | Site::Token => cost::IMPOSSIBLE_BREAK,
            _ => cost::TYPESET_BREAK * breaks + cost::EARLY_BREAK * usize::from(is_early),
        };
        let is_guess = at.site.is_literal();
        let spaces = if is_guess { above.row.row.trailing_spaces.max(1) } else { 0 };
        Fit { cost, spaces, is_guess }
    }

    /// A printer fills each row, so the room that is left inside text stood for spaces.
    /// `leading` has the spaces that start the row above, and gets those of the row below.
    fn printed_fit(&self, line: &Candidate<'_>, index: usize, leading: &mut usize) -> Fit {
        let (at, above, below) = (&line.breaks[index], &line.parts[index], &line.parts[index + 1]);
        let used = self.columns(above) + std::mem::take(leading);
        let typed_leading = below.row.indent().saturating_sub(self.indent);
        if !at.site.is_literal() {
            // A cutter moves the space after a keyword to the next row, where typists drop it.
            let is_moved =
                self.printer == Printer::Cutter && at.site == Site::Keyword && at.last.is_keyword();
            *leading = usize::from(is_moved && used == self.width && typed_leading == 0);
            let miss = self.shortfall(at, above, used).max(used.saturating_sub(self.width));
            return Fit { cost: cost_of_miss(miss, at.site), ..Fit::default() };
        }
        // A row that is short for no other reason began with spaces that were not typed.
        let next = line.breaks.get(index + 1).filter(|next| !next.site.is_literal());
        let untyped = next.map_or(0, |next| self.shortfall(next, below, self.columns(below)));
        let untyped = if typed_leading == 0 && untyped <= 2 { untyped } else { 0 };
        *leading = untyped + if self.printer == Printer::Strip { typed_leading } else { 0 };

        let room = self.width.saturating_sub(used);
        let is_start_open = !self.keeps_leading_spaces && self.columns(below) < self.width;
        let began_in_text = index > 0 && line.breaks[index - 1].site.is_literal();
        let is_end_open = used > self.width
            || (room > 0 && began_in_text && !self.keeps_leading_spaces)
            || (self.printer == Printer::Strip && (1..=room).contains(&above.slack));
        Fit {
            cost: cost_of_miss(used.saturating_sub(self.width), at.site)
                + cost_of_spaces(room.saturating_sub(above.row.row.trailing_spaces), at.site)
                + cost_of_spaces(typed_leading + untyped, at.site)
                + cost::UNEVEN * usize::from(untyped > 0 && self.keeps_leading_spaces),
            spaces: room + typed_leading + untyped,
            is_guess: is_start_open
                || is_end_open
                || untyped > 0
                || (below.row.is_after_blank && line.skipped.is_empty()),
        }
    }

    fn columns(&self, part: &Part<'_>) -> usize {
        let typed = || part.row.indent().saturating_sub(self.margin) + part.text.chars().count();
        if self.printer == Printer::Strip { part.printed } else { typed() }
    }

    /// How many more columns the row `above` must have had, for the next step not to fit in it.
    fn shortfall(&self, at: &Break, above: &Part<'_>, used: usize) -> usize {
        let needed = match (self.printer, at.site) {
            (Printer::Strip, _) => above.slack + at.next_columns,
            (_, Site::Keyword) if !self.is_flush => at.next_columns,
            (_, Site::Keyword) => 2,
            _ => 1,
        };
        (self.width + 1).saturating_sub(used + needed)
    }
}

/// For a row that is so many columns too short or too long.
fn cost_of_miss(columns: usize, site: Site) -> Cost {
    match (columns, site) {
        (0, _) => 0,
        // A printer may want room for the space after a keyword too.
        (1, Site::Keyword) => cost::UNEVEN,
        (1..=2, _) => cost::NEAR_MISS,
        (_, Site::Value | Site::Token) => cost::IMPOSSIBLE_BREAK,
        _ => cost::FAR_MISS,
    }
}

fn cost_of_spaces(count: usize, site: Site) -> Cost {
    let count = if site == Site::Text { count.min(MOST_SPACES_COUNTED) } else { count };
    count.checked_sub(1).map_or(0, |further| cost::SPACE + further * cost::FURTHER_SPACE)
}
