//! Says what the machine is waiting for.

use crate::host::Session;
use crate::machine::{Activity, Mode};

pub(super) fn hint(session: &Session) -> &'static str {
    let (machine, debugger) = (session.machine(), &session.debugger);
    if debugger.is_holding() {
        return "type a command; help lists them";
    }
    match machine.activity() {
        _ if session.is_busy() && debugger.is_attached() => "Running. Esc stops.",
        _ if session.is_busy() => "Running. Esc breaks.",
        Activity::Asking(_) => "INPUT is waiting: type your answer, then Enter.",
        Activity::Printing => "PRINT is waiting: press Enter to go on.",
        Activity::Failed { asking: Some(_), .. } => "That answer is an error. F3 (CL) asks again.",
        Activity::Failed { .. } if is_over(session) => {
            "An error. Enter runs it again; F4 inspects; F3 (CL) clears it."
        }
        Activity::Failed { error, .. } if error.was_typed => {
            "An error. F3 (CL) clears it; ← brings the entry back."
        }
        Activity::Failed { .. } => "An error. F3 (CL) clears it; F4 inspects.",
        _ if is_over(session) && machine.basic().can_continue() => {
            "Stopped. Enter goes on; F5 runs it again; ↓ steps a line."
        }
        _ if is_over(session) => "The program has ended. Enter runs it again.",
        _ if machine.mode() == Mode::Pro => {
            "Type a numbered line, or LIST. ↑ ↓ move through the program, ← → edit."
        }
        _ if machine.mode() == Mode::Reserve => {
            "F2 and a letter choose a key; type its text, then Enter."
        }
        _ if machine.basic().can_continue() => "Stopped. CONT goes on; ↓ steps a line.",
        _ if machine.mode() == Mode::Def => {
            "Type a calculation, or F2 and a letter to start that label."
        }
        _ => "Type a calculation, or RUN, then Enter.",
    }
}

/// Whether the program that was to be run has stopped, so that Enter would set it going.
pub(super) fn is_over(session: &Session) -> bool {
    let machine = session.machine();
    let has_stopped = match machine.activity() {
        Activity::Ready => matches!(machine.mode(), Mode::Run | Mode::Def),
        Activity::Failed { error, .. } => !error.was_typed,
        _ => false,
    };
    session.is_launched() && has_stopped && !machine.is_typing() && !session.is_busy()
}
