//! Real files parse, limits hold, and damaged files give errors, not panics.

use std::fs;
use std::path::Path;

use dictlab_syntax::{limits, parse_module};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{errors, parse};

/// The path and text of each Haskell file below a folder of the repository, in order. Those that need the
/// preprocessor are left out.
fn haskell_files(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let paths =
        walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "hs" || extension == "lhs"))
        .map(|path| (path.display().to_string(), String::from_utf8_lossy_owned(fs::read(&path).unwrap())))
        .filter(|(path, text)| !dictlab_syntax::enables_cpp(path.as_str().into(), text, &[]))
        .collect();
    assert!(!files.is_empty(), "no Haskell in {folder}");
    files
}

fn with_documented_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_corpus_and_the_library_parse() {
    let folders = ["tests/corpus/run", "tests/corpus/fail", "tests/corpus/lazy", "lab/library/haskell"];
    let files = folders.into_iter().flat_map(haskell_files);
    let errors: Vec<_> =
        files.filter_map(|(path, text)| parse_module(path.as_str().into(), &text).err()).collect();
    assert!(errors.is_empty(), "{errors:#?}");
}

#[test]
fn deep_nesting_is_refused() {
    with_documented_stack(|| {
        for (before, opening, inner, closing, after) in [
            ("f = ", "(", "1", ")", ""),
            ("f = ", "[", "1", "]", ""),
            ("f = ", "do ", "1", "", ""),
            ("f = ", "\\x -> ", "1", "", ""),
            ("f = ", "let {a = ", "1", "} in a", ""),
            ("f = ", "do {let {a = 1} in ", "1", "}", ""),
            ("f = ", "a where {a = ", "1", "}", ""),
            ("f = r", "", "", " {x = 1}", ""),
            ("f = g", "", "", " @A", ""),
            ("f ", "(", "x", ")", " = 1"),
            ("", "(", "f x", ") y", " = 1"),
            ("f :: ", "[", "a", "]", ""),
            ("f :: ", "a -> ", "a", "", ""),
        ] {
            let nest =
                |depth| [before, &opening.repeat(depth), inner, &closing.repeat(depth), after].concat();
            parse(&nest(limits::NESTING / 3));
            assert!(errors(&nest(5 * limits::NESTING))[0].title.contains("nested"), "{}", nest(2));
        }
        assert!(errors(&format!("f = {}", "(".repeat(100_000)))[0].title.contains("nested"));
    });
}

#[test]
fn long_input_is_parsed_up_to_the_limits() {
    let sum = |operators| format!("f = 1{}", " + 1".repeat(operators));
    parse(&sum(limits::OPERATORS));
    assert!(errors(&sum(limits::OPERATORS + 1))[0].title.contains("operators in a row"));
    assert!(errors(&format!("f = {}", "9".repeat(limits::DIGITS + 1)))[0].title.contains("digits"));
    assert!(errors(&" ".repeat(limits::FILE_BYTES as usize + 1))[0].title.contains("too large"));
    assert!(parse("").decls.is_empty());
}

#[test]
fn damaged_programs_give_errors_with_real_places() {
    let scraps: Vec<_> =
        "( ) [ ] { } , ; ` ' \" \\ | = -> <- :: => .. @ ~ ! - _ {- -} {-# #-} {-#INLINE \n \t \r \
                          let in where do of case if then else data class instance deriving forall é 0x 1e M."
            .split(' ')
            .collect();
    let files = haskell_files("tests/corpus/run");
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..2_000 {
        let (path, original) = files.choose(&mut random).unwrap();
        let mut text = original.clone();
        for _ in 0..random.random_range(1..6) {
            let start = text.floor_char_boundary(random.random_range(0..=text.len()));
            let removed = if random.random_bool(0.1) { text.len() } else { random.random_range(0..8) };
            text.replace_range(
                start..text.floor_char_boundary(start + removed),
                scraps.choose(&mut random).unwrap(),
            );
        }
        for error in parse_module(path.as_str().into(), &text).err().unwrap_or_default() {
            assert!(!error.labels.is_empty(), "{error:?}");
            for (span, _) in &error.labels {
                assert!(text.get(span.start as usize..span.end as usize).is_some(), "{error:?}\n{text}");
                assert_eq!(
                    span.line as usize,
                    1 + text[..span.start as usize].matches('\n').count(),
                    "{error:?}"
                );
            }
        }
    }
}
