//! Random slips in typing the strips of Craig's 119 programs: `compare` must name the line of each.

use std::collections::BTreeMap;
use std::fs;

use pc1211::{Listing, Model};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use crate::support::{Desk, folder_named_by};

const KINDS: [(&str, &str); 5] = [
    ("a digit", "0123456789"),
    ("a letter", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("a sign", "+-*/<>="),
    ("a dropped character", ""),
    ("a dropped line", ""),
];

/// Each line's number, and its rows as one text.
fn lines_of(strip: &str) -> (Vec<(u16, String)>, &str) {
    let (body, size) = strip.rsplit_once("\n\n").unwrap();
    let mut lines: Vec<(u16, String)> = Vec::new();
    for row in body.lines() {
        match row.split([':', ' ']).find(|it| !it.is_empty()).map(str::parse) {
            Some(Ok(number)) if !row.starts_with("    ") => lines.push((number, String::new())),
            _ => {}
        }
        lines.last_mut().unwrap().1 += &format!("{row}\n");
    }
    (lines, size)
}

/// Returns the number of the line with the slip, and the typed strip.
fn with_slip(
    strip: &str,
    kind: usize,
    roll: &mut impl FnMut(usize) -> usize,
) -> Option<(u16, String)> {
    let (mut lines, size) = lines_of(strip);
    let (name, alphabet) = KINDS[kind];
    let mut places = Vec::new();
    for (index, (_, text)) in lines.iter().enumerate() {
        let is_fit = |it: char| {
            if alphabet.is_empty() { !it.is_whitespace() } else { alphabet.contains(it) }
        };
        places.extend(text.char_indices().skip(4).filter(|it| is_fit(it.1)).map(|it| (index, it)));
    }
    if places.is_empty() || lines.len() < 2 {
        return None;
    }
    let (mut index, (at, old)) = places[roll(places.len())];
    if name == "a dropped line" {
        index = roll(lines.len());
        lines[index].1.clear();
    } else {
        let others = alphabet.replace(old, "");
        let new = if others.is_empty() { "" } else { &others[roll(others.len())..][..1] };
        lines[index].1.replace_range(at..at + old.len_utf8(), new);
    }
    let body: String = lines.iter().map(|(_, text)| text.as_str()).collect();
    Some((lines[index].0, format!("{body}\n{size}")))
}

/// The rows of line `number`, counted from 1.
fn rows_of(typed: &str, number: u16) -> std::ops::Range<usize> {
    let (lines, _) = lines_of(typed);
    let index = lines.iter().position(|line| line.0 == number).unwrap();
    let rows = |lines: &[(u16, String)]| lines.iter().map(|it| it.1.lines().count()).sum::<usize>();
    1 + rows(&lines[..index])..1 + rows(&lines[..=index])
}

/// Whether one of the places that `check` gives for a wrong size is line `number`, or its gap.
fn is_among_places(typed: &str, number: u16) -> bool {
    pc1211::check(typed, Model::Pc1211).iter().any(|finding| {
        let message = finding.message();
        let gap = message.split_once("between ").and_then(|(_, rest)| rest.split_once(" and "));
        message.contains("look here")
            && match gap {
                Some((low, high)) => {
                    (low.parse().unwrap()..high.parse().unwrap()).contains(&number)
                }
                None => message.starts_with(&format!("line {number}:")),
            }
    })
}

#[test]
#[ignore = "needs the book's programs in PC1211_BOOK"]
fn compare_names_the_line_of_every_slip_and_raises_no_false_alarm() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut roll = |sides: usize| (random.next_u64() % sides as u64) as usize;
    let mut paths: Vec<_> = fs::read_dir(folder_named_by("PC1211_BOOK"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "bas"));
    paths.sort();
    assert_eq!(paths.len(), 119);
    let mut counts: BTreeMap<&str, [usize; 4]> = BTreeMap::new();
    for path in paths {
        let desk = Desk::with(fs::read(&path).unwrap());
        let mut strip = String::new();
        for width in [12, 20, 24, 32, 16] {
            strip = desk.run(&format!("list p.bas --strip {width}"), "").succeeds().out;
            desk.write("typed.txt", &strip);
            desk.run("compare p.bas typed.txt", "").succeeds();
        }
        let steps = |text: &str| Listing::parse(text).ok().map(|it| it.to_image().len());
        for kind in (0..KINDS.len()).flat_map(|kind| [kind; 3]) {
            let Some((number, typed)) = with_slip(&strip, kind, &mut roll) else { continue };
            desk.write("typed.txt", &typed);
            let ran = desk.run("compare p.bas typed.txt", "");
            let [slips, refused, resized, placed] = counts.entry(KINDS[kind].0).or_default();
            *slips += 1;
            if ran.code == 2 {
                // A slip that leaves the rows in doubt is refused by the reader, at its line.
                let is_shown = |row: usize| ran.err.contains(&format!("--> typed.txt:{row}:"));
                assert!(rows_of(&typed, number).any(is_shown), "line {number}: {typed}{}", ran.err);
                *refused += 1;
                continue;
            }
            let is_named =
                [":", " is only"].iter().any(|it| ran.out.contains(&format!("Line {number}{it}")));
            assert!(ran.code == 1 && is_named, "{path:?}, line {number}: {typed}{}", ran.out);
            if steps(&typed) != steps(&strip) {
                *resized += 1;
                *placed += usize::from(is_among_places(&typed, number));
            }
        }
    }
    println!("slips, refused in reading, with another size, and among check's places: {counts:#?}");
}
