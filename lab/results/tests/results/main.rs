use std::fs;
use std::path::Path;

use dictlab_results::{
    Build, Interval, Label, Machine, Metric, Mismatch, Ratio, Results, Row, Verdict, compare, merge, show,
    write_atomically,
};

fn row(kernel: &str, strategy: &str, ns: f64, ratio: Option<f64>) -> Row {
    Row {
        kernel: kernel.into(),
        size: Some(20),
        strategy: strategy.into(),
        time_ns: Interval { median: ns, geometric_mean: ns, low: ns * 0.98, high: ns * 1.02 },
        vs_baseline: ratio.map(|ratio| Ratio::new(ratio, ratio / 1.02, ratio * 1.02)),
        build: Build { code_bytes: Some(100), ..Build::default() },
        ..Row::default()
    }
}

fn run(rows: Vec<Row>) -> Results {
    Results { results: rows, ..Results::new(Machine::default()) }
}

fn parse(text: &str) -> Result<Results, String> {
    Results::from_json(text.as_bytes(), Path::new("r.json")).map_err(|error| error.to_string())
}

#[test]
fn a_file_survives_the_trip_and_keeps_what_was_not_measured_null() {
    let results = run(vec![row("k", "mono", 0.1 + 0.2, None), row("k", "dict", 3.0, Some(10.0))]);
    let json = results.to_json();
    assert!(json.contains(r#""instructions":null"#) && json.contains(r#""code_bytes":100"#));
    assert_eq!(parse(&format!("\u{feff}{json}")), Ok(results));
}

#[test]
fn a_file_needs_only_the_core_fields_and_may_have_more() {
    let text = r#"{"format": 1, "machine": {"cpu": "x"}, "later": 0, "results": [{"kernel": "k", "size": 1,
        "strategy": "dict", "time_ns": {"median": 2, "low": 1, "high": 3}, "labels": ["not-yet-invented"]}]}"#;
    assert_eq!(parse(text).unwrap().results[0].labels, [Label::Unknown]);
}

#[test]
fn damaged_and_newer_files_are_told_apart() {
    let whole = run(vec![row("k", "mono", 1.0, None)]).to_json();
    let instant = run(vec![row("k", "mono", 0.0, None)]).to_json();
    for text in ["", "[]", "{}", r#"{"format": 1}"#, &whole[..whole.len() / 2], &instant] {
        assert!(parse(text).unwrap_err().starts_with("r.json is damaged"), "{text}");
    }
    assert!(parse(r#"{"format": 2, "results": 7}"#).unwrap_err().contains("format 2"));
}

#[test]
fn writing_follows_a_link_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), "new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn means_weigh_kernels_equally_and_leave_out_removed_work() {
    let at_size_1 = |row| Row { size: Some(1), ..row };
    let results = run(vec![
        at_size_1(row("a", "mono", 1.0, None)),
        at_size_1(row("a", "dict", 50.0, Some(50.0))),
        row("a", "mono", 1.0, None),
        row("a", "dict", 2.0, Some(2.0)),
        row("b", "mono", 1.0, None),
        row("b", "dict", 8.0, Some(8.0)),
        Row { labels: vec![Label::RemovedWork], ..row("sum", "mono", 1.0, None) },
        row("sum", "dict", 1e4, Some(1e4)),
    ]);
    let dict = &results.means()[1];
    let time = dict.time.unwrap();
    assert!((time.ratio - 4.0).abs() < 1e-9 && time.verdict == Verdict::Slower);
    assert_eq!((dict.kernels, &dict.left_out[..]), (2, &["sum".to_string()][..]));
}

#[test]
fn only_runs_from_one_machine_merge() {
    let mut elsewhere = run(vec![row("c", "mono", 1.0, None)]);
    elsewhere.machine.cpu = "another".into();
    let files = merge(vec![
        run(vec![row("a", "mono", 1.0, None)]),
        elsewhere,
        run(vec![row("b", "mono", 1.0, None)]),
    ]);
    assert_eq!(files.iter().map(|file| file.results.len()).collect::<Vec<_>>(), [2, 1]);
}

fn regressions(old: Row, new: Row, new_cpu: &str) -> Vec<Metric> {
    let (old, mut new) = (run(vec![old]), run(vec![new]));
    new.machine.cpu = new_cpu.into();
    compare(&old, &new).pairs[0].regressions(5.0).map(|change| change.metric).collect()
}

#[test]
fn time_counts_only_beyond_noise_on_one_machine_at_one_size() {
    let timed = |ns| row("k", "dict", ns, None);
    assert_eq!(regressions(timed(100.0), timed(120.0), ""), [Metric::Time]);
    assert_eq!(regressions(timed(100.0), timed(107.0), ""), []);
    assert_eq!(regressions(timed(100.0), timed(120.0), "another"), []);
    assert_eq!(regressions(timed(100.0), Row { size: Some(30), ..timed(120.0) }, ""), []);
}

#[test]
fn instructions_stand_in_for_time() {
    let counted = |ns, count| Row { instructions: Some(count), ..row("k", "dict", ns, None) };
    assert_eq!(regressions(counted(100.0, 100), counted(200.0, 105), ""), []);
    assert_eq!(regressions(counted(100.0, 100), counted(100.0, 106), "another"), [Metric::Instructions]);
}

#[test]
fn a_name_stays_text_in_csv() {
    let csv = run(vec![row("=a,\"b\"", "mono", 1.0, None)]).to_csv();
    assert!(csv.lines().nth(1).unwrap().starts_with(r#""'=a,""b""",20,mono,1.0,"#), "{csv}");
}

#[test]
fn figures_have_three_digits() {
    let numbers = [0.012345, 0.99996, 1.0, 9.996, 99.96, 12345.6, -2.5].map(show::number);
    assert_eq!(numbers, ["0.0123", "1.00", "1.00", "10.0", "100", "12,346", "-2.50"]);
    assert_eq!([999.6, 12_340.0, 2e9].map(show::time), ["1.00 µs", "12.3 µs", "2.00 s"]);
    assert_eq!([48, 1200].map(show::bytes), ["48 B", "1.20 kB"]);
}

#[test]
fn every_old_row_is_compared_or_listed_with_its_mismatch() {
    let old_row = row("k", "dict", 1.0, None);
    let old = run(vec![old_row.clone()]);
    for (new_rows, expected) in [
        (vec![old_row.clone()], vec![]),
        (vec![Row { size: Some(3), ..old_row.clone() }], vec![Mismatch::Size(Some(3))]),
        (vec![Row { lazy: true, ..old_row.clone() }], vec![Mismatch::Evaluation]),
        (vec![], vec![Mismatch::Missing]),
    ] {
        let new = run(new_rows);
        let mismatches: Vec<_> = compare(&old, &new).incomparable.iter().map(|row| row.mismatch).collect();
        assert_eq!(mismatches, expected);
    }
}

#[test]
fn means_leave_out_extra_work() {
    let extra = Row { labels: vec![Label::ExtraWork], ..row("k", "dict", 2.0, Some(2.0)) };
    let dict = &run(vec![row("k", "mono", 1.0, None), extra]).means()[1];
    assert_eq!((dict.time, &dict.left_out[..]), (None, &["k".to_string()][..]));
}

/// Every value of `stored` is in `reread`, which may have more fields.
fn assert_contains(reread: &serde_json::Value, stored: &serde_json::Value) {
    use serde_json::Value::{Array, Object};
    match (reread, stored) {
        (Object(reread), Object(stored)) => {
            stored.iter().for_each(|(key, value)| assert_contains(&reread[key], value))
        }
        (Array(reread), Array(stored)) => {
            assert_eq!(reread.len(), stored.len());
            reread.iter().zip(stored).for_each(|(reread, stored)| assert_contains(reread, stored));
        }
        _ => assert_eq!(reread, stored),
    }
}

#[test]
fn a_released_file_of_format_1_opens_whole() {
    let stored = include_str!("format-1.json");
    let results = parse(stored).unwrap();
    assert!(results.results.iter().all(|row| row.time_ns.geometric_mean == row.time_ns.median));
    assert_contains(&serde_json::to_value(&results).unwrap(), &serde_json::from_str(stored).unwrap());
}
