//! Says what a statement did, with subscripts resolved and aliases named.

use super::Explanation;
use crate::basic::{Interpreter, Site, Write};
use crate::listing::{self, Notes, SourceLine};
use crate::machine::{Machine, Record};
use crate::memory::{Cell, Value};
use crate::number::Number;
use crate::syntax::{Action, Expr, ExprKind, Item, Part, Statement};

/// Opens the line that lists what went into a statement.
pub const INPUTS_LEAD: &str = "with ";

/// Every name of a cell: `A(15) = O`, or `A(31)`.
pub(super) fn alias(cell: Cell) -> String {
    match cell.letter() {
        Some(letter) => format!("A({}) = {letter}", cell.subscript()),
        None => cell.to_string(),
    }
}

/// A variable as it was `spelled`, and which cell that turned out to be.
fn resolved(spelled: &str, cell: Cell) -> String {
    let plain = spelled.replace('$', "");
    if spelled.is_empty() {
        cell.to_string()
    } else if plain == cell.to_string() {
        spelled.to_owned()
    } else if let Some(letter) =
        cell.letter().filter(|_| plain == format!("A({})", cell.subscript()))
    {
        format!("{spelled} = {letter}")
    } else {
        format!("{spelled} is {}", alias(cell))
    }
}

/// `A((Z-19)+A(Z)) is A(15) = O: 0 -> 7`, and the cell's name if it has one.
pub(super) fn write(write: &Write, site: Option<&Site>, notes: &Notes) -> String {
    let source = site.map(|site| listing::write_line(site.line())).unwrap_or_default();
    let variable = resolved(source.spelling(write.name), write.cell);
    let name = notes.name_of(write.cell).map(|name| format!("  ({name})")).unwrap_or_default();
    format!("{variable}: {} -> {}{name}", write.old.brief(), write.new.brief())
}

/// Explains the one statement that leads from `before` to `after`.
pub(super) fn statement(
    before: &Machine,
    after: &mut Machine,
    notes: &Notes,
    into: &mut Explanation,
) {
    let Some(position) = before.basic().next() else { return };
    let site = before.basic().site(position);
    let record = after.take_records().into_iter().find(|record| record.site.is_some());
    let source = listing::write_line(site.line());
    let mut teller = Teller { before: before.basic(), source, lines: Vec::new() };
    for link in site.statement().chain() {
        match &link.action {
            Action::If { condition, .. } if teller.tell_condition(condition, &link.action) => {}
            Action::If { .. } => break,
            _ => teller.tell_action(link, record.as_ref(), after, notes),
        }
    }
    let numbers =
        std::iter::once(site.line().number.to_string()).chain(std::iter::repeat(String::new()));
    into.lines
        .extend(numbers.zip(teller.lines).map(|(number, text)| format!("{number:>6} {text}")));
    into.written.extend(record.iter().flat_map(|record| &record.writes).map(|write| write.cell));
}

struct Teller<'machine> {
    before: &'machine Interpreter,
    source: SourceLine,
    lines: Vec<String>,
}

impl Teller<'_> {
    /// Returns whether the condition held.
    fn tell_condition(&mut self, condition: &Expr, action: &Action) -> bool {
        let text = self.source.spelling(condition.span);
        let Ok(value) = self.before.number(condition) else {
            self.lines.push(format!("IF {text} fails"));
            self.tell_inputs(action);
            return false;
        };
        let (verdict, consequence) = match value.is_positive() {
            true => ("true", ""),
            false => ("false", ": on to the next line"),
        };
        let evidence =
            self.evidence(condition).unwrap_or_else(|| format!("its value is {}", exact(value)));
        self.lines.push(format!("IF {text} is {verdict} ({evidence}){consequence}"));
        self.tell_inputs(action);
        value.is_positive()
    }

    /// The two sides of a comparison.
    fn evidence(&self, condition: &Expr) -> Option<String> {
        match &condition.kind {
            ExprKind::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|side| self.before.number(side).ok());
                Some(format!("{} {} {}", exact(left?), operator.relation()?, exact(right?)))
            }
            ExprKind::TextEqual(operands) => {
                let [left, right] = operands.each_ref().map(|side| self.before.text(side).ok());
                Some(format!("\"{}\" = \"{}\"", left?, right?))
            }
            _ => None,
        }
    }

    fn tell_action(
        &mut self,
        link: &Statement,
        record: Option<&Record>,
        after: &Machine,
        notes: &Notes,
    ) {
        let text = self.source.spelling(link.span).to_owned();
        let writes = record.map_or(&[][..], |record| &record.writes);
        let destination = match after.basic().next() {
            Some(next) => format!("line {}", after.basic().script().line(next).number),
            None => "the end".into(),
        };
        let screen = record.and_then(|record| record.screen.as_ref());
        let summary = match (&link.action, screen) {
            _ if after.error().is_some() => Some(format!("{text} fails")),
            (Action::Nothing, _) if text.is_empty() => Some("nothing to do".into()),
            (Action::Goto(Item::Number(line)) | Action::Gosub(Item::Number(line)), _)
                if line.as_constant().is_some() =>
            {
                Some(text)
            }
            (Action::Goto(_), _) => Some(format!("{text} goes to {destination}")),
            (Action::Gosub(_), _) => Some(format!("{text} calls {destination}")),
            (Action::Return, _) => Some(format!("RETURN goes back to {destination}")),
            (Action::Next(_), _) if writes.is_empty() => Some(format!("{text} ends the loop")),
            (Action::Next(_), _) => Some(format!("{text} goes round again")),
            (Action::Print(_) | Action::Pause(_), Some(screen)) => {
                Some(format!("the display shows \"{}\"", screen.to_string().trim_start()))
            }
            (Action::Input(_), _) if record.is_none() => Some(format!("{text} waits")),
            (Action::Input(questions), _) if writes.len() < questions.len() => {
                Some(format!("{text} gets ENTER alone: on to the next line"))
            }
            (Action::Assign(_), _) => None,
            _ => Some(text),
        };
        self.lines.extend(summary);
        let site = record.and_then(|record| record.site.as_ref());
        // CLEAR and INPUT# write every cell, and most to no effect.
        let told = writes.iter().filter(|one| !one.name.range().is_empty() || one.old != one.new);
        self.lines.extend(told.map(|one| write(one, site, notes)));
        // A later assignment of the same statement would not see the values from before it.
        if !matches!(&link.action, Action::Assign(assignments) if assignments.len() > 1) {
            self.tell_inputs(&link.action);
        }
    }

    /// The variables that went into a subscript, a calculation or a test.
    fn tell_inputs(&mut self, action: &Action) {
        let reads = action.parts().into_iter().filter(|part| !matches!(part, Part::Target(_)));
        let mut inputs: Vec<String> = Vec::new();
        for place in reads.filter_map(Part::place) {
            let Ok(cell) = self.before.locate(&place) else { continue };
            let variable = resolved(self.source.spelling(place.span), cell);
            let input = format!("{variable} = {}", self.before.memory().get(cell).brief());
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        if !inputs.is_empty() {
            self.lines.push(format!("  {INPUTS_LEAD}{}", inputs.join(", ")));
        }
    }
}

/// With the guard digits if there are any, since a comparison sees them.
fn exact(number: Number) -> String {
    match number.rounded() {
        Ok(rounded) if rounded == number => Value::Number(number).brief(),
        _ => {
            let (digits, magnitude) = number.scientific();
            let (sign, first) = (if number.is_negative() { "-" } else { "" }, 10_u64.pow(11));
            format!("{sign}{}.{:011}E{magnitude}", digits / first, digits % first)
        }
    }
}
