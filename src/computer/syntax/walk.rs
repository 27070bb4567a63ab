//! Visits the nodes of a statement, for whatever counts, prices or checks them.

use super::{Address, Expr, ExprKind, Item, Operation, Place, PrintPart, TextExpr};

/// A node of a statement. An expression is followed by its own nodes.
#[derive(Clone, Copy)]
pub enum Node<'tree> {
    Expr(&'tree Expr),
    Text(&'tree TextExpr),
    /// A variable that the statement writes.
    Target(&'tree Place),
}

impl Operation {
    /// Every node, in the order written, leaving out the statement that an IF guards.
    pub fn nodes(&self) -> Vec<Node<'_>> {
        let operands: Vec<Node<'_>> = match self {
            Self::Assign(assignments) => assignments
                .iter()
                .flat_map(|assignment| {
                    [Node::Target(&assignment.place), (&assignment.value).into()]
                })
                .collect(),
            Self::If { condition: operand, .. } | Self::Beep(operand) => vec![Node::Expr(operand)],
            Self::Goto(target) | Self::Gosub(target) => vec![target.into()],
            Self::For { variable, first, limit, increment } => {
                let bounds = [first, limit].into_iter().chain(increment).map(Node::Expr);
                [Node::Target(variable)].into_iter().chain(bounds).collect()
            }
            Self::Next(place) | Self::Aread(place) => vec![Node::Target(place)],
            Self::Print(layout) | Self::Pause(layout) => (layout.pieces.iter())
                .filter_map(|piece| match piece {
                    PrintPart::Item(item) => Some(item.into()),
                    PrintPart::Using(format) => format.as_ref().map(Node::Text),
                })
                .collect(),
            Self::Using(format) => format.iter().map(Node::Text).collect(),
            Self::Input(questions) => {
                questions.iter().map(|question| Node::Target(&question.place)).collect()
            }
            Self::Chain { name, start } => {
                name.iter().map(Node::Text).chain(start.iter().map(Node::from)).collect()
            }
            Self::SaveData(file) | Self::LoadData(file) => {
                file.name.iter().map(Node::Text).collect()
            }
            Self::Nothing
            | Self::Return
            | Self::Stop
            | Self::End
            | Self::Clear
            | Self::SetAngle(_)
            | Self::Invalid(_) => Vec::new(),
        };
        operands.into_iter().flat_map(Node::with_descendants).collect()
    }
}

impl<'tree> Node<'tree> {
    /// The variable that this node reads or writes.
    pub fn place(self) -> Option<Place> {
        match self {
            Self::Expr(expression) => expression.as_place(),
            Self::Text(TextExpr::Variable(place)) | Self::Target(place) => Some(place.clone()),
            Self::Text(TextExpr::Quoted(..)) => None,
        }
    }

    pub fn with_descendants(self) -> Vec<Self> {
        let children = match self {
            Self::Expr(expression) => match &expression.kind {
                ExprKind::Constant(_) | ExprKind::Letter(_) => Vec::new(),
                ExprKind::Element(operand)
                | ExprKind::Negate(operand)
                | ExprKind::Call(_, operand) => vec![Self::Expr(operand)],
                ExprKind::Binary(_, operands) => operands.iter().map(Self::Expr).collect(),
                ExprKind::TextEqual(operands) => operands.iter().map(Self::Text).collect(),
                ExprKind::TextNotEmpty(operand) => vec![Self::Text(operand)],
            },
            Self::Text(TextExpr::Variable(place)) | Self::Target(place) => match &place.address {
                Address::Subscript(subscript) => vec![Self::Expr(subscript)],
                Address::Letter(_) => Vec::new(),
            },
            Self::Text(TextExpr::Quoted(..)) => Vec::new(),
        };
        [self].into_iter().chain(children.into_iter().flat_map(Self::with_descendants)).collect()
    }
}

impl<'tree> From<&'tree Item> for Node<'tree> {
    fn from(item: &'tree Item) -> Self {
        match item {
            Item::Number(expression) => Self::Expr(expression),
            Item::Text(text) => Self::Text(text),
        }
    }
}
