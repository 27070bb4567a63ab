//! Finds large changes to the score that the program could make by chance, and has not made.

use std::collections::BTreeSet;

use super::game::Game;
use super::tally::Tally;
use crate::computer::basic::{Position, Script};
use crate::computer::machine::Machine;
use crate::computer::memory::{Cell, LineNumber};
use crate::computer::syntax::{Assignment, Expr, ExprKind, Item, Node, Operation};
use crate::listing::generator::cells_read;
use crate::tools::answers::questions;
use crate::tools::flow::{self, Calls, Flow};

/// The assignments to the score, and to the cells that those read.
#[derive(Default)]
pub(super) struct Prizes {
    prizes: Vec<Prize>,
    /// The cells that neither the player nor the setup decides.
    chance: BTreeSet<Cell>,
    /// The score, if it is put back after each round. A test of it then stays as it is.
    steady: Option<Cell>,
}

struct Prize {
    position: Position,
    cell: Cell,
    /// The value, with every comparison that is left to chance taken as true, and as false.
    values: [Expr; 2],
}

/// How much one assignment can change.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stake {
    /// By running at all.
    pub of_running: f64,
    /// By its comparisons coming true, as in `W=W+1000*(U<.001)`.
    pub of_comparing: f64,
}

impl Prizes {
    pub fn of(script: &Script, score: Cell, is_put_back: bool, random: &[Cell]) -> Self {
        let asked: BTreeSet<Cell> =
            questions(script).filter_map(|it| it.place.fixed_cell()).collect();
        let actions = script.positions().map(|position| script.final_action(position));
        let nodes =
            actions.filter(|it| !matches!(it, Operation::Input(_))).flat_map(Operation::nodes);
        // Programs often empty the text of a reply before they ask for it.
        let calculated = nodes.filter_map(|node| match node {
            Node::Target(place) => {
                place.fixed_cell().filter(|it| !(place.is_text && asked.contains(it)))
            }
            Node::Expr(_) | Node::Text(_) => None,
        });
        let chance = calculated.chain(random.iter().copied()).collect();
        let mut found = Self { prizes: Vec::new(), chance, steady: is_put_back.then_some(score) };

        let mut prizes: Vec<Prize> =
            script.positions().flat_map(|at| found.at(script, at)).collect();
        let own = prizes.iter().filter(|prize| prize.cell == score);
        let sources =
            cells_read(own.flat_map(|prize| Node::Expr(&prize.values[0]).with_descendants()));
        prizes.retain(|Prize { cell, .. }| {
            *cell == score || (sources.contains(cell) && !random.contains(cell))
        });
        found.prizes = prizes;
        found
    }

    fn at(&self, script: &Script, position: Position) -> Vec<Prize> {
        let Operation::Assign(assignments) = script.final_action(position) else {
            return Vec::new();
        };
        let prize = |Assignment { place, value }: &Assignment| {
            let Item::Number(value) = value else { return None };
            let values = [true, false].map(|truth| self.settled(value, truth));
            Some(Prize { position, cell: place.fixed_cell()?, values })
        };
        assignments.iter().filter_map(prize).collect()
    }

    /// `expression` with `truth` for each comparison that is left to chance.
    fn settled(&self, expression: &Expr, truth: bool) -> Expr {
        let kind = match &expression.kind {
            ExprKind::Binary(operator, _)
                if operator.relation().is_some() && self.is_chance(expression) =>
            {
                ExprKind::Constant(i32::from(truth).into())
            }
            ExprKind::Binary(operator, operands) => ExprKind::Binary(
                *operator,
                Box::new(operands.each_ref().map(|it| self.settled(it, truth))),
            ),
            ExprKind::Negate(operand) => ExprKind::Negate(Box::new(self.settled(operand, truth))),
            other => other.clone(),
        };
        Expr { kind, span: expression.span }
    }

    fn is_chance(&self, condition: &Expr) -> bool {
        let places = Node::Expr(condition).with_descendants().into_iter().filter_map(Node::place);
        let cells: Vec<Option<Cell>> = places.map(|place| place.fixed_cell()).collect();
        let is_steady = self.steady.is_some() && cells.contains(&self.steady);
        !is_steady && cells.iter().any(|cell| cell.is_none_or(|cell| self.chance.contains(&cell)))
    }

    /// The stake of each assignment, with the cells as they are in `machine`.
    pub fn stakes(&self, machine: &Machine) -> Vec<Stake> {
        let view = machine.view();
        let stake = |prize: &Prize| {
            let [high, low] = prize.values.each_ref().map(|value| view.number(value).ok());
            let (high, low) = (high?.to_f64(), low?.to_f64());
            let held = view.memory().get(prize.cell).as_number()?.to_f64();
            Some(Stake { of_running: (high - held).abs(), of_comparing: (high - low).abs() })
        };
        self.prizes.iter().map(|prize| stake(prize).unwrap_or_default()).collect()
    }

    /// The line and the size of the largest change that chance may have kept from `tally`.
    pub fn largest_unseen(&self, game: &Game, tally: &Tally) -> Option<(LineNumber, f64)> {
        let flow = Flow::new(&game.listing.program);
        let missed = self.missed_by_chance(&flow, tally);
        let sizes = self.prizes.iter().zip(&tally.stakes).map(|(prize, stake)| {
            let size = match tally.has_acted(&flow.script, prize.position) {
                true => stake.of_comparing,
                false if missed.contains(&prize.position) => stake.of_running,
                false => 0.0,
            };
            (flow.script.line(prize.position).number, size)
        });
        sizes.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The statements behind a branch that was left to chance, and that was never taken.
    fn missed_by_chance(&self, flow: &Flow, tally: &Tally) -> Vec<Position> {
        let script = &flow.script;
        let (mut missed, mut starts) = (Vec::new(), Vec::new());
        for position in script.positions() {
            let Some(most_held) = tally.most_ifs_held(position) else { continue };
            let mut conditions = script.statement(position).conditions();
            let jump = flow.jumps.iter().find(|jump| jump.position == position);
            if !tally.has_acted(script, position) {
                if conditions.nth(most_held).is_some_and(|it| self.is_chance(it)) {
                    missed.push(position);
                    starts.extend(
                        flow::goes_on(script.final_action(position)).then(|| position.following()),
                    );
                    starts.extend(
                        jump.and_then(|it| it.fixed_line()).map(|line| script.line_start(line)),
                    );
                }
                continue;
            }
            if tally.has_always_held(position) && conditions.any(|it| self.is_chance(it)) {
                starts.push(script.next_line(position));
            }
            if jump.is_some_and(|jump| jump.destination == flow::Destination::ComputedNumber) {
                starts.extend(script.positions());
            }
        }
        let has_run = |position| tally.most_ifs_held(position).is_some();
        let reached = flow.walk_until(starts, Calls::Enter, has_run);
        missed.extend(reached.into_iter().filter(|&position| !has_run(position)));
        missed
    }
}
