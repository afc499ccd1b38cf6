//! Moves allocations, local functions and loops down to the branch that uses them.
//!
//! ```text
//! let p = (a, b) in case c of True -> f p; False -> 0
//!     ==>   case c of True -> let p = (a, b) in f p; False -> 0
//! ```
//!
//! Nothing moves into a lambda or a loop, where it would be repeated. Nodes are numbered in the order
//! of traversal, so a binding can move into any subtree whose numbers span all its uses.

use crate::occurrences::Occurrences;
use dictlab_core::*;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// More bindings than this are not carried along at once, which keeps the pass linear.
const MOST_CARRIED: usize = 48;
/// A thunk or constructor is repeated in several branches if it, and they, are no larger than this.
const LARGEST_REPEATED: usize = 40;
const WIDEST_CASE: usize = 3000;

/// Says whether a thunk was repeated, which another sweep can then remove.
pub fn float_in(expr: &mut Expr, occurrences: &Occurrences) -> bool {
    let mut sinker = Sinker {
        occurrences,
        ends: Vec::new(),
        spans: FxHashMap::default(),
        open: Vec::new(),
        next: 0,
        repeated_thunk: false,
    };
    sinker.number(expr);
    sinker.place(expr, Vec::new());
    sinker.repeated_thunk
}

/// Where a movable binding's variables are used.
#[derive(Default)]
struct Uses {
    /// How many movable right-hand sides enclose the binding.
    depth: usize,
    span: Option<Range<usize>>,
    /// Movable bindings that use it: it is needed wherever they are.
    through: Vec<Var>,
}

/// A binding with its body taken out, and the span of its uses.
type Carried = (Expr, Range<usize>);

struct Sinker<'a> {
    occurrences: &'a Occurrences,
    /// For each node, the number after its last descendant's.
    ends: Vec<usize>,
    spans: FxHashMap<Var, Uses>,
    /// The movable bindings whose right-hand sides are being numbered.
    open: Vec<Var>,
    next: usize,
    repeated_thunk: bool,
}

fn hull(a: Option<Range<usize>>, b: Option<Range<usize>>) -> Option<Range<usize>> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.start.min(b.start)..a.end.max(b.end)),
        (a, b) => a.or(b),
    }
}

fn body_of(binding: &mut Expr) -> &mut Expr {
    match binding {
        Expr::Let { body, .. } | Expr::Rec { body, .. } | Expr::Join { body, .. } => body,
        _ => unreachable!("only bindings move"),
    }
}

fn wrap(expr: &mut Expr, carried: impl DoubleEndedIterator<Item = Carried>) {
    for (mut binding, _) in carried.rev() {
        *body_of(&mut binding) = expr.take();
        *expr = binding;
    }
}

impl Sinker<'_> {
    /// The variables that `expr` binds, if the binding may move.
    fn movable(&self, expr: &Expr) -> Option<Vec<Var>> {
        match expr {
            Expr::Let { binders, value, .. } => {
                let allocates = value.arity() > 0
                    || matches!(**value, Expr::Con { .. } | Expr::Delay(_) | Expr::Instance { .. });
                allocates.then(|| vec![binders[0].var])
            }
            Expr::Rec { bindings, .. } => Some(bindings.iter().map(|binding| binding.binder.var).collect()),
            Expr::Join { points, .. } if self.occurrences.get(points[0].label).is_loop => {
                Some(points.iter().map(|point| point.label).collect())
            }
            _ => None,
        }
    }

    fn number(&mut self, expr: &mut Expr) {
        let position = self.ends.len();
        self.ends.push(0);
        if let Expr::Var(var) | Expr::Jump { label: var, .. } = expr
            && let Some(uses) = self.spans.get_mut(var)
        {
            match self.open.get(uses.depth) {
                Some(user) => uses.through.push(*user),
                None => uses.span = hull(uses.span.take(), Some(position..position + 1)),
            }
        }
        if let Some(vars) = self.movable(expr) {
            let mut body = body_of(expr).take();
            self.open.push(vars[0]);
            expr.each_child_mut(|child| self.number(child));
            self.open.pop();
            self.spans
                .extend(vars.iter().map(|var| (*var, Uses { depth: self.open.len(), ..Uses::default() })));
            self.number(&mut body);
            *body_of(expr) = body;
            let users = vars.iter().flat_map(|var| self.spans[var].through.iter().chain([var]));
            let span = users.fold(None, |span, user| hull(span, self.spans[user].span.clone()));
            self.spans.entry(vars[0]).or_default().span = span;
        } else {
            expr.each_child_mut(|child| self.number(child));
        }
        self.ends[position] = self.ends.len();
    }

    fn place(&mut self, expr: &mut Expr, mut carried: Vec<Carried>) {
        let position = self.next;
        self.next += 1;
        if let Some(vars) = self.movable(expr) {
            let body = body_of(expr).take();
            let mut binding = std::mem::replace(expr, body);
            binding.each_child_mut(|child| self.place(child, Vec::new()));
            carried.extend(self.spans[&vars[0]].span.clone().map(|span| (binding, span)));
            let dropped: Vec<Carried> = carried.drain(..carried.len().saturating_sub(MOST_CARRIED)).collect();
            self.place(expr, carried);
            return wrap(expr, dropped.into_iter());
        }
        let can_enter = matches!(expr, Expr::Let { .. } | Expr::Case { .. } | Expr::Join { .. });
        let mut is_scrutinee = matches!(expr, Expr::Case { .. });
        expr.each_child_mut(|child| {
            let inside = self.next..self.ends[self.next];
            let enters =
                can_enter && !std::mem::take(&mut is_scrutinee) && !matches!(child, Expr::Lambda { .. });
            let fits =
                |(_, span): &mut Carried| enters && inside.start <= span.start && span.end <= inside.end;
            let entering = carried.extract_if(.., fits).collect();
            self.place(child, entering);
        });
        if self.ends[position] - position <= WIDEST_CASE {
            while carried.last().is_some_and(|(binding, _)| self.repeat_in_branches(binding, expr)) {
                carried.pop();
            }
        }
        wrap(expr, carried.into_iter());
    }

    fn repeat_in_branches(&mut self, binding: &Expr, expr: &mut Expr) -> bool {
        let (Expr::Let { binders, value, .. }, Expr::Case { scrutinee, alts }) = (binding, expr) else {
            return false;
        };
        let var = binders[0].var;
        if value.arity() > 0
            || scrutinee.mentions(var)
            || value.size_up_to(LARGEST_REPEATED) > LARGEST_REPEATED
        {
            return false;
        }
        let is_thunk = matches!(**value, Expr::Delay(_));
        let branches = alts.len();
        let users: Vec<&mut Alt> = alts.iter_mut().filter(|alt| alt.body.mentions(var)).collect();
        if !is_thunk && users.len() == branches {
            return false;
        }
        for alt in users {
            alt.body = Expr::let_in(binders[0].clone(), (**value).clone(), alt.body.take()).fresh_copy();
        }
        self.repeated_thunk |= is_thunk;
        true
    }
}
