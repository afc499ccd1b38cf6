//! What the error messages of all steps share.

use crate::types::MAX_TYPE_SIZE;
use dictlab_source::{Diagnostic, Span};

/// The most errors that one module reports.
pub const MAX_ERRORS: usize = 20;

/// `value`, unless there are errors.
pub fn unless_errors<T>(errors: &mut Vec<Diagnostic>, value: T) -> Result<T, Vec<Diagnostic>> {
    if errors.is_empty() { Ok(value) } else { Err(std::mem::take(errors)) }
}

/// "1 field", "2 fields".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn type_too_large(span: Span) -> Diagnostic {
    Diagnostic::new("a type here is too large")
        .at(span, format!("written out, it has more than {MAX_TYPE_SIZE} parts"))
        .hint("give a part of it a name with `data` or `newtype`")
}

pub fn reduction_too_long(span: Span) -> Diagnostic {
    use dictlab_core::{MAX_REDUCTION_DEPTH, MAX_REDUCTIONS};
    Diagnostic::new("the reduction of a type family here does not end within the limits")
        .at(span, format!("the limits are {MAX_REDUCTIONS} steps, a depth of {MAX_REDUCTION_DEPTH} and {MAX_TYPE_SIZE} parts"))
        .hint("an equation whose right-hand side is no smaller than its left can apply for ever")
}
