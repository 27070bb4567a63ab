//! What the layers above may know of a machine's program and its run. Nothing here changes it.

use super::Machine;
use crate::computer::basic::{ErrorKind, Interpreter, Position, RunResult, Script, Site, Target};
use crate::computer::memory::{Cell, LineNumber, Memory, Program, ReserveKeys, Text, Value};
use crate::computer::number::Number;
use crate::computer::syntax::{Expr, Item, Place, TextExpr};

#[derive(Clone, Copy)]
pub struct MachineView<'machine> {
    machine: &'machine Machine,
    basic: &'machine Interpreter,
}

/// An open FOR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopFrame {
    /// The line of the FOR.
    pub line: LineNumber,
    pub variable: Cell,
    /// The loop variable's value now.
    pub value: Value,
    pub limit: i32,
    /// The number after STEP.
    pub increment: i32,
}

impl Machine {
    pub(crate) fn view(&self) -> MachineView<'_> {
        MachineView { machine: self, basic: &self.basic }
    }
}

impl<'machine> MachineView<'machine> {
    pub fn memory(self) -> &'machine Memory {
        self.basic.memory()
    }

    pub fn reserve(self) -> &'machine ReserveKeys {
        &self.machine.reserve
    }

    pub fn script(self) -> &'machine Script {
        self.basic.script()
    }

    pub fn program(self) -> &'machine Program {
        self.basic.memory().program()
    }

    /// Whether a run is under way or suspended.
    pub fn can_continue(self) -> bool {
        self.basic.can_continue()
    }

    /// The statement that runs next.
    pub fn next(self) -> Option<Site> {
        self.basic.next().map(|position| self.basic.site(position))
    }

    /// The statement that ran last, or still waits for something.
    pub fn latest(self) -> Option<Site> {
        self.basic.latest().map(|position| self.basic.site(position))
    }

    /// The statement in hand: the one that waits or has failed, or else the next.
    pub fn current(self) -> Option<Site> {
        self.current_position().map(|position| self.basic.site(position))
    }

    pub(super) fn current_position(self) -> Option<Position> {
        if self.machine.has_failed_in_program() || self.machine.is_mid_statement() {
            self.basic.latest()
        } else {
            self.basic.next()
        }
    }

    /// The index of the next statement's line, if that statement is the line's first.
    pub fn line_ahead(self) -> Option<usize> {
        let script = self.basic.script();
        let next = self.basic.next().filter(|&next| script.opens_line(next))?;
        Some(script.line_index(next))
    }

    /// Whether the next statement opens a line, or is in another line than the latest.
    pub fn is_between_lines(self) -> bool {
        self.basic.is_between_lines()
    }

    /// The index of the line that a jump from the statement in hand would reach.
    pub fn find_line(self, target: Target) -> Result<usize, ErrorKind> {
        let script = self.basic.script();
        script.find(target, self.current_position()).map(|start| script.line_index(start))
    }

    pub fn call_depth(self) -> usize {
        self.basic.calls().len() + self.basic.caller().map_or(0, |caller| caller.calls.len())
    }

    /// Whether a debugger's `call` has yet to return.
    pub fn is_in_call(self) -> bool {
        self.basic.caller().is_some() && self.basic.can_continue()
    }

    /// The lines of the open GOSUBs, outermost first.
    pub fn calls(self) -> Vec<LineNumber> {
        let calls = self.basic.calls().iter().filter(|&&following| following != Position::OUTSIDE);
        calls.map(|&following| self.line_before(following)).collect()
    }

    /// Outermost first.
    pub fn loops(self) -> Vec<LoopFrame> {
        let frames = self.basic.loops().iter().map(|open| LoopFrame {
            line: self.line_before(open.body),
            variable: open.variable,
            value: self.memory().get(open.variable),
            limit: open.limit,
            increment: open.increment,
        });
        frames.collect()
    }

    fn line_before(self, position: Position) -> LineNumber {
        self.basic.script().line(position.preceding()).number
    }

    /// Evaluates `expression` with all 12 working digits, as a comparison sees it.
    pub fn number(self, expression: &Expr) -> RunResult<Number> {
        self.basic.number(expression)
    }

    pub fn text(self, text: &TextExpr) -> RunResult<Text> {
        self.basic.text(text)
    }

    /// Evaluates `item`, rounded as a cell would store it.
    pub fn value(self, item: &Item) -> RunResult<Value> {
        self.basic.value(item)
    }

    /// The cell that a variable names right now.
    pub fn locate(self, place: &Place) -> RunResult<Cell> {
        self.basic.locate(place)
    }
}
