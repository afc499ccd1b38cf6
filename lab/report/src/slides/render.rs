//! Parsed slides and results, as one page.

use askama::Template;
use dictlab_results::Results;
use pulldown_cmark::{Event, html};

use super::fill::SlotFiller;
use super::parse::{Node, Separator, Slide};
use super::slot::SlotKind;
use crate::assets::{self, PageAssets};
use crate::block::Block;
use crate::chart::Canvas;

/// `slides.css` scales a chart by 24/13, so that its text is 18 pt and this width fills a slide. The
/// height leaves space for a heading, a caption and a sentence of two lines.
const SLIDE_CANVAS: Canvas = Canvas { width: 640, max_height: 232 };
const COLUMN_GAP: u32 = 20;
const MIN_CHART_WIDTH: u32 = 300;

const UNMEASURED_HTML: &str = "<span class=\"unmeasured\">[not measured]</span>";

#[derive(Template)]
#[template(path = "slides.html")]
struct DeckView {
    title: String,
    slides: Vec<SlideView>,
    assets: PageAssets,
}

/// The strings are HTML.
struct SlideView {
    is_title: bool,
    heading: String,
    /// For each column, the part before its first pause and the part after each pause.
    columns: Vec<Vec<String>>,
    notes: String,
}

pub fn render_deck(slides: &[Slide], runs: &[Results]) -> String {
    let filler = SlotFiller::new(runs);
    let title = fill_slots(&slides[0].heading, &filler, SLIDE_CANVAS).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    });
    let title = Some(String::from_iter(title)).filter(|title| !title.is_empty()).unwrap_or("Slides".into());
    let slides = slides.iter().map(|slide| render_slide(slide, &filler)).collect();
    DeckView { title, slides, assets: assets::SLIDES }.to_string()
}

fn render_slide(slide: &Slide, filler: &SlotFiller) -> SlideView {
    let column_width =
        ((SLIDE_CANVAS.width + COLUMN_GAP) / slide.columns.len() as u32).saturating_sub(COLUMN_GAP);
    let canvas = Canvas { width: column_width.max(MIN_CHART_WIDTH), ..SLIDE_CANVAS };
    let render_nodes = |nodes: &[Node]| {
        let mut text = String::new();
        html::push_html(&mut text, fill_slots(nodes, filler, canvas));
        text
    };
    let render_column = |nodes: &Vec<Node>| {
        nodes.split(|node| node.is_separator(Separator::Pause)).map(render_nodes).collect()
    };
    SlideView {
        is_title: slide.is_title,
        heading: render_nodes(&slide.heading),
        columns: slide.columns.iter().map(render_column).collect(),
        notes: render_nodes(&slide.notes),
    }
}

fn fill_slots(nodes: &[Node], filler: &SlotFiller, canvas: Canvas) -> impl Iterator<Item = Event<'static>> {
    nodes.iter().filter_map(move |node| match node {
        Node::Markdown(event) => Some(event.clone()),
        Node::Separator(_) => None,
        Node::InlineSlot(kind, slot) => Some(
            filler
                .fill_phrase(*kind, slot)
                .map_or(Event::InlineHtml(UNMEASURED_HTML.into()), |text| Event::Text(text.into())),
        ),
        Node::ParagraphSlot(slot) => {
            let html = match slot.kind {
                SlotKind::Phrase(kind) => {
                    filler.fill_phrase(kind, slot).map(|text| Block::Text(text).to_string())
                }
                SlotKind::Block(kind) => filler.fill_block(kind, slot, canvas),
            };
            let html = html
                .unwrap_or_else(|| Block::Absent(format!("Not in these results: {}", slot.text)).to_string());
            Some(Event::Html(html.into()))
        }
    })
}
