//! The one memory that the program and the cells share.

mod cell;
mod program;
mod reserve;

use std::sync::Arc;

pub use cell::{Cell, Text, Value};
pub use program::{Line, LineNumber, Program};
pub use reserve::ReserveKeys;

pub const STEPS_PER_CELL: usize = 8;

/// Which machine: they differ only in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// 1424 steps, with cells up to `A(204)`.
    #[default]
    Pc1211,
    /// 400 steps, with cells up to `A(76)`.
    Pc1210,
}

impl Model {
    #[cfg(feature = "formats")]
    pub(crate) const ALL: [Self; 2] = [Self::Pc1211, Self::Pc1210];

    pub(crate) fn steps(self) -> usize {
        match self {
            Self::Pc1211 => 1424,
            Self::Pc1210 => 400,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pc1211 => "PC-1211",
            Self::Pc1210 => "PC-1210",
        }
    }
}

/// A program does not fit in the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    needed: usize,
    model: Model,
}

impl std::fmt::Display for TooLarge {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { needed, model } = *self;
        let name = model.name();
        let steps = model.steps();
        write!(formatter, "the program needs {needed} steps, and the {name} has {steps}")
    }
}

impl std::error::Error for TooLarge {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory {
    model: Model,
    /// The program is shared, so that a copy of the machine is cheap.
    program: Arc<Program>,
    /// A slot for every value of a `Cell`'s byte, so that indexing needs no check.
    /// Those that the program has taken hold 0.
    cells: [Value; 256],
    /// How many cells the program leaves: A to Z, then the flexible cells.
    highest: usize,
}

impl Memory {
    pub fn new(model: Model) -> Self {
        let highest = Cell::LETTERS + model.steps() / STEPS_PER_CELL;
        Self { model, program: Arc::default(), cells: [Value::default(); _], highest }
    }

    pub fn model(&self) -> Model {
        self.model
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// A growing program destroys the cells that it reaches. Assumed: a freed cell reads 0.
    pub fn set_program(&mut self, program: Program) -> Result<(), TooLarge> {
        let too_large = TooLarge { needed: program.steps(), model: self.model };
        let free = self.model.steps().checked_sub(program.steps()).ok_or(too_large)?;
        self.highest = Cell::LETTERS + free / STEPS_PER_CELL;
        self.cells[self.highest..].fill(Value::default());
        self.program = Arc::new(program);
        Ok(())
    }

    pub fn free_steps(&self) -> usize {
        self.model.steps() - self.program.steps()
    }

    pub fn flexible_cells(&self) -> usize {
        self.highest - Cell::LETTERS
    }

    pub fn highest_subscript(&self) -> usize {
        self.highest
    }

    /// The cell `A(subscript)`, if the program leaves room for it.
    #[inline]
    pub fn cell(&self, subscript: i64) -> Option<Cell> {
        Cell::from_subscript(subscript).filter(|cell| cell.index() < self.highest)
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, Value)> {
        Cell::all().zip(self.cells[..self.highest].iter().copied())
    }

    /// `other` must hold the same program.
    pub fn copy_cells_from(&mut self, other: &Self) {
        self.cells[..self.highest].copy_from_slice(&other.cells[..self.highest]);
    }

    /// A cell that the program has taken reads 0.
    #[inline]
    pub fn get(&self, cell: Cell) -> Value {
        self.cells[cell.index()]
    }

    /// The program must leave room for `cell`.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: Value) {
        self.cells[cell.index()] = value;
    }
}
