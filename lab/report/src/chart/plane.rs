//! A chart of one quantity against another.

use plotters::coord::CoordTranslate;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::labels::{estimate_text_width, truncate_names};
use super::legend::Legend;
use super::placement::{Bounds, Obstacles};
use super::{
    Area, Canvas, DrawResult, Estimate, FOREGROUND, GRID, LINE_HEIGHT, MUTED, Scale, Svg, draw_marker,
    draw_text, make_font,
};
use crate::palette::{MarkerStyle, Palette};

#[derive(Clone, Debug)]
pub struct Plane {
    pub x_title: String,
    pub x_scale: Scale,
    pub y_title: String,
    pub y_scale: Scale,
    pub series: Vec<Series>,
    /// A dashed line behind the series.
    pub guide: Vec<(f64, f64)>,
}

/// Several points are joined by a line. A single point is labelled in place, if there is space.
#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    pub style: MarkerStyle,
    pub points: Vec<Point>,
}

impl Series {
    /// One series for each strategy that has a point, in order of appearance.
    pub fn collect<'a>(palette: &Palette, points: impl Iterator<Item = (&'a str, Point)>) -> Vec<Series> {
        let mut all: Vec<Series> = Vec::new();
        for (name, point) in points {
            match all.iter_mut().find(|series| series.name == name) {
                Some(series) => series.points.push(point),
                None => all.push(Series {
                    name: name.into(),
                    style: palette.get_style(name),
                    points: vec![point],
                }),
            }
        }
        for series in &mut all {
            series.points.sort_by(|a, b| a.x.total_cmp(&b.x));
        }
        all
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: Estimate,
}

const TOP: u32 = LINE_HEIGHT as u32 + 10;
const BOTTOM: u32 = 2 * LINE_HEIGHT as u32 + 6;
const RIGHT: u32 = 28;
const PLOT_HEIGHT: u32 = 250;
const MIN_PLOT_HEIGHT: u32 = 100;
const MAX_LABEL_WIDTH: i32 = 180;

impl Plane {
    pub fn render(&self, canvas: Canvas) -> Svg {
        let entries = Vec::from_iter(self.series.iter().map(|series| (series.name.clone(), series.style)));
        let legend = Legend::new(&entries, canvas);
        let margins = legend.top_margin + TOP + BOTTOM;
        let plot_height = canvas.max_height.saturating_sub(margins).clamp(MIN_PLOT_HEIGHT, PLOT_HEIGHT);
        Svg::draw(canvas.width, margins + plot_height, |root| self.draw(&legend.draw(root)?))
    }

    fn draw(&self, area: &Area) -> DrawResult {
        let (width, height) = area.dim_in_pixel();
        let points = || self.series.iter().flat_map(|series| self.iter_visible_points(series));
        let y_values = points().flat_map(|point| point.y.to_array());
        let y_axis = Axis::vertical(self.y_scale, y_values, (height - TOP - BOTTOM) as i32);
        let (left, right) = (y_axis.get_max_tick_width() + 16, (width - RIGHT) as i32);
        let x_axis = Axis::horizontal(self.x_scale, points().map(|point| point.x), right - left);

        draw_text(area, &self.y_title, (8, LINE_HEIGHT / 2 + 2), HPos::Left, &MUTED)?;
        let x_title_position = ((left + right) / 2, height as i32 - LINE_HEIGHT / 2 - 1);
        draw_text(area, &self.x_title, x_title_position, HPos::Center, &MUTED)?;
        let mut chart = ChartBuilder::on(area)
            .margin_top(TOP)
            .margin_right(RIGHT)
            .x_label_area_size(BOTTOM)
            .y_label_area_size(left)
            .build_cartesian_2d(x_axis, y_axis)?;
        chart
            .configure_mesh()
            .bold_line_style(GRID)
            .axis_style(MUTED)
            .label_style(make_font(&MUTED))
            .draw()?;
        chart.draw_series(DashedLineSeries::new(self.guide.iter().copied(), 5, 4, MUTED.into()))?;

        let (transform, origin) = (chart.as_coord_spec().clone(), area.get_base_pixel());
        let to_pixel = |point: (f64, f64)| {
            let (x, y) = transform.translate(&point);
            (x - origin.0, y - origin.1)
        };
        let mut obstacles =
            Obstacles::new(Bounds { left, right, top: TOP as i32, bottom: (height - BOTTOM) as i32 });
        obstacles.add_polyline(&Vec::from_iter(self.guide.iter().copied().map(to_pixel)));
        let (mut names, mut positions) = (Vec::new(), Vec::new());
        // The baseline comes first, and is drawn last so that nothing hides it.
        for series in self.series.iter().rev() {
            let colour = series.style.colour;
            let line = Vec::from_iter(self.iter_visible_points(series).map(|point| (point.x, point.y.value)));
            obstacles.add_polyline(&Vec::from_iter(line.iter().copied().map(to_pixel)));
            chart.draw_series(LineSeries::new(line, colour.stroke_width(2)))?;
            for Point { x, y } in self.iter_visible_points(series) {
                chart.draw_series([ErrorBar::new_vertical(x, y.low, y.value, y.high, colour, 6)])?;
                obstacles.add_polyline(&[to_pixel((x, y.low)), to_pixel((x, y.high))]);
                let (position, is_single) = (to_pixel((x, y.value)), series.points.len() == 1);
                draw_marker(area, position, series.style, if is_single { 6 } else { 4 })?;
                obstacles.add_marker(position);
                if is_single {
                    names.push(series.name.clone());
                    positions.push(position);
                }
            }
        }

        // The first series chooses first. A point without space for its label is still in the legend.
        for (label, position) in truncate_names(&names, MAX_LABEL_WIDTH).iter().zip(positions).rev() {
            if let Some(centre) = obstacles.place_label(position, estimate_text_width(label)) {
                draw_text(area, label, centre, HPos::Center, &FOREGROUND)?;
            }
        }
        Ok(())
    }

    fn iter_visible_points<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = Point> + 'a {
        let is_visible =
            |point: &Point| self.x_scale.contains(point.x) && self.y_scale.contains(point.y.value);
        series.points.iter().copied().filter(is_visible)
    }
}
