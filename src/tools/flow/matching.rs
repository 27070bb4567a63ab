//! Tells which line of an edited program each old line has become, even if its number has changed.

use std::collections::HashMap;

use crate::computer::charset::Code;
use crate::computer::memory::{Line, Program};

/// For each line of `old`, its index in `new`; `None` if the line is gone.
///
/// This is a weighted longest common subsequence. Lines that it leaves over are matched by their
/// statements alone, since a new number may have moved a line past others.
pub fn homes(old: &Program, new: &Program) -> Vec<Option<usize>> {
    // Each shape gets a number, since thousands of lines may be compared with thousands.
    let mut known = HashMap::new();
    let [old_shapes, new_shapes] = [old, new].map(|program| {
        let number_of = |line| {
            let next = known.len();
            *known.entry(shape(line)).or_insert(next)
        };
        program.lines.iter().map(number_of).collect::<Vec<usize>>()
    });
    // One line with the same statements outweighs one with the same number, but not two.
    let likeness = |from: usize, to: usize| {
        3 * u16::from(old_shapes[from] == new_shapes[to])
            + 2 * u16::from(old.lines[from].number == new.lines[to].number)
    };
    let mut best = vec![vec![0; new.lines.len() + 1]; old.lines.len() + 1];
    for from in (0..old.lines.len()).rev() {
        for to in (0..new.lines.len()).rev() {
            let matched = best[from + 1][to + 1] + likeness(from, to);
            best[from][to] = matched.max(best[from + 1][to]).max(best[from][to + 1]);
        }
    }

    let mut homes = vec![None; old.lines.len()];
    let (mut from, mut to) = (0, 0);
    while from < old.lines.len() && to < new.lines.len() {
        if best[from][to] == best[from + 1][to] {
            from += 1;
        } else if best[from][to] == best[from][to + 1] {
            to += 1;
        } else {
            homes[from] = Some(to);
            (from, to) = (from + 1, to + 1);
        }
    }
    // A line that was edited amid a renumbering still stands between the same neighbours.
    for from in 1..homes.len().saturating_sub(1) {
        if let [Some(before), None, Some(after)] = homes[from - 1..=from + 1]
            && after == before + 2
            && old.lines[from + 1].number != new.lines[after].number
        {
            homes[from] = Some(before + 1);
        }
    }
    let mut free: Vec<usize> =
        (0..new.lines.len()).filter(|&to| !homes.contains(&Some(to))).collect();
    for (home, shape) in homes.iter_mut().zip(old_shapes).filter(|(home, _)| home.is_none()) {
        *home = free.iter().position(|&to| new_shapes[to] == shape).map(|twin| free.remove(twin));
    }
    homes
}

/// Whether two lines differ in nothing but line numbers: their own, and those that they jump to.
pub fn are_alike(first: &Line, second: &Line) -> bool {
    shape(first) == shape(second)
}

/// Whether `new` is `old` with other line numbers, and no other change.
pub fn is_renumbering(old: &Program, new: &Program) -> bool {
    old.lines.iter().map(shape).eq(new.lines.iter().map(shape))
}

/// A line's codes without the numbers that it jumps to.
fn shape(line: &Line) -> Vec<u8> {
    with_jumps(line, |_| Vec::new()).into_iter().map(Code::byte).collect()
}

/// A line's codes, with the digits after each GOTO, GOSUB and THEN replaced by `target`.
pub fn with_jumps(line: &Line, target: impl Fn(&[Code]) -> Vec<Code>) -> Vec<Code> {
    let mut codes: Vec<Code> = Vec::new();
    for run in line.codes.chunk_by(|code, next| code.is_digit() == next.is_digit()) {
        let follows_jump =
            codes.last().is_some_and(|last| ["GOTO", "GOSUB", "THEN"].contains(&last.spelling()));
        codes.extend(if follows_jump { target(run) } else { run.to_vec() });
    }
    codes
}
