//! The user's modules, and versions of them with pragmas inserted or removed.
//!
//! A pragma goes directly before a declaration. That position is never inside a comment, and the
//! declaration gives the indentation.

use std::path::{Path, PathBuf};

use dictlab_advisor::{EditedFile, EditedTree, FileContent, Position, TextEdit, apply_edits, trace_line};
use dictlab_core::Span;
use dictlab_driver::{Checked, SourceFile, Target, with_large_stack};
use dictlab_results::advice::Useless;
use dictlab_sampler::cannot;
use dictlab_syntax::ast;

use super::pragma::{format_prefix_name, format_specialize};
use crate::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The declaration to put `text` before, or the range to blank if `text` is empty.
    pub span: Span,
    pub text: String,
}

/// What the advisor needs of a module's syntax.
pub struct Outline {
    pub imports: Vec<ast::Import>,
    /// Each top-level function.
    pub functions: Vec<Span>,
    /// Each instance that has a body, with the first declaration in it.
    pub instances: Vec<(Span, Span)>,
    /// Each type of each SPECIALIZE pragma, as a pragma of its own, with the range that removes it.
    pragmas: Vec<(Span, String)>,
}

pub struct Sources {
    target: Target,
    /// The root is last.
    files: Vec<(SourceFile, Outline)>,
}

impl Sources {
    pub fn new(target: &Target, checked: &Checked) -> Sources {
        let read_outline = |file: &SourceFile| {
            let module = file.parse();
            (file.clone(), Outline::new(module.expect("it has been checked"), &file.text))
        };
        let files = with_large_stack(|| checked.sources().iter().map(read_outline).collect());
        Sources { target: target.clone(), files }
    }

    /// Each with the edit that removes it.
    pub fn list_specialize_pragmas(&self) -> Vec<(Useless, Edit)> {
        let pragmas = self.files.iter().flat_map(|(_, outline)| &outline.pragmas).map(|(span, text)| {
            let pragma =
                Useless { text: text.clone(), file: span.file.to_string(), line: span.line, events_saved: 0 };
            (pragma, Edit { span: *span, text: String::new() })
        });
        pragmas.collect()
    }

    /// Maps the start of `span`, in the program with `edits` applied, to the unchanged program. `None` for
    /// a span in the library.
    pub fn find_original_span(&self, span: Span, edits: &[&Edit]) -> Option<(Span, &Outline)> {
        let (file, outline) = self.files.iter().find(|(file, _)| file.path == *span.file)?;
        let edits = convert_edits(file, edits);
        let edits = Vec::from_iter(&edits);
        let position = Position::from_offset(&apply_edits(file.text.as_bytes(), &edits), span.start as usize);
        let line = trace_line(&edits, position.line).line;
        let line_start: usize = file.text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let start = line_start as u32 + position.column;
        Some((Span { start, end: start, line, ..span }, outline))
    }

    fn list_includes(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().flat_map(|(file, _)| &file.includes)
    }

    /// The edited program, in memory.
    pub fn create_target(&self, edits: &[&Edit]) -> Target {
        let files = self.files.iter().rev().map(|(file, _)| {
            let edited = apply_edits(file.text.as_bytes(), &Vec::from_iter(&convert_edits(file, edits)));
            (file.path.clone(), String::from_utf8_lossy_owned(edited))
        });
        let includes = self.list_includes().map(|file| (file.path.clone(), file.text.clone()));
        let mut target = Target::from_sources(&self.target.name, files.chain(includes).collect());
        (target.about, target.package) = (self.target.about.clone(), self.target.package.clone());
        target
    }

    /// The edited program, with each file's own encoding and line endings.
    pub fn create_tree(&self, edits: &[&Edit]) -> Result<EditedTree, Error> {
        let mut contents = Vec::new();
        for file in self.files.iter().map(|(file, _)| file).chain(self.list_includes()) {
            let original = self.target.bytes(file.path.as_ref()).map_err(cannot("read the program again"))?;
            let edits = convert_edits(file, edits);
            if !edits.is_empty() && !has_same_lines(&String::from_utf8_lossy(&original), &file.text) {
                return Err(Error::Environment(format!(
                    "{} changed while it was measured, or its lines end in a lone CR",
                    file.path
                )));
            }
            contents.push((
                PathBuf::from(&file.path),
                apply_edits(&original, &Vec::from_iter(&edits)),
                original,
            ));
        }
        let about = self.target.path_of("kernel.toml");
        contents.extend(self.target.bytes(&about).ok().map(|bytes| (about, bytes.clone(), bytes)));

        // Modules that -i supplies may lie outside the root module's directory.
        let resolve_path = |path: &Path| path.canonicalize().ok().filter(|_| !self.target.bundled);
        let locate_file = |path: &Path| {
            let directory = resolve_path(&path.with_file_name("."));
            directory
                .map_or_else(|| path.into(), |directory| directory.join(path.file_name().unwrap_or_default()))
        };
        let paths = Vec::from_iter(contents.iter().map(|(path, ..)| locate_file(path)));
        let package = self.target.package.as_ref().and_then(|package| resolve_path(&package.directory));
        let is_common =
            |ancestor: &&Path| paths.iter().chain(&package).all(|path| path.starts_with(ancestor));
        let root = paths[0].ancestors().skip(1).find(is_common).unwrap_or(Path::new(""));
        let files = contents.into_iter().zip(&paths).map(|((path, edited, original), located)| EditedFile {
            path: located.strip_prefix(root).unwrap_or(located).into(),
            original_path: resolve_path(&path),
            content: FileContent::Edited { original: Some(original), edited },
        });
        Ok(EditedTree { files: files.collect(), root: root.into() })
    }
}

impl Outline {
    fn new(module: ast::Module, text: &str) -> Outline {
        let mut outline =
            Outline { imports: module.imports, functions: vec![], instances: vec![], pragmas: vec![] };
        let get_text = |span: Span| {
            text[span.start as usize..span.end as usize].split_whitespace().collect::<Vec<_>>().join(" ")
        };
        for decl in &module.decls {
            match &decl.kind {
                ast::DeclKind::Function(..) => outline.functions.push(decl.span),
                ast::DeclKind::Instance(_, body) => {
                    outline.instances.extend(body.first().map(|first| (decl.span, first.span)));
                    let pragmas =
                        body.iter().filter(|each| matches!(each.kind, ast::DeclKind::SpecializeInstance(_)));
                    outline.pragmas.extend(pragmas.map(|each| (each.span, get_text(each.span))));
                }
                ast::DeclKind::Specialize(_, types) if types.len() == 1 => {
                    outline.pragmas.push((decl.span, get_text(decl.span)));
                }
                ast::DeclKind::Specialize(name, types) => {
                    for (index, ty) in types.iter().enumerate() {
                        let with_comma = match index {
                            0 => Span { end: types[1].span.start, ..ty.span },
                            _ => Span { start: types[index - 1].span.end, ..ty.span },
                        };
                        let signature =
                            format!("{} :: {}", format_prefix_name(&name.to_string()), get_text(ty.span));
                        outline.pragmas.push((with_comma, format_specialize(&signature)));
                    }
                }
                _ => {}
            }
        }
        outline
    }
}

/// Those of `edits` that are in `file`.
fn convert_edits(file: &SourceFile, edits: &[&Edit]) -> Vec<TextEdit> {
    let locate = |offset: u32| Position::from_offset(file.text.as_bytes(), offset as usize);
    let edits =
        edits.iter().filter(|edit| *edit.span.file == file.path).map(|Edit { span, text }| {
            match text.is_empty() {
                true => TextEdit::Blank { start: locate(span.start), end: locate(span.end) },
                false => TextEdit::Insert { position: locate(span.start), text: text.clone() },
            }
        });
    edits.collect()
}

/// Whether every position in `normalized` is valid in `original`, which may have a byte order mark and CRLF.
fn has_same_lines(original: &str, normalized: &str) -> bool {
    original.trim_prefix('\u{feff}').lines().map(str::len).eq(normalized.lines().map(str::len))
}
