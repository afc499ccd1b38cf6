//! A chart of named rows, with one or more panels of values beside the names.
//!
//! ```text
//!            Time                   Code
//!   mono     o             1.00×        o    1.00×
//!   dict         |-o-|     4.10×    o        0.62×
//!            1×   3×   10×         0.5×  1×
//! ```

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::labels::{estimate_text_width, truncate_names};
use super::legend::Legend;
use super::{
    Area, Canvas, DrawResult, Estimate, FOREGROUND, GRID, LINE_HEIGHT, MUTED, Scale, Svg, Unit, draw_marker,
    draw_text, make_font,
};
use crate::palette::MarkerStyle;

#[derive(Clone, Debug)]
pub struct Rows {
    pub names: Vec<String>,
    pub panels: Vec<Panel>,
    pub legend: Vec<(String, MarkerStyle)>,
    /// Reduced if the canvas is too short.
    pub row_height: u32,
}

#[derive(Clone, Debug)]
pub struct Panel {
    pub title: String,
    pub scale: Scale,
    pub marks: Vec<Mark>,
    /// A formatted value for each row, in a column to the right. May be empty.
    pub value_labels: Vec<String>,
    /// Values that the axis covers beside the marks', so that panels can share one scale.
    pub extra_domain: Vec<f64>,
}

impl Panel {
    pub fn new(title: impl Into<String>, scale: Scale) -> Panel {
        Panel {
            title: title.into(),
            scale,
            marks: Vec::new(),
            value_labels: Vec::new(),
            extra_domain: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub row: usize,
    /// From the middle of the row, between -0.5 and 0.5.
    pub offset: f64,
    pub estimate: Estimate,
    pub style: MarkerStyle,
    pub glyph: Glyph,
}

#[derive(Clone, Copy, Debug)]
pub enum Glyph {
    /// One of many, behind a summary.
    Dot,
    Marker,
    /// A summary.
    LargeMarker,
    Bar {
        from: f64,
    },
}

impl Mark {
    pub fn new(row: usize, estimate: Estimate, style: MarkerStyle, glyph: Glyph) -> Mark {
        Mark { row, offset: 0.0, estimate, style, glyph }
    }
}

const TITLE_HEIGHT: u32 = LINE_HEIGHT as u32 + 6;
const AXIS_HEIGHT: u32 = LINE_HEIGHT as u32 + 8;
const MIN_ROW_HEIGHT: u32 = 16;
/// On each side of a panel: space for half of a tick's label.
const GUTTER: i32 = 14;
const END_GUTTER: i32 = 28;
/// With less than this left between names and values, each row's text moves to a line above it.
const MIN_AXIS_WIDTH: i32 = 170;

impl Panel {
    fn get_value_label_width(&self) -> i32 {
        self.value_labels.iter().map(|text| estimate_text_width(text) + GUTTER + 8).max().unwrap_or(0)
    }
}

/// Where the rows of one chart go on one canvas.
struct RowLayout {
    labels: Vec<String>,
    /// The width of the column of names; 0 if the names are above the rows.
    name_width: i32,
    /// The height of the line of text above each row; 0 if the names are beside the rows.
    header_height: u32,
    row_height: u32,
}

impl RowLayout {
    fn new(rows: &Rows, canvas: Canvas, legend: &Legend) -> RowLayout {
        let width = (canvas.width - legend.right_margin) as i32;
        let value_width = rows.panels.iter().map(Panel::get_value_label_width).max().unwrap_or(0);
        let labels = truncate_names(&rows.names, (width / 3).max(170));
        let name_width = labels.iter().map(|label| estimate_text_width(label)).max().unwrap_or(0) + 8;
        if canvas.is_narrow() && value_width > 0 && width - name_width - GUTTER - value_width < MIN_AXIS_WIDTH
        {
            let labels = truncate_names(&rows.names, width - GUTTER - value_width.max(GUTTER));
            return RowLayout {
                labels,
                name_width: 0,
                header_height: LINE_HEIGHT as u32,
                row_height: rows.row_height.min(24),
            };
        }
        let available_height =
            canvas.max_height.saturating_sub(legend.top_margin + TITLE_HEIGHT + AXIS_HEIGHT);
        let row_height =
            (available_height / labels.len().max(1) as u32).min(rows.row_height).max(MIN_ROW_HEIGHT);
        RowLayout { labels, name_width, header_height: 0, row_height }
    }

    fn get_row_top(&self, row: usize) -> i32 {
        (TITLE_HEIGHT + row as u32 * (self.header_height + self.row_height)) as i32
    }

    fn get_mark_y(&self, row: usize, offset: f64) -> i32 {
        self.get_row_top(row)
            + self.header_height as i32
            + ((0.5 + offset) * f64::from(self.row_height)).round() as i32
    }

    fn get_text_y(&self, row: usize) -> i32 {
        match self.header_height {
            0 => self.get_mark_y(row, 0.0),
            height => self.get_row_top(row) + height as i32 / 2 + 2,
        }
    }

    fn draw_names(&self, area: &Area) -> DrawResult {
        let (x, anchor) =
            if self.name_width == 0 { (GUTTER, HPos::Left) } else { (self.name_width, HPos::Right) };
        let mut labels = self.labels.iter().enumerate();
        labels.try_for_each(|(row, label)| {
            draw_text(area, label, (x, self.get_text_y(row)), anchor, &FOREGROUND)
        })
    }

    fn draw_panel(&self, panel: &Panel, area: &Area) -> DrawResult {
        let width = area.dim_in_pixel().0 as i32;
        let has_headers = self.header_height > 0;
        let value_width = if has_headers { 0 } else { panel.get_value_label_width() };
        let (left, right) =
            (if has_headers { END_GUTTER } else { GUTTER }, width - value_width.max(END_GUTTER));
        let values = panel.marks.iter().flat_map(|mark| mark.estimate.to_array());
        let axis =
            Axis::horizontal(panel.scale, values.chain(panel.extra_domain.iter().copied()), right - left);
        let to_x = |value: f64| axis.map(&value, (left, right - 1));

        let mut chart = ChartBuilder::on(area)
            .margin_top(TITLE_HEIGHT)
            .margin_left(left)
            .margin_right(width - right)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(axis.clone(), 0..1)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh()
            .bold_line_style(GRID)
            .axis_style(MUTED)
            .label_style(make_font(&MUTED))
            .draw()?;
        for row in 0..self.labels.len() {
            let y = self.get_row_top(row);
            area.draw(&PathElement::new([(left, y), (right, y)], GRID))?;
            if panel.scale == Scale::Log(Unit::Ratio) {
                area.draw(&PathElement::new(
                    [-0.5, 0.5].map(|offset| (to_x(1.0), self.get_mark_y(row, offset))),
                    MUTED,
                ))?;
            }
        }
        for mark in panel.marks.iter().filter(|mark| panel.scale.contains(mark.estimate.value)) {
            self.draw_mark(area, mark, to_x)?;
        }
        panel.value_labels.iter().enumerate().try_for_each(|(row, text)| {
            draw_text(area, text, (width - GUTTER, self.get_text_y(row)), HPos::Right, &FOREGROUND)
        })
    }

    fn draw_mark(&self, area: &Area, mark: &Mark, to_x: impl Fn(f64) -> i32) -> DrawResult {
        let y = self.get_mark_y(mark.row, mark.offset);
        let [x, low, high] = mark.estimate.to_array().map(&to_x);
        let draw_whisker = |colour: RGBColor| {
            let path = [(low, y - 3), (low, y + 3), (low, y), (high, y), (high, y - 3), (high, y + 3)];
            if low < high { area.draw(&PathElement::new(path, colour)) } else { Ok(()) }
        };
        match mark.glyph {
            Glyph::Dot => area.draw(&Circle::new((x, y), 2, mark.style.colour.mix(0.45).filled())),
            Glyph::Marker => draw_whisker(mark.style.colour).and(draw_marker(area, (x, y), mark.style, 4)),
            Glyph::LargeMarker => draw_marker(area, (x, y), mark.style, 6).and(draw_whisker(FOREGROUND)),
            Glyph::Bar { from } => {
                let half_height = self.row_height as i32 * 3 / 10;
                let (start, end) = (to_x(from).min(x), to_x(from).max(x));
                let corners = [(start, y - half_height), (end.max(start + 1), y + half_height)];
                area.draw(&Rectangle::new(corners, mark.style.colour.filled())).and(draw_whisker(FOREGROUND))
            }
        }
    }
}

impl Rows {
    /// On a narrow canvas the panels are stacked, each with the names of the rows.
    pub fn render(&self, canvas: Canvas) -> Svg {
        let legend = Legend::new(&self.legend, canvas);
        let layout = RowLayout::new(self, canvas, &legend);
        let bands =
            Vec::from_iter(self.panels.chunks(if canvas.is_narrow() { 1 } else { self.panels.len().max(1) }));
        let band_height = layout.get_row_top(self.names.len()) as u32 + AXIS_HEIGHT;

        Svg::draw(canvas.width, legend.top_margin + band_height * bands.len() as u32, |root| {
            for (panels, band) in bands.iter().zip(legend.draw(root)?.split_evenly((bands.len(), 1))) {
                let areas = band.margin(0, 0, layout.name_width, 0).split_evenly((1, panels.len()));
                for (panel, area) in panels.iter().zip(&areas) {
                    let title_area = if canvas.is_narrow() { &band } else { area };
                    draw_text(title_area, &panel.title, (GUTTER, LINE_HEIGHT / 2 + 1), HPos::Left, &MUTED)?;
                    layout.draw_panel(panel, area)?;
                }
                layout.draw_names(&band)?;
            }
            Ok(())
        })
    }
}
