//! Splits a lecture's Markdown into slides, columns and notes, and parses its slots.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::LectureError;
use super::image::embed_image;
use super::notes::{NOTES_MARKER, NormalizedText};
use super::slot::{PhraseKind, Slot, SlotKind};
use crate::haskell::Haskell;

const COLUMN_MARKER: &str = "|||";
const PAUSE_MARKER: &str = "+++";

#[derive(Debug, Default)]
pub struct Slide {
    pub is_title: bool,
    pub heading: Vec<Node>,
    pub columns: Vec<Vec<Node>>,
    pub notes: Vec<Node>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Markdown(Event<'static>),
    InlineSlot(PhraseKind, Slot),
    /// A slot that is a whole paragraph.
    ParagraphSlot(Slot),
    Separator(Separator),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Slide,
    Column,
    Pause,
    Notes,
}

impl Node {
    pub fn is_separator(&self, expected: Separator) -> bool {
        matches!(self, Node::Separator(separator) if *separator == expected)
    }
}

impl Slide {
    fn new(nodes: &[Node]) -> Slide {
        let notes_index = nodes.iter().position(|node| node.is_separator(Separator::Notes));
        let (visible, notes) = nodes.split_at(notes_index.unwrap_or(nodes.len()));
        let level = match visible.first() {
            Some(Node::Markdown(Event::Start(Tag::Heading { level, .. }))) => Some(*level),
            _ => None,
        };
        let is_heading_end = |node: &Node| matches!(node, Node::Markdown(Event::End(TagEnd::Heading(_))));
        let heading_end = level.and_then(|_| visible.iter().position(is_heading_end));
        let (heading, body) = visible.split_at(heading_end.map_or(0, |index| index + 1));
        Slide {
            is_title: level == Some(HeadingLevel::H1),
            heading: heading.to_vec(),
            columns: body.split(|node| node.is_separator(Separator::Column)).map(<[Node]>::to_vec).collect(),
            notes: notes.to_vec(),
        }
    }

    pub fn iter_slots(&self) -> impl Iterator<Item = &Slot> {
        let nodes = self.heading.iter().chain(self.columns.iter().flatten()).chain(&self.notes);
        nodes.filter_map(|node| match node {
            Node::InlineSlot(_, slot) | Node::ParagraphSlot(slot) => Some(slot),
            Node::Markdown(_) | Node::Separator(_) => None,
        })
    }
}

pub fn parse_slides(text: &str, image_directory: &Path) -> Result<Vec<Slide>, LectureError> {
    let source = NormalizedText::new(text);
    let parser = Parser::new_ext(&source.text, Options::ENABLE_TABLES).into_offset_iter();
    let (events, lines): (Vec<Event>, Vec<usize>) = TextMergeWithOffset::new(parser)
        .map(|(event, range)| (event.into_static(), source.get_line_number(range.start)))
        .unzip();

    let mut nodes = Vec::new();
    let (mut index, mut depth) = (0, 0);
    while index < events.len() {
        let line = lines[index];
        let consumed_count = parse_nodes(&events[index..], depth == 0, line, image_directory, &mut nodes)
            .map_err(|message| LectureError { line, message })?;
        for event in &events[index..index + consumed_count] {
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        }
        index += consumed_count;
    }

    let chunks = nodes.split(|node| node.is_separator(Separator::Slide));
    let slides: Vec<Slide> = chunks.filter(|nodes| !nodes.is_empty()).map(Slide::new).collect();
    if slides.is_empty() {
        return Err(LectureError { line: 1, message: "the lecture has no slides".into() });
    }
    Ok(slides)
}

/// Appends the nodes for the start of `events`, and returns how many events they replace. A separator
/// counts only at the top level, since splitting inside a list or a quotation would unbalance the HTML.
fn parse_nodes(
    events: &[Event<'static>],
    is_top_level: bool,
    line: usize,
    image_directory: &Path,
    nodes: &mut Vec<Node>,
) -> Result<usize, String> {
    let (node, consumed_count) = match events {
        [Event::Rule, ..] if is_top_level => (Node::Separator(Separator::Slide), 1),
        [Event::Start(Tag::Paragraph), Event::Text(text), Event::End(TagEnd::Paragraph), ..]
            if let Some(separator) = parse_separator(text).filter(|_| is_top_level) =>
        {
            (Node::Separator(separator), 3)
        }
        [Event::Start(Tag::Paragraph), Event::Text(text), Event::End(TagEnd::Paragraph), ..]
            if let Some(("", slot, "")) = split_at_slot(text) =>
        {
            (Node::ParagraphSlot(Slot::parse(slot, line)?), 3)
        }
        [
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))),
            Event::Text(code),
            Event::End(_),
            ..,
        ] if &**language == "haskell" => {
            (Node::Markdown(Event::Html(Haskell::new("", code).to_string().into())), 3)
        }
        // Slots in code are left alone.
        [start @ Event::Start(Tag::CodeBlock(_)), code @ Event::Text(_), ..] => {
            nodes.push(Node::Markdown(start.clone()));
            (Node::Markdown(code.clone()), 2)
        }
        [Event::Start(Tag::Image { link_type, dest_url, title, id }), ..] => {
            let dest_url = embed_image(dest_url, image_directory)?.into();
            let image = Tag::Image { link_type: *link_type, dest_url, title: title.clone(), id: id.clone() };
            (Node::Markdown(Event::Start(image)), 1)
        }
        [start @ Event::Start(Tag::Table(_)), ..] => {
            nodes.push(Node::Markdown(Event::Html("<div class=\"scroller\">".into())));
            (Node::Markdown(start.clone()), 1)
        }
        [end @ Event::End(TagEnd::Table), ..] => {
            nodes.push(Node::Markdown(end.clone()));
            (Node::Markdown(Event::Html("</div>".into())), 1)
        }
        [Event::Text(text), ..] => return parse_inline_slots(text, line, nodes).map(|()| 1),
        [Event::Html(text) | Event::InlineHtml(text), ..] => (Node::Markdown(Event::Text(text.clone())), 1),
        _ => (Node::Markdown(events[0].clone()), 1),
    };
    nodes.push(node);
    Ok(consumed_count)
}

fn parse_separator(paragraph: &str) -> Option<Separator> {
    match paragraph {
        COLUMN_MARKER => Some(Separator::Column),
        PAUSE_MARKER => Some(Separator::Pause),
        NOTES_MARKER => Some(Separator::Notes),
        _ => None,
    }
}

/// The text before the first slot, the text in it, and the text after it.
fn split_at_slot(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("{{")?;
    let (slot, after) = rest.split_once("}}")?;
    Some((before, slot, after))
}

fn parse_inline_slots(mut text: &str, line: usize, nodes: &mut Vec<Node>) -> Result<(), String> {
    let make_text = |text: &str| Node::Markdown(Event::Text(text.to_string().into()));
    while let Some((before, slot, after)) = split_at_slot(text) {
        let slot = Slot::parse(slot, line)?;
        let SlotKind::Phrase(kind) = slot.kind else {
            return Err(format!("`{{{{{}}}}}` needs a paragraph of its own", slot.text));
        };
        nodes.extend([make_text(before), Node::InlineSlot(kind, slot)]);
        text = after;
    }
    if text.contains("{{") {
        return Err("a slot is opened with `{{` and not closed with `}}` on the same line".into());
    }
    nodes.push(make_text(text));
    Ok(())
}
