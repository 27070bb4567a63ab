//! The layers of `docs/architecture.md`, held against the source's own tokens.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::project_file;

const PURE: [&str; 7] = ["computer", "tape", "listing", "tools", "workbench", "render", "web"];
const OUTER: [&str; 1] = ["desktop"];
const WORLDLY_MODULES: [&str; 7] = ["fs", "io", "env", "thread", "process", "net", "os"];
const WORLDLY_NAMES: [&str; 7] =
    ["Instant", "SystemTime", "print", "println", "eprint", "eprintln", "dbg"];

type Names = Vec<String>;

/// Every path that the code names outside its tests, with `a::{b, c}` as `a::b` and `a::c`.
fn paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Names>) {
    let mut path = prefix.to_vec();
    let mut colons = 2;
    let mut is_test_item = false;
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_joined = colons == 2;
        colons = if is_punct(&token, ':') { colons % 2 + 1 } else { 0 };
        match token {
            // An item ends at its semicolon or with its braces.
            _ if is_test_item => {
                let is_body = matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
                is_test_item = !is_body && !is_punct(&token, ';');
            }
            TokenTree::Group(group) if group.to_string().replace(' ', "") == "[cfg(test)]" => {
                is_test_item = true;
            }
            TokenTree::Group(group) => {
                paths(group.stream(), if is_joined { &path } else { &[] }, found)
            }
            TokenTree::Ident(name) => {
                if !is_joined {
                    path = prefix.to_vec();
                }
                let is_macro = tokens.peek().is_some_and(|next| is_punct(next, '!'));
                path.push(format!("{name}{}", if is_macro { "!" } else { "" }));
                found.push(path.clone());
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// What is wrong with `code`, a file of `layer` that lies `depth` modules below the crate.
fn violations(code: &str, layer: &str, depth: usize) -> Vec<String> {
    let allowed: Vec<&str> =
        PURE.into_iter().chain(OUTER).take_while(|&name| name != layer).collect();
    let mut found = Vec::new();
    paths(code.parse().unwrap(), &[], &mut found);
    found.retain(|path| {
        let supers = path.iter().take_while(|name| *name == "super").count();
        let from_crate = match supers {
            0 => path.get(1).filter(|_| path[0] == "crate"),
            _ => path.get(supers).filter(|_| supers >= depth),
        };
        let is_lower = from_crate.is_some_and(|name| name != layer && !allowed.contains(&&**name));
        let last = &path[path.len() - 1];
        // A function may well be called `print`.
        let name = last
            .strip_suffix('!')
            .or(Some(&**last).filter(|name| name.starts_with(char::is_uppercase)));
        let is_worldly = name.is_some_and(|name| WORLDLY_NAMES.contains(&name))
            || (path.len() == 2 && path[0] == "std" && WORLDLY_MODULES.contains(&&**last));
        // A decoder reads from whatever it is handed.
        let is_stream = last == "io" && ["tape", "workbench", "web"].contains(&layer);
        is_lower || (is_worldly && !is_stream && PURE.contains(&layer))
    });
    found.iter().map(|path| path.join("::")).collect()
}

fn check_folder(folder: &Path, layer: &str, depth: usize) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() && !["tests", "node_modules", "bind"].contains(&name) {
            check_folder(&path, layer, depth + 1);
        } else if name.ends_with(".rs") && !name.ends_with("tests.rs") {
            let depth = depth + usize::from(name != "mod.rs");
            let found = violations(&fs::read_to_string(&path).unwrap(), layer, depth);
            assert!(found.is_empty(), "{path:?} uses {found:?}");
        }
    }
}

#[test]
fn a_layer_uses_only_those_above_it_and_only_the_outer_ones_touch_the_world() {
    for entry in fs::read_dir(project_file("src")).unwrap().map(Result::unwrap) {
        let layer = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            assert!(PURE.contains(&&*layer) || OUTER.contains(&&*layer), "{layer} is no layer");
            check_folder(&entry.path(), &layer, 1);
        }
    }
}

#[test]
fn the_check_sees_every_way_of_naming_a_thing_and_nothing_else() {
    for code in [
        "use crate::desktop::files;",
        "use crate::{computer, listing::Listing};",
        "use crate::Machine;",
        "fn f() { super::super::workbench::run() }",
        "use std::{fmt, fs};",
        "use std::time::{Duration, Instant};",
        "fn f() { eprintln!(\"x\") }",
        "#[cfg(test)] mod tests; fn f() -> std::io::Error {}",
    ] {
        assert!(!violations(code, "computer", 2).is_empty(), "{code}");
    }
    let innocent = "/// Not crate::host.\nuse super::Cause; use crate::{computer, computer::Cell};\n\
        const A: &str = \"std::fs\"; fn print() {} #[cfg(test)] mod tests { use std::fs; }";
    assert_eq!(violations(innocent, "computer", 2), [""; 0]);
}
