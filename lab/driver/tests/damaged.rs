//! Real programs, damaged word by word and line by line, so that most still parse and reach the type
//! checker. Each must give an error with a place, or else Core that stays well typed down to Low.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use dictlab_driver::{Deriving, Entry, Error, Evaluation, Options, Strategy, Target, check};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each file's name and text, with `Main.hs` first.
type Program = Vec<(String, String)>;

/// What the programs hold too seldom for chance to move it about.
const SCRAPS: &str = "_|()|[]|(,)|(->)|undefined|0|1.5|'c'|\"s\"|@Int|@_|!|~|-|x@|forall a.|Eq a =>|:: a|:: Int|\
                      {}|(..)|Maybe|Functor|main|kernel|let {} in|\\_ ->|deriving (Eq, Ord, Show, Read, Enum)|\
                      deriving (Functor, Foldable, Traversable)|{-# OVERLAPPING #-}|\
                      a ~ Int =>|{..}|(id -> x)|'[]|'Just|via Int|type|where|coerce|deriving Generic";

fn programs() -> Vec<Program> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["tests/corpus", "kernels"].map(|folder| Target::in_folder(&repository.join(folder)));
    let program = |target: Target| {
        let beside = fs::read_dir(target.path_of(".")).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<String> = beside.map(|name| name.into_string().unwrap()).collect();
        names.retain(|name| name.ends_with("hs"));
        names.sort_by_key(|name| (!name.starts_with("Main."), name.clone()));
        let read = |name: &str| String::from_utf8_lossy_owned(fs::read(target.path_of(name)).unwrap());
        names.into_iter().map(|name| (name.clone(), read(&name))).collect()
    };
    folders.into_iter().flat_map(Result::unwrap).map(program).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Variable,
    Constructor,
    Number,
    Operator,
    Bracketed,
}

/// The byte ranges of the words, the operators and the bracketed parts of `text`, outside comments.
fn pieces(text: &str) -> Vec<(Sort, std::ops::Range<usize>)> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_'".contains(&byte);
    let is_operator = |byte: u8| b"!#$%&*+./<=>?@\\^|-~:".contains(&byte);
    let (mut pieces, mut opened, mut start, mut in_comment) = (Vec::new(), Vec::new(), 0, false);
    for run in text.as_bytes().chunk_by(|&a, &b| is_word(a) && is_word(b) || is_operator(a) && is_operator(b))
    {
        let range = start..start + run.len();
        start = range.end;
        in_comment = run == b"--" || in_comment && run != b"\n";
        match run[0] {
            _ if in_comment => {}
            b'(' | b'[' => opened.push(range.start),
            b')' | b']' => pieces.extend(opened.pop().map(|from| (Sort::Bracketed, from..range.end))),
            b'a'..=b'z' | b'_' => pieces.push((Sort::Variable, range)),
            b'A'..=b'Z' => pieces.push((Sort::Constructor, range)),
            b'0'..=b'9' => pieces.push((Sort::Number, range)),
            byte if is_operator(byte) => pieces.push((Sort::Operator, range)),
            _ => {}
        }
    }
    pieces
}

fn damage_a_piece(text: &mut String, random: &mut impl Rng) -> Option<()> {
    let pieces = pieces(text);
    let (sort, place) = pieces.choose(random)?.clone();
    let alike: Vec<_> = pieces.iter().filter(|(other, _)| *other == sort).collect();
    let (own, any) = (&text[place.clone()], &text[pieces.choose(random)?.1.clone()]);
    let scrap = *Vec::from_iter(SCRAPS.split('|')).choose(random)?;
    let replacement = match random.random_range(0..10) {
        0 => String::new(),
        1 => any.into(),
        2 => format!("({own} {any})"),
        3 => scrap.into(),
        4 => format!("{own} {scrap} "),
        5 => format!("({scrap}{own})"),
        _ => text[alike.choose(random)?.1.clone()].into(),
    };
    text.replace_range(place, &replacement);
    Some(())
}

fn damage_a_line(text: &mut String, donor: &str, random: &mut impl Rng) -> Option<()> {
    let mut lines: Vec<&str> = text.lines().collect();
    let (own, foreign) = (*lines.choose(random)?, *Vec::from_iter(donor.lines()).choose(random)?);
    let at = random.random_range(0..lines.len());
    match random.random_range(0..6) {
        0 => lines.insert(at, own),
        1 => lines.insert(at, foreign),
        2 => lines.insert(at, lines[at]),
        // Without its signatures a program leans on inference and generalisation.
        3 => lines.retain(|line| !line.contains(" :: ") || line.contains(" = ") || random.random_bool(0.7)),
        _ => drop(lines.remove(at)),
    }
    *text = lines.join("\n");
    Some(())
}

fn damaged(programs: &[Program], random: &mut impl Rng) -> Program {
    let mut program = programs.choose(random).unwrap().clone();
    let file = random.random_range(0..program.len());
    for _ in 0..*[1, 1, 1, 2, 3].choose(random).unwrap() {
        if random.random_bool(0.7) {
            damage_a_piece(&mut program[file].1, random);
        } else {
            damage_a_line(&mut program[file].1, &programs.choose(random).unwrap()[0].1, random);
        }
    }
    program
}

/// Gives whether the program was accepted.
fn compile(program: Program, random: &mut impl Rng) -> bool {
    let options = Options {
        check_core: true,
        evaluation: Some(if random.random_bool(0.5) { Evaluation::Lazy } else { Evaluation::Strict }),
        haskell98: random.random_bool(0.1),
        deriving: *[Deriving::Inline, Deriving::Shared, Deriving::PerSite].choose(random).unwrap(),
        ..Options::default()
    };
    let lowered = check(&Target::from_sources("damaged", program), &options).and_then(|checked| {
        if !checked.has_main() && !checked.has_kernel() {
            return Ok(String::new());
        }
        let entry = if checked.has_main() { Entry::Main } else { Entry::Kernel };
        checked.dump(Strategy::all().choose(random).unwrap(), entry, "lower")
    });
    match &lowered {
        Ok(_) => {}
        Err(error @ Error::Source { .. }) => assert!(error.to_string().contains("hs:"), "no place: {error}"),
        Err(error) => panic!("{error}"),
    }
    lowered.is_ok()
}

/// Set `DICTLAB_MUTANTS` to try more.
#[test]
fn a_damaged_program_is_refused_with_a_place_or_compiled() {
    let count = std::env::var("DICTLAB_MUTANTS").map_or(400, |count| count.parse().unwrap());
    let (programs, mut accepted, mut faults) = (programs(), 0, Vec::new());
    for seed in 0..count {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let program = damaged(&programs, &mut random);
        match catch_unwind(AssertUnwindSafe(|| compile(program.clone(), &mut random))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => {
                program.iter().for_each(|(name, text)| println!("-- seed {seed}, {name}\n{text}"));
                faults.push(seed);
            }
        }
    }
    assert!(faults.is_empty(), "these seeds gave a panic: {faults:?}");
    assert!(0 < accepted && accepted < count / 2, "{accepted} of {count} were accepted");
}
