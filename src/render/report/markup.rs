//! Lines and cells as links, and all other text as text.

use crate::computer::memory::Cell;
use crate::listing::printable;
use crate::tools::flow::reference::LineId;
use crate::tools::report::{Markup, Words};

pub(super) struct Html;

pub(super) const WORDS: Words<'static> = Words(&Html);

/// Safe in an element, and in a quoted attribute.
pub(super) fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// The index keeps apart the lines of a merged program that share a number.
pub(super) fn line_anchor(line: LineId) -> String {
    format!("line-{line}-{}", line.index)
}

pub(super) fn cell_anchor(cell: Cell) -> String {
    format!("cell-{}", cell.subscript())
}

pub(super) fn computed_anchor(line: LineId) -> String {
    format!("computed-{}", line.index)
}

impl Markup for Html {
    fn line(&self, line: LineId) -> String {
        format!(r##"<a class="line" href="#{}">{line}</a>"##, line_anchor(line))
    }

    fn cell(&self, cell: Cell) -> String {
        format!(r##"<a class="cell" href="#{}">{cell}</a>"##, cell_anchor(cell))
    }

    fn code(&self, code: &str) -> String {
        format!("<code>{}</code>", escape(code))
    }

    fn text(&self, text: &str) -> String {
        escape(text)
    }
}
