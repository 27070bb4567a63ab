//! Takes the program out of an article: numbered rows that parse are its lines, and all else
//! becomes comments.

use std::collections::{BTreeMap, BTreeSet};

use super::numbering::Numbered;
use super::wrapping::{self, JoinedRows, Role};
use super::{
    Encoding, Listing, ListingError, Severity, SourceLine, encoding, reader, rows, suspicion,
};
use crate::computer::charset::Code;
use crate::computer::memory::{Line, LineNumber};
use crate::computer::spelling::{self, Glyph, SpelledStep, ambiguity};
use crate::computer::syntax;

const MAX_WARNINGS: usize = 100;
#[cfg(feature = "formats")]
const ERRORS_AFTER_ADVICE: usize = 3;
/// Fewer words than this may be a heading, or the wrapped end of a line.
#[cfg(feature = "formats")]
const SHORTEST_SENTENCE: usize = 3;

enum Kind {
    Code(Line),
    /// The row may be meant as code. The text says why the row is not taken.
    Doubtful(&'static str),
    Prose,
}

impl Listing {
    /// Reads an article that has the lines of a program among its sentences, in any common encoding.
    pub fn parse_prose(bytes: impl AsRef<[u8]>) -> Result<Self, ListingError> {
        Self::read_prose(bytes.as_ref(), None, "article").whole()
    }

    pub(crate) fn read_prose(
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
        file: &str,
    ) -> Self {
        Self { typed: None, ..encoding::decode_and(read, bytes, encoding, file) }
    }

    /// Whether this reading has refused a sentence, while the file can be read as an article.
    #[cfg(feature = "formats")]
    pub(crate) fn is_article(&self, as_prose: impl FnOnce() -> Self) -> bool {
        let mut refused = self.errors().filter_map(|error| error.excerpt.as_ref());
        refused.any(|excerpt| is_sentence(&excerpt.text)) && as_prose().errors().next().is_none()
    }

    /// Puts `advice` first, and leaves only a few of the errors that it explains.
    #[cfg(feature = "formats")]
    pub(crate) fn explain_errors_by(&mut self, advice: super::Finding) {
        let errors = self.errors().take(ERRORS_AFTER_ADVICE).cloned();
        self.findings = [advice].into_iter().chain(errors).collect();
    }
}

fn read(text: &str, file: &str) -> Listing {
    let text = rows::trimmed(text);
    let entries = match wrapping::join(text, file) {
        Ok(entries) => entries,
        too_large => return reader::read_entries(too_large, text, file),
    };
    let mut warnings = Vec::new();
    let mut warn = |source: &SourceLine, message: String| {
        if warnings.len() < MAX_WARNINGS {
            warnings.push(source.report(Severity::Warning, source.whole(), message));
        }
    };
    // Each line, and the index of the entry that gives it.
    let mut lines: BTreeMap<LineNumber, (Line, usize)> = BTreeMap::new();
    for (index, JoinedRows { source, role, .. }) in entries.iter().enumerate() {
        match classify(source.text.trim_start()) {
            _ if [Role::Remark, Role::PageNumber].contains(role) => {}
            Kind::Prose => {}
            Kind::Doubtful(why) => warn(source, format!("{why}, so it is kept as a comment")),
            Kind::Code(line) => match lines.get(&line.number) {
                // An article may list a program, and then quote it line by line.
                Some((earlier, _)) if *earlier == line => {}
                earlier => {
                    if let Some(&(_, earlier)) = earlier {
                        warn(source, replacement_warning(line.number, &entries[earlier].source));
                    }
                    lines.insert(line.number, (line, index));
                }
            },
        }
    }
    let code: BTreeSet<usize> = lines.values().map(|&(_, index)| index).collect();
    let mut sorted = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        if code.contains(&index) {
            sorted.push(JoinedRows { role: Role::Text, ..entry });
        } else if [Role::Remark, Role::PageNumber].contains(&entry.role) {
            sorted.push(entry);
        } else {
            sorted.extend(as_comments(entry));
        }
    }
    let mut listing = reader::read_entries(Ok(sorted), text, file);
    listing.findings.splice(..0, warnings);
    listing
}

fn replacement_warning(number: LineNumber, earlier: &SourceLine) -> String {
    format!(
        "line {number} differs from the one in row {}, which it replaces; that is kept as a comment",
        earlier.row.unwrap_or_default()
    )
}

/// One comment for each row.
fn as_comments(JoinedRows { source, doubts, .. }: JoinedRows) -> Vec<JoinedRows> {
    let comments = source.rows().map(|row| {
        SourceLine::of_row(&source.file, row.row.unwrap_or_default(), &as_comment(&row.text))
    });
    let mut entries: Vec<JoinedRows> = comments
        .map(|source| JoinedRows { source, role: Role::Text, doubts: Vec::new() })
        .collect();
    // A row that may be the rest of the line above must not become a comment in silence.
    if let [only] = &mut entries[..] {
        only.doubts = doubts;
    }
    entries
}

fn as_comment(row: &str) -> String {
    let text = row.trim();
    match text.chars().next() {
        None | Some('\'') => text.into(),
        // Somebody's handle must not be taken for a directive.
        Some('@') => format!("' '{text}"),
        Some(_) => format!("' {text}"),
    }
}

fn classify(row: &str) -> Kind {
    let glyphs = spelling::glyphs(&row[..row.floor_char_boundary(rows::MAX_ROW_BYTES)]);
    let Numbered { digits, number, body, .. } = Numbered::split(&glyphs);
    if digits == 0 {
        return classify_unnumbered(row, &glyphs);
    }
    let body = RowBody::read(row, body);
    match (body.parses(), number) {
        (true, _) if body.is_wordy() => Kind::Doubtful("this parses, but reads as a sentence"),
        (true, Some(number)) => Kind::Code(Line { number, codes: body.codes }),
        (true, None) => {
            Kind::Doubtful("this looks like code, but a line number runs from 1 to 999")
        }
        (false, _) if body.looks_like_code() => {
            Kind::Doubtful("this looks like code, but does not parse")
        }
        (false, _) => Kind::Prose,
    }
}

fn classify_unnumbered(row: &str, glyphs: &[Glyph]) -> Kind {
    let unmarked = row.trim_matches([' ', '>', '`', '*', '-', '・']);
    let mistyped = suspicion::mistyped_number(glyphs);
    if unmarked != row && matches!(classify(unmarked), Kind::Code(_)) {
        Kind::Doubtful("this looks like code, but has marks round it")
    } else if mistyped.is_some_and(|(_, word)| row[word].contains(char::is_numeric)) {
        Kind::Doubtful("this looks like code, but its number has a letter in it")
    } else {
        Kind::Prose
    }
}

/// What follows the number of a row.
struct RowBody<'row> {
    row: &'row str,
    /// With the gaps between them.
    tokens: Vec<SpelledStep>,
    codes: Vec<Code>,
    /// Whether the row has a character that the machine lacks, other than in a REM.
    has_foreign: bool,
}

impl<'row> RowBody<'row> {
    fn read(row: &'row str, glyphs: &[Glyph]) -> Self {
        let mut reading = spelling::read_steps(glyphs);
        ambiguity::settle_certain(&mut reading.steps);
        Self {
            row,
            codes: spelling::stored_codes(&reading.steps),
            has_foreign: reading.unknown.iter().any(|unknown| !unknown.is_in_remark),
            tokens: reading.steps,
        }
    }

    fn parses(&self) -> bool {
        (1..=Line::MAX_STEPS - Line::OVERHEAD_STEPS).contains(&self.codes.len())
            && !self.has_foreign
            && syntax::parse_line(&self.codes).is_valid()
    }

    fn is_lower_case(&self, token: &SpelledStep) -> bool {
        !token.is_literal && self.row[token.source.clone()].starts_with(char::is_lowercase)
    }

    /// Any letters are a product, so "60 prints the money" parses. But products have no spaces in
    /// them, and REM does not run on into a word.
    fn is_wordy(&self) -> bool {
        let has_words = self.tokens.windows(3).any(|three| {
            let [left, gap, right] = [0, 1, 2].map(|index| three[index].code);
            left.is_letter()
                && gap == Code::GAP
                && right.is_letter()
                && self.is_lower_case(&three[0])
        });
        let starts_with_word = matches!(&self.tokens[..], [first, second, ..]
            if first.code == Code::REM && second.code.is_letter() && self.is_lower_case(first));
        has_words || starts_with_word
    }

    /// Whether the row opens as a statement does, or is all in the machine's own capitals.
    fn looks_like_code(&self) -> bool {
        let opens_statement = suspicion::opens_statement(&self.codes);
        let is_in_capitals = !self.has_foreign
            && self.codes.first().is_some_and(|&first| first != Code::POINT)
            && self.codes.iter().any(|code| code.is_letter() || code.is_keyword())
            && !self.tokens.iter().any(|token| self.is_lower_case(token));
        let opening = self.tokens.iter().find(|token| token.code != Code::GAP);
        let opens_in_capitals =
            opening.is_some_and(|it| !self.row[it.source.clone()].contains(char::is_lowercase));
        (opens_statement && (opens_in_capitals || !self.is_wordy())) || is_in_capitals
    }
}

/// Some words in lower case, or as much in a script that has no capitals.
#[cfg(feature = "formats")]
fn is_sentence(row: &str) -> bool {
    let words = row.split_whitespace().filter(|word| word.chars().all(char::is_lowercase)).count();
    let foreign = row.chars().filter(|one| one.is_alphabetic() && !one.is_ascii());
    let is_long_enough =
        words.max(foreign.filter(|one| !one.is_uppercase()).count()) >= SHORTEST_SENTENCE;
    is_long_enough && matches!(classify(row.trim_start()), Kind::Prose)
}
