//! The pieces that a page is made of. All text in them is plain, and is escaped by the template.

use askama::Template;

use crate::figures::Figure;
use crate::table::Table;

#[derive(Clone, Debug, Template)]
#[template(path = "block.html")]
pub enum Block {
    Heading(String),
    Text(String),
    /// Small print.
    Note(String),
    /// Says that the results lack something, and how to get it.
    Absent(String),
    Warnings(Vec<String>),
    /// Terms and what they stand for.
    Facts(Vec<(String, String)>),
    Verbatim(String),
    Figures(Vec<Figure>),
    Table(Table),
    /// Titled tables, one shown at a time.
    Tabs(Vec<Tab>),
}

#[derive(Clone, Debug)]
pub struct Tab {
    pub title: String,
    /// How to read the table. May be empty.
    pub description: String,
    pub table: Table,
}

impl Tab {
    pub fn new(title: impl Into<String>, table: Table) -> Tab {
        Tab { title: title.into(), description: String::new(), table }
    }
}

impl From<Figure> for Block {
    fn from(figure: Figure) -> Block {
        Block::Figures(vec![figure])
    }
}
