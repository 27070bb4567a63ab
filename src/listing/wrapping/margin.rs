//! Remarks that a book prints in the margin, beside a line.
//!
//! Any letters are a valid product, so `A=A*2      DOUBLE IT` would otherwise run.

use super::row::{self, LONG_WORD, SHORT_WORD};
use crate::computer::charset::Code;
use crate::computer::spelling::SpelledStep;
use crate::listing::rows::Row;

/// So many spaces make a wide gap, and so does a tab. One fewer will do before a long word.
const WIDE: usize = 3;
/// Each gap takes a parse, and no book sets a line out in more columns than this.
const MOST_GAPS: usize = 8;

/// What stands after a wide gap. Each has its first byte in the line's text.
pub enum AfterGap {
    Remark(usize),
    /// Words that may be a remark or a product.
    Doubtful(usize),
}

/// Looks at the gaps in `row`, which starts at byte `start` of a line with these `steps` and `text`.
pub fn find(steps: &[SpelledStep], text: &str, start: usize, row: &Row) -> Option<AfterGap> {
    let indent = row.text.len() - row.text.trim_start().len();
    let is_tab = |byte: usize| row.tabs.contains(&(indent + byte - start));
    let mut end = 0;
    let mut doubtful = None;
    let mut gaps_seen = 0;
    for run in steps.chunk_by(|left, right| left.code == right.code) {
        let before = &steps[..end];
        end += run.len();
        let after = &steps[end..];
        if run[0].code != Code::GAP || run[0].source.start < start {
            continue;
        }
        let is_wide = run.len() >= WIDE || run.iter().any(|gap| is_tab(gap.source.start));
        let (Some(last), Some(next)) = (before.last(), after.first()) else { continue };
        if (!is_wide && run.len() < WIDE - 1) || [Code::COLON, Code::COMMA].contains(&next.code) {
            continue;
        }
        gaps_seen += 1;
        if gaps_seen > MOST_GAPS {
            break;
        }
        let word = row::longest_word(after, text);
        let makes_product = ends_value(last.code) && next.code.is_letter();
        let is_label = last.code == Code::QUOTE
            && before.iter().filter(|step| !step.is_literal && step.code != Code::GAP).count() == 1;
        if word >= if is_wide { SHORT_WORD } else { LONG_WORD }
            && last.code != Code::COLON
            && !is_label
            && row::is_sound(before)
            && (makes_product || !row::is_sound(steps))
        {
            return Some(AfterGap::Remark(next.source.start));
        }
        let is_words = word >= LONG_WORD && after.iter().all(|step| step.code != Code::EQUAL);
        if is_wide && (makes_product || is_words) {
            doubtful = doubtful.or(Some(AfterGap::Doubtful(next.source.start)));
        }
    }
    doubtful
}

pub fn ends_value(code: Code) -> bool {
    code.is_letter()
        || code.is_digit()
        || [Code::POINT, Code::PI, Code::CLOSE, Code::DOLLAR].contains(&code)
}
