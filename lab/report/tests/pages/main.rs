//! What the pages say. How they look and behave is tested in `tests/browser`.

mod advice;
mod report;
mod sample;
mod slides;

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "missing: {part}");
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "present: {part}");
}
