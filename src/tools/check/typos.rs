//! Guesses at what a typist meant: look-alikes, misspelt keywords, open quotes, other BASICs' words.

use std::ops::Range;

use super::finding_kind::FindingKind;
use super::foreign;
use crate::computer::charset::{self, Code, Quoting};
use crate::computer::spelling::Assigned;
use crate::computer::syntax::{self, Operation, Span, SyntaxErrorKind};
use crate::listing::SourceLine;

/// What was typed, and what may have been meant. The first two are letters for digits.
const LOOK_ALIKES: [(char, char); 5] = [('O', '0'), ('I', '1'), ('0', 'O'), ('1', 'I'), ('L', '1')];
/// A shorter keyword is one slip away from almost anything.
const SHORTEST_MISSPELT: usize = 3;

type Typo = (Span, FindingKind);

/// A statement that may hold a slip.
pub(super) struct Suspect<'line> {
    /// The whole line.
    pub codes: &'line [Code],
    pub source: &'line SourceLine,
    pub statement: Span,
    pub is_valid: bool,
    pub assigned: &'line Assigned,
}

/// One character of a statement whose keywords are spelled out again.
#[derive(Clone, Copy)]
struct Character {
    code: Code,
    /// The index of the step that this character spells, alone or with others.
    step: usize,
    is_literal: bool,
}

impl Suspect<'_> {
    pub fn likeliest_typo(&self) -> Option<Typo> {
        // The LEN in `LENGTH=3` is no word of another BASIC.
        let name = self.long_name();
        if name.as_ref().is_some_and(|(span, _)| self.is_given_a_value(*span)) {
            return self.look_alike().or_else(|| self.misspelt_keyword()).or(name);
        }
        let typo = self.foreign_word().or_else(|| self.open_quote());
        if self.is_valid {
            typo.or_else(|| self.letter_in_number())
        } else {
            typo.or_else(|| self.look_alike()).or_else(|| self.misspelt_keyword()).or(name)
        }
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

    /// The statement letter by letter, since a slip inside one keyword can leave another keyword:
    /// RETRUN is R, E, T and RUN.
    fn characters(&self) -> Vec<Character> {
        let mut characters = Vec::new();
        let mut quoting = Quoting::default();
        for step in self.statement.range() {
            let is_literal = quoting.is_literal();
            let codes = self.codes[step].characters();
            characters.extend(codes.map(|code| Character { code, step, is_literal }));
            quoting.pass(self.codes[step]);
        }
        characters
    }

    fn touches_next(&self, step: usize) -> bool {
        matches!(self.source.steps.get(step..step + 2), Some([left, right]) if left.end == right.start)
    }

    fn foreign_word(&self) -> Option<Typo> {
        self.code_steps().find_map(|start| {
            foreign::WORDS.iter().find_map(|&(word, advice)| {
                if !word.starts_with(self.codes[start].character()) {
                    return None;
                }
                let steps = charset::steps(&charset::encode(word));
                let end = start + steps.len();
                let is_here = self.codes[start..].starts_with(&steps)
                    && (start..end - 1).all(|step| self.touches_next(step));
                (is_here && self.is_unlikely_product(word, start..end))
                    .then(|| (Span::new(start, end), FindingKind::ForeignWord { word, advice }))
            })
        })
    }

    /// Any letters are a valid product, so a foreign word counts only where a product is unlikely.
    fn is_unlikely_product(&self, word: &str, Range { start, end }: Range<usize>) -> bool {
        let joins = |step: usize, neighbour: usize| {
            self.touches_next(step) && self.codes[neighbour].is_letter()
        };
        let stands_alone = (start == 0 || !joins(start - 1, start - 1)) && !joins(end - 1, end);
        if !self.is_valid {
            return stands_alone || word.len() > 2;
        }
        let is_set_off = start > 0 && !self.touches_next(start - 1) && !self.touches_next(end - 1);
        let between_values = is_set_off
            && !self.codes[start - 1].is_keyword()
            && self.codes.get(end).is_some_and(|&next| next.is_letter() || next.is_digit());
        let is_unassigned = word.chars().any(|letter| !self.assigned.names(letter));
        stands_alone && (between_values || (is_unassigned && word.len() > 2))
    }

    /// A closing quote may be left out at the end of a line, but not if more was meant to follow.
    fn open_quote(&self) -> Option<Typo> {
        let Range { start, end } = self.statement.range();
        let mut quoting = Quoting::default();
        self.codes[start..end].iter().for_each(|&code| quoting.pass(code));
        if !quoting.is_quoted() {
            return None;
        }
        let opening = (start..end).rfind(|&step| self.codes[step] == Code::QUOTE)?;
        let is_code = |separator: usize| {
            let rest = charset::steps(&self.codes[separator + 1..end]);
            let closed = [&self.codes[start..separator], &[Code::QUOTE, self.codes[separator]]];
            let parsed = syntax::parse_line(&[&closed.concat()[..], &rest].concat());
            let is_variable = || syntax::parse_item(&rest).is_ok_and(|it| it.as_place().is_some());
            match self.codes[separator] {
                Code::SEMICOLON => parsed.is_valid(),
                Code::COMMA => parsed.is_valid() && is_variable(),
                Code::COLON => {
                    let last = parsed.statements.last();
                    parsed.is_valid() && last.is_some_and(|last| last.action != Operation::Nothing)
                }
                _ => false,
            }
        };
        let separators = [Code::SEMICOLON, Code::COMMA, Code::COLON];
        (opening..end).filter(|&step| separators.contains(&self.codes[step])).any(is_code).then(
            || (Span::new(opening, end), FindingKind::QuoteLeftOpen { parses: self.is_valid }),
        )
    }

    /// `2I` is a product if the program assigns I, and otherwise a slip for `21`. `9O` is always
    /// suspect, since nobody would write a product so.
    fn letter_in_number(&self) -> Option<Typo> {
        self.code_steps().skip(1).find_map(|step| {
            let letter = Some(self.codes[step]).filter(|code| code.is_letter())?;
            let look_alike =
                LOOK_ALIKES[..2].iter().find(|(typed, _)| *typed == letter.character());
            let digit = Code::from_char(look_alike?.1)?;
            let previous = self.codes[step - 1];
            let follows_digit =
                (previous.is_digit() || previous == Code::POINT) && self.touches_next(step - 1);
            let is_target = [Code::GOTO, Code::GOSUB, Code::THEN].contains(&previous);
            let is_assigned = self.assigned.names(letter.character());
            let is_suspect = match is_assigned {
                true => follows_digit && letter.character() == 'O',
                false => follows_digit || is_target,
            };
            let kind = FindingKind::LetterInNumber { letter, digit, is_assigned };
            is_suspect.then(|| (Span::new(step, step + 1), kind))
        })
    }

    /// A look-alike whose other reading makes the statement valid.
    fn look_alike(&self) -> Option<Typo> {
        let characters = self.characters();
        LOOK_ALIKES.iter().find_map(|&(typed, meant)| {
            let typed = Code::from_char(typed)?;
            let meant = Code::from_char(meant)?;
            let places: Vec<usize> =
                self.code_steps().filter(|&step| self.codes[step] == typed).collect();
            // A slip in a keyword often comes twice, as in G0T0.
            let mended = places.windows(1).chain(places.windows(2)).find(|swapped| {
                let swap =
                    |one: &Character| if swapped.contains(&one.step) { meant } else { one.code };
                let typed: Vec<Code> = characters.iter().map(swap).collect();
                // Any digit turned into a letter makes a product; only a keyword is evidence.
                let is_in_keyword = charset::tokenise(&typed).iter().any(|token| {
                    let mut letters = characters[token.source.clone()].iter();
                    token.code.is_keyword() && letters.any(|one| one.step == swapped[0])
                });
                (meant.is_digit() || is_in_keyword)
                    && syntax::parse_line(&charset::steps(&typed)).is_valid()
            })?;
            Some((Span::new(mended[0], mended[0] + 1), FindingKind::LookAlike { typed, meant }))
        })
    }

    /// A word one slip away from a keyword that would make the statement valid.
    fn misspelt_keyword(&self) -> Option<Typo> {
        let characters = self.characters();
        let codes: Vec<Code> = characters.iter().map(|character| character.code).collect();
        let mut keywords: Vec<Code> = Code::all().filter(|code| code.is_keyword()).collect();
        keywords.retain(|keyword| keyword.spelling().len() >= SHORTEST_MISSPELT);
        // The longer the word, the less likely that it is near by chance.
        keywords.sort_by_key(|keyword| std::cmp::Reverse(keyword.spelling().len()));
        keywords.into_iter().find_map(|meant| {
            let length = meant.spelling().len();
            let starts = 0..characters.len();
            let mut words = starts.flat_map(|start| {
                [length, length + 1, length - 1].map(|length| start..start + length)
            });
            let word = words.find(|word| {
                let mended = || [&codes[..word.start], &[meant], &codes[word.end..]].concat();
                characters.get(word.clone()).is_some_and(|word| self.is_near(word, meant))
                    && syntax::parse_line(&charset::steps(&mended())).is_valid()
            })?;
            let span = Span::new(characters[word.start].step, characters[word.end - 1].step + 1);
            Some((span, FindingKind::Misspelt { meant }))
        })
    }

    /// A name such as `YR`, `A1` or `TOTAL` at the place where the statement fails, if one letter
    /// in its stead would let the parser get further.
    fn long_name(&self) -> Option<Typo> {
        let Range { start, end } = self.statement.range();
        let failing_step = |codes: &[Code]| {
            let statements = syntax::parse_line(codes).statements;
            let error = statements.first()?.syntax_error()?;
            // In `PRINT A;BC` the letters may well be a product, and the parser names the true cause.
            (error.kind != SyntaxErrorKind::ExpressionAfterSemicolon)
                .then(|| error.span.range().start)
        };
        if self.is_valid {
            return None;
        }
        let failing = start + failing_step(&self.codes[start..end])?;
        let is_in_name = |step: usize| {
            let code = self.codes[step];
            code.is_letter() || code.is_digit() || (code.is_keyword() && !code.opens_statement())
        };
        let joins =
            |step: &usize| is_in_name(*step) && is_in_name(step + 1) && self.touches_next(*step);
        let first = (start..failing).rev().take_while(joins).last().unwrap_or(failing);
        let last = (failing..end - 1).take_while(joins).last().map_or(failing, |step| step + 1);
        let letter = self.codes[first].characters().next().filter(|code| code.is_letter())?;
        let shortened = [&self.codes[start..first], &[letter], &self.codes[last + 1..end]].concat();
        let gets_further = failing_step(&shortened).is_none_or(|step| start + step > first + 1);
        // `SIN30` and `1TO9` are the machine's own.
        let opens_with_function = self.codes[first].is_function() && first > start;
        (last > first && !opens_with_function && gets_further)
            .then(|| (Span::new(first, last + 1), FindingKind::LongName))
    }

    fn is_given_a_value(&self, name: Span) -> bool {
        let Range { start, end } = name.range();
        self.codes.get(end) == Some(&Code::EQUAL)
            || self.codes[..start].last().is_some_and(|code| code.spelling() == "INPUT")
    }

    fn is_near(&self, word: &[Character], keyword: Code) -> bool {
        let is_word = word.iter().all(|one| !one.is_literal && one.code.is_letter());
        let first = word[0].step;
        let last = word[word.len() - 1].step;
        // A keyword that is spelled rightly is not the slip.
        if !is_word || first == last || word.len() < SHORTEST_MISSPELT {
            return false;
        }
        let letters: String = word.iter().map(|one| one.code.character()).collect();
        match strsim::osa_distance(&letters, keyword.spelling()) {
            // Only a space kept the keyword from being read, as in GO TO.
            0 => true,
            1 => (first..last).all(|step| self.touches_next(step)) && !self.holds_keyword(word),
            _ => false,
        }
    }

    /// Whether `word` is a whole keyword and one stray letter, which is more likely its operand.
    fn holds_keyword(&self, word: &[Character]) -> bool {
        let first = word[0].step;
        self.codes[first].is_keyword() && word[word.len() - 1].step == first + 1
    }
}
