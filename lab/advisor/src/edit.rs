//! Edits to Haskell source that keep its layout, line endings, byte order mark and bird tracks.
//!
//! ```text
//! total :: Num a => [a] -> a           total :: Num a => [a] -> a
//! total [] = 0                 ==>     {-# SPECIALIZE total :: [Int] -> Int #-}
//!                                      total [] = 0
//! ```
//!
//! The source is bytes, since GHC accepts invalid UTF-8 in comments.

use bstr::ByteSlice;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The same in a file with or without a byte order mark or carriage returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// The byte offset in the line.
    pub column: u32,
}

impl Position {
    /// Searches `source` from its start.
    pub fn from_offset(source: &[u8], offset: usize) -> Position {
        let before = source[..offset].strip_prefix(BYTE_ORDER_MARK).unwrap_or(&source[..offset]);
        let line_start = before.rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        Position {
            line: before.find_iter("\n").count() as u32 + 1,
            column: (before.len() - line_start) as u32,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextEdit {
    /// Puts a one-line declaration before the declaration at `position`, which keeps its column.
    Insert { position: Position, text: String },
    /// Replaces a range by spaces, so that the layout after it is unchanged.
    Blank { start: Position, end: Position },
    /// Replaces a range within one line.
    Replace { start: Position, end: Position, text: String },
    /// Adds lines at the end of the file.
    Append { text: String },
}

/// Where a line of an edited file came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineOrigin {
    /// The line of the original; for an inserted line, the line that it precedes.
    pub line: u32,
    /// The index of the edit that inserted it.
    pub edit_index: Option<usize>,
}

/// Insertions at one position keep their order in `edits`.
pub fn apply_edits(source: &[u8], edits: &[&TextEdit]) -> Vec<u8> {
    let body = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let line_starts: Vec<usize> =
        [0].into_iter().chain(body.find_iter("\n").map(|index| index + 1)).collect();
    let get_offset = |position: &Position| line_starts[position.line as usize - 1] + position.column as usize;

    let mut splices: Vec<(usize, usize, Vec<u8>)> = Vec::new();
    for edit in edits {
        splices.push(match edit {
            TextEdit::Insert { position, text } => {
                let offset = get_offset(position);
                (offset, offset, format_insertion(body, offset, position.column as usize, text))
            }
            TextEdit::Blank { start, end } => {
                let (start, end) = (get_offset(start), get_offset(end));
                (start, end, replace_with_spaces(&body[start..end], false))
            }
            TextEdit::Replace { start, end, text } => {
                (get_offset(start), get_offset(end), text.clone().into())
            }
            TextEdit::Append { text } => {
                let separator = if body.is_empty() || body.ends_with(b"\n") { "" } else { "\n" };
                let lines =
                    format!("{separator}{text}\n").replace('\n', detect_line_ending(body, body.len()));
                (body.len(), body.len(), lines.into())
            }
        });
    }
    splices.sort_by_key(|(start, end, _)| (*start, *end));

    let (mut edited, mut copied) = (source[..source.len() - body.len()].to_vec(), 0);
    for (start, end, replacement) in splices {
        // Two blanked ranges may overlap.
        let overlap = copied.max(start) - start;
        edited.extend(&body[copied.min(start)..start]);
        edited.extend(replacement.iter().skip(overlap));
        copied = copied.max(end);
    }
    edited.extend(&body[copied..]);
    edited
}

/// The origin of `edited_line` of a file to which `edits` were applied.
pub fn trace_line(edits: &[&TextEdit], edited_line: u32) -> LineOrigin {
    let insertions = edits.iter().enumerate().filter_map(|(index, edit)| match edit {
        TextEdit::Insert { position, .. } => Some((*position, index)),
        _ => None,
    });
    let mut insertions: Vec<_> = insertions.collect();
    insertions.sort();
    let mut line = edited_line;
    for (position, index) in insertions {
        if line == position.line {
            return LineOrigin { line, edit_index: Some(index) };
        }
        line -= u32::from(line > position.line);
    }
    LineOrigin { line, edit_index: None }
}

/// `text`, then a new line that is indented to `column`.
fn format_insertion(body: &[u8], offset: usize, column: usize, text: &str) -> Vec<u8> {
    let has_braces = matches!(body[..offset].trim_ascii_end().last(), Some(b';' | b'{'));
    let mut insertion =
        format!("{text}{}{}", if has_braces { ";" } else { "" }, detect_line_ending(body, offset))
            .into_bytes();
    insertion.extend(replace_with_spaces(&body[offset - column..offset], true));
    insertion
}

/// That of the line at `offset`, or of the line before if it is the last and has none.
fn detect_line_ending(body: &[u8], offset: usize) -> &'static str {
    let newline =
        body[offset..].find_byte(b'\n').map(|index| offset + index).or_else(|| body.rfind_byte(b'\n'));
    if newline.is_some_and(|index| body[..index].ends_with(b"\r")) { "\r\n" } else { "\n" }
}

/// Keeps white space and bird tracks.
fn replace_with_spaces(text: &[u8], starts_line: bool) -> Vec<u8> {
    let mut is_line_start = starts_line;
    let characters = text.chars().map(|character| {
        let is_kept = character.is_ascii_whitespace() || (is_line_start && character == '>');
        is_line_start = character == '\n';
        if is_kept { character as u8 } else { b' ' }
    });
    characters.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn locate(source: &[u8], needle: &str) -> Position {
        Position::from_offset(source, source.find(needle).unwrap())
    }

    fn insert_before_f(source: &str) -> String {
        let edit = TextEdit::Insert { position: locate(source.as_bytes(), "f x"), text: "{-# P #-}".into() };
        String::from_utf8(apply_edits(source.as_bytes(), &[&edit])).unwrap()
    }

    #[test]
    fn insertion_keeps_the_layout() {
        assert_eq!(insert_before_f("-- f\nf x = 1"), "-- f\n{-# P #-}\nf x = 1");
        assert_eq!(insert_before_f("g = 1\n\tf x = 1\n"), "g = 1\n\t{-# P #-}\n\tf x = 1\n");
        assert_eq!(insert_before_f("Prose.\n\n> f x = 1\n"), "Prose.\n\n> {-# P #-}\n> f x = 1\n");
        assert_eq!(insert_before_f("{ é = 1; f x = 1 }"), "{ é = 1; {-# P #-};\n         f x = 1 }");
    }

    #[test]
    fn insertion_keeps_the_byte_order_mark_and_line_endings() {
        assert_eq!(insert_before_f("\u{feff}f x = 1\r\n"), "\u{feff}{-# P #-}\r\nf x = 1\r\n");
        assert_eq!(insert_before_f("g = 1\nf x = 1\r\nh = 2"), "g = 1\n{-# P #-}\r\nf x = 1\r\nh = 2");
        assert_eq!(insert_before_f("g = 1\r\nf x = 1"), "g = 1\r\n{-# P #-}\r\nf x = 1");
    }

    #[test]
    fn edits_combine_and_keep_invalid_utf8() {
        let source = b"-- caf\xe9\r\n> {-# A\r\n>  B #-} g\r\n> old";
        let blank = TextEdit::Blank { start: locate(source, "{-#"), end: locate(source, " g") };
        let insert = TextEdit::Insert { position: locate(source, "{-#"), text: "P".into() };
        let end = Position { line: 4, column: 5 };
        let replace = TextEdit::Replace { start: locate(source, "old"), end, text: "new".into() };
        let append = TextEdit::Append { text: "x\ny".into() };
        assert_eq!(
            apply_edits(source, &[&append, &blank, &blank, &replace, &insert]).as_bstr(),
            b"-- caf\xe9\r\n> P\r\n>      \r\n>        g\r\n> new\r\nx\r\ny\r\n".as_bstr()
        );
    }

    #[test]
    fn traces_edited_lines_to_the_original() {
        let create = |line| TextEdit::Insert { position: Position { line, column: 0 }, text: "P".into() };
        let edits = [&create(3), &create(2), &create(2)];
        let origins =
            (1..=7).map(|line| trace_line(&edits, line)).map(|origin| (origin.line, origin.edit_index));
        let expected = [(1, None), (2, Some(1)), (2, Some(2)), (2, None), (3, Some(0)), (3, None), (4, None)];
        assert_eq!(Vec::from_iter(origins), expected);
    }
}
