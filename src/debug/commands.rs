//! The command table, and the reading of each command's arguments.

use super::motion::Goal;
use super::traps::Trap;
use super::{Debugger, Event, Outcome, explain};
use crate::basic::{Position, Target};
use crate::charset::Code;
use crate::listing::{self, printable};
use crate::memory::{Cell, Line};
use crate::syntax::{self, Item, Mistake};

/// What only the host can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Restart,
    Quit,
}

enum Handler {
    Bare(fn(&mut Debugger) -> Outcome),
    /// Takes a count, and is repeated by an empty line.
    Counted(fn(&mut Debugger, u64) -> Outcome),
    Text(fn(&mut Debugger, &str) -> Outcome),
    Report(fn(&Debugger) -> Vec<String>),
    Host(Request),
}

struct Command {
    name: &'static str,
    short: &'static str,
    arguments: &'static str,
    help: &'static str,
    handler: Handler,
}

const fn command(names: [&'static str; 3], help: &'static str, handler: Handler) -> Command {
    let [name, short, arguments] = names;
    Command { name, short, arguments, help, handler }
}

use Handler::{Bare, Counted, Host, Report, Text};

#[rustfmt::skip]
const COMMANDS: [Command; 20] = [
    command(["step", "s", "[N]"], "run one line", Counted(|it, count| it.go(Goal::Line, count))),
    command(["stmt", "t", "[N]"], "run one statement", Counted(|it, count| it.go(Goal::Statement, count))),
    command(["next", "n", "[N]"], "run one line, over its GOSUBs", Counted(|it, count| it.go(Goal::LineOver, count))),
    command(["finish", "f", ""], "run until this subroutine returns", Bare(|it| it.go(Goal::Return, 1))),
    command(["continue", "c", ""], "run on to a breakpoint or watch", Bare(|it| it.go(Goal::Trap, 1))),
    command(["back", "u", "[N]"], "undo a line", Counted(Debugger::back)),
    command(["reverse", "r", ""], "run backwards to a breakpoint or watch", Bare(Debugger::reverse)),
    command(["break", "b", "LINE|LABEL [if EXPR]"], "stop before a line; alone, list the stops", Text(Debugger::add_breakpoint)),
    command(["watch", "w", "CELL"], "stop after a write, by whichever name", Text(Debugger::add_watch)),
    command(["delete", "d", "[N|LINE|CELL]"], "remove that stop; alone, all of them", Text(Debugger::delete)),
    command(["print", "p", "EXPR"], "show a value, changing nothing", Text(Debugger::print)),
    command(["set", "", "A=1"], "assign", Text(Debugger::set)),
    command(["vars", "v", ""], "the cells that are named or not 0", Report(Debugger::report_cells)),
    command(["where", "bt", ""], "the GOSUB and FOR stacks", Report(Debugger::report_stacks)),
    command(["list", "l", "[LINE|LABEL]"], "the source around here, or there", Text(Debugger::list)),
    command(["mem", "m", ""], "how the steps are used", Report(Debugger::report_memory)),
    command(["why", "y", "CELL"], "the latest writes to a cell", Text(Debugger::why)),
    command(["restart", "", ""], "read the file again; stops are kept", Host(Request::Restart)),
    command(["help", "h", "[COMMAND]"], "this list; an empty line repeats a step", Text(Debugger::help)),
    command(["quit", "q", ""], "leave", Host(Request::Quit)),
];

impl Command {
    /// By its name, its short form, or the start of its name.
    fn find(word: &str) -> Outcome<&'static Self> {
        let word = if word == "?" { "help".into() } else { word.to_lowercase() };
        if let Some(exact) = COMMANDS.iter().find(|one| one.name == word || one.short == word) {
            return Ok(exact);
        }
        match COMMANDS.iter().filter(|one| one.name.starts_with(&word)).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [first, second, ..] => {
                Err(format!("`{word}` could be `{}` or `{}`", first.name, second.name))
            }
            [] => {
                let distance = |one: &&Self| strsim::osa_distance(one.name, &word);
                let nearest = COMMANDS
                    .iter()
                    .min_by_key(distance)
                    .filter(|one| distance(one) <= 2 && word.len() > 2);
                let guess =
                    nearest.map(|one| format!(" did you mean `{}`?", one.name)).unwrap_or_default();
                Err(format!("there is no command `{word}`:{guess} `help` lists them"))
            }
        }
    }

    fn summary(&self) -> String {
        format!(
            "{:<27} {:<3} {}",
            format!("{} {}", self.name, self.arguments),
            self.short,
            self.help
        )
    }
}

impl Debugger {
    /// Takes a command line. A command that moves forwards is carried out by [`Debugger::run`].
    pub fn command(&mut self, line: &str) -> Option<Request> {
        let line = printable(line.trim());
        let line = if line.is_empty() { self.repeatable.clone() } else { line };
        self.dispatch(&line).unwrap_or_else(|complaint| {
            self.say(complaint);
            None
        })
    }

    fn dispatch(&mut self, line: &str) -> Outcome<Option<Request>> {
        if line.len() > 2 * Line::MAX_STEPS {
            return Err("that is too long for a command".into());
        }
        let (word, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let (command, arguments) = (Command::find(word)?, arguments.trim());
        match command.handler {
            Text(handler) => handler(self, arguments)?,
            Counted(handler) => {
                let count = if arguments.is_empty() { Some(1) } else { arguments.parse().ok() };
                let count = count.filter(|&count| count > 0);
                let count =
                    count.ok_or(format!("`{0}` takes a count, as in `{0} 3`", command.name))?;
                self.repeatable = line.into();
                handler(self, count)?;
            }
            _ if !arguments.is_empty() => {
                return Err(format!("`{}` takes nothing after it", command.name));
            }
            Bare(handler) => handler(self)?,
            Report(handler) => self.say_all(handler(self)),
            Host(request) => return Ok(Some(request)),
        }
        Ok(None)
    }

    /// Sets a breakpoint on the line with this index, or removes those that it has.
    pub fn toggle_breakpoint(&mut self, line: usize) {
        let script = self.timeline.machine().basic().script();
        let Some(number) = script.program().lines.get(line).map(|line| line.number) else { return };
        let removed = self.traps.remove_from_line(script, script.line_start(line));
        let target = Target::Line(i32::from(number.get()).into());
        self.finish_toggle(removed, Trap::Breakpoint { target, condition: None });
    }

    pub fn toggle_watch(&mut self, cell: Cell) {
        let removed = self.traps.remove(|_, trap| *trap == Trap::Watch(cell));
        self.finish_toggle(removed, Trap::Watch(cell));
    }

    fn finish_toggle(&mut self, removed: Vec<String>, otherwise: Trap) {
        if removed.is_empty() {
            self.add_trap(otherwise);
        }
        self.report_removed(removed);
    }

    fn add_trap(&mut self, trap: Trap) {
        let description = self.traps.add(trap);
        self.say(description);
        self.choose_records();
    }

    fn report_removed(&mut self, removed: Vec<String>) {
        self.say_all(removed.into_iter().map(|trap| format!("deleted {trap}")));
    }

    fn add_breakpoint(&mut self, arguments: &str) -> Outcome {
        if arguments.is_empty() {
            return self.list_traps();
        }
        let (place, condition) = match arguments.to_ascii_lowercase().find(" if") {
            Some(at) => (&arguments[..at], Some(arguments[at + " if".len()..].trim())),
            None => (arguments, None),
        };
        let (target, _) = self.find_line(place)?;
        let parse = |text| self.parse(text, syntax::parse_condition);
        self.add_trap(Trap::Breakpoint { target, condition: condition.map(parse).transpose()? });
        Ok(())
    }

    fn add_watch(&mut self, name: &str) -> Outcome {
        if name.is_empty() {
            return self.list_traps();
        }
        self.add_trap(Trap::Watch(self.find_cell(name)?));
        Ok(())
    }

    fn list_traps(&mut self) -> Outcome {
        self.say_all(self.traps.descriptions());
        if self.traps.is_empty() {
            return Err(
                "nothing is set: try `break 500`, `break 500 if Y=1` or `watch A(31)`".into()
            );
        }
        Ok(())
    }

    /// A number is a stop's own if there is one; otherwise it is a line.
    fn delete(&mut self, which: &str) -> Outcome {
        let mut removed =
            self.traps.remove(|number, _| which.is_empty() || which.parse() == Ok(number));
        if removed.is_empty()
            && let Ok((_, start)) = self.find_line(which)
        {
            removed = self.traps.remove_from_line(self.timeline.machine().basic().script(), start);
        }
        if removed.is_empty()
            && let Ok(cell) = self.find_cell(which)
        {
            removed = self.traps.remove(|_, trap| *trap == Trap::Watch(cell));
        }
        if removed.is_empty() {
            return Err("there is no such breakpoint or watch: `break` lists them".into());
        }
        self.report_removed(removed);
        Ok(())
    }

    fn print(&mut self, expression: &str) -> Outcome {
        let (text, item) = self.parse(expression, syntax::parse_item)?;
        let value = self.machine().basic().value(&item);
        self.say(format!(
            "{text} = {}",
            value.map_err(|fault| format!("{text}: {}", fault.cause))?
        ));
        Ok(())
    }

    fn set(&mut self, assignments: &str) -> Outcome {
        let mut trial = self.machine().clone();
        trial.keep_records(true);
        trial.assign(assignments).map_err(|error| format!("cannot set that: {error}"))?;
        self.apply(Event::Assign(assignments.into()));
        let writes: Vec<_> =
            trial.take_records().into_iter().flat_map(|record| record.writes).collect();
        let told: Vec<_> =
            writes.iter().map(|write| explain::write(write, None, &self.listing.notes)).collect();
        self.say_all(told);
        self.last_step.written = writes.iter().map(|write| write.cell).collect();
        Ok(())
    }

    fn list(&mut self, place: &str) -> Outcome {
        let around = Some(place).filter(|place| !place.is_empty());
        let around = around.map(|place| self.find_line(place)).transpose()?;
        self.say_all(self.report_source(around.map(|(_, start)| start)));
        Ok(())
    }

    fn why(&mut self, name: &str) -> Outcome {
        self.say_all(self.report_writes(self.find_cell(name)?));
        Ok(())
    }

    fn help(&mut self, name: &str) -> Outcome {
        match name {
            "" => self.say_all(COMMANDS.iter().map(Command::summary)),
            _ => self.say(Command::find(name)?.summary()),
        }
        Ok(())
    }

    /// Returns the text as a listing would spell it, and its tree.
    fn parse<T>(
        &self,
        text: &str,
        parser: fn(&[Code]) -> Result<T, Mistake>,
    ) -> Outcome<(String, T)> {
        if text.is_empty() {
            return Err("an expression must follow, such as A(Z)".into());
        }
        let program = self.machine().basic().script().program();
        let steps = listing::read_fragment(text, program).map_err(|unknown| unknown.to_string())?;
        let spelled = listing::write_steps(&steps).text;
        let tree =
            parser(&steps).map_err(|mistake| format!("cannot read {spelled}: {}", mistake.kind))?;
        Ok((spelled, tree))
    }

    fn find_line(&self, text: &str) -> Outcome<(Target, Position)> {
        let target = Target::named(text).map_err(|unknown| unknown.to_string())?;
        let found = self.machine().basic().script().find(target, self.machine().current());
        Ok((target, found.map_err(|cause| cause.to_string())?))
    }

    /// By any variable that names it now, or by the name that a comment gave it.
    fn find_cell(&self, text: &str) -> Outcome<Cell> {
        if let Some(cell) = self.listing.notes.cell_named(text) {
            return Ok(cell);
        }
        let (spelled, item): (_, Item) = self.parse(text, syntax::parse_item)?;
        let place = item
            .as_place()
            .ok_or(format!("{spelled} is not a cell: name one, such as O or A(31)"))?;
        self.machine().basic().locate(&place).map_err(|fault| fault.cause.to_string())
    }
}
