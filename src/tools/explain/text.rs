//! The report as text, in 80 columns, most useful first.

use super::{CellGroup, Explanation};
use crate::computer::spelling;
use crate::tools::flow::reference::{LineFacts, LineId, Reach};
use crate::tools::report::table::Column::{Code, Left, Rest, Right};
use crate::tools::report::table::{Column, Page};
use crate::tools::report::{Plain, Words, grouped, percent};

pub(super) const WORDS: Words<'static> = Words(&Plain);
/// A line's number, and something about it.
pub(super) const ABOUT_LINE: [Column; 2] = [Right(5), Rest];

impl Explanation {
    pub fn to_text(&self) -> String {
        let mut page = Page::default();
        page.paragraph(&self.title);
        for sentence in self.summary(WORDS).into_iter().chain(self.remarks(WORDS)) {
            page.paragraph(&sentence);
        }
        self.write_cells(&mut page);
        write_list(&mut page, "Computed subscripts and jumps", self.computed(WORDS));
        self.write_routines(&mut page);
        if let Some(run) = &self.run {
            self.write_time(&mut page, run);
            self.write_values(&mut page, run);
        }
        let loops = self.reference.loops.iter().map(|one| (one.start, WORDS.one_loop(one)));
        write_list(&mut page, "Loops", loops.collect());
        self.write_lines(&mut page);
        page.text
    }

    fn write_cells(&self, page: &mut Page) {
        const HOLDS: usize = 24;
        const COLUMNS: [Column; 4] = [Left(11), Left(HOLDS), Left(21), Rest];
        let groups = self.cell_groups();
        if groups.is_empty() {
            return;
        }
        page.heading("Cells");
        page.row(&COLUMNS, &["Cell", "Holds", "Written in", "Read in"]);
        for group in groups {
            let CellGroup { facts, name, .. } = &group;
            let mut holds = format!("{} {}", WORDS.kind(facts), self.values_given(&group, WORDS));
            if let Some(name) = name.map(|name| WORDS.0.text(name)) {
                let fits = name.len() + ": ".len() + holds.trim_end().len() < HOLDS;
                holds = format!("{name}:{}{holds}", if fits { ' ' } else { '\n' });
            }
            let [written, read] = [&facts.written_in, &facts.read_in]
                .map(|lines| if lines.is_empty() { "-".into() } else { WORDS.routes(lines) });
            page.row(&COLUMNS, &[&group.names(), &holds, &written, &read]);
        }
        if let Some(footnote) = self.footnote_on_cells() {
            page.paragraph(footnote);
        }
    }

    fn write_routines(&self, page: &mut Page) {
        const DETAIL: [Column; 3] = [Left(7), Left(8), Rest];
        page.heading("Entry points and subroutines");
        for routine in &self.reference.routines {
            page.row(&ABOUT_LINE, &[&routine.start.to_string(), &WORDS.role(routine)]);
            for (name, detail) in self.details_of(routine, WORDS) {
                page.row(&DETAIL, &["", name, &detail]);
            }
        }
    }

    fn write_lines(&self, page: &mut Page) {
        page.heading("Lines");
        let (figures, headings): (&[Column], &[&str]) = match self.run {
            Some(_) => {
                (&[Right(5), Right(6), Right(11), Right(7)], &["Line", "Steps", "Runs", "Time"])
            }
            None => (&[Right(5), Right(6)], &["Line", "Steps"]),
        };
        page.row(figures, headings);
        let code_columns = [figures, &[Left(1), Code]].concat();
        let aside_columns = [figures, &[Left(1), Left(2), Rest]].concat();
        let aside = |page: &mut Page, mark: &str, text: &str| {
            let blanks = vec![""; figures.len() + 1];
            page.row(&aside_columns, &[&blanks[..], &[mark, text]].concat());
        };
        for facts in &self.reference.lines {
            let index = facts.id.index;
            let comments: Vec<&str> = self.listing.lines[index].comments().collect();
            if !comments.is_empty() {
                aside(page, "'", &WORDS.0.text(&comments.join(" ")));
            }
            let code = spelling::write_steps(&self.listing.program.lines[index].codes).text;
            let mut fields = self.figures_of(facts);
            fields.extend([String::new(), code]);
            page.row(&code_columns, &fields.iter().map(String::as_str).collect::<Vec<_>>());
            let arrivals = WORDS.arrivals(facts);
            if !arrivals.is_empty() {
                aside(page, "^", &arrivals);
            }
            if facts.reach == Reach::Unreached {
                aside(page, "^", "nothing reaches this line");
            }
        }
    }

    fn figures_of(&self, facts: &LineFacts) -> Vec<String> {
        let mut figures = vec![facts.id.to_string(), facts.steps.to_string()];
        match &self.run {
            Some(run) if run.has_come_to(facts.id) => {
                figures.push(grouped(run.lines[facts.id.index].runs));
                figures.push(percent(run.share_of([facts.id])));
            }
            Some(_) => figures.extend(["never".into(), String::new()]),
            None => {}
        }
        figures
    }
}

/// Nothing is written of an empty list.
pub(super) fn write_list(page: &mut Page, heading: &str, rows: Vec<(LineId, String)>) {
    if !rows.is_empty() {
        page.heading(heading);
    }
    for (line, text) in rows {
        page.row(&ABOUT_LINE, &[&line.to_string(), &text]);
    }
}
