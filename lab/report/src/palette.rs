//! One colour and one shape for each strategy, the same in every chart and table.
//!
//! The colours are Okabe and Ito's and Paul Tol's, chosen by them to stay apart under colour blindness.
//! The shapes keep strategies apart in grey print.

use dictlab_results::Results;
use plotters::style::RGBColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Square,
    Triangle,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkerStyle {
    pub colour: RGBColor,
    pub shape: Shape,
}

impl MarkerStyle {
    pub const fn new(rgb: u32, shape: Shape) -> MarkerStyle {
        MarkerStyle { colour: RGBColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8), shape }
    }

    pub fn to_css(self) -> String {
        let RGBColor(red, green, blue) = self.colour;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Fixed by name, so that a strategy has the same style in every report.
const FIXED_STYLES: [(&str, MarkerStyle); 12] = [
    ("mono", MarkerStyle::new(0x0072b2, Shape::Circle)),
    ("dict", MarkerStyle::new(0xe69f00, Shape::Square)),
    ("erased", MarkerStyle::new(0xd55e00, Shape::Triangle)),
    ("specialize", MarkerStyle::new(0x009e73, Shape::Diamond)),
    ("structural", MarkerStyle::new(0xcc79a7, Shape::Circle)),
    ("shared", MarkerStyle::new(0x56b4e9, Shape::Square)),
    ("gsharedvt", MarkerStyle::new(0x999933, Shape::Diamond)),
    ("mono-calls", MarkerStyle::new(0x7777cc, Shape::Triangle)),
    ("dict-boxed", MarkerStyle::new(0xaa7744, Shape::Diamond)),
    ("ghc-plain", MarkerStyle::new(0x882255, Shape::Circle)),
    ("ghc-dict", MarkerStyle::new(0xaa4499, Shape::Square)),
    ("ghc-spec", MarkerStyle::new(0x44aa99, Shape::Triangle)),
];

/// Five colours and four shapes give twenty styles before one repeats.
const SPARE_COLOURS: [u32; 5] = [0xcc6677, 0x228833, 0x888888, 0x6699cc, 0xccbb44];
const SHAPES: [Shape; 4] = [Shape::Circle, Shape::Square, Shape::Triangle, Shape::Diamond];

pub struct Palette {
    /// The strategies without a style of their own, in order of appearance.
    others: Vec<String>,
}

impl Palette {
    pub fn new(runs: &[Results]) -> Palette {
        let mut others: Vec<String> = Vec::new();
        for name in runs.iter().flat_map(Results::strategy_names) {
            if find_fixed_style(name).is_none() && !others.iter().any(|other| other == name) {
                others.push(name.into());
            }
        }
        Palette { others }
    }

    pub fn get_style(&self, strategy: &str) -> MarkerStyle {
        find_fixed_style(strategy).unwrap_or_else(|| {
            let index = self.others.iter().position(|other| other == strategy).unwrap_or(self.others.len());
            MarkerStyle::new(SPARE_COLOURS[index % SPARE_COLOURS.len()], SHAPES[index % SHAPES.len()])
        })
    }
}

fn find_fixed_style(strategy: &str) -> Option<MarkerStyle> {
    FIXED_STYLES.iter().find(|(name, _)| *name == strategy).map(|&(_, style)| style)
}
