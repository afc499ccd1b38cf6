//! A chart's legend: above the plot, or beside it where height is scarce.

use plotters::style::text_anchor::HPos;

use super::labels::{estimate_text_width, truncate_names};
use super::{Area, Canvas, DrawResult, FOREGROUND, LINE_HEIGHT, draw_marker, draw_text};
use crate::palette::MarkerStyle;

const MAX_LABEL_WIDTH: i32 = 180;
const MARKER_WIDTH: i32 = 12;
const COLUMN_LINE_HEIGHT: i32 = 18;

#[derive(Default)]
pub struct Legend {
    entries: Vec<(String, MarkerStyle, (i32, i32))>,
    /// The space that it takes from the top of the canvas.
    pub top_margin: u32,
    /// The space that it takes from the right of the canvas.
    pub right_margin: u32,
}

impl Legend {
    pub fn new(series: &[(String, MarkerStyle)], canvas: Canvas) -> Legend {
        if series.is_empty() {
            return Legend::default();
        }
        let (names, styles): (Vec<String>, Vec<MarkerStyle>) = series.iter().cloned().unzip();
        let labels = truncate_names(&names, MAX_LABEL_WIDTH).into_iter().zip(styles).collect();
        let column_height = (series.len() as i32 * COLUMN_LINE_HEIGHT + LINE_HEIGHT) as u32;
        if !canvas.is_narrow() && (column_height..u32::MAX).contains(&canvas.max_height) {
            Legend::lay_out_column(labels, canvas.width as i32)
        } else {
            Legend::lay_out_rows(labels, canvas.width as i32)
        }
    }

    fn lay_out_column(labels: Vec<(String, MarkerStyle)>, width: i32) -> Legend {
        let widest = labels.iter().map(|(label, _)| estimate_text_width(label)).max().unwrap_or(0);
        let x = width - widest - MARKER_WIDTH - 4;
        let entries = labels.into_iter().zip(0..);
        let entries = entries
            .map(|((label, style), index)| (label, style, (x, LINE_HEIGHT + index * COLUMN_LINE_HEIGHT)));
        Legend { entries: entries.collect(), top_margin: 0, right_margin: (width - x + 4) as u32 }
    }

    fn lay_out_rows(labels: Vec<(String, MarkerStyle)>, width: i32) -> Legend {
        const LEFT: i32 = 14;
        let (mut x, mut y) = (LEFT, LINE_HEIGHT / 2 + 4);
        let mut entries = Vec::new();
        for (label, style) in labels {
            let length = estimate_text_width(&label) + MARKER_WIDTH;
            if x > LEFT && x + length > width {
                (x, y) = (LEFT, y + LINE_HEIGHT);
            }
            entries.push((label, style, (x, y)));
            x += length + 16;
        }
        Legend { entries, top_margin: (y + LINE_HEIGHT / 2 + 2) as u32, right_margin: 0 }
    }

    /// Draws the legend on `root`, and returns the area that is left for the plot.
    pub fn draw<'a>(&self, root: &Area<'a>) -> DrawResult<Area<'a>> {
        for (label, style, (x, y)) in &self.entries {
            draw_marker(root, (*x, *y), *style, 4)?;
            draw_text(root, label, (x + MARKER_WIDTH - 1, *y), HPos::Left, &FOREGROUND)?;
        }
        Ok(root.margin(self.top_margin, 0, 0, self.right_margin))
    }
}
