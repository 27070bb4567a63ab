//! The odds as text, in 80 columns.

use textwrap::core::display_width;

use super::{Card, Odds, Square};
use crate::tools::report::table::{Column, PAGE_WIDTH, Page};
use crate::tools::report::{grouped, percent};

const LONGEST_BAR: f64 = 36.0;
/// A longer label or reply is wrapped within its column.
const WIDEST_COLUMN: usize = 24;

impl Odds {
    pub fn to_text(&self) -> String {
        let mut page = Page::default();
        page.paragraph(&format!("The odds of {}", self.title));
        for paragraph in self.verdict().iter().chain(&self.warnings) {
            page.text.push('\n');
            page.paragraph(paragraph);
        }

        page.heading("How often each result came");
        let rows = self.outcome_rows();
        let most = rows.iter().map(|(_, count)| *count).max().unwrap_or(1) as f64;
        for (result, count) in rows {
            let share = percent(count as f64 / self.rounds as f64);
            let bar = "█".repeat((count as f64 / most * LONGEST_BAR).round() as usize);
            let columns = [Column::Right(18), Column::Right(16), Column::Right(8), Column::Rest];
            page.row(&columns, &[&result, &grouped(count), &share, &bar]);
        }

        if !self.play.is_empty() {
            page.heading("The best replies");
            page.paragraph(Square::LEGEND);
            self.cards().iter().for_each(|card| write_card(&mut page, card));
        }
        page.heading("How it was played");
        self.method.iter().for_each(|paragraph| page.paragraph(paragraph));
        page.text
    }
}

/// A card that is wider than the page goes on underneath.
fn write_card(page: &mut Page, card: &Card<'_>) {
    let text_of = |square: &Square<'_>| {
        let (reply, mark) = square.text();
        reply + mark
    };
    let widest = |texts: Vec<&str>| {
        texts.into_iter().map(display_width).max().unwrap_or(1).min(WIDEST_COLUMN)
    };
    let rows: Vec<(&str, Vec<String>)> = card
        .rows
        .iter()
        .map(|(value, squares)| (&**value, squares.iter().map(text_of).collect()))
        .collect();
    let first_width = widest(rows.iter().map(|row| row.0).chain([card.row_label]).collect()) + 1;
    let all_texts = rows.iter().flat_map(|row| &row.1).chain(&card.columns);
    let width = widest(all_texts.map(String::as_str).collect()).max(2) + 2;

    page.text.push('\n');
    page.paragraph(&format!("{}:", card.heading));
    let across = (PAGE_WIDTH - first_width - 2) / width;
    let layout =
        [vec![Column::Right(first_width), Column::Left(2)], vec![Column::Left(width); across]]
            .concat();
    for start in (0..card.columns.len()).step_by(across) {
        let shown = start..card.columns.len().min(start + across);
        if let Some(label) = card.column_label {
            page.row(&[Column::Left(first_width + 2), Column::Rest], &["", label]);
        }
        let heads = [(card.row_label, card.columns.clone())];
        for (first, texts) in heads.iter().chain(&rows) {
            let texts = texts[shown.clone()].iter().map(String::as_str);
            page.row(&layout, &[*first, ""].into_iter().chain(texts).collect::<Vec<_>>());
        }
    }
}
