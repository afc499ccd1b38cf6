//! The indentation-based format that `.cabal` and `cabal.project` files share.
//!
//! ```text
//! executable tally          Section { name: "executable", value: "tally", children: [
//!   main-is: Main.hs   ==>    Field { name: "main-is", value: "Main.hs" } ] }
//! ```

use std::iter::Peekable;
use std::path::Path;

use crate::{Error, SyntaxError};

const MAX_SECTION_DEPTH: usize = 100;

pub(crate) struct Entry {
    /// In lower case.
    pub name: String,
    /// A field's value with its continuation lines, or a section's arguments.
    pub value: String,
    /// `None` for a field.
    pub children: Option<Vec<Entry>>,
    pub line: usize,
}

impl Entry {
    pub fn create_error(&self, message: String) -> SyntaxError {
        SyntaxError { line: self.line, message }
    }
}

struct Line<'a> {
    number: usize,
    indentation: usize,
    text: &'a str,
}

pub(crate) fn read_entries(path: &Path) -> Result<Vec<Entry>, Error> {
    let bytes = std::fs::read(path).map_err(|source| Error::Read { path: path.to_owned(), source })?;
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .map(|(number, line)| Line {
            number,
            indentation: line.chars().take_while(|c| c.is_whitespace()).count(),
            text: line.trim(),
        })
        .filter(|line| !line.text.is_empty() && !line.text.starts_with("--"))
        .peekable();
    parse_block(&mut lines, 0, 0).map_err(|error| error.with_path(path))
}

fn parse_block<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    min_indentation: usize,
    depth: usize,
) -> Result<Vec<Entry>, SyntaxError> {
    let mut entries = Vec::new();
    while let Some(line) = lines.next_if(|line| line.indentation >= min_indentation) {
        let create_error = |message: String| SyntaxError { line: line.number, message };
        let name_end = line.text.find(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        let (name, rest) = line.text.split_at(name_end.unwrap_or(line.text.len()));
        let (value, children) = if let Some(value) = rest.trim_start().strip_prefix(':') {
            let mut value = value.to_owned();
            while let Some(continuation) = lines.next_if(|next| next.indentation > line.indentation) {
                value.extend(["\n", continuation.text]);
            }
            (value, None)
        } else if line.text.starts_with(['{', '}']) || line.text.ends_with('{') {
            return Err(create_error("sections in braces are not supported; use indentation".into()));
        } else if name.is_empty() {
            return Err(create_error(format!("expected a field or a section, but found `{}`", line.text)));
        } else if depth == MAX_SECTION_DEPTH {
            return Err(create_error(format!("sections are nested more than {MAX_SECTION_DEPTH} deep")));
        } else {
            let arguments = rest.split_once(" --").map_or(rest, |(arguments, _comment)| arguments);
            (arguments.to_owned(), Some(parse_block(lines, line.indentation + 1, depth + 1)?))
        };
        entries.push(Entry {
            name: name.to_lowercase(),
            value: value.trim().into(),
            children,
            line: line.number,
        });
    }
    Ok(entries)
}

/// The items of a list that commas or white space separate. Double quotes protect both.
pub(crate) fn split_list(value: &str) -> Vec<String> {
    split_unquoted(value, |c| c == ',' || c.is_whitespace())
}

/// Command-line options, which may contain commas.
pub(crate) fn split_options(value: &str) -> Vec<String> {
    split_unquoted(value, char::is_whitespace)
}

fn split_unquoted(value: &str, is_separator: impl Fn(char) -> bool) -> Vec<String> {
    let mut is_quoted = false;
    let items = value.split(|c| {
        is_quoted ^= c == '"';
        !is_quoted && is_separator(c)
    });
    let unquote = |item: &str| item.strip_circumfix('"', '"').unwrap_or(item).replace("\\\"", "\"");
    items.filter(|item| !item.is_empty()).map(unquote).collect()
}
