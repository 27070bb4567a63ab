//! A comparison as a report.

use super::run::{Played, RunEnd, Shown};
use super::{Comparison, Difference, Pair, lines};
use crate::computer::memory::{Cell, Model, Value};
use crate::computer::spelling;
use crate::computer::syntax::Span;
use crate::tools::report::{
    Block, Column, MarkedLine, Phrase, Report, Section, Subject, Table, TableRow, counted,
};

const SIDES: Pair<&str> = ["old", "new"];

impl Comparison {
    pub fn report(&self, model: Model) -> Report {
        let titles = self.listings.each_ref().map(|listing| Subject::of(listing, model).title);
        let title = if titles[0] == titles[1] { titles[0].clone() } else { titles.join(" and ") };
        let mut opening = vec![Block::Lead(self.verdict_on_lines().into())];
        let mut sections = vec![
            Section::new(
                "Lines that differ",
                self.differences.iter().flat_map(|&it| self.blocks_of(it)),
            ),
            Section::new("Lines that only have other numbers", [self.renumbered_lines()]),
        ];
        if let Some(played) = &self.played {
            opening = vec![
                Block::Lead(verdict_on_run(played).into()),
                Block::Paragraph(self.verdict_on_lines().into()),
                Block::Paragraph(self.lines_never_run(played).into()),
            ];
            if let RunEnd::Differ(shown) = &played.end {
                sections.splice(..0, self.first_difference(played, shown));
            }
        }
        let subject = Subject { title, model };
        Report {
            command: "compare",
            kind: "A comparison of two programs",
            subject,
            opening,
            sections,
        }
    }

    fn verdict_on_lines(&self) -> String {
        let [old, new] = self.listings.each_ref().map(|listing| &listing.program);
        if self.differences.is_empty() {
            let (lines, steps) = (counted(old.lines.len() as u64, "line"), old.steps());
            return format!("The two programs are the same: {lines} in {steps} steps.");
        }
        let count = |is_counted: fn(&Difference) -> bool| {
            self.differences.iter().filter(|it| is_counted(it)).count() as u64
        };
        let counts = [
            (count(|it| matches!(it, Difference::Changed(_))), "changed"),
            (count(|it| matches!(it, Difference::Removed(_))), "only in the old"),
            (count(|it| matches!(it, Difference::Added(_))), "only in the new"),
            (count(|it| matches!(it, Difference::Renumbered(_))), "only renumbered"),
        ];
        let told = counts.iter().filter(|(count, _)| *count > 0);
        let told: Vec<String> =
            told.map(|&(count, how)| format!("{} {how}", counted(count, "line"))).collect();
        format!(
            "The programs differ, with {}. The old has {} steps, and the new {}.",
            told.join(", "),
            old.steps(),
            new.steps()
        )
    }

    /// The line with this index on one side, with its row in that side's file.
    fn marked_line(&self, side: usize, index: usize, steps: &[Span]) -> MarkedLine {
        let listing = &self.listings[side];
        let source = &listing.lines[index].source;
        // In a wrapped line, the row that matters is the row of the first difference.
        let row =
            steps.first().map_or(source.row, |&first| source.excerpt(source.range(first)).row);
        let written = spelling::write_line(&listing.program.lines[index]);
        MarkedLine {
            label: row.map_or(SIDES[side].into(), |row| format!("{}, row {row}", SIDES[side])),
            marked: steps.iter().map(|&span| written.range(span)).collect(),
            text: written.text,
        }
    }

    fn blocks_of(&self, difference: Difference) -> Vec<Block> {
        let line = |side: usize, index: usize| &self.listings[side].program.lines[index];
        let (heading, lines) = match difference {
            Difference::Renumbered(_) => return Vec::new(),
            Difference::Removed(old) => (
                format!("Line {} is only in the old program", line(0, old).number),
                vec![self.marked_line(0, old, &[])],
            ),
            Difference::Added(new) => (
                format!("Line {} is only in the new program", line(1, new).number),
                vec![self.marked_line(1, new, &[])],
            ),
            Difference::Changed([old, new]) => {
                let steps = lines::differing_steps([line(0, old), line(1, new)]);
                (
                    format!("Line {}", line(1, new).number),
                    vec![self.marked_line(0, old, &steps[0]), self.marked_line(1, new, &steps[1])],
                )
            }
        };
        vec![Block::Subheading(heading.into()), Block::Lines(lines)]
    }

    fn renumbered_lines(&self) -> Block {
        let row = |difference: &Difference| {
            let Difference::Renumbered(indices) = *difference else { return None };
            let [old, new] = [0, 1].map(|side| {
                let (listing, index) = (&self.listings[side], indices[side]);
                let row = listing.lines[index].source.row.map(|row| row.to_string());
                [listing.program.lines[index].number.to_string(), row.unwrap_or_default()]
            });
            let remark = if old[0] == new[0] { "it jumps to a renumbered line" } else { "" };
            Some(TableRow::of(old.into_iter().chain(new).chain([remark.into()]).map(Phrase::from)))
        };
        let mut columns =
            ["Old", "in row", "New", "in row"].map(|it| (Column::Figure, it)).to_vec();
        columns.push((Column::Prose, ""));
        Block::Table(Table { columns, rows: self.differences.iter().filter_map(row).collect() })
    }

    /// A run that agrees says nothing of a changed line that it never came to.
    fn lines_never_run(&self, played: &Played) -> String {
        let never_run = |difference: &Difference| {
            let sides = || (0..2).filter_map(|side| Some((side, difference.lines()[side]?)));
            let has_run =
                sides().any(|(side, index)| played.players[side].lines_run.contains(&index));
            let (side, index) = sides().next_back().filter(|_| !has_run)?;
            Some(self.listings[side].program.lines[index].number.to_string())
        };
        let changes =
            || self.differences.iter().filter(|it| !matches!(it, Difference::Renumbered(_)));
        let numbers: Vec<String> = changes().filter_map(never_run).collect();
        match (&played.end, numbers.is_empty()) {
            (RunEnd::Differ(_), _) => String::new(),
            _ if changes().next().is_none() => String::new(),
            (_, true) => "Every changed line has run.".into(),
            (_, false) => format!("Changed lines that never ran: {}.", numbers.join(", ")),
        }
    }

    fn first_difference(&self, played: &Played, shown: &Pair<Shown>) -> [Section; 4] {
        let texts = shown.each_ref().map(describe);
        let unmarked =
            |label: &str, text| MarkedLine { label: label.into(), text, marked: Vec::new() };
        let before = played.before.iter().map(|screen| unmarked("both", screen.plain_text()));
        let differing = (0..2).map(|side| {
            let mut other = texts[1 - side].chars();
            let unlike = texts[side].char_indices().filter(|&(_, it)| other.next() != Some(it));
            let are_screens = shown.iter().all(|it| matches!(it, Shown::Screen(_)));
            let marked = unlike.filter(|_| are_screens).map(|(byte, _)| byte..byte + 1).collect();
            MarkedLine { marked, ..unmarked(SIDES[side], texts[side].clone()) }
        });
        let makers = (0..2).filter_map(|side| {
            let site = played.players[side].machine.view().latest()?;
            Some(match played.players[side].latest_line() {
                Some(index) => self.marked_line(side, index, &[site.statement().span]),
                None => unmarked(SIDES[side], spelling::write_line(site.line()).text),
            })
        });
        [
            Section::new(
                "The first screen that differs",
                [Block::Lines(before.chain(differing).collect())],
            ),
            Section::new("The line that made it", [Block::Lines(makers.collect())]),
            Section::new("The cells that differ then", [self.differing_cells(played)]),
            Section::new(
                "To stop there in the debugger",
                (0..2).flat_map(|side| replay(played, side)),
            ),
        ]
    }

    fn differing_cells(&self, played: &Played) -> Block {
        let [old, new] = played.players.each_ref().map(|player| &player.machine);
        let row = |(cell, value): (Cell, Value)| {
            // A cell whose place a longer program has taken counts as 0.
            let values = [old.cell(cell).unwrap_or_default(), value];
            let name = self.listings.iter().find_map(|listing| listing.notes.name_of(cell));
            let texts =
                [cell.to_string(), values[0].brief(), values[1].brief(), name.unwrap_or("").into()];
            (values[0] != values[1]).then(|| TableRow::of(texts.map(Phrase::from)))
        };
        let columns = vec![
            (Column::Name, "Cell"),
            (Column::Figure, "Old"),
            (Column::Figure, "New"),
            (Column::Prose, ""),
        ];
        Block::Table(Table { columns, rows: new.view().memory().cells().filter_map(row).collect() })
    }
}

fn describe(shown: &Shown) -> String {
    match shown {
        Shown::Screen(screen) => screen.plain_text(),
        Shown::End => "(the program ends)".into(),
        Shown::Break => "(the program stops at a STOP)".into(),
        Shown::Error(error) => format!("(error {}: {error})", error.code()),
    }
}

fn verdict_on_run(played: &Played) -> String {
    let agreed = counted(played.agreed, "screen");
    let verdict = match &played.end {
        RunEnd::Differ(_) => format!("The runs differ, after {agreed} that agreed."),
        RunEnd::Alike(end) => match &**end {
            Shown::Error(error) => {
                format!(
                    "The runs agree in {agreed}, and then both fail with error {}: {error}.",
                    error.code()
                )
            }
            _ => format!("The runs agree in {agreed}, to their end."),
        },
        RunEnd::Limit(side) => format!(
            "The runs agree in {agreed}, until the {} program reaches the limit on statements.",
            SIDES[*side]
        ),
        RunEnd::Unanswered(cause) => {
            format!("The runs cannot go on after {agreed}, since {cause}.")
        }
    };
    verdict + &played.seed.map(|seed| format!(" The seed is {seed}.")).unwrap_or_default()
}

/// How to stop one side just before the statement that differs.
fn replay(played: &Played, side: usize) -> Vec<Block> {
    let machine = &played.players[side].machine;
    let count = machine.statements().saturating_sub(1);
    let Some(commands) = &played.debug_commands else {
        let number = machine.view().latest().map(|site| site.line().number);
        let advice = number
            .map(|it| format!("In the {} program, set a breakpoint on line {it}.", SIDES[side]));
        return vec![Block::Paragraph(advice.unwrap_or_default().into())];
    };
    // `cat` passes on the commands that the person types next.
    let steps = if count == 0 { String::new() } else { format!("(echo stmt {count}; cat) | ") };
    let text = format!("{steps}{}", commands[side]);
    vec![Block::Lines(vec![MarkedLine { label: String::new(), text, marked: Vec::new() }])]
}
