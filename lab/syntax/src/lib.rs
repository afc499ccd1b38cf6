//! Haskell's lexer, layout, parser and fixity resolution.
//!
//! ```text
//! text --literate--> code --lexer--> tokens --parser, with layout--> AST --fixity--> operator trees
//! ```
//!
//! The last step needs the fixities of imported names, so the front end takes it.

pub mod ast;
mod extensions;
pub mod fixity;
mod lexer;
pub mod limits;
mod literate;
mod parser;
mod token;

use std::borrow::Cow;

use dictlab_source::{Diagnostic, Name, Span};

pub use extensions::{ALWAYS_ON, Extensions, check_extension};
pub use literate::blank_out_prose;
use parser::Parser;

#[derive(Clone, Copy, Default)]
pub struct ParseOptions<'a> {
    /// Extensions from `-X` or a package description. They apply before the file's own pragmas.
    pub extensions: &'a [String],
    /// For preprocessed text, which is never literate: maps a span of it to the original file.
    pub locate: Option<&'a dyn Fn(Span) -> Span>,
}

/// Parses one source file. A `file` that ends in `.lhs` is literate. Spans are offsets in `text`.
///
/// The parser recurses, [`limits::NESTING`] levels at most; leave it 64 MB of stack for that.
pub fn parse_module(file: Name, text: &str) -> Result<ast::Module, Vec<Diagnostic>> {
    parse_module_with(file, text, &ParseOptions::default())
}

/// As [`parse_module`], with default extensions or for preprocessed text.
pub fn parse_module_with(
    file: Name,
    text: &str,
    options: &ParseOptions,
) -> Result<ast::Module, Vec<Diagnostic>> {
    let code = code_of(file, text, options.locate.is_none()).map_err(|error| vec![error])?;
    let mut lexed = lexer::lex(file, &code, options.extensions).map_err(|mut error| {
        if let Some(locate) = options.locate {
            error.labels.iter_mut().for_each(|(span, _)| *span = locate(*span));
        }
        vec![error]
    })?;
    if let Some(locate) = options.locate {
        lexed.relocate(locate);
    }
    Parser::new(&code, &lexed).module()
}

/// Whether the default `extensions` or the pragmas at the head of `text` enable the C preprocessor.
pub fn enables_cpp(file: Name, text: &str, extensions: &[String]) -> bool {
    code_of(file, text, true)
        .is_ok_and(|code| lexer::read_extensions(file, &code, extensions).contains("CPP"))
}

/// Parses `NAME :: TYPE`. `file` is what messages call the text.
pub fn parse_signature(file: Name, text: &str) -> Result<ast::Signature, Vec<Diagnostic>> {
    lexer::lex(file, text, &["DataKinds".to_owned()])
        .and_then(|lexed| Parser::new(text, &lexed).lone_signature())
        .map_err(|error| vec![error])
}

fn code_of(file: Name, text: &str, may_be_literate: bool) -> Result<Cow<'_, str>, Diagnostic> {
    limits::check_file_size(&file, text.len() as u64)?;
    if may_be_literate && file.to_ascii_lowercase().ends_with(".lhs") {
        literate::blank_out_prose(file, text).map(Cow::Owned)
    } else {
        Ok(text.into())
    }
}
