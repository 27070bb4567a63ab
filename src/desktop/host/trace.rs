//! The files that a run writes as it goes: the trace and the printer's paper.

use std::fs::File;
use std::io::{self, BufWriter, Write as _};
use std::path::{Path, PathBuf};

use super::HostError;
use crate::computer::basic::Record;
use crate::computer::memory::Value;

pub(super) struct LineFile {
    path: PathBuf,
    out: BufWriter<File>,
}

impl LineFile {
    pub fn create(path: &Path) -> Result<Self, HostError> {
        Self::new(path, File::create(path))
    }

    /// Opens the file to add to it. Like a paper roll, it keeps what is already there.
    pub fn append(path: &Path) -> Result<Self, HostError> {
        Self::new(path, File::options().create(true).append(true).open(path))
    }

    fn new(path: &Path, opened: io::Result<File>) -> Result<Self, HostError> {
        let file = opened.map_err(|error| HostError::cannot("write", path, error))?;
        Ok(Self { path: path.to_owned(), out: BufWriter::new(file) })
    }

    pub fn write_line(&mut self, line: &str) -> Result<(), HostError> {
        writeln!(self.out, "{line}").map_err(|error| HostError::cannot("write", &self.path, error))
    }

    pub fn flush(&mut self) -> Result<(), HostError> {
        self.out.flush().map_err(|error| HostError::cannot("write", &self.path, error))
    }
}

/// A statement's line of the trace. Numbers keep their decimal digits, which a float would not.
pub(super) fn json(record: &Record) -> Option<String> {
    let line = record.site.as_ref()?.line().number;
    let value = |value: Value| match value {
        Value::Number(number) => number.to_decimal(),
        Value::Text(text) => serde_json::Value::from(text.to_string()).to_string(),
    };
    let writes = record.writes.iter().map(|write| {
        format!(
            r#"{{"cell":{},"old":{},"new":{}}}"#,
            write.cell.subscript(),
            value(write.old),
            value(write.new)
        )
    });
    let writes = writes.collect::<Vec<_>>().join(",");
    let screen = serde_json::Value::from(record.screen.as_ref().map(ToString::to_string));
    Some(format!(
        r#"{{"line":{line},"ms":{},"writes":[{writes}],"screen":{screen}}}"#,
        record.clock.as_millis()
    ))
}
