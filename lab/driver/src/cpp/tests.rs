use dictlab_source::Span;

use super::*;

/// Preprocesses the first of `files`.
fn preprocess_files(files: &[(&str, &str)]) -> Result<Preprocessed, String> {
    let read_file = |path: &Path| {
        Ok(files.iter().find(|(name, _)| path == *name).map(|&(name, text)| SourceFile::new(name, text)))
    };
    let options =
        CppOptions { definitions: vec!["LEVEL=3".into()], include_directories: vec!["include".into()] };
    let source = SourceFile::new(files[0].0, files[0].1);
    let result = preprocess(&source, &source.text, &options, &read_file);
    result.map(|(output, _)| output).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_expands(text: &str, expected: &str) {
    assert_eq!(preprocess_files(&[("Main.hs", text)]).unwrap().text.trim(), expected);
}

#[test]
fn expands_macros_as_a_traditional_preprocessor_does() {
    assert_expands("#define F(a, b) (a + b)\nF(F(1,2),g (3,\n4))", "((1 + 2) + g (3, 4))");
    assert_expands("#define N 1\nN \"N\" 'N' N1 foldl' N\nN", "1 \"N\" 'N' N1 foldl' N\n1");
    assert_expands("#define GET(x) get/**/x \"x\"\nGET(Name) /* a\nb */c", "getName \"Name\" c");
    assert_expands("#define A B\n#define B(x) x; \\\n x\nA(1) B", "1;  1 B");
    assert_expands("#define x x + 1\nx\n#undef x\nx __LINE__\n#-}", "x + 1\nx 4\n#-}");
}

#[test]
fn selects_one_branch_of_each_conditional() {
    assert_expands(
        "#if 0\n#if f(\na\n#else\nb\n#endif\n#elif LEVEL > 2\nc\n#elif 1\nd\n#else\ne\n#endif",
        "c",
    );
    for (condition, is_true) in [
        ("MIN_VERSION_base(4,9,0) && !MIN_VERSION_base(5,0,0)", true),
        ("defined(LEVEL) && !defined ABSENT && __GLASGOW_HASKELL__ >= 900 /* new */", true),
        ("1 + 2 * 3 == 7 && (0x10 >> 2 | 010) == 12 ? -1 : 0", true),
        ("ABSENT && 1 / 0", false),
    ] {
        assert_expands(&format!("#if {condition}\ntrue\n#else\nfalse\n#endif"), &is_true.to_string());
    }
}

#[test]
fn maps_spans_to_the_original_files() {
    let main = "#include <a.h>\nlong = LONG + after";
    let output =
        preprocess_files(&[("Main.hs", main), ("include/a.h", "#define LONG 1234567\n\nheader")]).unwrap();
    let locate = |word: &str| {
        let start = output.text.find(word).unwrap() as u32;
        let span =
            output.source_map.locate_span(Span { start, end: start + word.len() as u32, ..Span::default() });
        (span.file.as_str(), span.line, span.start..span.end)
    };
    assert_eq!(locate("header"), ("include/a.h", 3, 22..28));
    assert_eq!(locate("345"), ("Main.hs", 2, 22..26));
    assert_eq!(locate("after"), ("Main.hs", 2, 29..34));
}

#[test]
fn errors_name_the_cause_and_the_line() {
    let exponential: String = (0..40).map(|n| format!("#define M{n} M{0} M{0}\n", n + 1)).collect();
    for (text, line, expected) in [
        ("\n#if 1\n", 2, "no `#endif`"),
        ("#endif", 1, "no matching `#if`"),
        ("#if 1\n#else\n#else", 3, "follows `#else`"),
        ("#if MIN_VERSION_lens(5,0,0)", 1, "`MIN_VERSION_lens` is not defined"),
        ("#if 1 +", 1, "expected a number"),
        ("#error too old", 1, "too old"),
        ("#include \"absent.h\"", 1, "cannot find the included file `absent.h`"),
        ("#include \"Main.hs\"", 1, "nested more than 100"),
        ("#define F(a) a\nF(1,2)", 2, "takes 1 arguments"),
        ("#define F(a) a\nF(1", 2, "no closing `)`"),
        (&(exponential + "#define M40 " + &"x".repeat(1000) + "\nM0"), 42, "more than 16 MiB"),
    ] {
        let message = preprocess_files(&[("Main.hs", text)]).unwrap_err();
        assert!(message.contains(expected) && message.contains(&format!("Main.hs:{line}:")), "{message}");
    }
}
