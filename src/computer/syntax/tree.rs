//! What a line means. Nodes keep their place in it, so that messages can point there.

use std::ops::Range;

use super::SyntaxError;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Text};
use crate::computer::number::{AngleUnit, Function, Number};

/// Some steps of a line, counted from its first code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    start: u16,
    end: u16,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        let narrow = |step| u16::try_from(step).unwrap_or(u16::MAX);
        Self { start: narrow(start), end: narrow(end) }
    }

    pub fn of(codes: &[Code]) -> Self {
        Self::new(0, codes.len())
    }

    pub fn range(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedLine {
    pub label: Option<Text>,
    /// Never empty.
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub action: Operation,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Operation {
    /// REM, or nothing between two colons.
    Nothing,
    Assign(Vec<Assignment>),
    If {
        condition: Expr,
        guarded: Box<Statement>,
    },
    Goto(Item),
    Gosub(Item),
    Return,
    For {
        variable: Place,
        first: Expr,
        limit: Expr,
        increment: Option<Expr>,
    },
    Next(Place),
    Print(PrintList),
    Pause(PrintList),
    Using(Option<TextExpr>),
    Input(Vec<InputItem>),
    Aread(Place),
    Beep(Expr),
    Stop,
    End,
    Clear,
    SetAngle(AngleUnit),
    Chain {
        name: Option<TextExpr>,
        start: Option<Item>,
    },
    SaveData(DataFile),
    LoadData(DataFile),
    /// A statement that does not parse. It is stored like any other, and fails only when reached.
    Invalid(SyntaxError),
}

/// What can be typed at the prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Calculate(Item),
    Statement(Statement),
    Run(Option<Item>),
    Debug(Option<Item>),
    Cont,
    List(Option<Item>),
    Mem,
    New,
    Tape(TapeCommand, Option<TextExpr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeCommand {
    Save,
    Load,
    Append,
    Verify,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub place: Place,
    pub value: Item,
}

/// A variable, as it is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub address: Address,
    pub is_text: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Letter(Cell),
    Subscript(Box<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Item {
    Number(Expr),
    Text(TextExpr),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextExpr {
    Quoted(Vec<Code>, Span),
    Variable(Place),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

// A plain tag, here and above, makes the interpreter's `match` a single jump.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum ExprKind {
    Constant(Number),
    Letter(Cell),
    Element(Box<Expr>),
    Negate(Box<Expr>),
    Call(Function, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    TextEqual(Box<[TextExpr; 2]>),
    TextNotEmpty(Box<TextExpr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
}

/// The items of a PRINT or PAUSE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintList {
    pub arrangement: Arrangement,
    pub pieces: Vec<PrintPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Lone,
    /// `a,b`
    Halves,
    /// `a;b;c`
    Joined,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PrintPart {
    Using(Option<TextExpr>),
    Item(Item),
}

/// One variable of an INPUT.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputItem {
    pub prompt: Option<Vec<Code>>,
    /// Whether the answer is typed after the prompt, rather than in its place.
    pub keeps_prompt: bool,
    pub place: Place,
}

impl InputItem {
    /// The prompt as the display shows it, uncut.
    pub fn prompt_text(&self) -> String {
        self.prompt.as_deref().map_or_else(|| "?".into(), crate::computer::charset::spell)
    }
}

/// The operands of `PRINT#` and `INPUT#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile {
    pub name: Option<TextExpr>,
    pub first: Option<Place>,
    /// A comma that stands for the semicolon.
    pub comma: Option<Span>,
}

impl Operator {
    /// The sign of a comparison; `None` for arithmetic.
    pub fn relation(self) -> Option<Code> {
        match self {
            Self::Equal => Some(Code::EQUAL),
            Self::Unequal => Some(Code::UNEQUAL),
            Self::Less => Some(Code::LESS),
            Self::Greater => Some(Code::GREATER),
            Self::AtMost => Some(Code::AT_MOST),
            Self::AtLeast => Some(Code::AT_LEAST),
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Power => None,
        }
    }
}

impl Item {
    pub fn span(&self) -> Span {
        match self {
            Self::Number(expression) => expression.span,
            Self::Text(text) => text.span(),
        }
    }

    /// The variable, if the item is nothing more.
    pub fn as_place(&self) -> Option<Place> {
        match self {
            Self::Number(expression) => expression.as_place(),
            Self::Text(TextExpr::Variable(place)) => Some(place.clone()),
            Self::Text(TextExpr::Quoted(..)) => None,
        }
    }
}

impl TextExpr {
    pub fn span(&self) -> Span {
        match self {
            Self::Quoted(_, span) => *span,
            Self::Variable(place) => place.span,
        }
    }
}

impl Expr {
    pub fn as_constant(&self) -> Option<Number> {
        match &self.kind {
            ExprKind::Constant(number) => Some(*number),
            ExprKind::Negate(operand) => operand.as_constant().map(Number::negated),
            _ => None,
        }
    }

    pub fn as_place(&self) -> Option<Place> {
        let address = match &self.kind {
            ExprKind::Letter(cell) => Address::Letter(*cell),
            ExprKind::Element(subscript) => Address::Subscript(subscript.clone()),
            _ => return None,
        };
        Some(Place { address, is_text: false, span: self.span })
    }
}

impl Place {
    /// Whether the variable has a subscript that is not a constant.
    pub fn is_computed(&self) -> bool {
        matches!(&self.address, Address::Subscript(index) if index.as_constant().is_none())
    }

    /// The cell, if it is known without running the program.
    pub fn fixed_cell(&self) -> Option<Cell> {
        match &self.address {
            Address::Letter(cell) => Some(*cell),
            Address::Subscript(index) => Cell::from_subscript(index.as_constant()?.integer_part()),
        }
    }
}

impl ParsedLine {
    pub fn is_valid(&self) -> bool {
        self.statements.iter().all(|statement| statement.syntax_error().is_none())
    }
}

impl Statement {
    /// Why this statement, or a statement that its IFs guard, does not parse.
    pub fn syntax_error(&self) -> Option<SyntaxError> {
        self.chain().find_map(|link| match link.action {
            Operation::Invalid(error) => Some(error),
            _ => None,
        })
    }

    /// The conditions of its IFs, outermost first.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.chain().filter_map(|link| match &link.action {
            Operation::If { condition, .. } => Some(condition),
            _ => None,
        })
    }

    /// The statement itself, then whatever its IFs guard.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |statement| match &statement.action {
            Operation::If { guarded, .. } => Some(guarded),
            _ => None,
        })
    }
}

impl PrintList {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.pieces.iter().filter_map(|piece| match piece {
            PrintPart::Item(item) => Some(item),
            PrintPart::Using(_) => None,
        })
    }
}
