//! A file of the user's program, and how it is preprocessed and parsed.

use std::path::Path;
use std::sync::Arc;

use dictlab_source::{Diagnostic, Name, Span};
use dictlab_syntax::{ParseOptions, ast};

use crate::cpp::{CppOptions, Preprocessed, ReadFile, preprocess};
use crate::error::Error;

/// Stands for a byte that is not UTF-8. It is a control character, so the lexer accepts it only in a
/// comment, as GHC accepts the byte.
pub(crate) const INVALID_BYTE: &str = "\u{1a}";

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As in `Span::file`.
    pub path: String,
    /// Empty for a file that holds no module, or did not parse.
    pub module: Name,
    /// As the user wrote it, before any preprocessing. Spans are offsets in it.
    pub text: String,
    /// The extensions that `-X` and the package description enable for it.
    pub extensions: Vec<String>,
    /// The files that it names in `#include`, directly or not.
    pub includes: Vec<SourceFile>,
    preprocessed: Option<Arc<Preprocessed>>,
}

impl SourceFile {
    pub(crate) fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        SourceFile {
            path: path.into(),
            module: Name::default(),
            text: text.into(),
            extensions: Vec::new(),
            includes: Vec::new(),
            preprocessed: None,
        }
    }

    pub(crate) fn span(&self, bytes: std::ops::Range<usize>) -> Span {
        let line = 1 + self.text.bytes().take(bytes.start).filter(|&byte| byte == b'\n').count();
        Span {
            file: self.path.as_str().into(),
            start: bytes.start as u32,
            end: bytes.end as u32,
            line: line as u32,
        }
    }

    /// Parses the file with its default extensions, after preprocessing if it uses CPP.
    pub fn parse(&self) -> Result<ast::Module, Vec<Diagnostic>> {
        self.parse_text()
            .map_err(|errors| errors.into_iter().map(|error| self.explain_encoding(error)).collect())
    }

    /// Replaces an error at a byte that is not UTF-8 with one that says so.
    fn explain_encoding(&self, error: Diagnostic) -> Diagnostic {
        let Some(&(span, _)) = error.labels.first().filter(|(span, _)| span.file.as_str() == self.path)
        else {
            return error;
        };
        let rest = self.text.get(span.start as usize..).unwrap_or_default();
        if !rest.trim_start_matches('\'').starts_with(INVALID_BYTE) {
            return error;
        }
        Diagnostic::new(format!("{} is not UTF-8 text", self.path))
            .at(span, "a byte that is not, outside a comment")
            .hint("if it is text in another encoding, save it as UTF-8")
    }

    fn parse_text(&self) -> Result<ast::Module, Vec<Diagnostic>> {
        let (file, extensions) = (self.path.as_str().into(), &self.extensions);
        let Some(Preprocessed { text, source_map }) = self.preprocessed.as_deref() else {
            return dictlab_syntax::parse_module_with(
                file,
                &self.text,
                &ParseOptions { extensions, locate: None },
            );
        };
        let locate = |span| source_map.locate_span(span);
        dictlab_syntax::parse_module_with(file, text, &ParseOptions { extensions, locate: Some(&locate) })
    }

    /// Runs the C preprocessor if the file or its default extensions ask for it.
    pub(crate) fn preprocess(&mut self, options: &CppOptions, read_file: ReadFile) -> Result<(), Error> {
        if dictlab_syntax::enables_cpp(self.path.as_str().into(), &self.text, &self.extensions) {
            let (preprocessed, includes) = preprocess(self, &self.extract_code()?, options, read_file)?;
            (self.preprocessed, self.includes) = (Some(Arc::new(preprocessed)), includes);
        }
        Ok(())
    }

    /// The text with literate prose blanked out, and preprocessor directives kept.
    fn extract_code(&self) -> Result<String, Error> {
        if !Path::new(&self.path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lhs")) {
            return Ok(self.text.clone());
        }
        let code =
            dictlab_syntax::blank_out_prose(self.path.as_str().into(), &self.text).map_err(|diagnostic| {
                Error::Source { diagnostics: vec![diagnostic], sources: vec![self.clone()] }
            })?;
        let lines = self.text.split_inclusive('\n').zip(code.split_inclusive('\n'));
        Ok(lines
            .map(|(original, blanked)| if original.starts_with('#') { original } else { blanked })
            .collect())
    }
}
