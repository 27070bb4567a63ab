//! The proofreader: what will fail, and what a real machine may refuse.

mod diagnosis;
mod finding_kind;
mod foreign;
mod leftovers;
mod loop_variables;
mod typos;
mod wrong_size;

use std::sync::Arc;

use crate::computer::basic::{ErrorKind, Interpreter, Position, RunResult, Script, Target};
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Line, Model, STEPS_PER_CELL, TooLarge};
use crate::computer::number::{Function, Number};
use crate::computer::spelling::Assigned;
use crate::computer::syntax::{
    Address, Arrangement, Expr, ExprKind, Item, LARGEST_LOOP_BOUND, Node, Operation, Operator,
    Place, PrintList, PrintPart, Span, Statement, SyntaxErrorKind, TextExpr,
};
use crate::listing::{Finding, Listing, Severity};
pub use diagnosis::diagnose;
pub(super) use finding_kind::steps_must_go;
use finding_kind::{Construct, FindingKind};
use loop_variables::{LoopVariables, unmatched};
use typos::Suspect;

/// Proofreads the text of a listing, as `pc1211 check` does. The findings are in the order of its rows.
///
/// ```
/// use pc1211::{FilePlace, Model, Severity};
///
/// let findings = pc1211::check("10 A=1\n20 GOSUB 500", Model::Pc1211);
/// assert_eq!(findings[0].severity(), Severity::Error);
/// assert_eq!(findings[0].message(), "line 20: there is no line 500");
/// assert_eq!(findings[0].place(), Some(FilePlace { row: 2, columns: 9..12 }));
/// ```
pub fn check(text: impl AsRef<[u8]>, model: Model) -> Vec<Finding> {
    check_listing(&Listing::read(text.as_ref(), "listing"), model)
}

/// Everything worth saying about `listing`, reading included, in the order of its rows.
pub fn check_listing(listing: &Listing, model: Model) -> Vec<Finding> {
    let mut found = check_part(listing, model, &assigned_in(listing));
    let mut notes = leftovers::find(listing);
    // One slip is reported once.
    notes.retain(|note| found.iter().all(|other| other.excerpt != note.excerpt));
    found.splice(..0, notes);
    let file_order = |file: &str| listing.lines.iter().position(|line| line.source.file == file);
    let is_oversize = |one: &Finding| one.severity == Severity::Error && one.excerpt.is_none();
    found.sort_by_cached_key(|one| {
        (is_oversize(one), file_order(&one.file), one.excerpt.as_ref().map(|at| at.row))
    });
    found.extend(wrong_size::places_to_look(listing));
    found
}

/// A warning for whoever records `listing` for a real machine, if `check` finds errors in it.
pub fn warning_for_tape(listing: &Listing) -> Option<String> {
    let findings = check_listing(listing, Model::default());
    let mut errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
    let first = errors.next()?.message();
    Some(match errors.count() {
        0 => format!("check finds an error, at which a real machine would stop: {first}"),
        more => format!(
            "check finds {} errors, at which a real machine would stop; the first is in {first}",
            more + 1
        ),
    })
}

/// What `check` says if the program leaves no room for a cell that it names.
pub fn lack_of_room(listing: &Listing, model: Model) -> Option<String> {
    let script = Script::new(Arc::new(listing.program.clone()));
    let assigned = assigned_in(listing);
    let mut checker = Checker::new(listing, &script, model, &assigned);
    checker.check_program();
    let mut found = checker.found.into_iter();
    let (position, _, kind) =
        found.find(|(_, _, kind)| matches!(kind, FindingKind::NoRoomForCell { .. }))?;
    Some(format!("line {}: {kind}", script.line(position).number))
}

pub(super) fn assigned_in(listing: &Listing) -> Assigned {
    let mut assigned = Assigned::in_program(&listing.program);
    assigned.include(&listing.notes.cells_given());
    assigned
}

/// The findings about each statement of some lines, whose program has `assigned` these cells.
pub(super) fn check_part(listing: &Listing, model: Model, assigned: &Assigned) -> Vec<Finding> {
    let script = Script::new(Arc::new(listing.program.clone()));
    let mut checker = Checker::new(listing, &script, model, assigned);
    let oversize = checker.check_program();
    let found = checker.found.into_iter().map(|(position, span, kind)| {
        let source = &listing.lines[script.line_index(position)].source;
        source.report_on_line(
            script.line(position).number,
            kind.severity(),
            source.range(span),
            kind,
        )
    });
    listing.findings.iter().cloned().chain(found).chain(oversize).collect()
}

/// What was probably meant in the statement at `span`. `listing` has just the one line.
fn slip_at(
    listing: &Listing,
    model: Model,
    assigned: &Assigned,
    span: Span,
) -> Option<(Span, FindingKind)> {
    let script = Script::new(Arc::new(listing.program.clone()));
    let mut checker = Checker::new(listing, &script, model, assigned);
    let has_begun = |&at: &Position| script.statement(at).span.range().start <= span.range().start;
    checker.position = script.positions().take_while(has_begun).last()?;
    checker.check_statement();
    checker.found.into_iter().map(|(_, span, kind)| (span, kind)).find(|(_, kind)| kind.is_slip())
}

/// A place that names a cell by a constant subscript.
struct CellUse {
    cell: Cell,
    position: Position,
    span: Span,
}

struct Checker<'listing> {
    listing: &'listing Listing,
    script: &'listing Script,
    /// Holds the program, if that fits.
    loaded: Interpreter,
    /// Has all the cells that any program could leave.
    empty: Interpreter,
    assigned: &'listing Assigned,
    loops: LoopVariables,
    /// The statement being checked.
    position: Position,
    highest_used: Option<CellUse>,
    found: Vec<(Position, Span, FindingKind)>,
}

impl<'listing> Checker<'listing> {
    fn new(
        listing: &'listing Listing,
        script: &'listing Script,
        model: Model,
        assigned: &'listing Assigned,
    ) -> Self {
        Self {
            listing,
            script,
            loaded: Interpreter::new(model),
            empty: Interpreter::new(model),
            assigned,
            loops: LoopVariables::of(script),
            position: Position::default(),
            highest_used: None,
            found: Vec::new(),
        }
    }

    fn line(&self) -> &'listing Line {
        self.script.line(self.position)
    }

    fn report(&mut self, span: Span, kind: FindingKind) {
        self.found.push((self.position, span, kind));
    }

    fn report_split_evidence(&mut self, span: Span, construct: Construct) {
        self.report(span, FindingKind::SplitEvidence(construct));
    }

    /// Reports the interpreter's answer, if that is an error.
    fn expect<T>(&mut self, answer: RunResult<T>) -> Option<T> {
        answer.map_err(|error| self.report(error.span, FindingKind::Fails(error.kind))).ok()
    }

    /// Returns the error for a program that does not fit at all.
    fn check_program(&mut self) -> Option<Finding> {
        let fits = self.loaded.set_program(self.listing.program.clone());
        for position in self.script.positions() {
            self.position = position;
            self.check_statement();
        }
        self.check_size(fits)
    }

    fn check_statement(&mut self) {
        let script = self.script;
        if script.opens_line(self.position) {
            self.check_length();
        }
        let statement = script.statement(self.position);
        self.check_spelling(statement);
        for link in statement.chain() {
            self.check_action(link);
            for node in link.action.nodes() {
                self.check_node(node, &link.action);
            }
        }
        let following = self.position.following();
        let leaves_line =
            matches!(script.final_action(self.position), Operation::Goto(_) | Operation::Return);
        if leaves_line && following != script.next_line(self.position) {
            self.report_split_evidence(script.statement(following).span, Construct::AfterJump);
        }
    }

    fn check_length(&mut self) {
        let steps = self.line().steps();
        let length = self.line().codes.len();
        if steps > Line::HARDWARE_STEPS {
            let excess = Span::new(length + Line::HARDWARE_STEPS - steps, length);
            self.report(excess, FindingKind::LineTooLong { steps });
        }
    }

    fn check_spelling(&mut self, statement: &Statement) {
        let error = statement.syntax_error();
        let suspect = Suspect {
            codes: &self.line().codes,
            source: &self.listing.lines[self.script.line_index(self.position)].source,
            statement: statement.span,
            is_valid: error.is_none(),
            assigned: self.assigned,
        };
        if let Some((span, kind)) = suspect.likeliest_typo() {
            self.report(span, kind);
        } else if let Some(error) = error {
            self.report(error.span, FindingKind::Fails(ErrorKind::Syntax(error.kind)));
        }
    }

    fn check_action(&mut self, statement: &Statement) {
        match &statement.action {
            Operation::Goto(target) | Operation::Gosub(target) => {
                self.check_target(target, statement)
            }
            Operation::For { variable, first, limit, increment } => {
                self.check_bound(limit, Interpreter::loop_bound);
                if let Some(increment) = increment {
                    self.check_bound(increment, Interpreter::loop_increment);
                    if let Some(last) = self.last_short_of_limit(first, limit, increment) {
                        self.report(limit.span, FindingKind::LoopFallsShort { last });
                    }
                }
                if let Some(cell) = unmatched(variable, &self.loops.repeated) {
                    self.report(variable.span, FindingKind::ForWithoutNext(cell));
                }
            }
            Operation::Next(variable) => {
                if let Some(cell) = unmatched(variable, &self.loops.opened) {
                    self.report(variable.span, FindingKind::NextWithoutFor(cell));
                }
            }
            Operation::Using(pattern) => self.check_format(pattern.as_ref()),
            Operation::Print(layout) | Operation::Pause(layout) => self.check_layout(layout),
            Operation::Input(questions) => {
                for later in &questions[1..] {
                    self.check_later_variable(&later.place);
                }
            }
            Operation::SaveData(file) | Operation::LoadData(file) => {
                if let Some(comma) = file.comma {
                    self.report_split_evidence(comma, Construct::CommaInDataFile);
                }
                let first = file.first.as_ref().filter(|first| has_constant_subscript(first));
                if let Some(Err(error)) = first.map(|first| self.loaded.locate(first)) {
                    self.report(error.span, FindingKind::NoRoomForData(error.kind));
                }
            }
            Operation::Nothing
            | Operation::Assign(_)
            | Operation::If { .. }
            | Operation::Return
            | Operation::Aread(_)
            | Operation::Beep(_)
            | Operation::Stop
            | Operation::End
            | Operation::Clear
            | Operation::SetAngle(_)
            | Operation::Chain { .. }
            | Operation::Invalid(_) => {}
        }
    }

    fn check_target(&mut self, item: &Item, jump: &Statement) {
        // `THEN A=1` parses, as a jump to line 0 or 1, but is another BASIC's assignment.
        if let Item::Number(Expr { kind: ExprKind::Binary(Operator::Equal, _), span }) = item {
            let kind = if self.line().codes[jump.span.range().start] == Code::THEN {
                FindingKind::Fails(ErrorKind::Syntax(SyntaxErrorKind::ThenWithoutLine))
            } else {
                FindingKind::JumpToComparison
            };
            self.report(*span, kind);
        } else if let Some(target) = Target::fixed(item)
            && let Err(cause) = self.script.find(target, Some(self.position))
        {
            self.report(item.span(), FindingKind::Fails(cause));
        }
    }

    fn check_bound(&mut self, bound: &Expr, rule: fn(&Interpreter, &Expr) -> RunResult<i32>) {
        if bound.as_constant().is_some()
            && let Some(whole) = self.expect(rule(&self.empty, bound))
            && u64::from(whole.unsigned_abs()) == LARGEST_LOOP_BOUND
        {
            self.report_split_evidence(bound.span, Construct::LargestLoopBound);
        }
    }

    /// The last value of a loop of constants, unless that is the limit or the loop starts past it.
    fn last_short_of_limit(&self, first: &Expr, limit: &Expr, increment: &Expr) -> Option<Number> {
        let first = first.as_constant()?;
        let limit = Number::from(limit.as_constant().and(self.empty.loop_bound(limit).ok())?);
        let step = increment.as_constant().and(self.empty.loop_increment(increment).ok())?;
        let step = Number::from(step);
        let passes = limit.minus(first).ok()?.floor_of_quotient(step).ok()?;
        let last = first.plus(passes.times(step).ok()?).ok()?;
        (!passes.is_negative() && last != limit).then_some(last)
    }

    fn check_format(&mut self, pattern: Option<&TextExpr>) {
        if let Some(TextExpr::Quoted(..)) = pattern {
            let answer = self.empty.set_format(pattern);
            self.expect(answer);
        }
    }

    fn check_layout(&mut self, layout: &PrintList) {
        for piece in &layout.pieces {
            if let PrintPart::Using(pattern) = piece {
                self.check_format(pattern.as_ref());
            }
        }
        if layout.arrangement == Arrangement::Joined {
            for later in layout.items().skip(1).filter_map(Item::as_place) {
                self.check_later_variable(&later);
            }
        }
    }

    fn check_later_variable(&mut self, place: &Place) {
        if let Address::Subscript(subscript) = &place.address
            && !matches!(subscript.kind, ExprKind::Constant(_) | ExprKind::Letter(_))
        {
            self.report_split_evidence(subscript.span, Construct::LaterComputedSubscript);
        }
    }

    fn check_node(&mut self, node: Node<'_>, action: &Operation) {
        if let Some(place) = node.place().filter(has_constant_subscript) {
            self.check_cell(&place);
        }
        let Node::Expr(expression) = node else { return };
        let is_condition = matches!(action, Operation::If { condition, .. } if std::ptr::eq(condition, expression));
        match &expression.kind {
            ExprKind::Binary(operator, operands) => self.check_operation(*operator, operands),
            ExprKind::Call(Function::Int, argument) => self.check_exact(argument),
            ExprKind::TextEqual(_) if !is_condition => {
                self.report_split_evidence(expression.span, Construct::TextInCalculation);
            }
            _ => {}
        }
    }

    fn check_operation(&mut self, operator: Operator, [left, right]: &[Expr; 2]) {
        let has_no_sign = left.span.range().end == right.span.range().start;
        if operator.relation().is_some() {
            self.check_exact(left);
            self.check_exact(right);
        } else if operator == Operator::Power && matches!(left.kind, ExprKind::Negate(_)) {
            self.report_split_evidence(left.span, Construct::NegativeBase);
        } else if has_no_sign && is_bracket(left, &self.line().codes) {
            self.report_split_evidence(left.span.to(right.span), Construct::BracketAsFactor);
        }
    }

    /// `operand` is used with all 12 digits.
    fn check_exact(&mut self, operand: &Expr) {
        match &operand.kind {
            ExprKind::Negate(inner) => self.check_exact(inner),
            ExprKind::Binary(Operator::Power, _) => {
                self.report(operand.span, FindingKind::InexactPower)
            }
            _ => {}
        }
    }

    /// A cell that a shorter program would leave is a matter of size, and is reported once.
    fn check_cell(&mut self, place: &Place) {
        let Ok(cell) = self.empty.locate(place) else {
            self.expect(self.loaded.locate(place));
            return;
        };
        if self.highest_used.as_ref().is_none_or(|highest| cell > highest.cell) {
            self.highest_used = Some(CellUse { cell, position: self.position, span: place.span });
        }
    }

    /// Returns the error for a program that does not fit at all, which has no place to point at.
    fn check_size(&mut self, fits: Result<(), TooLarge>) -> Option<Finding> {
        let used = self.highest_used.take();
        let subscript = used.as_ref().map_or(0, |used| usize::from(used.cell.subscript()));
        let cell_steps = subscript.saturating_sub(Cell::LETTERS) * STEPS_PER_CELL;
        let needed = self.listing.program.steps() + cell_steps;
        let excess_steps = needed.saturating_sub(self.loaded.memory().model().steps());
        if let Err(too_large) = fits {
            let cells = match used.filter(|_| cell_steps > 0) {
                Some(used) => format!(", to make room for {} too", used.cell),
                None => String::new(),
            };
            let message = format!("{too_large}: {}{cells}", steps_must_go(excess_steps));
            let file = &self.listing.lines.last()?.source.file;
            return Some(Finding::about_file(Severity::Error, file, message));
        }
        if let Some(CellUse { cell, position, span }) = used.filter(|_| excess_steps > 0) {
            let highest = self.loaded.memory().highest_subscript();
            self.position = position;
            self.report(span, FindingKind::NoRoomForCell { cell, highest, excess_steps });
        }
        None
    }
}

fn has_constant_subscript(place: &Place) -> bool {
    matches!(&place.address, Address::Subscript(subscript) if subscript.as_constant().is_some())
}

/// Whether the whole of `expression` stands in one pair of brackets.
fn is_bracket(expression: &Expr, codes: &[Code]) -> bool {
    let start = expression.span.range().start;
    let opens_first_operand = matches!(&expression.kind,
        ExprKind::Binary(_, operands) if operands[0].span.range().start == start);
    codes[start] == Code::OPEN && !opens_first_operand
}
