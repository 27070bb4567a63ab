//! For tests: lays a program out as each kind of printed listing does, and types that in.

use crate::computer::charset::{self, Code, Quoting};
use crate::computer::machine::{Key, Machine, Stop};
use crate::computer::memory::{Line, Model, Program};
use crate::computer::{spelling, strip};
use crate::listing::Listing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Printed {
    /// Sharp's strip of this width.
    Sharp(usize),
    /// What LIST sends to our own printer.
    Paper,
    /// What LIST sent there up to version 0.2: the display's text, cut every 16 columns.
    OldPaper,
    /// Wrapped at a space or after a colon, with a hanging indent.
    Typeset(usize),
    /// The same, with the lines numbered as `10:`.
    TypesetWithColons(usize),
}

/// How a person copies the rows. Nobody types the spaces at the end of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    AsPrinted,
    /// Every row flush left.
    Flush,
    /// The numbers flush left, and the later rows indented by this much.
    Indent(usize),
    /// With `PI`, `SQR` and `E` for the special characters.
    Letters,
    /// With a centred number between blank rows, somewhere among the rows.
    PageNumber,
    /// With `-29-` there instead.
    DashedPageNumber,
}

pub fn layouts() -> Vec<(Printed, Typed)> {
    use {Printed::*, Typed::*};
    let printers = [Sharp(16), Sharp(20), Sharp(24), Sharp(32), Paper, OldPaper];
    let pages = [Typeset(20), Typeset(24), Typeset(32), Typeset(40), TypesetWithColons(30)];
    let mut all: Vec<_> = printers.into_iter().chain(pages).map(|it| (it, AsPrinted)).collect();
    all.extend([Sharp(16), Sharp(24), OldPaper].map(|it| (it, Flush)));
    for typed in (1..=5).map(Indent).chain([Letters, PageNumber, DashedPageNumber]) {
        all.extend([Sharp(16), Sharp(24), Typeset(32)].map(|it| (it, typed)));
    }
    all
}

pub fn text_of(program: &Program, printed: Printed, typed: Typed) -> String {
    let each_line = |lay_out: &dyn Fn(&Line) -> Vec<String>| {
        program.lines.iter().flat_map(lay_out).collect::<Vec<_>>()
    };
    let mut rows = match printed {
        Printed::Sharp(width) => each_line(&|line| sharp(line, width)),
        Printed::Paper => paper(program),
        Printed::OldPaper => each_line(&old_paper),
        Printed::Typeset(width) => each_line(&|line| typeset(line, width, ' ')),
        Printed::TypesetWithColons(width) => each_line(&|line| typeset(line, width, ':')),
    };
    let somewhere = 1 + program.steps() % rows.len();
    match typed {
        Typed::PageNumber => rows.insert(somewhere, "\n          29\n".into()),
        Typed::DashedPageNumber => rows.insert(somewhere, "-29-".into()),
        _ => {}
    }
    let copy = |row: &String| match (typed, row.strip_prefix("    ")) {
        (Typed::Indent(indent), Some(rest)) => " ".repeat(indent) + rest,
        (Typed::Flush | Typed::Indent(_), _) => row.trim_start().into(),
        _ => row.clone(),
    };
    let text = rows.iter().map(|row| format!("{}\n", copy(row).trim_end_matches(' '))).collect();
    if typed == Typed::Letters { in_letters(text) } else { text }
}

/// Inside quotes, letters would be another text.
fn in_letters(text: String) -> String {
    let plain = |(index, stretch): (usize, &str)| match index % 2 {
        0 => stretch.replace("[PI]", "PI").replace("[SQR]", "SQR").replace("[E]", "E"),
        _ => stretch.into(),
    };
    text.split_inclusive('"').enumerate().map(plain).collect()
}

fn sharp(line: &Line, width: usize) -> Vec<String> {
    let spell = |index: usize| {
        let code = line.codes[index];
        spelling::special_spelling(code).unwrap_or(code.spelling())
    };
    strip::print(line, width, spell)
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

fn old_paper(line: &Line) -> Vec<String> {
    let mut text = format!("{}:", line.number);
    let mut quoting = Quoting::default();
    for (index, &code) in line.codes.iter().enumerate() {
        let spelled: Vec<Code> =
            line.codes[index..].iter().flat_map(|it| it.characters()).collect();
        let is_code = !quoting.is_literal();
        let is_plain_exponent =
            code == Code::EXPONENT && spelled.get(1).is_some_and(|it| it.is_digit());
        text.push_str(if is_code && is_plain_exponent { "E" } else { code.spelling() });
        if code.is_keyword() || (is_code && code.is_letter() && charset::opens_token(&spelled)) {
            text.push(' ');
        }
        quoting.pass(code);
    }
    text.trim_end().chars().collect::<Vec<_>>().chunks(16).map(String::from_iter).collect()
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
