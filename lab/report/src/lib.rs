//! Charts, reports and slides, made from results alone.
//!
//! Nothing here reads a clock, or any file but a lecture's images, so the same results give the same
//! bytes anywhere.
//!
//! ```text
//! results files -> runs -> prose, tables, figures -> page    (index.html, Markdown, SVG files)
//!                                                 -> slides  (a lecture's slots, filled in)
//! ```

mod advice;
mod assets;
mod block;
mod chart;
mod figures;
mod haskell;
mod inlining;
mod listing;
mod page;
mod palette;
mod prose;
mod runs;
mod slides;
mod table;
mod tables;
mod tradeoff;

use std::path::Path;

use dictlab_results::advice::Advice;
use dictlab_results::{Results, merge};

pub use slides::{KernelRequirements, Lecture, LectureError, Namespace, Requirements};

/// The lecture that follows factorial, as Markdown with slots.
pub const LECTURE: &str = include_str!("../lectures/lecture.md");

/// A short deck on the first kernel in the results.
pub const SHORT_DECK: &str = include_str!("../lectures/short.md");

#[derive(Clone, Debug)]
pub struct Report {
    /// One self-contained page.
    pub html: String,
    /// The tables of time and size, for a pull request.
    pub markdown: String,
    /// Every chart on the page, each a complete SVG file.
    pub charts: Vec<Chart>,
}

#[derive(Clone, Debug)]
pub struct Chart {
    /// Unique in a report, and safe as the stem of a file name.
    pub name: String,
    pub svg: String,
}

/// The report on one or several results files. Files that [`merge`] cannot join are shown apart.
pub fn report(files: &[Results]) -> Report {
    page::render_report(&merge(files.to_vec()))
}

/// One self-contained page on the advice for one program.
pub fn render_advice_page(advice: &Advice) -> String {
    advice::render_page(advice)
}

/// The built-in deck that `files` were measured for: [`LECTURE`] if they hold every bundled kernel that
/// it names, and [`SHORT_DECK`] if not.
pub fn select_deck(files: &[Results]) -> &'static str {
    let lecture = Lecture::parse(LECTURE, Path::new("")).expect("the built-in lecture is valid");
    let is_measured =
        |name: &str| files.iter().any(|file| file.kernel(name).is_some_and(|kernel| kernel.bundled));
    if lecture.list_requirements().kernels.iter().all(|kernel| is_measured(&kernel.name)) {
        LECTURE
    } else {
        SHORT_DECK
    }
}
