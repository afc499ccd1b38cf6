//! Unfolds what must not be an ordinary call, whose operands would all be evaluated first.
//!
//! ```text
//! when c a      ==>   if c then a else pure ()
//! f $ x         ==>   f x
//! a >> b        ==>   a >>= \_ -> b
//! x ^ 2         ==>   square x
//! ```
//!
//! A default method is unfolded into its instance the same way.

use super::{Context, merge_calls, method_name, method_slot};
use dictlab_core::library_items::{MONAD, POWER, SQUARE};
use dictlab_core::*;
use rustc_hash::FxHashMap;

pub fn unfold(context: &Context, definition: &mut Definition) {
    if context.default_of(definition) == Some(Inline::Default { always: true })
        && definition.inline == Inline::Unstated
    {
        definition.inline = Inline::Always;
    }
    substitute_single_uses(&mut definition.body, context.is_lazy);
    visit(context, &mut definition.body);
}

fn visit(context: &Context, expr: &mut Expr) {
    loop {
        merge_calls(expr);
        if !unfold_call(context, expr) {
            break;
        }
    }
    delay_second_action(context.declarations, expr);
    multiply_squares(expr);
    expr.each_child_mut(|child| visit(context, child));
    merge_calls(expr);
    match expr {
        Expr::Select { slot: Slot::Superclass(_), .. } => _ = context.declarations.resolve_selection(expr),
        Expr::Lambda { params, body, span } => {
            *expr = Expr::lambda(std::mem::take(params), body.take(), *span)
        }
        _ => {}
    }
}

fn delay_second_action(declarations: &Declarations, expr: &mut Expr) {
    if let Expr::Call { callee, args, span } = expr
        && let Expr::Select { class, slot, .. } = &mut **callee
        && *class == MONAD
        && method_name(declarations, *class, *slot).is_some_and(|name| name == ">>")
        && let Some(bind) = method_slot(declarations, *class, ">>=")
        && let [Arg::Type(ignored), Arg::Type(_), _, Arg::Value(second), ..] = &mut args[..]
    {
        *slot = bind;
        let params = vec![Param::Value(Binder::fresh("_", ignored.clone()))];
        *second = Expr::Lambda { params, body: Box::new(second.take()), span: *span };
    }
}

fn multiply_squares(expr: &mut Expr) {
    if let Expr::Call { callee, args, .. } = expr
        && matches!(**callee, Expr::Global(name) if name == POWER)
        && let [ty, _, dictionary, _, base, Arg::Value(Expr::Literal(exponent))] = &mut args[..]
        && [Literal::Int(2), Literal::Integer(2.into())].contains(exponent)
    {
        **callee = Expr::Global(SQUARE.into());
        *args = [ty, dictionary, base].map(|arg| std::mem::replace(arg, Arg::Value(Expr::unit()))).into();
    }
}

fn unfold_call(context: &Context, expr: &mut Expr) -> bool {
    let Expr::Call { callee, args, span } = expr else { return false };
    let Expr::Global(name) = **callee else { return false };
    let definition = context.definition(name);
    let missing = definition.body.params().len().saturating_sub(args.len());
    let unfolds = match definition.inline {
        Inline::Default { .. } => true,
        // `maybe compute f` lacks one argument, and must not evaluate `compute` either.
        Inline::Branch => missing == 0 || (missing == 1 && values(args).count() > 0),
        _ => false,
    };
    if !unfolds {
        return false;
    }
    let (mut params, mut body, inner_span) = definition.body.clone().into_function();
    let branches = matches!(body, Expr::Case { .. } | Expr::Join { .. });
    let extra = args.split_off(params.len() - missing);
    let open = params.split_off(args.len());
    body = Expr::lambda(open, body, inner_span);
    let mut copier = Copier::default();
    let mut bindings = Vec::new();
    for (param, arg) in params.into_iter().zip(std::mem::take(args)) {
        match (param, arg) {
            (Param::Type(var), Arg::Type(ty)) => _ = copier.types.insert(var, ty),
            (Param::Value(binder), Arg::Value(value)) if is_free_to_repeat(context, &value) => {
                copier.values.insert(binder.var, value);
            }
            (Param::Value(mut binder), Arg::Value(value)) => {
                copier.rename_binder(&mut binder);
                bindings.push(Binding { binder, value, span: *span });
            }
            _ => unreachable!("a type stands for a value in a call of {name}"),
        }
    }
    copier.rename(&mut body);
    let mut uses = Uses::default();
    bindings.iter().for_each(|binding| uses.bind(binding.binder.var, 0));
    uses.count(&body, 0);
    let mut moved = FxHashMap::default();
    let mut kept = Vec::new();
    for binding in bindings {
        if uses.is_single(binding.binder.var) {
            moved.insert(binding.binder.var, binding.value);
        } else {
            kept.push(binding);
        }
    }
    body.rewrite(&mut |node| move_in(&mut moved, node));
    *expr = kept.into_iter().rfold(Expr::call(body, extra, *span), |body, binding| {
        // `f . g` needs both operands whenever it is called, so a thunk would only cost.
        if missing > 0 && !branches && !context.is_lazy {
            Expr::let_in(binding.binder, binding.value, body)
        } else {
            Expr::Where { bindings: vec![binding], body: Box::new(body) }
        }
    });
    true
}

/// Whether the expression does no work and binds nothing.
fn is_free_to_repeat(context: &Context, expr: &Expr) -> bool {
    let waits_for_more = |callee: &Expr, given: usize| match callee {
        Expr::Global(name) => given == 0 || given < context.definition(*name).body.arity(),
        Expr::Select { class, slot, .. } => given < context.declarations.slot_arity(*class, *slot),
        _ => given == 0,
    };
    match expr {
        Expr::Var(_) | Expr::Global(_) | Expr::Literal(_) | Expr::Instance { .. } | Expr::Select { .. } => {
            true
        }
        Expr::Call { callee, args, .. } => {
            waits_for_more(callee, values(args).count())
                && values(args).chain([&**callee]).all(|part| is_free_to_repeat(context, part))
        }
        _ => false,
    }
}

/// Moves each binding that is used once, and under no lambda, to that use. Under lazy evaluation a selector
/// stays, because inside a larger thunk it would keep the whole record alive: see Note [Selector thunks].
fn substitute_single_uses(expr: &mut Expr, is_lazy: bool) {
    fn substitute(uses: &Uses, is_lazy: bool, moved: &mut FxHashMap<Var, Expr>, expr: &mut Expr) {
        while let Expr::Where { bindings, body } = expr
            && let [binding] = &mut bindings[..]
            && uses.is_single(binding.binder.var)
            && !matches!(binding.value, Expr::Lambda { .. })
            && !(is_lazy && is_selector(&binding.value))
        {
            let mut value = binding.value.take();
            substitute(uses, is_lazy, moved, &mut value);
            moved.insert(binding.binder.var, value);
            *expr = body.take();
        }
        expr.each_child_mut(|child| substitute(uses, is_lazy, moved, child));
        move_in(moved, expr);
    }
    let mut uses = Uses::default();
    uses.count(expr, 0);
    substitute(&uses, is_lazy, &mut FxHashMap::default(), expr);
}

/// Whether `expr` only matches a variable against a tuple-like constructor and returns one of its fields.
fn is_selector(expr: &Expr) -> bool {
    let Expr::Case { scrutinee, alts } = expr else { return false };
    matches!((&**scrutinee, &alts[..]), (Expr::Var(_), [Alt { pattern: Pattern::Con { fields, .. }, body }])
        if fields.len() > 1 && (is_selector(body) || fields.iter().any(|field| field.expr() == *body)))
}

fn move_in(moved: &mut FxHashMap<Var, Expr>, node: &mut Expr) {
    if let Expr::Var(var) = node
        && let Some(value) = moved.remove(var)
    {
        *node = value;
    }
}

/// For each watched variable, the depth in lambdas at which it is bound, and its uses. A use that
/// may happen repeatedly counts as two.
#[derive(Default)]
struct Uses(FxHashMap<Var, (u32, u32)>);

impl Uses {
    fn bind(&mut self, var: Var, depth: u32) {
        self.0.insert(var, (depth, 0));
    }

    fn is_single(&self, var: Var) -> bool {
        self.0.get(&var).is_some_and(|(_, count)| *count <= 1)
    }

    fn count(&mut self, expr: &Expr, depth: u32) {
        match expr {
            Expr::Var(var) => {
                if let Some((bound_at, count)) = self.0.get_mut(var) {
                    *count += if *bound_at == depth { 1 } else { 2 };
                }
            }
            Expr::Lambda { body, .. } => self.count(body, depth + 1),
            Expr::Where { bindings, body } => {
                // Bound first at a depth that no use has, so that a use of itself counts as many.
                bindings.iter().for_each(|binding| self.bind(binding.binder.var, u32::MAX));
                let is_recursive = |uses: &Uses| bindings.iter().any(|each| !uses.is_single(each.binder.var));
                bindings.iter().for_each(|binding| self.count(&binding.value, depth));
                if !is_recursive(self) {
                    bindings.iter().for_each(|binding| self.bind(binding.binder.var, depth));
                }
                self.count(body, depth);
            }
            _ => expr.each_child(|child| self.count(child, depth)),
        }
    }
}
