//! Gives a function the further arguments that every one of its calls passes. See `arity`.
//!
//! ```text
//! loop n = let y = costly n in \s -> loop (n - 1) (s + y)
//!     ==>   loop n s = let y = costly n in loop (n - 1) (s + y)
//! ```

use crate::arity::{ANY, Callee, eta_expand};
use crate::occurrences::Occurrences;
use dictlab_core::*;
use rustc_hash::FxHashMap;

/// Gives the definitions that it changed.
pub fn raise_to_calls(program: &mut Program) -> Vec<Name> {
    let declarations = program.declarations.clone();
    let mut survey = Survey::default();
    program.roots().into_iter().for_each(|root| survey.escapes(Callee::Global(root)));
    // A dictionary's slot calls a method with the arguments that the class declares.
    methods_in_dictionaries(program).into_iter().for_each(|method| survey.escapes(Callee::Global(method)));
    for definition in program.definitions.values_mut() {
        survey.occurrences = Occurrences::of(&mut definition.body);
        survey.function(Callee::Global(definition.name), &definition.body);
    }
    let added = survey.solve();
    let expand = |callee, value: &mut Expr, ty: &Type| match added.get(&callee) {
        Some(added @ 1..ANY) if value.arity() > 0 => eta_expand(&declarations, value, ty, *added),
        _ => false,
    };
    let mut touched = Vec::new();
    for Definition { name, ty, body, .. } in program.definitions.values_mut() {
        let mut changed = expand(Callee::Global(*name), body, ty);
        body.rewrite(&mut |node| match node {
            Expr::Let { binders, value, .. } if value.arity() > 0 => {
                changed |= expand(Callee::Local(binders[0].var), value, &binders[0].ty);
            }
            Expr::Rec { bindings, .. } => bindings.iter_mut().for_each(|each| {
                changed |= expand(Callee::Local(each.binder.var), &mut each.value, &each.binder.ty);
            }),
            _ => {}
        });
        touched.extend(changed.then_some(*name));
    }
    touched
}

fn methods_in_dictionaries(program: &Program) -> OrderedSet<Name> {
    let mut reach = Reach::new(&program.declarations, true);
    for definition in program.definitions.values() {
        definition.body.walk(&mut |node| {
            if let Expr::Instance { .. } = node {
                reach.note(node);
            }
        });
    }
    reach.collect()
}

/// One use of a function, with the number of arguments that it gets there.
struct Use {
    callee: Callee,
    given: usize,
    bonus: Bonus,
}

#[derive(Clone, Copy)]
enum Bonus {
    None,
    /// A tail call also gets whatever the caller is given beyond its own parameters.
    Tail(Callee),
    /// The result gets `more` inside the lambda that `owner` returns. That counts only if this lambda,
    /// which takes `arity`, is always called at once.
    InResult {
        owner: Callee,
        arity: usize,
        more: usize,
    },
}

/// Code that runs at most once each time that it is entered: a function's body, outside any loop.
#[derive(Clone, Copy, PartialEq)]
struct Region {
    id: usize,
    function: Callee,
    /// If this is a lambda that is only returned: by which region and function, and its arity.
    returned_by: Option<(usize, Callee, usize)>,
}

#[derive(Default)]
struct Survey {
    occurrences: Occurrences,
    arities: FxHashMap<Callee, usize>,
    uses: Vec<Use>,
    /// For a variable that names a call and is itself called once: that use, and its region.
    results: FxHashMap<Var, (usize, usize)>,
    regions: usize,
}

impl Survey {
    fn escapes(&mut self, callee: Callee) {
        self.uses.push(Use { callee, given: 0, bonus: Bonus::None });
    }

    fn region(&mut self, function: Callee, returned_by: Option<(usize, Callee, usize)>) -> Region {
        self.regions += 1;
        Region { id: self.regions, function, returned_by }
    }

    fn function(&mut self, callee: Callee, value: &Expr) {
        self.enter(callee, value, None);
    }

    fn enter(&mut self, callee: Callee, value: &Expr, returned_by: Option<(usize, Callee, usize)>) {
        self.arities.insert(callee, value.arity());
        let region = self.region(callee, returned_by);
        self.visit(value.inner(), region, value.arity() > 0);
    }

    fn visit(&mut self, expr: &Expr, region: Region, is_tail: bool) {
        match expr {
            Expr::Let { binders, value, body } => {
                let var = binders.first().map(|binder| binder.var);
                match var {
                    Some(var) if value.arity() > 0 => {
                        let is_returned = is_tail && **body == Expr::Var(var);
                        let returned_by = is_returned.then_some((region.id, region.function, value.arity()));
                        self.enter(Callee::Local(var), value, returned_by);
                    }
                    Some(var)
                        if self.occurrences.is_called_once(var) && Callee::of(value.spine().0).is_some() =>
                    {
                        self.results.insert(var, (self.uses.len(), region.id));
                        self.visit(value, region, false);
                    }
                    _ => self.visit(value, region, false),
                }
                self.visit(body, region, is_tail);
            }
            Expr::Rec { bindings, body } => {
                bindings.iter().for_each(|each| self.function(Callee::Local(each.binder.var), &each.value));
                self.visit(body, region, is_tail);
            }
            Expr::Join { points, body } if self.occurrences.get(points[0].label).is_loop => {
                let repeated = self.region(region.function, None);
                points.iter().for_each(|point| self.visit(&point.body, repeated, is_tail));
                self.visit(body, region, is_tail);
            }
            Expr::Case { .. } | Expr::Join { .. } => {
                expr.each_child(|child| self.visit(child, region, is_tail))
            }
            _ if let Some(callee) = Callee::of(expr.spine().0) => {
                let given = values(expr.spine().1).count();
                let bonus = if is_tail && given > 0 { Bonus::Tail(region.function) } else { Bonus::None };
                self.uses.push(Use { callee, given, bonus });
                if let Callee::Local(var) = callee
                    && let Some((index, named_in)) = self.results.remove(&var)
                {
                    match region.returned_by {
                        _ if named_in == region.id => self.uses[index].given += given,
                        Some((outer, owner, arity)) if outer == named_in => {
                            self.uses[index].bonus = Bonus::InResult { owner, arity, more: given };
                        }
                        _ => {}
                    }
                }
                values(expr.spine().1).for_each(|arg| self.visit(arg, region, false));
            }
            _ => expr.each_child(|child| self.visit(child, region, false)),
        }
    }

    /// For each function, the arguments beyond its parameters that every use passes.
    fn solve(&self) -> FxHashMap<Callee, usize> {
        let mut added: FxHashMap<Callee, usize> = self.arities.keys().map(|callee| (*callee, ANY)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for Use { callee, given, bonus } in &self.uses {
                let Some(arity) = self.arities.get(callee) else { continue };
                let spare = match *bonus {
                    Bonus::Tail(caller) if added[&caller] == ANY => continue,
                    Bonus::Tail(caller) => given + added[&caller],
                    Bonus::InResult { owner, arity, more } if added[&owner] >= arity => given + more,
                    _ => *given,
                };
                if spare.saturating_sub(*arity) < added[callee] {
                    added.insert(*callee, spare.saturating_sub(*arity));
                    changed = true;
                }
            }
        }
        added
    }
}
