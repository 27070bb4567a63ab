//! Turns typed characters into the steps that the machine stores.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Code, Quoting};

/// One step, and the typed characters that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub code: Code,
    pub source: Range<usize>,
}

/// Replaces keywords and their abbreviations by single codes.
///
/// A space that is not stored comes back as [`Code::GAP`], since a caller may care where it was.
pub fn tokenise(typed: &[Code]) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut quoting = Quoting::default();
    let mut last_stored = None;
    let mut start = 0;
    while let Some(&first) = typed.get(start) {
        let opens_remark = last_stored == Some(Code::REM) && !quoting.is_quoted();
        let (code, length) = match first {
            Code::SPACE if opens_remark || !quoting.is_literal() => (Code::GAP, 1),
            _ if quoting.is_literal() => (first, 1),
            _ => longest_token(&typed[start..]).unwrap_or((first, 1)),
        };
        if code != Code::GAP {
            quoting.pass(code);
            last_stored = Some(code);
        }
        tokens.push(Token { code, source: start..start + length });
        start += length;
    }
    tokens
}

/// The steps that the machine stores for the `typed` characters.
pub fn steps(typed: &[Code]) -> Vec<Code> {
    tokenise(typed).into_iter().map(|token| token.code).filter(|&code| code != Code::GAP).collect()
}

/// The same steps, with a space wherever letters would otherwise be read as a keyword.
pub fn kept_apart(steps: &[Code]) -> Vec<Code> {
    let mut spaced = Vec::new();
    let mut quoting = Quoting::default();
    for (index, &code) in steps.iter().enumerate() {
        spaced.push(code);
        if !quoting.is_literal() && opens_token(&steps[index..]) {
            spaced.push(Code::SPACE);
        }
        quoting.pass(code);
    }
    spaced
}

/// Whether the first characters of `typed` would be read as a token.
pub fn opens_token(typed: &[Code]) -> bool {
    longest_token(typed).is_some()
}

fn longest_token(typed: &[Code]) -> Option<(Code, usize)> {
    static BY_FIRST_CHARACTER: LazyLock<Vec<Vec<Code>>> = LazyLock::new(|| {
        let starting_with = |byte| {
            let first = Code::from_byte(byte);
            Code::tokens().filter(|token| token.characters().next() == first).collect()
        };
        (0..=u8::MAX).map(starting_with).collect()
    });
    BY_FIRST_CHARACTER[usize::from(typed.first()?.byte())]
        .iter()
        .filter_map(|&code| Some((code, matched_length(code, typed)?)))
        .max_by_key(|&(_, length)| length)
}

fn matched_length(token: Code, typed: &[Code]) -> Option<usize> {
    let spelling = token.spelling();
    let shared = spelling
        .chars()
        .zip(typed)
        .take_while(|&(letter, code)| !code.is_token() && code.character() == letter)
        .count();
    if shared == spelling.len() {
        return Some(shared);
    }
    // DEGREE takes no operand, so `DEG.5` is the function and a fraction.
    let is_fraction =
        token == Code::DEGREE && typed.get(shared + 1).is_some_and(|next| next.is_digit());
    let abbreviated = shared >= token.shortest_abbreviation()?
        && typed.get(shared) == Some(&Code::POINT)
        && !is_fraction;
    abbreviated.then_some(shared + 1)
}

#[cfg(test)]
mod tests {

    use crate::computer::charset::{Code, encode};

    fn steps(text: &str) -> String {
        let stored = super::steps(&encode(text));
        stored.iter().map(|code| code.spelling()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn the_longest_keyword_wins_and_needs_no_spaces() {
        assert_eq!(steps("FORI=1TO9"), "FOR|I|=|1|TO|9");
        assert_eq!(steps("DEGREE:DEG1>=2"), "DEGREE|:|DEG|1|>=|2");
        assert_eq!(steps("T O"), "T|O");
        assert_eq!(steps("SIN.5"), "SIN|.|5");
        assert_eq!(steps("DEG.5"), "DEG|.|5");
    }

    #[test]
    fn every_character_is_found_by_its_spelling() {
        for code in Code::all().filter(|code| !code.is_token()) {
            assert_eq!(Code::from_char(code.character()), Some(code));
        }
    }

    #[test]
    fn quotes_and_remarks_keep_their_spaces_and_letters() {
        assert_eq!(steps("\"TO A\" TO"), "\"|T|O| |A|\"|TO");
        assert_eq!(steps("REM  IF \"A"), "REM|I|F| |\"|A");
    }

    #[test]
    fn every_abbreviation_of_the_manual_is_read() {
        let manual = "A.READ B.EEP C.ONT CH.AIN CL.EAR CLO.AD CS.AVE D.EBUG DEG.REE E.ND F.OR \
            G.OTO GOS.UB GR.AD I.NPUT L.IST LE.T M.EM N.EXT P.RINT PA.USE R.UN RA.DIAN RE.TURN \
            S.TOP STE.P T.HEN U.SING AB.S AC.S AS.N AT.N DM.S EX.P LO.G SG.N SI.N TA.N";
        for entry in manual.split_whitespace() {
            let word = entry.replace('.', "");
            for length in entry.find('.').unwrap()..word.len() {
                assert_eq!(steps(&format!("{}.", &word[..length])), word);
            }
        }
    }
}
