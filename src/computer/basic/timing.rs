//! Prices statements from the table in `roms/timing.txt`.

use std::sync::LazyLock;
use std::time::Duration;

use crate::computer::memory::Cell;
use crate::computer::number::Function;
use crate::computer::syntax::{Address, ExprKind, Node, Operation, Operator, TextExpr};

pub const PAUSE_TIME: Duration = Duration::from_millis(850);
/// Assumed: each beep is half tone, half silence.
pub const BEEP_TIME: Duration = Duration::from_millis(400);

/// Microseconds for each kind of work.
struct Costs {
    statement: u64,
    constant: u64,
    variable: u64,
    fast_variable: u64,
    subscript: u64,
    add: u64,
    multiply: u64,
    divide: u64,
    function: u64,
    jump: u64,
    display: u64,
}

static COSTS: LazyLock<Costs> = LazyLock::new(|| {
    let row = |name: &str| {
        let milliseconds = include_str!("../../../roms/timing.txt").lines().find_map(|line| {
            let mut words = line.split_whitespace();
            words.next().filter(|&word| word == name).and(words.next())?.parse::<u64>().ok()
        });
        1000 * milliseconds.expect("roms/timing.txt has a row for every kind of work")
    };
    Costs {
        statement: row("statement"),
        constant: row("constant"),
        variable: row("variable"),
        fast_variable: row("fast_variable"),
        subscript: row("subscript"),
        add: row("add"),
        multiply: row("multiply"),
        divide: row("divide"),
        function: row("function"),
        jump: row("jump"),
        display: row("display"),
    }
});

/// Microseconds for `action`, without what an IF guards and without the wait of a PAUSE or BEEP.
pub(super) fn cost(action: &Operation) -> u64 {
    let own = match action {
        Operation::Goto(_) | Operation::Gosub(_) | Operation::Return => COSTS.jump,
        Operation::Next(_) => COSTS.jump + 2 * COSTS.add,
        Operation::Print(_) | Operation::Pause(_) | Operation::Input(_) => COSTS.display,
        Operation::Nothing
        | Operation::Assign(_)
        | Operation::If { .. }
        | Operation::For { .. }
        | Operation::Using(_)
        | Operation::Aread(_)
        | Operation::Beep(_)
        | Operation::Stop
        | Operation::End
        | Operation::Clear
        | Operation::SetAngle(_)
        | Operation::Chain { .. }
        | Operation::SaveData(_)
        | Operation::LoadData(_)
        | Operation::Invalid(_) => 0,
    };
    COSTS.statement + own + action.nodes().into_iter().map(node_cost).sum::<u64>()
}

fn node_cost(node: Node<'_>) -> u64 {
    let letter = |cell: Cell| match cell.letter() {
        Some('W'..='Z') => COSTS.fast_variable,
        _ => COSTS.variable,
    };
    match node {
        Node::Text(TextExpr::Quoted(..)) => COSTS.constant,
        Node::Text(TextExpr::Variable(place)) | Node::Target(place) => match place.address {
            Address::Letter(cell) => letter(cell),
            Address::Subscript(_) => COSTS.variable + COSTS.subscript,
        },
        Node::Expr(expression) => match expression.kind {
            ExprKind::Constant(_) => COSTS.constant,
            ExprKind::Letter(cell) => letter(cell),
            ExprKind::Element(_) => COSTS.variable + COSTS.subscript,
            ExprKind::Call(Function::Int | Function::Abs | Function::Sgn, _) => COSTS.add,
            ExprKind::Call(..) | ExprKind::Binary(Operator::Power, _) => COSTS.function,
            ExprKind::Binary(Operator::Multiply, _) => COSTS.multiply,
            ExprKind::Binary(Operator::Divide, _) => COSTS.divide,
            ExprKind::Binary(..)
            | ExprKind::Negate(_)
            | ExprKind::TextEqual(_)
            | ExprKind::TextNotEmpty(_) => COSTS.add,
        },
    }
}
