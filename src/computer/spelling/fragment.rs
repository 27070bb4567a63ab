//! Reads a piece of BASIC that is given outside a listing.

use super::ambiguity;
use super::glyphs::{SpelledStep, UnknownCharacter, glyphs, read_steps};
use crate::computer::charset::Code;
use crate::computer::memory::Program;

/// The steps for a piece of BASIC given outside a listing: an answer, an option, a debugger's
/// expression. Nobody proofreads these, so `1E-3` is always a number, and `PI` is π unless
/// `program` assigns both letters by name.
pub fn read_fragment(text: &str, program: &Program) -> Result<Vec<Code>, UnknownCharacter> {
    let mut steps = read_fragment_with_gaps(text, program)?;
    steps.retain(|&code| code != Code::GAP);
    Ok(steps)
}

/// The steps for a line's statements, given in the same way. Its REM may hold any character.
pub fn read_statements(text: &str, program: &Program) -> Result<Vec<Code>, UnknownCharacter> {
    let mut reading = read_steps(&glyphs(text));
    reading.unknown.retain(|unknown| !unknown.is_in_remark);
    let mut steps = settle_fragment(reading.whole()?, program);
    steps.retain(|&code| code != Code::GAP);
    Ok(steps)
}

/// Whether `text` is one number and nothing else, in any spelling.
pub fn is_number(text: &str) -> bool {
    let steps = read_fragment(text, &Program::default()).unwrap_or_default();
    let is_part = |code: &Code| {
        code.is_digit() || [Code::POINT, Code::EXPONENT, Code::PLUS, Code::MINUS].contains(code)
    };
    steps.iter().all(is_part) && steps.iter().any(|code| code.is_digit())
}

/// The keys that type such a piece of BASIC.
pub fn fragment_as_keys(text: &str, program: &Program) -> Result<Vec<Code>, UnknownCharacter> {
    let steps = read_fragment_with_gaps(text, program)?.into_iter();
    Ok(steps
        .flat_map(|code| if code == Code::GAP { Code::SPACE } else { code }.characters())
        .collect())
}

fn read_fragment_with_gaps(text: &str, program: &Program) -> Result<Vec<Code>, UnknownCharacter> {
    Ok(settle_fragment(read_steps(&glyphs(text)).whole()?, program))
}

fn settle_fragment(mut steps: Vec<SpelledStep>, program: &Program) -> Vec<Code> {
    ambiguity::settle_certain(&mut steps);
    if ambiguity::has_doubtful(&steps) {
        ambiguity::settle_doubtful(&mut steps, &ambiguity::Assigned::for_fragment(program));
    }
    steps.iter().map(|step| step.code).collect()
}
