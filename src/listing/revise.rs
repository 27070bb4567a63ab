//! Keeps a listing's comments with its lines while the program is edited, and adds new ones.

use super::{Annotated, Listing, notes};
use crate::memory::{Cell, Program};

impl Listing {
    /// What it knows of line `index` of an edited `program`: of its own line of that number.
    pub(crate) fn annotation_for(&self, program: &Program, index: usize) -> Option<&Annotated> {
        self.own_index(program, index).map(|own| &self.lines[own])
    }

    /// In a merged program, the second line 10 is matched with the second.
    fn own_index(&self, program: &Program, index: usize) -> Option<usize> {
        let number = program.lines.get(index)?.number;
        let earlier = program.lines[..index].iter().filter(|line| line.number == number).count();
        let own = self.program.lines.iter().enumerate();
        own.filter(|(_, line)| line.number == number).nth(earlier).map(|(own, _)| own)
    }

    /// The same comments round an edited `program`. Those of a deleted line pass to the next.
    pub(crate) fn with_program(&self, program: &Program) -> Self {
        let mut revised = Self::from_program(program.clone(), "");
        let mut new_index = vec![None; self.lines.len()];
        for index in 0..program.lines.len() {
            if let Some(own) = self.own_index(program, index) {
                new_index[own] = Some(index);
            }
        }
        let mut comments = Vec::new();
        for (annotated, index) in self.lines.iter().zip(new_index) {
            comments.extend_from_slice(&annotated.above);
            if let Some(index) = index {
                revised.lines[index].above = std::mem::take(&mut comments);
            }
        }
        comments.extend_from_slice(&self.epilogue);
        Self {
            name: self.name,
            notes: self.notes.clone(),
            preamble: self.preamble.clone(),
            epilogue: comments,
            ..revised
        }
    }

    /// Whether it holds anything that the machine does not.
    #[cfg(feature = "formats")]
    pub(crate) fn has_comments(&self) -> bool {
        let mut rows = self.comment_rows();
        self.name.is_some() || rows.any(|row| !row.is_empty())
    }

    #[cfg(feature = "formats")]
    fn comment_rows(&self) -> impl Iterator<Item = &String> {
        let above = self.lines.iter().flat_map(|line| &line.above);
        self.preamble.iter().chain(above).chain(&self.epilogue)
    }

    /// The comments below the last line.
    #[cfg(feature = "render")]
    pub(crate) fn closing_comments(&self) -> impl Iterator<Item = &str> {
        self.epilogue.iter().filter_map(|row| notes::prose(row))
    }

    /// Adds a comment above line `index`, after those that it has.
    pub(crate) fn add_comment(&mut self, index: usize, text: &str) {
        self.lines[index].above.push(format!("' {text}"));
    }

    /// Gives `cell` a name in place of any that it had.
    pub(crate) fn name_cell(&mut self, cell: Cell, name: &str) {
        let above = self.lines.iter_mut().map(|line| &mut line.above);
        for rows in above.chain([&mut self.preamble, &mut self.epilogue]) {
            rows.retain(|row| notes::cell_named_by(row) != Some(cell));
        }
        let end = self.preamble.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        self.preamble.insert(end, format!("' @cell {cell} {name}"));
        self.notes.name_cell(cell, name);
    }

    /// Takes in the comments of `pasted`, whose lines have been stored among these.
    pub(crate) fn adopt_comments(&mut self, pasted: &Self) {
        for index in 0..self.lines.len() {
            let Some(own) = pasted.own_index(&self.program, index) else { continue };
            if pasted.program.lines[own] == self.program.lines[index] {
                add_missing(&mut self.lines[index].above, &pasted.lines[own].above);
            }
        }
        add_missing(&mut self.preamble, &pasted.preamble);
        add_missing(&mut self.epilogue, &pasted.epilogue);
        self.name = self.name.or(pasted.name);
        // Reading the whole again gathers the `@` comments from wherever they now stand.
        self.notes = Self::read(self.to_string().as_bytes(), "").notes;
    }
}

/// Pasting one listing twice must not double its comments.
fn add_missing(rows: &mut Vec<String>, new_rows: &[String]) {
    if !new_rows.iter().all(|row| rows.contains(row)) {
        rows.extend_from_slice(new_rows);
    }
}
