//! Where to look first when a listing does not have the size that its book prints.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use crate::computer::memory::Line;
use crate::computer::strip::{self, MIN_WIDTH};
use crate::listing::{Finding, Listing, Severity, SourceLine};

const MOST_PLACES: usize = 3;
const WIDTHS: RangeInclusive<usize> = MIN_WIDTH..=40;

/// How well a place accounts for the difference in size, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Possible,
    Likely,
    Exact,
}

struct Suspect {
    fit: Fit,
    /// The index of the line, and the bytes of its text to mark.
    line: usize,
    marked: Range<usize>,
    cause: String,
}

/// The likeliest place comes first.
pub(super) fn places_to_look(listing: &Listing) -> Vec<Finding> {
    let Some(printed) = listing.printed_size else { return Vec::new() };
    // Negative if steps are missing.
    let excess = listing.program.steps() as isize - printed as isize;
    if excess == 0 {
        return Vec::new();
    }
    let mut suspects = odd_rows(listing, excess);
    suspects.extend(gaps(listing, excess));
    suspects.extend(repeated_lines(listing, excess));
    suspects.sort_by_key(|suspect| Reverse(suspect.fit));
    let openings: [&str; MOST_PLACES] = ["look here first", "look here next", "then look here"];
    let finding = |(Suspect { line, marked, cause, .. }, opening): (Suspect, &str)| {
        let (number, source) = (listing.program.lines[line].number, &listing.lines[line].source);
        source.report_on_line(number, Severity::Note, marked, format!("{opening}: {cause}"))
    };
    suspects.into_iter().zip(openings).map(finding).collect()
}

/// The lines that follow a gap in otherwise even numbers, if a whole line could be missing.
fn gaps(listing: &Listing, excess: isize) -> Vec<Suspect> {
    if -excess <= Line::OVERHEAD_STEPS as isize {
        return Vec::new();
    }
    let lines = &listing.program.lines;
    let rise = |pair: &[Line]| i32::from(pair[1].number.get()) - i32::from(pair[0].number.get());
    let rises: Vec<i32> = lines.windows(2).map(rise).collect();
    let how_often = |rise: i32| rises.iter().filter(|&&other| other == rise).count();
    let usual = (1..=100).max_by_key(|&rise| (how_often(rise), Reverse(rise))).unwrap_or(10);
    let gaps = rises.iter().zip(1..).filter(|&(&rise, _)| rise > usual);
    let suspect = |(&rise, line): (&i32, usize)| {
        let (before, after) = (lines[line - 1].number, lines[line].number);
        Suspect {
            // An author skips to a round number on purpose, but seldom skips just one.
            fit: match rise == 2 * usual {
                true if after.get() % 100 != 0 => Fit::Exact,
                true => Fit::Likely,
                false => Fit::Possible,
            },
            line,
            marked: 0..listing.lines[line].source.steps[0].start,
            cause: format!(
                "the numbers rise by {usual}, so a line may be missing between {before} and {after}"
            ),
        }
    };
    gaps.map(suspect).collect()
}

/// The lines that repeat an earlier line.
fn repeated_lines(listing: &Listing, excess: isize) -> Vec<Suspect> {
    let lines = &listing.program.lines;
    let suspect = |(index, line): (usize, &Line)| {
        let earlier = lines[..index].iter().rposition(|other| other.codes == line.codes)?;
        let fit = match (line.steps() as isize == excess, earlier + 1 == index) {
            (true, true) => Fit::Exact,
            (true, false) => Fit::Likely,
            (false, true) if excess > 0 => Fit::Possible,
            (false, _) => return None,
        };
        let cause =
            format!("it is the same as line {}, and may be there twice", lines[earlier].number);
        Some(Suspect { fit, line: index, marked: listing.lines[index].source.whole(), cause })
    };
    lines.iter().enumerate().filter_map(suspect).collect()
}

/// In a strip, the rows that the printer would have broken in another place.
fn odd_rows(listing: &Listing, excess: isize) -> Vec<Suspect> {
    let lines = listing.program.lines.iter().zip(&listing.lines);
    let typed: Vec<TypedLine> = lines.map(|(line, it)| TypedLine::new(line, &it.source)).collect();
    let wrapped = || typed.iter().filter(|line| line.rows.len() > 1);
    let fitting = |width: usize| {
        let as_printed = typed.iter().filter(|line| line.first_odd_row(width).is_none());
        as_printed.map(|line| line.rows.len()).sum::<usize>()
    };
    let width = WIDTHS.max_by_key(|&width| fitting(width)).unwrap_or(MIN_WIDTH);
    // A typesetter breaks lines in other places, so only a strip tells anything.
    let odd = wrapped().filter(|line| line.first_odd_row(width).is_some()).count();
    if wrapped().count() == 0 || odd > 1 + wrapped().count() / 3 {
        return Vec::new();
    }
    let suspect = |(index, line): (usize, &TypedLine)| {
        let (steps, is_short) = line.first_odd_row(width)?;
        let source = &listing.lines[index].source;
        let (length, slip) = if is_short { ("shorter", "missing") } else { ("longer", "doubled") };
        Some(Suspect {
            fit: if is_short == (excess < 0) { Fit::Exact } else { Fit::Likely },
            line: index,
            marked: source.steps[steps.start].start..source.steps[steps.end - 1].end,
            cause: format!(
                "this row is {length} than a printer of {width} columns would make it, \
                 so a character may be {slip}"
            ),
        })
    };
    typed.iter().enumerate().filter_map(suspect).collect()
}

struct TypedLine {
    pieces: Vec<strip::Piece>,
    /// The steps that begin in each of the line's rows.
    rows: Vec<Range<usize>>,
}

impl TypedLine {
    fn new(line: &Line, source: &SourceLine) -> Self {
        let row_of_step: Vec<Option<usize>> =
            source.steps.iter().map(|bytes| source.excerpt(bytes.clone()).row).collect();
        let mut rows: Vec<Range<usize>> = Vec::new();
        for steps in row_of_step.chunk_by(|row, next| row == next) {
            let start = rows.last().map_or(0, |last| last.end);
            rows.push(start..start + steps.len());
        }
        Self { pieces: strip::pieces(&line.codes), rows }
    }

    /// The steps of the first row that is too long, or that had room for the next step, and whether
    /// it had that room.
    fn first_odd_row(&self, width: usize) -> Option<(Range<usize>, bool)> {
        self.rows.iter().find_map(|steps| {
            let fits = |end: usize| strip::columns(&self.pieces[steps.start..end]) <= width;
            let is_short = steps.end < self.pieces.len() && fits(steps.end + 1);
            (is_short || !fits(steps.end)).then(|| (steps.clone(), is_short))
        })
    }
}
