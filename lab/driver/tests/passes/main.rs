//! Each pass on a small program, before and after. The files in `snapshots` are meant to be read.
//!
//! A snapshot shows only the example's own functions, and the printers number variables by first
//! appearance, so it does not change with the library. `INSTA_UPDATE=always cargo test` rewrites them.

mod core_passes;
mod dumps;
mod lowering;
mod rewrites;

use dictlab_driver::{Checked, Entry, Evaluation, Options, Pass, StrategyId, Target, check};

/// The offsets of roots and counters depend on the library code that was lowered first.
fn mask_offsets(low: &str) -> String {
    ["roots, ", "counters + "].iter().fold(low.to_owned(), |text, prefix| {
        let parts = text.split(prefix).map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()));
        Vec::from_iter(parts).join(&format!("{prefix}N"))
    })
}

struct Example {
    source: &'static str,
    strategy: StrategyId,
    options: Options,
}

impl Example {
    /// Under `dict` and call-by-value, whose Core is the easiest to read.
    fn new(source: &'static str) -> Example {
        let options =
            Options { evaluation: Some(Evaluation::Strict), check_core: true, ..Options::default() };
        Example { source: source.trim_start(), strategy: StrategyId::Dict, options }
    }

    fn with_laziness(mut self) -> Example {
        self.options.evaluation = Some(Evaluation::Lazy);
        self
    }

    fn with_strategy(self, strategy: StrategyId) -> Example {
        Example { strategy, ..self }
    }

    fn check(&self) -> Checked {
        let target = Target::from_sources("example", vec![("Main.hs".into(), self.source.into())]);
        check(&target, &self.options).unwrap()
    }

    /// The functions after `pass`, without Low's legend.
    fn dump(&self, pass: Pass, functions: &[&str]) -> String {
        let (checked, strategy) = (self.check(), self.strategy.to_strategy());
        let dump = |name: &&str| checked.dump_pass(&strategy, Entry::Kernel, pass, Some(name)).unwrap();
        functions.iter().map(dump).map(|text| mask_offsets(text.split("; Legend").next().unwrap())).collect()
    }

    #[track_caller]
    fn assert_snapshot(&self, name: &str, sections: &[(String, String)]) {
        let text = sections.iter().fold(format!("{}\n", self.source), |text, (title, body)| {
            format!("{text}\n==== {title} ====\n{}\n", body.trim_end())
        });
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, text);
        });
    }

    /// Compares `functions` before and after `pass` with the snapshot that is named after it.
    #[track_caller]
    fn assert_pass(&self, pass: Pass, functions: &[&str]) {
        let previous = *Pass::ALL.iter().rfind(|other| **other < pass).unwrap();
        let [before, after] = [previous, pass].map(|pass| self.dump(pass, functions));
        assert_ne!(before, after, "{pass} changes nothing in its example");
        self.assert_snapshot(
            pass.name(),
            &[(format!("before {pass}"), before), (format!("after {pass}"), after)],
        );
    }
}
