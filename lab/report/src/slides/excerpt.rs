//! Code cut down to what a slide can hold. Every cut is shown, with the number of lines in it.

use askama::Template;
use dictlab_results::{Line, Source};
use unicode_width::UnicodeWidthStr;

use crate::haskell::{Haskell, SourceLine};
use crate::{listing, prose};

/// The lines of generated code that fit on a slide in 18 pt type, above one line of text.
const MAX_LINES: usize = 15;
/// The same for Haskell, above two or three lines of text.
const MAX_SOURCE_LINES: usize = 13;
/// A line of Haskell wraps after this many characters.
const SOURCE_COLUMNS: usize = 76;

#[derive(Template)]
#[template(path = "excerpt.html")]
pub struct Excerpt {
    title: String,
    colour: String,
    lines: Vec<ExcerptLine>,
}

struct ExcerptLine {
    text: String,
    class: &'static str,
    mark: &'static str,
}

fn describe_gap(line_count: usize) -> String {
    format!("⋮ {}", prose::pluralize(line_count, "line"))
}

impl Excerpt {
    /// The cut keeps what is around the lines for whose index `is_focus` holds.
    pub fn new(title: String, colour: String, lines: &[Line], is_focus: impl Fn(usize) -> bool) -> Excerpt {
        let lines = lines.iter().enumerate().filter(|(_, line)| !line.text.trim().is_empty());
        let (lines, marked): (Vec<&Line>, Vec<bool>) =
            lines.map(|(index, line)| (line, is_focus(index))).unzip();
        let kept = select_lines(&marked);
        let mut shown = Vec::new();
        for run in Vec::from_iter(lines.iter().zip(kept)).chunk_by(|a, b| a.1 == b.1) {
            if run[0].1 || run.len() == 1 {
                shown.extend(run.iter().map(|(line, _)| ExcerptLine {
                    text: listing::get_text(line).into(),
                    class: listing::get_css_class(line.mark),
                    mark: line.mark.map_or("", |mark| mark.title()),
                }));
            } else {
                shown.push(ExcerptLine {
                    text: format!("  {}", describe_gap(run.len())),
                    class: "gap",
                    mark: "",
                });
            }
        }
        Excerpt { title, colour, lines: shown }
    }
}

/// Keeps the first line, then the marked lines, then those nearest to them, while they and the lines
/// that stand for the gaps fit.
fn select_lines(marked: &[bool]) -> Vec<bool> {
    let marks: Vec<usize> = (0..marked.len()).filter(|&index| marked[index]).take(MAX_LINES).collect();
    let distance = |index: usize| marks.iter().map(|mark| mark.abs_diff(index)).min().unwrap_or(index);
    let mut order = Vec::from_iter(0..marked.len());
    order.sort_by_key(|&index| (index != 0, distance(index)));

    let height = |kept: &[bool]| -> usize {
        kept.chunk_by(|a, b| a == b).map(|run| if run[0] { run.len() } else { 1 }).sum()
    };
    let mut kept = vec![false; marked.len()];
    for index in order {
        kept[index] = true;
        if height(&kept) > MAX_LINES {
            kept[index] = false;
            break;
        }
    }
    kept
}

/// A module, or if it is too long, the part of it that begins at the paragraph around `focus_line`.
pub fn cut_source(source: &Source, focus_line: Option<u32>) -> Haskell {
    let mut haskell = Haskell::new(&source.path, source.text.trim_end());
    let count_fitting = |lines: &[SourceLine], max_height: usize| {
        let heights = lines.iter().scan(0, |height, line| {
            let width: usize = line.tokens.iter().map(|(_, text)| text.width()).sum();
            *height += width.div_ceil(SOURCE_COLUMNS).max(1);
            Some(*height)
        });
        heights.take_while(|&height| height <= max_height).count()
    };
    let line_count = haskell.lines.len();
    if count_fitting(&haskell.lines, MAX_SOURCE_LINES) < line_count {
        let focus = (focus_line.unwrap_or(1) as usize).clamp(1, line_count) - 1;
        let blank_index = haskell.lines[..focus].iter().rposition(|line| line.tokens.is_empty());
        let start = blank_index.map_or(0, |index| index + 1).max(focus.saturating_sub(MAX_SOURCE_LINES / 3));
        let end = start + count_fitting(&haskell.lines[start..], MAX_SOURCE_LINES - 2).max(1);
        let make_gap = |count: usize| {
            (count > 0).then(|| SourceLine { number: 0, tokens: vec![("comment", describe_gap(count))] })
        };
        let window = haskell.lines[start..end].to_vec();
        haskell.lines = make_gap(start).into_iter().chain(window).chain(make_gap(line_count - end)).collect();
    }
    haskell
}

#[cfg(test)]
mod tests {
    use dictlab_results::Mark;

    use super::*;

    #[test]
    fn a_long_function_keeps_its_marks_and_accounts_for_the_rest() {
        let line = |index: usize| Line {
            text: format!("line {index}"),
            mark: [50, 90].contains(&index).then_some(Mark::MethodCall),
            place: None,
        };
        let excerpt =
            Excerpt::new(String::new(), String::new(), &Vec::from_iter((0..100).map(line)), |index| {
                [50, 90].contains(&index)
            });
        let count_represented = |line: &ExcerptLine| match line.class {
            "gap" => line.text.split_whitespace().nth(1).unwrap().parse().unwrap(),
            _ => 1,
        };
        assert!((MAX_LINES - 1..=MAX_LINES).contains(&excerpt.lines.len()));
        assert_eq!(excerpt.lines.iter().filter(|line| line.class == "call").count(), 2);
        assert_eq!(excerpt.lines.iter().map(count_represented).sum::<usize>(), 100);
    }
}
