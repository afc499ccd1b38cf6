//! Makes GHC compile each overloaded function once, as the lab's `dict` does.
//!
//! ```text
//! {-# SPECIALIZE total :: [Int] -> Int #-}
//! total :: Num a => [a] -> a                 ==>     total :: Num a => [a] -> a
//! total = foldl (+) 0                                {-# NOINLINE total #-}
//!                                                    total = foldl (+) 0
//! ```
//!
//! `-fno-specialise` is not enough: GHC still inlines a small overloaded function into its monomorphic
//! caller, and still applies the rules of SPECIALIZE pragmas. INLINE is honoured, as it is under `dict`.

use std::collections::BTreeSet;

use dictlab_advisor::{Position, TextEdit, apply_edits};
use dictlab_core::{Inline, Span};
use dictlab_driver::{Checked, SourceFile, with_large_stack};
use dictlab_results::Source;
use dictlab_syntax::ast::{Decl, DeclKind, Inlining};

/// `None` if a module cannot be parsed alone.
pub fn rewrite_sources(checked: &Checked) -> Option<Vec<Source>> {
    with_large_stack(|| checked.sources().iter().map(|file| rewrite_source(checked, file)).collect())
}

fn rewrite_source(checked: &Checked, file: &SourceFile) -> Option<Source> {
    let module = file.parse().ok()?;
    let program = checked.program();
    let overloaded_offsets: BTreeSet<u32> = (program.definitions.values())
        .filter(|each| {
            *each.span.file == file.path && matches!(each.inline, Inline::Unstated | Inline::Inlinable)
        })
        .filter(|each| program.declarations.takes_dictionary(each.body.params()))
        .map(|each| each.span.start)
        .collect();
    let locate = |offset: u32| Position::from_offset(file.text.as_bytes(), offset as usize);
    let create_edit = |decl: &Decl| {
        let Span { start, end, .. } = decl.span;
        match &decl.kind {
            DeclKind::Function(name, _) if overloaded_offsets.range(start..end).next().is_some() => {
                let is_operator = !name.name.starts_with(|c: char| c.is_alphabetic() || c == '_');
                let name = if is_operator { format!("({})", name.name) } else { name.name.to_string() };
                Some(TextEdit::Insert { position: locate(start), text: format!("{{-# NOINLINE {name} #-}}") })
            }
            DeclKind::Specialize(..)
            | DeclKind::SpecializeInstance(..)
            | DeclKind::Inline(Inlining::Inlinable, ..) => {
                Some(TextEdit::Blank { start: locate(start), end: locate(end) })
            }
            _ => None,
        }
    };
    let edits: Vec<TextEdit> = (module.decls.iter())
        .flat_map(|decl| match &decl.kind {
            DeclKind::Instance(_, methods) => &methods[..],
            _ => std::slice::from_ref(decl),
        })
        .filter(|decl| *decl.span.file == file.path)
        .filter_map(create_edit)
        .collect();
    let text =
        String::from_utf8_lossy_owned(apply_edits(file.text.as_bytes(), &edits.iter().collect::<Vec<_>>()));
    Some(Source { path: file.path.clone(), module: file.module.to_string(), text })
}
