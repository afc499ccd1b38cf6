use dictlab_report::{render_advice_page, report};
use dictlab_results::advice::{Advice, Backend};
use dictlab_results::profile::{Cause, FunctionProfile};

use crate::{assert_has, assert_lacks, sample};

#[test]
fn a_report_shows_the_frontier_and_the_pragmas_as_text() {
    let mut run = sample::build_run(&["mine"], &["mono", "dict"]);
    let with_advice = report(std::slice::from_ref(&run));
    assert_has(
        &with_advice.html,
        "model of GHC: with 1 pragma the program is 4.00× as fast, for +200 B of code",
    );
    assert_has(&with_advice.html, "A.hs:7");
    assert_lacks(&with_advice.html, "(<i>)");
    assert!(
        with_advice
            .charts
            .iter()
            .any(|chart| chart.name == "mine-advice" && chart.svg.contains("every pragma"))
    );

    run.kernels[0].advice = None;
    assert_lacks(&report(&[run]).html, "Specialisation advice");
}

#[test]
fn the_advice_page_names_its_backend_and_what_remains_overloaded() {
    let unresolved = FunctionProfile {
        name: "Lib.post".into(),
        overloaded_calls: 8000,
        cause: Cause::Existential,
        ..FunctionProfile::default()
    };
    let html = render_advice_page(&Advice {
        backend: Backend::Ghc,
        ghc_version: Some("9.6.6".into()),
        everything: None,
        unresolved: vec![unresolved],
        patch: format!("+{}", sample::HOSTILE),
        ..sample::build_advice("mine")
    });
    for expected in
        ["Measured with GHC 9.6.6", "<svg", "Lib.post", "8,000", "existential", "The advice as a patch"]
    {
        assert_has(&html, expected);
    }
    assert_lacks(&html, "<img");
    assert_has(&render_advice_page(&Advice::default()), "no pragma is worth adding");
}
