//! Names, places in source files, and errors as data.

use serde::{Deserialize, Serialize};

/// An interned string: `Copy`, compared by pointer, ordered by its text.
pub type Name = ustr::Ustr;

/// A range of bytes in a source file. The default span is no place: compiler-made code has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    /// The path as messages show it.
    pub file: Name,
    pub start: u32,
    pub end: u32,
    /// The line of `start`, from 1.
    pub line: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        if last.file == self.file { Span { end: last.end.max(self.end), ..self } } else { self }
    }

    pub fn is_known(self) -> bool {
        self.line != 0
    }
}

/// What the user should know of a program that compiles, such as that a pragma has no effect.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub span: Span,
    pub text: String,
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}: {}", self.span.file, self.span.line, self.text)
    }
}

/// A fault in the user's program: a title, places with a sentence each, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub title: String,
    /// The first is the place blamed.
    pub labels: Vec<(Span, String)>,
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn new(title: impl Into<String>) -> Self {
        Diagnostic { title: title.into(), labels: Vec::new(), hints: Vec::new() }
    }

    pub fn at(mut self, span: Span, label: impl Into<String>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }
}
