//! Reads a piece of BASIC that is given outside a listing.
//!
//! Nobody proofreads these, so `1E-3` is always a number, and `PI` is π unless the program assigns
//! both letters by name.

use super::ambiguity::{self, Assigned, Fragment};
use super::glyphs::{ReadSteps, SpelledStep, UnknownCharacter, glyphs, read_steps, stored_codes};
use crate::computer::charset::Code;
use crate::computer::memory::Program;

/// The steps for an answer, an option or a debugger's expression.
pub fn read_fragment(text: &str, program: &Program) -> Result<Vec<Code>, UnknownCharacter> {
    Ok(stored_codes(&settle(read_steps(&glyphs(text)), program, Fragment::Calculation)?))
}

/// The steps for the statements of a line that is to join `program`. A REM may hold any character.
pub fn read_statements(text: &str, program: &Program) -> Result<Vec<Code>, UnknownCharacter> {
    let mut reading = read_steps(&glyphs(text));
    reading.unknown.retain(|unknown| !unknown.is_in_remark);
    Ok(stored_codes(&settle(reading, program, Fragment::Statements)?))
}

/// Whether `text` is one number and nothing else, in any spelling.
pub fn is_number(text: &str) -> bool {
    let steps = read_fragment(text, &Program::default()).unwrap_or_default();
    let is_part = |code: &Code| {
        code.is_digit() || [Code::POINT, Code::EXPONENT, Code::PLUS, Code::MINUS].contains(code)
    };
    steps.iter().all(is_part) && steps.iter().any(|code| code.is_digit())
}

/// The keys that type `text`.
pub fn as_keys(
    text: &str,
    program: &Program,
    fragment: Fragment,
) -> Result<Vec<Code>, UnknownCharacter> {
    let steps = settle(read_steps(&glyphs(text)), program, fragment)?;
    let key = |step: &SpelledStep| if step.code == Code::GAP { Code::SPACE } else { step.code };
    Ok(steps.iter().map(key).flat_map(Code::characters).collect())
}

fn settle(
    reading: ReadSteps,
    program: &Program,
    fragment: Fragment,
) -> Result<Vec<SpelledStep>, UnknownCharacter> {
    let mut steps = reading.whole()?;
    ambiguity::settle_certain(&mut steps);
    if ambiguity::has_doubtful(&steps) {
        let mut assigned = Assigned::in_program(program);
        if fragment == Fragment::Statements {
            let codes = stored_codes(&steps);
            let number = codes.iter().take_while(|code| code.is_digit()).count();
            assigned.include_line(&codes[number..]);
        }
        ambiguity::settle_fragment(&mut steps, &assigned, fragment);
    }
    Ok(steps)
}
