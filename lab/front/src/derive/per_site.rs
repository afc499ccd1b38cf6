//! Gives each use of an instance that was derived from a descriptor a copy of its own, and likewise
//! each field inside that copy, as automatic recursive derivation does.
//!
//! ```text
//! data House = House Room Room           Eq[House]#1, with House#mirror#1
//! … a == b …                      ==>      ├── Eq[Room]#2, with Room#mirror#2
//!                                          └── Eq[Room]#3, with Room#mirror#3
//! ```
//!
//! A field whose type is already being derived further up uses that copy, so recursive types end.

use super::mirror::{DESCRIPTOR, table_name};
use dictlab_core::{Definition, Expr, Instance, Module, Name, Span};
use dictlab_source::Diagnostic;
use rustc_hash::FxHashMap;

/// The number of descriptors can grow exponentially with the depth of the types.
const MOST_DESCRIPTORS: usize = 2_000;

/// An instance as `mirror` made it.
struct Original {
    instance: Instance,
    descriptor: Definition,
    table: Definition,
    methods: Vec<Definition>,
}

/// One descriptor, and the instances made from it: the one asked for, and its superclass.
struct Site {
    descriptor: Name,
    /// The site whose field this one is for.
    parent: Option<usize>,
    /// `Ord` and its superclass `Eq` meet the same fields in the same order, and share their sites.
    fields: Vec<usize>,
    instances: Vec<Name>,
}

struct Copier<'a> {
    originals: &'a FxHashMap<Name, Original>,
    sites: Vec<Site>,
    /// The copies that belong to the module in hand.
    made: Module,
}

/// `modules` must have been checked with `Settings::mirrors`.
pub fn derive_at_each_site(modules: &mut [Module]) -> Result<(), Diagnostic> {
    let originals = originals(modules);
    let parts = originals.values().flat_map(|original| original.methods.iter().chain([&original.table]));
    let parts: rustc_hash::FxHashSet<Name> = parts.map(|definition| definition.name).collect();
    let mut copier = Copier { originals: &originals, sites: Vec::new(), made: Module::default() };
    for module in modules {
        copier.made.name = module.name;
        for definition in module.definitions.iter_mut().filter(|each| !parts.contains(&each.name)) {
            copier.derive_uses(&mut definition.body, definition.span)?;
        }
        for instance in module.instances.iter_mut().filter(|each| !originals.contains_key(&each.name)) {
            instance.superclasses.iter_mut().try_for_each(|each| copier.derive_uses(each, instance.span))?;
        }
        module.definitions.append(&mut copier.made.definitions);
        module.instances.append(&mut copier.made.instances);
    }
    Ok(())
}

fn originals(modules: &[Module]) -> FxHashMap<Name, Original> {
    let definitions: FxHashMap<Name, &Definition> =
        modules.iter().flat_map(|module| &module.definitions).map(|each| (each.name, each)).collect();
    let original = |instance: &Instance| {
        let table = *definitions.get(&table_name(instance.name))?;
        let mut descriptor = None;
        table.body.walk(&mut |node| match node {
            Expr::Global(name) if name.ends_with(DESCRIPTOR) => descriptor = Some(definitions[name].clone()),
            _ => {}
        });
        let methods = instance.methods.iter().map(|name| definitions[name].clone()).collect();
        Some((
            instance.name,
            Original { instance: instance.clone(), descriptor: descriptor?, table: table.clone(), methods },
        ))
    };
    modules.iter().flat_map(|module| &module.instances).filter_map(original).collect()
}

fn name_at(original: Name, site: usize) -> Name {
    format!("{original}#{}", site + 1).into()
}

impl Copier<'_> {
    fn derive_uses(&mut self, code: &mut Expr, span: Span) -> Result<(), Diagnostic> {
        self.redirect(code, None, &mut 0);
        if self.sites.len() <= MOST_DESCRIPTORS {
            return Ok(());
        }
        Err(Diagnostic::new(format!("deriving at each use needs more than {MOST_DESCRIPTORS} descriptors"))
            .at(span, "the limit is passed here")
            .hint("`--deriving shared` makes one for each type"))
    }

    /// Points the derived instances in `code` to copies. If `code` is part of the site `within`,
    /// `fields_met` counts its fields.
    fn redirect(&mut self, code: &mut Expr, within: Option<usize>, fields_met: &mut usize) {
        let originals = self.originals;
        code.rewrite(&mut |node| {
            if let Expr::Instance { instance, .. } = node
                && let Some(original) = originals.get(instance)
                && self.sites.len() <= MOST_DESCRIPTORS
            {
                let site = self.site_for(&original.descriptor, within, fields_met);
                *instance = self.instance_at(original, site);
            }
        });
    }

    fn site_for(&mut self, descriptor: &Definition, within: Option<usize>, fields_met: &mut usize) -> usize {
        let describes_it = |site: &usize| self.sites[*site].descriptor == descriptor.name;
        if let Some(enclosing) =
            std::iter::successors(within, |site| self.sites[*site].parent).find(describes_it)
        {
            return enclosing;
        }
        let known = within.and_then(|site| self.sites[site].fields.get(*fields_met).copied());
        *fields_met += 1;
        if let Some(known) = known.filter(describes_it) {
            return known;
        }
        let site = self.sites.len();
        self.sites.push(Site {
            descriptor: descriptor.name,
            parent: within,
            fields: Vec::new(),
            instances: Vec::new(),
        });
        if let Some(parent) = within {
            self.sites[parent].fields.push(site);
        }
        self.add(name_at(descriptor.name, site), descriptor.clone());
        site
    }

    fn instance_at(&mut self, original: &Original, site: usize) -> Name {
        let Original { instance, descriptor, table, methods } = original;
        let name = name_at(instance.name, site);
        if self.sites[site].instances.contains(&name) {
            return name;
        }
        self.sites[site].instances.push(name);
        let method_name = |method: &Name| Name::from(&method.replacen(instance.name.as_str(), &name, 1));
        let method_names: Vec<Name> = instance.methods.iter().map(method_name).collect();
        let renamed = [(descriptor.name, name_at(descriptor.name, site)), (table.name, table_name(name))];
        let mut fields_met = 0;
        for (name, definition) in
            [(table_name(name), table)].into_iter().chain(method_names.iter().copied().zip(methods))
        {
            let mut copy = definition.clone();
            copy.body.rewrite(&mut |node| {
                if let Some((_, new)) = renamed.iter().find(|(old, _)| *node == Expr::Global(*old)) {
                    *node = Expr::Global(*new);
                }
            });
            self.redirect(&mut copy.body, Some(site), &mut fields_met);
            self.add(name, copy);
        }
        let mut copy = Instance { name, module: self.made.name, methods: method_names, ..instance.clone() };
        copy.superclasses.iter_mut().for_each(|each| self.redirect(each, Some(site), &mut fields_met));
        self.made.instances.push(copy);
        name
    }

    fn add(&mut self, name: Name, definition: Definition) {
        self.made.definitions.push(Definition { name, module: self.made.name, ..definition });
    }
}
