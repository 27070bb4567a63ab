//! The layers of `docs/architecture.md`, held against the source's own tokens.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::project_file;

/// The parts of the source, lowest first. A part uses only those in the rows before its own.
const ROWS: &[&[&str]] = &[
    &["computer::charset"],
    &["computer::number"],
    &["computer::memory"],
    &["computer::syntax"],
    &["computer::spelling", "computer::strip", "computer::tape_file"],
    &["computer::basic"],
    &["computer::machine"],
    &["listing", "tape"],
    &["tools::report"],
    &["tools::answers", "tools::flow"],
    &["tools::check"],
    &["workbench::debug"],
    &["workbench::session"],
    &["workbench::formats"],
    &["workbench::keeper"],
    &["render"],
    &["tools::compare", "tools::explain", "tools::odds", "tools::rewrite"],
    &["web", "desktop::host"],
    &["desktop::frontend"],
    &["desktop::cli"],
];
/// A decoder reads from whatever stream it is handed.
const USE_STREAMS: [&str; 3] = ["tape::audio", "workbench::formats", "web"];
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

fn is_within(path: &[String], module: &str) -> bool {
    format!("{}::", path.join("::")).starts_with(&format!("{module}::"))
}

/// The part that `path` lies in, and its row.
fn part_of(path: &[String]) -> Option<(&'static str, usize)> {
    let mut parts =
        ROWS.iter().zip(0..).flat_map(|(parts, row)| parts.iter().map(move |&part| (part, row)));
    parts.find(|(part, _)| is_within(path, part))
}

/// Whether `path` is only a folder of parts, such as `tools`.
fn is_folder(path: &[String]) -> bool {
    let prefix = format!("{}::", path.join("::"));
    path.is_empty() || ROWS.concat().iter().any(|part| part.starts_with(&prefix))
}

/// `path` from the top of the crate, if it names something of ours.
fn absolute(path: &[String], module: &[String]) -> Option<Names> {
    let supers = path.iter().take_while(|name| *name == "super").count();
    match supers {
        0 => (path[0] == "crate").then(|| path[1..].to_vec()),
        _ => Some([&module[..module.len() - supers], &path[supers..]].concat()),
    }
}

fn is_worldly(path: &[String], module: &[String]) -> bool {
    let last = path[path.len() - 1].as_str();
    // A function may well be called `print`.
    let name = last.strip_suffix('!').or(last.starts_with(char::is_uppercase).then_some(last));
    let is_stream = last == "io" && USE_STREAMS.iter().any(|part| is_within(module, part));
    name.is_some_and(|name| WORLDLY_NAMES.contains(&name))
        || (path.len() == 2 && path[0] == "std" && WORLDLY_MODULES.contains(&last) && !is_stream)
}

/// What `code`, the source of `module`, names and must not.
fn violations(code: &str, module: &[String]) -> Vec<String> {
    let (own, own_row) = part_of(module).unwrap_or_else(|| panic!("{module:?} is in no row"));
    let is_allowed = |target: Names| match part_of(&target) {
        Some((part, row)) => part == own || row < own_row,
        None => is_folder(&target) || target.last().is_some_and(|name| name == "self"),
    };
    let mut found = Vec::new();
    paths(code.parse().unwrap(), &[], &mut found);
    found.retain(|path| {
        !absolute(path, module).is_none_or(is_allowed)
            || (is_worldly(path, module) && !is_within(module, "desktop"))
    });
    found.iter().map(|path| path.join("::")).collect()
}

fn check_folder(folder: &Path, parent: &[String], found: &mut Vec<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module =
            if name == "mod" { parent.to_vec() } else { [parent, &[name.into()]].concat() };
        let is_source = path.extension().is_some_and(|extension| extension == "rs");
        if name.ends_with("tests") || ["node_modules", "bind", "testing"].contains(&name) {
            continue;
        } else if path.is_dir() {
            check_folder(&path, &module, found);
        } else if is_source && !parent.is_empty() && !is_folder(&module) {
            let named = violations(&fs::read_to_string(&path).unwrap(), &module);
            found.extend(named.first().map(|name| format!("{} uses {name}", path.display())));
        }
    }
}

#[test]
fn a_part_uses_only_lower_ones_and_only_the_desktop_touches_the_world() {
    let mut found = Vec::new();
    check_folder(&project_file("src"), &[], &mut found);
    assert!(found.is_empty(), "{found:#?}");
}

fn is_refused(code: &str, module: &str) -> bool {
    !violations(code, &module.split("::").map(String::from).collect::<Names>()).is_empty()
}

#[test]
fn only_the_front_ends_use_a_tool_that_works_on_a_whole_listing() {
    for module in ["workbench::debug", "render", "tools::check", "tools::explain"] {
        assert!(is_refused("use crate::tools::odds::Study;", module), "{module}");
    }
    assert!(!is_refused("use crate::tools::odds::Study;", "web::odds"));
}

#[test]
fn the_check_sees_every_way_of_naming_a_thing_and_nothing_else() {
    for code in [
        "use crate::desktop::host::files;",
        "use crate::{computer, listing::Listing};",
        "use crate::Machine;",
        "fn f() { super::super::machine::run() }",
        "use std::{fmt, fs};",
        "use std::time::{Duration, Instant};",
        "fn f() { eprintln!(\"x\") }",
        "#[cfg(test)] mod tests; fn f() -> std::io::Error {}",
    ] {
        assert!(is_refused(code, "computer::memory::cell"), "{code}");
    }
    let innocent = "/// Not crate::host.\nuse super::Cause; use crate::{computer, computer::number::Number};\n\
        const A: &str = \"std::fs\"; fn print() {} #[cfg(test)] mod tests { use std::fs; }";
    assert!(!is_refused(innocent, "computer::memory::cell"));
}
