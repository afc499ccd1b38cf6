use std::fs;
use std::path::PathBuf;

use dictlab_cabal::{Error, Project, is_package_directory};

fn read_project(files: &[(&str, &str)]) -> Result<Project, Error> {
    let directory = tempfile::Builder::new().prefix("pâckage [1] ").tempdir().unwrap();
    for (name, text) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    assert!(is_package_directory(directory.path()));
    Project::read(directory.path())
}

const PACKAGE: &str = "\u{feff}cabal-version: 3.0
Name: shop
flag fast
  default: False
common shared
  default-extensions: LambdaCase,
    -- a comment
    GADTs
library
  import: shared
  hs-source-dirs: src \"more sources\"
  build-depends: base >= 4 && < 5, shop:{inner}
  if flag(fast) || !os(linux)
    cpp-options: -DFAST
  elif impl(ghc >= 9.2 && < 10) && (true || false)
    cpp-options: -DNEW=1,2
  else
    cpp-options: -DOLD
library inner
executable shop
\tmain-is: Shop.hs
\tbuild-depends: shop
executable disabled
  buildable: False
benchmark speed
  main-is: Speed.hs";

#[test]
fn resolves_common_stanzas_and_conditionals() {
    let project = read_project(&[("shop.cabal", &PACKAGE.replace('\n', "\r\n"))]).unwrap();
    let (_, library) = project.select_component(Some("lib:shop")).unwrap();
    assert_eq!(library.default_extensions, ["LambdaCase", "GADTs"]);
    assert_eq!(library.source_directories, ["src", "more sources"].map(PathBuf::from));
    assert_eq!(library.cpp_options, ["-DNEW=1,2"]);
}

#[test]
fn selects_the_only_executable_with_its_local_libraries() {
    let project = read_project(&[("shop.cabal", PACKAGE)]).unwrap();
    let (package, component) = project.select_component(None).unwrap();
    let components = project.list_with_dependencies(package, component);
    let targets = Vec::from_iter(components.iter().map(|(package, each)| package.format_target(each)));
    assert_eq!(targets, ["shop:exe:shop", "shop:lib:shop", "shop:lib:inner"]);
    assert!(project.select_component(Some("disabled")).unwrap_err().to_string().contains("shop:bench:speed"));
}

#[test]
fn project_file_lists_packages_and_sets_flags() {
    let project = read_project(&[
        ("cabal.project", "packages: */*.cabal\n  ./tools/other/\npackage shop\n  flags: +fast"),
        ("shop/shop.cabal", PACKAGE),
        ("tools/other/other.cabal", "name: other\nexecutable tool\n  main-is: Main.hs"),
    ])
    .unwrap();
    assert_eq!(project.select_component(Some("lib:shop")).unwrap().1.cpp_options, ["-DFAST"]);
    let message = project.select_component(None).unwrap_err().to_string();
    assert!(message.contains("--component: shop:exe:shop, other:exe:tool"), "{message}");
}

#[test]
fn syntax_errors_name_the_line() {
    for (text, expected) in [
        ("version: 1", "a.cabal:1: the package has no `name`"),
        ("name: a\nlibrary\n  import: absent", "a.cabal:3: no common stanza `absent`"),
        ("name: a\nlibrary\n  if flag(absent)", "a.cabal:3: the flag `absent`"),
        ("name: a\nlibrary\n  if impl(ghc ~ 9)", "a.cabal:3: `~ 9` is not a version bound"),
        ("name: a\nlibrary\n  hs-source-dirs src", "a.cabal:3: expected `:`"),
        ("name: a\nlibrary {\n}", "a.cabal:2: sections in braces"),
    ] {
        let message = read_project(&[("a.cabal", text)]).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
