use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::{FACTORIAL, Sandbox};

#[test]
fn pages_are_made_from_results_alone_and_spare_other_files() {
    let own = [("out/notes.txt", "mine"), ("out/table.md", "mine"), ("out/lecture.md", "# My own slide")];
    let sandbox = Sandbox::with(&[&own[..], &[("Fact.hs", FACTORIAL)]].concat());
    assert_eq!(
        sandbox.assert_success("report Fact.hs --size 20 --seconds 0.01 --out first"),
        "first/index.html\n"
    );
    std::fs::remove_file(sandbox.path("Fact.hs")).unwrap();

    for _ in 0..2 {
        sandbox.assert_success("report --from first/results.json --out out");
        sandbox.assert_success("slides --from first/results.json --out out");
    }
    assert_eq!(sandbox.read("out/index.html"), sandbox.read("first/index.html"));
    assert_eq!(sandbox.results("out/results.json"), sandbox.results("first/results.json"));
    assert!(sandbox.read("out/slides.html").contains("My own slide"));
    assert!(own.iter().all(|(name, text)| sandbox.read(name) == *text));
}

#[test]
fn another_sites_page_is_not_replaced() {
    let sandbox = Sandbox::with(&[("site/index.html", "<p>Made with dictlab"), ("file", "")]);
    sandbox.assert_failure("report factorial --out site", 1, "did not write site/index.html");
    assert_eq!(sandbox.read("site/index.html"), "<p>Made with dictlab");
    sandbox.assert_failure("report factorial --out file/below", 1, "file/below");
}

#[test]
fn a_second_run_waits_its_turn_and_keeps_the_firsts_results() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL)]);
    let line = |size| format!("report Fact.hs --size {size} --strategy mono --seconds 0.01 --out out");
    sandbox.assert_success(&line(3));

    let in_use = std::fs::File::open(sandbox.path("out")).unwrap();
    in_use.lock().unwrap();
    let mut second = sandbox.command(&line(4)).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(second.stderr.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().contains("waiting for another dictlab"));
    in_use.unlock().unwrap();
    assert!(second.wait().unwrap().success());

    let output = |file| sandbox.results(file).results.remove(0).output;
    assert_eq!([output("out/results-previous.json"), output("out/results.json")], ["6", "24"]);
}

#[test]
fn a_misspelt_name_in_a_lecture_is_an_error_before_measuring() {
    let sandbox = Sandbox::with(&[("talk.md", "# Talk\n\n{{time factoriel dict}}\n")]);
    let outcome = sandbox.assert_failure(
        "slides --lecture talk.md --out out",
        1,
        "talk.md: line 3: unknown kernel `factoriel`",
    );
    assert!(!outcome.stderr.contains("building"));
}

#[test]
fn slides_measure_what_the_lecture_needs_and_rebuild_from_the_results() {
    let sandbox = Sandbox::with(&[("talk.md", "# Talk\n\n{{deriving derived-nest dict}}\n")]);
    sandbox.assert_success("slides --lecture talk.md --size 2 --seconds 0.01 --out first");
    assert_eq!(sandbox.results("first/results-3.json").options.deriving, "per-site");
    assert!(!sandbox.read("first/slides.html").contains("not measured"));
    sandbox.assert_success("slides --from first/results.json --out second");
    assert!(sandbox.read("second/slides.html") == sandbox.read("first/slides.html"));
}
