//! Moves the call of a function that branches choose into those branches, where it is known.
//!
//! ```text
//! join j action = let r = action s in e                join j r = e
//! in case c of True  -> jump j (\s -> a)      ==>      in case c of True  -> jump j ((\s -> a) s)
//!              False -> jump j (\s -> b)                            False -> jump j ((\s -> b) s)
//! ```
//!
//! That is the shape of `when c a >> e` in a state-like monad.

use crate::occurrences::Occurrences;
use dictlab_core::*;
use rustc_hash::FxHashMap;

/// What each jump may grow by.
const LARGEST_MOVED: usize = 24;

/// Says whether it changed anything.
pub fn call_at_jumps(expr: &mut Expr, occurrences: &Occurrences) -> bool {
    let mut moved = FxHashMap::default();
    visit(expr, occurrences, &mut moved);
    !moved.is_empty()
}

/// `moved` has, for a label, its old parameters and the code that now stands for a jump to it.
fn visit(expr: &mut Expr, occurrences: &Occurrences, moved: &mut FxHashMap<Var, (Vec<Var>, Expr)>) {
    match expr {
        Expr::Jump { label, args } if let Some((params, code)) = moved.get(label) => {
            let values = params.iter().copied().zip(std::mem::take(args)).collect();
            return *expr = Copier { values, ..Copier::default() }.copy(code);
        }
        Expr::Join { points, .. }
            if let [point] = &points[..]
                && !occurrences.get(point.label).is_loop
                && let Some(steps) = steps_to_call(point, occurrences) =>
        {
            let params = point.params.iter().map(|param| param.var).collect();
            let label = point.label;
            moved.insert(label, (params, take_start(&mut points[0], steps)));
        }
        _ => {}
    }
    expr.each_child_mut(|child| visit(child, occurrences, moved));
}

/// How many operations the point runs up to and including the only use of a parameter, which is a call.
fn steps_to_call(point: &JoinPoint, occurrences: &Occurrences) -> Option<usize> {
    let is_action =
        |var: &Var| point.params.iter().any(|param| param.var == *var) && occurrences.is_called_once(*var);
    let (mut rest, mut room) = (&point.body, LARGEST_MOVED);
    for steps in 1.. {
        let (operation, next) = match rest {
            Expr::Let { value, body, .. } => (&**value, Some(&**body)),
            last => (last, None),
        };
        if matches!(operation.spine(), (Expr::Var(callee), [_, ..]) if is_action(callee)) {
            return Some(steps);
        }
        // As a parameter, a local function would no longer be known.
        room = room.checked_sub(1 + operation.size_up_to(room)).filter(|_| operation.arity() == 0)?;
        rest = next?;
    }
    None
}

/// Takes the point's first operations away, and makes their results its parameters.
fn take_start(point: &mut JoinPoint, steps: usize) -> Expr {
    let mut start = std::mem::replace(&mut point.body, Expr::unreachable());
    let mut end = &mut start;
    for _ in 0..steps {
        // After a tail call nothing is left for the point to do.
        let Expr::Let { binders, body, .. } = end else { return start };
        point.params.extend(binders.iter().cloned());
        end = body;
    }
    let jump = Expr::Jump { label: point.label, args: point.params.iter().map(Binder::expr).collect() };
    point.body = std::mem::replace(end, jump);
    start
}
