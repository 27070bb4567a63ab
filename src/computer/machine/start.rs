//! Where and how a run begins.

use crate::computer::basic::Target;
use crate::computer::charset::Code;
use crate::computer::memory::ReserveKeys;

/// How a run begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// Where to start. `None` is the first line.
    pub target: Option<Target>,
    /// What is on the display if `target` is a DEF key's label.
    pub display: Vec<Code>,
}

impl Start {
    pub fn is_def_key(&self) -> bool {
        matches!(self.target, Some(Target::Label(label))
            if matches!(label.codes(), [key] if ReserveKeys::is_reservable(*key)))
    }
}
