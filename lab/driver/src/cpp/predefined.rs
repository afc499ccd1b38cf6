//! The macros that GHC and cabal define.

use std::env::consts::{ARCH, OS};

use dictlab_cabal::GHC_VERSION;

/// The packages that the lab's library follows.
const PACKAGE_VERSIONS: [(&str, [u32; 3]); 11] = [
    ("array", [0, 5, 7]),
    ("base", [4, 20, 0]),
    ("bytestring", [0, 12, 1]),
    ("containers", [0, 7, 0]),
    ("deepseq", [1, 5, 0]),
    ("ghc_prim", [0, 11, 0]),
    ("mtl", [2, 3, 1]),
    ("pretty", [1, 1, 3]),
    ("text", [2, 1, 1]),
    ("transformers", [0, 6, 1]),
    ("vector", [0, 13, 1]),
];

/// Each is the text after a `#define`.
pub(super) fn list_definitions() -> Vec<String> {
    let format_comparison =
        |[x, y, z]: [u32; 3]| format!("((a)<{x} || (a)=={x} && ((b)<{y} || (b)=={y} && (c)<={z}))");
    let [major, minor, patch] = GHC_VERSION;
    let mut definitions = vec![
        format!("__GLASGOW_HASKELL__ {}", major * 100 + minor),
        format!("__GLASGOW_HASKELL_PATCHLEVEL1__ {patch}"),
        format!("MIN_VERSION_GLASGOW_HASKELL(a,b,c,d) {}", format_comparison(GHC_VERSION)),
        format!("{OS}_HOST_OS 1"),
        format!("{ARCH}_HOST_ARCH 1"),
        "__DICTLAB__ 1".to_owned(),
    ];
    for (package, version @ [x, y, z]) in PACKAGE_VERSIONS {
        definitions.push(format!("VERSION_{package} \"{x}.{y}.{z}\""));
        definitions.push(format!("MIN_VERSION_{package}(a,b,c) {}", format_comparison(version)));
    }
    definitions
}

/// The definitions of a header that comes with GHC.
pub(super) fn find_header(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "MachDeps.h" => {
            Some(&["WORD_SIZE_IN_BITS 64", "SIZEOF_HSWORD 8", "SIZEOF_HSINT 8", "SIZEOF_VOID_P 8"])
        }
        "ghcconfig.h" | "ghcplatform.h" | "ghcversion.h" => Some(&[]),
        _ => None,
    }
}
