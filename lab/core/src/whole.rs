//! A whole program, and which of its definitions are reachable.

use crate::*;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::sync::Arc;

pub type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;
pub type OrderedSet<K> = IndexSet<K, FxBuildHasher>;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub declarations: Arc<Declarations>,
    pub definitions: OrderedMap<Name, Definition>,
    /// Whether it has Haskell's own evaluation.
    pub is_lazy: bool,
    /// Whether local functions have been lifted, so that no pass should make new ones.
    pub is_lifted: bool,
    /// The modules that are not the library's.
    pub user_modules: FxHashSet<Name>,
    /// What is run or measured.
    pub entry: Name,
    /// Prints what `entry` returns.
    pub print: Option<Name>,
    /// Definitions that count as code though nothing may call them, as in a compiled library.
    pub kept: Vec<Name>,
    /// Whether to build the methods in the dictionary slots that nothing selects.
    pub unselected_slots: bool,
    /// The instances' methods that are their class's default.
    pub inherited: FxHashSet<Name>,
    /// This and the next two fields are empty unless the strategy compiles modules apart.
    pub pragmas: Vec<SpecializePragma>,
    /// What the user's imported modules export. It is compiled, but built only if something uses it.
    pub module_exports: OrderedSet<Name>,
    pub module_flags: FxHashMap<Name, GhcFlags>,
    /// Where each definition that a pass made comes from.
    pub lineage: FxHashMap<Name, Lineage>,
}

#[derive(Clone, Debug)]
pub struct Lineage {
    pub source: Name,
    /// The types that it is specialised for.
    pub types: Vec<String>,
}

impl Program {
    pub fn type_of(&self, name: Name) -> Option<Type> {
        self.definitions.get(&name).map(|definition| definition.ty.clone())
    }

    pub fn get_flags(&self, module: Name) -> GhcFlags {
        self.module_flags.get(&module).copied().unwrap_or_default()
    }

    pub fn lineage(&self, name: Name) -> Lineage {
        self.lineage.get(&name).cloned().unwrap_or(Lineage { source: name, types: Vec::new() })
    }

    /// `base`, numbered if it is taken.
    pub fn unused_name(&self, base: &str) -> Name {
        let taken = |name: &Name| self.definitions.contains_key(name) || self.lineage.contains_key(name);
        let numbered = (2..).map(|number| Name::from(&format!("{base}.{number}")));
        std::iter::once(base.into()).chain(numbered).find(|name| !taken(name)).unwrap_or_default()
    }

    /// Takes a name for a helper of `parent`, whose bytes will count as the parent's.
    pub fn child_name(&mut self, parent: Name, suffix: &str) -> Name {
        let name = self.unused_name(&format!("{parent}${suffix}"));
        self.lineage.insert(name, self.lineage(parent));
        name
    }

    pub fn measured_roots(&self) -> Vec<Name> {
        std::iter::once(self.entry).chain(self.kept.iter().copied()).collect()
    }

    pub fn roots(&self) -> Vec<Name> {
        self.measured_roots().into_iter().chain(self.print).collect()
    }

    pub fn reach(&self, roots: &[Name], every_slot: bool) -> OrderedSet<Name> {
        let mut reach = Reach::new(&self.declarations, every_slot);
        roots.iter().for_each(|root| reach.add(*root));
        while let Some(name) = reach.next() {
            if let Some(definition) = self.definitions.get(&name) {
                reach.note(&definition.body);
            }
        }
        reach.found
    }

    /// Drops the definitions that are not needed.
    pub fn prune(&mut self) {
        let mut needed = self.reach(&self.roots(), false);
        if self.unselected_slots {
            needed.extend(self.reach(&self.measured_roots(), true));
        }
        self.definitions.retain(|name, _| needed.contains(name));
    }
}

/// A work list of reachable definitions. An instance's method is reachable once the instance's
/// dictionary is made somewhere and that method is selected somewhere.
pub struct Reach<'a> {
    declarations: &'a Declarations,
    pub every_slot: bool,
    found: OrderedSet<Name>,
    visited: usize,
    made: FxHashSet<Name>,
    instances: FxHashMap<Name, Vec<Name>>,
    selected: FxHashMap<Name, OrderedSet<u32>>,
}

impl<'a> Reach<'a> {
    pub fn new(declarations: &'a Declarations, every_slot: bool) -> Self {
        let (found, made, instances, selected) = Default::default();
        Reach { declarations, every_slot, found, visited: 0, made, instances, selected }
    }

    pub fn add(&mut self, name: Name) {
        self.found.insert(name);
    }

    pub fn note(&mut self, expr: &Expr) {
        match expr {
            Expr::Global(name) => self.add(*name),
            Expr::Instance { instance, .. } => self.make(*instance),
            Expr::Select { class, slot: Slot::Method(index), dictionary, .. } => {
                // A method of a known instance needs neither the dictionary nor other instances' methods.
                if let Expr::Instance { instance, context, .. } = &**dictionary {
                    self.add(self.declarations.instances[instance].methods[*index as usize]);
                    return context.iter().for_each(|part| self.note(part));
                }
                self.select(*class, *index);
            }
            _ => {}
        }
        expr.each_child(|child| self.note(child));
    }

    fn make(&mut self, name: Name) {
        if !self.made.insert(name) {
            return;
        }
        let instance = &self.declarations.instances[&name];
        let class = instance.class();
        self.instances.entry(class).or_default().push(name);
        let selected = self.selected.entry(class).or_default();
        let methods =
            (0..).zip(&instance.methods).filter(|(index, _)| self.every_slot || selected.contains(index));
        self.found.extend(methods.map(|(_, method)| *method));
        instance.superclasses.iter().for_each(|superclass| self.note(superclass));
    }

    fn select(&mut self, class: Name, index: u32) {
        if self.selected.entry(class).or_default().insert(index) {
            let instances = self.instances.entry(class).or_default().iter();
            self.found
                .extend(instances.map(|name| self.declarations.instances[name].methods[index as usize]));
        }
    }
}

impl Iterator for Reach<'_> {
    type Item = Name;

    fn next(&mut self) -> Option<Name> {
        let name = *self.found.get_index(self.visited)?;
        self.visited += 1;
        Some(name)
    }
}

impl Declarations {
    /// Whether the slot is `fromInteger` or `fromRational`, through which every numeric literal passes.
    pub fn converts_literal(&self, class: Name, slot: Slot) -> bool {
        let Slot::Method(index) = slot else { return false };
        let method = self.classes[&class].methods[index as usize].name;
        [library_items::FROM_INTEGER, library_items::FROM_RATIONAL]
            .iter()
            .any(|item| method == unqualified(item))
    }
}

impl Instance {
    pub fn class(&self) -> Name {
        self.head.as_con().map(|(class, _)| class).unwrap_or_default()
    }
}

impl Definition {
    /// A definition with no pragma and no source location.
    pub fn new(name: Name, module: Name, ty: Type, body: Expr) -> Definition {
        Definition {
            name,
            module,
            ty,
            body,
            inline: Inline::Unstated,
            twins: Vec::new(),
            span: Span::default(),
        }
    }

    /// Everything but the body, to make a related definition from.
    pub fn clone_head(&self) -> Definition {
        let Definition { name, module, inline, span, .. } = *self;
        Definition {
            name,
            module,
            ty: self.ty.clone(),
            body: Expr::unreachable(),
            inline,
            twins: Vec::new(),
            span,
        }
    }
}
