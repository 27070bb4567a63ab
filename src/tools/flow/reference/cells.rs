//! Which lines use each cell, and which cells some statements use.

use std::collections::{BTreeMap, BTreeSet};

use super::variables::{Access, Sweep, Variable, name_in};
use super::{LineId, Survey, spell};
use crate::computer::basic::Position;
use crate::computer::memory::Cell;

/// How a line gets at a cell. If a line has several routes, the first variant among them counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    /// The line names the cell by its letter, or by a constant subscript.
    Name,
    /// A run has shown that a computed subscript reaches the cell.
    Subscript,
    /// The statement with this keyword takes the cell along with all the others.
    Sweep(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellFacts {
    pub is_number: bool,
    pub is_text: bool,
    pub read_in: BTreeMap<LineId, Route>,
    pub written_in: BTreeMap<LineId, Route>,
}

impl CellFacts {
    /// What is true of `cell` before any line names it.
    pub(super) fn swept(cell: Cell, sweeps: &[Sweep]) -> Self {
        let mut facts = Self::default();
        for sweep in sweeps.iter().filter(|sweep| sweep.first.is_some_and(|first| first <= cell)) {
            facts.add(sweep.line, sweep.access, Route::Sweep(sweep.keyword));
        }
        facts
    }

    /// Whether no line names the cell by its letter or by a constant subscript.
    pub fn is_unnamed(&self) -> bool {
        self.read_in.values().chain(self.written_in.values()).all(|&route| route != Route::Name)
    }

    /// Merges the facts of this cell with those of `other`.
    pub fn and(mut self, other: &Self) -> Self {
        self.is_number |= other.is_number;
        self.is_text |= other.is_text;
        self.read_in.extend(&other.read_in);
        self.written_in.extend(&other.written_in);
        self
    }

    fn add(&mut self, line: LineId, access: Access, route: Route) {
        let lines = match access {
            Access::Read => &mut self.read_in,
            Access::Write => &mut self.written_in,
        };
        let known = lines.entry(line).or_insert(route);
        *known = route.min(*known);
    }
}

/// The cells that some statements read, or write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Touched {
    /// The cells that the statements name, or were seen to reach.
    pub cells: BTreeSet<Cell>,
    /// Whether the statements have a computed subscript whose cells no run has shown.
    pub has_unknown: bool,
}

/// A variable with a computed subscript. Variables of one line that are spelled alike count once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subscript {
    pub line: LineId,
    pub text: String,
    /// The cells that a run saw it read; `None` if the line never reads this variable.
    pub read: Option<BTreeSet<Cell>>,
    pub written: Option<BTreeSet<Cell>>,
}

impl Survey<'_> {
    /// The cell that `variable` names, or the cells that it was seen to reach.
    fn cells_of(&self, position: Position, variable: &Variable) -> Vec<Cell> {
        if let Some(cell) = variable.cell {
            return vec![cell];
        }
        let seen = self.seen.cells.get(&(position, variable.span, variable.access));
        seen.into_iter().flatten().copied().collect()
    }

    fn all_variables(&self) -> impl Iterator<Item = (Position, &Variable)> {
        let statements = self.flow.script.positions().zip(&self.variables);
        statements.flat_map(|(position, own)| own.iter().map(move |one| (position, one)))
    }

    pub(super) fn cells(&self, sweeps: &[Sweep]) -> BTreeMap<Cell, CellFacts> {
        let mut cells = BTreeMap::new();
        for (position, variable) in self.all_variables() {
            let route = if variable.cell.is_some() { Route::Name } else { Route::Subscript };
            for cell in self.cells_of(position, variable) {
                let facts = cells.entry(cell).or_insert_with(|| CellFacts::swept(cell, sweeps));
                facts.is_text |= variable.is_text;
                facts.is_number |= !variable.is_text;
                facts.add(self.line_of(position), variable.access, route);
            }
        }
        cells
    }

    pub(super) fn touched(&self, positions: &[Position], access: Access) -> Touched {
        let mut touched = Touched::default();
        for &position in positions {
            let variables = self.variables[position.ordinal()].iter();
            for variable in variables.filter(|variable| variable.access == access) {
                let cells = self.cells_of(position, variable);
                touched.has_unknown |= cells.is_empty();
                touched.cells.extend(cells);
            }
        }
        touched
    }

    pub(super) fn subscripts(&self) -> Vec<Subscript> {
        let mut subscripts: Vec<Subscript> = Vec::new();
        for (position, variable) in self.all_variables().filter(|(_, one)| one.cell.is_none()) {
            let line = self.line_of(position);
            let stored = self.flow.script.line(position);
            let text = spell(stored, name_in(stored, variable.span));
            let known = subscripts.iter().rposition(|one| one.line == line && one.text == text);
            let index = known.unwrap_or_else(|| {
                subscripts.push(Subscript { line, text, read: None, written: None });
                subscripts.len() - 1
            });
            let cells = match variable.access {
                Access::Read => &mut subscripts[index].read,
                Access::Write => &mut subscripts[index].written,
            };
            cells.get_or_insert_default().extend(self.cells_of(position, variable));
        }
        subscripts
    }
}
