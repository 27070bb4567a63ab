//! Finds a program's random number generator, however it is spelt.
//!
//! A generator is the backward slice of a cell that feeds itself: the assignments on which that
//! cell's next value depends. The slice can be run alone, which shows what it does with a seed.

use std::collections::BTreeSet;

use crate::computer::basic::{Position, Script, Target};
use crate::computer::machine::Machine;
use crate::computer::memory::Cell;
use crate::computer::syntax::{Assignment, Expr, Node, Operation};

/// A walk through the program gives up after so many statements.
const LONGEST_WALK: usize = 20_000;
/// How deep GOSUB nests.
const DEEPEST_CALL: usize = 4;

#[derive(Clone, Debug)]
pub struct Generator {
    cell: Cell,
    /// In the order in which a run meets them.
    steps: Vec<Step>,
    /// The cells through which the generator's cell feeds itself, that cell included.
    feedback: BTreeSet<Cell>,
}

/// An assignment to a fixed cell.
#[derive(Clone, Debug)]
struct Step {
    target: Cell,
    assignment: Assignment,
    reads: BTreeSet<Cell>,
    /// The IFs that test the target itself, as in `IF R>=1 LET R=R-1`. Other IFs are taken to hold.
    guards: Vec<Expr>,
}

/// Every assignment of a program, in the order in which a run meets them.
pub struct Assignments(Vec<Step>);

impl Assignments {
    pub fn of(script: &Script, start: Position) -> Self {
        let mut order = Vec::new();
        walk(script, start, |position| {
            order.push(position);
            true
        });
        let mut seen = BTreeSet::new();
        let positions = order.into_iter().chain(script.positions()).filter(|&at| seen.insert(at));
        Self(positions.flat_map(|position| steps_at(script, position)).collect())
    }

    /// `None` unless `cell` feeds itself.
    pub fn generator_of(&self, cell: Cell) -> Option<Generator> {
        let sources = self.sources_of(cell);
        let feedback: BTreeSet<Cell> =
            sources.intersection(&self.results_of(cell)).copied().collect();
        // An assignment that sets the cell afresh would wipe out the seed that is being tried.
        let steps = self.0.iter().filter(|step| match step.target == cell {
            true => !step.reads.is_disjoint(&feedback),
            false => sources.contains(&step.target),
        });
        let steps: Vec<Step> = steps.cloned().collect();
        steps.iter().any(|step| step.target == cell).then_some(Generator { cell, steps, feedback })
    }

    /// The slices of the cells that are worked out from `seed`, which does not feed itself.
    pub fn uses_of(&self, seed: Cell) -> impl Iterator<Item = Generator> {
        let cells = self.results_of(seed).into_iter().filter(move |&cell| cell != seed);
        cells.map(move |cell| {
            let sources = self.sources_of(cell);
            let steps =
                self.0.iter().filter(|it| it.target != seed && sources.contains(&it.target));
            Generator { cell, steps: steps.cloned().collect(), feedback: BTreeSet::new() }
        })
    }

    fn sources_of(&self, cell: Cell) -> BTreeSet<Cell> {
        self.closure(cell, |step, found| {
            if found.contains(&step.target) { step.reads.clone() } else { BTreeSet::new() }
        })
    }

    fn results_of(&self, cell: Cell) -> BTreeSet<Cell> {
        self.closure(cell, |step, found| {
            (!step.reads.is_disjoint(found)).then_some(step.target).into_iter().collect()
        })
    }

    /// `cell`, and all that `more` adds for any step until nothing is new.
    fn closure(
        &self,
        cell: Cell,
        more: impl Fn(&Step, &BTreeSet<Cell>) -> BTreeSet<Cell>,
    ) -> BTreeSet<Cell> {
        let mut found = BTreeSet::from([cell]);
        loop {
            let known = found.len();
            for step in &self.0 {
                found.extend(more(step, &found));
            }
            if found.len() == known {
                return found;
            }
        }
    }

    /// Whether the program reads `cell` before it assigns to it.
    pub fn reads_first(&self, cell: Cell) -> bool {
        let first = self.0.iter().find(|step| step.target == cell || step.reads.contains(&cell));
        first.is_some_and(|step| step.reads.contains(&cell))
    }
}

impl Generator {
    /// The cell's value after each of so many `turns` of the slice. A step that fails is left out.
    pub fn values(&self, mut machine: Machine, turns: usize) -> Vec<f64> {
        let turn = |_| {
            for step in &self.steps {
                let holds = |guard| machine.view().number(guard).is_ok_and(|it| it.is_positive());
                if step.guards.iter().all(holds) {
                    machine.make(&step.assignment).ok();
                }
            }
            machine.view().memory().get(self.cell).as_number().unwrap_or_default().to_f64()
        };
        (0..turns).map(turn).collect()
    }

    /// Whether some statement gives the cell a value that does not come from the generator.
    pub fn is_set_in(&self, script: &Script) -> bool {
        let actions = || script.positions().map(|position| script.final_action(position));
        if actions().any(|action| *action == Operation::Clear) {
            return true;
        }
        let nodes = actions().flat_map(Operation::nodes);
        let is_write = |node: &Node<'_>| matches!(node, Node::Target(it) if it.fixed_cell() == Some(self.cell));
        nodes.filter(is_write).count()
            > self.steps.iter().filter(|it| it.target == self.cell).count()
    }

    /// Whether a run from `position` on uses the cell for nothing before its next draw. A new seed
    /// there changes the luck to come, and nothing that has already been drawn.
    pub fn is_idle_at(&self, script: &Script, position: Position) -> bool {
        let mut is_used = false;
        let is_whole = walk(script, position, |position| {
            let statement = script.statement(position);
            let steps = steps_at(script, position);
            let first_read = steps.iter().find(|step| step.reads.contains(&self.cell));
            let draws = first_read.is_some_and(|step| self.feedback.contains(&step.target));
            if draws && matches!(statement.action, Operation::Assign(_)) {
                return false;
            }
            let nodes = statement.chain().flat_map(|link| link.action.nodes());
            is_used |= cells_read(nodes).contains(&self.cell);
            !is_used
        });
        is_whole && !is_used
    }
}

/// The fixed cells that these nodes read.
pub fn cells_read<'tree>(nodes: impl IntoIterator<Item = Node<'tree>>) -> BTreeSet<Cell> {
    let reads = nodes.into_iter().filter(|node| !matches!(node, Node::Target(_)));
    reads.filter_map(|node| node.place()?.fixed_cell()).collect()
}

fn steps_at(script: &Script, position: Position) -> Vec<Step> {
    let Operation::Assign(assignments) = script.final_action(position) else { return Vec::new() };
    let step = |assignment: &Assignment| {
        let target = assignment.place.fixed_cell()?;
        let tests_target = |condition: &&Expr| {
            cells_read(Node::Expr(condition).with_descendants()).contains(&target)
        };
        Some(Step {
            target,
            assignment: assignment.clone(),
            reads: cells_read(Node::from(&assignment.value).with_descendants()),
            guards: script.statement(position).conditions().filter(tests_target).cloned().collect(),
        })
    };
    assignments.iter().filter_map(step).collect()
}

/// Visits the statements depth first, a subroutine before what follows its call, and goes on from
/// those for which `visit` says so. Returns false if it has had to give up.
fn walk(script: &Script, start: Position, mut visit: impl FnMut(Position) -> bool) -> bool {
    let is_call = |at: &Position| matches!(script.final_action(*at), Operation::Gosub(_));
    let mut waiting = vec![(start, Vec::new())];
    let mut seen = BTreeSet::new();
    while let Some((position, mut calls)) = waiting.pop() {
        if seen.len() + waiting.len() > LONGEST_WALK {
            return false;
        }
        let is_new = script.get(position).is_some() && seen.insert((position, calls.clone()));
        if !is_new || calls.len() > DEEPEST_CALL || !visit(position) {
            continue;
        }
        if matches!(script.statement(position).action, Operation::If { .. } | Operation::Input(_)) {
            waiting.push((script.next_line(position), calls.clone()));
        }
        let onward: Vec<Position> = match script.final_action(position) {
            Operation::Goto(item) | Operation::Gosub(item) => {
                calls.extend(is_call(&position).then(|| position.following()));
                match Target::fixed(item) {
                    Some(target) => script.find(target, Some(position)).into_iter().collect(),
                    None => script.positions().filter(|&at| script.opens_line(at)).collect(),
                }
            }
            Operation::Return => match calls.pop() {
                Some(following) => vec![following],
                None => script.positions().filter(is_call).map(Position::following).collect(),
            },
            Operation::Next(variable) => {
                let opens = |at: &Position| {
                    matches!(script.final_action(*at), Operation::For { variable: own, .. }
                        if own.fixed_cell() == variable.fixed_cell())
                };
                [position]
                    .into_iter()
                    .chain(script.positions().filter(opens))
                    .map(Position::following)
                    .collect()
            }
            Operation::End => Vec::new(),
            _ => vec![position.following()],
        };
        waiting.extend(onward.into_iter().rev().map(|next| (next, calls.clone())));
    }
    true
}
