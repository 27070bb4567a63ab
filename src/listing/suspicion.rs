//! Signs that a row is not what it seems: a mistyped number, lost line breaks, a page number.

use std::ops::Range;

use crate::computer::charset::{self, Code};
use crate::computer::memory::{Line, LineNumber};
use crate::computer::spelling::Glyph;
use crate::computer::syntax::{self, Operation};

/// What scanners and typists put for a digit.
const DIGIT_LOOK_ALIKES: [(char, char); 7] =
    [('L', '1'), ('I', '1'), ('!', '1'), ('O', '0'), ('S', '5'), ('B', '8'), ('Z', '2')];

/// What the machine lacks becomes a `?`.
pub(super) fn typed(glyphs: &[Glyph]) -> Vec<Code> {
    glyphs.iter().map(|glyph| glyph.code().unwrap_or(Code::QUESTION)).collect()
}

pub(super) fn is_basic(typed: &[Code]) -> bool {
    let steps = charset::steps(typed);
    !steps.is_empty() && steps.len() <= Line::MAX_STEPS && syntax::parse_line(&steps).is_valid()
}

/// Whether a row names the program, as `PROGRAM "NAME"` does.
pub(super) fn is_header(typed: &[Code]) -> bool {
    let before_name = typed.split(|&code| code == Code::QUOTE).next().unwrap_or_default();
    ["PROGRAM", ".BAS"].contains(&charset::spell(before_name).trim())
}

/// Whether a row is such as `-29-`, `[29]` or `Page 29`.
pub(super) fn is_page_number(typed: &[Code]) -> bool {
    let text = charset::spell(typed).replace(' ', "");
    // The machine has no square brackets, so they are typed as question marks.
    [("-", "-"), ("--", "--"), ("?", "?"), ("PAGE", "")].iter().any(|(left, right)| {
        let digits = text.strip_prefix(left).and_then(|rest| rest.strip_suffix(right));
        digits.is_some_and(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit()))
    })
}

/// Tells a title such as "1981 Blackjack" from a line whose number is too high.
pub(super) fn is_prose(body: &[Glyph]) -> bool {
    let typed: Vec<Code> = body.iter().filter_map(Glyph::code).take(Line::MAX_STEPS).collect();
    let steps = charset::steps(&typed);
    let parsed = syntax::parse_line(&steps);
    let is_invalid =
        parsed.statements.iter().all(|one| matches!(one.action, Operation::Invalid(_)));
    is_invalid && steps.first().is_some_and(|first| !first.is_keyword())
}

/// The number that a first word such as `l0` or `1O` may stand for, and where that word is.
pub(super) fn mistyped_number(row: &[Glyph]) -> Option<(LineNumber, Range<usize>)> {
    let codes = typed(row);
    let length = codes.iter().position(|code| [Code::SPACE, Code::COLON].contains(code))?;
    let word = &codes[..length];
    let as_digit = |code: &Code| {
        let look_alike = DIGIT_LOOK_ALIKES.iter().find(|(typed, _)| *typed == code.character());
        look_alike.map_or(code.character(), |&(_, digit)| digit)
    };
    let number = LineNumber::new(word.iter().map(as_digit).collect::<String>().parse().ok()?)?;
    let is_mistyped = !word.iter().all(|code| code.is_digit()) && is_basic(&codes[length + 1..]);
    is_mistyped.then(|| (number, row[0].source.start..row[length - 1].source.end))
}

/// The first place in line `number` where a later line seems to begin.
pub(super) fn lost_line_break(number: LineNumber, body: &[Glyph]) -> Option<Range<usize>> {
    let codes = typed(body);
    let mut breaks = Vec::new();
    let mut line_start = 0;
    let mut line_number = number;
    for start in (1..codes.len()).filter(|&index| codes[index - 1] == Code::SPACE) {
        let end = start + codes[start..].iter().take_while(|code| code.is_digit()).count();
        let found = charset::spell(&codes[start..end]).parse().ok().and_then(LineNumber::new);
        let before = &codes[line_start..start];
        let is_quoted = before.iter().filter(|&&code| code == Code::QUOTE).count() % 2 == 1;
        if let Some(found) = found.filter(|&found| found > line_number)
            && !is_quoted
            && opens_statement(&codes[end..])
            && is_basic(before)
        {
            breaks.push(body[start].source.start..body[end - 1].source.end);
            line_start = end;
            line_number = found;
        }
    }
    // A number in a remark is ordinary, as in "REM SEE 100 FOR MORE", unless a line follows it.
    let has_remark = charset::steps(&codes[..line_start]).contains(&Code::REM);
    let is_likely = breaks.len() > 1 || !has_remark || is_basic(&codes[line_start..]);
    breaks.first().cloned().filter(|_| is_likely)
}

pub(super) fn opens_statement(typed: &[Code]) -> bool {
    const LONGEST_OPENING: usize = 16;
    let steps = charset::steps(&typed[..typed.len().min(LONGEST_OPENING)]);
    match steps.strip_prefix(&[Code::COLON]).unwrap_or(&steps) {
        [letter, next, ..] if letter.is_letter() => {
            [Code::EQUAL, Code::DOLLAR, Code::OPEN].contains(next)
        }
        [first, ..] => *first == Code::QUOTE || first.opens_statement(),
        [] => false,
    }
}
