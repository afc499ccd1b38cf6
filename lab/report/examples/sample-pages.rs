//! Writes each kind of page into a directory: from results files if any are given, and else from the
//! synthetic results that the tests in `tests/browser` expect.

#[path = "../tests/pages/sample.rs"]
mod sample;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs, slice};

use dictlab_report::{LECTURE, Lecture, SHORT_DECK, render_advice_page, report};
use dictlab_results::Results;

const LARGE_IMAGE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="4000"><circle cx="1500" cy="2000" r="1400"/></svg>"#;
const IMAGE_LECTURE: &str = "## A picture\n\n![A disc](large.svg)\n\nA sentence.\nNotes: secret\n";

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let output_directory = paths.next().ok_or("usage: sample-pages DIRECTORY [RESULTS.json...]")?;
    let files = paths.map(|path| Results::read(&path)).collect::<Result<Vec<_>, _>>()?;
    let render_deck =
        |text, runs: &[Results]| Lecture::parse(text, &output_directory).map(|lecture| lecture.render(runs));

    let pages = if files.is_empty() {
        fs::write(output_directory.join("large.svg"), LARGE_IMAGE)?;
        let small = sample::build_run(&["factorial", "horner", "merge-sort"], &sample::STRATEGIES[..3]);
        let hostile = sample::build_hostile_run();
        let pages = vec![
            ("small", report(slice::from_ref(&small)).html),
            ("large", report(&[sample::build_large_run()]).html),
            ("inlined", report(&[sample::build_inlined_run()]).html),
            ("hostile", report(&[hostile.clone(), small.clone()]).html),
            ("advice", render_advice_page(&sample::build_advice("mine"))),
            ("lecture", render_deck(LECTURE, &sample::build_lecture_runs())?),
            ("partial-lecture", render_deck(LECTURE, &[small])?),
            ("hostile-deck", render_deck(SHORT_DECK, &[hostile])?),
            ("image-deck", render_deck(IMAGE_LECTURE, &[])?),
        ];
        fs::remove_file(output_directory.join("large.svg"))?;
        pages
    } else {
        let advice = files.iter().flat_map(|file| &file.kernels).find_map(|kernel| kernel.advice.as_ref());
        let pages = [
            ("report", report(&files).html),
            ("lecture", render_deck(LECTURE, &files)?),
            ("short-deck", render_deck(SHORT_DECK, &files)?),
        ];
        pages.into_iter().chain(advice.map(|advice| ("advice", render_advice_page(advice)))).collect()
    };
    for (name, html) in pages {
        fs::write(output_directory.join(name).with_extension("html"), html)?;
    }
    Ok(())
}
