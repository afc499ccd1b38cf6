//! Strictness: evaluates at once the thunks that are certain to be forced.
//!
//! ```text
//! let h = delay (length xs)                      let v = length xs; h = delay v
//! rec go i = if i > force h then … else …  ==>   rec go i = …
//! in go 0                                        in go 0
//! ```
//!
//! A recursive function or loop is first taken to force everything, and that guess is lowered until
//! it proves itself. Nothing moves past output, which is a call that gives `()` or IO's `Done`.

use crate::arity::Callee;
use dictlab_core::library_items::DONE;
use dictlab_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Carrying more than this from a binding to each of its uses would take quadratic time.
const MOST_REMEMBERED: usize = 32;

/// The thunks that some code is certain to force. Code that never returns, `None`, counts as forcing all.
type Forced = Option<FxHashSet<Var>>;

fn nothing() -> Forced {
    Some(FxHashSet::default())
}

fn both(a: Forced, b: Forced) -> Forced {
    let (mut a, mut b) = (a?, b?);
    if a.len() < b.len() {
        std::mem::swap(&mut a, &mut b);
    }
    a.extend(b);
    Some(a)
}

fn either(a: Forced, b: Forced) -> Forced {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.intersection(&b).copied().collect()),
        (a, b) => a.or(b),
    }
}

/// The older thunks are found again from these, at their bindings.
fn newest(thunks: FxHashSet<Var>) -> FxHashSet<Var> {
    if thunks.len() <= MOST_REMEMBERED {
        return thunks;
    }
    let mut thunks = Vec::from_iter(thunks);
    thunks.sort_unstable_by_key(|thunk| thunk.id);
    thunks.into_iter().rev().take(MOST_REMEMBERED).collect()
}

/// What entering a function, a label or a thunk forces, among its parameters and free variables.
struct Summary {
    params: Vec<Var>,
    forced: Forced,
}

pub struct Demand<'a> {
    declarations: &'a Declarations,
    /// Under lazy evaluation a failing branch does not keep a value from being computed early, as in GHC.
    ignores_failures: bool,
    summaries: FxHashMap<Callee, Summary>,
    certain: FxHashSet<Var>,
    was_lowered: bool,
}

impl<'a> Demand<'a> {
    pub fn new(declarations: &'a Declarations, ignores_failures: bool) -> Self {
        Demand {
            declarations,
            ignores_failures,
            summaries: Default::default(),
            certain: Default::default(),
            was_lowered: false,
        }
    }

    /// Analyses definitions that may call each other. Their callees must have been analysed.
    pub fn analyse(&mut self, group: &[(Name, &Expr)]) {
        group.iter().for_each(|(name, function)| self.guess(Callee::Global(*name), function.params()));
        self.was_lowered = true;
        while std::mem::take(&mut self.was_lowered) {
            for (name, function) in group {
                self.summarise(Callee::Global(*name), binders(function.params()), function.inner());
            }
        }
    }

    /// For each value parameter, whether it is a thunk that is certain to be forced.
    pub fn strict_parameters(&self, callee: Callee) -> Vec<bool> {
        let Some(Summary { params, forced }) = self.summaries.get(&callee) else { return Vec::new() };
        params.iter().map(|param| forced.as_ref().is_some_and(|forced| forced.contains(param))).collect()
    }

    /// Evaluates early those certain thunks that `may_move` allows; says whether there were any.
    pub fn evaluate_early(&self, expr: &mut Expr, may_move: &dyn Fn(Var) -> bool) -> bool {
        let mut changed = false;
        expr.rewrite(&mut |node| {
            if let Expr::Let { binders, value, .. } = node
                && let ([thunk], Expr::Delay(work)) = (&binders[..], &mut **value)
                && self.certain.contains(&thunk.var)
                && may_move(thunk.var)
                && !crate::normal::is_operand(work)
                && let Some(result) = contents(thunk)
            {
                let work = std::mem::replace(&mut **work, result.expr());
                *node = Expr::let_in(result, work, node.take());
                changed = true;
            }
        });
        changed
    }

    /// Makes join points take values in place of the thunks that they are certain to force.
    pub fn pass_values_to_joins(&self, expr: &mut Expr) -> bool {
        let mut forced: FxHashMap<Var, Vec<Option<Binder>>> = FxHashMap::default();
        expr.rewrite(&mut |node| {
            let Expr::Join { points, .. } = node else { return };
            for JoinPoint { label, params, body } in points {
                let strict = params.iter_mut().zip(self.strict_parameters(Callee::Local(*label)));
                let values: Vec<_> =
                    strict.map(|(param, is_strict)| is_strict.then(|| take_value(param, body))?).collect();
                forced.extend(values.iter().any(Option::is_some).then_some((*label, values)));
            }
        });
        expr.rewrite(&mut |node| {
            let Expr::Jump { label, args } = node else { return };
            let values = args.iter_mut().zip(forced.get(label).into_iter().flatten());
            let values = values.filter_map(|(arg, value)| Some((value.as_ref()?.twin(), arg)));
            let forces: Vec<_> =
                values.map(|(value, arg)| (std::mem::replace(arg, value.expr()), value)).collect();
            *node = forces.into_iter().rfold(node.take(), |jump, (thunk, value)| {
                Expr::let_in(value, Expr::Force(Box::new(thunk)), jump)
            });
        });
        !forced.is_empty()
    }

    fn guess(&mut self, callee: Callee, params: &[Param]) {
        self.guess_with(callee, binders(params));
    }

    fn guess_with<'b>(&mut self, callee: Callee, params: impl Iterator<Item = &'b Binder>) {
        self.summaries.entry(callee).or_insert_with(|| {
            self.was_lowered = true;
            Summary { params: params.map(|param| param.var).collect(), forced: None }
        });
    }

    fn summarise<'b>(&mut self, callee: Callee, params: impl Iterator<Item = &'b Binder>, body: &Expr) {
        let forced = self.forced(body).map(newest);
        match self.summaries.get_mut(&callee) {
            Some(summary) => {
                let lowered = either(summary.forced.clone(), forced);
                self.was_lowered |= lowered != summary.forced;
                summary.forced = lowered;
            }
            None => {
                _ = self
                    .summaries
                    .insert(callee, Summary { params: params.map(|param| param.var).collect(), forced })
            }
        }
    }

    fn enter<'e>(&self, callee: Callee, args: impl Iterator<Item = &'e Expr>) -> Forced {
        let args: Vec<&Expr> = args.collect();
        let Some(summary) = self.summaries.get(&callee).filter(|summary| args.len() >= summary.params.len())
        else {
            return nothing();
        };
        let thunk = |var: &Var| match summary.params.iter().position(|param| param == var) {
            Some(position) => self.force(args[position]),
            None => Some(FxHashSet::from_iter([*var])),
        };
        summary.forced.as_ref()?.iter().map(thunk).fold(nothing(), both)
    }

    fn force(&self, thunk: &Expr) -> Forced {
        let Expr::Var(var) = thunk else { return nothing() };
        both(Some(self.forced_inside(*var)), Some(FxHashSet::from_iter([*var])))
    }

    fn forced_inside(&self, thunk: Var) -> FxHashSet<Var> {
        let summary = self.summaries.get(&Callee::Local(thunk));
        summary.and_then(|summary| summary.forced.clone()).unwrap_or_default()
    }

    fn bind(&mut self, var: Var, value: &Expr) -> Forced {
        match value {
            Expr::Lambda { params, body, .. } if value.arity() > 0 => {
                self.summarise(Callee::Local(var), binders(params), body)
            }
            Expr::Delay(body) => self.summarise(Callee::Local(var), [].iter(), body),
            _ => return self.forced(value),
        }
        nothing()
    }

    fn may_print(&self, binder: &Binder, value: &Expr) -> bool {
        let ty = self.declarations.unfold(&binder.ty);
        !matches!(value, Expr::Force(_)) && (ty.args_of(DONE).is_some() || ty.args_of(known::UNIT).is_some())
    }

    fn forced(&mut self, expr: &Expr) -> Forced {
        match expr {
            Expr::Fail { .. } if self.ignores_failures => None,
            Expr::Lambda { body, .. } | Expr::Delay(body) => {
                self.forced(body);
                nothing()
            }
            Expr::Let { binders, value, body } => {
                let var = binders[0].var;
                let before = self.bind(var, value);
                let mut after = self.forced(body);
                if after.as_mut().is_some_and(|thunks| thunks.remove(&var)) {
                    self.certain.insert(var);
                    after = both(after, Some(self.forced_inside(var)));
                } else {
                    self.certain.remove(&var);
                }
                let is_failing = matches!(**body, Expr::Fail { .. });
                if !is_failing && self.may_print(&binders[0], value) {
                    before.or(nothing())
                } else {
                    both(before, after)
                }
            }
            Expr::Rec { bindings, body } => {
                let functions = bindings.iter().filter(|each| each.value.arity() > 0);
                functions.for_each(|each| self.guess(Callee::Local(each.binder.var), each.value.params()));
                bindings.iter().for_each(|each| _ = self.bind(each.binder.var, &each.value));
                self.forced(body)
            }
            Expr::Join { points, body } => {
                points
                    .iter()
                    .for_each(|point| self.guess_with(Callee::Local(point.label), point.params.iter()));
                points.iter().for_each(|point| {
                    self.summarise(Callee::Local(point.label), point.params.iter(), &point.body)
                });
                self.forced(body)
            }
            Expr::Case { scrutinee, alts } => {
                let branches = alts.iter().fold(None, |common, alt| either(common, self.forced(&alt.body)));
                both(self.forced(scrutinee), branches)
            }
            _ => {
                let mut thunks = match (expr, expr.spine()) {
                    (Expr::Jump { label, args }, _) => self.enter(Callee::Local(*label), args.iter()),
                    (Expr::Force(thunk), _) => self.force(thunk),
                    (_, (callee, args))
                        if let (Some(callee), 1..) = (Callee::of(callee), values(args).count()) =>
                    {
                        self.enter(callee, values(args))
                    }
                    _ => nothing(),
                };
                expr.each_child(|child| thunks = both(thunks.take(), self.forced(child)));
                thunks
            }
        }
    }
}

/// A binder for what a thunk holds.
pub fn contents(thunk: &Binder) -> Option<Binder> {
    Some(Binder::fresh(thunk.var.name, thunk.ty.args_of(known::CELL)?.first()?.clone()))
}

/// Replaces a parameter that is a thunk by its value, and gives the new parameter.
pub fn take_value(param: &mut Binder, body: &mut Expr) -> Option<Binder> {
    let value = contents(param)?;
    let thunk = std::mem::replace(param, value.clone());
    *body = Expr::let_in(thunk, Expr::Delay(Box::new(value.expr())), body.take());
    Some(value)
}

/// Analyses one expression alone, and evaluates early the certain thunks that `may_move` allows.
pub fn evaluate_early(declarations: &Declarations, expr: &mut Expr, may_move: &dyn Fn(Var) -> bool) {
    let mut demand = Demand::new(declarations, false);
    demand.analyse(&[(Name::default(), expr)]);
    demand.evaluate_early(expr, may_move);
}
