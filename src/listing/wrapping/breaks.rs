//! What stands on either side of each place where a line is wrapped.

use super::piece::MeasuredRow;
use crate::computer::charset::{Code, Quoting};
use crate::computer::spelling::{self, SpelledStep};

/// The place between two rows of one line.
#[derive(Clone, Copy)]
pub(super) struct Break<'file> {
    pub above: &'file MeasuredRow<'file>,
    pub below: &'file MeasuredRow<'file>,
    /// Where the row above began. `None` if that row has the line's number.
    pub previous: Option<BreakSite>,
    pub place: BreakSite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BreakSite {
    /// Inside quotes or a REM, where spaces count.
    InText,
    AfterKeyword,
    BeforeKeyword,
    InKeyword,
    /// Next to a colon, a comma or a quote, where a typesetter may break a line too.
    AtPunctuation,
    /// Inside a number or an expression, where only a printer does.
    InExpression,
}

/// One break for each piece but the first.
pub(super) fn between<'file>(pieces: &'file [MeasuredRow<'file>]) -> Vec<Break<'file>> {
    if pieces.len() < 2 {
        return Vec::new();
    }
    let text: String = pieces.iter().map(|piece| piece.text).collect();
    let tokens = spelling::read_steps(&spelling::glyphs(&text)).steps;
    let mut breaks: Vec<Break<'file>> = Vec::new();
    let mut offset = 0;
    for (above, below) in pieces.iter().zip(&pieces[1..]) {
        offset += above.text.len();
        let previous = breaks.last().map(|earlier| earlier.place);
        breaks.push(Break { above, below, previous, place: place_at(offset, &tokens, below) });
    }
    breaks
}

/// `tokens` are those of all the rows run together, and `below` starts at byte `offset` of that.
fn place_at(offset: usize, tokens: &[SpelledStep], below: &MeasuredRow<'_>) -> BreakSite {
    let before = &tokens[..tokens.partition_point(|token| token.source.start < offset)];
    let Some(last) = before.last() else { return BreakSite::AtPunctuation };
    let mut quoting = Quoting::default();
    before.iter().for_each(|token| quoting.pass(token.code));
    let is_punctuation =
        |code| [Code::COLON, Code::COMMA, Code::SEMICOLON, Code::QUOTE].contains(&code);
    let first = below.first_token();
    let keyword_end = first.filter(|(code, _)| code.is_keyword()).map(|(_, width)| offset + width);

    // Rows that end in S and start with INPUT run together into SIN, which is not meant.
    let cuts_keyword_below = keyword_end.is_some_and(|end| end > last.source.end);
    if last.source.end > offset && !cuts_keyword_below {
        if last.is_literal { BreakSite::InText } else { BreakSite::InKeyword }
    } else if last.code.is_keyword() && last.source.end == offset {
        BreakSite::AfterKeyword
    } else if quoting.is_literal() {
        BreakSite::InText
    } else if keyword_end.is_some() {
        BreakSite::BeforeKeyword
    } else if is_punctuation(last.code) || first.is_some_and(|(code, _)| is_punctuation(code)) {
        BreakSite::AtPunctuation
    } else {
        BreakSite::InExpression
    }
}
