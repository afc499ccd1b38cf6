//! The tables of kernel by strategy. In each, a column sorts by the figure that its cells show first.

use std::collections::BTreeMap;

use dictlab_results::{Group, Mean, Results, Row, show};

use crate::block::Tab;
use crate::palette::Palette;
use crate::table::{Cell, Table};
use crate::tables::{self, Count};
use crate::{prose, runs};

/// The sort key of one byte against a baseline of 0 bytes, which is above every finite ratio.
const UNBOUNDED_RATIO: f64 = 1e20;

pub struct Grid<'a> {
    pub run: &'a Results,
    pub palette: &'a Palette,
    pub strategies: Vec<&'a str>,
    /// The id of each kernel's part of the page.
    pub links: &'a BTreeMap<&'a str, String>,
}

impl Grid<'_> {
    pub fn build_time_tab(&self) -> Tab {
        let build_cell = |_: &Group, row: &Row| match row.vs_baseline {
            Some(ratio) => tables::add_labels(tables::build_ratio_cell(Some(ratio)), row),
            None => tables::add_labels(tables::build_time_cell(row.time_ns), row),
        };
        let description = format!(
            "The column for {} gives the time of one call, and the others give their ratio to it, with {}. \
             The sign ≈ means that no difference was found.",
            runs::get_baseline(self.run),
            prose::describe_intervals(self.run)
        );
        let table = self.build_table(build_cell, Some(|mean| tables::build_ratio_cell(mean.time)));
        Tab { description, ..Tab::new("Time", table) }
    }

    pub fn build_code_tab(&self) -> Tab {
        self.build_ratio_tab(
            tables::CODE,
            "the size of the machine code",
            Some(|mean| Cell::figure(mean.code, show::times)),
        )
    }

    /// `None` if allocation was not measured.
    pub fn build_allocation_tab(&self) -> Option<Tab> {
        self.is_measured(tables::ALLOCATED).then(|| {
            let mut tab = self.build_ratio_tab(tables::ALLOCATED, "the bytes that one call allocates", None);
            tab.description += " Against 0 B the ratio is ∞, and those rows sort by their bytes.";
            tab
        })
    }

    /// `None` if no row has `count`.
    pub fn build_count_tab(&self, count: Count) -> Option<Tab> {
        self.is_measured(count).then(|| Tab {
            description: format!("The number of {} in one call.", count.title.to_lowercase()),
            ..Tab::new(count.title, self.build_table(|_, row| count.build_cell(row), None))
        })
    }

    fn is_measured(&self, count: Count) -> bool {
        self.run.results.iter().any(|row| (count.get)(row).is_some())
    }

    fn build_ratio_tab(
        &self,
        count: Count,
        quantity: &str,
        build_mean_cell: Option<fn(&Mean) -> Cell>,
    ) -> Tab {
        let build_cell = |group: &Group, row: &Row| {
            let (Some(_), Some(amount)) = (row.vs_baseline, (count.get)(row)) else {
                return count.build_cell(row);
            };
            let cell = match (amount, group.baseline().and_then(count.get)) {
                (_, None) => Cell::heading(show::MISSING),
                (0, Some(0)) => Cell::figure(Some(1.0), show::times),
                (_, Some(0)) => Cell::figure(Some(amount as f64 * UNBOUNDED_RATIO), |_| "∞".into())
                    .with_heat(f64::INFINITY),
                (_, Some(base)) => {
                    let ratio = amount as f64 / base as f64;
                    Cell::figure(Some(ratio), show::times).with_heat(ratio)
                }
            };
            Cell { detail: (count.show)(amount), ..cell }
        };
        let baseline = runs::get_baseline(self.run);
        Tab {
            description: format!(
                "The column for {baseline} gives {quantity}, and the others give their ratio to it, with their own bytes."
            ),
            ..Tab::new(count.title, self.build_table(build_cell, build_mean_cell))
        }
    }

    fn build_table(
        &self,
        build_cell: impl Fn(&Group, &Row) -> Cell,
        build_mean_cell: Option<fn(&Mean) -> Cell>,
    ) -> Table {
        let mut head = vec![Cell::text("Kernel"), Cell::heading("Size")];
        head.extend(
            self.strategies
                .iter()
                .map(|name| Cell { numeric: true, ..tables::build_strategy_cell(name, self.palette) }),
        );
        let groups = self.run.headline_groups();
        let mut body = Vec::new();
        for group in &groups {
            let list_rows =
                |name: &&str| Vec::from_iter(group.rows.iter().filter(|row| row.strategy == *name));
            let columns = Vec::from_iter(self.strategies.iter().map(list_rows));
            // A strategy that was named twice has a row for each time, and so a line for each.
            for repetition in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
                let kernel = Cell { link: self.links.get(group.kernel).cloned(), ..Cell::text(group.kernel) };
                let size = Cell {
                    value: group.size.map(|size| size as f64),
                    ..Cell::heading(prose::format_size(group.size))
                };
                let cells = columns.iter().map(|rows| {
                    rows.get(repetition)
                        .map_or_else(|| Cell::heading(show::MISSING), |row| build_cell(group, row))
                });
                body.push([kernel, size].into_iter().chain(cells).collect());
            }
        }
        let foot = build_mean_cell.filter(|_| groups.len() > 1).map(|build_mean_cell| {
            let means = self.run.means();
            let shown = means.iter().filter(|mean| self.strategies.contains(&mean.strategy.as_str()));
            [Cell::text("Geometric mean"), Cell::heading("")]
                .into_iter()
                .chain(shown.map(build_mean_cell))
                .collect()
        });
        Table { head, body, foot: Vec::from_iter(foot), sortable: true }
    }
}
