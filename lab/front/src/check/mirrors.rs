//! Checks and defines the descriptors and tables that `derive::mirror` writes.

use super::Checker;
use crate::derive::mirror::{Mirror, table_name};
use crate::interface::{Data, Instance, Value};
use crate::names::qualify;
use crate::names::short;
use crate::solver::Origin;
use crate::term::{At, Term, TermKind};
use crate::typed::Definition;
use crate::types;
use dictlab_core::{Inline, Name, Span, Type};
use rustc_hash::FxHashMap;
use std::sync::Arc;

impl Checker<'_> {
    /// The methods of an instance, if it is derived from a descriptor. It defines what they need.
    pub(super) fn methods_by_mirror(
        &mut self,
        instance: &Instance,
        data: &Arc<Data>,
        span: Span,
    ) -> Option<FxHashMap<Name, Term<'static>>> {
        let ty = instance.args.last().filter(|_| self.settings.mirrors)?;
        let stem = self.descriptor_stem(data);
        let mirror = Mirror::new(instance.class, data, stem, &self.solver.env, At(span))?;
        let description = if self.is_described(stem) { Vec::new() } else { mirror.description() };
        let (name, (table_type, table)) = (table_name(instance.name), mirror.table(ty));
        let methods = mirror.methods(name);

        self.solver.blame = Some(Origin::Deriving(short(instance.class)));
        for (name, ty, term) in description {
            self.define_part(name, types::scheme(&data.params, &[], ty), &term);
        }
        self.define_part(name, types::scheme(&instance.params, &instance.context, table_type), &table);
        self.solver.blame = None;
        Some(methods)
    }

    /// A descriptor is named after its type. Any module may derive for an imported type that has none,
    /// so that one takes the module's name too.
    fn descriptor_stem(&self, data: &Data) -> Name {
        let is_own = self.scope.own_name(short(data.name).into()) == data.name;
        if is_own || self.is_described(data.name) { data.name } else { qualify(self.scope.module, data.name) }
    }

    fn is_described(&self, stem: Name) -> bool {
        self.solver.env.values.contains_key(&Mirror::descriptor_name(stem))
    }

    /// An accessor is like a field selector. The other parts are never inlined, so that each exists once.
    fn define_part(&mut self, name: Name, ty: Type, term: &Term) {
        let inline = if let TermKind::Function(..) = term.kind { Inline::Always } else { Inline::Never };
        let value = self.top_level(term.span, |this| this.check(term, &ty));
        self.declare_value(name, Value { ty: ty.clone(), method: None });
        let definition = Definition::new(name, ty, value, term.span);
        self.output.definitions.push(Definition { inline, ..definition });
    }
}
