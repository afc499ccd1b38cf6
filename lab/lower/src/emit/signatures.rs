//! How each function and each dictionary slot takes its arguments and gives its results.
//!
//! Note [Generic results]
//! An unknown function returns a generic word. Were `f :: Int -> Double` to tail-call one and convert
//! its result, that would be no tail call, and a loop through closures would use up the stack. So a
//! function from which tail calls can lead to an unknown one returns a generic word itself, and its
//! callers convert. Likewise a slot, if one of its methods does.

use super::dispatch::Dispatch;
use super::layout::Layout;
use super::representation::Rep;
use dictlab_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug)]
pub struct Signature {
    pub params: Vec<Rep>,
    pub results: Vec<Rep>,
}

impl Signature {
    pub fn of_words(params: usize) -> Signature {
        Signature { params: vec![Rep::Generic; params], results: vec![Rep::Generic] }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Unknown,
    Global(Name),
    Slot(Name, Slot),
}

pub struct Signatures<'a> {
    program: &'a Program,
    layout: &'a dyn Layout,
    has_untyped_bridges: bool,
    leads_to_unknown: FxHashSet<Callee>,
}

impl<'a> Signatures<'a> {
    pub(super) fn new(program: &'a Program, layout: &'a dyn Layout, dispatch: &dyn Dispatch) -> Self {
        let has_untyped_bridges = dispatch.has_untyped_bridges();
        let mut signatures =
            Signatures { program, layout, has_untyped_bridges, leads_to_unknown: FxHashSet::default() };
        let mut callers: FxHashMap<Callee, Vec<Callee>> = FxHashMap::default();
        for definition in program.definitions.values().filter(|definition| definition.body.arity() > 0) {
            definition.body.inner().each_leaf(&mut |leaf| {
                let (callee, args) = leaf.spine();
                if let Some(callee) = signatures.callee(callee, values(args).count()) {
                    callers.entry(callee).or_default().push(Callee::Global(definition.name));
                }
            });
        }
        for instance in program.declarations.instances.values() {
            for (index, method) in
                (0..).zip(&instance.methods).filter(|(_, method)| program.definitions.contains_key(*method))
            {
                let given = instance.context.len()
                    + program.declarations.slot_arity(instance.class(), Slot::Method(index));
                if let Some(callee) = signatures.callee(&Expr::Global(*method), given) {
                    callers
                        .entry(callee)
                        .or_default()
                        .push(Callee::Slot(instance.class(), Slot::Method(index)));
                }
            }
        }
        let mut unvisited = vec![Callee::Unknown];
        while let Some(callee) = unvisited.pop() {
            if signatures.leads_to_unknown.insert(callee) {
                unvisited.extend(callers.remove(&callee).unwrap_or_default());
            }
        }
        signatures
    }

    /// What runs last in a call, if anything does.
    fn callee(&self, callee: &Expr, given: usize) -> Option<Callee> {
        let (known, arity) = match callee {
            _ if given == 0 => return None,
            Expr::Global(name) => (Callee::Global(*name), self.program.definitions[name].body.arity()),
            Expr::Select { class, slot, .. } => {
                let signature = self.slot(*class, *slot);
                let known = if signature.results == self.closure(0).results {
                    Callee::Unknown
                } else {
                    Callee::Slot(*class, *slot)
                };
                (known, signature.params.len() - 1)
            }
            _ => (Callee::Unknown, 0),
        };
        (given >= arity).then_some(if given == arity { known } else { Callee::Unknown })
    }

    fn results(&self, callee: Callee, ty: &Type) -> Vec<Rep> {
        let results = Rep::of_results(&self.program.declarations, ty);
        if results.len() == 1 && self.leads_to_unknown.contains(&callee) {
            vec![Rep::Generic]
        } else {
            results
        }
    }

    fn in_transit(&self, params: Vec<Rep>, results: Vec<Rep>) -> Signature {
        let convert = |reps: Vec<Rep>| reps.into_iter().map(|rep| rep.in_transit(self.layout)).collect();
        Signature { params: convert(params), results: convert(results) }
    }

    /// That of a closure's code: the arguments, then the closure.
    pub fn closure(&self, arity: usize) -> Signature {
        self.in_transit([vec![Rep::Generic; arity], vec![Rep::Pointer]].concat(), vec![Rep::Generic])
    }

    pub fn global(&self, name: Name) -> Signature {
        let (declarations, definition) = (&self.program.declarations, &self.program.definitions[&name]);
        let params = definition.body.params();
        let result = declarations
            .result_type(&definition.ty, &arguments(params))
            .unwrap_or_else(|| panic!("{name} is ill typed"));
        let params = binders(params).map(|binder| Rep::of(declarations, &binder.ty)).collect();
        let results = self.results(Callee::Global(name), &result);
        // A constant is stored, as a field is.
        if definition.body.arity() == 0 {
            Signature { params, results }
        } else {
            self.in_transit(params, results)
        }
    }

    /// The method's arguments as its class declares them, then the dictionary.
    pub fn slot(&self, class: Name, slot: Slot) -> Signature {
        let declarations = &self.program.declarations;
        if self.has_untyped_bridges {
            return self.closure(declarations.slot_arity(class, slot));
        }
        let (params, result) = declarations.slot_type(class, slot).spelled_out();
        let params =
            params.into_iter().flatten().map(|ty| Rep::of(declarations, ty)).chain([Rep::Pointer]).collect();
        self.in_transit(params, self.results(Callee::Slot(class, slot), result))
    }
}
