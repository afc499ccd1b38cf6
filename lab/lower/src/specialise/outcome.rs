//! What the specialiser reports.

use dictlab_core::{Name, Span};
use std::fmt;

/// A call where a known dictionary is still passed at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fallback {
    pub function: String,
    pub reason: String,
    pub span: Span,
}

/// The rewrite rule that a SPECIALIZE pragma makes.
#[derive(Clone, Debug)]
pub struct Rule {
    pub text: String,
    pub copy: Name,
    pub span: Span,
    /// The calls that it rewrote.
    pub fired: Vec<Span>,
}

#[derive(Clone, Debug, Default)]
pub struct Specialised {
    pub fallbacks: Vec<Fallback>,
    pub rules: Vec<Rule>,
    pub survey: super::Survey,
}

/// As comments, to stand above a dump.
impl fmt::Display for Specialised {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let show_location = |span: &Span| {
            if span.is_known() { format!("{}:{}", span.file, span.line) } else { "generated code".into() }
        };
        for Rule { text, span, fired, .. } in &self.rules {
            writeln!(out, "-- rule from {}: {text}", show_location(span))?;
            fired.iter().try_for_each(|call| writeln!(out, "--   fired at {}", show_location(call)))?;
            if fired.is_empty() {
                writeln!(out, "--   never fired")?;
            }
        }
        for Fallback { function, reason, span, .. } in &self.fallbacks {
            writeln!(out, "-- {function} keeps its dictionary at {}: {reason}", show_location(span))?;
        }
        if self.rules.is_empty() && self.fallbacks.is_empty() { Ok(()) } else { writeln!(out) }
    }
}
