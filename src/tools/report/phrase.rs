//! Running text, in which lines and cells are links and BASIC is set apart.

use crate::computer::memory::Cell;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase(pub(super) Vec<Inline>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Inline {
    Text(String),
    Code(Phrase),
    Strong(String),
    Faint(String),
    Link {
        text: String,
        to: Anchor,
        /// Shown when the pointer rests on the link.
        hint: Option<String>,
    },
}

/// A place in a report that a link can lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// What stands there, such as `line` or `cell`. It gives links their colour.
    pub kind: &'static str,
    /// Which of that kind.
    pub number: usize,
}

/// Joins texts, lines, cells and phrases into one [`Phrase`].
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => {
        $crate::tools::report::Phrase::join([$($crate::tools::report::Phrase::from($part)),+], "")
    };
}
pub(crate) use phrase;

impl Phrase {
    /// A piece of BASIC.
    pub fn code(code: impl Into<Self>) -> Self {
        Self(vec![Inline::Code(code.into())])
    }

    pub fn strong(text: &str) -> Self {
        Self(vec![Inline::Strong(text.into())])
    }

    pub fn faint(text: &str) -> Self {
        Self(vec![Inline::Faint(text.into())])
    }

    pub fn link(text: String, to: Anchor, hint: Option<String>) -> Self {
        Self(vec![Inline::Link { text, to, hint }])
    }

    /// The `items` that are not empty, with `separator` between them.
    pub fn join(items: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let mut joined = Self::default();
        for item in items.into_iter().map(Into::into).filter(|item| !item.is_empty()) {
            if !joined.is_empty() {
                joined.0.extend(Self::from(separator).0);
            }
            joined.0.extend(item.0);
        }
        joined
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::default() } else { Self(vec![Inline::Text(text)]) }
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Cell> for Anchor {
    fn from(cell: Cell) -> Self {
        Self { kind: "cell", number: cell.subscript().into() }
    }
}

impl From<Cell> for Phrase {
    fn from(cell: Cell) -> Self {
        Self::link(cell.to_string(), cell.into(), None)
    }
}
