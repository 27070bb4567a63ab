//! Small programs with the screens that they must show. These are written from the sources, and
//! never regenerated.

use std::fs;

use crate::support::{Desk, project_file};

pub struct Case<'text> {
    pub title: &'text str,
    pub listing: String,
    pub typed: String,
    pub screens: Vec<&'text str>,
    pub error: Option<&'text str>,
}

pub fn parse(text: &str) -> Vec<Case<'_>> {
    let mut cases = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (mark, rest) = line.split_at(1);
        match (line.strip_prefix("== "), cases.last_mut()) {
            (Some(title), _) => {
                let (listing, typed) = Default::default();
                cases.push(Case { title, listing, typed, screens: Vec::new(), error: None });
            }
            (None, Some(case)) => match mark {
                "<" => case.typed += &format!("{}\n", rest.trim_start()),
                "|" => case.screens.push(rest),
                "!" => case.error = Some(rest.trim()),
                _ => case.listing += &format!("{line}\n"),
            },
            (None, None) => panic!("{line} comes before any case"),
        }
    }
    assert!(!cases.is_empty());
    cases
}

fn check(name: &str) {
    let text = fs::read_to_string(project_file(&format!("tests/cases/{name}.txt"))).unwrap();
    let mut failures = Vec::new();
    for case in parse(&text) {
        assert!(case.title.ends_with(']'), "{} has no evidence tag", case.title);
        let ran = Desk::with(&case.listing).run("run p.bas --max-statements 100000", &case.typed);
        let mut screens = ran.lines();
        let ends_rightly = match case.error {
            Some(digit) => {
                let is_error_screen =
                    screens.pop().is_some_and(|last| last.contains(&format!(" {digit}....")));
                ran.code == 1
                    && is_error_screen
                    && ran.err.contains(&format!("error {digit} in line"))
            }
            None => ran.code == 0,
        };
        if !ends_rightly || screens != case.screens {
            failures.push(format!(
                "== {}\nexpected {:#?}\n{}{}",
                case.title, case.screens, ran.out, ran.err
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

macro_rules! case_files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

case_files!(essentials, memory, numbers, expressions, statements, display);
