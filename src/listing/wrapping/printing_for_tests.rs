//! For tests: lays a program out as each kind of printed listing does.

use crate::computer::charset::{Code, Quoting};
use crate::computer::machine::{Key, Machine, Stop};
use crate::computer::memory::{Line, Model, Program};
use crate::computer::spelling;
use crate::listing::Listing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Printed {
    /// Sharp's strip of this width.
    Sharp(usize),
    /// The same, typed with every row flush left.
    SharpFlush(usize),
    /// What LIST sends to our own printer.
    Paper,
    PaperFlush,
    /// Wrapped at a space or after a colon, with a hanging indent.
    Typeset(usize),
    /// The same, with the lines numbered as `10:`.
    TypesetWithColons(usize),
}

impl Printed {
    pub const ALL: [Self; 10] = [
        Self::Sharp(16),
        Self::Sharp(24),
        Self::SharpFlush(16),
        Self::SharpFlush(24),
        Self::Paper,
        Self::PaperFlush,
        Self::Typeset(24),
        Self::Typeset(32),
        Self::Typeset(40),
        Self::TypesetWithColons(30),
    ];

    /// The text as a person types it, without spaces at the end of a row.
    pub fn text_of(self, program: &Program) -> String {
        let each_line = |lay_out: &dyn Fn(&Line) -> Vec<String>| {
            program.lines.iter().flat_map(lay_out).collect::<Vec<_>>()
        };
        let rows = match self {
            Self::Sharp(width) | Self::SharpFlush(width) => each_line(&|line| sharp(line, width)),
            Self::Paper | Self::PaperFlush => paper(program),
            Self::Typeset(width) => each_line(&|line| typeset(line, width, ' ')),
            Self::TypesetWithColons(width) => each_line(&|line| typeset(line, width, ':')),
        };
        let is_flush = matches!(self, Self::SharpFlush(_) | Self::PaperFlush);
        let typed = rows.iter().map(|row| if is_flush { row.trim() } else { row.trim_end() });
        typed.map(|row| format!("{row}\n")).collect()
    }
}

fn sharp(line: &Line, width: usize) -> Vec<String> {
    let mut rows = vec![format!("{:>3}:", line.number.get())];
    let mut column = 4;
    let mut follows_keyword = false;
    for &code in &line.codes {
        let spelling = spelling::special_spelling(code).unwrap_or(code.spelling());
        let columns = code.spelling().chars().count();
        let has_space = column > 4 && (follows_keyword || code.is_keyword());
        if column + usize::from(has_space) + columns > width {
            rows.push("    ".into());
            column = 4;
        } else if has_space {
            rows.last_mut().unwrap().push(' ');
            column += 1;
        }
        rows.last_mut().unwrap().push_str(spelling);
        column += columns;
        follows_keyword = code.is_keyword();
    }
    rows
}

fn paper(program: &Program) -> Vec<String> {
    let mut machine = Machine::new(Model::Pc1211);
    machine.load(&Listing::from_program(program.clone(), "")).unwrap();
    machine.switch_printer(true);
    machine.press(Key::Mode);
    "LIST".chars().filter_map(Key::from_char).for_each(|key| machine.press(key));
    machine.press(Key::Enter);
    let Stop::Paper(rows) = machine.run(1) else { panic!("LIST has printed nothing") };
    rows
}

fn typeset(line: &Line, width: usize, after_number: char) -> Vec<String> {
    let mut quoting = Quoting::default();
    let written = spelling::write_steps(&line.codes);
    let mut colon_ends = Vec::new();
    for (&code, bytes) in line.codes.iter().zip(&written.steps) {
        colon_ends.extend((code == Code::COLON && !quoting.is_literal()).then_some(bytes.end));
        quoting.pass(code);
    }
    let mut words = vec![String::new()];
    for (at, character) in written.text.char_indices() {
        words.last_mut().unwrap().push(character);
        if character == ' ' || colon_ends.contains(&(at + 1)) {
            words.push(String::new());
        }
    }
    let mut rows = vec![format!("{:>3}{after_number}{}", line.number.get(), words[0])];
    for word in &words[1..] {
        let row = rows.last_mut().unwrap();
        if word.trim().is_empty() || row.len() + word.trim_end().len() <= width {
            row.push_str(word);
        } else {
            rows.push(format!("    {word}"));
        }
    }
    rows
}
