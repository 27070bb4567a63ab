//! The machine's characters and keywords: one byte each, from one table.

mod tokenise;

use std::fmt;

pub use tokenise::{kept_apart, opens_token, steps, tokenise};

/// One character or keyword, as the machine stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Code(u8);

/// A row of the table.
struct Symbol {
    spelling: &'static str,
    /// How many letters the shortest abbreviation keeps; 0 if the keyword has no abbreviation.
    abbreviation: usize,
}

macro_rules! symbols {
    ($($byte:literal $spelling:literal $(as $name:ident)? $(short $letters:literal)?),* $(,)?) => {
        impl Code {
            $($(pub(crate) const $name: Self = Self($byte);)?)*
        }

        static SYMBOLS: [Option<Symbol>; 256] = {
            let mut table = [const { None }; 256];
            $(table[$byte] = Some(Symbol { spelling: $spelling, abbreviation: 0 $(+ $letters)? });)*
            table
        };
    };
}

symbols! {
    0x11 " " as SPACE, 0x12 "\"" as QUOTE, 0x13 "?" as QUESTION, 0x14 "!", 0x15 "#" as HASH,
    0x16 "%", 0x17 "¥" as YEN, 0x18 "$" as DOLLAR, 0x19 "π" as PI, 0x1A "√" as ROOT,
    0x1B "," as COMMA, 0x1C ";" as SEMICOLON, 0x1D ":" as COLON,

    0x30 "(" as OPEN, 0x31 ")" as CLOSE, 0x32 ">" as GREATER, 0x33 "<" as LESS, 0x34 "=" as EQUAL,
    0x35 "+" as PLUS, 0x36 "-" as MINUS, 0x37 "*" as TIMES, 0x38 "/" as DIVIDE, 0x39 "^" as POWER,

    0x40 "0", 0x41 "1", 0x42 "2", 0x43 "3", 0x44 "4", 0x45 "5", 0x46 "6", 0x47 "7", 0x48 "8",
    0x49 "9", 0x4A "." as POINT, 0x4B "ᴇ" as EXPONENT,

    0x51 "A", 0x52 "B", 0x53 "C", 0x54 "D", 0x55 "E", 0x56 "F", 0x57 "G", 0x58 "H", 0x59 "I",
    0x5A "J", 0x5B "K", 0x5C "L", 0x5D "M", 0x5E "N", 0x5F "O", 0x60 "P", 0x61 "Q", 0x62 "R",
    0x63 "S", 0x64 "T", 0x65 "U", 0x66 "V", 0x67 "W", 0x68 "X", 0x69 "Y", 0x6A "Z",

    0x82 ">=" as AT_LEAST, 0x83 "<=" as AT_MOST, 0x84 "<>" as UNEQUAL,

    0x90 "TO", 0x91 "STEP" short 3, 0x92 "THEN" as THEN short 1,

    0xA0 "SIN" as SIN short 2, 0xA1 "COS" as COS, 0xA2 "TAN" as TAN short 2,
    0xA3 "ASN" as ASN short 2, 0xA4 "ACS" as ACS short 2, 0xA5 "ATN" as ATN short 2,
    0xA6 "EXP" as EXP short 2, 0xA7 "LN" as LN, 0xA8 "LOG" as LOG short 2, 0xA9 "INT" as INT,
    0xAA "ABS" as ABS short 2, 0xAB "SGN" as SGN short 2, 0xAC "DEG" as DEG,
    0xAD "DMS" as DMS short 2,

    0xB0 "RUN" as RUN short 1, 0xB1 "NEW", 0xB2 "MEM" short 1, 0xB3 "LIST" short 1,
    0xB4 "CONT" short 1, 0xB5 "DEBUG" short 1, 0xB6 "CSAVE" short 2,
    0xB7 "CLOAD" as CLOAD short 3,

    0xC0 "GRAD" as GRAD short 2, 0xC1 "PRINT" as PRINT short 1, 0xC2 "INPUT" short 1, 0xC3 "RADIAN" short 2,
    0xC4 "DEGREE" as DEGREE short 3, 0xC5 "CLEAR" short 2,

    0xD0 "IF" as IF, 0xD1 "FOR" short 1, 0xD2 "LET" as LET short 2, 0xD3 "REM" as REM, 0xD4 "END" short 1,
    0xD5 "NEXT" as NEXT short 1, 0xD6 "STOP" short 1, 0xD7 "GOTO" as GOTO short 1,
    0xD8 "GOSUB" as GOSUB short 3,
    0xD9 "CHAIN" short 2, 0xDA "PAUSE" as PAUSE short 2, 0xDB "BEEP" short 1, 0xDC "AREAD" short 1,
    0xDD "USING" short 1, 0xDE "RETURN" short 2,
}

static BY_ASCII: [Option<Code>; 128] = {
    let mut table = [None; 128];
    let mut byte = 0;
    while byte < SYMBOLS.len() {
        if let Some(symbol) = &SYMBOLS[byte]
            && let [ascii] = symbol.spelling.as_bytes()
        {
            table[*ascii as usize] = Some(Code(byte as u8));
        }
        byte += 1;
    }
    table
};

const BEYOND_ASCII: [Code; 4] = [Code::YEN, Code::PI, Code::ROOT, Code::EXPONENT];

impl Code {
    /// The gap that INS opens, or a space that only keeps two tokens apart. Never stored.
    pub(crate) const GAP: Self = Self(0x10);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).filter_map(Self::from_byte)
    }

    fn tokens() -> impl Iterator<Item = Self> {
        (Self::AT_LEAST.0..=u8::MAX).filter_map(Self::from_byte)
    }

    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        SYMBOLS[usize::from(byte)].as_ref().map(|_| Self(byte))
    }

    /// The code of a single character. There is no lower case.
    pub(crate) fn from_char(character: char) -> Option<Self> {
        match BY_ASCII.get(character as usize) {
            Some(&code) => code,
            None => BEYOND_ASCII.into_iter().find(|code| code.character() == character),
        }
    }

    pub(crate) fn byte(self) -> u8 {
        self.0
    }

    pub(crate) fn spelling(self) -> &'static str {
        SYMBOLS[usize::from(self.0)].as_ref().map_or("▯", |symbol| symbol.spelling)
    }

    /// The first character of the spelling. Only a token has more than one.
    pub(crate) fn character(self) -> char {
        self.spelling().chars().next().unwrap_or_default()
    }

    fn shortest_abbreviation(self) -> Option<usize> {
        let letters = SYMBOLS[usize::from(self.0)].as_ref()?.abbreviation;
        (letters > 0).then_some(letters)
    }

    /// Whether this one step stands for several characters, as `>=` and `PRINT` do.
    pub(crate) fn is_token(self) -> bool {
        self >= Self::AT_LEAST
    }

    pub(crate) fn is_keyword(self) -> bool {
        self > Self::UNEQUAL
    }

    pub(crate) fn is_function(self) -> bool {
        (Self::SIN..=Self::DMS).contains(&self)
    }

    pub(crate) fn is_keyboard_command(self) -> bool {
        (Self::RUN..=Self::CLOAD).contains(&self)
    }

    pub(crate) fn opens_statement(self) -> bool {
        self >= Self::GRAD
    }

    pub(crate) fn is_digit(self) -> bool {
        self.character().is_ascii_digit()
    }

    pub(crate) fn is_letter(self) -> bool {
        !self.is_token() && self.character().is_ascii_uppercase()
    }

    /// The single characters that spell this code.
    pub(crate) fn characters(self) -> impl Iterator<Item = Self> {
        self.spelling().chars().filter_map(Self::from_char)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.spelling())
    }
}

/// The codes for text that the project itself wrote; characters that the machine lacks are left out.
pub fn encode(text: &str) -> Vec<Code> {
    text.chars().filter_map(Code::from_char).collect()
}

pub fn spell(codes: &[Code]) -> String {
    let mut text = String::with_capacity(codes.len());
    spell_into(&mut text, codes);
    text
}

pub fn spell_into(text: &mut String, codes: &[Code]) {
    for code in codes {
        // Most codes are one character, and pushing a character is quicker than pushing a string.
        match code.spelling().as_bytes() {
            &[ascii] => text.push(ascii.into()),
            _ => text.push_str(code.spelling()),
        }
    }
}

/// Display text for pipes and terminals, where the exponent sign is a plain E.
pub fn plain(text: &str) -> String {
    text.replace(Code::EXPONENT.character(), "E")
}

/// Follows a line code by code, and knows when it is inside quotes or a REM.
#[derive(Clone, Copy, Default)]
pub struct Quoting {
    quoted: bool,
    remark: bool,
}

impl Quoting {
    /// Whether the next code is text, in which spaces count and keywords do not exist.
    pub fn is_literal(self) -> bool {
        self.quoted || self.remark
    }

    pub fn is_quoted(self) -> bool {
        self.quoted
    }

    pub fn pass(&mut self, code: Code) {
        self.quoted ^= code == Code::QUOTE && !self.remark;
        self.remark |= code == Code::REM && !self.quoted;
    }
}
