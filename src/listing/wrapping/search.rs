//! Finds the cheapest cut of the rows into lines, and the choices that come close to it.
//!
//! The rows are the nodes of a graph, and each [`Choice`] is an edge. For each layout one pass
//! forwards and one backwards give the cost of the best reading that has a given choice in it.

use std::ops::Range;

use super::TooLarge;
use super::candidate::Candidate;
use super::cost::{self, Cost};
use super::layout::Layout;
use super::row::{MOST_ROWS, MeasuredRow, RowKind};
use crate::computer::memory::Line;
use crate::listing::MAX_PROGRAM_STEPS;

/// A page number, and the heading of the next page.
const MOST_SKIPPED: usize = 2;
/// Of a line's later rows, no more than this many look like lines by chance.
const MOST_LIKE_LINES: usize = 5;
/// How many steps may be read in all. The largest listing, on a strip of 16 columns, takes 60%.
const MOST_WORK: usize = 32 * MAX_PROGRAM_STEPS;
/// What reading a candidate takes besides its steps.
const WORK_PER_CANDIDATE: usize = 16;
const UNREACHABLE: Cost = Cost::MAX / 4;

/// A way to read some rows.
pub enum Choice<'file> {
    Line(Box<Candidate<'file>>),
    /// The row with this index is in no line.
    Alone(usize),
}

impl Choice<'_> {
    pub fn rows(&self) -> Range<usize> {
        match self {
            Self::Line(line) => line.rows.clone(),
            Self::Alone(row) => *row..row + 1,
        }
    }
}

/// A choice that is part of a reading which costs little more than the best.
pub struct Rival {
    pub choice: usize,
    pub layout: usize,
    pub extra_cost: Cost,
}

pub struct Search<'file> {
    pub rows: &'file [MeasuredRow<'file>],
    /// In the order of their first rows.
    pub choices: Vec<Choice<'file>>,
    pub layouts: Vec<Layout>,
    best_layout: usize,
    /// The choices of the best reading, by index.
    pub chosen: Vec<usize>,
    /// The cheapest first. The best reading's own choices are among them.
    pub rivals: Vec<Rival>,
}

impl<'file> Search<'file> {
    pub fn run(rows: &'file [MeasuredRow<'file>]) -> Result<Self, TooLarge> {
        let next_lines = next_lines(rows);
        let choices = list_choices(rows, &next_lines)?;
        let full_rows = choices.iter().filter_map(|choice| {
            let Choice::Line(line) = choice else { return None };
            let [.., above, below] = &line.parts[..] else { return None };
            (line.skipped.is_empty() && !(below.row.is_line() && below.row.is_aligned))
                .then_some(above)
        });
        let layouts = if choices.len() > rows.len() {
            Layout::all_for(rows, &full_rows.collect::<Vec<_>>())
        } else {
            vec![Layout::NOT_WRAPPED]
        };
        let own_costs = own_costs(rows, &choices, &next_lines);
        let mut search =
            Self { rows, choices, layouts, best_layout: 0, chosen: Vec::new(), rivals: Vec::new() };
        search.solve(&own_costs);
        Ok(search)
    }

    pub fn best(&self) -> impl Iterator<Item = &Choice<'file>> {
        self.chosen.iter().map(|&index| &self.choices[index])
    }

    pub fn layout(&self) -> &Layout {
        &self.layouts[self.best_layout]
    }

    fn solve(&mut self, own_costs: &[Cost]) {
        let totals: Vec<Cost> = (self.layouts.iter())
            .map(|layout| layout.cost + self.to_the_end(&self.costs_in(layout, own_costs))[0])
            .collect();
        let least = totals.iter().copied().min().unwrap_or_default();
        self.best_layout = totals.iter().position(|&total| total == least).unwrap_or_default();
        for (index, layout) in self.layouts.iter().enumerate() {
            if totals[index] >= least + cost::CLOSE_IN_SPACES {
                continue;
            }
            let costs = self.costs_in(layout, own_costs);
            let after = self.to_the_end(&costs);
            let mut before = vec![UNREACHABLE; self.rows.len() + 1];
            before[0] = layout.cost;
            // The row at which the best reading goes on.
            let mut next = 0;
            for (choice, (rows, cost)) in
                self.choices.iter().map(Choice::rows).zip(costs).enumerate()
            {
                before[rows.end] = before[rows.end].min(before[rows.start] + cost);
                let extra_cost = before[rows.start] + cost + after[rows.end] - least;
                if extra_cost < cost::CLOSE_IN_SPACES {
                    self.rivals.push(Rival { choice, layout: index, extra_cost });
                }
                let is_on_best_path = cost + after[rows.end] == after[rows.start];
                if index == self.best_layout && rows.start == next && is_on_best_path {
                    self.chosen.push(choice);
                    next = rows.end;
                }
            }
        }
        self.rivals.sort_by_key(|rival| rival.extra_cost);
    }

    fn costs_in(&self, layout: &Layout, own_costs: &[Cost]) -> Vec<Cost> {
        let cost = |(choice, own): (&Choice<'_>, &Cost)| match choice {
            Choice::Line(line) => layout.cost_of(line).map_or(UNREACHABLE, |cost| own + cost),
            Choice::Alone(_) => *own,
        };
        self.choices.iter().zip(own_costs).map(cost).collect()
    }

    /// For each row, the least cost of reading it and all the rows after it.
    fn to_the_end(&self, costs: &[Cost]) -> Vec<Cost> {
        let mut after = vec![UNREACHABLE; self.rows.len()];
        after.push(0);
        for (rows, cost) in self.choices.iter().map(Choice::rows).zip(costs).rev() {
            after[rows.start] = after[rows.start].min(cost + after[rows.end]);
        }
        after
    }
}

/// For each row and for the end, the first row from there on that starts a line in the same part.
type NextLines<'file> = [Option<&'file MeasuredRow<'file>>];

fn next_lines<'file>(rows: &'file [MeasuredRow<'file>]) -> Box<NextLines<'file>> {
    let mut next = vec![None; rows.len() + 1];
    for (index, row) in rows.iter().enumerate().rev().filter(|(_, row)| !row.is_cut_off) {
        next[index] = if row.is_line() { Some(row) } else { next[index + 1] };
    }
    next.into()
}

/// What it costs that the next line's number is no higher than that of `line`.
fn cost_of_order(line: &Candidate<'_>, next_lines: &NextLines<'_>) -> Cost {
    let Some(next) = next_lines[line.rows.end] else { return 0 };
    let is_like_later_row = |row: &MeasuredRow<'_>| row.has_colon && !row.is_aligned;
    match next.kind {
        RowKind::Line(number) if number > line.number => 0,
        _ if is_like_later_row(next) || is_like_later_row(line.parts[0].row) => cost::STRAY,
        _ => cost::OUT_OF_ORDER,
    }
}

/// What each choice costs in any layout.
fn own_costs(
    rows: &[MeasuredRow<'_>],
    choices: &[Choice<'_>],
    next_lines: &NextLines<'_>,
) -> Vec<Cost> {
    let mut reach = 0;
    let cost = |choice: &Choice<'_>| match choice {
        Choice::Line(line) => {
            reach = reach.max(line.rows.end);
            line.cost() + cost_of_order(line, next_lines)
        }
        Choice::Alone(row) if *row < reach => rows[*row].cost_alone(),
        // No line can take the row, so it costs every reading the same.
        Choice::Alone(_) => 0,
    };
    choices.iter().map(cost).collect()
}

fn list_choices<'file>(
    rows: &'file [MeasuredRow<'file>],
    next_lines: &NextLines<'_>,
) -> Result<Vec<Choice<'file>>, TooLarge> {
    let mut work = 0;
    let mut counted = |line: Candidate<'file>| {
        work += line.codes.len() + WORK_PER_CANDIDATE;
        if work > MOST_WORK { Err(TooLarge) } else { Ok(Box::new(line)) }
    };
    let single = |(index, row): (usize, &'file MeasuredRow<'file>)| match row.kind {
        RowKind::Line(number) => counted(Candidate::new(number, row, index)).map(Choice::Line),
        _ => Ok(Choice::Alone(index)),
    };
    let mut choices = rows.iter().enumerate().map(single).collect::<Result<Vec<_>, _>>()?;
    let is_sound_line = |choice: &Choice<'_>| matches!(choice, Choice::Line(line) if line.is_sound);
    let is_plain = |choice: &Choice<'_>| match choice {
        Choice::Line(line) => line.is_sound && cost_of_order(line, next_lines) == 0,
        Choice::Alone(_) => false,
    };
    if choices.iter().skip_while(|choice| matches!(choice, Choice::Alone(_))).all(is_plain) {
        return Ok(choices);
    }
    // The list grows as it is walked, since each new line may go on in its turn.
    for index in 0.. {
        let Some(choice) = choices.get(index) else { break };
        let Choice::Line(line) = choice else { continue };
        let mut longer = Vec::new();
        for added in ways_to_go_on(line, rows) {
            let last = line.rows.end + added.len() - 1;
            // A row such as `20 PRINT A` is a line, if it stands as one or both are whole.
            let row = &rows[last];
            let first = line.parts[0].row;
            let stands_as_line = first.is_plain && row.indent() == first.indent();
            let closes_quote = row.has_quote && line.quoting().is_quoted();
            let are_whole = line.is_sound && !closes_quote && is_sound_line(&choices[last]);
            if !(row.is_plain && row.kind != RowKind::Other && (stands_as_line || are_whole)) {
                longer.push(counted(line.extended(added))?);
            }
        }
        choices.extend(longer.into_iter().filter(|line| is_worth_trying(line)).map(Choice::Line));
    }
    choices.sort_by_key(|choice| choice.rows().start);
    Ok(choices)
}

/// The next row, and the rows up to the one after a page number, a heading or a stray statement.
fn ways_to_go_on<'file>(
    line: &Candidate<'_>,
    rows: &'file [MeasuredRow<'file>],
) -> impl Iterator<Item = &'file [MeasuredRow<'file>]> {
    let is_full = line.parts.len() >= MOST_ROWS || line.codes.len() > Line::MAX_STEPS;
    let may_skip = line.skipped.is_empty() && line.codes.len() <= Line::HARDWARE_STEPS;
    let most = if is_full { 0 } else { 1 + MOST_SKIPPED * usize::from(may_skip) };
    let rest = &rows[line.rows.end..];
    let is_skippable = |row: &MeasuredRow<'_>| !row.is_line() && row.cost_alone() < cost::STRAY;
    (1..=most.min(rest.len())).map(|count| &rest[..count]).take_while(move |added| {
        let (skipped, row) = added.split_at(added.len() - 1);
        !row[0].is_cut_off && skipped.iter().all(is_skippable)
    })
}

/// A line does not run on through rows that stand as lines do, unless it makes sense so far.
fn is_worth_trying(line: &Candidate<'_>) -> bool {
    let like_lines = || line.parts[1..].iter().filter(|part| part.row.is_line());
    let is_hopeless = line.is_past_mending || line.codes.len() > Line::HARDWARE_STEPS;
    let count = like_lines().count();
    let may_be_slip = count == 1 && like_lines().all(|part| !part.row.is_aligned);
    count == 0 || (count <= MOST_LIKE_LINES && (!is_hopeless || may_be_slip))
}
