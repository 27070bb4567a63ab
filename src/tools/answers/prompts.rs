//! The prompts of a program, against which a rule's spelling is checked.

use crate::computer::basic::Script;
use crate::computer::syntax::{InputItem, Operation};
use crate::listing::names::slips_between;

/// An error lists no more prompts than this.
const MOST_LISTED: usize = 6;

/// Every variable of every INPUT.
pub fn questions(script: &Script) -> impl Iterator<Item = &InputItem> {
    script.positions().flat_map(|position| match script.final_action(position) {
        Operation::Input(questions) => questions.as_slice(),
        _ => &[],
    })
}

/// Whether the program may CHAIN to another, whose prompts are not known yet.
pub fn may_come_later(script: &Script) -> bool {
    script.positions().any(|at| matches!(script.final_action(at), Operation::Chain { .. }))
}

/// A rule's text that no prompt contains.
pub struct Mismatch {
    /// Whether some prompt has nearly those words.
    pub is_misspelt: bool,
    pub message: String,
}

/// `None` if some prompt contains `text`, or may. A text without letters, such as `?`, cannot be misspelt.
pub fn mismatch(text: &str, script: &Script) -> Option<Mismatch> {
    let mut prompts: Vec<String> = questions(script).map(InputItem::prompt_text).collect();
    let is_found = prompts.iter().any(|prompt| prompt.contains(text));
    if is_found || !text.contains(char::is_alphabetic) || may_come_later(script) {
        return None;
    }
    let length = text.split_whitespace().count();
    let near = prompts.iter().filter_map(|prompt| {
        let words = prompt.split(|one: char| !one.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let phrases = words.windows(length).map(|words| words.join(" ")).chain([prompt.clone()]);
        phrases.filter_map(|phrase| Some((slips_between(text, &phrase)?, phrase))).min()
    });
    let nearest = near.min();
    let advice = match &nearest {
        Some((_, phrase)) => format!("did you mean `{phrase}`?"),
        None if prompts.is_empty() => "the program has no INPUT".into(),
        None => {
            prompts.dedup();
            prompts.truncate(MOST_LISTED);
            format!("the program asks \"{}\"", prompts.join("\", \""))
        }
    };
    let message = format!("no prompt contains `{text}`: {advice}");
    Some(Mismatch { is_misspelt: nearest.is_some(), message })
}
