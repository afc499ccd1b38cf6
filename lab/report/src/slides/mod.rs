//! A lecture in Markdown, as slides.
//!
//! ```text
//! ## A slide's heading
//!
//! In text, a slot gives words: dict {{compare factorial dict}}.
//!
//! +++                             hides the rest of the column until the next key press
//!
//! |||                             begins the next column
//!
//! {{asm factorial dict}}          alone in a paragraph, a slot may give code, a chart or a table
//!
//! Notes: the rest is for the speaker.
//!
//! ---                             begins the next slide
//! ```
//!
//! A lecture is parsed without results, so that its errors and its requirements are known before
//! anything is measured.

mod excerpt;
mod fill;
mod image;
mod notes;
mod parse;
mod render;
mod requirements;
mod slot;

use std::path::Path;

use dictlab_results::{Results, merge};

use parse::Slide;
pub use requirements::{KernelRequirements, Namespace, Requirements};
use slot::Slot;

/// An error in a lecture's text.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct LectureError {
    pub line: usize,
    pub message: String,
}

/// A parsed lecture, with its images embedded and its slots unfilled.
#[derive(Debug)]
pub struct Lecture {
    slides: Vec<Slide>,
}

impl Lecture {
    /// Parses `text`, and reads its images from paths relative to `image_directory`.
    pub fn parse(text: &str, image_directory: &Path) -> Result<Lecture, LectureError> {
        Ok(Lecture { slides: parse::parse_slides(text, image_directory)? })
    }

    /// What has to be measured to fill every slot.
    pub fn list_requirements(&self) -> Requirements {
        requirements::collect_requirements(self.iter_slots())
    }

    /// Checks each kernel, strategy, module and function that a slot names. `list_names` returns the
    /// valid names of a namespace, or `None` to skip that namespace. It is called once for each.
    pub fn check_names(
        &self,
        list_names: impl FnMut(Namespace) -> Option<Vec<String>>,
    ) -> Result<(), LectureError> {
        requirements::check_names(self.iter_slots(), list_names)
    }

    /// One self-contained page of slides. A slot whose figure is not in `files` says so on its slide.
    pub fn render(&self, files: &[Results]) -> String {
        render::render_deck(&self.slides, &merge(files.to_vec()))
    }

    fn iter_slots(&self) -> impl Iterator<Item = &Slot> {
        self.slides.iter().flat_map(Slide::iter_slots)
    }
}
