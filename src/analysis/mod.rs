//! What can be learnt of a listing without running it, by asking the interpreter's own rules.

mod check;
mod finding_kind;
mod foreign;
mod typos;

use crate::listing::{Finding, Listing};
use crate::memory::Model;
pub use check::check_listing;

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
