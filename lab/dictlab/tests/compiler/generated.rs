//! Random well-typed programs: Core stays well typed, and all strategies and evaluations agree.

use crate::{Program, generator, strategies};
use rayon::prelude::*;

/// Set `DICTLAB_SEEDS` to try more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("DICTLAB_SEEDS").map_or(10, |count| count.parse().unwrap())
}

#[test]
fn every_strategy_gives_the_same_output() {
    seeds().into_par_iter().for_each(|seed| {
        let program = Program::new(&generator::program(seed));
        let reference = program.output("run Main.hs --strategy mono");
        assert!(!reference.is_empty());
        let strict = strategies().into_iter().map(|name| format!("--strategy {name}"));
        for options in
            strict.chain(["--strategy mono-calls".into(), "--lazy".into(), "--lazy --strategy erased".into()])
        {
            assert_eq!(
                program.output(&format!("run Main.hs {options} --opt 0 --gc-stress")),
                reference,
                "seed {seed}, {options}"
            );
        }
    });
}
