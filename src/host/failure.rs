//! Why a command could not do its work, and how that and other messages reach the person.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::listing::{Diagnostic, Severity, printable};

#[derive(Debug)]
pub enum Failure {
    /// A file or option cannot be used; the text says which and why.
    Unusable(String),
    Listing(Vec<Diagnostic>),
    /// Whoever was reading our output has seen enough.
    ClosedPipe,
}

impl Failure {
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

/// One line, for a panel or an error 5.
impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Unusable(message) => message.clone(),
            Self::Listing(diagnostics) => {
                let mut errors = diagnostics.iter().filter(|one| one.severity == Severity::Error);
                errors.next().map(Diagnostic::to_string).unwrap_or_default()
            }
            Self::ClosedPipe => "the output is closed".into(),
        };
        formatter.write_str(&printable(&text))
    }
}

pub fn report(failure: &Failure) {
    match failure {
        Failure::Unusable(_) => warn(&format!("pc1211: {failure}")),
        Failure::Listing(errors) => report_diagnostics(errors),
        Failure::ClosedPipe => {}
    }
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Errors are shown with their place underlined, and all else in one line each.
pub fn report_diagnostics(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        if diagnostic.severity == Severity::Error {
            let _ = show_diagnostics(std::slice::from_ref(diagnostic), &mut io::stderr());
        } else {
            warn(&diagnostic.brief());
        }
    }
}

pub fn show_diagnostics(
    diagnostics: &[Diagnostic],
    out: &mut (impl Write + IsTerminal),
) -> io::Result<()> {
    let renderer = if out.is_terminal() && super::wants_colour() {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    for Diagnostic { severity, message, file, excerpt } in diagnostics {
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let (title, file) =
            (Group::with_title(level.primary_title(printable(message))), printable(file));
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
