//! The proofreader: mistakes, and what a real machine may refuse.

use super::ambiguity::Assigned;
use super::{Diagnostic, Listing, Severity, slips};
use crate::charset;
use crate::memory::{Line, LineNumber, Memory, Model, Text};
use crate::number::{Format, Number};
use crate::syntax::{
    self, Action, Address, Arrangement, Expr, ExprKind, Item, LARGEST_LOOP_BOUND, MistakeKind,
    Operator, ParsedLine, Part, Piece, Place, Span, Statement, TextExpr,
};

/// Everything worth saying about `listing`, reading included, in the order of its lines.
pub fn check(listing: &Listing, model: Model) -> Vec<Diagnostic> {
    let parsed: Vec<ParsedLine> =
        listing.program.lines.iter().map(|line| syntax::parse_line(&line.codes)).collect();
    let mut memory = Memory::new(model);
    let fits = memory.set_program(listing.program.clone());
    let mut assigned = Assigned::in_program(&listing.program);
    assigned.include(&listing.notes.random);
    let mut checker = Checker {
        listing,
        labels: parsed.iter().filter_map(|line| line.label).collect(),
        highest: memory.highest_subscript(),
        assigned,
        line: 0,
        found: [&listing.diagnostics[..], &listing.doubts].concat(),
    };
    for (index, line) in parsed.iter().enumerate() {
        checker.line = index;
        checker.check_line(line);
    }
    let mut found = checker.found;
    let file_order = |file: &str| listing.lines.iter().position(|line| line.source.file == file);
    found.sort_by_cached_key(|one| (file_order(&one.file), one.excerpt.as_ref().map(|at| at.row)));
    if let (Err(too_large), Some(last)) = (fits, listing.lines.last()) {
        let (message, file) = (too_large.to_string(), last.source.file.clone());
        found.push(Diagnostic { severity: Severity::Error, message, file, excerpt: None });
    }
    found
}

struct Checker<'listing> {
    listing: &'listing Listing,
    labels: Vec<Text>,
    highest: usize,
    assigned: Assigned,
    /// The index of the line being checked.
    line: usize,
    found: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn report(&mut self, severity: Severity, span: Span, message: impl std::fmt::Display) {
        let source = &self.listing.lines[self.line].source;
        let message = format!("line {}: {message}", self.listing.program.lines[self.line].number);
        self.found.push(source.report(severity, source.range(span), message));
    }

    fn risk(&mut self, span: Span, what: &str) {
        self.report(Severity::Warning, span, format!("a real machine may refuse {what}"));
    }

    fn check_line(&mut self, parsed: &ParsedLine) {
        let line = &self.listing.program.lines[self.line];
        if line.steps() > Line::HARDWARE_STEPS {
            let excess =
                Span::new(line.codes.len() + Line::HARDWARE_STEPS - line.steps(), line.codes.len());
            let message = format!(
                "too long: {} steps, and a line holds {}",
                line.steps(),
                Line::HARDWARE_STEPS
            );
            self.report(Severity::Error, excess, message);
        }
        for (index, statement) in parsed.statements.iter().enumerate() {
            self.check_spelling(statement);
            for link in statement.chain() {
                self.check_action(&link.action);
                link.action
                    .parts()
                    .into_iter()
                    .for_each(|part| self.check_part(part, &link.action));
                if let (Action::Goto(_) | Action::Return, Some(next)) =
                    (&link.action, parsed.statements.get(index + 1))
                {
                    self.risk(next.span, "anything after GOTO or RETURN, and it never runs");
                }
            }
        }
    }

    fn check_spelling(&mut self, statement: &Statement) {
        let mistake = statement.chain().find_map(|link| match link.action {
            Action::Invalid(mistake) => Some(mistake),
            _ => None,
        });
        let suspect = slips::Suspect {
            codes: &self.listing.program.lines[self.line].codes,
            source: &self.listing.lines[self.line].source,
            statement: statement.span,
            is_valid: mistake.is_none(),
            assigned: &self.assigned,
        };
        match (suspect.likeliest_slip(), mistake) {
            (Some(slip), _) => self.report(slip.severity, slip.span, slip.advice),
            (None, Some(mistake)) => self.report(Severity::Error, mistake.span, mistake.kind),
            (None, None) => {}
        }
    }

    fn check_action(&mut self, action: &Action) {
        match action {
            Action::Goto(target) | Action::Gosub(target) => self.check_target(target),
            Action::For { limit, step, .. } => {
                [Some(limit), step.as_ref()]
                    .into_iter()
                    .flatten()
                    .for_each(|bound| self.check_bound(bound));
                if let Some(step) = step
                    && step.as_constant().is_some_and(|value| value.integer_part() == 0)
                {
                    self.report(
                        Severity::Error,
                        step.span,
                        "only the whole part of a STEP counts, and here it is 0",
                    );
                }
            }
            Action::Using(Some(pattern)) => self.check_format(pattern),
            Action::Print(layout) | Action::Pause(layout) => {
                for piece in &layout.pieces {
                    if let Piece::Using(Some(pattern)) = piece {
                        self.check_format(pattern);
                    }
                }
                for item in layout.items().skip(1) {
                    match (item.as_place(), item) {
                        (Some(place), _) => self.check_later_variable(&place),
                        (None, Item::Number(_)) if layout.arrangement == Arrangement::Halves => {
                            self.risk(item.span(), "an expression after the comma");
                        }
                        _ => {}
                    }
                }
            }
            Action::Input(questions) => {
                questions.iter().skip(1).for_each(|later| self.check_later_variable(&later.place));
            }
            Action::SaveData(file) | Action::LoadData(file) => {
                file.comma
                    .into_iter()
                    .for_each(|comma| self.risk(comma, "a comma here; write `;`"));
            }
            _ => {}
        }
    }

    fn check_target(&mut self, target: &Item) {
        // `THEN A=1` parses, as a jump to line 0 or 1, but is another BASIC's assignment.
        if let Item::Number(Expr { kind: ExprKind::Binary(Operator::Equal, _), span }) = target {
            return self.report(Severity::Error, *span, MistakeKind::ThenWithoutLine);
        }
        let missing = match target {
            Item::Number(expression) => expression.as_constant().and_then(|constant| {
                let number = LineNumber::new(constant.integer_part());
                let found = number.and_then(|number| self.listing.program.find(number, self.line));
                found.is_none().then(|| format!("line {}", constant.integer_part()))
            }),
            Item::Text(TextExpr::Quoted(codes, _)) => Some(Text::new(codes))
                .filter(|label| !self.labels.contains(label))
                .map(|label| format!("label \"{label}\"")),
            Item::Text(TextExpr::Variable(_)) => None,
        };
        if let Some(missing) = missing {
            self.report(Severity::Error, target.span(), format!("there is no {missing}"));
        }
    }

    fn check_bound(&mut self, bound: &Expr) {
        match bound.as_constant().map(|constant| constant.integer_part().unsigned_abs()) {
            Some(LARGEST_LOOP_BOUND) => self.risk(bound.span, "a loop bound beyond ±999"),
            Some(size) if size > LARGEST_LOOP_BOUND => {
                self.report(
                    Severity::Error,
                    bound.span,
                    "the limit and step of a loop must be within ±999",
                );
            }
            _ => {}
        }
    }

    fn check_format(&mut self, pattern: &TextExpr) {
        if let TextExpr::Quoted(codes, span) = pattern
            && Format::parse(&charset::spell(codes)).is_none()
        {
            self.report(Severity::Error, *span, Format::ADVICE);
        }
    }

    fn check_later_variable(&mut self, place: &Place) {
        if let Address::Subscript(subscript) = &place.address
            && !matches!(subscript.kind, ExprKind::Constant(_) | ExprKind::Letter(_))
        {
            self.risk(subscript.span, "a computed subscript after the first item");
        }
    }

    fn check_part(&mut self, part: Part<'_>, action: &Action) {
        if let Some(Place { address: Address::Subscript(subscript), span, .. }) = part.place()
            && let Some(subscript) = subscript.as_constant().map(Number::integer_part)
            && !(1..=self.highest as i64).contains(&subscript)
        {
            let message = format!(
                "A({subscript}): this program leaves cells from A(1) up to A({})",
                self.highest
            );
            self.report(Severity::Error, span, message);
        }
        let Part::Expr(expression) = part else { return };
        let is_condition =
            matches!(action, Action::If { condition, .. } if std::ptr::eq(condition, expression));
        match &expression.kind {
            ExprKind::Binary(Operator::Power, operands)
                if matches!(operands[0].kind, ExprKind::Negate(_)) =>
            {
                self.risk(operands[0].span, "a power of a negative number");
            }
            ExprKind::TextEqual(_) if !is_condition => {
                self.risk(expression.span, "a text comparison inside a calculation");
            }
            _ => {}
        }
    }
}
