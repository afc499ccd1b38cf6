use std::collections::BTreeSet;

use dictlab_report::report;
use dictlab_results::{Label, Ratio, Results, Row};

use crate::{assert_has, assert_lacks, sample};

fn build_factorial_run() -> Results {
    sample::build_run(&["factorial"], &["mono", "dict"])
}

#[test]
fn the_answer_follows_the_verdict() {
    let with_ratio = |ratio: Ratio| {
        let mut run = build_factorial_run();
        run.results.last_mut().unwrap().vs_baseline = Some(ratio);
        report(&[run]).markdown
    };
    assert_has(&with_ratio(Ratio::new(2.0, 1.9, 2.1)), "dict takes 2.00× the time with 0.731× the code");
    assert_has(&with_ratio(Ratio::new(0.5, 0.4, 0.6)), "dict takes 0.500× the time");
    assert_has(&with_ratio(Ratio::new(1.1, 0.9, 1.3)), "dict shows no difference in time");
}

#[test]
fn a_ratio_against_removed_work_never_stands_bare() {
    let mut run = sample::build_run(&["factorial", "sum"], &["mono", "dict"]);
    let [.., mono, dict] = &mut run.results[..] else { unreachable!() };
    mono.labels.push(Label::RemovedWork);
    dict.labels.push(Label::BaselineRemovedWork);
    dict.vs_baseline = Some(Ratio::new(10_000.0, 9_000.0, 11_000.0));

    let report = report(&[run]);
    assert_has(&report.markdown, "dict takes 2.00× the time");
    assert_has(&report.markdown, "10,000× (9,000–11,000; baseline's work removed)");
    for name in ["time-by-kernel", "ladder"] {
        assert_lacks(&report.charts.iter().find(|chart| chart.name == name).unwrap().svg, "\nsum\n");
    }
}

#[test]
fn files_from_one_machine_merge_and_others_stay_apart() {
    let horner = Results { sweep: Vec::new(), ..sample::build_run(&["horner"], &["mono", "dict"]) };
    let merged = report(&[build_factorial_run(), horner.clone()]).html;
    assert_has(&merged, "2 Haskell programs");
    assert_lacks(&merged, "Run 2");

    let mut elsewhere = horner;
    elsewhere.machine.cpu = "Another CPU".into();
    for second in [elsewhere, build_factorial_run()] {
        let apart = report(&[build_factorial_run(), second]).html;
        assert_has(&apart, "Run 2");
        assert_lacks(&apart, "2 Haskell programs");
    }
}

#[test]
fn a_strategy_named_twice_shows_both_rows() {
    let markdown = report(&[sample::build_run(&["factorial"], &["mono", "mono"])]).markdown;
    assert_has(
        &markdown,
        "| factorial | 1,000 | 20.0 µs (±2.0%) |\n| factorial | 1,000 | 2.00× (1.94–2.06) |",
    );
}

#[test]
fn the_frontier_leaves_out_what_is_slower_and_larger() {
    let html = report(&[sample::build_run(&["factorial"], &["mono", "dict", "erased"])]).html;
    assert_has(&html, "The Pareto frontier holds mono and dict.");
}

#[test]
fn charts_have_distinct_safe_names_and_keep_each_strategys_colour() {
    let report = report(&[sample::build_run(&["a/b", "a.b", "../階乗"], &["mono", "dict"])]);
    let names: BTreeSet<&str> = report.charts.iter().map(|chart| chart.name.as_str()).collect();
    assert_eq!(names.len(), report.charts.len());
    for chart in &report.charts {
        assert!(chart.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'), "{}", chart.name);
        assert_has(&chart.svg, "#E69F00");
    }
}

#[test]
fn a_users_text_is_not_markup() {
    let report = report(&[sample::build_hostile_run()]);
    assert_lacks(&report.html, "<img");
    assert_eq!(report.html.matches("</script>").count(), 2);
    assert_has(&report.markdown, r"\</script\>\<img src=x");
    assert_has(&report.markdown, r"\| 階乗");
}

#[test]
fn what_the_results_lack_is_said_to_be_absent() {
    assert_has(&report(&[]).html, "no results");
    assert_has(&report(&[Results::default()]).html, "Nothing was measured.");

    let bare = Row {
        kernel: "k".into(),
        strategy: "mono".into(),
        time_ns: build_factorial_run().results[0].time_ns,
        ..Row::default()
    };
    let html = report(&[Results { results: vec![bare], ..Results::default() }]).html;
    for absence in ["no ladder", "no sweep", "No other compiler", "no compile times"] {
        assert_has(&html, absence);
    }
}

#[test]
fn extreme_figures_are_drawn() {
    let mut run = build_factorial_run();
    for (row, extreme) in run.results.iter_mut().zip([1e-300, 1e300, 1e300, 1e-300]) {
        row.time_ns.geometric_mean = extreme;
        row.samples_ns = vec![0.0, -1.0, extreme];
        row.build.code_bytes = Some(0);
    }
    assert!(report(&[run]).charts.iter().any(|chart| chart.name == "factorial-scaling"));
}

#[test]
fn thirty_kernels_make_a_page_that_can_be_mailed() {
    assert!(report(&[sample::build_large_run()]).html.len() < 8_000_000);
}

#[test]
fn a_label_is_shown_with_its_own_text_and_its_ratio_is_not_drawn() {
    let mut run = sample::build_run(&["factorial", "streams"], &["mono", "dict"]);
    run.results.last_mut().unwrap().labels.push(Label::ExtraWork);
    let report = report(&[run]);
    assert_has(&report.html, "Labelled “extra work” in streams: Strict evaluation");
    let chart = report.charts.iter().find(|chart| chart.name == "time-by-kernel").unwrap();
    assert_has(&chart.svg, "factorial");
    assert_lacks(&chart.svg, "streams");
}

#[test]
fn the_summary_recommends_a_strategy_for_each_goal() {
    let html = report(&[sample::build_run(&["factorial"], &["mono", "dict", "erased"])]).html;
    assert_has(&html, "mono. The next fastest, dict, takes 2.00× its time.");
    assert_has(&html, "dict, with 0.731× the code of mono. It takes 2.00× the time.");
    assert_has(&html, "at 64 types, it has 0.338× the code of mono and takes 2.00× the time.");
    assert_has(&html, "<td>smaller on factorial; smaller at 4 types or more</td>");
    assert_has(&html, "<td>smaller at 16 types or more</td>");
}

#[test]
fn no_strategy_is_recommended_for_a_speed_difference_within_the_noise() {
    let mut run = build_factorial_run();
    run.results.last_mut().unwrap().vs_baseline = Some(Ratio::new(0.95, 0.8, 1.1));
    let html = report(&[run]).html;
    assert_has(&html, "dict or mono. No difference in time was found between them.");
    assert_lacks(&html, "<td>faster on");
}

#[test]
fn a_chart_file_holds_its_caption() {
    let report = report(&[build_factorial_run()]);
    assert_has(&report.charts[0].svg, "Relative to mono; further left is better.");
}

#[test]
fn evaluation_is_described_from_the_rows() {
    let markdown = report(&[sample::build_run(&["factorial", "memo-table"], &["mono", "dict"])]).markdown;
    assert_has(&markdown, "evaluated 1 kernel lazily, as Haskell defines, and 1 strictly");
}
