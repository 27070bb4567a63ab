//! What a link to a moment carries: stored work, less all that the link's listing can give back.
//! Every version must keep opening.

use serde_json::Value;

use super::computer::Computer;
use crate::computer::syntax::Operation;
use crate::workbench::formats::work_format::WorkFile;
use crate::workbench::session::Session;

/// The keys that a link leaves out, since its listing gives them: an object's path in stored work,
/// and a key.
const FROM_THE_LISTING: [(&str, &str); 6] = [
    ("", "name"),
    ("", "text"),
    ("/session", "origin"),
    ("/session", "source"),
    ("/session/memory", "listing"),
    ("/session/memory", "unterminated"),
];
/// The keys that belong to the sender's browser.
const PRIVATE: [(&str, &str); 2] = [("", "cassette"), ("/session", "first")];
/// The program is left out too, unless the editor has changes that the machine has not taken yet.
const PROGRAM: (&str, &str) = ("/session/memory", "program");

const DAMAGED: &str = "it is cut short or damaged";

/// The run at `moment`. `fresh` is a session that has just been begun with the link's listing.
pub(super) fn restore(fresh: &Session, moment: &str) -> Result<Session, String> {
    let front_end = fresh.front_end();
    let fresh = serde_json::to_value(WorkFile::of(fresh, 0.0, true)).or(Err(DAMAGED))?;
    let mut work: Value = serde_json::from_str(moment).or(Err(DAMAGED))?;
    for (path, key) in FROM_THE_LISTING.into_iter().chain(PRIVATE).chain([PROGRAM]) {
        let object = work.pointer_mut(path).and_then(Value::as_object_mut).ok_or(DAMAGED)?;
        let carried = object.remove(key).filter(|_| (path, key) == PROGRAM);
        let value = carried.or_else(|| fresh.pointer(path)?.get(key).cloned());
        object.extend(value.map(|value| (key.into(), value)));
    }
    let restored =
        WorkFile::decode(work.to_string().as_bytes()).and_then(|it| it.restore(front_end));
    restored.map_err(|cause| format!("its moment {cause}"))
}

impl Computer {
    pub fn moment(&self) -> Result<String, serde_json::Error> {
        let mut work = serde_json::to_value(WorkFile::of(self.session(), 0.0, true))?;
        let program = self.session().debugger().is_text_stored().then_some(PROGRAM);
        for (path, key) in FROM_THE_LISTING.into_iter().chain(PRIVATE).chain(program) {
            work.pointer_mut(path).and_then(Value::as_object_mut).map(|object| object.remove(key));
        }
        Ok(work.to_string())
    }

    /// Whether the program would read the cassette, which no link carries.
    pub fn reads_tape(&self) -> bool {
        let script = self.session().machine().view().script();
        let mut actions = script.positions().map(|position| script.final_action(position));
        actions.any(|action| matches!(action, Operation::Chain { .. } | Operation::LoadData(_)))
    }

    /// The same program, with only the `' @` comments, which have a meaning.
    pub fn text_without_comments(&self) -> String {
        let mut listing = self.session().listing().clone();
        if listing.errors().next().is_some() {
            return self.text();
        }
        let is_directive =
            |row: &String| row.trim_start_matches(['\'', '‘', '’', ' ', '\t']).starts_with('@');
        listing.edit_comments(|rows| rows.retain(is_directive));
        listing.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::listing::bundled;
    use crate::web::input::Input;
    use crate::web::tests::TestPage;
    use crate::workbench::session::Focus;

    /// It has all the state that a run can have: formats, an angle unit, loops, calls and a waiting PRINT.
    const EVERYTHING: &str = "' A remark.\n' @random U\n' @cell T total\n\n\
        10 RADIAN:USING \"###.##\":FOR I=1 TO 9 STEP 2:FOR J=3 TO 1 STEP -1\n\
        20 GOSUB 50:INPUT \"A\";A,B$,A(27):T=T+SIN(A+U)\n\
        30 NEXT J:NEXT I:PRINT T:USING:STOP:GOTO 10\n\
        50 PAUSE T,I:BEEP 1:GOSUB \"X\":PRINT J:RETURN\n\
        60 \"X\"IF J=2 LET C$=B$:DEGREE\n\
        70 RETURN";

    /// One statement, or whatever lets a waiting program go on.
    fn take_turn(page: &mut TestPage, turn: usize) {
        if page.computer.session().machine().is_asking() {
            page.focus(Focus::Machine).types(["1\n", "S\n", "H\n", "34\n"][turn % 4]);
        }
        if page.computer.session().is_holding() {
            page.click("stmt");
        } else {
            page.send(Input::Pause);
        }
    }

    /// The machine, and all that a reader could see of it.
    fn sight(page: &TestPage) -> Value {
        let (view, bench) = (json!(page.computer.view()), json!(page.computer.workbench()));
        let machine = page.computer.session().machine();
        let played =
            ["display", "screens", "shown", "board", "isPaused", "seed"].map(|key| &view[key]);
        let stepped = ["line", "calls", "loops"].map(|key| &bench[key]);
        let cells = format!("{:?}", machine.retained());
        json!([played, stepped, cells, machine.statements(), machine.clock().as_micros() as u64])
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(60))]

        #[test]
        fn a_link_made_at_any_statement_goes_on_exactly_as_its_run(
            program in 0..6_usize,
            turns in 0..150_usize,
            has_comments: bool,
        ) {
            let text = bundled::PROGRAMS.get(program).map_or(EVERYTHING, |game| game.1);
            let mut sender = TestPage::new(text);
            sender.click("restart").command("break 20").send(Input::Watch { cell: 20 });
            (0..turns).for_each(|turn| take_turn(&mut sender, turn));
            if !sender.computer.session().is_holding() {
                sender.send(Input::Pause);
            }

            let text = if has_comments { text.into() } else { sender.computer.text_without_comments() };
            let mut reader = TestPage::at_moment(&text, &sender.computer.moment().unwrap());
            reader.send(Input::Workbench { open: true });
            let last_step = |page: &TestPage| json!(page.computer.session().last_step().unwrap_or_default());
            prop_assert_eq!(last_step(&sender), last_step(&reader));
            for turn in turns..turns + 40 {
                prop_assert_eq!(sight(&sender), sight(&reader), "at turn {}", turn);
                take_turn(&mut sender, turn);
                take_turn(&mut reader, turn);
            }
            prop_assert_eq!(last_step(&sender), last_step(&reader));
        }
    }

    #[test]
    fn edits_that_are_not_stored_yet_travel_beside_the_running_program() {
        let mut sender = TestPage::new("10 STOP\n20 PRINT 1");
        let moment = sender.writes("10 STOP\n20 PRINT 2\nunfinished").computer.moment().unwrap();
        let reader = TestPage::at_moment(&sender.text(), &moment).computer;
        assert_eq!(reader.text(), sender.text());
        let program = |computer: &Computer| computer.session().machine().view().program().clone();
        assert_eq!(program(&reader), program(&sender.computer));
    }
}
