//! The questions for an owner in `docs/fidelity.md`, asked of one machine in the page's own order.

use std::fs;

use crate::owner::Owner;
use crate::support::project_file;

/// What stands in backquotes is typed and entered. Any other word is the name of a key.
fn keys(instructions: &str) -> String {
    let mut keys = String::new();
    for (index, part) in instructions.split('`').enumerate() {
        if index % 2 == 1 {
            keys += &format!("{}⏎", part.replace("[E]", "ᴇ"));
            continue;
        }
        for name in part.split([' ', ',']).filter(|name| !name.is_empty()) {
            keys += match name {
                "CL" => "✗",
                "ENTER" => "⏎",
                "MODE" => "⇄",
                "SHFT" => "⇧",
                key if key.chars().count() == 1 => key,
                unknown => panic!("no key is called {unknown}"),
            };
        }
    }
    keys
}

#[test]
fn we_show_what_the_page_says() {
    let page = fs::read_to_string(project_file("docs/fidelity.md")).unwrap();
    let (_, section) = page.split_once("## Questions for an owner").unwrap();
    let section = section.split("\n## ").next().unwrap();
    let listing = section.split("```").nth(1).unwrap().trim().replace("[E]", "ᴇ");
    let mut owner = Owner::with_program(&listing);

    let is_heading = |row: &str| row.starts_with("| No. |") || row.starts_with("| --- |");
    let rows: Vec<_> =
        section.lines().filter(|row| row.starts_with('|') && !is_heading(row)).collect();
    assert!(!rows.is_empty());
    let mut wrong = Vec::new();
    for (expected_number, row) in (1..).zip(rows) {
        let fields: Vec<_> = row.trim_matches('|').split('|').map(str::trim).collect();
        let [number, instructions, answer, _rule] = fields[..] else { panic!("{row}") };
        assert_eq!(number.parse(), Ok(expected_number), "{row}");
        let shown = owner.types(&format!("✗{}", keys(instructions)));
        if format!("`{shown}`") != answer {
            wrong.push(format!("{number}: we show `{shown}`, and the page says {answer}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
