//! How some rows would read as one line: as BASIC, as a sentence or as a title.

use super::breaks::{self, BreakSite};
use super::piece::MeasuredRow;
use crate::computer::charset::{Code, Quoting};
use crate::computer::memory::Line;
use crate::computer::spelling::{self, SpelledStep, ambiguity};
use crate::computer::syntax;
use crate::listing::numbering::Numbered;

/// No line takes more rows, even on the narrowest strip.
pub(super) const MAX_PIECES: usize = 24;
/// Products of so many variables are rare, and words of so many letters are not.
const SHORTEST_WORD: usize = 4;

/// Some rows, read as one line. The spaces in its text are not yet settled.
pub(super) struct Reading {
    text: String,
    /// Where each row starts in `text`.
    row_starts: Vec<usize>,
    /// Those after the line's number.
    tokens: Vec<SpelledStep>,
    /// Where in `text` the machine lacks a character.
    unknown: Vec<usize>,
}

impl Reading {
    pub fn of(pieces: &[MeasuredRow<'_>]) -> Self {
        let mut text = String::from(pieces[0].text);
        let mut row_starts = vec![0];
        for at in breaks::between(pieces) {
            if matches!(at.place, BreakSite::AfterKeyword | BreakSite::BeforeKeyword) {
                text.push(' ');
            }
            row_starts.push(text.len());
            text.push_str(at.below.text);
        }
        let glyphs = spelling::glyphs(&text);
        let mut read = spelling::read_steps(Numbered::split(&glyphs).body);
        ambiguity::settle_certain(&mut read.steps);
        let unknown = read.unknown.iter().map(|unknown| unknown.source.start).collect();
        Self { text, row_starts, tokens: read.steps, unknown }
    }

    fn codes(&self) -> Vec<Code> {
        self.tokens.iter().map(|token| token.code).filter(|&code| code != Code::GAP).collect()
    }

    pub fn steps(&self) -> usize {
        self.codes().len() + Line::OVERHEAD_STEPS
    }

    pub fn parses(&self) -> bool {
        let codes = self.codes();
        !codes.is_empty()
            && self.steps() <= Line::MAX_STEPS
            && syntax::parse_line(&codes).is_valid()
    }

    /// Whether it parses, and jumps to no number that is too long for a line's.
    pub fn is_sound(&self) -> bool {
        self.jump_targets().all(|digits| digits.len() <= 3) && self.parses()
    }

    /// The digits that follow each GOTO, GOSUB and THEN.
    pub fn jump_targets(&self) -> impl Iterator<Item = String> + use<> {
        let codes = self.codes();
        let jumps = [Code::GOTO, Code::GOSUB, Code::THEN];
        let after_jumps = codes.split(|code| jumps.contains(code)).skip(1);
        let digits = |operand: &[Code]| {
            operand.iter().take_while(|code| code.is_digit()).map(|code| code.character()).collect()
        };
        after_jumps.map(digits).collect::<Vec<String>>().into_iter()
    }

    pub fn ends_in_quotes(&self) -> bool {
        let mut quoting = Quoting::default();
        self.tokens.iter().for_each(|token| quoting.pass(token.code));
        quoting.is_quoted()
    }

    pub fn ends_in_colon(&self) -> bool {
        self.codes().last() == Some(&Code::COLON)
    }

    /// The index of the first token in the row with this index.
    fn first_token_in(&self, row: usize) -> usize {
        let start = self.row_starts.get(row).copied().unwrap_or(usize::MAX);
        self.tokens.partition_point(|token| token.source.start < start)
    }

    /// Whether a row has letters outside text that look more like words than products.
    pub fn has_words_in(&self, row: usize) -> bool {
        let is_letter = |token: &SpelledStep| token.code.is_letter() && !token.is_literal;
        let tokens = &self.tokens[self.first_token_in(row)..self.first_token_in(row + 1)];
        let has_long_word = tokens.windows(SHORTEST_WORD).any(|word| word.iter().all(is_letter));
        let has_two_words = tokens.windows(4).any(|four| {
            let letters = four.iter().filter(|token| is_letter(token)).count();
            letters == 3 && (four[1].code == Code::GAP || four[2].code == Code::GAP)
        });
        has_long_word || has_two_words
    }

    fn is_lower_case(&self, token: &SpelledStep) -> bool {
        self.text[token.source.clone()].contains(|character: char| character.is_ascii_lowercase())
    }
}

/// Whether the last of `pieces` is in another script than the line above it, or in lower case
/// while the line is not. Text between quotes may be anything.
pub(super) fn is_sentence(pieces: &[MeasuredRow<'_>]) -> bool {
    let last = &pieces[pieces.len() - 1];
    let is_in_capitals = last.text.is_ascii() && !last.text.contains(char::is_lowercase);
    if is_in_capitals || last.typed.contains(&Code::QUOTE) {
        return false;
    }
    let reading = Reading::of(pieces);
    let (above, own) = reading.tokens.split_at(reading.first_token_in(pieces.len() - 1));
    let is_typed_small = |token: &SpelledStep| reading.is_lower_case(token);
    let is_line_small = above
        .iter()
        .any(|token| is_typed_small(token) && (!token.is_literal || reading.ends_in_quotes()));
    let is_foreign_letter = |&at: &usize| {
        at >= reading.row_starts[pieces.len() - 1]
            && reading.text[at..].starts_with(char::is_alphabetic)
    };
    let small_letters = own.iter().filter(|token| is_typed_small(token)).count();
    // One small letter is a slip, such as `l` for 1.
    reading.unknown.iter().any(is_foreign_letter) || (small_letters > 1 && !is_line_small)
}

/// Whether the last of `pieces` may be a title under a line that is whole without it.
pub(super) fn may_be_title(pieces: &[MeasuredRow<'_>]) -> bool {
    let last = pieces.len() - 1;
    if !pieces[last].may_be_title() || !Reading::of(&pieces[..last]).is_sound() {
        return false;
    }
    let joined = Reading::of(pieces);
    let starts_in_text =
        joined.tokens.get(joined.first_token_in(last)).is_some_and(|it| it.is_literal);
    starts_in_text || joined.has_words_in(last) || !joined.is_sound()
}
