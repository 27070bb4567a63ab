//! What the workbench shows: the place in the editor, the cells, the stacks and the last step.

use serde::Serialize;

use super::computer::Computer;
use super::proofread::Stretch;
use crate::computer::memory::Cell;
use crate::computer::spelling;
use crate::listing::SourceLine;
use crate::workbench::debug::text;
use crate::workbench::session::{LastStep, StepRow};

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WorkbenchView {
    /// Whether the machine has the editor's text.
    is_stored: bool,
    /// The statement in hand, unless the machine is computing.
    here: Option<Stretch>,
    /// The current line, as the text before the statement, the statement, and the rest.
    line: Option<(String, String, String)>,
    /// Rows of the editor.
    pub(super) breakpoints: Vec<usize>,
    cells: Vec<CellRow>,
    /// The open GOSUBs and FOR loops, outermost first.
    calls: Vec<String>,
    loops: Vec<String>,
    last_step: Vec<StepRow>,
    pub(super) reply: Vec<String>,
    /// The command line's text, on either side of its cursor.
    pub(super) command: (String, String),
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CellRow {
    subscript: u8,
    letter: Option<char>,
    name: Option<String>,
    value: String,
    /// The cell's old value, if the last step wrote the cell.
    before: Option<String>,
    is_blank: bool,
    is_watched: bool,
}

impl Computer {
    pub fn text(&self) -> String {
        self.session().document().text_for_editor()
    }

    pub fn workbench(&self) -> WorkbenchView {
        let command = &self.session().inspector().command;
        let debugger = self.session().debugger();
        let machine = debugger.machine().view();
        let lines = 0..machine.program().lines.len();
        let stopping = lines.filter(|&index| debugger.traps().breaks_at(machine, index));
        let last_step = self.session().last_step().unwrap_or_default();
        WorkbenchView {
            is_stored: debugger.is_text_stored(),
            here: self.here(),
            line: self.current_line(),
            breakpoints: stopping.filter_map(|index| self.source_of(index)?.row).collect(),
            cells: self.cells(&last_step),
            calls: machine.calls().iter().map(ToString::to_string).collect(),
            loops: machine.loops().iter().map(text::loop_frame).collect(),
            last_step: last_step.rows,
            reply: self.session().inspector().reply.clone(),
            command: (command.before_cursor().into(), command.after_cursor().into()),
        }
    }

    /// Where the editor has the machine's line with this index.
    fn source_of(&self, index: usize) -> Option<&SourceLine> {
        let program = self.session().machine().view().program();
        Some(&self.session().listing().annotation_for(program, index)?.source)
    }

    fn here(&self) -> Option<Stretch> {
        let site =
            self.session().machine().view().current().filter(|_| !self.session().is_busy())?;
        let source = self.source_of(site.line_index())?;
        let is_unchanged = self.session().listing().program.lines.contains(site.line());
        Stretch::of(source, if is_unchanged { source.range(site.statement().span) } else { 0..0 })
    }

    fn current_line(&self) -> Option<(String, String, String)> {
        let site =
            self.session().machine().view().current().filter(|_| !self.session().is_busy())?;
        let source = spelling::write_line(site.line());
        let range = source.range(site.statement().span);
        let text = &source.text;
        Some((text[..range.start].into(), text[range.clone()].into(), text[range.end..].into()))
    }

    fn cells(&self, last_step: &LastStep) -> Vec<CellRow> {
        let debugger = self.session().debugger();
        let notes = &debugger.listing().notes;
        let before = |cell: Cell| {
            let written =
                last_step.before.iter().find(|(subscript, _)| *subscript == cell.subscript());
            written.map(|(_, old)| old.clone())
        };
        let listed = self.session().inspector().listed_cells(debugger);
        let rows = listed.into_iter().map(|(cell, value)| CellRow {
            subscript: cell.subscript(),
            letter: cell.letter(),
            name: notes.name_of(cell).map(String::from),
            value: value.brief(),
            before: before(cell),
            is_blank: value.is_blank(),
            is_watched: debugger.traps().watches(cell),
        });
        rows.collect()
    }
}
