//! Plain text in columns, wrapped so that no row is wider than a terminal.

use textwrap::core::{Word, display_width};
use textwrap::{Options, WordSeparator, WordSplitter};

pub const PAGE_WIDTH: usize = 80;

#[derive(Clone, Copy)]
pub enum Column {
    /// So wide, with the gap that follows.
    Left(usize),
    Right(usize),
    /// The rest of the page.
    Rest,
    /// The same, for BASIC, which has few spaces to break at.
    Code,
}

#[derive(Default)]
pub struct Page {
    pub text: String,
}

impl Page {
    pub fn heading(&mut self, heading: &str) {
        self.text += &format!("\n{}\n", heading.to_uppercase());
    }

    pub fn paragraph(&mut self, text: &str) {
        self.row(&[Column::Rest], &[text]);
    }

    /// What does not fit its column goes on underneath.
    pub fn row(&mut self, columns: &[Column], fields: &[&str]) {
        let mut rows: Vec<String> = Vec::new();
        let mut start = 0;
        for (&column, field) in columns.iter().zip(fields) {
            let (width, gap) = match column {
                Column::Left(width) | Column::Right(width) => (width - 1, 1),
                Column::Rest | Column::Code => (PAGE_WIDTH - start, 0),
            };
            for (index, piece) in textwrap::wrap(field, column.wrapping(width)).iter().enumerate() {
                if index == rows.len() {
                    rows.push(String::new());
                }
                let indent = match column {
                    Column::Right(_) => start + width.saturating_sub(display_width(piece)),
                    Column::Left(_) | Column::Rest | Column::Code => start,
                };
                let padding = indent.saturating_sub(display_width(&rows[index]));
                rows[index] += &(" ".repeat(padding) + piece);
            }
            start += width + gap;
        }
        for row in rows {
            // A no-break space has done its work by now.
            self.text += &row.trim_end().replace('\u{A0}', " ");
            self.text.push('\n');
        }
    }
}

impl Column {
    fn wrapping(self, width: usize) -> Options<'static> {
        let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
        match self {
            Self::Code => {
                options.subsequent_indent("  ").word_separator(WordSeparator::Custom(|code| {
                    Box::new(code.split_inclusive([' ', ':', ';', ',']).map(Word::from))
                }))
            }
            Self::Left(_) | Self::Right(_) | Self::Rest => options,
        }
    }
}
