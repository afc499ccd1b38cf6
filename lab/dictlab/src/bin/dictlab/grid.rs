//! Tables and lists, for a terminal or as Markdown.

use comfy_table::{CellAlignment, Table, presets};
use dictlab::results::show;

/// A heading, and the text of its cell in each row. A column with no text at all is left out, and one
/// whose heading starts with `<` is aligned left.
pub type Column<'a, T> = (&'a str, &'a dyn Fn(&T) -> Option<String>);

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Markdown,
}

/// A table for a terminal.
pub fn render_grid<T>(rows: &[T], columns: &[Column<T>]) -> String {
    Format::Text.render_table(rows, columns)
}

impl Format {
    pub fn render_table<T>(self, rows: &[T], columns: &[Column<T>]) -> String {
        let columns: Vec<_> =
            columns.iter().filter(|(_, cell)| rows.iter().any(|row| cell(row).is_some())).collect();
        let mut table = Table::new();
        table.set_header(columns.iter().map(|(heading, _)| heading.trim_prefix('<')));
        for row in rows {
            table.add_row(columns.iter().map(|(heading, cell)| {
                let missing = if heading.starts_with('<') { "" } else { show::MISSING };
                self.escape_text(cell(row).as_deref().unwrap_or(missing))
            }));
        }
        let (style, padding) = match self {
            Format::Text => (presets::NOTHING, (2, 0)),
            Format::Markdown => (presets::ASCII_MARKDOWN, (1, 1)),
        };
        for (column, (heading, _)) in table.load_style(style).column_iter_mut().zip(&columns) {
            let alignment = if heading.starts_with('<') { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding(padding).set_cell_alignment(alignment);
        }
        table.trim_fmt() + "\n"
    }

    pub fn render_list(self, items: &[String]) -> String {
        let bullet = if matches!(self, Format::Markdown) { "- " } else { "" };
        items.iter().map(|item| format!("{bullet}{}\n", self.escape_text(item))).collect()
    }

    /// A kernel's name is the user's text, and must not become markup, a mention or a table's border.
    fn escape_text(self, text: &str) -> String {
        let escape = |c: char| match self {
            Format::Markdown if c.is_control() => " ".into(),
            Format::Markdown if "\\`*_[]<>|&~#@$".contains(c) => format!("\\{c}"),
            _ => c.to_string(),
        };
        text.chars().map(escape).collect()
    }
}
