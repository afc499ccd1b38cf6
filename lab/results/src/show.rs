//! Figures as people read them: three significant digits, and a unit.

use crate::{Interval, Ratio};

/// Stands for a figure that was not measured.
pub const MISSING: &str = "–";

/// `1.23`, `12.3`, `123`, `1,234`.
pub fn number(x: f64) -> String {
    let sign = if x < 0.0 { "-" } else { "" };
    match x.abs() {
        0.0 => "0".into(),
        size if size >= 99.95 => format!("{sign}{}", count(size.round() as u64)),
        size => {
            let decimals = 2 - (size * 1.0005).log10().floor() as i32;
            format!("{x:.*}", decimals.clamp(1, 9) as usize)
        }
    }
}

/// `1,234,567`.
pub fn count(n: u64) -> String {
    match n {
        0..1000 => n.to_string(),
        _ => format!("{},{:03}", count(n / 1000), n % 1000),
    }
}

fn scaled(mut x: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while x.abs() >= 999.5 && unit + 1 < units.len() {
        x /= 1000.0;
        unit += 1;
    }
    format!("{} {}", number(x), units[unit])
}

/// `12.3 µs`.
pub fn time(ns: f64) -> String {
    scaled(ns, &["ns", "µs", "ms", "s"])
}

/// `48 B`, `1.20 kB`.
pub fn bytes(n: u64) -> String {
    match n {
        0..1000 => format!("{n} B"),
        _ => scaled(n as f64, &["B", "kB", "MB", "GB", "TB"]),
    }
}

/// `+1,200 B`, `-48 B`.
pub fn added_bytes(n: i64) -> String {
    format!("{}{} B", if n < 0 { '-' } else { '+' }, count(n.unsigned_abs()))
}

/// `7.41×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", number(ratio))
}

/// `7.41× (7.30–7.52)`.
pub fn ratio(ratio: &Ratio) -> String {
    format!("{} ({}–{})", times(ratio.ratio), number(ratio.low), number(ratio.high))
}

/// `12.3 µs ±1.2%`, by the wider side of the interval.
pub fn time_interval(interval: &Interval) -> String {
    format!("{} ±{}", time(interval.geometric_mean), percent(interval.relative_margin()))
}

/// `1.2%` for 0.012.
pub fn percent(fraction: f64) -> String {
    format!("{:.*}%", usize::from(fraction.abs() < 0.0995), fraction * 100.0)
}

/// The figure, or [`MISSING`].
pub fn or_missing<T>(figure: Option<T>, show: impl FnOnce(T) -> String) -> String {
    figure.map_or_else(|| MISSING.into(), show)
}
