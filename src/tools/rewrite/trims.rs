//! Saves steps within a line. Nothing here knows the grammar: it proposes a shorter spelling, and
//! the parser and the proofreader say whether that will do.

use std::cell::LazyCell;
use std::ops::Range;

use super::Trick;
use super::meaning::Meaning;
use crate::computer::charset::{self, Code, Quoting};
use crate::computer::memory::{Line, Model, Program};
use crate::computer::spelling::{self, Assigned};
use crate::listing::Listing;
use crate::tools::check;

pub(super) struct Trimmer {
    /// The cells that the whole program assigns, on which some warnings depend.
    assigned: Assigned,
}

impl Trimmer {
    pub fn new(listing: &Listing) -> Self {
        Self { assigned: check::assigned_in(listing) }
    }

    /// A line that does not parse is left as it is.
    pub fn trim(&self, line: &mut Line, trick: Trick) {
        let original = line.clone();
        // Most lines have nothing to trim, and need not be parsed at all.
        let meaning = LazyCell::new(|| Meaning::of(&original.codes));
        let findings = LazyCell::new(|| self.findings(&original));
        let will_do = |new: &Line| {
            meaning.is_some()
                && Meaning::of(&new.codes) == *meaning
                && (can_be_typed(&new.codes) || !can_be_typed(&original.codes))
                && are_among(&self.findings(new), &findings)
        };
        let mut step = 0;
        while step < line.codes.len() {
            let shorter = propose(trick, &line.codes, step);
            match shorter.map(|codes| Line { number: line.number, codes }).filter(will_do) {
                // The step before may now be the last of its statement, as in `))`.
                Some(shorter) => {
                    *line = shorter;
                    step = step.saturating_sub(1);
                }
                None => step += 1,
            }
        }
    }

    /// The line's findings without their figures, since a line that is too long by fewer steps is
    /// no new finding.
    fn findings(&self, line: &Line) -> Vec<String> {
        let alone = Listing::from_program(Program { lines: vec![line.clone()] }, "");
        let findings = check::check_part(&alone, Model::default(), &self.assigned);
        findings.iter().map(|finding| finding.message.replace(char::is_numeric, "")).collect()
    }
}

/// Whether no finding comes more often in `new` than in `old`.
fn are_among(new: &[String], old: &[String]) -> bool {
    let count = |all: &[String], finding| all.iter().filter(|&other| other == finding).count();
    new.iter().all(|finding| count(new, finding) <= count(old, finding))
}

/// Whether typing the line gives these steps again: `T*O` must not become TO, nor `P*I` be read as
/// π.
fn can_be_typed(codes: &[Code]) -> bool {
    spelling::read_fragment(&charset::spell(codes), &Program::default()).as_deref() == Ok(codes)
}

/// A shorter line, if `trick` has one to offer at this step.
fn propose(trick: Trick, codes: &[Code], step: usize) -> Option<Vec<Code>> {
    let code = codes[step];
    let next = codes.get(step + 1).copied();
    let previous = codes[..step].last().copied();
    let is_literal = || quoting_before(codes, step).is_literal();
    let is_needless = match trick {
        Trick::Let => code == Code::LET && !is_literal(),
        Trick::Times => code == Code::TIMES && !is_literal(),
        Trick::ClosingBracket => {
            code == Code::CLOSE && matches!(next, None | Some(Code::COLON)) && !is_literal()
        }
        // A space at the end of a row would not be seen, and a bare label is left whole.
        Trick::ClosingQuote => {
            let is_plain = !matches!(previous, Some(Code::SPACE | Code::QUOTE));
            code == Code::QUOTE && next.is_none() && is_plain && Some(step) != label_end(codes)
        }
        Trick::LabelColon => {
            code == Code::COLON && label_end(codes).map(|end| end + 1) == Some(step)
        }
        Trick::Brackets if code == Code::OPEN && !is_literal() => {
            return Some(without_brackets(codes, step));
        }
        Trick::ShortConstants if code.is_digit() && !is_literal() => {
            return with_short_constant(codes, step);
        }
        Trick::Brackets
        | Trick::ShortConstants
        | Trick::Remarks
        | Trick::ShortLineNumbers
        | Trick::JoinedLines => false,
    };
    is_needless.then(|| replaced(codes, step..step + 1, &[]))
}

fn quoting_before(codes: &[Code], step: usize) -> Quoting {
    let mut quoting = Quoting::default();
    codes[..step].iter().for_each(|&code| quoting.pass(code));
    quoting
}

/// The step of the quote that closes the line's label.
fn label_end(codes: &[Code]) -> Option<usize> {
    let label = codes.strip_prefix(&[Code::QUOTE])?;
    Some(1 + label.iter().position(|&code| code == Code::QUOTE)?)
}

fn replaced(codes: &[Code], steps: Range<usize>, new: &[Code]) -> Vec<Code> {
    [&codes[..steps.start], new, &codes[steps.end..]].concat()
}

/// The codes without the bracket that opens at this step, and without its partner if it has one.
fn without_brackets(codes: &[Code], open: usize) -> Vec<Code> {
    let mut quoting = Quoting::default();
    let mut depth = 0;
    for (step, &code) in codes.iter().enumerate().skip(open) {
        quoting.pass(code);
        match code {
            _ if quoting.is_literal() => {}
            Code::COLON => break,
            Code::OPEN => depth += 1,
            Code::CLOSE if depth == 1 => {
                return replaced(codes, open..step + 1, &codes[open + 1..step]);
            }
            Code::CLOSE => depth -= 1,
            _ => {}
        }
    }
    replaced(codes, open..open + 1, &[])
}

/// Shortens a constant: `.5` for `0.5`, `[E]3` for `1000` and `25[E]3` for `25000`. Line numbers
/// stay as they are.
fn with_short_constant(codes: &[Code], start: usize) -> Option<Vec<Code>> {
    let continues = |code: &Code| {
        code.is_digit()
            || [Code::POINT, Code::EXPONENT, Code::GOTO, Code::GOSUB, Code::THEN].contains(code)
    };
    if codes[..start].last().is_some_and(continues) {
        return None;
    }
    let end = start + codes[start..].iter().take_while(|code| code.is_digit()).count();
    let digits = charset::spell(&codes[start..end]);
    let mantissa = digits.trim_end_matches('0');
    let shorter = match (mantissa, digits.len() - mantissa.len()) {
        ("", _) if codes.get(end) == Some(&Code::POINT) => String::new(),
        ("", _) => return None,
        ("1", zeros) => format!("{}{zeros}", Code::EXPONENT),
        (_, zeros) => format!("{mantissa}{}{zeros}", Code::EXPONENT),
    };
    let shorter = charset::encode(&shorter);
    (shorter.len() < digits.len()).then(|| replaced(codes, start..end, &shorter))
}
