//! Why a command could not do its work, and how that and other messages reach the person.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::listing::{Finding, Severity, printable};

#[derive(Debug)]
pub enum HostError {
    /// A file or option cannot be used; the text says which and why.
    Unusable(String),
    Listing(Vec<Finding>),
    /// Whoever was reading our output has seen enough.
    ClosedPipe,
}

impl HostError {
    pub fn about(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Unusable(format!("{}: {cause}", path.display()))
    }

    pub fn cannot(verb: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::Unusable(format!("cannot {verb} {}: {error}", path.display()))
    }

    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Unusable(format!("cannot write the output: {error}")),
        }
    }
}

/// Writes the error as one line, for a panel or an error 5.
impl fmt::Display for HostError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Unusable(message) => message.clone(),
            Self::Listing(findings) => {
                let mut errors = findings.iter().filter(|one| one.severity == Severity::Error);
                errors.next().map(Finding::to_string).unwrap_or_default()
            }
            Self::ClosedPipe => "the output is closed".into(),
        };
        formatter.write_str(&printable(&text))
    }
}

pub fn report(error: &HostError) {
    match error {
        HostError::Unusable(_) => warn(&format!("pc1211: {error}")),
        HostError::Listing(errors) => report_findings(errors),
        HostError::ClosedPipe => {}
    }
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Errors are shown with their place underlined, and all else in one line each.
pub fn report_findings(findings: &[Finding]) {
    let mut findings = findings.to_vec();
    Finding::take_summaries(&mut findings).iter().for_each(|line| warn(line));
    for finding in &findings {
        if finding.severity == Severity::Error {
            let _ = show_findings(std::slice::from_ref(finding), &mut io::stderr());
        } else {
            warn(&finding.brief());
        }
    }
}

pub fn show_findings(findings: &[Finding], out: &mut (impl Write + IsTerminal)) -> io::Result<()> {
    let renderer = if out.is_terminal() && super::wants_colour() {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    for Finding { severity, message, file, excerpt, .. } in findings {
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = Group::with_title(level.primary_title(printable(message)));
        let file = printable(file);
        let group = match excerpt {
            Some(excerpt) => title.element(
                Snippet::source(&*excerpt.text)
                    .path(file)
                    .line_start(excerpt.row.unwrap_or(1))
                    .annotation(AnnotationKind::Primary.span(excerpt.marked.clone())),
            ),
            None => title.element(Origin::path(file)),
        };
        writeln!(out, "{}\n", renderer.render(&[group]))?;
    }
    Ok(())
}
