//! The rows as CSV.

use serde::Serialize;

use crate::{Results, Row, Verdict};

#[derive(Default, Serialize)]
struct Record {
    kernel: String,
    size: Option<i64>,
    strategy: String,
    time_ns: f64,
    time_low_ns: f64,
    time_high_ns: f64,
    ratio: Option<f64>,
    ratio_low: Option<f64>,
    ratio_high: Option<f64>,
    verdict: Option<Verdict>,
    code_bytes: Option<u64>,
    kernel_bytes: Option<u64>,
    library_bytes: Option<u64>,
    data_bytes: Option<u64>,
    compile_ms: Option<f64>,
    allocated_bytes: Option<u64>,
    collector_share: Option<f64>,
    instructions: Option<u64>,
    indirect_calls: Option<u64>,
    dictionary_calls: Option<u64>,
    boxes: Option<u64>,
    labels: String,
    time_median_ns: f64,
}

impl From<&Row> for Record {
    fn from(row: &Row) -> Record {
        Record {
            kernel: inert(&row.kernel),
            size: row.size,
            strategy: inert(&row.strategy),
            time_ns: row.time_ns.geometric_mean,
            time_low_ns: row.time_ns.low,
            time_high_ns: row.time_ns.high,
            ratio: row.vs_baseline.map(|ratio| ratio.ratio),
            ratio_low: row.vs_baseline.map(|ratio| ratio.low),
            ratio_high: row.vs_baseline.map(|ratio| ratio.high),
            verdict: row.vs_baseline.map(|ratio| ratio.verdict),
            code_bytes: row.build.code_bytes,
            kernel_bytes: row.build.kernel_bytes,
            library_bytes: row.build.library_bytes,
            data_bytes: row.build.data_bytes,
            compile_ms: row.build.compile_ms,
            allocated_bytes: row.allocated_bytes,
            collector_share: row.collector_share,
            instructions: row.instructions,
            indirect_calls: row.indirect_calls,
            dictionary_calls: row.dictionary_calls,
            boxes: row.boxes,
            labels: row.labels.iter().map(|label| label.title()).collect::<Vec<_>>().join("; "),
            time_median_ns: row.time_ns.median,
        }
    }
}

/// A spreadsheet would run a cell that begins like a formula.
fn inert(text: &str) -> String {
    let quote = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{quote}{text}")
}

impl Results {
    /// A header and a line for each row. A figure that was not measured is an empty cell.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.results {
            writer.serialize(Record::from(row)).expect("a record is flat");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
    }
}
