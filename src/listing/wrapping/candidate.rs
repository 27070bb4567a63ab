//! A run of rows, read as one line. Nothing here depends on the layout.

use std::ops::Range;

use super::cost::{self, Cost};
use super::margin::{self, AfterGap};
use super::row::{self, LONG_WORD, MeasuredRow, RowKind};
use crate::computer::charset::{self, Code, Quoting};
use crate::computer::memory::{Line, LineNumber};
use crate::computer::spelling::{self, Assigned, SpelledStep, ambiguity};
use crate::computer::{strip, syntax};
use crate::listing::numbering::Numbered;
use crate::listing::suspicion;

const LONGEST_KEYWORD: usize = "RETURN".len();
/// The rest of a number seldom comes so soon after its line's own number by chance.
const SMALL_GAP: u16 = 3;

/// Where in a line a break falls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// Inside quotes whose text is shown.
    Text,
    /// Inside a label, a file's name or a text that is compared, so that a space changes the run.
    Name,
    Remark,
    /// Before or after a keyword.
    Keyword,
    /// Next to an operator or a punctuation mark.
    Sign,
    /// Inside a number or a product.
    Value,
    /// Inside a keyword or a sign such as `>=`.
    Token,
}

impl Site {
    pub fn is_literal(self) -> bool {
        matches!(self, Self::Text | Self::Name | Self::Remark)
    }
}

/// The place between two rows of one line.
#[derive(Clone, Copy)]
pub struct Break {
    pub site: Site,
    /// The steps on either side of it.
    pub last: Code,
    pub next: Code,
    /// The columns that a strip would have needed for the `next` step.
    pub next_columns: usize,
}

/// One row of a line.
#[derive(Clone)]
pub struct Part<'file> {
    pub row: &'file MeasuredRow<'file>,
    /// The row without its indent, and without a remark in the margin.
    pub text: &'file str,
    /// The columns that the row takes on a strip, if letters such as `PI` are one character.
    pub printed: usize,
    /// How many more columns the row takes if such letters are a product.
    pub slack: usize,
}

impl<'file> Part<'file> {
    /// The text with its indent.
    pub fn typed(&self) -> &'file str {
        let whole = &self.row.row.text;
        &whole[..whole.len() - self.row.text.len() + self.text.len()]
    }
}

#[derive(Clone)]
pub struct Candidate<'file> {
    pub number: LineNumber,
    /// The line's place among the measured rows.
    pub rows: Range<usize>,
    /// A page number or a heading among those rows, which is no part of the line.
    pub skipped: Range<usize>,
    pub parts: Vec<Part<'file>>,
    /// One fewer than the parts.
    pub breaks: Vec<Break>,
    /// The rows run together. The spaces at breaks inside text are missing.
    pub text: String,
    pub codes: Vec<Code>,
    pub is_sound: bool,
    /// Whether a statement before the last fails, which no further row can mend.
    pub is_past_mending: bool,
    /// The part, and the byte in its text, where words after a wide gap may be a remark.
    pub doubtful_remark: Option<(usize, usize)>,
    /// What the rows after the first cost, as they are skipped or taken.
    rows_cost: Cost,
}

impl<'file> Candidate<'file> {
    /// The line of one row, which is at `index` among the measured rows.
    pub fn new(number: LineNumber, row: &'file MeasuredRow<'file>, index: usize) -> Self {
        let mut line = Self {
            number,
            rows: index..index + 1,
            skipped: 0..0,
            parts: Vec::new(),
            breaks: Vec::new(),
            text: String::new(),
            codes: Vec::new(),
            is_sound: false,
            is_past_mending: false,
            doubtful_remark: None,
            rows_cost: 0,
        };
        line.push(row, None);
        line
    }

    /// This line with the last of `rows` added. The others lie between, and are skipped.
    pub fn extended(&self, rows: &'file [MeasuredRow<'file>]) -> Self {
        let (skipped, row) = (&rows[..rows.len() - 1], &rows[rows.len() - 1]);
        let mut line = self.clone();
        if !skipped.is_empty() {
            line.skipped = self.rows.end..self.rows.end + skipped.len();
        }
        line.rows.end += rows.len();
        let site = self.site_before(row);
        line.push(row, Some(site));
        line.rows_cost += skipped.iter().map(MeasuredRow::cost_alone).sum::<Cost>()
            + cost::AFTER_BLANK_ROW * usize::from(row.is_after_blank && skipped.is_empty())
            + line.cost_of_taking(row, site);
        line
    }

    /// What speaks against this line in any layout.
    pub fn cost(&self) -> Cost {
        let ending = match self.codes.last() {
            _ if !self.is_sound => cost::DOES_NOT_PARSE,
            _ if self.quoting().is_quoted() => cost::ENDS_IN_QUOTES,
            Some(&Code::COLON) if !self.quoting().is_literal() => cost::ENDS_IN_COLON,
            _ => 0,
        };
        // Swallowing a line does not mend its slip, unless the line was the inside of a quote.
        let mut is_open = self.quoting().is_literal();
        let swallowed = self.parts[1..].iter().zip(&self.breaks).rev().map(|(part, at)| {
            is_open &= at.site == Site::Remark || (at.site.is_literal() && !part.row.has_quote);
            match part.row.is_line() && !part.row.is_statement() {
                true if is_open => cost::DOES_NOT_PARSE - cost::LIKE_A_LINE,
                true if !self.is_sound && part.row.is_aligned => cost::DOES_NOT_PARSE,
                _ => 0,
            }
        });
        self.rows_cost + ending + swallowed.sum::<Cost>()
    }

    fn cost_of_taking(&self, row: &MeasuredRow<'_>, site: Site) -> Cost {
        let stays_literal = site == Site::Remark || (site.is_literal() && !row.has_quote);
        let is_unlike = match row.kind {
            RowKind::Line(number) => {
                let [number, own] = [number, self.number].map(LineNumber::get);
                let is_in_step = number.is_multiple_of(10)
                    || (own + 1..=own + SMALL_GAP).contains(&number)
                    || row.is_jumped_to;
                let is_like = site.is_literal() || (row.is_aligned && is_in_step);
                return cost::LIKE_A_LINE * usize::from(is_like);
            }
            // Its words were a remark in the margin.
            RowKind::Heading if self.parts[self.parts.len() - 1].text != row.text => false,
            RowKind::Heading => {
                (row.is_small && !self.parts[0].row.is_small)
                    || (row.word >= LONG_WORD && !site.is_literal() && site != Site::Token)
            }
            RowKind::Other => (stays_literal || row.unmarked() != row.text) && row.is_statement(),
            RowKind::PageNumber | RowKind::Size(_) | RowKind::Number => false,
        };
        cost::UNLIKE_ITS_LINE * usize::from(is_unlike)
    }

    pub fn quoting(&self) -> Quoting {
        let mut quoting = Quoting::default();
        self.codes.iter().for_each(|&code| quoting.pass(code));
        quoting
    }

    fn site_before(&self, row: &MeasuredRow<'_>) -> Site {
        let last = self.codes.last().copied().unwrap_or(Code::COLON);
        if self.quoting().is_quoted() {
            return if self.ends_in_name() { Site::Name } else { Site::Text };
        }
        if self.quoting().is_literal() {
            return if last == Code::REM { Site::Keyword } else { Site::Remark };
        }
        let typed = |text: &str| suspicion::typed(&spelling::glyphs(text));
        let above = typed(self.parts[self.parts.len() - 1].text);
        let above = above.rsplit(|&code| code == Code::QUOTE).next().unwrap_or_default();
        let below = typed(row.text);
        let below = &below[..below.len().min(LONGEST_KEYWORD)];
        let Some(next) = charset::tokenise(below).into_iter().next() else { return Site::Sign };
        let tokens = charset::tokenise(&[above, below].concat());
        let across = tokens.iter().find(|token| token.source.end > above.len());
        let reach = across.filter(|token| token.source.start < above.len());
        // Rows that end in S and start with INPUT run together into SIN, which is not meant.
        if reach.is_some_and(|token| token.source.end >= above.len() + next.source.end) {
            Site::Token
        } else if last.is_keyword() || next.code.is_keyword() {
            Site::Keyword
        } else if margin::ends_value(last)
            // A row such as `00` can be nothing but the rest of a number, wherever it stands.
            && (next.code.character() != '0' || row.is_line())
            && (next.code == Code::OPEN || margin::ends_value(next.code))
        {
            Site::Value
        } else {
            Site::Sign
        }
    }

    /// Whether the open quote belongs to a label, a jump, a condition or a file.
    fn ends_in_name(&self) -> bool {
        let opening = self.codes.iter().rposition(|&code| code == Code::QUOTE).unwrap_or_default();
        let before = &self.codes[..opening];
        let keyword = before.iter().rfind(|code| code.is_keyword() && !code.is_function());
        let is_assignment = before.last() == Some(&Code::EQUAL) && keyword != Some(&Code::IF);
        let naming = ["IF", "GOTO", "GOSUB", "THEN", "CHAIN"];
        before.last().is_none_or(|&last| last == Code::HASH)
            || (!is_assignment && keyword.is_some_and(|code| naming.contains(&code.spelling())))
    }

    /// Adds `row`, which is the first if there is no break `site` before it, and reads the line anew.
    fn push(&mut self, row: &'file MeasuredRow<'file>, site: Option<Site>) {
        if site == Some(Site::Keyword) {
            self.text.push(' ');
        }
        let start = self.text.len();
        self.text.push_str(row.text);
        let mut read = read_line(&self.text);
        match margin::find(&read.steps, &self.text, start, row.row) {
            Some(AfterGap::Remark(byte)) => {
                self.text.truncate(self.text[..byte].trim_end().len());
                read = read_line(&self.text);
            }
            Some(AfterGap::Doubtful(byte)) => {
                self.doubtful_remark.get_or_insert((self.parts.len(), byte - start));
            }
            None => {}
        }
        let mut steps = read.steps;
        ambiguity::settle_certain(&mut steps);
        let in_row = |steps: &[SpelledStep]| {
            steps.iter().filter(|step| step.code != Code::GAP && step.source.start >= start).count()
        };
        let as_letters = in_row(&steps);
        ambiguity::settle_doubtful(&mut steps, &Assigned::default());
        let own = in_row(&steps);

        self.codes = spelling::stored_codes(&steps);
        let pieces = strip::pieces(&self.codes);
        let (above, pieces) = pieces.split_at(pieces.len() - own);
        if let Some(site) = site {
            let last = above.last().map_or(Code::COLON, |piece| piece.code);
            let (next, next_columns) =
                pieces.first().map_or((last, 1), |it| (it.code, it.columns()));
            self.breaks.push(Break { site, last, next, next_columns });
        }
        let text = &row.text[..self.text.len() - start];
        self.parts.push(Part {
            row,
            text,
            printed: strip::columns(pieces),
            slack: as_letters - own,
        });
        self.judge(read.unknown.iter().all(|unknown| unknown.is_in_remark));
    }

    fn judge(&mut self, has_only_known_characters: bool) {
        let statements = syntax::parse_line(&self.codes).statements;
        let first_failing = statements.iter().position(|one| one.syntax_error().is_some());
        let jumps_past_999 = row::jump_targets(&self.codes).any(|target| target > 999);
        self.is_past_mending = first_failing.is_some_and(|index| index + 1 < statements.len());
        self.is_sound = first_failing.is_none()
            && has_only_known_characters
            && !jumps_past_999
            && (1..=Line::MAX_STEPS - Line::OVERHEAD_STEPS).contains(&self.codes.len());
    }
}

/// The steps after the line's number.
fn read_line(text: &str) -> spelling::ReadSteps {
    spelling::read_steps(Numbered::split(&spelling::glyphs(text)).body)
}
