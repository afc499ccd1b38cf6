//! What can go wrong in the driver, and how it is shown.

use std::fmt;

use codespan_reporting::diagnostic::{Diagnostic as Report, Label, LabelStyle};
use codespan_reporting::files::{Files, SimpleFiles};
use codespan_reporting::term::{self, termcolor::Buffer};
use dictlab_source::{Diagnostic, Span};

pub use crate::source_file::SourceFile;

/// A longer line is named but not quoted.
const LONGEST_QUOTED_LINE: usize = 1_000;

#[derive(Clone)]
pub enum Error {
    /// Faults in the user's program.
    Source { diagnostics: Vec<Diagnostic>, sources: Vec<SourceFile> },
    /// The lab was asked for something that makes no sense.
    Usage(String),
    /// A missing linker, an unreadable file.
    Environment(String),
}

impl Error {
    /// The whole message. It starts with `error: ` and has no final newline.
    pub fn render(&self, colour: bool) -> String {
        match self {
            Error::Source { diagnostics, sources } => render(diagnostics, sources, colour),
            Error::Usage(message) | Error::Environment(message) => {
                render(&[Diagnostic::new(message)], &[], colour)
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The message, not every source file, so that a failed `unwrap` can be read.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

fn render(diagnostics: &[Diagnostic], sources: &[SourceFile], colour: bool) -> String {
    let sources: Vec<_> =
        sources.iter().flat_map(|source| [source].into_iter().chain(&source.includes)).collect();
    let mut files = SimpleFiles::new();
    for source in &sources {
        // A quoted line must not be able to send commands to the terminal.
        files.add(
            &source.path,
            source.text.replace(|c: char| c.is_ascii_control() && c != '\n' && c != '\t', " "),
        );
    }
    let mut buffer = if colour { Buffer::ansi() } else { Buffer::no_color() };
    for diagnostic in diagnostics {
        let mut report = Report::error().with_message(&diagnostic.title);
        for (span, label) in diagnostic.labels.iter().filter(|(span, _)| span.is_known()) {
            let file = sources.iter().position(|source| source.path == span.file.as_str());
            let style = if report.labels.is_empty() { LabelStyle::Primary } else { LabelStyle::Secondary };
            match file.filter(|&file| is_quotable(&sources[file].text, *span)) {
                Some(file) => {
                    let bytes = span.start as usize..span.end as usize;
                    report.labels.push(Label::new(style, file, bytes).with_message(label));
                }
                None => {
                    let place = file.and_then(|file| files.location(file, span.start as usize).ok());
                    let column = place.map_or(1, |place| place.column_number);
                    report
                        .notes
                        .push(format!("at {}:{}:{column} {label}", span.file, span.line).trim_end().into());
                }
            }
        }
        report.notes.extend(diagnostic.hints.iter().cloned());
        term::emit_to_write_style(&mut buffer, &term::Config::default(), &files, &report)
            .expect("every label lies in its file");
    }
    String::from_utf8_lossy(buffer.as_slice()).trim_end().to_owned()
}

fn is_quotable(text: &str, span: Span) -> bool {
    let (start, end) = (span.start as usize, span.end as usize);
    if text.get(start..end).is_none() {
        return false;
    }
    let from = text[..start].rfind('\n').unwrap_or(0);
    let to = text[end..].find('\n').map_or(text.len(), |newline| end + newline);
    text[from..to].lines().all(|line| line.len() <= LONGEST_QUOTED_LINE)
}
