//! Checking, explaining and rewriting a listing, by asking the interpreter's own rules.
//!
//! ```
//! use pc1211::analysis::{self, Play};
//! use pc1211::{Listing, Model};
//!
//! let listing = Listing::parse("10 INPUT \"SIDE?\",S\n20 LET A(S+14)=S*S")?;
//! assert!(analysis::explain(&listing, Model::Pc1211).to_text().contains("an unknown cell"));
//!
//! let play = Play { answers: vec!["SIDE=1".parse()?], ..Play::default() };
//! assert!(analysis::explain_run(&listing, &play)?.to_text().contains("20 A(S+14) wrote O"));
//!
//! let shrunk = analysis::shrink(&listing, Model::Pc1211);
//! assert_eq!(shrunk.listing.to_string(), "10 INPUT \"SIDE?\",S\n20 A(S+14)=SS\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod check;
mod diagnosis;
mod finding_kind;
mod flow;
mod foreign;
mod leftovers;
mod loop_variables;
mod names;
pub mod observe;
pub mod odds;
pub mod reference;
pub mod report;
mod rewrite;
mod typos;

use crate::computer::memory::Model;
use crate::listing::{Finding, Listing};
pub use answers::{AnswerRule, AnswerRuleError, Answers};
pub use check::{check_listing, warning_for_tape};
pub(crate) use diagnosis::diagnose;
pub(crate) use names::replace_names;
pub use observe::{DEFAULT_MAX_STATEMENTS, Play, PlayError, explain_run};
pub use report::{Explanation, explain};
pub use rewrite::{Caveat, Numbering, RenumberError, Renumbered, Shrunk, Trick, renumber, shrink};

/// Proofreads the text of a listing, as `pc1211 check` does. The findings are in the order of its rows.
///
/// ```
/// use pc1211::{FilePlace, Model, Severity};
///
/// let findings = pc1211::check("10 A=1\n20 GOSUB 500", Model::Pc1211);
/// assert_eq!(findings[0].severity(), Severity::Error);
/// assert_eq!(findings[0].message(), "line 20: there is no line 500");
/// assert_eq!(findings[0].place(), Some(FilePlace { row: 2, columns: 9..12 }));
/// ```
pub fn check(text: impl AsRef<[u8]>, model: Model) -> Vec<Finding> {
    check_listing(&Listing::read(text.as_ref(), "listing"), model)
}
