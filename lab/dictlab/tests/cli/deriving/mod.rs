//! `--deriving`: every mode prints what GHC prints, and each has its own growth in code.

use crate::Sandbox;
use dictlab::results::Row;

/// `depth` types, each of which holds two of the one before, and a kernel that compares the last.
fn nest(depth: usize) -> String {
    let mut source = "data T0 = T0 Int deriving Eq\nv0 :: Int -> T0\nv0 = T0\n".to_owned();
    for n in 1..=depth {
        let m = n - 1;
        source += &format!("data T{n} = T{n} T{m} T{m} deriving Eq\n{{-# NOINLINE v{n} #-}}\n");
        source += &format!("v{n} :: Int -> T{n}\nv{n} x = let half = v{m} x in T{n} half half\n");
    }
    source + &format!("kernel :: Int -> Bool\nkernel n = v{depth} n == v{depth} (abs n)\n")
}

fn measured(depth: usize, mode: &str) -> Row {
    let sandbox = Sandbox::with(&[("Nest.hs", &nest(depth))]);
    sandbox
        .measure(&format!("Nest.hs --strategy dict --size 1 --opt 1 --strict --deriving {mode}"))
        .results
        .remove(0)
}

fn bytes(depth: usize, mode: &str) -> u64 {
    measured(depth, mode).build.code_bytes.unwrap()
}

#[test]
fn every_mode_prints_what_ghc_prints() {
    let sandbox = Sandbox::with(&[("Shapes.hs", include_str!("Shapes.hs"))]);
    for mode in ["inline", "shared", "per-site"] {
        for flags in ["--strategy mono", "--strategy erased", "--strategy dict --lazy"] {
            let line = format!("run Shapes.hs --check-core --opt 0 --deriving {mode} {flags}");
            assert_eq!(sandbox.assert_success(&line), include_str!("stdout"), "{line}");
        }
    }
}

#[test]
fn shared_grows_linearly_and_per_site_doubles() {
    let [shallow, middle, deep] = [2, 5, 8].map(|depth| bytes(depth, "shared"));
    assert!(deep - middle <= (middle - shallow) * 5 / 4, "{shallow} {middle} {deep}");
    let [three, four, five] = [3, 4, 5].map(|depth| bytes(depth, "per-site"));
    assert!(five - four >= (four - three) * 7 / 4, "{three} {four} {five}");
    assert!(five > 3 * middle, "{five} {middle}");
}

#[test]
fn shared_has_one_implementation_and_builds_each_instance_once() {
    let (shallow, deep) = (measured(3, "shared"), measured(6, "shared"));
    let generic =
        |row: &Row| row.build.functions.iter().filter(|f| f.source_name == "Lab.Mirror.genericEqual").count();
    assert!(generic(&shallow) > 0 && generic(&deep) == generic(&shallow));
    // The deeper value has twice the nodes. It takes eight times the comparisons, which must not allocate.
    assert!(deep.allocated_bytes.unwrap() < 3 * shallow.allocated_bytes.unwrap());
}

#[test]
fn an_instance_may_be_derived_far_from_its_type() {
    let user = |name: &str, class: &str| {
        format!(
            "{{-# LANGUAGE StandaloneDeriving #-}}\nmodule {name} where\nimport Types\nderiving instance {class}\n"
        )
    };
    let sandbox = Sandbox::with(&[
        ("Types.hs", "module Types where\ndata A = A Int deriving Eq\ndata B = B A | C\n"),
        ("Equal.hs", &user("Equal", "Eq B")),
        ("Shown.hs", &user("Shown", "Show A\nderiving instance Show B")),
        (
            "Main.hs",
            "import Equal\nimport Shown\nimport Types\nmain :: IO ()\nmain = print (B (A 1), C == C)\n",
        ),
    ]);
    for mode in ["shared", "per-site"] {
        assert_eq!(
            sandbox.assert_success(&format!("run Main.hs --check-core --opt 0 --deriving {mode}")),
            "(B (A 1),True)\n"
        );
    }
}

#[test]
fn per_site_refuses_past_its_limit() {
    let sandbox = Sandbox::with(&[("Nest.hs", &nest(60))]);
    sandbox.assert_failure("check Nest.hs --deriving per-site", 1, "more than 2000 descriptors");
    sandbox.assert_success("check Nest.hs --deriving shared");
}

#[test]
fn a_field_without_the_instance_is_blamed_in_every_mode() {
    let sandbox =
        Sandbox::with(&[("F.hs", "data F = F (Int -> Int) deriving Eq\nmain :: IO ()\nmain = pure ()\n")]);
    let [inline, shared] = ["inline", "shared"]
        .map(|mode| sandbox.assert_failure(&format!("check F.hs --deriving {mode}"), 1, "no instance"));
    assert_eq!(inline.stderr, shared.stderr);
}
