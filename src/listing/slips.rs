//! Guesses at what a typist meant: look-alike characters, and words from other BASICs.

use super::ambiguity::Assigned;
use super::{Severity, SourceLine};
use crate::charset::{self, Code, Quoting};
use crate::syntax::{self, Action, Span};

const RANDOM: &str = "make random numbers with `R=[PI]+997R:R=R-INT R`";
const DATA: &str = "assign the values instead: `A(27)=5,A(28)=9`";
const TEXT: &str = "text can only be assigned, shown and compared with `=`";
const LOOP: &str = "write the loop with IF and GOTO";

/// Words of other BASICs, and what to write instead.
const FOREIGN_WORDS: [(&str, &str); 29] = [
    ("RANDOMIZE", RANDOM),
    ("RESTORE", DATA),
    ("LPRINT", "write PRINT, and switch the printer on"),
    ("INKEY$", "a key can be read only by INPUT"),
    ("RIGHT$", TEXT),
    ("LEFT$", TEXT),
    ("WHILE", LOOP),
    ("MID$", TEXT),
    ("CHR$", TEXT),
    ("STR$", TEXT),
    ("WEND", LOOP),
    ("DATA", DATA),
    ("READ", DATA),
    ("ELSE", "put the other case on the next line, and end this one with a GOTO"),
    ("WAIT", "write PAUSE for a PRINT that goes on by itself"),
    ("RND", RANDOM),
    ("DIM", "leave it out: A(27) and up are always there, and only A takes a subscript"),
    ("CLS", "leave it out: each PRINT replaces the display"),
    ("AND", "multiply the conditions: `(A=1)*(B=2)`"),
    ("NOT", "compare with zero: `(A=1)=0`"),
    ("MOD", "write `A-B*INT(A/B)`"),
    ("TAB", "put the spaces in quotes, or use USING"),
    ("LEN", TEXT),
    ("VAL", TEXT),
    ("ASC", TEXT),
    ("FIX", "write `SGN X*INT ABS X`"),
    ("DEF", "write the function as a subroutine"),
    ("OR", "add the conditions: `(A=1)+(B=2)`"),
    ("ON", "calculate the line instead: `GOTO 100+10N`"),
];

const LOOK_ALIKES: [(char, char); 5] = [('O', '0'), ('I', '1'), ('0', 'O'), ('1', 'I'), ('L', '1')];

pub(super) struct Slip {
    pub severity: Severity,
    pub span: Span,
    pub advice: String,
}

/// A statement to look into.
pub(super) struct Suspect<'line> {
    pub codes: &'line [Code],
    pub source: &'line SourceLine,
    pub statement: Span,
    pub is_valid: bool,
    pub assigned: &'line Assigned,
}

impl Suspect<'_> {
    pub fn likeliest_slip(&self) -> Option<Slip> {
        self.foreign_word().or_else(|| match self.is_valid {
            true => self.letter_in_number(),
            false => self.mending_swap(),
        })
    }

    /// The steps of the statement that are not inside text.
    fn code_steps(&self) -> impl Iterator<Item = usize> {
        let mut quoting = Quoting::default();
        self.statement.range().filter(move |&step| {
            let is_literal = quoting.is_literal();
            quoting.pass(self.codes[step]);
            !is_literal
        })
    }

    fn touches_next(&self, step: usize) -> bool {
        matches!(self.source.steps.get(step..step + 2), Some([left, right]) if left.end == right.start)
    }

    fn foreign_word(&self) -> Option<Slip> {
        self.code_steps().find_map(|start| {
            FOREIGN_WORDS.iter().find_map(|&(word, advice)| {
                let steps = charset::steps(&charset::encode(word));
                let end = start + steps.len();
                let is_here = self.codes[start..].starts_with(&steps)
                    && (start..end - 1).all(|step| self.touches_next(step));
                let severity = is_here.then(|| self.severity_of(word, start, end))??;
                let advice = format!("the PC-1211 has no {word}: {advice}");
                Some(Slip { severity, span: Span::new(start, end), advice })
            })
        })
    }

    /// Any letters are a valid product, so a word counts only where one is unlikely.
    fn severity_of(&self, word: &str, start: usize, end: usize) -> Option<Severity> {
        let joins = |step: usize, neighbour: usize| {
            self.touches_next(step) && self.codes[neighbour].is_letter()
        };
        let stands_alone = (start == 0 || !joins(start - 1, start - 1)) && !joins(end - 1, end);
        let is_set_off = start > 0 && !self.touches_next(start - 1) && !self.touches_next(end - 1);
        let between_values = is_set_off
            && !self.codes[start - 1].is_keyword()
            && self.codes.get(end).is_some_and(|&next| next.is_letter() || next.is_digit());
        let is_unassigned = word.chars().any(|letter| !self.assigned.names(letter));
        match (self.is_valid, stands_alone) {
            (false, _) if stands_alone || word.len() > 2 => Some(Severity::Error),
            (true, true) if between_values || (is_unassigned && word.len() > 2) => {
                Some(Severity::Error)
            }
            _ => None,
        }
    }

    /// `1O` is one times O, but not if the program never mentions O otherwise.
    fn letter_in_number(&self) -> Option<Slip> {
        self.code_steps().skip(1).find_map(|step| {
            let letter = Some(self.codes[step]).filter(|code| code.is_letter())?.character();
            let &(_, digit) = LOOK_ALIKES[..2].iter().find(|&&(typed, _)| typed == letter)?;
            let previous = self.codes[step - 1];
            let follows_digit =
                (previous.is_digit() || previous == Code::POINT) && self.touches_next(step - 1);
            let is_target = [Code::GOTO, Code::GOSUB, Code::THEN].contains(&previous);
            ((follows_digit || is_target) && !self.assigned.names(letter)).then(|| Slip {
                severity: Severity::Warning,
                span: Span::new(step, step + 1),
                advice: format!(
                    "the letter {letter} is never assigned: is the digit {digit} meant?"
                ),
            })
        })
    }

    /// A look-alike whose other reading makes the statement valid.
    fn mending_swap(&self) -> Option<Slip> {
        let statement = self.statement.range();
        LOOK_ALIKES.iter().find_map(|&(typed, meant)| {
            let (typed_code, meant_code) = (Code::from_char(typed)?, Code::from_char(meant)?);
            let places: Vec<usize> =
                self.code_steps().filter(|&step| self.codes[step] == typed_code).collect();
            // A slip in a keyword often comes twice, as in G0T0.
            let trials = places.windows(1).chain(places.windows(2));
            let mended = trials.into_iter().find(|swapped| {
                let swap =
                    |step| if swapped.contains(&step) { meant_code } else { self.codes[step] };
                let steps = charset::steps(&statement.clone().map(swap).collect::<Vec<_>>());
                // Any digit turned into a letter makes a product; only a keyword is evidence.
                (meant_code.is_digit() || steps.len() < statement.len()) && is_valid(&steps)
            })?;
            let kind = |code: Code| if code.is_digit() { "digit" } else { "letter" };
            Some(Slip {
                severity: Severity::Error,
                span: Span::new(mended[0], mended[0] + 1),
                advice: format!(
                    "this is the {} {typed}: is the {} {meant} meant?",
                    kind(typed_code),
                    kind(meant_code)
                ),
            })
        })
    }
}

fn is_valid(steps: &[Code]) -> bool {
    let statements = syntax::parse_line(steps).statements;
    let mut links = statements.iter().flat_map(|statement| statement.chain());
    links.all(|link| !matches!(link.action, Action::Invalid(_)))
}
