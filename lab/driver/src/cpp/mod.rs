//! The C preprocessor, in the traditional mode in which GHC runs it.
//!
//! ```text
//! #define TWICE(x) (x + x)
//! #if __GLASGOW_HASKELL__ >= 900     ==>
//! four = TWICE(2)                           four = (2 + 2)
//! #endif
//! ```
//!
//! The parser reads the output, and a [`SourceMap`] takes each token's span back to the file that
//! holds it. So errors, origins and source edits all refer to the text that the user wrote.

mod expression;
mod macros;
mod predefined;
mod source_map;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::{Path, PathBuf};

use dictlab_source::Diagnostic;
use dictlab_syntax::limits;

use crate::error::Error;
use crate::source_file::SourceFile;
use macros::{Macros, Piece, split_identifier};
pub(crate) use source_map::SourceMap;

const MAX_INCLUDE_DEPTH: usize = 100;
/// What opening a file costs against the expansion limit, beyond its length.
const INCLUDE_COST_BYTES: usize = 4_096;

/// The `-D` and `-I` options.
#[derive(Clone, Debug, Default)]
pub(crate) struct CppOptions {
    /// Each is `NAME` or `NAME=VALUE`.
    pub definitions: Vec<String>,
    pub include_directories: Vec<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct Preprocessed {
    pub text: String,
    pub source_map: SourceMap,
}

/// Gives `None` for a file that does not exist.
pub(crate) type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Option<SourceFile>, Error>;

/// Preprocesses `code`, which is the text of `source` with any literate prose blanked out.
/// The second result is the included files.
pub(crate) fn preprocess(
    source: &SourceFile,
    code: &str,
    options: &CppOptions,
    read_file: ReadFile,
) -> Result<(Preprocessed, Vec<SourceFile>), Error> {
    let mut macros = Macros::default();
    let command_line = options.definitions.iter().map(|definition| match definition.split_once('=') {
        Some((name, value)) => format!("{name} {value}"),
        None => format!("{definition} 1"),
    });
    for definition in predefined::list_definitions().into_iter().chain(command_line) {
        macros.define(&definition).map_err(|message| Error::Usage(format!("-D{definition}: {message}")))?;
    }
    let output = Preprocessed { text: String::new(), source_map: SourceMap::default() };
    let mut preprocessor = Preprocessor { options, read_file, macros, output, includes: Vec::new() };
    preprocessor.process_file(source, code, 0)?;
    Ok((preprocessor.output, preprocessor.includes))
}

struct Preprocessor<'a> {
    options: &'a CppOptions,
    read_file: ReadFile<'a>,
    macros: Macros,
    output: Preprocessed,
    includes: Vec<SourceFile>,
}

/// An `#if` whose `#endif` has not been reached.
struct Conditional {
    directive: Range<usize>,
    state: Branch,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Active,
    /// No branch has been taken, and a later one may be.
    Pending,
    /// A branch has been taken, or an enclosing conditional is inactive.
    Finished,
}

impl Preprocessor<'_> {
    fn process_file(&mut self, source: &SourceFile, code: &str, depth: usize) -> Result<(), Error> {
        let file_index = self.output.source_map.add_file(source);
        let mut conditionals: Vec<Conditional> = Vec::new();
        let mut offset = 0;
        while offset < code.len() {
            let rest = &code[offset..];
            let is_active = conditionals.last().is_none_or(|innermost| innermost.state == Branch::Active);
            let line = self.output.source_map.find_line(file_index, offset);
            self.macros.set_location(&source.path, line);
            let line_length = rest.split_inclusive('\n').next().map_or(0, str::len);
            let first_line = offset..offset + rest[..line_length].trim_end().len();
            let create_error = |message| create_error(source, first_line.clone(), message);
            if let Some((directive, length)) = read_directive(rest) {
                let (keyword, argument) = split_identifier(directive.trim());
                let argument = argument.trim();
                match keyword {
                    "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => self
                        .update_conditionals(
                            keyword,
                            argument,
                            first_line.clone(),
                            is_active,
                            &mut conditionals,
                        )
                        .map_err(create_error)?,
                    _ if !is_active => {}
                    "define" => self.macros.define(argument).map_err(create_error)?,
                    "undef" => self.macros.undefine(argument),
                    "error" => return Err(create_error(format!("#error {argument}"))),
                    "include" => self.include_file(source, argument, depth, &create_error)?,
                    _ => {}
                }
                offset += length;
            } else if is_active {
                offset += self.copy_line(file_index, rest, offset).map_err(create_error)?;
            } else {
                offset += line_length;
            }
        }
        self.append(file_index, code.len()..code.len(), "\n");
        match conditionals.pop() {
            Some(open) => {
                Err(create_error(source, open.directive, "this conditional has no `#endif`".into()))
            }
            None => Ok(()),
        }
    }

    /// Copies one line with its macros expanded, and returns the number of bytes read.
    /// A macro's arguments or a C comment may continue it over several lines.
    fn copy_line(&mut self, file_index: usize, text: &str, offset: usize) -> Result<usize, String> {
        let mut length = 0;
        while length < text.len() && !text[..length].ends_with('\n') {
            let Piece { length: piece_length, text: replacement } =
                self.macros.read_piece(&text[length..])?;
            self.append(file_index, offset + length..offset + length + piece_length, &replacement);
            length += piece_length;
            if self.output.text.len() as u64 > limits::FILE_BYTES {
                return Err(format!("preprocessing gives more than {} MiB", limits::FILE_BYTES >> 20));
            }
        }
        Ok(length)
    }

    fn append(&mut self, file_index: usize, original: Range<usize>, text: &str) {
        let start = self.output.text.len();
        self.output.source_map.add_segment(start..start + text.len(), file_index, original);
        self.output.text.push_str(text);
    }

    fn update_conditionals(
        &mut self,
        keyword: &str,
        argument: &str,
        directive: Range<usize>,
        is_active: bool,
        conditionals: &mut Vec<Conditional>,
    ) -> Result<(), String> {
        if keyword.starts_with("if") {
            let state = if is_active { Branch::Pending } else { Branch::Finished };
            conditionals.push(Conditional { directive, state, has_else: false });
        }
        let innermost =
            conditionals.last_mut().ok_or_else(|| format!("`#{keyword}` has no matching `#if`"))?;
        if keyword == "endif" {
            conditionals.pop();
            return Ok(());
        }
        if std::mem::replace(&mut innermost.has_else, keyword == "else") {
            return Err(format!("`#{keyword}` follows `#else`"));
        }
        if innermost.state != Branch::Pending {
            innermost.state = Branch::Finished;
        } else if match keyword {
            "else" => true,
            "ifdef" | "ifndef" => {
                self.macros.is_defined(split_identifier(argument).0) == (keyword == "ifdef")
            }
            _ => expression::evaluate(&self.macros.expand_condition(argument)?)? != 0,
        } {
            innermost.state = Branch::Active;
        }
        Ok(())
    }

    fn include_file(
        &mut self,
        includer: &SourceFile,
        argument: &str,
        depth: usize,
        create_error: &dyn Fn(String) -> Error,
    ) -> Result<(), Error> {
        if depth == MAX_INCLUDE_DEPTH {
            return Err(create_error(format!("`#include` is nested more than {MAX_INCLUDE_DEPTH} deep")));
        }
        let name = argument.strip_prefix(['"', '<']).and_then(|rest| Some(rest.split_once(['"', '>'])?.0));
        let name = name.ok_or_else(|| create_error("expected \"FILE\" or <FILE> after `#include`".into()))?;
        let beside_includer = Path::new(&includer.path).with_file_name(name);
        let in_directories = self.options.include_directories.iter().map(|directory| directory.join(name));
        for path in [beside_includer].into_iter().chain(in_directories) {
            if let Some(included) = (self.read_file)(&path)? {
                self.macros.charge_bytes(included.text.len() + INCLUDE_COST_BYTES).map_err(create_error)?;
                self.process_file(&included, &included.text, depth + 1)?;
                if self.includes.iter().all(|seen| seen.path != included.path) {
                    self.includes.push(included);
                }
                return Ok(());
            }
        }
        let missing = || create_error(format!("cannot find the included file `{name}`"));
        let definitions = predefined::find_header(name).ok_or_else(missing)?;
        definitions.iter().try_for_each(|definition| self.macros.define(definition)).map_err(create_error)
    }
}

/// If `text` starts with a directive: its text after `#`, with continuation lines joined and C comments
/// removed, and its length. Any other line that starts with `#`, such as `#-}`, is Haskell.
fn read_directive(text: &str) -> Option<(String, usize)> {
    const KEYWORDS: [&str; 13] = [
        "if", "ifdef", "ifndef", "elif", "else", "endif", "define", "undef", "include", "error", "warning",
        "pragma", "line",
    ];
    let mut rest = text.strip_prefix('#')?.trim_start_matches([' ', '\t']);
    let is_line_marker = rest.starts_with(|c: char| c.is_ascii_digit() || c == '\n' || c == '!');
    if !is_line_marker && !KEYWORDS.contains(&split_identifier(rest).0) {
        return None;
    }
    let (mut directive, mut is_quoted) = (String::new(), false);
    while let Some(first) = rest.chars().next() {
        if let Some(next_line) = rest.strip_prefix("\\\n") {
            rest = next_line;
        } else if !is_quoted && let Some(comment) = rest.strip_prefix("/*") {
            // A separator that `Macros::define` removes, so that `a/**/b` pastes two parameters.
            directive.push(macros::PASTE_MARKER);
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            rest = &rest[first.len_utf8()..];
            if first == '\n' {
                break;
            }
            is_quoted ^= first == '"';
            directive.push(first);
        }
    }
    Some((directive, text.len() - rest.len()))
}

fn create_error(source: &SourceFile, bytes: Range<usize>, message: String) -> Error {
    let diagnostic = Diagnostic::new(message).at(source.span(bytes), "");
    Error::Source { diagnostics: vec![diagnostic], sources: vec![source.clone()] }
}
