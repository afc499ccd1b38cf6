//! Source directories, default extensions, preprocessing and cabal packages, on files as users save them.

use std::fs;
use std::path::Path;

use dictlab_driver::{Checked, Options, Target, check};
use tempfile::TempDir;

fn create_files(files: &[(&str, &[u8])]) -> TempDir {
    let directory = tempfile::Builder::new().prefix("projèt ").tempdir().unwrap();
    for (name, bytes) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    directory
}

fn check_path(path: &Path, component: Option<&str>, options: &Options) -> Result<Checked, String> {
    let target = Target::find_component(path.to_str().unwrap(), component);
    target.and_then(|target| check(&target, options)).map_err(|error| error.to_string())
}

fn list_modules(checked: &Checked) -> Vec<&str> {
    checked.sources().iter().map(|source| source.module.as_str()).collect()
}

#[track_caller]
fn assert_error(result: Result<Checked, String>, expected: &str) {
    let message = result.err().expect("the program is refused");
    assert!(message.contains(expected), "{message}");
}

#[test]
fn library_module_finds_imports_from_its_name_and_the_search_path() {
    let directory = create_files(&[
        (
            "src/Shop/Cart.hs",
            b"module Shop.Cart where\nimport Shop.Item\nimport Extra\ntotal = id do price + tax",
        ),
        ("src/Shop/Item.hs", b"module Shop.Item where\nprice = 1 :: Int"),
        ("extra/Extra.hs", b"module Extra where\ntax = 2 :: Int"),
    ]);
    let root = directory.path().join("src/Shop/Cart.hs");
    let mut options = Options { extensions: vec!["BlockArguments".into()], ..Options::default() };
    assert_error(check_path(&root, None, &options), "cannot find the module `Extra`");
    options.source_directories.push(directory.path().join("extra"));
    let checked = check_path(&root, None, &options).unwrap();
    assert_eq!(
        (list_modules(&checked), checked.has_main()),
        (vec!["Shop.Item", "Extra", "Shop.Cart"], false)
    );
}

#[test]
fn each_component_has_its_own_directories_and_options() {
    let cabal = b"name: shop\nlibrary\n  hs-source-dirs: src\n  exposed-modules: Price Unused\n  \
        default-extensions: CPP\n  cpp-options: -DPRICE=3\n\
        executable till\n  hs-source-dirs: app\n  main-is: Till.hs\n  build-depends: base, shop\n\
        executable audit\n  main-is: Absent.hs";
    let directory = create_files(&[
        ("shop.cabal", cabal),
        ("src/Price.hs", b"module Price where\nprice = PRICE :: Int"),
        ("src/Unused.hs", b"module Unused where\nimport Price"),
        ("app/Till.hs", b"import Price\ndata Label = PRICE\nmain = print price"),
    ]);
    let check_component = |component| check_path(directory.path(), component, &Options::default());
    assert_eq!(list_modules(&check_component(Some("till")).unwrap()), ["Price", "Main"]);
    assert_eq!(list_modules(&check_component(Some("lib:shop")).unwrap()), ["Price", "Unused"]);
    assert_error(check_component(None), "--component: shop:exe:till, shop:exe:audit");
    assert_error(check_component(Some("audit")), "do not contain Absent.hs");
}

#[test]
fn errors_point_into_the_files_that_the_user_wrote() {
    let header: &[u8] = b"#define ONE (0 + 1)\r\n\r\nfromHeader = 'a'\r\n";
    for (name, main, header, expected) in [
        (
            "Main.hs",
            &b"{-# LANGUAGE CPP #-}\n#include \"a.h\"\nmain = print (ONE, absent)"[..],
            header,
            "Main.hs:3:20",
        ),
        ("Main.hs", b"{-# LANGUAGE CPP #-}\n#include \"a.h\"\nmain = pure ()", b"\nx = absent", "a.h:2:5"),
        (
            "Main.lhs",
            b"> {-# LANGUAGE CPP #-}\n\n#if 0\n> (\n#endif\n\nProse /* 1\n\n> main = absent",
            b"",
            "Main.lhs:9:10",
        ),
        ("Main.hs", b"-- caf\xe9\nmain = putStr \"caf\xe9\"", b"", "Main.hs is not UTF-8 text"),
    ] {
        let directory = create_files(&[(name, main), ("a.h", header)]);
        assert_error(check_path(directory.path(), None, &Options::default()), expected);
    }
}
