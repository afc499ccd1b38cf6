//! Gives a function the parameters of the function that it returns, where that repeats no work.
//!
//! ```text
//! count n = if n == 0 then \s -> (s, s) else \s -> count (n - 1) (s + 1)
//!     ==>   count n s = if n == 0 then (s, s) else count (n - 1) (s + 1)
//! ```
//!
//! This is what turns code in a state-like monad into a loop. No work is repeated if the function
//! does next to none before it returns (here), or if every call passes the further arguments anyway
//! (`call_arity`).

use crate::normal::is_atom;
use dictlab_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A local or global function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callee {
    Local(Var),
    Global(Name),
}

impl Callee {
    pub fn of(expr: &Expr) -> Option<Callee> {
        match expr {
            Expr::Var(var) => Some(Callee::Local(*var)),
            Expr::Global(name) => Some(Callee::Global(*name)),
            _ => None,
        }
    }
}

/// Takes however many further arguments the others do: a failure, or a variable that is returned.
pub const ANY: usize = usize::MAX / 2;

/// Whether running `work` early is safe, and takes no more than `limit` operations.
pub fn is_cheap_to_run(work: &Expr, limit: usize) -> bool {
    match work {
        Expr::Let { value, body, .. } => {
            limit > 0 && is_cheap_to_run(value, 0) && is_cheap_to_run(body, limit - 1)
        }
        Expr::Prim { prim: Prim::IntQuot | Prim::IntRem, args, .. } => {
            matches!(args[1], Expr::Literal(Literal::Int(divisor)) if divisor > 0)
        }
        Expr::Prim { prim, .. } => prim.purity() == Purity::Cheap,
        Expr::Case { alts, .. } => {
            limit > 0 && alts.iter().all(|alt| is_cheap_to_run(&alt.body, limit / alts.len().max(2)))
        }
        Expr::Con { .. }
        | Expr::Delay(_)
        | Expr::Instance { .. }
        | Expr::Select { slot: Slot::Superclass(_), .. } => true,
        _ => is_atom(work) || work.arity() > 0,
    }
}

/// Whether doing it again at every call costs next to nothing. It may fail.
fn is_cheap_to_repeat(value: &Expr) -> bool {
    use Prim::*;
    match value {
        Expr::Prim {
            prim: IntQuot | IntRem | IntegerAdd | IntegerSub | IntegerEq | IntegerLt | IntegerLe,
            ..
        } => true,
        Expr::Force(_) | Expr::Global(_) => true,
        Expr::Delay(result) => is_atom(result),
        Expr::Call { callee, args, .. } => Callee::of(callee).is_some() && values(args).count() == 0,
        _ => is_cheap_to_run(value, 0),
    }
}

/// Adds up to `added` parameters to a function of type `ty`; says whether the type allowed any.
pub fn eta_expand(declarations: &Declarations, function: &mut Expr, ty: &Type, added: usize) -> bool {
    let Some(result) = declarations.result_type(ty, &arguments(function.params())) else { return false };
    let (added, _) = declarations.parameters(&result, added);
    if added.is_empty() {
        return false;
    }
    let (mut params, body, span) = function.take().into_function();
    let returned = Binder::fresh("f", result);
    let call = Expr::call(returned.expr(), arguments(&added), span);
    params.extend(added);
    *function = Expr::Lambda { params, body: Box::new(Expr::let_in(returned, body, call)), span };
    true
}

pub struct Arities<'a> {
    declarations: &'a Declarations,
    global: &'a dyn Fn(Name) -> usize,
    known: FxHashMap<Callee, usize>,
    /// The join points whose own bodies are being read.
    entered: FxHashSet<Var>,
    pub changed: bool,
}

impl<'a> Arities<'a> {
    pub fn new(declarations: &'a Declarations, global: &'a dyn Fn(Name) -> usize) -> Self {
        Arities {
            declarations,
            global,
            known: FxHashMap::default(),
            entered: FxHashSet::default(),
            changed: false,
        }
    }

    fn arity(&self, callee: &Expr) -> Option<usize> {
        match (callee, Callee::of(callee).and_then(|callee| self.known.get(&callee))) {
            (_, Some(arity)) => Some(*arity),
            (Expr::Global(name), _) => Some((self.global)(*name)).filter(|arity| *arity > 0),
            _ => None,
        }
    }

    /// The arguments that a call lacks, which are none unless a larger arity is being tried out.
    fn lacking(&self, call: &Expr) -> usize {
        let (callee, args) = call.spine();
        self.arity(callee).map_or(0, |arity| arity.saturating_sub(values(args).count()))
    }

    /// How many arguments the value of `expr` takes, if it is reached cheaply.
    fn spare(&mut self, expr: &Expr) -> usize {
        match expr {
            Expr::Let { binders, value, body } => {
                let arity = value.arity().max(self.lacking(value));
                match binders.first().map(|binder| Callee::Local(binder.var)) {
                    _ if matches!(**body, Expr::Fail { .. }) => return ANY,
                    Some(local) if arity > 0 => _ = self.known.insert(local, arity),
                    _ if matches!(&**value, Expr::Delay(work) if self.lacking(work) > 0) => {}
                    _ if !is_cheap_to_repeat(value) => return 0,
                    _ => {}
                }
                self.spare(body)
            }
            Expr::Rec { bindings, body } if bindings.iter().all(|binding| binding.value.arity() > 0) => {
                self.spare(body)
            }
            Expr::Case { alts, .. } => alts.iter().map(|alt| self.spare(&alt.body)).min().unwrap_or(ANY),
            Expr::Join { points, body } if let [point] = &points[..] => {
                self.entered.insert(point.label);
                let inside = self.spare(&point.body);
                self.entered.remove(&point.label);
                inside.min(self.spare(body))
            }
            // A loop is work.
            Expr::Jump { label, .. } if self.entered.contains(label) => 0,
            Expr::Jump { .. } | Expr::Fail { .. } => ANY,
            Expr::Var(_) | Expr::Global(_) => self.arity(expr).unwrap_or(ANY),
            _ => self.lacking(expr),
        }
    }

    /// Expands the members of a group, which may call each other.
    pub fn raise_group(&mut self, mut group: Vec<(Callee, &Type, &mut Expr)>) {
        let returns_function = |ty: &Type, value: &Expr| {
            let result = self.declarations.result_type(ty, &arguments(value.params()));
            result.is_some_and(|ty| self.declarations.unfold_erased(&ty).args_of(known::FUNCTION).is_some())
        };
        let mut added: Vec<usize> =
            group.iter().map(|(_, ty, value)| if returns_function(ty, value) { ANY } else { 0 }).collect();
        // Starts from the best that could be, and lowers it until it proves itself.
        loop {
            for ((callee, _, value), added) in group.iter().zip(&added) {
                match value.arity() + added {
                    0 => self.known.remove(callee),
                    arity => self.known.insert(*callee, arity),
                };
            }
            let before = added.clone();
            for ((_, _, value), added) in group.iter().zip(&mut added).filter(|(_, added)| **added > 0) {
                let spare = self.spare(value.inner());
                *added = if spare > ANY / 2 { *added } else { spare.min(*added) };
            }
            if added == before {
                // No lambda was found that would say how many arguments to add.
                let Some(unfounded) = added.iter_mut().find(|added| **added == ANY) else { break };
                *unfounded = 0;
            }
        }
        for ((callee, ty, value), added) in group.iter_mut().zip(added) {
            self.changed |= added > 0 && eta_expand(self.declarations, value, ty, added);
            self.known.remove(callee);
            self.known.extend((value.arity() > 0).then_some((*callee, value.arity())));
        }
    }

    /// Expands the local functions in `expr`.
    pub fn raise_locals(&mut self, expr: &mut Expr) {
        let (group, body) = match expr {
            Expr::Let { binders, value, body } if value.arity() > 0 => {
                (vec![(&binders[0], &mut **value)], body)
            }
            Expr::Rec { bindings, body } => {
                (bindings.iter_mut().map(|each| (&each.binder, &mut each.value)).collect(), body)
            }
            _ => return expr.each_child_mut(|child| self.raise_locals(child)),
        };
        let mut functions = Vec::new();
        for (binder, value) in group {
            self.raise_locals(value);
            if value.arity() > 0 {
                functions.push((Callee::Local(binder.var), &binder.ty, value));
            }
        }
        self.raise_group(functions);
        self.raise_locals(body);
    }
}
