//! Gives an error of a run the cause that `check` finds for it.

use super::{assigned_in, slip_at};
use crate::computer::basic::{BasicError, ErrorKind};
use crate::computer::memory::{Line, Model, Program};
use crate::listing::Listing;

/// The machine knows only where it gave up. `listing` still has the spaces that were typed, which
/// tell a word such as WAIT from a product.
pub fn diagnose(error: &BasicError, listing: &Listing) -> BasicError {
    let Some(number) = error.line().filter(|_| !error.was_typed) else { return error.clone() };
    let line = Line { number, codes: error.codes.clone() };
    let mut alone = Listing::from_program(Program { lines: vec![line.clone()] }, "");
    if let Some(index) = listing.program.lines.iter().position(|known| *known == line) {
        alone.lines[0] = listing.lines[index].clone();
    }
    let assigned = assigned_in(listing);
    let Some((span, slip)) = slip_at(&alone, Model::default(), &assigned, error.inner.span) else {
        return error.clone();
    };
    let cause = match error.inner.kind {
        ErrorKind::Syntax(_) => slip.to_string(),
        _ => format!("{error}; {slip}"),
    };
    error.with_cause(cause, span)
}
