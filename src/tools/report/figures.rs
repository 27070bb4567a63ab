//! The figures of a report: histograms, grids of coloured squares, and graphs.

use super::{Anchor, Phrase};

/// How often each of some values came.
#[derive(Clone, Debug)]
pub struct Histogram {
    /// Where the values came from, such as a line.
    pub place: Phrase,
    pub caption: Phrase,
    /// How many values there were, in words.
    pub total: String,
    /// Each bar's label and count.
    pub bars: Vec<(String, u64)>,
    /// `None` if the bars stand for separate values, which are then named one by one.
    pub scale: Option<Scale>,
}

#[derive(Clone, Debug)]
pub struct Scale {
    pub lowest: String,
    pub highest: String,
    /// What the heights of the bars cannot show, such as how wide a bar is.
    pub legend: String,
}

/// Short texts in rows and columns, as on a strategy card.
#[derive(Clone, Debug)]
pub struct Grid {
    pub row_label: String,
    pub column_label: Option<String>,
    pub columns: Vec<String>,
    /// Each row's name, and a square for each column. An empty square is drawn as a dot.
    pub rows: Vec<(String, Vec<Option<GridSquare>>)>,
}

#[derive(Clone, Debug)]
pub struct GridSquare {
    pub text: String,
    /// Squares with the same number have the same colour.
    pub colour: usize,
    pub is_pale: bool,
    /// Shown when the pointer rests on the square.
    pub hint: String,
}

/// Boxes in columns, with arrows between them.
#[derive(Clone, Debug)]
pub struct Graph {
    /// What the graph shows, for a screen reader.
    pub description: &'static str,
    pub nodes: Vec<GraphNode>,
}

#[derive(Clone, Debug)]
pub struct GraphNode {
    pub title: String,
    pub detail: String,
    pub link: Anchor,
    /// From 0 at the left. The boxes of column 0 are drawn in bold, and an empty column is closed up.
    pub column: usize,
    /// The indices of the nodes that its arrows point to.
    pub arrows: Vec<usize>,
}

/// A line of BASIC or a screen, kept character for character, with some of it marked.
#[derive(Clone, Debug)]
pub struct MarkedLine {
    /// What stands in front, such as the row that the line is in.
    pub label: String,
    pub text: String,
    /// Bytes of `text`.
    pub marked: Vec<std::ops::Range<usize>>,
}

impl MarkedLine {
    /// Each character, and whether it is marked.
    pub(super) fn characters(&self) -> Vec<(char, bool)> {
        let is_marked = |byte| self.marked.iter().any(|range| range.contains(&byte));
        self.text.char_indices().map(|(byte, character)| (character, is_marked(byte))).collect()
    }
}
