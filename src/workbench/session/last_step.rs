//! The explanation of the last step, in a form that outlasts the history it came from.

use std::collections::BTreeMap;

use super::Session;
use crate::workbench::debug::text;

#[derive(Clone)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "formats", serde(rename_all = "camelCase"))]
pub struct StepRow {
    pub text: String,
    pub is_detail: bool,
}

/// What is shown of the last step. Stored work and links keep this, since they keep no history.
#[derive(Clone, Default)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
pub struct LastStep {
    /// The machine's count of statements after the step.
    statements: u64,
    pub rows: Vec<StepRow>,
    /// For each cell that the step wrote, the subscript and the old value.
    pub before: Vec<(u8, String)>,
}

impl Session {
    pub fn last_step(&self) -> Option<LastStep> {
        // Once the program has run on, the last step that was explained is no longer the last.
        if !self.is_holding() {
            return None;
        }
        let debugger = self.debugger();
        let statements = debugger.machine().statements();
        let rows = text::explanation(debugger.last_move(), &debugger.listing().notes);
        if rows.is_empty() {
            return self.restored_step.clone().filter(|step| step.statements == statements);
        }
        let mut before = BTreeMap::new();
        for write in debugger.last_move().writes() {
            before.entry(write.cell.subscript()).or_insert_with(|| write.old.brief());
        }
        let rows = rows.into_iter().map(|row| StepRow { text: row.text, is_detail: row.is_detail });
        Some(LastStep { statements, rows: rows.collect(), before: before.into_iter().collect() })
    }
}
