//! An axis that covers its values, with round ticks whose labels do not touch.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::LINE_HEIGHT;
use super::labels::estimate_text_width;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Ratio,
    Nanoseconds,
    Bytes,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// From zero.
    Linear(Unit),
    Log(Unit),
}

impl Scale {
    fn unit(self) -> Unit {
        let (Scale::Linear(unit) | Scale::Log(unit)) = self;
        unit
    }

    pub(super) fn contains(self, value: f64) -> bool {
        value.is_finite() && (value > 0.0 || matches!(self, Scale::Linear(_)))
    }

    /// To the space in which the axis is even, and back.
    fn transform(self, value: f64) -> f64 {
        match self {
            Scale::Linear(_) => value,
            Scale::Log(_) => value.max(f64::MIN_POSITIVE).log10(),
        }
    }

    fn invert(self, value: f64) -> f64 {
        match self {
            Scale::Linear(_) => value,
            Scale::Log(_) => 10f64.powf(value),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Axis {
    scale: Scale,
    /// The ends, transformed.
    low: f64,
    high: f64,
    ticks: Vec<f64>,
}

impl Axis {
    pub fn horizontal(scale: Scale, values: impl IntoIterator<Item = f64>, pixels: i32) -> Axis {
        Axis::covering(scale, values).with_ticks(pixels, |label| estimate_text_width(label) + 14)
    }

    pub fn vertical(scale: Scale, values: impl IntoIterator<Item = f64>, pixels: i32) -> Axis {
        Axis::covering(scale, values).with_ticks(pixels, |_| LINE_HEIGHT * 3 / 2)
    }

    fn covering(scale: Scale, values: impl IntoIterator<Item = f64>) -> Axis {
        let anchor = match scale {
            Scale::Linear(_) => Some(0.0),
            Scale::Log(Unit::Ratio) => Some(1.0),
            Scale::Log(_) => None,
        };
        let transformed: Vec<f64> = values
            .into_iter()
            .filter(|&value| scale.contains(value))
            .chain(anchor)
            .map(|x| scale.transform(x))
            .collect();
        let low = transformed.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = transformed.iter().copied().reduce(f64::max).unwrap_or(0.0);
        let (low, high) = match scale {
            Scale::Linear(_) => (low, (high * 1.04).max(low + 1.0)),
            Scale::Log(_) => {
                let margin = ((high - low) * 0.07).max(0.03);
                (low - margin, high + margin)
            }
        };
        Axis { scale, low, high, ticks: Vec::new() }
    }

    /// Takes the densest series of ticks in which each label has the pixels that `get_extent` asks for.
    fn with_ticks(mut self, pixels: i32, get_extent: impl Fn(&str) -> i32) -> Axis {
        let fits = |ticks: &Vec<f64>| {
            ticks.windows(2).all(|pair| {
                let gap = self.map(&pair[1], (0, pixels)) - self.map(&pair[0], (0, pixels));
                2 * gap >= get_extent(&self.format_tick(pair[0])) + get_extent(&self.format_tick(pair[1]))
            })
        };
        let candidates = self.list_tick_candidates().into_iter().rev().filter(fits);
        // On a ratio's axis, 1× is the tick that matters.
        let has_unity = |ticks: &Vec<f64>| {
            self.scale == Scale::Log(Unit::Ratio) && ticks.iter().any(|tick| (tick - 1.0).abs() < 1e-9)
        };
        self.ticks = candidates.max_by_key(|ticks| (has_unity(ticks), ticks.len())).unwrap_or_default();
        self
    }

    fn list_tick_candidates(&self) -> Vec<Vec<f64>> {
        let Range { start, end } = self.range();
        let mut series: Vec<Vec<f64>> = Vec::new();
        if let Scale::Log(_) = self.scale {
            let decades = self.low.floor() as i32..=self.high.ceil() as i32;
            for steps in [&[1.0, 2.0, 5.0][..], &[1.0, 3.0], &[1.0]] {
                let ticks =
                    decades.clone().flat_map(|power| steps.iter().map(move |x| x * 10f64.powi(power)));
                series.push(ticks.collect());
            }
            for stride in [2, 3, 6, 30] {
                let powers = decades.clone().filter(|power| power % stride == 0);
                series.push(powers.map(|power| 10f64.powi(power)).collect());
            }
        }
        if matches!(self.scale, Scale::Linear(_)) || end / start < 6.0 {
            let magnitude = 10f64.powf((end - start).log10().floor());
            let whole = matches!(self.scale.unit(), Unit::Bytes | Unit::Count);
            for step in [0.2, 0.5, 1.0, 2.0, 5.0].map(|step| step * magnitude) {
                if step >= 1.0 || !whole {
                    let first = (start / step).ceil();
                    series.push((0..=50).map(|index| (first + f64::from(index)) * step).collect());
                }
            }
        }
        for ticks in &mut series {
            ticks.retain(|tick| (start..=end).contains(tick));
        }
        series.retain(|ticks| ticks.len() <= 10);
        series
    }

    pub fn format_tick(&self, value: f64) -> String {
        let suffixes: &[&str] = match self.scale.unit() {
            Unit::Ratio => &["×"],
            _ if value == 0.0 => &[""],
            Unit::Nanoseconds => &[" ns", " µs", " ms", " s"],
            Unit::Bytes => &[" B", " kB", " MB", " GB"],
            Unit::Count => &["", "k", "M", "G"],
        };
        let thousands = (((value.abs() * 1.000_001).log10() / 3.0) as usize).min(suffixes.len() - 1);
        let digits = format!("{:.6}", value / 1000f64.powi(thousands as i32));
        format!("{}{}", digits.trim_end_matches('0').trim_end_matches('.'), suffixes[thousands])
    }

    pub fn get_max_tick_width(&self) -> i32 {
        self.ticks.iter().map(|&tick| estimate_text_width(&self.format_tick(tick))).max().unwrap_or(0)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let fraction = ((self.scale.transform(*value) - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        first + (fraction * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.scale.invert(self.low)..self.scale.invert(self.high)
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.format_tick(*value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: &[f64], pixels: i32) -> String {
        let axis = Axis::horizontal(scale, values.iter().copied(), pixels);
        axis.ticks.iter().map(|&tick| axis.format_tick(tick)).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn ticks_thin_out_as_the_axis_shrinks() {
        assert_eq!(labels(Scale::Log(Unit::Ratio), &[30.0], 600), "1×, 2×, 5×, 10×, 20×");
        assert_eq!(labels(Scale::Log(Unit::Ratio), &[30.0], 100), "1×, 10×");
    }

    #[test]
    fn a_narrow_range_still_has_ticks() {
        assert_eq!(labels(Scale::Log(Unit::Ratio), &[1.02], 300), "0.95×, 1×, 1.05×");
        assert_eq!(labels(Scale::Linear(Unit::Bytes), &[], 300), "0, 1 B");
    }

    #[test]
    fn labels_carry_their_unit() {
        assert_eq!(labels(Scale::Log(Unit::Nanoseconds), &[90.0, 2e4], 200), "100 ns, 1 µs, 10 µs");
    }
}
