//! What the code view and the slides both need to know about generated code.

use std::collections::{BTreeMap, BTreeSet};

use dictlab_results::{Code, Kernel, Line, Listing, Mark, Role, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Lowered,
    Llvm,
    Assembly,
}

impl Stage {
    pub const ALL: [Stage; 3] = [Stage::Lowered, Stage::Llvm, Stage::Assembly];

    pub fn get_title(self) -> &'static str {
        match self {
            Stage::Lowered => "lowered",
            Stage::Llvm => "LLVM IR",
            Stage::Assembly => "assembly",
        }
    }

    pub fn get_lines(self, listing: &Listing) -> &[Line] {
        match self {
            Stage::Lowered => &listing.low,
            Stage::Llvm => &listing.llvm,
            Stage::Assembly => &listing.asm,
        }
    }
}

/// The CSS class of a marked line: the three kinds of cost that have a colour.
pub fn get_css_class(mark: Option<Mark>) -> &'static str {
    match mark {
        Some(Mark::MethodCall | Mark::ClosureCall | Mark::CacheHit | Mark::CacheMiss) => "call",
        Some(Mark::DictionaryLoad) => "load",
        Some(Mark::DictionaryBuild | Mark::Box | Mark::CachedBox | Mark::Allocation | Mark::Cell) => {
            "allocation"
        }
        Some(Mark::Unbox | Mark::Unknown) | None => "",
    }
}

/// Whether a line finds a method or calls an unknown address.
pub fn is_dispatch(line: &Line) -> bool {
    matches!(get_css_class(line.mark), "call" | "load")
}

/// The definition to show first. In order of priority, it is the user's own, has machine code of its own
/// in each of `sides`, and makes the most dictionary calls: at run time if `rows` have counts, and else
/// in the code.
pub fn find_hottest_definition<'a>(kernel: &'a Kernel, rows: &[&Row], sides: &[Code]) -> Option<&'a str> {
    #[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
    struct Priority {
        is_in_kernel: bool,
        is_on_all_sides: bool,
        dynamic_calls: u64,
        static_calls: usize,
    }
    let sides = Vec::from_iter(sides.iter().map(|code| {
        let emitted = code.functions.iter().filter(|listing| !listing.asm.is_empty());
        BTreeSet::from_iter(emitted.map(|listing| &listing.source_name))
    }));
    let mut priorities: BTreeMap<&str, Priority> = BTreeMap::new();
    for listing in kernel.code.iter().flat_map(|code| &code.functions) {
        let priority = priorities.entry(&listing.source_name).or_default();
        priority.is_in_kernel = listing.role == Role::Kernel;
        priority.is_on_all_sides = sides.iter().all(|side| side.contains(&listing.source_name));
        priority.static_calls +=
            listing.low.iter().filter(|line| line.mark == Some(Mark::MethodCall)).count();
    }
    for site in rows.iter().flat_map(|row| &row.sites).filter(|site| site.kind == Mark::MethodCall) {
        if let Some(priority) = priorities.get_mut(site.function.as_str()) {
            priority.dynamic_calls += site.count;
        }
    }
    priorities.into_iter().max_by(|a, b| a.1.cmp(&b.1)).map(|(name, _)| name)
}

/// A line without the comment that repeats its mark and source location, which a page shows in its own way.
pub fn get_text(line: &Line) -> &str {
    line.mark.and(line.text.rsplit_once("  ; ")).map_or(&line.text, |(code, _)| code.trim_end())
}
