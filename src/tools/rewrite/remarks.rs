//! Moves what REM says out of the machine's memory, into comments.

use super::rewriting::Rewriting;
use crate::computer::charset::Code;
use crate::computer::memory::{Line, LineNumber};
use crate::computer::syntax::{self, Operation};
use crate::listing::Listing;

/// A line cannot be empty, so one that was only a remark keeps its keyword.
const EMPTY_LINE: [Code; 1] = [Code::REM];

/// `rewriting` must still have the lines of `listing`, which gets the comments.
pub(super) fn turn_into_comments(rewriting: &mut Rewriting, listing: &mut Listing) {
    for (index, line) in rewriting.program.lines.iter_mut().enumerate() {
        let Some(keyword) = line.remark() else { continue };
        let parsed = syntax::parse_line(&line.codes);
        let last = parsed.statements.last().filter(|_| parsed.is_valid());
        // The words are taken as they were typed, since the machine holds `?` for many characters.
        let source = &listing.lines[index].source;
        let words = source.text[source.steps[keyword].end..].trim().to_owned();
        if !words.is_empty() && (last.is_some() || !words.is_ascii()) {
            listing.add_comment(index, &words);
        }
        let Some(last) = last else { continue };
        // An IF needs something to guard.
        let is_guarded = last.action != Operation::Nothing;
        line.codes.truncate(keyword + usize::from(is_guarded));
        while line.codes.pop_if(|code| *code == Code::COLON).is_some() {}
        if line.codes.is_empty() {
            line.codes = EMPTY_LINE.into();
        }
    }
}

/// A jump to a dropped line goes to the next line instead.
pub(super) fn drop_empty_lines(rewriting: &mut Rewriting) {
    let targets = rewriting.named_lines();
    let lines = &rewriting.program.lines;
    let has_parts = rewriting.has_parts();
    let last_with_code = lines.iter().rposition(|line| line.codes != EMPTY_LINE);
    let is_dropped: Vec<bool> = (lines.iter().enumerate())
        .map(|(index, line)| {
            let can_pass_jumps_on = !has_parts && Some(index) < last_with_code;
            let is_needed = rewriting.bounds_a_part(index)
                || (targets.contains(&index) && !can_pass_jumps_on)
                || (index == 0 && last_with_code.is_none());
            line.codes == EMPTY_LINE && !is_needed
        })
        .collect();

    // The next line takes the lower number, which makes no jump longer.
    let mut numbers: Vec<LineNumber> = lines.iter().map(|line| line.number).collect();
    let mut handed_on = None;
    for index in 0..numbers.len() {
        if is_dropped[index] && targets.contains(&index) {
            handed_on.get_or_insert(numbers[index]);
        }
        numbers[index] = handed_on.unwrap_or(numbers[index]);
        handed_on = handed_on.filter(|_| is_dropped[index]);
    }
    rewriting.renumber(&numbers);

    let mut kept: Vec<Line> = Vec::new();
    let mut moves = Vec::new();
    for (line, is_dropped) in rewriting.program.lines.iter().zip(is_dropped) {
        moves.push(kept.len());
        kept.extend((!is_dropped).then(|| line.clone()));
    }
    rewriting.regroup(kept, &moves);
}
