//! Turns a tactic into edits that are valid Haskell where they stand.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use dictlab_advisor::{Position, TextEdit};
use dictlab_results::advice::{Pragma, Useless};

use crate::Project;
use crate::cabal::PROJECT_FILE;
use crate::program::{DefinitionId, DefinitionKind, InstantiationId, ModuleId, Program};
use crate::project::Builder;
use crate::source::SourceFile;
use crate::tables::InlinePragma;
use crate::tactics::{ModuleFlag, Tactic};
use crate::types::{TypeName, format_prefix_name};

pub struct Wording {
    pub pragma: Pragma,
    pub file: PathBuf,
    /// Any imports, then the pragma.
    pub edits: Vec<TextEdit>,
}

/// The modules whose source can be edited.
pub struct Sources(BTreeMap<ModuleId, (PathBuf, SourceFile)>);

impl Wording {
    fn new(file: &Path, position: Position, text: String, note: Option<String>) -> Wording {
        let pragma = Pragma {
            text: text.clone(),
            file: file.display().to_string(),
            line: position.line,
            note,
            ..Pragma::default()
        };
        Wording { pragma, file: file.into(), edits: vec![TextEdit::Insert { position, text }] }
    }
}

impl Sources {
    pub fn read(program: &Program, project: &mut Project) -> Sources {
        let mut sources = BTreeMap::new();
        for definition in
            program.list_ids().map(|id| &program[id]).filter(|each| each.kind != DefinitionKind::Generated)
        {
            if !sources.contains_key(&definition.module)
                && let Some(source) = project.copy.parse_source(&definition.file)
            {
                sources.insert(definition.module, (definition.file.clone(), source));
            }
        }
        Sources(sources)
    }

    /// Each SPECIALIZE pragma in the source, with the edit that removes it.
    pub fn list_specialize_pragmas(&self) -> Vec<(Useless, PathBuf, TextEdit)> {
        let pragmas = self
            .0
            .values()
            .flat_map(|(file, source)| source.list_specialize_pragmas().map(move |token| (file, token)));
        let pragmas = pragmas.map(|(file, token)| {
            let text = format!("{{-# {} #-}}", token.split_pragma().join(" "));
            let pragma =
                Useless { text, file: file.display().to_string(), line: token.start.line, events_saved: 0 };
            (pragma, file.clone(), TextEdit::Blank { start: token.start, end: token.end })
        });
        pragmas.collect()
    }

    /// `None` if the tactic has no place in the source, or names a type that cannot be imported there.
    pub fn word_tactic(&self, program: &Program, project: &Project, tactic: &Tactic) -> Option<Wording> {
        match *tactic {
            Tactic::Specialize(instantiation) => self.word_specialization(program, instantiation),
            Tactic::Inlinable(id) => self.word_inlining(program, id, "INLINABLE"),
            Tactic::Inline(id) => self.word_inlining(program, id, "INLINE"),
            Tactic::ModuleFlag(module, flag) => {
                let (flag, note) = match flag {
                    ModuleFlag::NoSpecConstr => (
                        "-fno-spec-constr",
                        "calls would go to SpecConstr copies, which GHC never specialises",
                    ),
                    ModuleFlag::SpecializeAggressively => (
                        "-fspecialise-aggressively",
                        "it specialises imported functions that are not INLINABLE",
                    ),
                    ModuleFlag::LateSpecialize => {
                        ("-flate-specialise", "the dictionary is known only after inlining")
                    }
                };
                let (file, source) = self.0.get(&module)?;
                Some(Wording::new(
                    file,
                    source.find_options_position()?,
                    format!("{{-# OPTIONS_GHC {flag} #-}}"),
                    Some(note.into()),
                ))
            }
            Tactic::ExposeUnfoldings(ref unit) => word_stanza(project, unit),
        }
    }

    /// The first clause of a function or method, or of an instance's first method.
    fn find_clause(&self, program: &Program, id: DefinitionId) -> Option<(&Path, &SourceFile, Position)> {
        let (definition, (file, source)) = (&program[id], self.0.get(&program[id].module)?);
        if definition.kind == DefinitionKind::Instance {
            let methods = definition.uses.iter().filter(|(method, _)| program[*method].instance == Some(id));
            return methods
                .filter_map(|(method, _)| self.find_clause(program, *method))
                .min_by_key(|(.., position)| *position);
        }
        let position = source.find_clause(definition.line, definition.get_source_name())?;
        (*file == definition.file).then_some((file, source, position))
    }

    fn word_inlining(&self, program: &Program, id: DefinitionId, keyword: &str) -> Option<Wording> {
        let (definition, (file, source, position)) = (&program[id], self.find_clause(program, id)?);
        let text = format!("{{-# {keyword} {} #-}}", format_prefix_name("", definition.get_source_name()));
        if definition.pragma != InlinePragma::Inlinable {
            return Some(Wording::new(file, position, text, None));
        }
        let old = source.find_inlinable_pragma(definition.get_source_name(), definition.line)?;
        let wording = Wording::new(
            file,
            old.start,
            text.clone(),
            Some("it replaces the INLINABLE pragma on that line".into()),
        );
        let edits = vec![TextEdit::Replace { start: old.start, end: old.end, text }];
        (old.start.line == old.end.line).then_some(Wording { edits, ..wording })
    }

    fn word_specialization(&self, program: &Program, instantiation: InstantiationId) -> Option<Wording> {
        let (definition, (file, source, position)) =
            (&program[instantiation.0], self.find_clause(program, instantiation.0)?);
        let (mut imports, mut is_importable) = (BTreeSet::new(), true);
        let signature =
            definition.format_type(&program.get_instantiation(instantiation).types, &mut |name| {
                let spelling = self.spell_type_name(program, definition.module, name);
                is_importable &= spelling.is_some();
                let (spelling, import) = spelling.unwrap_or_default();
                imports.extend(import);
                spelling
            });
        let name = format_prefix_name("", definition.get_source_name());
        let text = match (definition.kind, definition.pragma) {
            (DefinitionKind::Instance, _) => format!("{{-# SPECIALIZE instance {signature} #-}}"),
            // Without a phase the rule would inherit NOINLINE's, and never fire.
            (_, InlinePragma::Noinline) => format!("{{-# SPECIALIZE [1] {name} :: {signature} #-}}"),
            _ => format!("{{-# SPECIALIZE {name} :: {signature} #-}}"),
        };
        let note = (!imports.is_empty())
            .then(|| format!("it needs `{}`", Vec::from_iter(imports.clone()).join("`, `")));
        let (mut wording, body) = (Wording::new(file, position, text, note), source.find_body()?);
        wording.edits.splice(0..0, imports.into_iter().map(|text| TextEdit::Insert { position: body, text }));
        is_importable.then_some(wording)
    }

    /// How `module` can write a type's name, and the import that it needs for that.
    fn spell_type_name(
        &self,
        program: &Program,
        module: ModuleId,
        name: &TypeName,
    ) -> Option<(String, Option<String>)> {
        let scope = &program[module].scope;
        let is_ambiguous = |qualifier: &str| {
            scope.iter().any(|entry| {
                entry.qualifier == qualifier && entry.type_name.name == name.name && entry.type_name != *name
            })
        };
        let qualifiers = scope.iter().filter(|entry| entry.type_name == *name).map(|entry| &*entry.qualifier);
        if let Some(qualifier) =
            qualifiers.filter(|qualifier| !is_ambiguous(qualifier)).min_by_key(|qualifier| qualifier.len())
        {
            return Some((format_prefix_name(qualifier, &name.name), None));
        }
        // The defining module may be internal to its package, so prefer one from which the program imports the type.
        let mut modules = Vec::from_iter(program.list_module_ids());
        modules.sort_by_key(|&other| program[other].unit != program[module].unit);
        let entries =
            modules.iter().flat_map(|&other| &program[other].scope).filter(|entry| entry.type_name == *name);
        let mut exporters = entries.flat_map(|entry| &entry.imported_from).chain([&name.module]);
        let exporter = exporters.find(|exporter| self.can_import(program, module, exporter))?;
        let item = format_prefix_name("", &name.name);
        Some(match is_ambiguous("") {
            true => (
                format_prefix_name(exporter, &name.name),
                Some(format!("import qualified {exporter} ({item})")),
            ),
            false => (item.clone(), Some(format!("import {exporter} ({item})"))),
        })
    }

    /// Whether importing `imported` into `module` makes no cycle.
    fn can_import(&self, program: &Program, module: ModuleId, imported: &str) -> bool {
        let (mut visited, mut pending) = (BTreeSet::new(), vec![imported]);
        while let Some(name) = pending.pop() {
            if visited.insert(name) {
                let sources = self.0.iter().filter(|(id, _)| program[**id].name == name);
                pending.extend(sources.flat_map(|(_, (_, source))| source.list_imported_modules()));
            }
        }
        imported != "Main" && !visited.contains(&*program[module].name)
    }
}

fn word_stanza(project: &Project, unit: &str) -> Option<Wording> {
    let Builder::Cabal(builder) = &project.builder else { return None };
    let package = builder.find_rebuildable_package(unit)?;
    // Before 9.4, worker/wrapper takes the dictionary apart in the unfolding, which defeats the specialiser.
    let flags = format!(
        "-fexpose-all-unfoldings{}",
        if project.compiler.is_at_least(9, 4) { "" } else { " -fno-worker-wrapper" }
    );
    let stanza = format!("package {package}\n  ghc-options: {flags}");
    let existing = std::fs::read(project.copy.original_root.join(PROJECT_FILE)).ok();
    let line = existing.as_ref().map_or(1, |text| Position::from_offset(text, text.len()).line);
    let note = Some("the dependency is rebuilt, and its own code is not in the bytes".into());
    let pragma = Pragma { text: stanza.clone(), file: PROJECT_FILE.into(), line, note, ..Pragma::default() };
    let lines = existing.is_none().then(|| "packages: .".into()).into_iter().chain([format!("\n{stanza}")]);
    Some(Wording {
        pragma,
        file: PROJECT_FILE.into(),
        edits: lines.map(|text| TextEdit::Append { text }).collect(),
    })
}
