//! The Haskell beside the code of any two strategies. `assets/code-view.js` fills the panes.
//!
//! Note [Packed listings]
//! Listings are most of a results file, and a reader opens few of them. So each kernel's go into the
//! page as JSON, deflated and in base64, and are unpacked when the kernel is opened. That keeps the page
//! small enough to mail, and leaves no character in it that could end an element.

use std::collections::BTreeMap;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use dictlab_results::{Kernel, Line, Listing, Place, Role, Row};
use serde::Serialize;

use crate::haskell::Haskell;
use crate::inlining::{InlineSite, SourceMap};
use crate::listing::{self, Stage};
use crate::palette::Palette;

#[derive(Template)]
#[template(path = "code-view.html")]
pub struct CodeView {
    sources: Vec<Haskell>,
    /// `None` if the results have no listings.
    packed: Option<String>,
}

// The types below are repeated for the script in `assets/code-view.js`.

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Packed<'a> {
    initial_definition: &'a str,
    stages: [&'static str; 3],
    strategies: Vec<PackedStrategy<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PackedStrategy<'a> {
    name: &'a str,
    colour: String,
    functions: Vec<PackedFunction<'a>>,
    /// For each stage, the definitions that have no function of their own in it.
    inline_sites: [BTreeMap<&'a str, InlineSite>; 3],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PackedFunction<'a> {
    symbol: &'a str,
    definition: &'a str,
    is_library: bool,
    bytes: Option<u64>,
    origin: Origin,
    stages: [Vec<PackedLine<'a>>; 3],
}

/// The index of one of the kernel's sources, and a line in it.
type Origin = Option<(usize, u32)>;

/// Text, CSS class, the title of its mark, and origin.
type PackedLine<'a> = (&'a str, &'static str, &'static str, Origin);

impl CodeView {
    pub fn new(kernel: &Kernel, rows: &[&Row], palette: &Palette) -> CodeView {
        let sources = kernel.sources.iter().map(|source| Haskell::new(&source.path, &source.text)).collect();
        // The view opens on the first two strategies.
        let definition =
            listing::find_hottest_definition(kernel, rows, &kernel.code[..kernel.code.len().min(2)]);
        CodeView { sources, packed: definition.map(|definition| pack(kernel, definition, rows, palette)) }
    }
}

fn pack<'a>(kernel: &'a Kernel, initial_definition: &str, rows: &[&Row], palette: &Palette) -> String {
    let locate = |place: &Option<Place>| {
        let place = place.as_ref()?;
        Some((kernel.sources.iter().position(|source| source.path == place.file)?, place.line))
    };
    let pack_line = |line: &'a Line| {
        let mark_title = line.mark.map_or("", |mark| mark.title());
        (listing::get_text(line), listing::get_css_class(line.mark), mark_title, locate(&line.place))
    };
    let source_map = SourceMap::new(kernel);
    let strategies = kernel.code.iter().map(|code| {
        let functions =
            rows.iter().filter(|row| row.strategy == code.strategy).flat_map(|row| &row.build.functions);
        let sizes = BTreeMap::from_iter(functions.map(|function| (&function.name, function.bytes)));
        let pack_function = |listing: &'a Listing| PackedFunction {
            symbol: &listing.name,
            definition: &listing.source_name,
            is_library: listing.role == Role::Library,
            bytes: sizes.get(&listing.name).copied(),
            origin: locate(&listing.place),
            stages: Stage::ALL.map(|stage| stage.get_lines(listing).iter().map(pack_line).collect()),
        };
        PackedStrategy {
            name: &code.strategy,
            colour: palette.get_style(&code.strategy).to_css(),
            functions: code.functions.iter().map(pack_function).collect(),
            inline_sites: Stage::ALL.map(|stage| source_map.find_inline_sites(code, stage)),
        }
    });
    let packed = Packed {
        initial_definition,
        stages: Stage::ALL.map(Stage::get_title),
        strategies: strategies.collect(),
    };
    let json = serde_json::to_vec(&packed).expect("listings hold only strings, numbers and lists");
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 6))
}
