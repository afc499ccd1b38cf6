//! The two kinds of chart, drawn by plotters. They know nothing of results.
//!
//! Note [Text without fonts]
//! An SVG is drawn with its reader's fonts, so no text can be measured here. Every margin is estimated
//! from the metrics of a wide sans-serif face, and a long name is truncated.
//!
//! Note [Dark charts]
//! A chart is drawn dark on white, as a paper needs it. In a page, `common.css` finds the four neutral
//! colours below by their values and replaces them with the page's own.
//!
//! Note [One font size]
//! All text is `FONT_PIXELS` high. A medium gets legible text by choosing a [`Canvas`], not a font: a
//! phone's is narrow, and a slide's is small and is then scaled up.

mod axis;
mod labels;
mod legend;
mod placement;
mod plane;
mod rows;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub use axis::{Scale, Unit};
pub use labels::wrap_text;
pub use plane::{Plane, Point, Series};
pub use rows::{Glyph, Mark, Panel, Rows};

use crate::palette::{MarkerStyle, Shape};

// See Note [Dark charts].
const BACKGROUND: RGBColor = RGBColor(0xff, 0xff, 0xff);
const FOREGROUND: RGBColor = RGBColor(0x1f, 0x23, 0x28);
const MUTED: RGBColor = RGBColor(0x6b, 0x72, 0x7c);
const GRID: RGBColor = RGBColor(0xe3, 0xe6, 0xea);

pub const FONT_PIXELS: f64 = 13.0;
pub const LINE_HEIGHT: i32 = 20;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type DrawResult<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// The space for a chart, in pixels. See Note [One font size].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub width: u32,
    /// Exceeded only if labels would otherwise overlap.
    pub max_height: u32,
}

impl Canvas {
    pub const PAGE: Canvas = Canvas { width: 860, max_height: u32::MAX };
    pub const HALF_PAGE: Canvas = Canvas { width: 430, max_height: u32::MAX };
    pub const PHONE: Canvas = Canvas { width: 350, max_height: u32::MAX };

    /// Whether it is too narrow for panels side by side, or for a legend beside the plot.
    fn is_narrow(self) -> bool {
        self.width < 600
    }
}

#[derive(Clone, Debug)]
pub enum Plot {
    Rows(Rows),
    Plane(Plane),
}

impl Plot {
    pub fn render(&self, canvas: Canvas) -> Svg {
        match self {
            Plot::Rows(rows) => rows.render(canvas),
            Plot::Plane(plane) => plane.render(canvas),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Svg {
    pub markup: String,
    pub width: u32,
    pub height: u32,
}

impl Svg {
    fn draw(width: u32, height: u32, draw: impl FnOnce(&Area) -> DrawResult) -> Svg {
        let mut markup = String::new();
        {
            let area = SVGBackend::with_string(&mut markup, (width, height)).into_drawing_area();
            let result = area.fill(&BACKGROUND).and_then(|()| draw(&area)).and_then(|()| area.present());
            result.expect("drawing into a string does no input or output");
        }
        // A report has thousands of elements, and plotters writes these defaults on each. It escapes the
        // quotation marks in text, so only attributes can match.
        for attribute in [" opacity=\"1\"", " stroke=\"none\"", " stroke-width=\"1\""] {
            markup = markup.replace(attribute, "");
        }
        Svg { markup, width, height }
    }
}

/// A value and its confidence interval.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Estimate {
        Estimate { value, low: value, high: value }
    }

    fn to_array(self) -> [f64; 3] {
        [self.value, self.low, self.high]
    }
}

fn make_font(colour: &RGBColor) -> TextStyle<'static> {
    // The SVG backend divides a font's size by 1.24.
    ("sans-serif", FONT_PIXELS * 1.24).into_font().color(colour)
}

/// Draws `text` vertically centred on `position`.
fn draw_text(area: &Area, text: &str, position: (i32, i32), anchor: HPos, colour: &RGBColor) -> DrawResult {
    area.draw_text(text, &make_font(colour).pos(Pos::new(anchor, VPos::Center)), position)
}

fn draw_marker(area: &Area, (x, y): (i32, i32), style: MarkerStyle, radius: i32) -> DrawResult {
    let fill = style.colour.filled();
    let outer = radius + 1;
    match style.shape {
        Shape::Circle => area.draw(&Circle::new((x, y), radius, fill)),
        Shape::Square => {
            area.draw(&Rectangle::new([(x - radius, y - radius), (x + radius, y + radius)], fill))
        }
        Shape::Triangle => area.draw(&TriangleMarker::new((x, y + 1), outer + 1, fill)),
        Shape::Diamond => {
            area.draw(&Polygon::new([(x - outer, y), (x, y - outer), (x + outer, y), (x, y + outer)], fill))
        }
    }
}
