use std::fs;
use std::path::Path;

use dictlab_report::{
    KernelRequirements, LECTURE, Lecture, Namespace, Requirements, SHORT_DECK, select_deck,
};

use crate::{assert_has, assert_lacks, sample};

fn parse(text: &str) -> Lecture {
    Lecture::parse(text, Path::new("")).unwrap()
}

fn render(text: &str) -> String {
    parse(text).render(&[sample::build_run(&["factorial"], &["mono", "dict"])])
}

fn get_parse_error(text: &str) -> String {
    Lecture::parse(text, Path::new("")).unwrap_err().to_string()
}

#[test]
fn measuring_the_requirements_fills_every_slot_of_the_lecture() {
    let html = parse(LECTURE).render(&sample::build_lecture_runs());
    for gap in
        ["Not in these results", "not measured", "Not measured", "<template class=\"notes\"></template>"]
    {
        assert_lacks(&html, gap);
    }
}

#[test]
fn requirements_come_from_the_slots() {
    let text = "{{chart ladder a}}\n\n{{count b dict instructions}} {{finding scaling a}}\n\n{{deriving b mono}}\n\n\
                `{{time ignored erased}}`\n\nNotes: {{finding advice .}} {{finding types-time}}";
    let require = |name: &str| KernelRequirements { name: name.into(), ..KernelRequirements::default() };
    let kernels = vec![
        KernelRequirements { ladder: true, scaling: true, ..require("a") },
        KernelRequirements {
            counts: true,
            deriving_modes: vec!["inline".into(), "shared".into(), "per-site".into()],
            deriving_strategies: vec!["mono".into()],
            ..require("b")
        },
        KernelRequirements { advice: true, ..require(".") },
    ];
    let strategies = vec!["dict".into(), "mono".into()];
    assert_eq!(
        parse(text).list_requirements(),
        Requirements { kernels, strategies, all_strategies: true, sweep: true }
    );
    assert!(!parse("{{table a mono}}").list_requirements().all_strategies);
}

#[test]
fn a_misspelt_name_is_an_error_with_its_line() {
    let check = |slot: &str| {
        let result = parse(&format!("# A\nNotes: b\n---\n\n{{{{{slot}}}}}")).check_names(|namespace| {
            Some(vec![match namespace {
                Namespace::Kernels => "factorial".into(),
                Namespace::Strategies => "dict".into(),
                Namespace::Modules { .. } => "Factorial".into(),
                Namespace::Functions { kernel: "." } => return None,
                Namespace::Functions { .. } => "Factorial.go".into(),
            }])
        });
        result.err().map(|error| error.to_string()).unwrap_or_default()
    };
    assert_eq!(check("time factoral dict"), "line 5: unknown kernel `factoral`; did you mean `factorial`?");
    assert_eq!(check("table factorial dict boxed"), "line 5: unknown strategy `boxed`");
    assert_eq!(check("source factorial Main"), "line 5: kernel `factorial` has no module `Main`");
    assert_eq!(
        check("asm factorial dict go"),
        "line 5: kernel `factorial` has no function `go`; did you mean `Factorial.go`?"
    );
    assert_eq!(check("asm factorial dict Factorial.go@Int"), "");
    assert_eq!(check("asm . dict anything"), "");
}

#[test]
fn slots_are_filled_from_the_results() {
    let html =
        render("## A\n\ndict {{compare factorial dict}} in {{time . dict}}.\n\n{{asm factorial dict}}");
    assert_has(&html, "dict takes 2.00× the time of mono in 40.0 µs.");
    assert_has(&html, "asm 1 of Factorial.factorial under dict");
}

#[test]
fn a_finding_states_the_result_of_its_chart() {
    assert_has(
        &render("{{finding ladder .}}"),
        "from 1.00 µs (mono) to 8.00 µs (erased). The largest step is boxing, at +3.00 µs.",
    );
    assert_has(
        &render("{{finding types-code}}"),
        "At 64 types, the function takes from 150 B (dict) to 3.84 kB (mono).",
    );
}

#[test]
fn only_a_lazy_row_has_thunks() {
    let lecture = parse("Lazy: {{count memo-table dict thunks}}. Strict: {{count factorial dict thunks}}.");
    assert_has(
        &lecture.render(&sample::build_lecture_runs()),
        "Lazy: 450. Strict: <span class=\"unmeasured\">",
    );
}

#[test]
fn a_missing_figure_is_reported_on_its_slide() {
    assert_has(&render("It takes {{time factorial erased}}."), "[not measured]");
    assert_has(&render("{{asm factorial erased}}"), "Not in these results: asm factorial erased");
    assert_has(&render("{{chart times factorial mono erased}}"), "Not measured: erased.");
    assert_has(&parse(LECTURE).render(&[]), "Not in these results");
}

#[test]
fn the_deck_is_the_one_that_the_results_were_measured_for() {
    assert!(select_deck(&sample::build_lecture_runs()) == LECTURE);
    let runs = [sample::build_run(&["factorial"], &["mono", "dict"])];
    assert!(select_deck(&runs) == SHORT_DECK);
    let html = parse(SHORT_DECK).render(&runs);
    assert_has(&html, "<title>The title of factorial</title>");
    assert_lacks(&html, "Not in these results");
}

#[test]
fn an_invalid_slot_is_an_error_with_its_line() {
    assert_has(&get_parse_error("# A\n\n{{tiem factorial dict}}"), "line 3: unknown slot `tiem`");
    assert_has(&get_parse_error("{{chart pie}}"), "line 1: unknown chart `pie`");
    assert_eq!(
        get_parse_error("a\nb {{time factorial}}"),
        "line 2: this slot is written `{{time KERNEL STRATEGY}}`"
    );
    assert_eq!(
        get_parse_error("{{chart ladder a b}}"),
        "line 1: this slot is written `{{chart ladder KERNEL}}`"
    );
    assert_eq!(
        get_parse_error("See {{chart summary}}"),
        "line 1: `{{chart summary}}` needs a paragraph of its own"
    );
    assert_has(&get_parse_error("{{diagram cat}}"), "there is no diagram `cat`");
    assert_has(&get_parse_error("{{count absent dict cats}}"), "there is no count `cats`");
    assert_has(&get_parse_error("{{time factorial dict"), "not closed");
    assert_has(&get_parse_error("{{}}"), "unknown slot");
    assert_has(&get_parse_error("\n"), "no slides");
}

#[test]
fn notes_never_reach_the_slide() {
    let bodies = [
        "Visible.\nNotes: secret",
        "Visible. Notes: secret",
        "- Visible\nNotes: secret",
        "- Visible\n\n  Notes: secret",
        "> Visible\nNotes: secret",
        "| Visible |\n|---|\n| a |\nNotes: secret",
        "Visible\n\n**Notes:** secret",
        "Visible\n\n*notes*: secret",
        "Visible\n\n    Notes: secret",
        "Visible\n\nNotes:\n- a\n\n|||\n\nsecret",
        "Visible\n\nNotes: `a` secret\n\nNotes: b",
    ];
    for (body, separator) in bodies.into_iter().flat_map(|body| [(body, "\n---\n"), (body, "\n\n---\n\n")]) {
        let html = render(&format!("## A\n\n{body}{separator}## B"));
        let (slide, rest) =
            html[html.find("<main>").unwrap()..].split_once("<template class=\"notes\">").unwrap();
        let (notes, next_slide) = rest.split_once("</template>").unwrap();
        assert!(slide.contains("Visible") && !slide.contains("secret") && !slide.contains("otes"), "{body}");
        assert!(notes.contains("secret") && next_slide.contains("<h2>B</h2>"), "{body}");
    }
    assert_has(
        &render("See the release notes: they help. `a. Notes: b`"),
        "they help. <code>a. Notes: b</code></p>",
    );
    assert_has(&render("```\nNotes: code\n```"), "<code>Notes: code");
}

#[test]
fn an_image_is_embedded_and_a_missing_one_is_an_error_with_its_line() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("my café.png"), "abc").unwrap();
    fs::write(directory.path().join("notes.txt"), "abc").unwrap();
    let embed = |url: &str| match Lecture::parse(&format!("# A\n\n![a]({url})"), directory.path()) {
        Ok(lecture) => lecture.render(&[]),
        Err(error) => error.to_string(),
    };
    for url in ["<my café.png>", "my%20caf%C3%A9.png"] {
        assert_has(&embed(url), "<img src=\"data:image/png;base64,YWJj\"");
    }
    assert_has(&embed("absent.png"), "line 3: cannot embed");
    assert_has(&embed("notes.txt"), "expected an image file");
    assert_has(&embed("https://example.org/a.png"), "line 3: cannot embed the remote image");
}

#[test]
fn code_and_html_in_a_lecture_are_text() {
    let html = render("```\n{{nothing}}\n\n---\n```\n\n<img src=x>");
    assert_has(&html, "{{nothing}}\n\n---");
    assert_lacks(&html, "<img");
    assert_lacks(&html, "slide-2");
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    assert!(render(&format!("\u{feff}{}", LECTURE.replace('\n', "\r\n"))) == render(LECTURE));
}

#[test]
fn an_inlined_function_is_shown_in_its_caller() {
    let mut run = sample::build_inlined_run();
    let html = parse("{{asm factorial mono}}").render(std::slice::from_ref(&run));
    assert_has(&html, "inlined into Main.kernel");
    assert_has(&html, "asm 3 of Factorial.factorial under mono");

    // Without source locations, the call graph leads to it.
    let caller = &mut run.kernels[0].code[0].functions[1];
    caller.asm.iter_mut().for_each(|line| line.place = None);
    caller.low[0].text = "  v1 = call Factorial.factorial(v0)".into();
    assert_has(&parse("{{asm factorial mono}}").render(&[run]), "within its caller Main.kernel");
}
