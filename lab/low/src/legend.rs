//! Explains the notation that a dump of Low uses.

use crate::{FunctionId, Kind, Program};
use std::collections::BTreeSet;

const NOTATION: [(&str, &str); 12] = [
    ("vN", "an SSA value: a 64-bit word, unless it is marked double or float"),
    ("bN(...)", "a basic block; a jump passes its parameters"),
    ("[x + N]", "the word N bytes past address x; an odd offset cancels a pointer's tag"),
    ("&name", "the address of static data"),
    (
        "allocate [...] tag N",
        "a new heap object; N, a constructor's index or a closure's arity, is added to its address",
    ),
    ("store, update", "writes to memory; update goes through the collector's write barrier"),
    ("roots", "the static area for top-level constants and call-site caches"),
    ("runtime F(...)", "a call of the runtime"),
    ("opaque", "LLVM may not inline the function, or specialise it on its arguments"),
    ("f@T", "the specialisation of f for type T"),
    ("f$w, f$name", "a worker of f; a local function or a thunk of f"),
    ("m$slot", "the bridge from a dictionary's slot to method m"),
];

impl Kind {
    fn describe(self) -> Option<&'static str> {
        Some(match self {
            Kind::Plain | Kind::Entry => return None,
            Kind::MethodCall => "a call through a dictionary",
            Kind::ClosureCall => "a call of an unknown function",
            Kind::DictionaryLoad => "a read of a dictionary or of its tables",
            Kind::DictionaryBuild => "a dictionary that is allocated at run time",
            Kind::Box => "a box that is allocated",
            Kind::CachedBox => "a box from the cache of small values",
            Kind::Unbox => "a read of a box",
            Kind::Allocation => "a constructor or a closure that is allocated",
            Kind::Cell => "a thunk that is allocated",
            Kind::CacheHit => "the call site's cache has the method",
            Kind::CacheMiss => "the call site's cache lacks the method",
        })
    }
}

impl Program {
    /// Comment lines on the notation, and on the instruction kinds in `functions` (`None` means all).
    pub fn show_legend(&self, functions: Option<&[FunctionId]>) -> String {
        let ids = (0..self.functions.len() as u32).map(FunctionId);
        let shown = ids.filter(|id| functions.is_none_or(|functions| functions.contains(id)));
        let blocks = shown.flat_map(|id| &self.functions[id.index()].blocks);
        let origins = blocks.flat_map(|block| block.iter_origins());
        let kinds: BTreeSet<Kind> = origins.map(|origin| origin.kind).collect();
        let kinds = kinds.into_iter().filter_map(|kind| Some((kind.to_string(), kind.describe()?)));
        let entries = NOTATION.map(|(term, meaning)| (term.to_owned(), meaning)).into_iter().chain(kinds);
        entries.fold("; Legend\n".to_owned(), |text, (term, meaning)| {
            text + &format!(";   {term:22}{meaning}\n")
        })
    }
}
