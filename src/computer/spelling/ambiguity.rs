//! `PI`, `SQR X` and `1E-3` are also products of variables. This decides which is meant.

use std::collections::BTreeSet;
use std::ops::{Deref, Range};

use super::SpelledStep;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Program};
use crate::computer::syntax::{self, Node};

/// The cells that a program assigns by name, or by a constant subscript.
#[derive(Default)]
pub struct Assigned {
    numbers: BTreeSet<Cell>,
    texts: BTreeSet<Cell>,
    /// Whether a number is stored by a computed subscript, which may reach any letter.
    has_computed_number: bool,
}

impl Assigned {
    pub fn in_program(program: &Program) -> Self {
        let mut assigned = Self::default();
        program.lines.iter().for_each(|line| assigned.include_line(&line.codes));
        assigned
    }

    pub fn include_line(&mut self, codes: &[Code]) {
        for statement in syntax::parse_line(codes).statements {
            for node in statement.chain().flat_map(|link| link.action.nodes()) {
                if let Node::Target(place) = node {
                    let cells = if place.is_text { &mut self.texts } else { &mut self.numbers };
                    cells.extend(place.fixed_cell());
                    self.has_computed_number |= !place.is_text && place.fixed_cell().is_none();
                }
            }
        }
    }

    /// Counts `cells` as holding numbers too.
    pub fn include(&mut self, cells: &[Cell]) {
        self.numbers.extend(cells);
    }

    /// Whether the variable `letter` is ever given a number.
    pub fn names(&self, letter: char) -> bool {
        Cell::from_letter(letter).is_some_and(|cell| self.numbers.contains(&cell))
    }

    /// Why `letters` in a listing are not taken for variables, if they are not.
    fn rules_out(&self, form: Form, letters: &[Code]) -> Option<Reason> {
        let letter = letters.iter().copied().find(|letter| !self.names(letter.character()))?;
        let cell = Cell::from_letter(letter.character());
        if cell.is_some_and(|cell| self.texts.contains(&cell)) {
            Some(Reason::NeverANumber(letter))
        } else if form == Form::BarePlus {
            None
        } else if self.has_computed_number {
            Some(Reason::NeverByName { letter, first: letters[0] })
        } else {
            Some(Reason::NeverANumber(letter))
        }
    }
}

/// Why some letters are read as a special character.
pub enum Reason {
    NoProduct,
    NeverANumber(Code),
    /// Only a computed subscript could give `letter` a number. `first` is the first of the letters.
    NeverByName {
        letter: Code,
        first: Code,
    },
}

/// How letters that may be one special character are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `1E6` or `SQR(2)`, which could not be a product at all.
    Certain,
    /// `PI`, `SQR X` or `1E-3`.
    Word,
    /// `2.5 E-3`, which is also how we write the variable.
    Apart,
    /// `E-3` with no number before it.
    BareMinus,
    /// `E+3`. Nobody prints a power of ten so, and it is one only where E holds text.
    BarePlus,
}

/// Letters that may stand for one special character.
struct Candidate {
    letters: Range<usize>,
    special: Code,
    form: Form,
}

/// What was made of some letters, and where they are in the text.
pub struct Decision {
    pub source: Range<usize>,
    pub special: Code,
    /// Why they are the special character; `None` if they stay letters.
    pub reason: Option<Reason>,
}

fn candidate_at(codes: &[Code], index: usize) -> Option<Candidate> {
    let spells = |word: &str| {
        let letters = codes[index..].iter().take_while(|code| code.is_letter());
        letters.map(|code| code.character()).take(word.len()).eq(word.chars())
    };
    let found = |length, special, form| Candidate { letters: index..index + length, special, form };
    match codes[index].character() {
        'P' if spells("PI") => Some(found(2, Code::PI, Form::Word)),
        'E' if spells("E") => exponent_form(codes, index).map(|it| found(1, Code::EXPONENT, it)),
        'S' => ["SQRT", "SQR"].into_iter().filter(|word| spells(word)).find_map(|word| {
            Some(found(word.len(), Code::ROOT, root_form(word, &codes[index + word.len()..])?))
        }),
        _ => None,
    }
}

/// `codes[index]` is the letter E.
fn exponent_form(codes: &[Code], index: usize) -> Option<Form> {
    let is_stored = |code: &Code| *code != Code::GAP;
    let touches_number = ends_in_number(&codes[..index]);
    // Print sets a sign apart, as in `2.5E -3`.
    let mut after = codes[index + 1..].iter().copied().filter(is_stored);
    let sign = after.next()?;
    if sign.is_digit() {
        // The display has a space in place of a plus sign, as in `4.E 08`.
        return (touches_number || codes[index + 1] == sign).then_some(Form::Certain);
    }
    if ![Code::PLUS, Code::MINUS].contains(&sign) {
        return None;
    }
    let power: Vec<Code> = after.take_while(|&code| is_in_number(code)).take(3).collect();
    let is_power = power.len() <= 2 && !power.contains(&Code::POINT);
    let ends_value = |code: Code| code.is_letter() || [Code::CLOSE, Code::PI].contains(&code);
    match codes[..index].iter().copied().rfind(is_stored) {
        _ if !power.first()?.is_digit() => None,
        _ if touches_number => Some(Form::Word),
        _ if !is_power => None,
        Some(before) if is_in_number(before) => Some(Form::Apart),
        Some(before) if ends_value(before) => None,
        _ if sign == Code::MINUS => Some(Form::BareMinus),
        _ => Some(Form::BarePlus),
    }
}

/// `word` is SQR or SQRT.
fn root_form(word: &str, after: &[Code]) -> Option<Form> {
    let operand = *after.iter().find(|&&code| code != Code::GAP)?;
    if is_in_number(operand)
        || operand.is_function()
        || [Code::OPEN, Code::EXPONENT].contains(&operand)
    {
        return Some(Form::Certain);
    }
    // `SQRTX` is read as √(TX), since SQR is the usual name.
    let is_set_apart = after[0] == Code::GAP;
    let is_operand = match operand {
        Code::MINUS => is_set_apart,
        other => (other.is_letter() || other == Code::PI) && (word == "SQR" || is_set_apart),
    };
    is_operand.then_some(Form::Word)
}

fn is_in_number(code: Code) -> bool {
    code.is_digit() || code == Code::POINT
}

fn ends_in_number(codes: &[Code]) -> bool {
    codes.last().copied().is_some_and(is_in_number)
}

/// Where a written listing needs a space, so that letters read back as letters.
pub fn needs_space_before(codes: &[Code], index: usize) -> bool {
    let is_exponent = |found: Candidate| found.special == Code::EXPONENT;
    let is_signed_exponent = |found: Candidate| found.form != Form::Certain && is_exponent(found);
    (ends_in_number(&codes[..index]) && candidate_at(codes, index).is_some_and(is_exponent))
        || (index > 0 && candidate_at(codes, index - 1).is_some_and(|it| !is_signed_exponent(it)))
}

/// Whether `codes[index]` is a variable E that no space can keep from reading back as the exponent.
pub fn would_read_as_exponent(
    codes: &[Code],
    index: usize,
    assigned: &impl Deref<Target = Assigned>,
) -> bool {
    candidate_at(codes, index).is_some_and(|Candidate { letters, special, form }| {
        special == Code::EXPONENT
            && form != Form::Certain
            && assigned.rules_out(form, &codes[letters]).is_some()
    })
}

/// Replaces each candidate for which `reason` gives a reason.
fn settle(
    steps: &mut Vec<SpelledStep>,
    is_certain: bool,
    reason: impl Fn(Form, &[Code]) -> Option<Reason>,
) -> Vec<Decision> {
    let mut codes: Vec<Code> = steps.iter().map(|step| step.code).collect();
    let mut decisions = Vec::new();
    let mut index = 0;
    while index < steps.len() {
        if !steps[index].is_literal
            && let Some(Candidate { letters, special, form }) = candidate_at(&codes, index)
            && (form == Form::Certain) == is_certain
        {
            let source = steps[index].source.start..steps[letters.end - 1].source.end;
            let reason = reason(form, &codes[letters.clone()]);
            if reason.is_some() {
                let step = SpelledStep { code: special, source: source.clone(), is_literal: false };
                steps.splice(letters.clone(), [step]);
                codes.splice(letters, [special]);
            }
            let is_notable = form == Form::Word
                || (form == Form::BareMinus && is_like_small_power(&codes, index));
            if reason.is_some() || is_notable {
                decisions.push(Decision { source, special, reason });
            }
        }
        index += 1;
    }
    decisions
}

/// Whether the E at `index` stands as in `D=E-6`. `E-1`, `E - 6` and `E=E-6` are plain subtraction.
fn is_like_small_power(codes: &[Code], index: usize) -> bool {
    let power = codes[index + 1..].iter().skip(1).take_while(|code| code.is_digit());
    let power: Vec<Code> = power.copied().collect();
    let mut before = codes[..index].iter().rev().filter(|&&code| code != Code::GAP);
    let counts_down = before.next() == Some(&Code::EQUAL) && before.next() == Some(&codes[index]);
    matches!(power[..], [digit] if digit.character() >= '3') && !counts_down
}

/// Reads `1E6` and `SQR(2)`, which can be nothing else.
pub fn settle_certain(steps: &mut Vec<SpelledStep>) -> Vec<Decision> {
    split_if_after_p(steps);
    settle(steps, true, |_, _| Some(Reason::NoProduct))
}

/// In `2PIF` the I belongs to PI, since the keyword IF can follow a variable only in a condition.
fn split_if_after_p(steps: &mut Vec<SpelledStep>) {
    let mut is_in_condition = false;
    for index in 1.. {
        let Some([before, step]) = steps.get(index - 1..=index) else { return };
        if before.code.opens_statement() || before.code == Code::COLON {
            is_in_condition = before.code == Code::IF;
        }
        if step.code == Code::IF
            && before.code.spelling() == "P"
            && !is_in_condition
            && !step.is_literal
        {
            let step = step.clone();
            let letters = Code::IF.characters().map(|code| SpelledStep { code, ..step.clone() });
            steps.splice(index..=index, letters);
        }
    }
}

/// Whether any of the letters can be settled only by what the program assigns.
pub fn has_doubtful(steps: &[SpelledStep]) -> bool {
    let codes: Vec<Code> = steps.iter().map(|step| step.code).collect();
    (0..steps.len()).any(|index| !steps[index].is_literal && candidate_at(&codes, index).is_some())
}

/// Reads the rest as special characters only if one of their letters is never given a number.
pub fn settle_doubtful(steps: &mut Vec<SpelledStep>, assigned: &Assigned) -> Vec<Decision> {
    settle(steps, false, |form, letters| assigned.rules_out(form, letters))
}

/// What a piece of BASIC that is given outside a listing is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fragment {
    /// E may have been set by hand, so a bare `E-3` is the variable. `2.5 E-3` is a number.
    Calculation,
    Statements,
}

/// As [`settle_doubtful`], but `1E-3` is always a number.
pub fn settle_fragment(steps: &mut Vec<SpelledStep>, assigned: &Assigned, fragment: Fragment) {
    let is_calculation = fragment == Fragment::Calculation;
    settle(steps, false, |form, letters| match form {
        Form::Word if letters.len() == 1 => Some(Reason::NoProduct),
        Form::Apart if is_calculation => Some(Reason::NoProduct),
        Form::BareMinus | Form::BarePlus if is_calculation => None,
        _ => assigned.rules_out(form, letters),
    });
}
