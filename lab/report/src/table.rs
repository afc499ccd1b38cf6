//! A table of text, which can be written as HTML or as Markdown.

use askama::Template;

#[derive(Clone, Debug, Default, Template)]
#[template(path = "table.html")]
pub struct Table {
    pub head: Vec<Cell>,
    pub body: Vec<Vec<Cell>>,
    /// Stays last when the body is sorted.
    pub foot: Vec<Vec<Cell>>,
    pub sortable: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    /// In small print beneath the text: an interval, say.
    pub detail: String,
    /// A label against misreading the figure.
    pub warning: String,
    /// What the cell sorts by, if not by its text.
    pub value: Option<f64>,
    /// It is right-aligned.
    pub numeric: bool,
    /// The id of the part of the page that it links to.
    pub link: Option<String>,
    /// A strategy's colour.
    pub swatch: Option<String>,
    /// How far a ratio is from 1, between -1 (far below) and 1 (far above). It tints the cell.
    pub heat: Option<f64>,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Cell {
        Cell { text: text.into(), ..Cell::default() }
    }

    /// The heading of a column of figures.
    pub fn heading(text: impl Into<String>) -> Cell {
        Cell { numeric: true, ..Cell::text(text) }
    }

    pub fn figure(value: Option<f64>, show: impl FnOnce(f64) -> String) -> Cell {
        Cell { value, ..Cell::heading(dictlab_results::show::or_missing(value, show)) }
    }

    pub fn with_heat(self, ratio: f64) -> Cell {
        const SATURATION_RATIO: f64 = 30.0;
        Cell { heat: Some(ratio.log(SATURATION_RATIO).clamp(-1.0, 1.0)), ..self }
    }

    fn get_tint(&self) -> Option<String> {
        let heat = self.heat?;
        let colour = if heat < 0.0 { "0 114 178" } else { "213 94 0" };
        Some(format!("rgb({colour} / {:.0}%)", heat.abs() * 34.0))
    }

    fn to_markdown(&self) -> String {
        let notes: Vec<&str> =
            [&self.detail, &self.warning].into_iter().filter(|x| !x.is_empty()).map(|x| &x[..]).collect();
        match notes.is_empty() {
            true => escape_markdown(&self.text),
            false => escape_markdown(&format!("{} ({})", self.text, notes.join("; "))),
        }
    }
}

impl Table {
    /// Drops each column of figures in which nothing was measured.
    pub fn without_empty_columns(mut self) -> Table {
        let keep: Vec<bool> = (0..self.head.len())
            .map(|column| {
                !self.head[column].numeric || self.body.iter().any(|row| row[column].value.is_some())
            })
            .collect();
        for row in [&mut self.head].into_iter().chain(&mut self.body).chain(&mut self.foot) {
            let mut kept = keep.iter();
            row.retain(|_| kept.next() == Some(&true));
        }
        self
    }

    pub fn to_markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let row = |cells: &Vec<Cell>| line(cells.iter().map(Cell::to_markdown).collect());
        let rule = self.head.iter().map(|cell| if cell.numeric { "---:" } else { "---" }.to_string());
        row(&self.head)
            + &line(rule.collect())
            + &self.body.iter().chain(&self.foot).map(row).collect::<String>()
    }
}

/// Keeps text from being read as markup, or as a mention in a pull request.
pub fn escape_markdown(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '$' => format!("\\{c}"),
        '@' => "@\u{200b}".into(),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}
