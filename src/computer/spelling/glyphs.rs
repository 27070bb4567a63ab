//! The many ways that people spell the machine's characters.

use std::fmt;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization as _;

use crate::computer::charset::{self, Code, Quoting};

/// Spellings of the four characters that ASCII lacks. The first of each is the one we write.
const SPECIAL: [(Code, &[&str]); 4] = [
    (Code::EXPONENT, &["[E]", "\\EX", "|E", "€", "ᴇ"]),
    (Code::PI, &["[PI]", "\\PI", "π", "Π"]),
    (Code::ROOT, &["[SQR]", "\\SQR", "√"]),
    (Code::YEN, &["[Y]", "¥", "\\"]),
];

/// A character that the machine does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownCharacter(pub char);

impl fmt::Display for UnknownCharacter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            char::REPLACEMENT_CHARACTER => {
                write!(formatter, "a control code or stray byte is here")
            }
            '\'' => write!(formatter, "the machine has no apostrophe"),
            other => write!(formatter, "the machine has no character `{}`", other.escape_debug()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlyphKind {
    Code(Code),
    /// A byte in hexadecimal, as `[C1]`, which is stored wherever it stands.
    Verbatim(Code),
    Unknown(char),
}

#[derive(Clone, Debug)]
pub struct Glyph {
    pub meaning: GlyphKind,
    pub source: Range<usize>,
}

impl Glyph {
    pub fn code(&self) -> Option<Code> {
        match self.meaning {
            GlyphKind::Code(code) => Some(code),
            _ => None,
        }
    }

    pub fn is_apostrophe(&self) -> bool {
        self.meaning == GlyphKind::Unknown('\'')
    }
}

/// A stored code, or a [`Code::GAP`], and the text that it came from.
#[derive(Clone, Debug)]
pub struct SpelledStep {
    pub code: Code,
    pub source: Range<usize>,
    /// Whether the step stands as typed: inside quotes or a REM, or as a byte in hexadecimal.
    pub is_literal: bool,
}

/// What the machine stores for `steps`: all but the gaps.
pub fn stored_codes(steps: &[SpelledStep]) -> Vec<Code> {
    steps.iter().map(|step| step.code).filter(|&code| code != Code::GAP).collect()
}

/// A character that the machine lacks, and where it stands.
pub struct Unknown {
    pub character: UnknownCharacter,
    pub source: Range<usize>,
    pub is_in_remark: bool,
}

pub struct ReadSteps {
    pub steps: Vec<SpelledStep>,
    pub unknown: Vec<Unknown>,
}

impl ReadSteps {
    pub fn whole(self) -> Result<Vec<SpelledStep>, UnknownCharacter> {
        self.unknown.first().map_or(Ok(self.steps), |unknown| Err(unknown.character))
    }

    /// In print a superscript ends by itself. On the machine a power takes in the product after
    /// it, so `A²B` needs a `*`, and `A²³` has no plain reading.
    fn end_superscript_before(&mut self, next: &SpelledStep) {
        let code = next.code;
        if code == Code::GAP {
            return;
        }
        let mut stored = self.steps.iter().rev().filter(|step| step.code != Code::GAP);
        let (Some(digit), Some(power)) = (stored.next(), stored.next()) else { return };
        if power.code != Code::POWER || power.source != digit.source {
            return;
        }
        let source = digit.source.clone();
        let openers = [Code::PI, Code::POINT, Code::EXPONENT, Code::OPEN, Code::ROOT];
        if code == Code::POWER {
            let character =
                UnknownCharacter(if digit.code.character() == '2' { '²' } else { '³' });
            self.unknown.push(Unknown { character, source, is_in_remark: false });
        } else if code.is_letter()
            || code.is_digit()
            || code.is_function()
            || openers.contains(&code)
        {
            self.steps.push(SpelledStep { code: Code::TIMES, source, is_literal: false });
        }
    }
}

/// How we write a character that ASCII lacks.
pub fn special_spelling(code: Code) -> Option<&'static str> {
    SPECIAL.iter().find(|&&(special, _)| special == code).map(|(_, spellings)| spellings[0])
}

/// The keys that `text` stands for, without looking for keywords.
pub fn read_characters(text: &str) -> Result<Vec<Code>, UnknownCharacter> {
    let code = |glyph: Glyph| match glyph.meaning {
        GlyphKind::Code(code) | GlyphKind::Verbatim(code) => Ok(code),
        GlyphKind::Unknown(character) => Err(UnknownCharacter(character)),
    };
    glyphs(text).into_iter().map(code).collect()
}

pub fn glyphs(text: &str) -> Vec<Glyph> {
    let mut folded = Vec::new();
    let mut sources = Vec::new();
    for (start, character) in text.char_indices() {
        let after = &text[start + character.len_utf8()..];
        if is_raised_dot(character) && is_decimal_point(&folded, after) {
            folded.push('.');
        } else {
            fold(character, &mut folded);
        }
        sources.resize(folded.len(), start..start + character.len_utf8());
    }
    let mut glyphs = Vec::new();
    let mut index = 0;
    while index < folded.len() {
        let (meaning, length) = first_meaning(&folded[index..]);
        glyphs
            .push(Glyph { meaning, source: sources[index].start..sources[index + length - 1].end });
        index += length;
    }
    glyphs
}

fn is_raised_dot(character: char) -> bool {
    matches!(character, '·' | '⋅' | '∙')
}

/// British print raises the decimal point. Anywhere else a raised dot multiplies.
fn is_decimal_point(before: &[char], after: &str) -> bool {
    let follows_value = |last: &char| last.is_alphabetic() || [')', ']'].contains(last);
    after.starts_with(char::is_numeric) && !before.last().is_some_and(follows_value)
}

/// Marks that take no room, which come along when text is copied from a page or a chat.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{2064}'
            | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0100}'..='\u{E01EF}'
    )
}

pub fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '‘' | '’' | '′' | '´' | '＇')
}

/// `text` from its first character that can be seen.
pub fn visible(text: &str) -> &str {
    text.trim_start_matches(|character: char| character.is_whitespace() || is_invisible(character))
}

/// Undoes what word processors, web pages and Japanese keyboards do to a character.
fn fold(character: char, folded: &mut Vec<char>) {
    let replacement = match character {
        '\t' | '\u{C}' => " ",
        _ if is_apostrophe(character) => "'",
        _ if character.is_ascii() => return folded.push(character.to_ascii_uppercase()),
        _ if is_invisible(character) => "",
        '“' | '”' | '„' | '‟' | '″' | '〝' | '〟' | '«' | '»' => "\"",
        '−' | '‐' | '‑' | '–' | '—' | '―' | 'ー' | 'ｰ' => "-",
        '×' | '∗' => "*",
        _ if is_raised_dot(character) => "*",
        '÷' => "/",
        '≧' | '≥' => ">=",
        '≦' | '≤' => "<=",
        '≠' => "<>",
        '↑' | '∧' | 'ˆ' => "^",
        '²' => "^2",
        '³' => "^3",
        _ if is_other_shape(character) => {
            return folded.extend(character.nfkc().map(|plain| plain.to_ascii_uppercase()));
        }
        _ => return folded.push(stand_in(character).unwrap_or(character)),
    };
    folded.extend(replacement.chars());
}

/// The key that `character` stands in for: a Japanese input method gives its own punctuation for
/// three keys, and Sharp prints a zero with a stroke.
fn stand_in(character: char) -> Option<char> {
    match character {
        '・' | '･' => Some('/'),
        '、' | '､' => Some(','),
        '。' | '｡' => Some('.'),
        'Ø' | 'ø' | '∅' => Some('0'),
        _ => None,
    }
}

/// Whether `character` is a plain one in another width or typeface. Normalising any other would
/// change its meaning: `2ˣ` is not `2X`, and `30º` is not `30O`.
fn is_other_shape(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '…' | 'ﬀ'..='ﬄ' | '﹐'..='﹫' | '！'..='～' | '￥' | '𝐀'..='𝟿'
        )
}

/// Whether a reader should be told that `character` was taken for `code`.
pub fn is_surprising(character: char, code: Code) -> bool {
    stand_in(character).is_some() || (is_raised_dot(character) && code == Code::POINT)
}

fn first_meaning(text: &[char]) -> (GlyphKind, usize) {
    if let Some(code) = Code::from_char(text[0]) {
        return (GlyphKind::Code(code), 1);
    }
    for (code, spellings) in SPECIAL {
        for spelling in spellings {
            let length = spelling.chars().count();
            if text.iter().copied().take(length).eq(spelling.chars()) {
                return (GlyphKind::Code(code), length);
            }
        }
    }
    if let ['[', high, low, ']', ..] = *text
        && let (Some(high), Some(low)) = (high.to_digit(16), low.to_digit(16))
        && let Some(code) = Code::from_byte((high * 16 + low) as u8)
    {
        return (GlyphKind::Verbatim(code), 4);
    }
    (GlyphKind::Unknown(text[0]), 1)
}

/// Tokenises the glyphs. An apostrophe outside text starts a REM statement.
pub fn read_steps(glyphs: &[Glyph]) -> ReadSteps {
    let typed: Vec<Code> =
        glyphs.iter().map(|glyph| glyph.code().unwrap_or(Code::QUESTION)).collect();
    let mut reading = ReadSteps { steps: Vec::new(), unknown: Vec::new() };
    let mut quoting = Quoting::default();
    for token in charset::tokenise(&typed) {
        let first = &glyphs[token.source.start];
        let source = first.source.start..glyphs[token.source.end - 1].source.end;
        let is_literal = quoting.is_literal();
        let code = match first.meaning {
            _ if first.is_apostrophe() && !is_literal => {
                return read_steps(&with_remark(glyphs, token.source.start));
            }
            GlyphKind::Unknown(character) => {
                reading.unknown.push(Unknown {
                    character: UnknownCharacter(character),
                    source: source.clone(),
                    is_in_remark: is_literal && !quoting.is_quoted(),
                });
                token.code
            }
            GlyphKind::Verbatim(code) => code,
            GlyphKind::Code(_) => token.code,
        };
        quoting.pass(token.code);
        let is_literal = is_literal || matches!(first.meaning, GlyphKind::Verbatim(_));
        let step = SpelledStep { code, source, is_literal };
        if !is_literal {
            reading.end_superscript_before(&step);
        }
        reading.steps.push(step);
    }
    reading
}

fn with_remark(glyphs: &[Glyph], apostrophe: usize) -> Vec<Glyph> {
    let (before, rest) = glyphs.split_at(apostrophe);
    // Some BASICs mark a comment with two.
    let after = &rest[rest.iter().take_while(|glyph| glyph.is_apostrophe()).count()..];
    let previous = before.iter().map(Glyph::code).rfind(|&code| code != Some(Code::SPACE));
    let needs_colon = previous.is_some_and(|code| code != Some(Code::COLON));
    let inserted = needs_colon.then_some(Code::COLON).into_iter().chain([Code::REM]);
    let source = &glyphs[apostrophe].source;
    let inserted =
        inserted.map(|code| Glyph { meaning: GlyphKind::Code(code), source: source.clone() });
    before.iter().cloned().chain(inserted).chain(after.iter().cloned()).collect()
}
