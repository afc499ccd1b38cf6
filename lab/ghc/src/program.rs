//! The program's definitions, and the types at which each is used.
//!
//! A counter cannot say at which type an overloaded function ran. The types are found statically instead,
//! by substituting type arguments down the call graph from the entry point:
//!
//! ```text
//! main = process @App        process @m = post @m        ==>  post is used at App, by main → process
//! ```

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Index;
use std::path::PathBuf;

use crate::tables::{InlinePragma, Location, ScopeEntry, SourceTable};
use crate::types::{Type, TypeName, spell_unqualified};

/// Polymorphic recursion has infinitely many instantiations, of growing size.
const MAX_INSTANTIATIONS: usize = 16;
const MAX_TYPE_NODES: usize = 60;

/// The module that calls `kernel`.
pub const ENTRY_MODULE: &str = "DictlabEntry";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DefinitionId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModuleId(usize);

/// A definition, and an index into its instantiations.
pub type InstantiationId = (DefinitionId, usize);

/// Maps a location in an edited working copy to a file relative to the root and a line of the original.
pub type ResolveLocation<'a> = &'a dyn Fn(&Module, &Location) -> (PathBuf, u32);

pub struct Module {
    pub key: String,
    pub name: String,
    pub unit: String,
    pub directory: PathBuf,
    pub scope: Vec<ScopeEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Function,
    /// Of an instance, or a class's default.
    Method,
    Instance,
    /// A dictionary, a type representation or another binding that has no source.
    Generated,
}

pub struct Definition {
    pub module: ModuleId,
    pub kind: DefinitionKind,
    /// As GHC spells it: see [`Definition::get_source_name`].
    pub core_name: String,
    pub file: PathBuf,
    pub line: u32,
    pub pragma: InlinePragma,
    pub variables: Vec<String>,
    pub constraints: Vec<Type>,
    pub body: Type,
    pub uses: Vec<(DefinitionId, Vec<Type>)>,
    /// For a method, its instance.
    pub instance: Option<DefinitionId>,
    /// In breadth-first order from the entry point. A definition that is not overloaded has at most one.
    pub instantiations: Vec<Instantiation>,
}

pub struct Instantiation {
    pub types: Vec<Type>,
    /// The first is on a shortest path from the entry point.
    pub callers: Vec<InstantiationId>,
}

pub struct Program {
    pub modules: Vec<Module>,
    definitions: Vec<Definition>,
}

impl Index<DefinitionId> for Program {
    type Output = Definition;

    fn index(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0]
    }
}

impl Index<ModuleId> for Program {
    type Output = Module;

    fn index(&self, id: ModuleId) -> &Module {
        &self.modules[id.0]
    }
}

impl Definition {
    pub fn get_source_name(&self) -> &str {
        self.core_name.trim_prefix("$c").trim_prefix("$dm")
    }

    pub fn is_overloaded(&self) -> bool {
        !self.constraints.is_empty()
    }

    pub fn accepts_inlinable(&self) -> bool {
        self.pragma == InlinePragma::None
            && matches!(self.kind, DefinitionKind::Function | DefinitionKind::Method)
    }

    fn is_constrained(&self, variable: usize) -> bool {
        self.constraints.iter().any(|constraint| constraint.contains(&Type::Variable(variable)))
    }

    /// Keeps only the type arguments that select a dictionary.
    fn normalize_arguments(&self, arguments: &[Type]) -> Vec<Type> {
        let normalize = |(index, name): (usize, &String)| match arguments.get(index) {
            _ if !self.is_constrained(index) => Type::Free(name.clone()),
            Some(argument) if argument.list_nodes().len() <= MAX_TYPE_NODES => argument.clone(),
            _ => Type::Unknown,
        };
        self.variables.iter().enumerate().map(normalize).collect()
    }

    /// Whether `types` determines at least one of its dictionaries.
    pub fn is_specializable(&self, types: &[Type]) -> bool {
        self.list_open_constraints(types).len() < self.constraints.len()
    }

    /// The constraints that `types` does not determine.
    fn list_open_constraints(&self, types: &[Type]) -> Vec<&Type> {
        let is_open = |constraint: &&Type| {
            (0..types.len())
                .any(|index| !types[index].is_concrete() && constraint.contains(&Type::Variable(index)))
        };
        self.constraints.iter().filter(is_open).collect()
    }

    /// Its type at `types`. A variable whose type is unknown remains, with its constraints.
    pub fn format_type(&self, types: &[Type], spell_name: &mut dyn FnMut(&TypeName) -> String) -> String {
        let generalize = |(ty, name): (&Type, &String)| {
            if ty.is_concrete() { ty.clone() } else { Type::Free(name.clone()) }
        };
        let arguments: Vec<Type> = types.iter().zip(&self.variables).map(generalize).collect();
        let mut format = |ty: &Type| ty.substitute(&arguments).format(spell_name);
        let constraints: Vec<String> =
            self.list_open_constraints(types).into_iter().map(&mut format).collect();
        match &constraints[..] {
            [] => format(&self.body),
            [constraint] => format!("{constraint} => {}", format(&self.body)),
            _ => format!("({}) => {}", constraints.join(", "), format(&self.body)),
        }
    }
}

impl Program {
    pub fn new(tables: BTreeMap<String, SourceTable>, resolve_location: ResolveLocation) -> Program {
        let rows = tables.values().flat_map(|table| &table.definitions);
        let ids: BTreeMap<String, DefinitionId> =
            rows.zip(0..).map(|(row, id)| (row.key.clone(), DefinitionId(id))).collect();
        let mut program = Program { modules: Vec::new(), definitions: Vec::new() };
        for (key, SourceTable { name, unit, directory, definitions, scope }) in tables {
            let module = Module { key, name, unit, directory, scope };
            for row in definitions {
                let location = row.location.as_ref().map(|location| resolve_location(&module, location));
                let uses = row.uses.into_iter().filter_map(|row| Some((*ids.get(&row.key)?, row.types)));
                let kind =
                    classify_name(&row.name).filter(|_| location.is_some() && module.name != ENTRY_MODULE);
                let (file, line) = location.unwrap_or_default();
                program.definitions.push(Definition {
                    module: ModuleId(program.modules.len()),
                    kind: kind.unwrap_or(DefinitionKind::Generated),
                    core_name: row.name,
                    file,
                    line,
                    pragma: row.pragma,
                    variables: row.variables,
                    constraints: row.constraints,
                    body: row.body,
                    uses: BTreeSet::from_iter(uses).into_iter().collect(),
                    instance: None,
                    instantiations: Vec::new(),
                });
            }
            program.modules.push(module);
        }
        for instance in
            Vec::from_iter(program.list_ids().filter(|&id| program[id].kind == DefinitionKind::Instance))
        {
            for (method, _) in program[instance].uses.clone() {
                if program[method].kind == DefinitionKind::Method {
                    program.definitions[method.0].instance.get_or_insert(instance);
                }
            }
        }
        program.propagate_types();
        program
    }

    fn propagate_types(&mut self) {
        let has_entry_module = self.modules.iter().any(|module| module.name == ENTRY_MODULE);
        let is_root = |id: &DefinitionId| match has_entry_module {
            true => self[self[*id].module].name == ENTRY_MODULE,
            false => self[*id].core_name == "main",
        };
        let mut queue: VecDeque<(DefinitionId, Vec<Type>, Option<InstantiationId>)> =
            self.list_ids().filter(is_root).map(|id| (id, Vec::new(), None)).collect();
        while let Some((id, arguments, caller)) = queue.pop_front() {
            let definition = &mut self.definitions[id.0];
            let types = definition.normalize_arguments(&arguments);
            if let Some(known) = definition.instantiations.iter_mut().find(|known| known.types == types) {
                known.callers.extend(caller);
            } else if definition.instantiations.len() < MAX_INSTANTIATIONS {
                let this = Some((id, definition.instantiations.len()));
                queue.extend(definition.uses.iter().map(|(callee, arguments)| {
                    (*callee, arguments.iter().map(|argument| argument.substitute(&types)).collect(), this)
                }));
                definition.instantiations.push(Instantiation { types, callers: Vec::from_iter(caller) });
            }
        }
    }

    pub fn list_ids(&self) -> impl Iterator<Item = DefinitionId> + use<> {
        (0..self.definitions.len()).map(DefinitionId)
    }

    pub fn list_module_ids(&self) -> impl Iterator<Item = ModuleId> + use<> {
        (0..self.modules.len()).map(ModuleId)
    }

    pub fn get_instantiation(&self, (id, index): InstantiationId) -> &Instantiation {
        &self[id].instantiations[index]
    }

    /// `Module.name`.
    pub fn format_name(&self, id: DefinitionId) -> String {
        format!("{}.{}", self[self[id].module].name, self[id].get_source_name())
    }

    /// The head of an instance, or of a method's instance, such as `Num (Pair a)`.
    pub fn format_instance(&self, id: DefinitionId) -> Option<String> {
        let instance =
            &self[if self[id].kind == DefinitionKind::Instance { id } else { self[id].instance? }];
        let variables = Vec::from_iter(instance.variables.iter().cloned().map(Type::Free));
        Some(instance.body.substitute(&variables).format(&mut spell_unqualified))
    }

    pub fn list_instantiations(&self, id: DefinitionId) -> Vec<InstantiationId> {
        (0..self[id].instantiations.len()).map(|index| (id, index)).collect()
    }

    /// The instantiations at which `id` uses other overloaded functions.
    pub fn list_overloaded_callees(&self, id: DefinitionId) -> Vec<InstantiationId> {
        let callees = BTreeSet::from_iter(self[id].uses.iter().map(|(callee, _)| *callee));
        let callees = callees.into_iter().filter(|&callee| {
            callee != id && self[callee].kind == DefinitionKind::Function && self[callee].is_overloaded()
        });
        let is_used = |&callee: &InstantiationId| {
            self.get_instantiation(callee).callers.iter().any(|(caller, _)| *caller == id)
        };
        callees.flat_map(|callee| self.list_instantiations(callee)).filter(is_used).collect()
    }

    /// `chain`, the overloaded definitions through which its dictionaries pass, and the definitions that
    /// supply them. Callees come first.
    pub fn trace_dictionaries(&self, mut chain: Vec<InstantiationId>) -> Vec<InstantiationId> {
        let (mut visited, mut index) = (BTreeSet::from_iter(chain.clone()), 0);
        while let Some(&current) = chain.get(index) {
            if self[current.0].is_overloaded() {
                chain.extend(
                    self.get_instantiation(current).callers.iter().filter(|&&caller| visited.insert(caller)),
                );
            }
            index += 1;
        }
        chain
    }

    /// A shortest path to `id` from a definition in the source that is not overloaded.
    pub fn find_call_path(&self, id: DefinitionId) -> Vec<DefinitionId> {
        let definition = &self[id];
        let concrete =
            definition.instantiations.iter().position(|known| definition.is_specializable(&known.types));
        let mut current = (!definition.instantiations.is_empty()).then_some((id, concrete.unwrap_or(0)));
        let mut path = Vec::new();
        while let Some(step) = current {
            let is_generated = self[step.0].kind == DefinitionKind::Generated;
            path.extend((!is_generated).then_some(step.0));
            let caller = self.get_instantiation(step).callers.first().copied();
            current =
                caller.filter(|caller| (is_generated || self[step.0].is_overloaded()) && *caller != step);
            if path.len() > self.definitions.len() || current.is_some_and(|next| self.is_entry(next.0)) {
                break;
            }
        }
        path.dedup();
        path.reverse();
        path
    }

    fn is_entry(&self, id: DefinitionId) -> bool {
        self[self[id].module].name == ENTRY_MODULE
    }
}

/// `None` for a name that GHC generates. An operator such as `$>` has no letter after its `$`.
fn classify_name(name: &str) -> Option<DefinitionKind> {
    match name.as_bytes() {
        [b'$', b'c', ..] if !name.starts_with("$cp1") => Some(DefinitionKind::Method),
        [b'$', b'd', b'm', ..] => Some(DefinitionKind::Method),
        [b'$', b'f', ..] => Some(DefinitionKind::Instance),
        [b'$', second, ..] if second.is_ascii_alphabetic() => None,
        _ => Some(DefinitionKind::Function),
    }
}
