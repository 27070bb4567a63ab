//! Saves steps within a line. Nothing here knows the grammar: it proposes a shorter spelling, and
//! the parser and the proofreader say whether that will do.

use std::ops::Range;

use super::Trick;
use super::meaning::Meaning;
use crate::analysis::check;
use crate::charset::{self, Code, Quoting};
use crate::listing::{self, Assigned, Listing};
use crate::memory::{Line, Model, Program};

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
        let mut step = 0;
        while step < line.codes.len() {
            let shorter = propose(trick, &line.codes, step);
            let shorter = shorter.map(|codes| Line { number: line.number, codes });
            match shorter.filter(|shorter| self.may_replace(line, shorter)) {
                // The step before may now be the last of its statement, as in `))`.
                Some(shorter) => {
                    *line = shorter;
                    step = step.saturating_sub(1);
                }
                None => step += 1,
            }
        }
    }

    fn may_replace(&self, old: &Line, new: &Line) -> bool {
        Meaning::of(&new.codes).is_some_and(|meaning| Meaning::of(&old.codes) == Some(meaning))
            && (can_be_typed(&new.codes) || !can_be_typed(&old.codes))
            && self.adds_no_finding(old, new)
    }

    fn adds_no_finding(&self, old: &Line, new: &Line) -> bool {
        let messages = |line: &Line| {
            let alone = Listing::from_program(Program { lines: vec![line.clone()] }, "");
            let findings = check::check_part(&alone, Model::default(), &self.assigned);
            // A line that is too long by fewer steps is no new finding.
            let words =
                findings.iter().map(|finding| finding.message.replace(char::is_numeric, ""));
            words.collect::<Vec<_>>()
        };
        let mut known = messages(old);
        messages(new).iter().all(|message| {
            let index = known.iter().position(|old| old == message);
            index.map(|index| known.swap_remove(index)).is_some()
        })
    }
}

/// Whether its keys give these steps again: `T*O` must not become TO, nor `P*I` be read as π.
fn can_be_typed(codes: &[Code]) -> bool {
    listing::read_fragment(&charset::spell(codes), &Program::default()).as_deref() == Ok(codes)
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

/// Without the bracket that opens at this step, nor its partner if it has one.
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

/// `.5` for `0.5`, `[E]3` for `1000` and `25[E]3` for `25000`. Line numbers stay as they are.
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
