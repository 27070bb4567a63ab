//! What a session is begun with.

use super::{FrontEnd, LastStep, PastRow, Speed};
use crate::listing::Setup;
use crate::tools::answers::Answers;

#[derive(Default)]
pub struct Settings {
    pub front_end: FrontEnd,
    pub speed: Speed,
    /// How the program was started, and is started again.
    pub setup: Setup,
    /// Whether a program was named to be run, so that Enter runs it again once it has ended.
    pub is_playing: bool,
    /// Whether this is the machine with the saved memory, whose cells outlast every program.
    pub keeps_memory: bool,
    /// Whether the program came from the saved memory or by CLOAD, so that the seed has not
    /// filled its random cells.
    pub is_unseeded: bool,
    /// Whether to begin with the debugger attached.
    pub is_debugging: bool,
    pub is_tracing: bool,
    /// Whether each screen is wanted as a frame of an animation.
    pub is_recording: bool,
    pub max_statements: Option<u64>,
    /// A prompt that one of these rules fits does not wait for the person.
    pub answers: Answers,
    /// The last screens of an earlier session that this one goes on from.
    pub screens: Vec<PastRow>,
    /// The last step of that earlier session.
    pub last_step: Option<LastStep>,
}
