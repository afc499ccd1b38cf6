//! Blanks out the prose of a literate file, byte for byte, so that spans fit the original.
//!
//! ```text
//! The answer:
//!                  ==>
//! > main = print 42         main = print 42
//! ```

use dictlab_source::{Diagnostic, Name, Span};

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Blank,
    Prose,
    /// Code marked by `>`.
    BirdTrack,
    /// Code between `\begin{code}` and `\end{code}`.
    Block,
}

/// The code of a literate file, with its prose replaced by spaces.
pub fn blank_out_prose(file: Name, text: &str) -> Result<String, Diagnostic> {
    let body = text.trim_start_matches('\u{feff}');
    let mut code = String::from(&text[..text.len() - body.len()]);
    let mut open_block = None;
    let mut previous = Line::Blank;
    for (line, number) in body.split_inclusive('\n').zip(1..) {
        let start = code.len() as u32;
        let span = Span { file, start, end: start + line.trim_end().len() as u32, line: number };
        let kind = if open_block.is_some() {
            if line.starts_with("\\end{code}") {
                open_block = None;
                Line::Blank
            } else {
                Line::Block
            }
        } else if line.trim() == "\\begin{code}" {
            open_block = Some(span);
            Line::Blank
        } else if line.starts_with('>') {
            Line::BirdTrack
        } else if line.trim().is_empty() || line.starts_with('#') {
            Line::Blank
        } else {
            Line::Prose
        };
        if matches!((previous, kind), (Line::Prose, Line::BirdTrack) | (Line::BirdTrack, Line::Prose)) {
            return Err(Diagnostic::new("a line of code is next to a line of prose")
                .at(span, "")
                .hint("put a blank line between them, or start both with `>`"));
        }
        match kind {
            Line::Block => code.push_str(line),
            Line::BirdTrack => code.extend([" ", &line[1..]]),
            Line::Blank | Line::Prose => {
                code.extend(line.bytes().map(|b| if b == b'\n' { '\n' } else { ' ' }))
            }
        }
        previous = kind;
    }
    match open_block {
        Some(span) => {
            Err(Diagnostic::new("this block of code is never closed").at(span, "").hint("add `\\end{code}`"))
        }
        None => Ok(code),
    }
}
