//! The layers of `docs/architecture.md`, held against the source.

use std::fs;
use std::path::Path;

use crate::support::project_file;

const LAYERS: [&str; 14] = [
    "charset", "number", "memory", "syntax", "tape", "listing", "basic", "machine", "analysis",
    "debug", "render", "host", "frontend", "cli",
];
const OUTSIDE_WORLD: [&str; 8] = [
    "std::fs",
    "std::io",
    "std::env",
    "std::thread",
    "std::process",
    "Instant",
    "println!",
    "SystemTime",
];

/// Each source file under `path`, without its tests.
fn sources_under(path: &Path) -> Vec<(String, String)> {
    let name = path.display().to_string();
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| sources_under(&entry.unwrap().path()))
            .collect();
    }
    let code = fs::read_to_string(path).unwrap().split("mod tests {").next().unwrap().to_owned();
    if name.ends_with(".rs") && !name.ends_with("tests.rs") {
        vec![(name, code)]
    } else {
        Vec::new()
    }
}

fn sources(layer: &str) -> Vec<(String, String)> {
    sources_under(&project_file(&format!("src/{layer}")))
}

#[test]
fn a_layer_uses_only_those_above_it() {
    let folders = fs::read_dir(project_file("src"))
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len());
    for (index, layer) in LAYERS.iter().enumerate() {
        for (name, code) in sources(layer) {
            for lower in &LAYERS[index + 1..] {
                assert!(!code.contains(&format!("crate::{lower}")), "{name} uses {lower}");
            }
        }
    }
}

#[test]
fn nothing_above_the_host_touches_files_clocks_threads_or_output() {
    for (name, code) in
        LAYERS.iter().take_while(|&&layer| layer != "host").flat_map(|layer| sources(layer))
    {
        for word in OUTSIDE_WORLD {
            assert!(!code.contains(word), "{name} uses {word}");
        }
    }
}
