//! Does a cell's work at once, if it is cheap and the cells that it reads turn out to have run.
//!
//! ```text
//! let c = delay (force x + 1)     ==>    let c = if hasRun x then (let r = force x + 1 in delay r)
//!                                                else delay (force x + 1)
//! ```
//!
//! A lazy counter or state is then a chain of values in place of a chain of thunks. The work cannot fail
//! or loop, so no result changes.

use crate::arity::is_cheap_to_run;
use crate::demand::contents;
use crate::normal::{is_atom, is_operand};
use dictlab_core::*;

/// Over all branches. One path then costs about what making, running and updating a cell does.
const MOST_STEPS: usize = 24;

pub fn speculate(function: &mut Expr) {
    function.rewrite(&mut |node| {
        let Expr::Let { binders, value, .. } = node else { return };
        let (cell, Expr::Delay(work)) = (&binders[0], &**value) else { return };
        let mut attempt =
            Attempt { cell, wait: Var::fresh("wait"), steps: MOST_STEPS, dead_ends: Vec::new() };
        if !is_operand(work)
            && let Some(early) = attempt.of(work)
        {
            let body = Expr::named(cell.twin(), value.take());
            let wait = JoinPoint { label: attempt.wait, params: Vec::new(), body };
            **value = Expr::Join { points: vec![wait], body: Box::new(early.fresh_copy()) };
        }
    });
}

/// It follows the path that the work would, so a division is reached only after its checks.
fn is_cheap(operation: &Expr) -> bool {
    use Prim::*;
    match operation {
        Expr::Prim { prim: IntQuot | IntRem | WordQuot | WordRem, .. } => true,
        Expr::Delay(inner) => is_atom(inner),
        // Their code would be built twice.
        Expr::Lambda { .. } | Expr::Let { .. } | Expr::Case { .. } => false,
        _ => is_cheap_to_run(operation, 0),
    }
}

struct Attempt<'a> {
    cell: &'a Binder,
    /// Where to go to make the cell after all.
    wait: Var,
    steps: usize,
    /// The labels from which no cheap path ends.
    dead_ends: Vec<Var>,
}

impl Attempt<'_> {
    /// Code that gives the evaluated cell or waits, if some path through `work` is cheap.
    fn of(&mut self, work: &Expr) -> Option<Expr> {
        self.steps = self.steps.checked_sub(1)?;
        Some(match work {
            Expr::Let { binders, value, body } if let Expr::Force(forced) = &**value => {
                let rest = Expr::let_in(binders[0].clone(), (**value).clone(), self.of(body)?);
                self.if_has_run(forced, binders[0].ty.clone().cell(), rest)
            }
            Expr::Let { binders, value, body } if is_cheap(value) => {
                Expr::let_in(binders[0].clone(), (**value).clone(), self.of(body)?)
            }
            Expr::Case { scrutinee, alts } if alts.len() <= self.steps => {
                let bodies: Vec<Option<Expr>> = alts.iter().map(|alt| self.of(&alt.body)).collect();
                bodies.iter().find(|body| body.is_some())?;
                let branch = |(alt, body): (&Alt, Option<Expr>)| Alt {
                    pattern: alt.pattern.clone(),
                    body: body.unwrap_or_else(|| self.give_up()),
                };
                Expr::Case {
                    scrutinee: scrutinee.clone(),
                    alts: alts.iter().zip(bodies).map(branch).collect(),
                }
            }
            Expr::Join { points, body } if let [JoinPoint { label, params, body: after }] = &points[..] => {
                // So a loop is not followed round.
                self.dead_ends.push(*label);
                let Some(after) = self.of(after) else { return self.of(body) };
                self.dead_ends.retain(|other| other != label);
                let point = JoinPoint { label: *label, params: params.clone(), body: after };
                Expr::Join { points: vec![point], body: Box::new(self.of(body)?) }
            }
            Expr::Jump { label, .. } if !self.dead_ends.contains(label) => work.clone(),
            Expr::Force(other) => (**other).clone(),
            _ if is_cheap(work) => {
                let result = contents(self.cell)?;
                let evaluated = Expr::named(self.cell.twin(), Expr::Delay(Box::new(result.expr())));
                Expr::let_in(result, work.clone(), evaluated)
            }
            _ => return None,
        })
    }

    fn give_up(&self) -> Expr {
        Expr::Jump { label: self.wait, args: Vec::new() }
    }

    fn if_has_run(&self, cell: &Expr, ty: Type, then: Expr) -> Expr {
        let (types, args) = (vec![ty], vec![cell.clone()]);
        let test = Expr::Prim { prim: Prim::HasRun, types, args, span: Span::default() };
        let has_run = Binder::fresh("t", Type::named(known::BOOL));
        let branch = |index, body| {
            let con = ConRef { data: known::BOOL.into(), index };
            Alt { pattern: Pattern::Con { con, types: Vec::new(), fields: Vec::new() }, body }
        };
        let alts = vec![branch(0, self.give_up()), branch(1, then)];
        Expr::let_in(has_run.clone(), test, Expr::Case { scrutinee: Box::new(has_run.expr()), alts })
    }
}
