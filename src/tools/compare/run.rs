//! Plays two programs on one seed and the same answers, until their screens differ.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::Pair;
use crate::computer::basic::{BasicError, Screen};
use crate::computer::machine::{Machine, Stop, TapeReply, TapeRequest};
use crate::computer::memory::Program;
use crate::computer::tape_file::TapeFile;
use crate::listing::{Listing, Setup};
use crate::tools::answers::{AnswerRule, Answers, DEFAULT_MAX_STATEMENTS};

/// How many screens are shown before the first that differs.
const SCREENS_BEFORE: usize = 5;

pub struct Play<'host> {
    pub setup: Setup,
    pub rules: &'host [AnswerRule],
    /// For each program by itself.
    pub max_statements: Option<u64>,
    /// Plays back a file. What the programs record stays in memory, each apart.
    pub tape: &'host mut dyn FnMut(&TapeRequest) -> TapeReply,
    /// For each program, the shell's words that begin this run in the debugger.
    pub debug_commands: Option<Pair<String>>,
}

pub struct Played {
    pub end: RunEnd,
    pub agreed: u64,
    /// The last screens that agreed, oldest first.
    pub(super) before: VecDeque<Screen>,
    pub(super) players: Pair<Player>,
    /// The seed, if either run depends on it.
    pub(super) seed: Option<u64>,
    pub(super) debug_commands: Option<Pair<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunEnd {
    Differ(Box<Pair<Shown>>),
    /// Both programs have ended, stopped or failed alike.
    Alike(Box<Shown>),
    /// The program with this index in the pair has reached the limit on statements.
    Limit(usize),
    /// Why a prompt of both programs has no answer.
    Unanswered(String),
}

/// What a person sees next of a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Screen(Screen),
    End,
    Break,
    Error(BasicError),
}

impl Shown {
    /// The line numbers in a break and in an error do not count, since lines may be renumbered.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Error(own), Self::Error(other)) => own.code() == other.code(),
            _ => self == other,
        }
    }
}

pub(super) struct Player {
    pub machine: Machine,
    answers: Answers,
    /// The program as it was loaded. After a CHAIN, the machine has another.
    program: Arc<Program>,
    pub lines_run: BTreeSet<usize>,
    recorded: Vec<TapeFile>,
}

impl Player {
    fn new(listing: &Listing, play: &Play<'_>) -> Result<Self, String> {
        let machine = play.setup.new_machine(listing).map_err(|error| error.to_string())?;
        let answers = Answers::for_program(play.rules, play.setup.seed, &listing.notes, &machine)?;
        let program = Arc::clone(machine.view().memory().program());
        Ok(Self { machine, answers, program, lines_run: BTreeSet::new(), recorded: Vec::new() })
    }

    /// The index of the line that ran last, unless that is in a chained program.
    pub fn latest_line(&self) -> Option<usize> {
        let view = self.machine.view();
        let is_own = Arc::ptr_eq(view.memory().program(), &self.program);
        view.latest().filter(|_| is_own).map(|site| site.line_index())
    }

    /// `None` if the limit on statements comes first.
    fn run_to_next(&mut self, play: &mut Play<'_>) -> Option<Shown> {
        let limit = play.max_statements.unwrap_or(DEFAULT_MAX_STATEMENTS);
        loop {
            let budget = u64::from(self.machine.statements() < limit);
            let stop = self.machine.run(budget);
            self.lines_run.extend(self.latest_line());
            match stop {
                Stop::Budget if budget == 0 => return None,
                Stop::Budget | Stop::Beep(_) | Stop::Paper(_) => {}
                Stop::Tape => self.serve_tape(play),
                Stop::Print | Stop::Pause | Stop::Input => {
                    return Some(Shown::Screen(self.machine.screen()));
                }
                Stop::Ended | Stop::Idle => return Some(Shown::End),
                Stop::Break => return Some(Shown::Break),
                Stop::Error(error) => return Some(Shown::Error(error)),
            }
        }
    }

    fn serve_tape(&mut self, play: &mut Play<'_>) {
        let reply = match self.machine.tape_request() {
            Some(TapeRequest::Save(file)) => {
                self.recorded.retain(|old| (old.name, old.kind()) != (file.name, file.kind()));
                self.recorded.push(file.clone());
                TapeReply::Saved
            }
            Some(request @ TapeRequest::Load { name, kind }) => {
                let is_wanted = |file: &&TapeFile| {
                    file.kind() == *kind && (name.is_empty() || file.name == *name)
                };
                let own = self.recorded.iter().find(is_wanted).cloned();
                own.map_or_else(|| (play.tape)(request), TapeReply::Loaded)
            }
            None => return,
        };
        self.machine.answer_tape(reply);
    }

    /// Goes on past a PRINT, or answers an INPUT. The error says why there is no answer.
    fn go_on(&mut self) -> Result<(), String> {
        let Some(prompt) = self.machine.prompt() else {
            self.machine.resume();
            return Ok(());
        };
        let unanswered = || format!("no rule answers the prompt \"{prompt}\"");
        let reply = self.answers.try_reply_to(&self.machine)?.ok_or_else(unanswered)?;
        self.machine.answer(reply);
        Ok(())
    }
}

pub(super) fn play(listings: &Pair<Listing>, mut play: Play<'_>) -> Result<Played, String> {
    let player = |side: usize, name: &str| {
        Player::new(&listings[side], &play)
            .map_err(|cause| format!("the {name} program cannot run: {cause}"))
    };
    let mut players = [player(0, "old")?, player(1, "new")?];
    let is_seeded = listings.iter().any(|listing| play.setup.is_random_for(listing))
        || players[0].answers.depend_on_seed();
    let (mut agreed, mut before) = (0, VecDeque::new());
    let end = loop {
        let [old, new] = match players.each_mut().map(|player| player.run_to_next(&mut play)) {
            [Some(old), Some(new)] => [old, new],
            [old, _] => break RunEnd::Limit(usize::from(old.is_some())),
        };
        if !old.is_like(&new) {
            break RunEnd::Differ(Box::new([old, new]));
        }
        let Shown::Screen(screen) = old else { break RunEnd::Alike(Box::new(new)) };
        agreed += 1;
        if before.len() == SCREENS_BEFORE {
            before.pop_front();
        }
        before.push_back(screen);
        if let Err(cause) = players.iter_mut().try_for_each(Player::go_on) {
            break RunEnd::Unanswered(cause);
        }
    };
    let seed = is_seeded.then_some(play.setup.seed);
    Ok(Played { end, agreed, before, players, seed, debug_commands: play.debug_commands })
}
