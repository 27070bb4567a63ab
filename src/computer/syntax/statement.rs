//! Builds statements and keyboard entries from pest's pairs.

use pest::iterators::Pairs;

use super::grammar::{Pair, Parsed, Rule, StepText};
use super::{
    Arrangement, Assignment, DataFile, Entry, InputItem, Operation, PrintList, PrintPart, Span,
    Statement, TapeCommand, TextExpr,
};
use crate::computer::charset::Code;
use crate::computer::number::AngleUnit;

pub(super) fn parse(line: &[Code], span: Span, rule: Rule) -> Statement {
    let source = StepText::new(line, span);
    let action = source.parse(rule).and_then(|pair| source.action(pair));
    Statement { action: action.unwrap_or_else(Operation::Invalid), span }
}

impl StepText<'_> {
    pub fn entry(&self, pair: Pair<'_>) -> Parsed<Entry> {
        let operand = pair.clone().into_inner().next();
        let target = || operand.clone().map(|target| self.item(target)).transpose();
        let tape = |command| {
            let name = self.optional_text(self.next(&mut pair.clone().into_inner())?)?;
            Ok(Entry::Tape(command, name))
        };
        match pair.as_rule() {
            Rule::run => target().map(Entry::Run),
            Rule::debug => target().map(Entry::Debug),
            Rule::list => target().map(Entry::List),
            Rule::cont => Ok(Entry::Cont),
            Rule::mem => Ok(Entry::Mem),
            Rule::new => Ok(Entry::New),
            Rule::csave => tape(TapeCommand::Save),
            Rule::cload => tape(TapeCommand::Load),
            Rule::cload_append => tape(TapeCommand::Append),
            Rule::cload_verify => tape(TapeCommand::Verify),
            Rule::expression | Rule::quoted | Rule::text_variable => {
                self.item(pair).map(Entry::Calculate)
            }
            _ => Ok(Entry::Statement(Statement { action: self.action(pair)?, span: self.stretch })),
        }
    }

    fn action(&self, pair: Pair<'_>) -> Parsed<Operation> {
        let children = &mut pair.clone().into_inner();
        Ok(match pair.as_rule() {
            Rule::assignments => Operation::Assign(
                children.map(|child| self.assignment(child)).collect::<Parsed<_>>()?,
            ),
            Rule::conditional => Operation::If {
                condition: self.expression(self.next(children)?)?,
                guarded: Box::new(parse(
                    self.line,
                    self.span(&self.next(children)?),
                    Rule::guarded,
                )),
            },
            Rule::goto | Rule::then => Operation::Goto(self.item(self.next(children)?)?),
            Rule::gosub => Operation::Gosub(self.item(self.next(children)?)?),
            Rule::return_ => Operation::Return,
            Rule::for_ => Operation::For {
                variable: self.place(self.next(children)?)?,
                first: self.expression(self.next(children)?)?,
                limit: self.expression(self.next(children)?)?,
                increment: children.next().map(|child| self.expression(child)).transpose()?,
            },
            Rule::next => Operation::Next(self.place(self.next(children)?)?),
            Rule::print => Operation::Print(self.layout(children)?),
            Rule::pause => Operation::Pause(self.layout(children)?),
            Rule::using => Operation::Using(self.optional_text(pair)?),
            Rule::input => {
                Operation::Input(children.map(|child| self.question(child)).collect::<Parsed<_>>()?)
            }
            Rule::aread => Operation::Aread(self.place(self.next(children)?)?),
            Rule::beep => Operation::Beep(self.expression(self.next(children)?)?),
            Rule::chain => Operation::Chain {
                name: self.optional_text(self.next(children)?)?,
                start: children.next().map(|start| self.item(start)).transpose()?,
            },
            Rule::save_data => Operation::SaveData(self.data_file(children)?),
            Rule::load_data => Operation::LoadData(self.data_file(children)?),
            Rule::stop => Operation::Stop,
            Rule::end => Operation::End,
            Rule::clear => Operation::Clear,
            Rule::degree => Operation::SetAngle(AngleUnit::Degree),
            Rule::radian => Operation::SetAngle(AngleUnit::Radian),
            Rule::grad => Operation::SetAngle(AngleUnit::Grad),
            Rule::remark | Rule::EOI => Operation::Nothing,
            _ => return Err(self.unhandled(&pair)),
        })
    }

    fn assignment(&self, pair: Pair<'_>) -> Parsed<Assignment> {
        let sides = &mut pair.into_inner();
        Ok(Assignment {
            place: self.place(self.next(sides)?)?,
            value: self.item(self.next(sides)?)?,
        })
    }

    fn optional_text(&self, pair: Pair<'_>) -> Parsed<Option<TextExpr>> {
        pair.into_inner().next().map(|text| self.text(text)).transpose()
    }

    fn layout(&self, children: &mut Pairs<'_, Rule>) -> Parsed<PrintList> {
        let mut layout = PrintList { arrangement: Arrangement::Lone, pieces: Vec::new() };
        for child in children {
            match child.as_rule() {
                Rule::using => layout.pieces.push(PrintPart::Using(self.optional_text(child)?)),
                rule @ (Rule::halves | Rule::joined) => {
                    layout.arrangement = if rule == Rule::halves {
                        Arrangement::Halves
                    } else {
                        Arrangement::Joined
                    };
                    layout.pieces.extend(self.layout(&mut child.into_inner())?.pieces);
                }
                _ => layout.pieces.push(PrintPart::Item(self.item(child)?)),
            }
        }
        Ok(layout)
    }

    fn question(&self, pair: Pair<'_>) -> Parsed<InputItem> {
        let parts = &mut pair.into_inner();
        let first = self.next(parts)?;
        if first.as_rule() != Rule::quoted {
            return Ok(InputItem { prompt: None, keeps_prompt: false, place: self.place(first)? });
        }
        Ok(InputItem {
            prompt: Some(self.unquoted(&first)),
            keeps_prompt: self.next(parts)?.as_rule() == Rule::keeps_prompt,
            place: self.place(self.next(parts)?)?,
        })
    }

    fn data_file(&self, children: &mut Pairs<'_, Rule>) -> Parsed<DataFile> {
        let name = self.optional_text(self.next(children)?)?;
        let mut file = DataFile { name, first: None, comma: None };
        for child in children {
            match child.as_rule() {
                Rule::comma => file.comma = Some(self.span(&child)),
                _ => file.first = Some(self.place(child)?),
            }
        }
        Ok(file)
    }
}
