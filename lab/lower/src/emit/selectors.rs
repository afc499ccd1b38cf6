//! Finds the thunks that only match a pattern and return a variable, so that the collector can evaluate them: see Note [Selector
//! thunks].
//!
//! ```text
//! delay (let pair = force p in case pair of (_, ys) -> force ys)
//! ```

use super::Body;
use super::builder::word;
use super::constructors::TAG_MASK;
use super::signatures::Signature;
use dictlab_abi::{MAX_SELECTOR_STEPS, SelectorStep, StepKind, THUNK_OPERAND};
use dictlab_core::{Expr, Pattern, Var};
use dictlab_low::*;
use rustc_hash::FxHashMap;

impl Body<'_, '_> {
    /// Called for the code of a thunk that stores one variable.
    pub(super) fn register_if_selector(&mut self, work: &Expr) {
        let Some(steps) = self.match_selector(work) else { return };
        self.module.low.selectors.push(Selector { code: self.id, steps });
        let indirection = self.module.helper("indirection", &Signature::of_words(1), |body, params| {
            let thunk = params[0].operand;
            let target = body.code.load(thunk, 1);
            body.begin_thunk("a lazy pattern".into(), thunk);
            body.code.store(thunk, 0, 1, word(0));
            body.finish_thunk(thunk, |body| body.force(target));
        });
        self.module.low.indirection = Some(indirection);
    }

    /// The steps of the one path through `work` that does not fail, if that only matches constructors.
    fn match_selector(&self, mut work: &Expr) -> Option<Vec<SelectorStep>> {
        let Expr::Let { value, .. } = skip_failure_labels(work) else { return None };
        let Expr::Force(operand) = &**value else { return None };
        let Expr::Var(operand) = **operand else { return None };
        // How a step reads each variable. A forced value, which is only matched, has its thunk's entry.
        let mut sources = FxHashMap::from_iter([(
            operand,
            SelectorStep { parent_step: THUNK_OPERAND, ..SelectorStep::default() },
        )]);
        let get_source = |sources: &FxHashMap<Var, SelectorStep>, expr: &Expr| match expr {
            Expr::Var(var) => sources.get(var).copied(),
            _ => None,
        };
        let (mut steps, mut forced) = (Vec::new(), Vec::new());
        while steps.len() < MAX_SELECTOR_STEPS {
            work = match skip_failure_labels(work) {
                // A value that is forced must be matched next, or the collector would not wait for it.
                Expr::Let { binders, value, body }
                    if let (Expr::Force(thunk), Expr::Case { scrutinee, .. }) =
                        (&**value, skip_failure_labels(body))
                        && **scrutinee == binders[0].expr() =>
                {
                    sources.insert(binders[0].var, get_source(&sources, thunk)?);
                    forced.push(binders[0].var);
                    body
                }
                Expr::Case { scrutinee, alts } => {
                    let mut returning = alts.iter().filter(|alt| !is_failure(&alt.body));
                    let (Some(alt), None) = (returning.next(), returning.next()) else { return None };
                    let Pattern::Con { con, fields, .. } = &alt.pattern else { return None };
                    if self.module.declarations.constructors(con.data).len() > TAG_MASK as usize + 1 {
                        return None;
                    }
                    let parent_step = steps.len() as u8;
                    steps.push(SelectorStep { tag: con.index as u8, ..get_source(&sources, scrutinee)? });
                    for ((field_index, field), rep) in (0..=u8::MAX).zip(fields).zip(self.field_reps(*con)) {
                        let source = SelectorStep { parent_step, field_index, ..SelectorStep::default() };
                        sources.extend((!self.needs_box(rep)).then_some((field.var, source)));
                    }
                    &alt.body
                }
                last => {
                    let (kind, selected) = match last {
                        Expr::Force(thunk) => (StepKind::SelectLazy, &**thunk),
                        _ => (StepKind::SelectStrict, last),
                    };
                    if forced.iter().any(|var| Expr::Var(*var) == *selected) {
                        return None;
                    }
                    let source = get_source(&sources, selected)
                        .filter(|source| source.parent_step != THUNK_OPERAND)?;
                    steps.push(SelectorStep { kind, ..source });
                    return Some(steps);
                }
            };
        }
        None
    }
}

/// Every label that [`skip_failure_labels`] passes is a failure, and no other can be in scope.
fn is_failure(expr: &Expr) -> bool {
    matches!(expr, Expr::Fail { .. } | Expr::Jump { .. })
}

fn skip_failure_labels(expr: &Expr) -> &Expr {
    match expr {
        Expr::Join { points, body } if points.iter().all(|point| matches!(point.body, Expr::Fail { .. })) => {
            skip_failure_labels(body)
        }
        _ => expr,
    }
}
