//! Both writers, on a report that has every kind of block.

use textwrap::core::display_width;

use super::*;

/// Every text of this report is `text`.
fn report_of(text: &str) -> Report {
    let anchor = Anchor { kind: "line", number: 0 };
    let phrase = phrase![
        text,
        Phrase::code(text),
        Phrase::strong(text),
        Phrase::faint(text),
        Phrase::link(text.into(), anchor.clone(), Some(text.into())),
    ];
    let row = TableRow {
        comments: vec![text.into()],
        details: vec![("detail", phrase.clone())],
        ..TableRow::of(vec![phrase.clone(); 4])
    };
    let kinds = [Column::Figure, Column::Name, Column::Prose, Column::Code];
    let square = GridSquare { text: text.into(), colour: 9, is_pale: true, hint: text.into() };
    let histogram = |scale| Histogram {
        place: "10".into(),
        caption: phrase.clone(),
        total: "3 writes".into(),
        bars: vec![(text.into(), 3), (text.into(), 0)],
        scale,
    };
    let scale = Scale { lowest: text.into(), highest: text.into(), legend: text.into() };
    let (title, detail) = (text.into(), text.into());
    let blocks = [
        Block::Note(phrase.clone()),
        Block::Subheading(phrase.clone()),
        Block::List(vec![phrase.clone()]),
        Block::Table(Table { columns: kinds.map(|kind| (kind, "")).into(), rows: vec![row] }),
        Block::Grid(Grid {
            row_label: text.into(),
            column_label: Some(text.into()),
            columns: vec![text.into(); 30],
            rows: vec![(text.into(), vec![Some(square); 30])],
        }),
        Block::Histograms(vec![histogram(None), histogram(Some(scale))]),
        Block::Graph(Graph {
            description: "A graph",
            nodes: vec![GraphNode { title, detail, link: anchor, column: 0, arrows: vec![0] }],
        }),
    ];
    Report {
        command: "test",
        kind: "A test",
        subject: Subject { title: text.into(), model: Model::Pc1210 },
        opening: vec![Block::Lead(phrase.clone()), Block::Paragraph(phrase)],
        sections: vec![Section::new("All", blocks), Section::new("Empty", [Block::List(vec![])])],
    }
}

#[test]
fn no_text_becomes_markup() {
    let marks = |text| report_of(text).to_html().matches(['<', '>', '"', '\'']).count();
    assert_eq!(marks("<script src=\"x\" a='b'>"), marks("harmless"));
}

#[test]
fn text_keeps_to_80_columns_and_holds_no_control_character() {
    let text = report_of(&"\u{1B}[2J\n長い ".repeat(30)).to_text();
    assert!(text.lines().all(|row| display_width(row) <= 80), "{text}");
    assert!(!text.contains('\u{1B}'));
}

#[test]
fn both_forms_name_the_model_and_leave_out_an_empty_section() {
    let report = report_of("x");
    for written in [report.to_text(), report.to_html()] {
        assert!(written.contains("A test for the Sharp PC-1210"));
        assert!(!written.to_lowercase().contains("empty"));
    }
}

#[test]
fn a_title_names_the_file_without_its_folder() {
    let listing = Listing::read(b"10 END", "/home/me/game.bas");
    assert_eq!(Subject::of(&listing, Model::Pc1211).title, "game.bas");
}
