//! Everything that is known about top-level names: the imported modules' and this module's so far.

use crate::builtin;
use crate::interface::{Class, Con, Data, Declared, Instance, Synonym, Value};
use crate::settings::Imports;
use dictlab_core::{Family, Name, Type};
use dictlab_syntax::ast::{Fixity, Role};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A class's instances, by the type constructor of their first argument if it has one.
type InstanceIndex = IndexMap<Option<Name>, Vec<Arc<Instance>>>;

#[derive(Default)]
pub struct Env {
    pub values: FxHashMap<Name, Value>,
    pub fixities: FxHashMap<Name, Fixity>,
    pub kinds: FxHashMap<Name, Type>,
    pub synonyms: FxHashMap<Name, Synonym>,
    pub data: FxHashMap<Name, Arc<Data>>,
    /// The instances of each data family.
    pub data_instances: FxHashMap<Name, Vec<Arc<Data>>>,
    /// The imported families. The solver takes them over, and adds the module's own.
    pub families: FxHashMap<Name, Family>,
    /// The open families of which two imported modules give conflicting instances.
    pub conflicting_families: IndexSet<Name>,
    pub roles: FxHashMap<Name, Vec<Option<Role>>>,
    pub patterns: FxHashMap<Name, Con>,
    pub constructors: FxHashMap<Name, Con>,
    pub classes: FxHashMap<Name, Arc<Class>>,
    instances: FxHashMap<Name, InstanceIndex>,
}

impl Env {
    pub fn new(dependencies: &IndexSet<Name>, imports: &Imports) -> Env {
        let mut env = Env::default();
        env.add(&builtin::interface().declared);
        let user: FxHashMap<Name, _> = imports.user.iter().map(|module| (module.id, module)).collect();
        for module in
            dependencies.iter().filter_map(|id| user.get(id).copied().or_else(|| (imports.library)(*id)))
        {
            for (name, family) in module.declared.families.iter().filter(|_| user.contains_key(&module.id)) {
                let known = env.families.get(name);
                if known.is_some_and(|known| {
                    family.equations.iter().any(|equation| known.conflicts_with(equation))
                }) {
                    env.conflicting_families.insert(*name);
                }
            }
            env.add(&module.declared);
        }
        env
    }

    fn add(&mut self, declared: &Declared) {
        self.values.extend(declared.values.iter().cloned());
        self.fixities.extend(declared.fixities.iter().copied());
        self.kinds.extend(declared.kinds.iter().cloned());
        self.synonyms.extend(declared.synonyms.iter().cloned());
        self.classes.extend(declared.classes.iter().map(|class| (class.name, class.clone())));
        declared.data.iter().for_each(|data| self.add_data(data));
        self.patterns.extend(declared.patterns.iter().flat_map(Data::cons).map(|con| (con.name, con)));
        self.roles.extend(declared.roles.iter().cloned());
        for (name, family) in &declared.families {
            let known = self.families.entry(*name).or_insert(Family { equations: Vec::new(), ..*family });
            known.equations.extend_from_slice(&family.equations);
        }
        declared.instances.iter().for_each(|instance| self.add_instance(instance));
    }

    pub fn add_data(&mut self, data: &Arc<Data>) {
        self.data.insert(data.name, data.clone());
        self.constructors.extend(data.cons().map(|con| (con.name, con)));
        if let Some((family, _)) = data.family_head.as_ref().and_then(Type::as_con) {
            self.data_instances.entry(family).or_default().push(data.clone());
        }
    }

    /// The data type or data instance that `ty` is, and the values of as many parameters as it gives.
    pub fn find_data(&self, ty: &Type) -> Option<(Arc<Data>, Vec<Type>)> {
        let (name, args) = ty.as_con()?;
        let Some(instances) = self.data_instances.get(&name) else {
            return Some((self.data.get(&name)?.clone(), args.to_vec()));
        };
        instances.iter().find_map(|data| {
            let patterns = data.ty().as_con()?.1.get(..args.len())?.to_vec();
            let equation =
                dictlab_core::Equation { params: data.params.clone(), args: patterns, result: ty.clone() };
            let values = equation.match_arguments(args, &|_| None)?;
            Some((data.clone(), data.params.iter().map_while(|param| values.get(param).cloned()).collect()))
        })
    }

    /// Adds an instance, in place of any of the same name.
    pub fn add_instance(&mut self, instance: &Arc<Instance>) {
        let key = instance.args.first().and_then(Type::as_con).map(|(name, _)| name);
        let bucket = self.instances.entry(instance.class).or_default().entry(key).or_default();
        bucket.retain(|other| other.name != instance.name);
        bucket.push(instance.clone());
    }

    pub fn all_instances(&self, class: Name) -> Vec<Arc<Instance>> {
        self.instances.get(&class).into_iter().flat_map(IndexMap::values).flatten().cloned().collect()
    }

    /// The instances whose first argument is a variable or is built with `con`.
    pub fn instances_for(&self, class: Name, con: Option<Name>) -> Vec<Arc<Instance>> {
        let keys = con.map(Some).into_iter().chain([None]);
        keys.filter_map(|key| self.instances.get(&class)?.get(&key)).flatten().cloned().collect()
    }

    pub fn fixity(&self, original: Name) -> Fixity {
        self.fixities.get(&original).copied().unwrap_or(Fixity::DEFAULT)
    }

    /// The class of a constraint, and its arguments.
    pub fn class_of<'t>(&self, constraint: &'t Type) -> Option<(Arc<Class>, &'t [Type])> {
        let (name, args) = constraint.as_con()?;
        Some((self.classes.get(&name)?.clone(), args))
    }
}
