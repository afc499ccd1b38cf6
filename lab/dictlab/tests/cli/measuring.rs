use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::process::Command;

use dictlab::results::{Label, Mark, Results};
use dictlab::{Entry, Options, Request, Strategy, Target};

use crate::{FACTORIAL, Sandbox};

#[test]
fn rows_count_what_each_lowering_does() {
    let results = Sandbox::with(&[("Fact.hs", FACTORIAL)]).measure("Fact.hs --size 20 --counts --strict");
    let [mono, dict, erased] = &results.results[..] else { panic!("{results:#?}") };
    for row in &results.results {
        assert_eq!((&*row.kernel, row.size, &*row.output), ("Fact", Some(20), "2432902008176640000"));
        assert!((row.time_ns.low..=row.time_ns.high).contains(&row.time_ns.geometric_mean));
        let count_rounds =
            |order| row.rounds_ns.iter().filter(|ns| ns.total_cmp(&row.time_ns.median) == order).count();
        assert!(count_rounds(Ordering::Less).max(count_rounds(Ordering::Greater)) <= row.rounds_ns.len() / 2);
        assert_eq!(row.vs_baseline.is_none(), row.strategy == "mono");
    }
    assert_eq!([mono.dictionary_calls, mono.indirect_calls, mono.boxes, mono.allocated_bytes], [Some(0); 4]);
    assert!(mono.build.kernel_bytes > Some(0), "code that is inlined into the entry still counts");
    // 21 comparisons, 20 subtractions and 20 multiplications, and then the literals.
    assert!(dict.dictionary_calls >= Some(61) && dict.indirect_calls == dict.dictionary_calls, "{dict:#?}");
    assert!(dict.instructions.unwrap() > mono.instructions.unwrap() && dict.boxes == Some(0));
    // The products from 6! on are too large for the cache.
    assert!(erased.boxes == Some(15) && erased.cached_boxes > Some(0) && erased.allocated_bytes > Some(0));

    let call = dict.sites.iter().find(|site| site.kind == Mark::MethodCall).unwrap();
    assert_eq!(
        (&*call.function, call.place.as_ref().unwrap().to_string()),
        ("Fact.factorial", "Fact.hs:5".into())
    );
    let listing =
        results.kernels[0].code[1].functions.iter().filter(|listing| listing.source_name == "Fact.factorial");
    let panes = listing.map(|listing| [&listing.low, &listing.llvm, &listing.asm]).collect::<Vec<_>>();
    for pane in 0..3 {
        assert!(
            panes.iter().flat_map(|panes| panes[pane]).any(|line| line.mark == Some(Mark::MethodCall)),
            "{panes:#?}"
        );
    }
}

#[test]
fn counts_and_sizes_repeat_exactly() {
    let sandbox = Sandbox::with(&[]);
    let exact = |results: Results| {
        let row = results.results.into_iter().next().unwrap();
        (row.instructions.unwrap(), row.indirect_calls, row.allocated_bytes, row.sites, row.build.functions)
    };
    let line = "merge-sort --strategy erased --counts";
    assert_eq!(exact(sandbox.measure(line)), exact(sandbox.measure(line)));
}

#[test]
fn the_jump_of_a_case_is_not_an_indirect_call() {
    let arms: String =
        (0..9).map(|k| format!("  {k} -> go (n - 1) (x `quot` {} + n * {k})\n", 3 + 2 * k)).collect();
    let source = format!(
        "kernel :: Int -> Int\nkernel n = go n n\ngo :: Int -> Int -> Int\ngo 0 x = x\ngo n x = case n `rem` 10 of\n{arms}  _ -> go (n - 1) x\n"
    );
    let results =
        Sandbox::with(&[("Case.hs", &source)]).measure("Case.hs --size 100 --strategy mono --counts");
    let mut assembly = results.kernels[0].code[0].functions.iter().flat_map(|listing| &listing.asm);
    assert!(
        assembly.any(|line| line.text.split_whitespace().collect::<Vec<_>>().join(" ").starts_with("jmp r"))
    );
    assert_eq!(results.results[0].indirect_calls, Some(0));
    assert!(results.results[0].has(Label::NothingOverloaded));
}

#[test]
fn sizes_are_those_of_the_objects_own_symbol_table() {
    let sandbox = Sandbox::with(&[]);
    let checked = dictlab::check(&Target::find("balanced-tree").unwrap(), &Options::default()).unwrap();
    let built = checked.build(&Strategy::named("dict").unwrap(), &Request::new(Entry::Kernel)).unwrap();
    std::fs::write(sandbox.path("kernel.o"), built.object).unwrap();
    let table = sandbox
        .run_to_end(Command::new("nm").args(["--portability", "--radix=d"]).arg(sandbox.path("kernel.o")))
        .stdout;
    let symbols: BTreeMap<&str, u64> = (table.lines().filter_map(|line| line.rsplit_once(" t ")))
        .filter_map(|(name, rest)| Some((name, rest.split(' ').nth(1)?.parse().ok()?)))
        .collect();

    let build = sandbox.measure("balanced-tree --strategy dict --size 10").results.remove(0).build;
    assert!(build.functions.iter().any(|function| function.source_name == "Tree.insert"));
    for function in &build.functions {
        assert_eq!(symbols.get(&*function.name), Some(&function.bytes), "{}", function.name);
    }
    assert_eq!(build.code_bytes, Some(build.functions.iter().map(|function| function.bytes).sum()));
}

#[test]
fn a_sum_turned_into_a_formula_is_labelled() {
    let sum = "total :: (Eq a, Num a) => a -> a -> a\ntotal sum 0 = sum\ntotal sum n = total (sum + n) (n - 1)\n\
               kernel :: Int -> Int\nkernel = total 0\n";
    // The gap is tens of thousands to one, which no noise can close.
    let results =
        Sandbox::with(&[("Sum.hs", sum)]).measure("Sum.hs --size 100000 --strategy mono,dict --strict");
    assert!(results.results[0].has(Label::RemovedWork) && results.results[1].has(Label::BaselineRemovedWork));
    assert_eq!(results.means()[1].left_out, ["Sum"]);
}

#[test]
fn main_is_measured_with_its_output_captured() {
    let sandbox = Sandbox::with(&[("Hello.hs", "main :: IO ()\nmain = putStrLn \"a\" >> putStrLn \"é\"\n")]);
    let rows = sandbox.measure("Hello.hs --strategy mono,mono").results;
    assert!(
        rows.len() == 2
            && rows.iter().all(|row| row.output == "a\né" && row.size.is_none() && row.has(Label::NoInput))
    );
}

#[test]
fn a_size_is_found_past_those_that_the_kernel_refuses() {
    let sandbox = Sandbox::with(&[("Tenth.hs", "kernel :: Int -> Int\nkernel n = reverse [1 .. n] !! 9\n")]);
    let row = sandbox.measure("Tenth.hs --strategy mono").results.remove(0);
    assert_eq!(row.output, (row.size.unwrap() - 9).to_string());
}

#[test]
fn the_ladder_adds_up_to_the_gap() {
    let results = Sandbox::with(&[]).measure("factorial --ladder");
    let steps = &results.kernels[0].ladder.as_ref().unwrap().steps;
    let added: f64 = steps.iter().filter_map(|step| Some(step.added_ns?.geometric_mean)).sum();
    let [mono, _, erased] = &results.results[..] else { panic!("the steps have rows of their own") };
    assert!((added - (erased.time_ns.geometric_mean - mono.time_ns.geometric_mean)).abs() < 1e-3);
    assert_eq!(steps[2].functions[0].function, "Factorial.factorial");
}

#[test]
fn thunks_are_the_first_step_of_a_lazy_ladder() {
    let results = Sandbox::with(&[]).measure("merge-sort --size 50 --strategy mono --lazy --ladder");
    let steps = &results.kernels[0].ladder.as_ref().unwrap().steps;
    assert_eq!(
        (&*steps[0].strategy, &*steps[1].strategy, &*steps[1].cost),
        ("mono-strict", "mono", "thunks")
    );
    assert!(results.results.len() == 1 && results.results[0].cells > Some(0));
}

#[test]
fn copies_that_are_never_called_are_sized() {
    let source = "{-# NOINLINE cube #-}\ncube :: Num a => a -> a\ncube x = x * x * x\nkernel :: Int -> Int\n\
                  kernel n = if n > 0 then cube n else truncate (cube (fromIntegral n :: Double))\n";
    let build = Sandbox::with(&[("Cube.hs", source)])
        .measure("Cube.hs --size 3 --strategy shared")
        .results
        .remove(0)
        .build;
    let at_double = build
        .functions
        .iter()
        .find(|function| function.source_name == "Main.cube" && function.types == ["Double"]);
    assert!(
        build.uncalled_bytes >= Some(at_double.unwrap().bytes) && build.uncalled_bytes < build.code_bytes
    );
}

#[test]
fn without_valgrind_counts_are_null_and_a_line_says_why() {
    let sandbox = Sandbox::with(&[]);
    std::os::unix::fs::symlink("/usr/bin/ld", sandbox.path("ld")).unwrap();
    let mut command =
        sandbox.command("measure factorial --strategy mono --counts --seconds 0.01 --json r.json");
    let outcome = sandbox.run_to_end(command.env("PATH", sandbox.path("")));
    assert!(outcome.status == Some(0) && outcome.stderr.contains("install `valgrind`"), "{outcome:#?}");
    assert_eq!(sandbox.results("r.json").results[0].instructions, None);
}

#[test]
fn compare_fails_past_the_threshold() {
    let sandbox = Sandbox::with(&[("broken.json", "{\"format\": 1, ")]);
    let table = sandbox.assert_success(
        "measure factorial --size 9,90 --strategy dict --seconds 0.01 --json old.json --csv old.csv",
    );
    assert!(table.contains("factorial, size 90") && sandbox.read("old.csv").lines().count() == 3);
    let mut grown = sandbox.results("old.json");
    grown.results[1].build.code_bytes = grown.results[1].build.code_bytes.map(|bytes| bytes * 2);
    grown.write(&sandbox.path("new.json")).unwrap();

    sandbox.assert_success("compare old.json old.json --fail-above 0");
    sandbox.assert_success("compare old.json new.json --fail-above 100");
    assert!(
        sandbox
            .assert_failure("compare old.json new.json", 1, "")
            .stdout
            .contains("at size 90: code +100.0%")
    );
    sandbox.assert_failure("compare old.json broken.json", 1, "broken.json is damaged");
}

#[test]
fn compare_fails_on_a_row_that_it_cannot_compare() {
    let sandbox = Sandbox::with(&[("a|b_.hs", FACTORIAL)]);
    sandbox.assert_success("measure 'a|b_.hs' --size 9 --strategy mono,dict --seconds 0.01 --json old.json");
    type Change = fn(&mut Results);
    let changes: [(Change, &str); 3] = [
        (|new| new.results[1].size = Some(1), "measure it with --size 9"),
        (|new| new.results[1].lazy = false, "measure it with --lazy"),
        (|new| new.results.truncate(1), "with --strategy dict --size 9"),
    ];
    for (change, expected) in changes {
        let mut new = sandbox.results("old.json");
        change(&mut new);
        new.write(&sandbox.path("new.json")).unwrap();
        let printed = sandbox.assert_failure("compare old.json new.json", 1, "").stdout;
        assert!(printed.contains(expected) && !printed.contains("Nothing grew"), "{printed}");
    }
    let markdown = sandbox.assert_failure("compare old.json new.json --markdown", 1, "").stdout;
    assert!(
        markdown.contains("|\n|--") && markdown.contains("\n- cannot compare a\\|b\\_ under dict"),
        "{markdown}"
    );
}
