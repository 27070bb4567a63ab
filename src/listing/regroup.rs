//! Carries a listing's comments over to a program whose lines have been renumbered or joined.

use super::Listing;
use crate::computer::memory::Program;

impl Listing {
    /// Lets `edit` change each run of comment rows.
    pub(crate) fn edit_comments(&mut self, edit: impl Fn(&mut Vec<String>)) {
        edit(&mut self.preamble);
        self.lines.iter_mut().for_each(|line| edit(&mut line.above));
        edit(&mut self.epilogue);
    }

    /// Adds a comment above line `index`, after those that it has.
    pub(crate) fn add_comment(&mut self, index: usize, text: &str) {
        self.lines[index].above.push(format!("' {text}"));
    }

    /// `homes` has, for each of its lines, the index in `program` of the line that its comments go
    /// above. Past the last line, they go below.
    pub(crate) fn regrouped(self, program: &Program, homes: &[usize]) -> Self {
        let file = self.lines.first().map_or("", |line| &line.source.file);
        let mut regrouped = Self::from_program(program.clone(), file);
        for (line, &home) in self.lines.into_iter().zip(homes) {
            match regrouped.lines.get_mut(home) {
                Some(new) => new.above.extend(line.above),
                None => regrouped.epilogue.extend(line.above),
            }
        }
        regrouped.epilogue.extend(self.epilogue);
        Self { name: self.name, notes: self.notes, preamble: self.preamble, ..regrouped }
    }
}
