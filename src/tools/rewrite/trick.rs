//! The ways in which `shrink` saves steps.

/// A way to save steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trick {
    Remarks,
    ShortLineNumbers,
    JoinedLines,
    Let,
    Times,
    Brackets,
    ClosingBracket,
    ClosingQuote,
    LabelColon,
    ShortConstants,
}

impl Trick {
    /// The tricks that work within a line, and leave it fit to have another joined on.
    pub(super) const WITHIN_LINES: [Self; 5] =
        [Self::Let, Self::Times, Self::Brackets, Self::LabelColon, Self::ShortConstants];

    pub fn description(self) -> &'static str {
        match self {
            Self::Remarks => "REM turned into comments",
            Self::ShortLineNumbers => "short line numbers",
            Self::JoinedLines => "joined lines",
            Self::Let => "no needless LET",
            Self::Times => "no needless *",
            Self::Brackets => "no needless pair of brackets",
            Self::ClosingBracket => "no closing bracket at a statement's end",
            Self::ClosingQuote => "no closing quote at a line's end",
            Self::LabelColon => "no colon after a label",
            Self::ShortConstants => "short constants, such as .5 and [E]3",
        }
    }
}
