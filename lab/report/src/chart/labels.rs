//! Measures, wraps and truncates a chart's text. See Note [Text without fonts].

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::FONT_PIXELS;

const ELLIPSIS: char = '…';

pub fn estimate_text_width(text: &str) -> i32 {
    let broad_count = text.chars().filter(|c| c.is_uppercase() || "mw%@×…".contains(*c)).count();
    ((text.width() as f64 * 0.62 + broad_count as f64 * 0.36) * FONT_PIXELS).ceil() as i32
}

/// Without the characters that XML forbids.
fn sanitize(text: &str) -> String {
    text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect()
}

/// Breaks `text` into lines no wider than `max_width` pixels.
pub fn wrap_text(text: &str, max_width: i32) -> Vec<String> {
    let text = sanitize(text);
    let max_columns = (f64::from(max_width) / (0.62 * FONT_PIXELS)) as usize;
    let candidates = (1..=max_columns).rev().map(|column_count| textwrap::wrap(&text, column_count));
    let mut fitting =
        candidates.filter(|lines| lines.iter().all(|line| estimate_text_width(line) <= max_width));
    fitting.next().unwrap_or_default().into_iter().map(String::from).collect()
}

/// Truncates each of `names` to `max_width` pixels, so that distinct names get distinct labels.
pub fn truncate_names(names: &[String], max_width: i32) -> Vec<String> {
    let names: Vec<Vec<char>> = names.iter().map(|name| sanitize(name).chars().collect()).collect();
    let mut owners: BTreeMap<String, &[char]> = BTreeMap::new();
    let mut labels = Vec::new();
    for name in &names {
        let get_prefix_length =
            |other: &Vec<char>| name.iter().zip(other).take_while(|(a, b)| a == b).count();
        let shared_length = names.iter().filter(|other| *other != name).map(get_prefix_length).max();
        // Names that differ in two distant places can still collide, and are then numbered.
        for number in 1.. {
            let suffix = if number == 1 { String::new() } else { format!(" #{number}") };
            let label = truncate(name, shared_length.unwrap_or(0), max_width - estimate_text_width(&suffix))
                + &suffix;
            if *owners.entry(label.clone()).or_insert(name) == name {
                labels.push(label);
                break;
            }
        }
    }
    labels
}

/// Keeps the start of `name` and the character at `distinct_index`, where it differs from other names.
fn truncate(name: &[char], distinct_index: usize, max_width: i32) -> String {
    let cut_to = |length: usize| -> String {
        if length >= name.len() {
            return name.iter().collect();
        }
        if distinct_index < length {
            return name[..length].iter().chain([&ELLIPSIS]).collect();
        }
        let (head_length, window_length) = (length / 2, length - length / 2);
        let end = name.len().min(distinct_index + window_length.div_ceil(2));
        let window = name[end - window_length..end].iter().chain((end < name.len()).then_some(&ELLIPSIS));
        name[..head_length].iter().chain([&ELLIPSIS]).chain(window).collect()
    };
    let mut candidates = (1..=name.len().min(max_width.max(0) as usize)).rev().map(cut_to);
    candidates.find(|label| estimate_text_width(label) <= max_width).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn truncation_keeps_the_part_that_differs() {
        let names = ["short", "a-very-long-kernel-name-for-int", "a-very-long-kernel-name-for-double"];
        let labels = truncate_names(&names.map(String::from), 170);
        assert_eq!(labels, ["short", "a-very-lo…e-for-int", "a-very-l…for-doubl…"]);
    }

    #[test]
    fn distinct_names_get_distinct_labels_and_equal_names_equal_ones() {
        let padding = "x".repeat(30);
        let names = [("a", 1), ("a", 2), ("b", 1), ("b", 2), ("a", 1)]
            .map(|(middle, last)| format!("{padding}{middle}{padding}{last}"));
        let labels = truncate_names(&names, 120);
        assert_eq!(std::collections::BTreeSet::from_iter(&labels).len(), 4, "{labels:?}");
        assert_eq!(labels[0], labels[4]);
        assert!(labels.iter().all(|label| estimate_text_width(label) <= 121), "{labels:?}");
    }
}
