//! The local rewrites that the simplifier repeats on one definition until none applies.

use crate::arity::Arities;
use crate::demand::Demand;
use crate::occurrences::Occurrences;
use crate::reduce::{Globals, reduce};
use crate::{actions, contify, float_in, joins};
use dictlab_core::{Declarations, Definition, Expr, Name};

/// A sweep can expose work for the next. Few definitions need half as many as this.
const MAX_SWEEPS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// Inlining, case of known constructor, case of case, and constant folding.
    Reduce,
    /// Gives a local function the parameters of the function that it returns.
    EtaExpand,
    /// In a lazy program, evaluates at once a thunk that is certain to be forced.
    LetToCase,
    /// Moves the call of a function that branches choose into those branches.
    CallAtJumps,
    /// Moves an allocation into the branch that uses it.
    FloatIn,
    /// Turns a function that is only tail-called into a join point.
    Contify,
    /// Specialises a join point on the constructors that its jumps pass.
    ImproveJoins,
}

/// One sweep. The rewrites of a group share one occurrence analysis, so the first that changes anything
/// ends its group.
const SWEEP: [&[Rewrite]; 5] = [
    &[Rewrite::EtaExpand],
    &[Rewrite::LetToCase],
    &[Rewrite::CallAtJumps, Rewrite::FloatIn],
    &[Rewrite::Contify, Rewrite::ImproveJoins],
    &[Rewrite::Reduce],
];

pub struct Rewriter<'a> {
    declarations: &'a Declarations,
    globals: &'a Globals,
    is_lazy: bool,
    name: Name,
    body: &'a mut Expr,
    /// Bounds the growth of `body` by inlining.
    fuel: usize,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        declarations: &'a Declarations,
        globals: &'a Globals,
        is_lazy: bool,
        Definition { name, body, .. }: &'a mut Definition,
    ) -> Self {
        Rewriter { declarations, globals, is_lazy, name: *name, fuel: 4000 + 40 * body.size(), body }
    }

    pub fn simplify_to_fixpoint(mut self) {
        let mut changed = self.apply_first(&[Rewrite::Reduce]);
        for _ in 0..MAX_SWEEPS {
            SWEEP.iter().for_each(|group| changed |= self.apply_first(group));
            if !std::mem::take(&mut changed) {
                break;
            }
        }
        self.drop_dead_bindings();
    }

    pub fn drop_dead_bindings(self) {
        Occurrences::of(self.body);
    }

    /// Applies the rewrites of `group` until one reports a change, and returns whether one did.
    pub fn apply_first(&mut self, group: &[Rewrite]) -> bool {
        let (declarations, globals, body) = (self.declarations, self.globals, &mut *self.body);
        let mut occurrences = None;
        group.iter().any(|rewrite| match rewrite {
            Rewrite::Reduce => reduce(declarations, globals, &mut self.fuel, body),
            Rewrite::EtaExpand => {
                let get_arity = |name| globals[&name].unfolding.arity;
                let mut arities = Arities::new(declarations, &get_arity);
                arities.raise_locals(body);
                arities.changed
            }
            Rewrite::LetToCase if !self.is_lazy => false,
            Rewrite::LetToCase => {
                let mut demand = Demand::new(declarations, true);
                demand.analyse(&[(self.name, body)]);
                demand.evaluate_early(body, &|_| true) | demand.pass_values_to_joins(body)
            }
            _ => {
                let occurrences = occurrences.get_or_insert_with(|| Occurrences::of(body));
                match rewrite {
                    Rewrite::CallAtJumps => actions::call_at_jumps(body, occurrences),
                    Rewrite::FloatIn => float_in::float_in(body, occurrences),
                    Rewrite::Contify => contify::contify(declarations, body, occurrences),
                    _ => joins::improve_joins(declarations, body, occurrences),
                }
            }
        })
    }
}
