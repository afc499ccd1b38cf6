//! Results as charts. Each function returns `None` when the results do not hold what it draws.

pub mod kernel;
pub mod ladder;
pub mod run;
pub mod sweep;

use askama::Template;
use dictlab_results::{Interval, Ratio};

use crate::chart::{Canvas, Estimate, FONT_PIXELS, LINE_HEIGHT, Plot, Svg, wrap_text};

const CAPTION_MARGIN: i32 = 8;

#[derive(Clone, Debug)]
pub struct Figure {
    /// The stem of its file. The page makes it unique.
    pub name: String,
    /// How to read the chart.
    pub caption: String,
    /// What the chart shows in these results, as a sentence or two.
    pub finding: String,
    pub plot: Plot,
    /// Two of these fit side by side.
    pub is_half_width: bool,
}

#[derive(Template)]
#[template(path = "figure.html")]
struct FigureView<'a> {
    figure: &'a Figure,
    svg: Svg,
    phone_svg: Svg,
    /// The script puts the chart into this to save it. `None` on a slide.
    export_frame: Option<ExportFrame>,
}

/// The file around a chart, which adds the caption beneath it.
#[derive(Template)]
#[template(path = "export.svg", escape = "html")]
struct ExportFrame {
    width: u32,
    height: i32,
    /// Each with its baseline.
    caption_lines: Vec<(String, i32)>,
    chart_markup: String,
}

impl Figure {
    pub fn new(name: impl Into<String>, caption: impl Into<String>, finding: String, plot: Plot) -> Figure {
        Figure { name: name.into(), caption: caption.into(), finding, plot, is_half_width: false }
    }

    pub fn render_for_page(&self) -> String {
        let svg = self.plot.render(self.get_page_canvas());
        let export_frame = Some(self.build_export_frame(&svg));
        FigureView { figure: self, svg, phone_svg: self.plot.render(Canvas::PHONE), export_frame }.to_string()
    }

    pub fn render_for_slide(&self, canvas: Canvas) -> String {
        let (svg, phone_svg) = (self.plot.render(canvas), self.plot.render(Canvas::PHONE));
        FigureView { figure: self, svg, phone_svg, export_frame: None }.to_string()
    }

    /// A complete SVG file, with the caption.
    pub fn render_file(&self) -> String {
        let svg = self.plot.render(self.get_page_canvas());
        let frame = self.build_export_frame(&svg);
        ExportFrame { chart_markup: svg.markup, ..frame }.to_string()
    }

    fn get_page_canvas(&self) -> Canvas {
        if self.is_half_width { Canvas::HALF_PAGE } else { Canvas::PAGE }
    }

    fn build_export_frame(&self, svg: &Svg) -> ExportFrame {
        let lines = wrap_text(&self.caption, svg.width as i32 - 2 * CAPTION_MARGIN);
        let get_baseline = |line_number: usize| svg.height as i32 + line_number as i32 * LINE_HEIGHT;
        ExportFrame {
            width: svg.width,
            height: get_baseline(lines.len()) + CAPTION_MARGIN,
            caption_lines: lines.into_iter().zip((1..).map(get_baseline)).collect(),
            chart_markup: String::new(),
        }
    }
}

impl From<Ratio> for Estimate {
    fn from(Ratio { ratio, low, high, .. }: Ratio) -> Estimate {
        Estimate { value: ratio, low, high }
    }
}

impl From<Interval> for Estimate {
    fn from(interval: Interval) -> Estimate {
        Estimate { value: interval.geometric_mean, low: interval.low, high: interval.high }
    }
}

/// A deterministic, evenly distributed vertical offset for the dot at `index` in a row.
fn compute_jitter(index: usize) -> f64 {
    ((index as f64 * std::f64::consts::GOLDEN_RATIO + 0.5).fract() - 0.5) * 0.6
}

/// At most `max_count` items, evenly spaced, including the first and the last.
fn subsample<T>(items: &[T], max_count: usize) -> Vec<&T> {
    match items.len() <= max_count {
        true => items.iter().collect(),
        false => (0..max_count).map(|index| &items[index * (items.len() - 1) / (max_count - 1)]).collect(),
    }
}
