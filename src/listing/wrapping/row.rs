//! The rows that may hold code, and what each looks like by itself.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::cost::{self, Cost};
use super::margin::{self, AfterGap};
use crate::computer::charset::{self, Code};
use crate::computer::memory::LineNumber;
use crate::computer::spelling::{self, Glyph, SpelledStep, ambiguity};
use crate::computer::{strip, syntax};
use crate::listing::numbering::Numbered;
use crate::listing::rows::Row;
use crate::listing::{notes, suspicion};

/// A longer row was never printed, and reading it again for each join would be slow.
const WIDEST_PAGE: usize = 400;
/// No line takes more rows, even on the narrowest strip.
pub const MOST_ROWS: usize = 32;
/// Products of so many variables are rare, and words of so many letters are not.
pub const SHORT_WORD: usize = 3;
pub const LONG_WORD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    /// A line number, and then a colon, a space or the start of a statement.
    Line(LineNumber),
    /// A number that is set off as a page's is.
    PageNumber,
    /// A number under the last line.
    Size(usize),
    /// Any other number that stands alone.
    Number,
    /// Words or a ruled line, with nothing that only a program has.
    Heading,
    Other,
}

pub struct MeasuredRow<'file> {
    pub row: &'file Row,
    /// The row's index among all the rows.
    pub index: usize,
    /// The row without its indent.
    pub text: &'file str,
    pub kind: RowKind,
    /// How many digits the row starts with.
    digits: usize,
    /// Whether the row starts as a strip's line does: `10:A`.
    pub has_colon: bool,
    /// Whether the row starts as the lines that we write do: `10 A`, or `10::` before a colon.
    pub is_plain: bool,
    /// Whether the row stands where the first line's number does.
    pub is_aligned: bool,
    /// Whether some row jumps to this row's number.
    pub is_jumped_to: bool,
    /// The row's characters, without the spaces.
    typed: Vec<Code>,
    /// The length of the row's longest word.
    pub word: usize,
    pub has_quote: bool,
    /// Whether the row has lower case, or a script without capitals.
    pub is_small: bool,
    /// Whether more blank rows lie above the row than the file's spacing explains.
    pub is_after_blank: bool,
    /// Whether the row comes after a barrier, such as `' @part`, that no line runs on through.
    pub is_cut_off: bool,
    /// For a number that stands alone: what it costs to leave it out of every line.
    figure_cost: Cost,
    steps: usize,
    is_statement: OnceCell<bool>,
}

impl<'file> MeasuredRow<'file> {
    pub fn all_in(rows: &'file [Row]) -> Vec<Self> {
        let mut measured = Vec::new();
        let mut blanks_above = Vec::new();
        // Rows that are too far below any number are in no line, and need no measuring.
        let mut reach = MOST_ROWS;
        let (mut blanks, mut is_cut_off) = (0, false);
        for (index, row) in rows.iter().enumerate() {
            if spelling::visible(&row.text).starts_with(char::is_numeric) {
                reach = measured.len() + MOST_ROWS;
            }
            if row.is_comment() {
                is_cut_off |= notes::starts_part(&row.text);
            } else if row.is_outside
                || measured.len() >= reach
                || row.text.chars().count() > WIDEST_PAGE
            {
                is_cut_off = true;
            } else if row.is_blank() {
                blanks += 1;
            } else {
                let is_cut_off = std::mem::take(&mut is_cut_off);
                measured.push(Self { is_cut_off, ..Self::measure(row, index) });
                blanks_above.push(std::mem::take(&mut blanks));
            }
        }
        let is_double_spaced = blanks_above.len() > 3 && !blanks_above[1..].contains(&0);
        let first = measured.iter().find(|row| row.is_line());
        let (indent, number_end) = first.map_or((0, 0), |row| (row.indent(), row.number_end()));
        let targets = rough_jump_targets(&measured);
        for (row, blanks) in measured.iter_mut().zip(blanks_above) {
            row.is_after_blank = blanks > usize::from(is_double_spaced);
            row.is_jumped_to =
                matches!(row.kind, RowKind::Line(number) if targets.contains(&number));
            row.is_aligned = row.indent() <= indent || row.number_end() == number_end;
        }
        sort_lone_numbers(&mut measured);
        measured
    }

    fn measure(row: &'file Row, index: usize) -> Self {
        let text = row.text.trim_start();
        let glyphs = spelling::glyphs(text);
        let numbered = Numbered::split(&glyphs);
        let typed = suspicion::typed(numbered.glyphs);
        let body = suspicion::typed(numbered.body);
        let steps = spelling::read_steps(numbered.body).steps;
        let has_colon = numbered.has_colon && body.first() != Some(&Code::COLON);
        let is_set_off = numbered.has_colon || typed.get(numbered.digits) == Some(&Code::SPACE);
        let word = longest_word(&steps, text);
        let is_small = text.chars().filter(|&one| is_small_letter(one)).nth(1).is_some();

        let has_any = |signs: &str| typed.iter().any(|code| signs.contains(code.spelling()));
        let has_product = typed.windows(2).any(|pair| pair[0].is_digit() && pair[1].is_letter());
        let is_ruled = typed.len() > 2 && typed.iter().all(|&it| it == typed[0] && !it.is_digit());
        let is_wordy = !has_any("=\"")
            && (word > LONG_WORD || (word >= SHORT_WORD && !has_product && !has_any(";$+*^<>/")));
        let opens_statement = suspicion::opens_statement(&body);
        let opens_line = !body.is_empty() && (is_set_off || opens_statement);
        let is_code = || {
            is_sound(&steps)
                || matches!(margin::find(&steps, text, 0, row), Some(AfterGap::Remark(_)))
        };
        let kind = match (numbered.as_size(), numbered.number) {
            (Some(size), _) => RowKind::Size(size),
            _ if suspicion::is_page_number(&typed) => RowKind::PageNumber,
            // A sentence may start with a number too.
            (_, Some(_))
                if is_wordy && (is_small || !opens_statement) && !has_colon && !is_code() =>
            {
                RowKind::Heading
            }
            (_, Some(number)) if opens_line => RowKind::Line(number),
            _ if is_wordy || is_ruled || suspicion::is_header(&typed) => RowKind::Heading,
            _ => RowKind::Other,
        };
        Self {
            row,
            index,
            text,
            kind,
            digits: numbered.digits,
            has_colon,
            is_plain: is_set_off && !has_colon,
            is_aligned: false,
            is_jumped_to: false,
            word,
            has_quote: typed.contains(&Code::QUOTE),
            is_small,
            is_after_blank: false,
            is_cut_off: false,
            figure_cost: cost::SIZE,
            steps: spelling::stored_codes(&steps).len() + numbered.digits,
            is_statement: OnceCell::new(),
            typed: typed.into_iter().filter(|&code| code != Code::SPACE).collect(),
        }
    }

    pub fn is_line(&self) -> bool {
        matches!(self.kind, RowKind::Line(_))
    }

    pub fn indent(&self) -> usize {
        self.row.indent
    }

    /// The column after the row's leading digits.
    pub fn number_end(&self) -> usize {
        self.indent() + self.digits
    }

    /// The text without the mark that Markdown puts before what it quotes or lists.
    pub fn unmarked(&self) -> &'file str {
        let marks = ["> ", "* ", "- ", "+ "];
        marks.iter().find_map(|mark| self.text.strip_prefix(mark)).unwrap_or(self.text)
    }

    /// Whether the row is a whole line, though its number may be missing or mistyped.
    pub fn is_statement(&self) -> bool {
        *self.is_statement.get_or_init(|| {
            let unmarked = spelling::glyphs(self.unmarked());
            let Numbered { glyphs, digits, has_colon, body, .. } = Numbered::split(&unmarked);
            let has_space = glyphs.get(digits).and_then(Glyph::code) == Some(Code::SPACE);
            if self.is_line() || (digits > 0 && has_space && !has_colon) {
                return is_sound(&spelling::read_steps(body).steps);
            }
            let glyphs = spelling::glyphs(self.text);
            let mistyped = suspicion::mistyped_number(&glyphs).map(|(_, word)| &self.text[word]);
            let is_text =
                matches!(glyphs.first().and_then(Glyph::code), Some(Code::QUOTE | Code::COLON));
            mistyped.is_some_and(|word| word.contains(char::is_numeric))
                || (!is_text && is_sound(&spelling::read_steps(&glyphs).steps))
        })
    }

    /// What it costs to take the row into no line.
    pub fn cost_alone(&self) -> Cost {
        match self.kind {
            RowKind::PageNumber | RowKind::Size(_) | RowKind::Number => self.figure_cost,
            RowKind::Heading => cost::HEADING,
            RowKind::Other if self.is_statement() => cost::HALF_A_LINE,
            RowKind::Line(_) | RowKind::Other => cost::STRAY,
        }
    }
}

/// The lines that are jumped to, if every row that looks like a line is one.
fn rough_jump_targets(rows: &[MeasuredRow<'_>]) -> BTreeSet<LineNumber> {
    let lines = rows.chunk_by(|_, next| !next.is_line()).filter(|line| line[0].is_line());
    let typed =
        lines.map(|line| line.iter().flat_map(|row| &row.typed).copied().collect::<Vec<_>>());
    let targets = typed.flat_map(|typed| jump_targets(&charset::steps(&typed)).collect::<Vec<_>>());
    targets.filter_map(LineNumber::new).collect()
}

/// Tells the size at the foot, page numbers and other lone numbers apart by where they stand.
fn sort_lone_numbers(rows: &mut [MeasuredRow<'_>]) {
    let Some(first_line) = rows.iter().position(MeasuredRow::is_line) else {
        let numbers = rows.iter_mut().filter(|row| matches!(row.kind, RowKind::Size(_)));
        return numbers.for_each(|row| row.kind = RowKind::Number);
    };
    let later_rows = rows.iter().filter(|row| row.kind == RowKind::Other);
    let usual = match commonest(later_rows.map(MeasuredRow::indent)).first() {
        Some(&(indent, _)) => indent.saturating_sub(1)..=indent + 1,
        None => 0..=rows[first_line].indent() + strip::INDENT + 1,
    };
    let steps: usize = rows.iter().map(|row| row.steps).sum();
    let foot = rows.iter().rposition(|row| row.kind != RowKind::PageNumber);
    for (index, row) in rows.iter_mut().enumerate() {
        let RowKind::Size(value) = row.kind else { continue };
        let is_set_off = row.is_after_blank || !usual.contains(&row.indent()) || index < first_line;
        let has_unit = row.text.contains(char::is_alphabetic);
        let is_size = has_unit || 5 * steps.abs_diff(value) <= steps;
        (row.kind, row.figure_cost) = match (Some(index) == foot, is_set_off) {
            (true, _) if is_set_off || is_size => (row.kind, cost::SIZE),
            (true, _) => (row.kind, cost::ODD_SIZE),
            (false, true) => (RowKind::PageNumber, cost::PAGE_NUMBER),
            (false, false) => (RowKind::Number, cost::HALF_A_LINE),
        };
    }
}

/// Each value and how often it comes: the commonest first, and of those the smallest.
pub fn commonest(values: impl Iterator<Item = usize>) -> Vec<(usize, usize)> {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    let mut counts: Vec<_> = values.chunk_by(usize::eq).map(|same| (same[0], same.len())).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn is_small_letter(character: char) -> bool {
    character.is_alphabetic() && !character.is_uppercase() && !"πᴇ".contains(character)
}

/// The most letters in one word, outside quotes and not counting keywords. `steps` spell `text`.
pub fn longest_word(steps: &[SpelledStep], text: &str) -> usize {
    let letters = |step: &SpelledStep| match step.code {
        _ if step.is_literal => None,
        // One character of Japanese may be a word.
        Code::QUESTION if text[step.source.clone()].starts_with(char::is_alphabetic) => {
            Some(SHORT_WORD)
        }
        // The `G.` of `FIG.` is short for GOTO.
        code if code.is_keyword() => Some(usize::from(text[step.source.clone()].ends_with('.'))),
        code => code.is_letter().then_some(1),
    };
    let words = steps.split(|step| letters(step).is_none());
    words.map(|word| word.iter().filter_map(letters).sum()).max().unwrap_or_default()
}

/// The numbers that follow GOTO, GOSUB and THEN.
pub fn jump_targets(codes: &[Code]) -> impl Iterator<Item = i64> {
    let after_jumps = codes.split(|code| [Code::GOTO, Code::GOSUB, Code::THEN].contains(code));
    after_jumps.skip(1).filter_map(|operand| {
        let digits = operand.iter().take_while(|code| code.is_digit()).count();
        charset::spell(&operand[..digits]).parse().ok()
    })
}

/// Whether `steps` are the statements of a line, and parse.
pub fn is_sound(steps: &[SpelledStep]) -> bool {
    let mut steps = steps.to_vec();
    ambiguity::settle_certain(&mut steps);
    let codes = spelling::stored_codes(&steps);
    !codes.is_empty() && syntax::parse_line(&codes).is_valid()
}
