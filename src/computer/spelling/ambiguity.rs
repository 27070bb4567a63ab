//! `PI`, `SQR X` and `1E-3` are also products of variables. This decides which is meant.

use std::collections::BTreeSet;
use std::ops::Range;

use super::SpelledStep;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Program};
use crate::computer::syntax::{self, Node};

/// The cells that a program assigns by name, or by a constant subscript.
#[derive(Default)]
pub struct Assigned(BTreeSet<Cell>);

impl Assigned {
    pub fn in_program(program: &Program) -> Self {
        let mut assigned = Self::default();
        let lines = program.lines.iter().map(|line| syntax::parse_line(&line.codes));
        for statement in lines.flat_map(|line| line.statements) {
            for node in statement.chain().flat_map(|link| link.action.nodes()) {
                if let Node::Target(place) = node {
                    assigned.0.extend(place.fixed_cell());
                }
            }
        }
        assigned
    }

    pub fn for_fragment(program: &Program) -> Self {
        let mut assigned = Self::in_program(program);
        assigned.0.retain(|cell| cell.letter() != Some('E'));
        assigned
    }

    pub fn include(&mut self, cells: &[Cell]) {
        self.0.extend(cells);
    }

    pub fn names(&self, letter: char) -> bool {
        Cell::from_letter(letter).is_some_and(|cell| self.0.contains(&cell))
    }
}

/// Letters that may stand for one special character.
struct Candidate {
    letters: Range<usize>,
    special: Code,
    /// Whether they could not be a product at all.
    is_certain: bool,
}

/// What was made of some letters, and where they are in the text.
pub struct Decision {
    pub source: Range<usize>,
    pub special: Code,
    /// Why they are the special character; `None` if they stay letters.
    pub reason: Option<String>,
}

fn candidate_at(codes: &[Code], index: usize) -> Option<Candidate> {
    let spells = |word: &str| {
        let letters = codes[index..].iter().take_while(|code| code.is_letter());
        letters.map(|code| code.character()).take(word.len()).eq(word.chars())
    };
    let at = |offset: usize| codes.get(index + offset).copied();
    let found = |length, special, is_certain| {
        Some(Candidate { letters: index..index + length, special, is_certain })
    };
    if spells("PI") {
        return found(2, Code::PI, false);
    }
    if spells("E") {
        let follows_number = ends_in_number(&codes[..index]);
        // Print sets a sign apart, as in `2.5E -3`.
        let mut after = codes[index + 1..].iter().filter(|&&code| code != Code::GAP);
        return match *after.next()? {
            // The display has a space in place of a plus sign, as in `4.E 08`.
            digit if digit.is_digit() && (follows_number || at(1) == Some(digit)) => {
                found(1, Code::EXPONENT, true)
            }
            Code::PLUS | Code::MINUS if follows_number && after.next()?.is_digit() => {
                found(1, Code::EXPONENT, false)
            }
            _ => None,
        };
    }
    ["SQRT", "SQR"].into_iter().filter(|word| spells(word)).find_map(|word| {
        let operand = codes[index + word.len()..].iter().find(|&&code| code != Code::GAP)?;
        let is_certain =
            operand.is_digit() || [Code::OPEN, Code::POINT, Code::EXPONENT].contains(operand);
        // `SQRTX` is read as √(TX), since SQR is the usual name.
        let is_set_apart = at(word.len()) == Some(Code::GAP);
        let is_variable = match *operand {
            Code::MINUS => is_set_apart,
            other => (other.is_letter() || other == Code::PI) && (word == "SQR" || is_set_apart),
        };
        (is_certain || is_variable || operand.is_function())
            .then(|| found(word.len(), Code::ROOT, is_certain || operand.is_function()))?
    })
}

fn ends_in_number(codes: &[Code]) -> bool {
    codes.last().is_some_and(|&code| code.is_digit() || code == Code::POINT)
}

/// Where a written listing needs a space, so that letters read back as letters.
pub fn needs_space_before(codes: &[Code], index: usize) -> bool {
    let is_exponent = |found: Candidate| found.special == Code::EXPONENT;
    let is_signed_exponent = |found: Candidate| !found.is_certain && is_exponent(found);
    (ends_in_number(&codes[..index]) && candidate_at(codes, index).is_some_and(is_exponent))
        || (index > 0 && candidate_at(codes, index - 1).is_some_and(|it| !is_signed_exponent(it)))
}

/// The first letter E that stays a variable, though it looks like the exponent of `2.5 E-3` or `E-3`.
pub fn letter_like_exponent(steps: &[SpelledStep]) -> Option<Range<usize>> {
    let stored: Vec<&SpelledStep> = steps.iter().filter(|step| step.code != Code::GAP).collect();
    (0..stored.len()).find_map(|index| {
        let [letter, sign, digit, ..] = stored[index..] else { return None };
        let before: Vec<Code> = stored[..index].last().map(|step| step.code).into_iter().collect();
        let is_signed = match sign.code {
            Code::PLUS => ends_in_number(&before),
            Code::MINUS => !before.iter().any(|code| code.is_letter()),
            _ => false,
        };
        (letter.code.spelling() == "E" && !letter.is_literal && is_signed && digit.code.is_digit())
            .then(|| letter.source.clone())
    })
}

fn settle(
    steps: &mut Vec<SpelledStep>,
    is_certain: bool,
    reason: impl Fn(&[Code]) -> Option<String>,
) -> Vec<Decision> {
    let mut codes: Vec<Code> = steps.iter().map(|step| step.code).collect();
    let mut decisions = Vec::new();
    let mut index = 0;
    while index < steps.len() {
        if let Some(Candidate { letters, special, .. }) = candidate_at(&codes, index)
            .filter(|found| found.is_certain == is_certain && !steps[index].is_literal)
        {
            let source = steps[index].source.start..steps[letters.end - 1].source.end;
            let reason = reason(&codes[letters.clone()]);
            if reason.is_some() {
                let step = SpelledStep { code: special, source: source.clone(), is_literal: false };
                steps.splice(letters.clone(), [step]);
                codes.splice(letters, [special]);
            }
            decisions.push(Decision { source, special, reason });
        }
        index += 1;
    }
    decisions
}

/// Reads `1E6` and `SQR(2)`, which can be nothing else.
pub fn settle_certain(steps: &mut Vec<SpelledStep>) -> Vec<Decision> {
    settle(steps, true, |_| Some("as letters it would be a syntax error".into()))
}

pub fn has_doubtful(steps: &[SpelledStep]) -> bool {
    !settle(&mut steps.to_vec(), false, |_| None).is_empty()
}

/// Reads the rest as special characters only if one of their letters is never assigned.
pub fn settle_doubtful(steps: &mut Vec<SpelledStep>, assigned: &Assigned) -> Vec<Decision> {
    settle(steps, false, |letters| {
        let unassigned = letters.iter().find(|letter| !assigned.names(letter.character()))?;
        Some(format!("{unassigned} is never assigned"))
    })
}
