//! A program as the machine stores it: numbered lines of codes.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use crate::computer::charset::{Code, Quoting};

const LINE_MARK: u8 = 0xE0;
const LINE_END: u8 = 0x00;

/// A line number, 1 to 999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineNumber(u16);

impl LineNumber {
    pub(crate) const FIRST: Self = Self(1);

    /// `None` outside 1 to 999.
    pub fn new(number: i64) -> Option<Self> {
        (1..=999).contains(&number).then_some(Self(number as u16))
    }

    /// The number itself.
    pub fn get(self) -> u16 {
        self.0
    }

    /// `E` and three decimal digits, a nibble each.
    fn to_bytes(self) -> [u8; 2] {
        let [hundreds, tens, units] = [100, 10, 1].map(|place| (self.0 / place % 10) as u8);
        [LINE_MARK | hundreds, tens << 4 | units]
    }

    pub(crate) fn from_bytes([first, second]: [u8; 2]) -> Option<Self> {
        let digits = [first ^ LINE_MARK, second >> 4, second & 0xF];
        let number = digits.iter().fold(0, |sum, &digit| sum * 10 + i64::from(digit));
        Self::new(number).filter(|_| digits.iter().all(|&digit| digit <= 9))
    }
}

impl fmt::Display for LineNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub number: LineNumber,
    pub codes: Vec<Code>,
}

impl Line {
    /// The longest line that a real machine takes.
    pub const HARDWARE_STEPS: usize = 80;
    /// The longest line that a file may bring in.
    pub const MAX_STEPS: usize = 255;

    /// A line takes two steps for its number and one for its end.
    pub const OVERHEAD_STEPS: usize = 3;

    pub fn steps(&self) -> usize {
        self.codes.len() + Self::OVERHEAD_STEPS
    }

    /// The step of the REM that makes the rest of the line a remark.
    pub fn remark(&self) -> Option<usize> {
        let mut quoting = Quoting::default();
        self.codes.iter().position(|&code| {
            quoting.pass(code);
            quoting.is_literal() && !quoting.is_quoted()
        })
    }

    /// Reads the line that `image` starts with.
    pub fn from_image(image: &[u8]) -> Result<Self, ImageError> {
        let (&head, rest) = image.split_first_chunk().ok_or(ImageError::CutShort)?;
        let number = LineNumber::from_bytes(head).ok_or(ImageError::NoLineNumber(head))?;
        let mut line = Self { number, codes: Vec::new() };
        for &byte in rest {
            match byte {
                LINE_END if line.codes.is_empty() => return Err(ImageError::EmptyLine(number)),
                LINE_END => return Ok(line),
                _ if line.steps() == Self::MAX_STEPS => return Err(ImageError::Endless(number)),
                _ => {
                    line.codes.push(Code::from_byte(byte).ok_or(ImageError::BadCode(number, byte))?)
                }
            }
        }
        Err(ImageError::CutShort)
    }
}

/// Why some bytes are not a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageError {
    CutShort,
    NoLineNumber([u8; 2]),
    EmptyLine(LineNumber),
    Endless(LineNumber),
    BadCode(LineNumber, u8),
}

impl fmt::Display for ImageError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutShort => write!(formatter, "it is cut short in the middle of a line"),
            Self::NoLineNumber([first, second]) => {
                write!(formatter, "a line starts with {first:02X} {second:02X}, not with a number")
            }
            Self::EmptyLine(line) => write!(formatter, "line {line} is empty"),
            Self::Endless(line) => {
                write!(formatter, "line {line} is longer than {} steps", Line::MAX_STEPS)
            }
            Self::BadCode(line, byte) => {
                write!(formatter, "line {line} holds {byte:02X}, which is no PC-1211 code")
            }
        }
    }
}

/// Lines in stored order. Where the numbers start again, a part joined by `CLOAD 1` begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub lines: Vec<Line>,
}

impl Program {
    /// Reads the machine's own bytes, with or without a final `F0` or `FF`.
    pub fn from_image(mut image: &[u8]) -> Result<Self, ImageError> {
        let mut lines = Vec::new();
        while !image.iter().all(|byte| matches!(byte, 0xF0 | 0xFF)) {
            let line = Line::from_image(image)?;
            image = &image[line.steps()..];
            lines.push(line);
        }
        Ok(Self { lines })
    }

    pub fn to_image(&self) -> Vec<u8> {
        let mut image = Vec::new();
        for line in &self.lines {
            image.extend(line.number.to_bytes());
            image.extend(line.codes.iter().map(|code| code.byte()));
            image.push(LINE_END);
        }
        image
    }

    pub fn steps(&self) -> usize {
        self.lines.iter().map(Line::steps).sum()
    }

    pub fn starts_new_part(&self, index: usize) -> bool {
        index > 0 && self.lines[index].number <= self.lines[index - 1].number
    }

    /// The indices of the part that holds line `index`.
    fn part_around(&self, index: usize) -> Range<usize> {
        let start = (0..=index).rfind(|&line| self.starts_new_part(line)).unwrap_or(0);
        let end = (index + 1..self.lines.len()).find(|&line| self.starts_new_part(line));
        start..end.unwrap_or(self.lines.len())
    }

    /// Assumed: the part that holds line `from` is searched first, then the whole program.
    pub fn find(&self, number: LineNumber, from: usize) -> Option<usize> {
        let own_part = if from < self.lines.len() { self.part_around(from) } else { 0..0 };
        own_part.chain(0..self.lines.len()).find(|&index| self.lines[index].number == number)
    }

    /// Stores the first part of `other` line by line, as typing would, and appends its later parts.
    /// Returns the index of its last line.
    pub fn merge(&mut self, other: &Self) -> usize {
        let mut latest = 0;
        let mut is_appending = false;
        for (index, line) in other.lines.iter().enumerate() {
            is_appending |= other.starts_new_part(index);
            if is_appending {
                latest = self.lines.len();
                self.lines.push(line.clone());
            } else {
                latest = self.edit(line.clone());
            }
        }
        latest
    }

    /// The numbers of the lines that merging `other` would change.
    pub fn replaced_by(&self, other: &Self) -> Vec<LineNumber> {
        let mut merged = self.clone();
        merged.merge(other);
        let lost = self.lines.iter().filter(|line| !merged.lines.contains(line));
        lost.map(|line| line.number).collect()
    }

    /// The first number that two lines have.
    pub fn repeated_number(&self) -> Option<LineNumber> {
        let mut seen = BTreeSet::new();
        self.lines.iter().map(|line| line.number).find(|&number| !seen.insert(number))
    }

    /// The lines to store for this program to become `new`; a line without codes is a deletion.
    /// Changes that free steps come first, so that a program which fits in the end fits on the way.
    pub fn changes_to(&self, new: &Self) -> Vec<Line> {
        let steps_in = |program: &Self, line: &Line| {
            let same = program.lines.iter().find(|other| other.number == line.number);
            same.map_or(0, Line::steps)
        };
        let deleted = self.lines.iter().filter(|line| steps_in(new, line) == 0);
        let deleted = deleted.map(|line| Line { number: line.number, codes: Vec::new() });
        let mut stored: Vec<Line> =
            new.lines.iter().filter(|line| !self.lines.contains(line)).cloned().collect();
        stored.sort_by_key(|line| line.steps() > steps_in(self, line));
        deleted.chain(stored).collect()
    }

    /// This program, changed in the same way that `before` was changed into `after`.
    pub fn changed_like(&self, before: &Self, after: &Self) -> Self {
        if self == before {
            return after.clone();
        }
        let mut changed = self.clone();
        for line in before.changes_to(after) {
            changed.edit(line);
        }
        changed
    }

    /// Stores a line, or deletes it if it has no codes, and returns its index.
    /// Only the last part can be edited.
    pub fn edit(&mut self, line: Line) -> usize {
        self.edit_part(line, self.lines.len().saturating_sub(1))
    }

    /// As [`Program::edit`], in the part that holds the line with index `within`.
    pub fn edit_part(&mut self, line: Line, within: usize) -> usize {
        let part = if self.lines.is_empty() { 0..0 } else { self.part_around(within) };
        let index =
            part.start + self.lines[part.clone()].partition_point(|old| old.number < line.number);
        let replaces = part.contains(&index) && self.lines[index].number == line.number;
        let replacement = Some(line).filter(|line| !line.codes.is_empty());
        self.lines.splice(index..index + usize::from(replaces), replacement);
        index
    }
}
