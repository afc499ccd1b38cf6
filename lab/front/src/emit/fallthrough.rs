//! Falling through from one alternative of a match to the next.

use super::Emitter;
use dictlab_core::{Expr, JoinPoint, Var};

impl Emitter<'_> {
    pub(super) fn jump(&mut self, label: Var) -> Expr {
        Expr::Jump { label: self.mention(label), args: Vec::new() }
    }

    /// Tries `alternatives` in turn. `compile` is given the label to jump to if one fails; those
    /// after one that cannot fail are left out.
    pub(super) fn first_of<T>(
        &mut self,
        alternatives: Vec<T>,
        otherwise: Var,
        mut compile: impl FnMut(&mut Self, T, Var) -> Expr,
    ) -> Expr {
        let mut alternatives = alternatives.into_iter().peekable();
        let mut attempts = Vec::new();
        let last = loop {
            let Some(alternative) = alternatives.next() else { break self.jump(otherwise) };
            let label = if alternatives.peek().is_some() { self.fresh("next") } else { otherwise };
            let attempt = compile(self, alternative, label);
            if label == otherwise || self.use_count(label) == 0 {
                break attempt;
            }
            attempts.push((attempt, label));
        };
        attempts.into_iter().rfold(last, |rest, (attempt, label)| self.join(attempt, label, rest))
    }

    /// `attempt`, where a jump to `label` goes on with `rest`. A lone jump is replaced by `rest`.
    pub(super) fn join(&self, mut attempt: Expr, label: Var, rest: Expr) -> Expr {
        if self.use_count(label) == 1
            && let Some(jump) = find_jump(&mut attempt, label)
        {
            *jump = rest;
            return attempt;
        }
        Expr::Join {
            points: vec![JoinPoint { label, params: Vec::new(), body: rest }],
            body: Box::new(attempt),
        }
    }
}

/// Looks in tail positions only, and first where failure usually is.
fn find_jump(expr: &mut Expr, wanted: Var) -> Option<&mut Expr> {
    if matches!(expr, Expr::Jump { label, .. } if *label == wanted) {
        return Some(expr);
    }
    match expr {
        Expr::Let { body, .. } | Expr::Where { body, .. } => find_jump(body, wanted),
        Expr::Case { alts, .. } => alts.iter_mut().rev().find_map(|alt| find_jump(&mut alt.body, wanted)),
        Expr::Join { points, body } => points
            .iter_mut()
            .map(|point| &mut point.body)
            .chain([&mut **body])
            .find_map(|part| find_jump(part, wanted)),
        _ => None,
    }
}
