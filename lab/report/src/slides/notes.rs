//! Finds the speaker's notes before the Markdown is parsed.
//!
//! Note [Notes never leak]
//! Without a blank line above it, CommonMark joins `Notes:` to the paragraph, list item or table row
//! before it, and without one below it, `---` underlines the notes as a heading. Either would project
//! them. So every spelling of the marker is first rewritten to a paragraph of its own:
//!
//! ```text
//!     - a point                  - a point
//!     **notes:** ask why    ==>
//!     ---                        Notes:
//!
//!                                ask why
//!
//!                                ---
//! ```

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

pub const NOTES_MARKER: &str = "Notes:";

#[derive(Default)]
pub struct NormalizedText {
    pub text: String,
    /// For each line of `text`: its byte offset, and its number in the original.
    lines: Vec<(usize, usize)>,
}

impl NormalizedText {
    /// See Note [Notes never leak].
    pub fn new(original: &str) -> NormalizedText {
        let original = original.trim_prefix('\u{feff}').replace("\r\n", "\n");
        let code_ranges = list_code_ranges(&original);
        let is_code = |offset: usize| {
            let index = code_ranges.partition_point(|range| range.end <= offset);
            code_ranges.get(index).is_some_and(|range| range.contains(&offset))
        };
        let mut normalized = NormalizedText::default();
        let (mut offset, mut is_in_notes) = (0, false);
        for (line, number) in original.split('\n').zip(1..) {
            if is_in_notes && is_slide_break(line) && !is_code(offset) {
                is_in_notes = false;
                normalized.push_lines(&["", line], number);
            } else if !is_in_notes
                && let Some((visible, notes)) = split_at_marker(line, |index| is_code(offset + index))
            {
                is_in_notes = true;
                normalized.push_lines(&[visible, "", NOTES_MARKER, "", notes], number);
            } else {
                normalized.push_lines(&[line], number);
            }
            offset += line.len() + 1;
        }
        normalized
    }

    /// The line of the original that holds the byte at `offset` of `text`.
    pub fn get_line_number(&self, offset: usize) -> usize {
        self.lines[self.lines.partition_point(|&(start, _)| start <= offset) - 1].1
    }

    fn push_lines(&mut self, lines: &[&str], number: usize) {
        for line in lines {
            self.lines.push((self.text.len(), number));
            self.text.extend([line, "\n"]);
        }
    }
}

/// Code spans and fenced blocks, in order. An indented `Notes:` is more likely a marker than code.
fn list_code_ranges(text: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
    };
    Parser::new(text).into_offset_iter().filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect()
}

fn is_slide_break(line: &str) -> bool {
    Parser::new(line).next() == Some(Event::Rule)
}

/// The text before and after a marker that begins the line or follows a sentence or a slot.
fn split_at_marker(line: &str, is_code: impl Fn(usize) -> bool) -> Option<(&str, &str)> {
    const EMPHASIS: [char; 2] = ['*', '_'];
    line.to_ascii_lowercase().match_indices("notes").find_map(|(index, word)| {
        let notes = line[index + word.len()..].trim_start_matches(EMPHASIS).strip_prefix(':')?;
        let notes = notes.trim_start_matches(EMPHASIS).trim_start();
        let visible = line[..index].trim_end_matches(EMPHASIS);
        if is_code(index) {
            None
        } else if visible.chars().all(|c| c.is_whitespace() || ">#-*+<!".contains(c)) {
            Some(("", notes))
        } else {
            let follows_sentence =
                visible.ends_with(' ') && visible.trim_end().ends_with(['.', '?', '!', '}']);
            (follows_sentence && line[index..].starts_with('N')).then_some((visible, notes))
        }
    })
}
